"""Sample campaigns that are ready to play."""

from asgiref.sync import async_to_sync
from django.urls import reverse
from msgspec import Struct

from campaigns import seating
from campaigns.table.engine.commands.campaign import SetScene
from campaigns.table.engine.seat import Seat
from campaigns.table.transport.open_tables import open_tables
from nightlongs.base.accounts.models import User
from rules.play.commands.characters import SurpriseMe
from rules.play.commands.foes import AddFoes
from rules.play.setting import Setting
from rules.play.system import AnySystem

SCENE = SetScene(
    title="The last train",
    text="The carriage lights flicker and die. When they come back, the doors at both ends are open, "
    "and you are no longer the only passengers.",
)


class PersonLink(Struct):
    name: str
    sign_in: str


class CampaignLinks(Struct):
    id: str
    table: str
    socket: str
    log: str
    gm: PersonLink
    players: list[PersonLink]


def links_to(campaign_id: str) -> CampaignLinks:
    seats = async_to_sync(open_tables.snapshot)(campaign_id).state.seats.values()

    def link(seat: Seat) -> PersonLink:
        return PersonLink(seat.name, seating.seat_link(campaign_id, seat))

    table = reverse("table", args=[campaign_id])
    gm = next(link(seat) for seat in seats if seat.role == "gm")
    players = [link(seat) for seat in seats if seat.role == "player"]
    return CampaignLinks(campaign_id, table, f"{table}socket", reverse("log", args=[campaign_id]), gm, players)


def make_demo(system: AnySystem, players: int) -> CampaignLinks:
    """The host holds the GM's seat, so that the campaign is on their first page."""
    campaign, gm = seating.found_campaign(User.objects.host(), f"{system.name} demo", system, Setting())
    for number in range(1, players + 1):
        ticket = seating.join(User.objects.guest(), campaign.id, f"Player {number}", "player")
        seating.perform(campaign.id, ticket, SurpriseMe())
    seating.perform(campaign.id, gm, SCENE)
    seating.perform(campaign.id, gm, AddFoes("minion", max(1, min(players, 8))))
    return links_to(campaign.id)
