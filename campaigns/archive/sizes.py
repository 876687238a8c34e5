"""Limit the work that an archive from a browser can ask of a shared server. The host's command line has no such limits.

The game's own limits are not checked here. They stop people adding more, but a campaign that is past one must still
be able to move. So each limit here is well above the game's.
"""

from collections import Counter

from campaigns.archive import format as form
from campaigns.archive.zips import Unpacker
from campaigns.table.engine.state import State
from campaigns.table.installed import declared
from rules.refusal import Refusal

MEGABYTE = 2**20
MOST = {
    "MB of text": 2048,
    "MB of records": 64,
    "files": 100_000,
    "portraits": 4000,
    "records": 500_000,
    "log entries": 2_000_000,
    "seats": 200,
    "characters": 2000,
    "maps": 200,
    "pieces of wall on one map": 40_000,
    "squares of wall on one map": 80_000,
}


def limits() -> dict[str, int]:
    """Give the core's limits and the features' together."""
    return MOST | {what: most for feature in declared("archiving") for what, most in feature.limits.items()}


def _require(what: str, found: float) -> None:
    if found > (most := limits()[what]):
        raise Refusal(
            f"That campaign has more than {most:,} {what}, which is too many to import in a browser. "
            "The host can import it with “nightlongs import”."
        )


def require_modest_archive(archive: Unpacker) -> None:
    _require("MB of text", sum(archive.size(file.name) for file in form.row_files()) / MEGABYTE)
    _require("MB of records", archive.size(form.RECORDS) / MEGABYTE)
    _require("portraits", len(archive.names(form.PORTRAITS)))
    _require("files", len(archive.names("")))
    rows: Counter[str] = Counter()
    for file in form.row_files():
        rows[file.counts_as] += archive.count_lines(file.name)
        _require(file.counts_as, rows[file.counts_as])


def require_modest_table(state: State) -> None:
    _require("seats", len(state.seats))
    _require("characters", len(state.game.cast))
    _require("maps", len(state.game.boards))
    for board in state.game.boards.values():
        _require("pieces of wall on one map", len(board.walls.by_id))
        _require("squares of wall on one map", sum(wall.length for wall in board.walls.by_id.values()))
