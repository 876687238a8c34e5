"""Read and write the frames that features relay. They have no id, and are neither stored nor answered."""

from typing import Any

from msgspec import Raw, json

from campaigns.table.installed import declared
from campaigns.table.transport.hooks import Relay

_by_key = json.Decoder(dict[str, Raw])


def read_relayed(frame: str | bytes) -> tuple[Relay, Any]:
    """Raises `ValueError` for a frame that no feature relays."""
    fields = _by_key.decode(frame)
    for relay in declared("relay"):
        if relay.key in fields:
            return relay, json.decode(fields[relay.key], type=relay.message_type)
    raise ValueError("A command needs an id")


def relayed_frame(relay: Relay, message: object) -> bytes:
    return json.encode({relay.key: message})
