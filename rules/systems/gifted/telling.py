"""Lines that differ on the two sides of the GM's screen."""

from typing import Any

from msgspec.structs import replace

from rules.dice.throw import Throw
from rules.play.lines import ALL_BUT_GMS, GMS
from rules.systems.gifted.sheet import Fighter, GiftedPlay, Means


def tell_gm(play: GiftedPlay, kind: str, template: str, who: Fighter, **rest: Any) -> None:
    """Unlike a blind roll, this does not even let the member's player know that dice fell."""
    play.tell(kind, template, who=replace(who, seat=None) if who.seat else who, shown="blind", **rest)


def tell_players(play: GiftedPlay, kind: str, template: str, who: Fighter, **rest: Any) -> None:
    play.tell(kind, template, who=who, to=ALL_BUT_GMS, openly=True, **rest)


def without_dice(label: str, outcome: str) -> tuple[Throw]:
    """Makes an outcome stand out as a roll does, in the log and as a phone's latest."""
    return (Throw(label, (), outcome.capitalize(), "The dice are behind the GM’s screen."),)


def seen_as(member: Fighter, means: Means) -> str:
    """Its name could say who is hiding."""
    return "something" if member.hidden else means.name


def note_only_numbers_are_secret(play: GiftedPlay) -> None:
    """For a roll just told to both sides, so that the GM does not think the outcome is theirs to pass on."""
    # A forecast's fights tell nothing.
    if play.lines and play.lines[-1].audience == ALL_BUT_GMS:
        play.lines[-2] = replace(play.lines[-2], audience=replace(GMS, note="Only the GM sees the numbers"))
