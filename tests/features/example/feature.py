"""The smallest feature: the GM keeps a secret, and players know only how many there have been."""

from typing import ClassVar

from django.http import HttpResponse
from django.urls import path
from msgspec import json

from campaigns.feature import Feature
from campaigns.table.engine.feature_state import FeatureState
from campaigns.table.view.panels import Panel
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


def panels(visible):
    return [Panel("omen", "features/example/omen.omen", (visible[Omen].count, visible[Omen].meaning))]


FEATURE = Feature(
    state=Omen,
    commands=[SendOmen],
    panels=panels,
    slots="features/example/slots.jinja",
    scripts=["features/example/omen"],
    styles=["features/example/omen"],
    urls=[path("omen", omen, name="omen")],
)
