"""Add facts to the log's lines. An entry keeps its changes and its format, so it can still be undone."""

from typing import Any

from django.db import migrations
from msgspec import json

from campaigns.old_lines import upgraded_lines

BATCH = 1000


def add_facts(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaigns", "StoredEntry").objects.order_by("pk")
    last = 0
    while rows := list(entries.filter(pk__gt=last).values_list("pk", "lines")[:BATCH]):
        changed = []
        for key, text in rows:
            lines = json.decode(text)
            if (upgraded := upgraded_lines(lines)) != lines:
                changed.append((json.encode(upgraded).decode(), key))
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE campaigns_storedentry SET lines = %s WHERE id = %s", changed)
        last = rows[-1][0]


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_features")]

    operations = [migrations.RunPython(add_facts)]
