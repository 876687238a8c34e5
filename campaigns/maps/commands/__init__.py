from campaigns.maps.commands import approaching, building, drawing, moving, scenes
from rules.play.command import Command

COMMANDS: tuple[type[Command], ...] = (
    *scenes.COMMANDS,
    *moving.COMMANDS,
    *approaching.COMMANDS,
    *building.COMMANDS,
    *drawing.COMMANDS,
)
