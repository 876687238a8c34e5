from campaigns.room.commands import equipment, music, safety
from rules.play.command import Command

COMMANDS: tuple[type[Command], ...] = (*safety.COMMANDS, *music.COMMANDS, *equipment.COMMANDS)
