"""Finds which players have been quietest. It reads the log, so that talking and rolling need not change any state."""

from django.db.models import Count, Max
from msgspec import Struct

from campaigns.features.nights.state import Nights
from campaigns.models import StoredEntry
from campaigns.table.engine.seat import Seat
from campaigns.table.engine.state import State

MOST_ENTRIES = 2000
LONGEST_NIGHT = 6 * 3600
QUIET_MINUTES = 15


class Share(Struct, frozen=True):
    seat: Seat
    moments: int
    quiet_for: int | None
    """The minutes since the player was last heard from, or None if they have not been heard from tonight."""

    @property
    def is_overdue(self) -> bool:
        return self.quiet_for is None or self.quiet_for >= QUIET_MINUTES


def shares(campaign_id: str, state: State, number: int, now: int) -> list[Share]:
    """List each player's share of the night, quietest first.

    Only entries that everyone saw are counted, so that the list never reveals a whisper to the GM.
    """
    since = state[Nights].began_at or now - LONGEST_NIGHT
    entries = StoredEntry.objects.filter(campaign=campaign_id, number__gt=number - MOST_ENTRIES)
    rows = entries.filter(public=True, at__gte=since).values("seat").annotate(count=Count("id"), last=Max("at"))
    heard = {row["seat"]: (row["count"], row["last"]) for row in rows}
    found = []
    for seat in state.seats.values():
        if seat.role == "player":
            moments, last = heard.get(seat.id, (0, 0))
            last = max(last, state[Nights].spotlit.get(seat.id, 0))
            found.append(Share(seat, moments, (now - last) // 60 if last >= since else None))
    return sorted(found, key=lambda share: (share.quiet_for is not None, -(share.quiet_for or 0), share.moments))
