"""A campaign's files. Names are made by the server, and are the same on any install.

A file is stored before its row and removed after it, so a row always has its file. `keeping.sweep` finds the rest.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import Sum
from django.utils import timezone

from campaigns.models import Campaign, Upload
from nightlongs.base.storage import database, files
from rules.refusal import Refusal
from rules.words import megabytes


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
    """All of them or, with a `Refusal`, none. A name that is already stored keeps its first bytes."""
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
    """Stores a file for the block to make use of, and takes it back if the block fails."""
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
    """Every file whose name begins so. Inside a transaction, the files go only once it has committed."""
    found = Upload.objects.filter(campaign=campaign_id, name__startswith=prefix)
    paths = [path_of(campaign_id, name) for name in found.values_list("name", flat=True)]
    found.delete()
    transaction.on_commit(lambda: files.discard(paths))
