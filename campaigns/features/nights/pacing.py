"""Compares the time played with the plan, and suggests a scene to cut or add."""

from msgspec import Struct

from campaigns.features.nights.adventure import Scene
from campaigns.features.nights.state import Nights

LEEWAY = 10
"""A night counts as on time if it is less than this many minutes ahead or behind."""
PLAYED_APART = 6 * 60
"""A night that is this many minutes over its length is being played in several sittings, so no pace is shown."""


class Pace(Struct, frozen=True):
    """How the night is going against its plan. All times are in minutes."""

    elapsed: int
    planned: int
    played: int
    """How long the story so far was planned to take."""
    in_hand: int
    """The minutes to spare. If this is negative, the night will run late."""
    cut: Scene | None = None
    add: Scene | None = None

    @property
    def verdict(self) -> str:
        return "behind" if self.in_hand <= -LEEWAY else "ahead" if self.in_hand >= LEEWAY else "on time"


def pace(nights: Nights, now: int) -> Pace | None:
    adventure, current, to_come = nights.adventure, nights.current, nights.to_come
    if adventure is None or nights.began_at is None or nights.progress.ending:
        return None
    now = nights.break_since or now
    elapsed = (now - nights.began_at) // 60
    if elapsed > adventure.minutes + PLAYED_APART:
        return None
    left_of_scene = max(0, current.minutes - (now - nights.progress.scene_since) // 60) if current else 0
    needed = left_of_scene + sum(scene.minutes for scene in to_come)
    in_hand = adventure.minutes - elapsed - needed
    cut = add = None
    if in_hand <= -LEEWAY:
        optional = (scene for scene in to_come if scene.optional)
        cut = min(optional, key=lambda scene: abs(scene.minutes + in_hand), default=None)
    elif in_hand >= LEEWAY and to_come:
        fitting = (scene for scene in adventure.spare_scenes if scene.minutes < in_hand + LEEWAY)
        add = max(fitting, key=lambda scene: scene.minutes, default=None)
    return Pace(elapsed, adventure.minutes, max(0, adventure.minutes - needed), in_hand, cut, add)
