"""Work out whom a whisper is for, from a name as people really type it."""

import re
import unicodedata

from campaigns.table.engine.draft import Draft
from campaigns.table.engine.seat import Seat
from rules.refusal import Refusal
from rules.words import folded

_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”](.*)", re.DOTALL)
# These letters have no accent to take off, but people without them on their keyboard type them this way.
_SPELLED_OUT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "ı": "i"})
THE_GMS = ""
"""Stands for every GM, in place of a seat's id."""


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFKD", folded(name)).translate(_SPELLED_OUT)
    return "".join(each for each in letters if not unicodedata.combining(each))


class _Names:
    """The names that reach each seat: its own, and those of the characters that it plays."""

    def __init__(self, play: Draft) -> None:
        self._of_seats = [*((seat.name, seat.id) for seat in play.seats.values() if folded(seat.name) != "gm")]
        self._of_seats.append(("gm", THE_GMS))
        characters = [(each.name, each.seat) for each in play.game.cast.values() if each.seat and each.is_played]
        self._all = [(_unaccented(name), seat) for name, seat in (*self._of_seats, *characters)]

    def in_full(self, typed: str) -> set[str]:
        """A seat's exact name wins, so that Zoe and Zoë can each be reached."""
        exact, plain = folded(typed), _unaccented(typed)
        seats = {seat for name, seat in self._of_seats if folded(name) == exact}
        return seats or {seat for name, seat in self._all if name == plain}

    def by_first_name(self, typed: str) -> set[str]:
        start = _unaccented(typed) + " "
        return {seat for name, seat in self._all if name.startswith(start)}


def _splits(text: str) -> list[tuple[str, str]]:
    """List each way of reading the text as a name and a message, the shortest name first."""
    if quoted := _QUOTED.fullmatch(text):
        return [(quoted[1], quoted[2])]
    return [(text[: word.end()], text[word.end() :]) for word in re.finditer(r"\S+", text[:100])]


def addressee(play: Draft, text: str) -> tuple[Seat | None, str]:
    """Give the seat named at the start of the text (None for the GMs), and the rest of the text.

    A name that could mean two people is refused, since a guess would tell a secret to the wrong one.
    """
    names = _Names(play)
    for find in (names.in_full, names.by_first_name):
        found = {
            seat: rest.strip()
            for typed, rest in _splits(text)
            for seat in sorted(find(typed) or find(typed.rstrip(",:").lstrip("@")))
        }
        if len(found) == 1:
            seat, message = found.popitem()
            return play.seats.get(seat), message
        if found:
            first, second, *_ = (play.seats[seat].name if seat else "gm" for seat in found)
            raise Refusal(f'That could mean two people, {first} or {second}. Put the name in quotes: /w "{first}" …')
    people = ", ".join(seat.name for seat in play.seats.values() if seat.role != "gm")
    raise Refusal(f"Start a whisper with someone’s name: gm{', ' if people else ''}{people}.")
