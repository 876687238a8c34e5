"""Erase a player's notes on their characters from the table, and from the changes that its log stores for undo."""

from typing import Any

from django.db.models import Q
from msgspec import json
from msgspec.structs import replace

from campaigns import seating
from campaigns.models import StoredEntry
from campaigns.table.engine.changes import Change
from campaigns.table.engine.draft import Draft
from rules.play.command import Command, Id


class EraseNotes(Command, frozen=True):
    """Erase one seat's notes from the cast.

    Sockets cannot send this. It is for someone who is deleting their account, and who may have left the table.
    """

    allowed = "newcomers"
    undoable = False

    seat: Id

    def apply(self, play: Draft) -> None:
        for member in play.game.cast.values():
            if member.seat == self.seat:
                play.update(member.id, notes=member.notes_set_aside.get("", ""), notes_by="")
            elif self.seat in member.notes_set_aside:
                play.update(member.id, notes_set_aside=_without(self.seat, member.notes_set_aside))


def _without(seat: str, notes_by_seat: dict[str, str]) -> dict[str, str]:
    return {author: text for author, text in notes_by_seat.items() if author != seat}


def _erased(seat: str, path: tuple[str, ...], value: Any, played_by: str | None) -> Any:
    """Take the seat's notes out of a stored value, which is a cast member or the part of one at `path`."""
    match path:
        case () if value:
            return {field: _erased(seat, (field,), part, value["seat"]) for field, part in value.items()}
        case ("notes",) if played_by == seat:
            return ""
        case ("notes_set_aside",):
            return _without(seat, value)
        case ("notes_set_aside", author) if author == seat:
            return ""
    return value


def _players_after(changes: list[Change], players: dict[str, str | None]) -> dict[str, str | None]:
    """Follow which seat plays each cast member, by the key of the member's record."""
    whole = {each.key[0]: each.after["seat"] for each in changes if len(each.key) == 1 and each.after}
    return players | whole | {each.key[0]: each.after for each in changes if each.key[1:] == ("seat",)}


def _erase_from_log(campaign_id: str, seat: str) -> None:
    """Erase the seat's notes from the log's stored changes.

    Nothing else alters a stored entry during play. Lines never hold notes, so they stay as they are.
    """
    about_notes = Q(changes__contains='"notes') | Q(changes__contains='"seat"')
    entries = StoredEntry.objects.filter(about_notes, campaign=campaign_id, changes__contains='"cast/')
    before: dict[str, str | None] = {}
    rewritten = {}
    for entry_id, stored in entries.order_by("number").values_list("id", "changes").iterator():
        changes = json.decode(stored, type=list[Change])
        after = _players_after([each for each in changes if each.key[0].startswith("cast/")], before)
        erased = [
            replace(
                each,
                before=_erased(seat, each.key[1:], each.before, before.get(each.key[0])),
                after=_erased(seat, each.key[1:], each.after, after.get(each.key[0])),
            )
            if each.key[0].startswith("cast/")
            else each
            for each in changes
        ]
        if erased != changes:
            rewritten[entry_id] = json.encode(erased).decode()
        before = after
    for entry_id, stored in rewritten.items():
        StoredEntry.objects.filter(id=entry_id).update(changes=stored)


def erase_character_notes(campaign_id: str, seat: str) -> None:
    """Erase what that seat wrote on any character. It is safe to do again after an interruption."""
    seating.perform(campaign_id, None, EraseNotes(seat))
    _erase_from_log(campaign_id, seat)
