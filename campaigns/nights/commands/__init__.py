from campaigns.nights.commands import aids, clocks, running
from rules.play.command import Command

COMMANDS: tuple[type[Command], ...] = (*running.COMMANDS, *clocks.COMMANDS, *aids.COMMANDS)
