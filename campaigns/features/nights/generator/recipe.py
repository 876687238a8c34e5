"""Records the generator's random choices. Each belongs to one part, so forgetting a part's choices rerolls only it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import TypeVar

Row = TypeVar("Row")
_WORDINGS = range(10_000)


class Recipe:
    def __init__(self, seed: int, made: Mapping[str, str], forget: Collection[str] = ()) -> None:
        self._random = Random(seed)
        readable = {key: value for key, value in made.items() if value.isdecimal() and len(value) < 9}
        self.choices = {key: value for key, value in readable.items() if key.partition(".")[0] not in forget}
        self._forgotten = {key: value for key, value in readable.items() if key not in self.choices}

    def pick(self, part: str, table: str, rows: Sequence[Row], among: Collection[Row] | None = None) -> Row:
        """Return the row of a table that this part has chosen.

        If it has none, choose one that the night has used least. A new choice is made from `among`, if that is given.
        """
        key = f"{part}.{table}"
        if key not in self.choices:
            used = Counter(int(value) for other, value in self.choices.items() if other.endswith(f".{table}"))
            if key in self._forgotten:
                used[int(self._forgotten[key])] += 1
            shuffled = self._random.sample(range(len(rows)), len(rows))
            allowed = (index for index in shuffled if among is None or rows[index] in among)
            self.choices[key] = str(min(allowed, key=used.__getitem__))
        return rows[int(self.choices[key]) % len(rows)]

    def wording(self, part: str) -> str:
        """Return the seed that decides each <one|of|these> choice in this part."""
        return self.choices.setdefault(f"{part}.wording", str(self._random.choice(_WORDINGS)))
