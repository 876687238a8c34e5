"""Turn records that an earlier release stored into today's. Database migrations and archive imports both use this."""

from typing import Any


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
