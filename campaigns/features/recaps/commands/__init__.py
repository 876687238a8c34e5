from rules.play.command import Command

COMMANDS: tuple[type[Command], ...] = ()
