"""Load a person's claims to the seats at a table."""

from collections.abc import Iterable

from campaigns.models import Sitting
from campaigns.table.engine.seat import Ticket
from campaigns.table.engine.state import State


def tickets_of(user_id: int | None, campaign_id: str) -> list[Ticket]:
    """Return a user's claims to seats in a campaign, with the most recently chosen first."""
    sittings = Sitting.objects.filter(user_id=user_id or 0, campaign=campaign_id).order_by("-chosen")
    return [Ticket(seat, link) for seat, link in sittings.values_list("seat", "link")]


def held_ticket(state: State, tickets: Iterable[Ticket]) -> Ticket | None:
    """Return the first ticket that still gives a seat, or None."""
    return next((ticket for ticket in tickets if state.seat_for(ticket)), None)
