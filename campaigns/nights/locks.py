"""Rerolling around what is locked. The generator alone would fit every other part to a new villain or twist."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.nights import generator
from campaigns.nights.adventure import Adventure, Scene
from campaigns.nights.generator.wording import reworded


def rerolled(adventure: Adventure, parts: Collection[str], kept: Collection[str], seed: int) -> Adventure:
    """What is kept changes only in the villain's name."""
    fresh = generator.reroll(adventure, parts, seed)
    old, new = adventure.villain.name, fresh.villain.name
    data = reworded(msgspec.to_builtins(adventure), lambda text: text.replace(old, new) if old else text)
    before = msgspec.convert(data, Adventure)

    def scenes(was: tuple[Scene, ...], now: tuple[Scene, ...]) -> tuple[Scene, ...]:
        return tuple(first if first.id in kept else second for first, second in zip(was, now, strict=True))

    whole: dict[str, Any] = {
        part: getattr(before, part) for part in ("hook", "villain", "twist", "endings") if part in kept
    }
    return replace(
        fresh,
        scenes=scenes(before.scenes, fresh.scenes),
        spare_scenes=scenes(before.spare_scenes, fresh.spare_scenes),
        **whole,
    )
