"""Build a cast member's card. It has two parts, since who they are changes less often than their health."""

from typing import NamedTuple

from msgspec import Struct

from campaigns.table.view.memo import Memo
from campaigns.table.view.panels import Panel
from campaigns.table.view.visible_member import VisibleMember
from rules.play.game import Side
from rules.play.system import Counter


class CardIdentity(Struct, frozen=True):
    id: str
    name: str
    colour: str
    icon: str
    portrait: str
    side: Side
    player: str
    leader: str | None
    hidden: bool
    is_down: bool


class CardHealth(Struct, frozen=True):
    harm: str
    health: int | None
    max_health: int | None
    counters: tuple[Counter, ...]
    conditions: tuple[tuple[str, int | None], ...]
    hidden: bool


class Card(NamedTuple):
    look: CardIdentity
    shape: CardHealth


def card_of(f: VisibleMember) -> Card:
    look = CardIdentity(
        f.id, f.name, f.colour, f.icon, f.portrait, f.side, f.player, f.leader, f.hidden, f.harm == "down"
    )
    in_view = tuple([each for each in f.counters if each.icon])
    return Card(look, CardHealth(f.harm, f.health, f.max_health, in_view, f.conditions, f.hidden))


def _card(card: Card, place: str, is_gm: bool) -> Panel:
    look, shape = card
    inner = [Panel(f"{place}-shape-{look.id}", "cards.shape", (shape,), recurs=True)]
    return Panel(f"{place}-{look.id}", "cards.card", (look, place, is_gm), inner, recurs=True)


def cards(memo: Memo, place: str, members: dict[str, Card], *, is_gm: bool) -> list[Panel]:
    return list(memo.each((place, is_gm), _card, members, place, is_gm).values())
