"""Lists the night's panels on the table's page."""

from typing import Any
from urllib.parse import quote

from campaigns.features.nights import text
from campaigns.features.nights.hints import HINTS, hint_for
from campaigns.features.nights.prospects import prospects
from campaigns.features.nights.state import Nights
from campaigns.table.view.memo import Memo
from campaigns.table.view.panels import Panel
from campaigns.table.view.visibility import VisibleTable
from campaigns.table.view.visible_member import VisibleMember
from rules.play.system import AnySystem

_NO_PANELS: list[Panel] = []


def prepared_fight(visible: VisibleTable) -> str:
    scene_id = visible[Nights].fight_to_come
    return scene_id and f"night/parts/{quote(scene_id)}/fight"


def panels(visible: VisibleTable) -> list[Panel]:
    nights, is_gm = visible[Nights], visible.viewer.is_gm
    shared = [
        Panel("clues", "features/nights/known.clues", (nights.clues,)),
        Panel("clocks", "features/nights/clocks.clocks", (nights.clocks, is_gm)),
    ]
    if not is_gm:
        return [*shared, Panel("night", "features/nights/known.title", (nights.title,))]
    shown = (nights.adventure, nights.progress, nights.is_running, bool(nights.break_since))
    return [*shared, Panel("night", "features/nights/running.night", shown)]


def guide(visible: VisibleTable, memo: Memo) -> list[Panel]:
    """List the GM's panels that depend on the party and the fight."""
    if not visible.viewer.is_gm:
        return _NO_PANELS
    party = (
        [each for each in visible.cast.values() if each.seat and not each.leader] if visible[Nights].is_running else []
    )
    return memo.get(None, _guide, visible.system, visible.options, visible[Nights], party, visible.fight is not None)


def _guide(system: AnySystem, options: Any, nights: Nights, party: list[VisibleMember], fighting: bool) -> list[Panel]:
    hint = hint_for(nights, fighting=fighting)
    shown: tuple[object, ...] = ()
    if nights.is_running:
        checks = [prospects(system, options, check, party) for check in nights.current.checks] if nights.current else []
        is_opening = len(nights.progress.played) == 1 and not (fighting or nights.progress.fought)
        hurt = [each.name for each in party if is_opening and each.is_hurt]
        shown = (nights, checks, [(each.id, each.name) for each in party], hurt, text)
    return [
        Panel("night-hint", "features/nights/running.hint", (hint, HINTS.get(hint))),
        Panel("night-guide", "features/nights/guide.guide" if shown else "features/nights/guide.nothing", shown),
    ]
