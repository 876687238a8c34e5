"""Index every page again. The index that 0.1.0 made let players search for files' names and some kinds of secret."""

from itertools import pairwise
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaigns.features.lore.indexing import Indexed
from campaigns.features.lore.text.hidden import open_text
from campaigns.features.lore.text.terms import body_terms


def _mark_open_changes(page: Any) -> None:
    """A player's history must not list a change that touched only what is secret."""
    versions = [*page.revisions.order_by("replaced"), page]
    as_players_see = [(version.title, open_text(version.body)) for version in versions]
    unseen = [old.id for old, (was, became) in zip(versions, pairwise(as_players_see), strict=False) if was == became]
    page.revisions.filter(id__in=unseen).update(changed_openly=False)


def reindex_all(apps: Apps, editor: BaseDatabaseSchemaEditor | None) -> None:
    pages = apps.get_model("lore", "Page").objects
    for page_id in list(pages.values_list("id", flat=True)):
        page = pages.get(id=page_id)
        Indexed(page, body_terms(page.body)).store(new=False)
        if page.author and not page.private:
            _mark_open_changes(page)


class Migration(migrations.Migration):
    dependencies = [("lore", "0003_attachments")]

    operations = [migrations.RunPython(reindex_all, migrations.RunPython.noop)]
