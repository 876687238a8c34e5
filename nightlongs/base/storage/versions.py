"""Recognises data that a newer Nightlongs has written, which this one might damage."""

import re
from collections.abc import Iterable
from importlib.metadata import version

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from nightlongs.base.storage import disk
from rules.refusal import Refusal

THIS = version("nightlongs")


def _numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"[0-9]{1,9}", text)[:3]]


def of_data_folder() -> str:
    """Return the version that last opened the data folder, or an empty string."""
    path = settings.DATA_DIR / "version"
    return path.read_text().strip() if path.exists() else ""


def stamp_data_folder(with_version: str) -> None:
    disk.write(settings.DATA_DIR / "version", f"{with_version}\n".encode())


def applied_migrations() -> list[str]:
    return sorted(f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations())


def refuse_newer(what: str, written_by: str, migrations: Iterable[str], loader: MigrationLoader) -> None:
    known = {f"{app}.{name}" for key, each in loader.disk_migrations.items() for app, name in (key, *each.replaces)}
    if _numbers(written_by) > _numbers(THIS):
        cause = f"{written_by}; this is {THIS}"
    elif unknown := sorted(set(migrations) - known):
        cause = f"its database has the migration {unknown[0]}"
    else:
        return
    raise Refusal(f"{what} is from a newer version of Nightlongs ({cause}). Nothing was changed. Upgrade to open it.")
