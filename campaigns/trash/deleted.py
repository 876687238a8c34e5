"""Finding what has been deleted and can still be brought back."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from django.db.models import Q, QuerySet
from msgspec import Struct, json

from campaigns.features.music.models import Recording
from campaigns.features.music.state import Music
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
    """By campaign, each account's good claims to seats, whether or not the campaign is deleted."""
    found: dict[str, list[tuple[int, Ticket]]] = {campaign_id: [] for campaign_id in states}
    rows = Sitting.objects.filter(campaign__in=list(states)).values_list("campaign", "user", "seat", "link")
    for campaign_id, user_id, seat_id, link in rows:
        seat, ticket = states[campaign_id].seats.get(seat_id), Ticket(seat_id, link)
        if seat and ticket.admits_to(seat):
            found[campaign_id].append((user_id, ticket))
    return found


def restorable_by(user: User) -> list[tuple[DeletedCampaign, Ticket]]:
    """With the GM's seat that they would have. The host is offered those whose GMs have all deleted their accounts."""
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


def unlisted_tracks(campaign_id: str, state: State) -> QuerySet[Recording]:
    """The table's state has the last word, as a server may be killed between changing it and marking the row."""
    return Recording.objects.filter(campaign=campaign_id).exclude(id__in=[track.id for track in state[Music].tracks])


def deleted_tracks(campaign_id: str, state: State) -> QuerySet[Recording]:
    return unlisted_tracks(campaign_id, state).filter(deleted__gt=restorable_since()).order_by("-deleted")
