from campaigns.nights import text
from campaigns.nights.hints import HINTS, hint_for
from campaigns.nights.prospects import prospects
from campaigns.table.panels import Panel
from campaigns.table.sight import Sight


def panels(sight: Sight) -> list[Panel]:
    nights, is_gm = sight.nights, sight.viewer.is_gm
    shared = [
        Panel("clues", "nights/known.clues", (nights.clues,)),
        Panel("clocks", "nights/clocks.clocks", (nights.clocks, is_gm)),
    ]
    if not is_gm:
        return [*shared, Panel("night", "nights/known.title", (nights.title,))]
    fighting = sight.fight is not None
    hint = hint_for(nights, fighting=fighting)
    guide: tuple[object, ...] = ()
    if nights.is_running:
        party = [each for each in sight.cast.values() if each.seat and not each.leader]
        checks = [prospects(sight, check, party) for check in nights.current.checks] if nights.current else []
        guide = (nights, checks, [(each.id, each.name) for each in party], text)
    return [
        *shared,
        Panel("night", "nights/running.night", (nights.adventure, nights.progress, nights.is_running)),
        Panel("night-hint", "nights/running.hint", (hint, HINTS.get(hint))),
        Panel("night-guide", "nights/guide.guide" if guide else "nights/guide.nothing", guide),
    ]
