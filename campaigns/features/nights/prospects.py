"""A scene's checks as they would be asked of this party, for the GM's guide."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from campaigns.features.nights.adventure import Check
from campaigns.table.view.visible_member import VisibleMember
from rules.play.system import AnySystem


class Chance(Struct, frozen=True):
    name: str
    chance: str
    instead: str = ""
    """For someone who cannot pass: what they roll if they are asked alone. The chance is then of that."""


class Prospects(Struct, frozen=True):
    words: str
    chances: tuple[Chance, ...]


def prospects(system: AnySystem, options: Any, check: Check, party: Sequence[VisibleMember]) -> Prospects:
    words, asking = system.check_for(check.approach, check.difficulty, options, [each.sheet for each in party])

    def chance(figure: VisibleMember) -> Chance:
        instead, own = "", asking
        if not system.can_pass(asking, figure.sheet):
            instead, own = system.check_for(check.approach, check.difficulty, options, [figure.sheet])
        return Chance(figure.name, system.chance_to_pass(own, figure, options), instead)

    return Prospects(words, tuple([each for each in map(chance, party) if each.chance]))
