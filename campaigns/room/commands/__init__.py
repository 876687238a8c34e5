from campaigns.features.music import commands
from campaigns.features.safety import commands
from campaigns.features.tv import commands
from rules.play.command import Command

COMMANDS: tuple[type[Command], ...] = (*commands.COMMANDS, *commands.COMMANDS, *commands.COMMANDS)
