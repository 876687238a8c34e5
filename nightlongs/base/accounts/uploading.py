"""How a view says that it takes a large body. `nightlongs.server` holds every other address to `LARGEST_BODY`."""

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
    """Up to `largest` bytes, spooled to disk, from someone signed in who has sat at the campaign in the address.

    That is checked before the body is read, with `only`. The view must still authorise the request.
    """

    def declare(view: View) -> View:
        view.upload = UploadRule(largest, only)  # type: ignore[attr-defined]
        return view

    return declare


def upload_taken_by(view: Callable[..., Any]) -> UploadRule | None:
    return getattr(view, "upload", None)
