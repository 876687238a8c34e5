"""Turn records that an earlier release stored into today's. Database migrations and archive imports both use this."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

RETIRED_KEYS = ("room",)
"""The records that `upgraded_records` replaces."""


def upgraded_records(key: str, data: Any) -> dict[str, Any]:
    """Give the records that take the place of this one. Release 0.1.0 kept four features in one, called `room`."""
    if key != "room" or not isinstance(data, dict):
        return {key: data}
    places = {"real_dice": ("real_dice", "allowed"), "tv_link": ("tv", "link")}
    places |= {field: ("music", field) for field in ("playing", "tracks")}
    records: dict[str, Any] = {}
    for field, value in data.items():
        record, name = places.get(field, ("safety", field))
        records.setdefault(record, {})[name] = value
    return records


def notes_set_aside(records: Mapping[str, str], log: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Give new records for the unclaimed cast members whose notes a former player wrote, with those notes set aside.

    Release 0.1.0 left such notes for the next player to read. `log` gives each entry's seat and changes, oldest first.
    """
    cast = {key: json.loads(data) for key, data in records.items() if key.startswith("cast/")}
    unclaimed = {key: member for key, member in cast.items() if member["seat"] is None and member["notes"]}
    authors: dict[str, str] = {}
    players: dict[str, set[str]] = defaultdict(set)
    for seat, changes in log if unclaimed else ():
        for path, before, after in json.loads(changes):
            match path:
                case [key, "notes"]:
                    authors[key] = seat
                case [key] if after and not authors.get(key):
                    authors[key] = seat
                case [key, "seat"] if isinstance(before, str):
                    players[key].add(before)
    upgraded = {
        key: member | {"notes": "", "notes_set_aside": {authors[key]: member["notes"]}}
        for key, member in unclaimed.items()
        if authors.get(key) in players[key]
    }
    return {key: json.dumps(member, ensure_ascii=False, separators=(",", ":")) for key, member in upgraded.items()}
