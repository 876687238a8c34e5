"""The smallest feature: the GM keeps a secret, and players know only how many there have been."""

from typing import ClassVar

from django.http import HttpResponse
from django.urls import path
from msgspec import json

from campaigns.feature import Feature
from campaigns.table.engine.feature_state import FeatureState
from campaigns.views.access import visit
from rules.play.command import Command


class Omen(FeatureState, frozen=True):
    key: ClassVar[str] = "omen"

    count: int = 0
    meaning: str = ""

    def visible_to(self, viewer):
        return self if viewer.is_gm else Omen(self.count)


class SendOmen(Command, frozen=True, tag="send_omen"):
    meaning: str

    def apply(self, play):
        play[Omen] = Omen(play[Omen].count + 1, self.meaning)
        play.tell("omen", "A crow lands on the sill.")


def omen(request, campaign_id):
    return HttpResponse(json.encode(visit(request, campaign_id).visible()[Omen]), content_type="application/json")


FEATURE = Feature(state=Omen, commands=[SendOmen], urls=[path("omen", omen, name="omen")])
