"""The base class of every command that a table accepts."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

Id = Annotated[str, Meta(max_length=64)]
Allowed = Literal["gm", "players", "anyone", "newcomers"]
"""Who may give a command. "players" includes GMs, "anyone" means any seat, and "newcomers" have no seat yet."""


class Command(Struct, frozen=True, kw_only=True, tag_field="command"):
    allowed: ClassVar[Allowed] = "gm"
    undoable: ClassVar[bool] = True
    quiet: ClassVar[bool] = False
    """Whether the command can be undone even though it adds nothing to the log."""
    anonymous: ClassVar[bool] = False
    """Whether the sender is kept secret. The command is not told who sent it, and nothing stored says who did."""

    def apply(self, play: Any) -> None:
        """Change the working copy and tell the log, or raise `Refusal`."""
        raise NotImplementedError
