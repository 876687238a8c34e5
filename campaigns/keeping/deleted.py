"""Finding what has been deleted and can still be brought back."""

from collections.abc import Iterator
from datetime import UTC, datetime

from django.db.models import Q, QuerySet
from msgspec import Struct, json

from campaigns.models import Record, Sitting
from campaigns.room.models import Recording
from campaigns.table import storage
from campaigns.table.state import Details, State, Ticket
from nightlongs.accounts.models import User
from nightlongs.retention import restorable_since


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


def holders(campaign_id: str, state: State) -> list[tuple[int, Ticket]]:
    """Each account's good claims to seats, whether or not the campaign is deleted."""
    rows = Sitting.objects.filter(campaign=campaign_id, seat__in=state.seats).values_list("user", "seat", "link")
    claims = ((user_id, Ticket(seat, link)) for user_id, seat, link in rows)
    return [(user_id, ticket) for user_id, ticket in claims if ticket.admits_to(state.seats[ticket.seat])]


def restorable_by(user: User) -> list[tuple[DeletedCampaign, Ticket]]:
    """With the GM's seat that they would have. The host is offered those whose GMs have all deleted their accounts."""
    found = []
    for campaign in deleted_campaigns(None if user.is_host else Q(campaign__in=user.sittings.values("campaign"))):
        if campaign.deleted > restorable_since():
            state = storage.load_state(campaign.id)[0]
            gms = {who: ticket for who, ticket in holders(campaign.id, state) if state.seats[ticket.seat].role == "gm"}
            if user.is_host and not gms:
                gms[user.pk] = next(Ticket(seat.id, seat.link) for seat in state.seats.values() if seat.role == "gm")
            if user.pk in gms:
                found.append((campaign, gms[user.pk]))
    return found


def unlisted_tracks(campaign_id: str, state: State) -> QuerySet[Recording]:
    """The table's state has the last word, as a server may be killed between changing it and marking the row."""
    return Recording.objects.filter(campaign=campaign_id).exclude(id__in=[track.id for track in state.room.tracks])


def deleted_tracks(campaign_id: str, state: State) -> QuerySet[Recording]:
    return unlisted_tracks(campaign_id, state).filter(deleted__gt=restorable_since()).order_by("-deleted")
