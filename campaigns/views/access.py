"""The one way into a campaign's views: fetch the table, and authorise the visitor."""

from asgiref.sync import async_to_sync
from django.http import Http404, HttpRequest
from msgspec import Struct

from campaigns import seating
from campaigns.table.hall import hall
from campaigns.table.sight import Figure, Sight, Sights, Viewer, viewer_for
from campaigns.table.state import Seat, State, Ticket
from campaigns.table.table import Snapshot
from campaigns.table.writer import Rows
from rules.play.command import Command


class Visit(Struct, frozen=True):
    campaign_id: str
    snapshot: Snapshot
    ticket: Ticket
    seat: Seat
    viewer: Viewer

    @property
    def state(self) -> State:
        return self.snapshot.state

    def sight(self) -> Sight:
        return Sights(self.state, self.snapshot.online | {self.seat.id}, self.snapshot.memo).of(self.viewer)

    def perform(self, command: Command, also: Rows | None = None) -> None:
        seating.perform(self.campaign_id, self.ticket, command, also)


def visit(request: HttpRequest, campaign_id: str, *, gm: bool = False) -> Visit:
    """Anyone without the right seat gets 404, which does not say whether the campaign exists."""
    tickets = seating.tickets_of(request.user.pk, campaign_id)
    if not tickets:
        raise Http404
    snapshot = async_to_sync(hall.snapshot)(campaign_id)
    ticket = seating.held_ticket(snapshot.state, tickets)
    if ticket is None:
        raise Http404
    seat = snapshot.state.seats[ticket.seat]
    viewer = viewer_for(snapshot.state, seat, request.GET.get("as", ""))
    if viewer is None or (gm and not viewer.is_gm):
        raise Http404
    here = Visit(campaign_id, snapshot, ticket, seat, viewer)
    # base.jinja reads this, and puts the safety card on whatever page the view draws.
    request.META["nightlongs.visit"] = here
    return here


def figure_in(sight: Sight, member_id: str, *, controlled: bool = False) -> Figure:
    figure = sight.cast.get(member_id)
    if figure is None or (controlled and not sight.controls(figure)):
        raise Http404
    return figure
