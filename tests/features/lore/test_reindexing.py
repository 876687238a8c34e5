"""A page that 0.1.0 stored is read, and indexed, by today's rules."""

from importlib import import_module

from django.apps import apps

from campaigns.features.lore.indexing import Indexed
from campaigns.features.lore.models import EVERYONE, Page
from campaigns.features.lore.text.terms import PartTerms

BODY = """```mermaid
%% draft
```

Warm. %% vampire %%

## GM Notes

Ghoul in the [[Well]].

> [!secret] Rats
> Many."""
# The id that 0.1.0 gave that callout, and the words that it took for open text.
RATS = "391b0f2b5afae813"
INDEXED_THEN = {"": PartTerms({"vampire", "ghoul"}, {"[well|Well"}), RATS: PartTerms({"rats", "many"}, set())}


def test_an_upgrade_corrects_the_index_and_keeps_what_was_revealed(wiki):
    well = wiki.write("gm", "Well", "Deep.", shared="on")
    page = Page(campaign_id=wiki.at.id, title="Inn", body=BODY, readers=EVERYONE)
    page.revealed = {RATS: wiki.at.seat("Ana").id}
    Indexed(page, INDEXED_THEN).store(new=True)

    def finds(who):
        words = [word for word in ("warm", "vampire", "ghoul", "rats") if wiki.found(who, word)]
        return words, page.id in wiki.get(who, well).text

    assert finds("ben") == (["vampire", "ghoul"], True)
    import_module("campaigns.features.lore.migrations.0004_reindex").reindex_all(apps, None)
    assert (finds("ana"), finds("ben")) == ((["warm", "rats"], False), (["warm"], False))
    assert finds("gm") == (["warm", "ghoul", "rats"], True)
    shown = wiki.get("ana", page.id).text
    assert [word in shown for word in ("Warm", "Many", "vampire", "Ghoul")] == [True, True, False, False]
