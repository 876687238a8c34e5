"""Deleting a campaign is a command like any other, so every process learns of it, and closes its sockets."""

import time

from campaigns.table.engine.draft import Draft
from rules.play.command import Command
from rules.refusal import Refusal


class DeleteCampaign(Command, frozen=True):
    """Not for sockets: its page says what will happen."""

    undoable = False

    def apply(self, play: Draft) -> None:
        play.update_details(deleted=int(time.time()))
        play.tell("options", "{actor} deletes the campaign.")


class RestoreCampaign(Command, frozen=True):
    """Not for sockets: no seat is good while a campaign is deleted, so the view that gives it has checked who asks."""

    allowed = "newcomers"
    undoable = False

    def apply(self, play: Draft) -> None:
        if not play.details.deleted:
            raise Refusal("That campaign has already been brought back.")
        play.update_details(deleted=0)
        play.tell("options", "The campaign is brought back.")
