"""What a feature declares so that its rows and files are removed for good, and can be brought back until then."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from campaigns.table.engine.state import State


@dataclass(frozen=True)
class Cutoffs:
    """The two moments by which the daily sweep decides what goes."""

    expired: datetime
    """Whatever was deleted before this can no longer be brought back."""
    abandoned: datetime
    """Any upload or import that began before this has finished or died."""


@dataclass(frozen=True)
class DeletedThing:
    name: str
    deleted: datetime
    restore_url: str
    """A POST to this address brings it back."""


@dataclass(frozen=True)
class Restorable:
    """A feature's paragraph under "Deleted things" on the storage page."""

    label: str
    """The first words of the paragraph, which are bold."""
    text: str
    """The rest of it. Use `format_html` to put a link in."""
    things: Sequence[DeletedThing] = ()


@dataclass(frozen=True, kw_only=True)
class Purging:
    """How a feature's rows and files are removed for good. Every field is optional.

    Each function may be interrupted and run again, or run by two processes at once. Every table waits while a
    transaction is open, so keep them short.
    """

    campaign: Callable[[str], None] | None = None
    """Runs before a campaign is purged. The core removes all uploads, and rows that cascade from the campaign."""
    seat: Callable[[str, str], None] | None = None
    """Removes what is private to a seat whose holder is deleting their account. It is given the campaign and seat."""
    sweep: Callable[[str, Cutoffs], None] | None = None
    """Runs daily for each campaign."""
    sweep_server: Callable[[Cutoffs], None] | None = None
    """Runs daily, once, for whatever belongs to no campaign."""
    make_room: Callable[[str, State, datetime], None] | None = None
    """Removes unused files when a GM presses "Make room now". Those stored since the given moment may yet be used."""
    unfinished_imports: Callable[[], None] | None = None
    """Removes what its own imports left when they were killed. No import is running meanwhile."""
    restorable: Callable[[str, State], Restorable] | None = None
    """Tells the GM what has been deleted, and how to bring it back."""
