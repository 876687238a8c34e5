"""Set aside the notes that a player left on a character who is free to claim, so that the next player gets none."""

import json
from typing import Any

from django.db import migrations


def _player_who_wrote(entries: Any, key: str) -> str:
    """Find the seat that last wrote this cast member's notes, if it has ever played them."""
    author, players = "", set()
    history = entries.filter(changes__contains=f'"{key}"').order_by("number")
    for seat, changes in history.values_list("seat", "changes").iterator():
        for path, before, after in json.loads(changes):
            if path == [key, "notes"] or (path == [key] and after and not author):
                author = seat
            elif path == [key, "seat"]:
                players.add(before)
    return author if author in players else ""


def set_aside_notes(apps: Any, schema_editor: Any) -> None:
    records, entries = (apps.get_model("campaigns", name).objects for name in ("Record", "StoredEntry"))
    unplayed = records.filter(key__startswith="cast/", data__contains='"seat":null')
    for record in list(unplayed.exclude(data__contains='"notes":""')):
        member = json.loads(record.data)
        if author := _player_who_wrote(entries.filter(campaign=record.campaign_id), record.key):
            member |= {"notes": "", "notes_set_aside": {author: member["notes"]}}
            record.data = json.dumps(member, ensure_ascii=False, separators=(",", ":"))
            record.save()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_log_index")]

    operations = [migrations.RunPython(set_aside_notes)]
