"""The commands that work the same in every game system."""

from rules.play.command import Command
from rules.play.commands import characters, extras, fight, foes, rulings

COMMON_COMMANDS: tuple[type[Command], ...] = (
    *characters.COMMANDS,
    *extras.COMMANDS,
    *foes.COMMANDS,
    *fight.COMMANDS,
    *rulings.COMMANDS,
)
