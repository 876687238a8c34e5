from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Words arrive already folded, so neither database is asked to parse them.
STATEMENTS = {
    # The prefixes are a campaign's eight characters, a sign, and the first one or two letters typed.
    "sqlite": [
        "CREATE VIRTUAL TABLE lore_passage USING fts5"
        "(words, page UNINDEXED, readers UNINDEXED, tokenize=ascii, detail=none, columnsize=0, prefix='10 11')",
        # The index is tidied so many pages at a time, while every table waits to write. These are a twentieth the size.
        "INSERT INTO lore_passage (lore_passage, rank) VALUES ('pgsz', 200)",
    ],
    "postgresql": [
        # With an index on rowid, the planner would walk every campaign's passages in order.
        "CREATE TABLE lore_passage (rowid bigserial, page text NOT NULL, readers text NOT NULL, words tsvector)",
        "CREATE INDEX lore_passage_words ON lore_passage USING gin (words) WITH (fastupdate = off)",
        # By code point, as in SQLite. A language's order skips the signs that terms begin with.
        'ALTER TABLE lore_page ALTER sort_key TYPE varchar(255) COLLATE "C"',
        'ALTER TABLE lore_term ALTER term TYPE text COLLATE "C", ALTER readers TYPE text COLLATE "C"',
        # A long list of readers would not fit in an index's row.
        "DROP INDEX lore_term_campaig_b24ebf_idx",
        "CREATE INDEX lore_term_campaig_b24ebf_idx ON lore_term (campaign_id, term)",
    ],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP TABLE lore_passage")


class Migration(migrations.Migration):
    dependencies = [("lore", "0001_initial")]

    operations = [migrations.RunPython(create, drop)]
