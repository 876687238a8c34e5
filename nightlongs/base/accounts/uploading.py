"""Let a view declare that it accepts a large body. `nightlongs.server` limits all others to `LARGEST_BODY`."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from nightlongs.base.accounts.models import User

LARGEST_BODY = 2**20

View = TypeVar("View", bound=Callable[..., Any])


class UploadRule(Struct, frozen=True):
    largest: int
    only: Callable[[User], bool]


def takes_upload(largest: int, only: Callable[[User], bool] = lambda user: True) -> Callable[[View], View]:
    """Let a view accept a body of up to `largest` bytes, which is spooled to disk.

    Before it reads the body, the server checks that the sender is signed in, has had a seat at the campaign in the
    address, and passes `only`. The view must still authorise the request.
    """

    def declare(view: View) -> View:
        view.upload = UploadRule(largest, only)  # type: ignore[attr-defined]
        return view

    return declare


def upload_taken_by(view: Callable[..., Any]) -> UploadRule | None:
    return getattr(view, "upload", None)
