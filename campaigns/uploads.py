"""A campaign's files. Names are made by the server, and are the same on any install."""

from collections.abc import Mapping

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from campaigns.models import Upload


def _path(campaign_id: str, name: str) -> str:
    return f"campaigns/{campaign_id}/{name}"


def store(campaign_id: str, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        default_storage.save(_path(campaign_id, name), ContentFile(data))
    Upload.objects.bulk_create(Upload(campaign_id=campaign_id, name=name, size=len(files[name])) for name in files)


def read(campaign_id: str, name: str) -> bytes:
    with default_storage.open(_path(campaign_id, name)) as file:
        data: bytes = file.read()
    return data


def remove(campaign_id: str, prefix: str) -> None:
    found = Upload.objects.filter(campaign=campaign_id, name__startswith=prefix)
    for name in found.values_list("name", flat=True):
        default_storage.delete(_path(campaign_id, name))
    found.delete()
