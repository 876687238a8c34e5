"""Check that an archive's records, which have each been checked alone, make a table that can be played."""

import re

from campaigns.archive import sizes
from campaigns.table.engine.seat import Viewer
from campaigns.table.engine.state import State, from_records
from campaigns.table.view.layout import panels_for
from campaigns.table.view.panels import Renderer
from campaigns.table.view.visibility import Visibility
from rules.play.system import AnySystem
from rules.refusal import Refusal


def _fault(state: State, keys: set[str], gm: str) -> str:
    if misfiled := keys - state.records().keys():
        return f"{min(misfiled)} holds something of another id, or of a map that is missing"
    if not all(re.fullmatch("[0-9a-f]{16}", seat) for seat in state.seats):
        return "a seat’s id is not 16 hexadecimal digits"
    if gm not in state.seats or state.seats[gm].role != "gm":
        return "the GM’s seat is missing"
    if not state.is_whole():
        return "something in them names a character, seat or fight that is not there"
    return ""


def sound_state(system: AnySystem, records: dict[str, str], gm: str, *, any_size: bool) -> State:
    try:
        state = from_records(system, records)
        if not any_size:
            sizes.require_modest_table(state)
        if not (fault := _fault(state, set(records), gm)):
            # Only the rules know what else may be wrong with a sheet, so every seat's screen is drawn once.
            visibility, render = Visibility(state, ()), Renderer()
            for seat in state.seats.values():
                for panel in panels_for(visibility.of(Viewer.at(seat))):
                    render(panel)
            return state
    except Refusal:
        raise
    except Exception as error:
        fault = f"its screens cannot be drawn ({type(error).__name__}: {str(error)[:80]})"
    raise Refusal(f"The archive’s records do not make a table: {fault}.")
