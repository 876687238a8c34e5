"""Works out where the bars, lines and labels of an odds chart go."""

from collections.abc import Sequence

from msgspec import Struct

from rules.comparison import Point, Series

WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 400, 230, 40, 8, 24
MOST_TICKS = 11
CEILINGS = (0.0004, 0.002, 0.004, 0.01, 0.02, 0.04, 0.08, 0.12, 0.16, 0.2, 0.4, 0.6, 0.8, 1.0)


class Chart(Struct, frozen=True):
    marks: list[list[tuple[float, float]]]
    """For each series, the top of each bar or the points of its line."""
    bar_width: float
    """The width of each bar, or 0 if the chart is drawn with lines."""
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]
    left: int = LEFT
    floor: int = HEIGHT - BOTTOM
    width: int = WIDTH
    height: int = HEIGHT


def outcomes_of(compared: Sequence[Series]) -> list[int | str]:
    """List the totals from lowest to highest, and then the named outcomes in their game's order."""
    found = dict.fromkeys(point.outcome for series in compared for point in series.points)
    return [
        *sorted(each for each in found if isinstance(each, int)),
        *(each for each in found if isinstance(each, str)),
    ]


def chart(compared: Sequence[Series], *, at_least: bool) -> Chart:
    def height(point: Point) -> float:
        return point.at_least if at_least else point.exactly

    outcomes = outcomes_of(compared)
    totals = [each for each in outcomes if isinstance(each, int)]
    as_lines = len(totals) == len(outcomes) and len(outcomes) * len(compared) > 24
    places = {
        each: each - totals[0] if as_lines and isinstance(each, int) else index for index, each in enumerate(outcomes)
    }
    slot = (WIDTH - LEFT - 8) / (max(places.values()) + 1)
    bar_width = 0 if as_lines else slot * 0.8 / len(compared)
    tallest = max(height(point) for series in compared for point in series.points)
    ceiling = next((each for each in CEILINGS if each >= tallest), 1.0)

    def x(place: int, series: float = (len(compared) - 1) / 2) -> float:
        return round(LEFT + slot * (place + 0.5) + bar_width * (series - (len(compared) - 1) / 2), 1)

    def y(chance: float) -> float:
        return round(HEIGHT - BOTTOM - chance / ceiling * (HEIGHT - BOTTOM - TOP), 1)

    ticks = MOST_TICKS if not totals or max(totals[-1], -totals[0]) < 1000 else 4
    if as_lines:
        span = totals[-1] - totals[0] + 1
        across = [(x(place), str(totals[0] + place)) for place in range(0, span, -(-span // ticks))]
    else:
        across = [(x(places[each]), str(each)) for each in outcomes[:: -(-len(outcomes) // ticks)]]
    return Chart(
        marks=[
            [(x(places[each.outcome], index), y(height(each))) for each in series.points]
            for index, series in enumerate(compared)
        ],
        bar_width=round(bar_width, 2),
        across=across,
        up=[(y(ceiling * quarter / 4), f"{ceiling * quarter * 25:g}%") for quarter in range(5)],
    )
