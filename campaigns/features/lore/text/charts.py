"""Writes and reads bar charts as text.

They look like charts in any Markdown viewer, and a lore page draws real bars.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

WIDTH = 20
_ROW = re.compile(r"(\S.{0,79}?) {1,80}(?:[█░]{1,100} {1,3})?(100|\d\d?)%(?: +(.*))?")


class Bar(Struct, frozen=True):
    label: str
    percent: int
    note: str = ""


def as_text(bars: Sequence[Bar]) -> str:
    widest = max(len(bar.label) for bar in bars)

    def row(bar: Bar) -> str:
        drawn = "█" * round(bar.percent * WIDTH / 100)
        return f"{bar.label:{widest}} {drawn:░<{WIDTH}} {bar.percent:3}%  {bar.note}".rstrip()

    return "\n".join(["```chart", *map(row, bars), "```"])


def bars_in(text: str) -> list[Bar]:
    """Read the bars of a chart. Return an empty list unless every line is a bar."""
    rows = [_ROW.fullmatch(line.strip()) for line in text.splitlines() if line.strip()]
    return [Bar(row[1], int(row[2]), row[3] or "") for row in rows if row] if all(rows) else []
