"""What every command that touches data does first."""

import os

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from nightlongs import data_folder, locks
from rules.refusal import Refusal


def prepare(data_dir: str | None = None, *, to_serve: bool = False) -> None:
    if data_dir:
        os.environ[data_folder.VARIABLE] = data_dir
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nightlongs.settings")
    try:
        django.setup()
        with data_folder.alone_in(settings.DATA_DIR), locks.alone_in_database():
            _migrate()
            if to_serve:
                from nightlongs.assets import collect_if_changed

                collect_if_changed()
    except (OSError, django.db.DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(
            f"Cannot use the data folder {data_folder.location()}: {cause}. Choose another with --data-dir."
        ) from error


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
