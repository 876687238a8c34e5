"""Lists the map commands that a socket may send."""

from campaigns.features.maps.commands import approaching, building, drawing, fogging, moving, scenes
from rules.play.command import Command

COMMANDS: tuple[type[Command], ...] = (
    *scenes.COMMANDS,
    *moving.COMMANDS,
    *approaching.COMMANDS,
    *building.COMMANDS,
    *fogging.COMMANDS,
    *drawing.COMMANDS,
)
