"""The GM asking one character, or all of them, for a roll."""

from typing import Any

from rules.play.character import SheetT
from rules.play.game import Member, StatusT
from rules.play.lines import Shown
from rules.play.play import AnyPlay, Play
from rules.refusal import Refusal


def those_asked(play: Play[SheetT, StatusT, Any], member_id: str) -> list[Member[SheetT, StatusT]]:
    """With no id, every character that someone plays."""
    asked = [play.member(member_id)] if member_id else [each for each in play.game.cast.values() if each.is_played]
    if not asked:
        raise Refusal("Nobody has a character yet.")
    return asked


def tell_asking(play: AnyPlay, member_id: str, what: str, shown: Shown) -> None:
    if member_id:
        who = play.member(member_id)
        play.tell("ask", "{actor} asks {who} for {what}.", who=who, what=what, shown="all" if shown == "all" else "gm")
    else:
        play.tell("ask", "{actor} asks everyone for {what}.", what=what)
