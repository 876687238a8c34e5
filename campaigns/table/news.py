"""What other processes have stored at a table since this one last looked."""

from msgspec import Struct

from campaigns.table import storage
from campaigns.table.entry import Entry
from campaigns.table.state import State


class News(Struct, frozen=True):
    state: State
    number: int
    missed: list[Entry] | None
    """None if there are too many to replay."""


def news_since(campaign_id: str, known: int, longest_replay: int) -> News:
    state, number = storage.load_state(campaign_id)
    missed = storage.entries_between(campaign_id, known, number) if number - known <= longest_replay else None
    return News(state, number, missed)
