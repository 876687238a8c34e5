from typing import Any

from campaigns.nights import text
from campaigns.nights.hints import HINTS, hint_for
from campaigns.nights.prospects import prospects
from campaigns.nights.state import Nights
from campaigns.table.memo import Memo
from campaigns.table.panels import Panel
from campaigns.table.sight import Figure, Sight
from rules.play.system import AnySystem


def panels(sight: Sight) -> list[Panel]:
    nights, is_gm = sight.nights, sight.viewer.is_gm
    shared = [
        Panel("clues", "nights/known.clues", (nights.clues,)),
        Panel("clocks", "nights/clocks.clocks", (nights.clocks, is_gm)),
    ]
    if not is_gm:
        return [*shared, Panel("night", "nights/known.title", (nights.title,))]
    shown = (nights.adventure, nights.progress, nights.is_running, bool(nights.break_since))
    return [*shared, Panel("night", "nights/running.night", shown)]


def guide(sight: Sight, memo: Memo) -> list[Panel]:
    """The GM's panels that follow the party and the fight."""
    party = [each for each in sight.cast.values() if each.seat and not each.leader] if sight.nights.is_running else []
    return memo.get(None, _guide, sight.system, sight.options, sight.nights, party, sight.fight is not None)


def _guide(system: AnySystem, options: Any, nights: Nights, party: list[Figure], fighting: bool) -> list[Panel]:
    hint = hint_for(nights, fighting=fighting)
    shown: tuple[object, ...] = ()
    if nights.is_running:
        checks = [prospects(system, options, check, party) for check in nights.current.checks] if nights.current else []
        is_opening = len(nights.progress.played) == 1 and not (fighting or nights.progress.fought)
        hurt = [each.name for each in party if is_opening and each.is_hurt]
        shown = (nights, checks, [(each.id, each.name) for each in party], hurt, text)
    return [
        Panel("night-hint", "nights/running.hint", (hint, HINTS.get(hint))),
        Panel("night-guide", "nights/guide.guide" if shown else "nights/guide.nothing", shown),
    ]
