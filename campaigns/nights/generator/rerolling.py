"""Rerolling some parts of a night. The recipe is written out before and after, which shows what the GM has edited."""

import re
from collections.abc import Collection
from itertools import count
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from campaigns.nights.adventure import Adventure, Ending, Scene
from campaigns.nights.generator.building import Writer
from campaigns.nights.generator.recipe import Recipe
from campaigns.nights.generator.wording import reworded
from rules.refusal import Refusal

Part = TypeVar("Part")
_WHOLE_PARTS = ("hook", "villain", "twist", "endings")
_TRIES = 20


def _parts(adventure: Adventure) -> dict[str, Any]:
    """A scene's length and whether it can be cut belong to the plan for the evening, not to its writing."""
    scenes = (*adventure.scenes, *adventure.spare_scenes)
    return (
        {name: getattr(adventure, name) for name in _WHOLE_PARTS}
        | {f"conclusion {each.id}": each for each in adventure.conclusions}
        | {scene.id: replace(scene, minutes=0, optional=False) for scene in scenes}
    )


def written(adventure: Adventure, seed: int, forget: Collection[str] = ()) -> Adventure:
    writer = Writer(adventure.setting, Recipe(seed, adventure.recipe, forget))
    return writer.adventure(adventure.players, adventure.minutes, adventure.seed)


def _renamed(part: Part, old: str, new: str) -> Part:
    if old == new or not old.strip():
        return part
    name = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
    data = reworded(msgspec.to_builtins(part), lambda text: name.sub(lambda match: new, text))
    kind: Any = tuple[Ending, ...] if isinstance(part, tuple) else type(part)
    renamed: Part = msgspec.convert(data, kind)
    return renamed


def reroll(adventure: Adventure, parts: Collection[str], seed: int) -> Adventure:
    """Parts that the GM has not edited follow a new villain or twist. Edited ones get only the villain's name."""
    if "night.shape" not in adventure.recipe:
        raise Refusal("This night was written by hand, so there are no tables to reroll it from. Edit it instead.")
    was = written(adventure, seed)
    now, before = _parts(adventure), _parts(was)
    if unknown := [part for part in parts if part not in now]:
        raise Refusal(f"This night has no part called {unknown[0][:40]!r}.")
    named = {part for part in parts if part in before}
    if not named:
        raise Refusal("Choose a part to reroll. A scene that you added yourself can only be edited.")
    for attempt in count():
        fresh = written(adventure, seed + attempt, named)
        after = _parts(fresh)
        if attempt == _TRIES or all(after[part] != now[part] for part in named):
            break
    old_name = adventure.villain.name
    new_name = fresh.villain.name if "villain" in named else old_name or fresh.villain.name

    def is_unedited(key: str) -> bool:
        # The GM may have given the generated villain another name, which the other parts then take up.
        return key in before and now[key] in (before[key], _renamed(before[key], was.villain.name, old_name))

    def merged(key: str) -> Any:
        if key in named or is_unedited(key):
            return _renamed(after[key], fresh.villain.name, new_name)
        return _renamed(now[key], old_name, new_name)

    def scenes(listed: tuple[Scene, ...]) -> tuple[Scene, ...]:
        return tuple(replace(merged(each.id), minutes=each.minutes, optional=each.optional) for each in listed)

    return replace(
        adventure,
        **{name: merged(name) for name in _WHOLE_PARTS},
        title=_renamed(adventure.title, old_name, new_name),
        conclusions=tuple(merged(f"conclusion {each.id}") for each in adventure.conclusions),
        scenes=scenes(adventure.scenes),
        spare_scenes=scenes(adventure.spare_scenes),
        recipe=fresh.recipe,
    )
