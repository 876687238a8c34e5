from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lore", "0001_initial")]

    # Words arrive already folded, so the plainest tokenizer will do. The prefixes are a campaign's eight characters,
    # a sign, and the first one or two letters typed.
    operations = [
        migrations.RunSQL(
            "CREATE VIRTUAL TABLE lore_passage USING fts5"
            "(words, page UNINDEXED, readers UNINDEXED, tokenize=ascii, detail=none, columnsize=0, prefix='10 11')",
            "DROP TABLE lore_passage",
        )
    ]
