"""Find the campaigns that have been deleted, and who may bring them back."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from django.db.models import Q
from msgspec import Struct, json

from campaigns.models import Record, Sitting
from campaigns.table.engine.seat import Ticket
from campaigns.table.engine.state import Details, State
from campaigns.table.store import loading
from nightlongs.base.accounts.models import User
from nightlongs.base.storage.retention import restorable_since


class DeletedCampaign(Struct, frozen=True):
    id: str
    name: str
    deleted: datetime


def deleted_campaigns(among: Q | None = None) -> Iterator[DeletedCampaign]:
    rows = Record.objects.filter(among or Q(), key="details").exclude(data__contains='"deleted":0')
    for campaign_id, data in list(rows.values_list("campaign", "data")):
        details = json.decode(data, type=Details)
        if details.deleted:
            yield DeletedCampaign(campaign_id, details.name, datetime.fromtimestamp(details.deleted, UTC))


def holders(states: Mapping[str, State]) -> dict[str, list[tuple[int, Ticket]]]:
    """List each campaign's valid claims to seats, as an account's id and a ticket, even if the campaign is deleted."""
    found: dict[str, list[tuple[int, Ticket]]] = {campaign_id: [] for campaign_id in states}
    rows = Sitting.objects.filter(campaign__in=list(states)).values_list("campaign", "user", "seat", "link")
    for campaign_id, user_id, seat_id, link in rows:
        seat, ticket = states[campaign_id].seats.get(seat_id), Ticket(seat_id, link)
        if seat and ticket.admits_to(seat):
            found[campaign_id].append((user_id, ticket))
    return found


def restorable_by(user: User) -> list[tuple[DeletedCampaign, Ticket]]:
    """List the campaigns that the user may bring back, each with the GM's seat that they would have.

    The host is also offered those whose GMs have all deleted their accounts.
    """
    theirs = deleted_campaigns(None if user.is_host else Q(campaign__in=user.sittings.values("campaign")))
    recent = {campaign.id: campaign for campaign in theirs if campaign.deleted > restorable_since()}
    states, found = loading.states_without_maps(list(recent)), []
    for campaign_id, claims in holders(states).items():
        seats = states[campaign_id].seats
        gms = {who: ticket for who, ticket in claims if seats[ticket.seat].role == "gm"}
        if user.is_host and not gms:
            gms[user.pk] = next(Ticket(seat.id, seat.link) for seat in seats.values() if seat.role == "gm")
        if user.pk in gms:
            found.append((recent[campaign_id], gms[user.pk]))
    return found
