"""Give each feature a record of its own, and drop the log's index, which its feature makes again."""

import json
from typing import Any

from django.db import migrations

from campaigns.upgrades import upgraded_records


def split_room(apps: Any, schema_editor: Any) -> None:
    records = apps.get_model("campaigns", "Record").objects
    for room in list(records.filter(key="room")):
        for key, data in upgraded_records(room.key, json.loads(room.data)).items():
            records.create(campaign_id=room.campaign_id, key=key, data=json.dumps(data, separators=(",", ":")))
        room.delete()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_set_aside_notes")]

    operations = [migrations.DeleteModel("LogIndex"), migrations.RunPython(split_room)]
