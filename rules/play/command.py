"""The base of everything that can be asked of a table."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

Id = Annotated[str, Meta(max_length=64)]
Allowed = Literal["gm", "players", "anyone", "newcomers"]
"""Who may give a command. Players include GMs, and anyone is any seat. Newcomers have no seat yet."""


class Command(Struct, frozen=True, kw_only=True, tag_field="command"):
    allowed: ClassVar[Allowed] = "gm"
    undoable: ClassVar[bool] = True
    quiet: ClassVar[bool] = False
    """It can be undone though it adds nothing to the log."""
    anonymous: ClassVar[bool] = False
    """It is not told who gave it, and nothing that is stored says who did."""

    def apply(self, play: Any) -> None:
        """Changes the working copy and tells the log, or raises `Refusal`."""
        raise NotImplementedError
