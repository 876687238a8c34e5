"""Store and read a campaign's files. Their names are made by the server, and are the same on any install.

A file is stored before its row and removed after it, so a row always has its file. `trash.sweep` removes any file
that is left without a row.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import Sum
from django.utils import timezone

from campaigns.models import Campaign, Upload
from campaigns.table.installed import declared
from nightlongs.base.storage import database, files
from rules.refusal import Refusal
from rules.words import megabytes


@dataclass(frozen=True)
class FileKind:
    """A folder of a campaign's uploads that one feature owns."""

    folder: str
    label: str
    """What the storage page calls them."""
    names_with_rows: Callable[[str], Iterable[str]] | None = None
    """Lists a campaign's uploads that the feature has a row for, if it keeps rows.

    The feature then archives these files with their rows, and the sweep removes any that has no row. Without this,
    the files must be pictures, and the core archives them all.
    """


def kinds() -> list[FileKind]:
    return [kind for kinds_of_feature in declared("files") for kind in kinds_of_feature]


def needs_a_row(name: str) -> bool:
    """Say whether an upload is of a kind that its feature keeps a row for."""
    return any(kind.names_with_rows and name.startswith(f"{kind.folder}/") for kind in kinds())


def path_of(campaign_id: str, name: str) -> str:
    return f"campaigns/{campaign_id}/{name}"


def used(campaign_id: str) -> int:
    return Upload.objects.filter(campaign=campaign_id).aggregate(size=Sum("size"))["size"] or 0


def require_room(campaign_id: str, more: int) -> None:
    if (taken := used(campaign_id)) + more > settings.CAMPAIGN_QUOTA:
        raise Refusal(
            f"There is no room for that: the campaign can hold {megabytes(settings.CAMPAIGN_QUOTA)} of files, "
            f"and this would make {megabytes(taken + more)}. The GM can make room under Campaign settings."
        )


def store(campaign_id: str, by_name: Mapping[str, bytes]) -> None:
    """Store all the files, or raise `Refusal` and store none. A name that is already stored keeps its first bytes."""
    rows = Upload.objects.filter(campaign=campaign_id)
    present = set(rows.filter(name__in=by_name).values_list("name", flat=True))
    new = {name: data for name, data in by_name.items() if name not in present}
    size = sum(map(len, new.values()))
    require_room(campaign_id, size)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    listed: list[Any] = [(campaign_id, name, len(data), now) for name, data in new.items()]
    with files.stored({path_of(campaign_id, name): data for name, data in new.items()}), database.giving_way():
        # Uploads take turns here, so that two cannot both have the last of the room.
        Campaign.objects.select_for_update(no_key=True).get(id=campaign_id)
        require_room(campaign_id, size)
        database.insert(Upload, ("campaign_id", "name", "size", "stored"), listed, "ON CONFLICT DO NOTHING")


@contextmanager
def storing(campaign_id: str, name: str, data: bytes) -> Iterator[None]:
    """Store a file for the block to use, and remove it if the block fails."""
    store(campaign_id, {name: data})
    with files.told_of_failure():
        try:
            yield
        except BaseException:
            remove(campaign_id, name)
            raise


def read(campaign_id: str, name: str) -> bytes:
    return files.read(path_of(campaign_id, name))


def read_part(campaign_id: str, name: str, start: int, end: int) -> bytes:
    with default_storage.open(path_of(campaign_id, name)) as file:
        file.seek(start)
        data: bytes = file.read(end - start)
    return data


def remove(campaign_id: str, prefix: str) -> None:
    """Remove every file whose name has this prefix. Inside a transaction, the files go only once it has committed."""
    found = Upload.objects.filter(campaign=campaign_id, name__startswith=prefix)
    paths = [path_of(campaign_id, name) for name in found.values_list("name", flat=True)]
    found.delete()
    transaction.on_commit(lambda: files.discard(paths))
