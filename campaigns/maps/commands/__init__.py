from campaigns.maps.commands import building, drawing, moving, scenes
from rules.play.command import Command

COMMANDS: tuple[type[Command], ...] = (*scenes.COMMANDS, *moving.COMMANDS, *building.COMMANDS, *drawing.COMMANDS)
