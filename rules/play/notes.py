"""Notes: keeping a player's own from the next player, and merging what two people write at once."""

from typing import Any

from rules.play.character import NOTES_LENGTH
from rules.play.game import Member
from rules.play.play import AnyPlay
from rules.words import checked_text


def rewritten(current: str, was: str | None, text: str) -> str:
    """Give the notes after an edit that began from `was`. If someone else wrote meanwhile, both versions are kept."""
    text = checked_text(text, "Notes", NOTES_LENGTH)
    if was is None or current in (was.replace("\r\n", "\n").strip(), text, ""):
        return text
    return checked_text(f"{current}\n\n{text}", "Both versions of these notes together", NOTES_LENGTH)


def hand_over(play: AnyPlay, member_id: str, seat: str | None) -> Member[Any, Any]:
    """Give a character and their followers to another seat, or to nobody. This is the only way to change their seat.

    A player's notes are for that player and the GM. So they are set aside until that player has the character again,
    and the next player starts from the notes that the character had before anyone played them.
    """
    for follower in play.game.followers(member_id):
        hand_over(play, follower.id, seat)
    member = play.game.cast[member_id]
    if member.seat == seat:
        return member
    aside = dict(member.notes_set_aside)
    if member.notes != aside.get("", ""):
        aside[member.seat or ""] = member.notes
    if seat and seat in aside:
        notes, notes_by = aside.pop(seat), seat
    else:
        notes, notes_by = aside.get("", "") if seat else aside.pop("", ""), ""
    return play.update(member_id, seat=seat, notes=notes, notes_by=notes_by, notes_set_aside=aside)
