"""The commands that delete a campaign and bring it back.

Deleting is a command so that every process learns of it, and closes the campaign's sockets.
"""

import time

from campaigns.table.engine.draft import Draft
from rules.play.command import Command
from rules.refusal import Refusal


class DeleteCampaign(Command, frozen=True):
    """Mark the campaign as deleted. Sockets cannot send this, because its page must first say what will happen."""

    undoable = False

    def apply(self, play: Draft) -> None:
        play.update_details(deleted=int(time.time()))
        play.tell("options", "{actor} deletes the campaign.")


class RestoreCampaign(Command, frozen=True):
    """Bring a deleted campaign back.

    Sockets cannot send this. No seat is valid while a campaign is deleted, so the view checks who is asking.
    """

    allowed = "newcomers"
    undoable = False

    def apply(self, play: Draft) -> None:
        if not play.details.deleted:
            raise Refusal("That campaign has already been brought back.")
        play.update_details(deleted=0)
        play.tell("options", "The campaign is brought back.")
