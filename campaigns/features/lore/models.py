"""The lore's pages with their history, search index and files."""

from typing import Any, ClassVar

from django.db import models, transaction
from django.utils import timezone

from campaigns import uploads
from campaigns.features.lore.text.note import Labels
from campaigns.models import Campaign
from rules.play.game import new_id

EVERYONE = "*"
"""A set of readers is stored as this, or as seat ids with spaces between. An empty set means the GM alone."""


class Page(models.Model):
    class State(models.TextChoices):
        LIVE = "live"
        DELETED = "deleted"
        ARRIVING = "arriving", "Part of an import that has not finished"

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages", db_index=False)
    state = models.CharField(max_length=16, choices=State, default=State.LIVE)
    state_since = models.DateTimeField(default=timezone.now)
    title = models.CharField(max_length=255)
    sort_key = models.CharField(max_length=255)
    folder = models.TextField(blank=True)
    kind = models.CharField(max_length=16, default="note")
    author = models.CharField(
        max_length=16, blank=True, help_text="The seat of the player who began it; empty for a GM."
    )
    private = models.BooleanField(default=False, help_text="For its author alone, and not even the GM.")
    readers = models.TextField(blank=True)
    began_open = models.BooleanField(default=False, help_text="Whether a campaign that reuses it shows it to players.")
    invented = models.BooleanField(default=False)
    tags = models.JSONField(default=list)
    aliases = models.JSONField(default=list)
    former_titles = models.JSONField(default=dict, help_text="Each with its readers at the time.")
    revealed = models.JSONField(default=dict, help_text="The readers of each secret that has any.")
    front = models.TextField(blank=True)
    body = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "state", "sort_key"])]

    def __str__(self) -> str:
        return self.title

    @property
    def labels(self) -> Labels:
        return Labels(self.kind, tuple(self.tags), tuple(self.aliases), self.invented)  # type: ignore[arg-type]

    def label(self, labels: Labels) -> None:
        self.kind, self.invented = labels.kind, labels.invented
        self.tags, self.aliases = list(labels.tags), list(labels.aliases)


class Revision(models.Model):
    """A page as it was before someone changed it."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    page = models.ForeignKey(Page, models.CASCADE, related_name="revisions")
    replaced = models.DateTimeField(auto_now_add=True)
    replaced_by = models.CharField(max_length=40)
    was_open = models.BooleanField(help_text="Whether its author, if a player, could read it at the time.")
    changed_openly = models.BooleanField(help_text="Whether the change was to more than its secrets.")
    title = models.CharField(max_length=255)
    body = models.TextField()

    def __str__(self) -> str:
        return self.title


class Term(models.Model):
    """One name, tag or link by which a page can be found, and who may find it so. See `text.terms`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="terms", db_index=False)
    term = models.TextField()
    readers = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "term", "readers", "page"]), models.Index(fields=["page", "term"])]

    def __str__(self) -> str:
        return self.term


class Words(models.TextField):
    """A column of the full-text index. It has the lookups `match` and `match_any`."""


@Words.register_lookup
class Match(models.Lookup):
    """Matches rows that have every one of a list of tokens. A token that ends in `*` need only begin a word."""

    lookup_name = "match"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        # This matches against the table, because an index that keeps no positions cannot be asked about one column.
        return f"{self.lhs.alias} MATCH %s", [" ".join(self.rhs)]

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        # The subquery hides the words from the planner. For a common word, it would unpack every campaign's passages.
        return f"{self.lhs.alias}.words @@ (SELECT %s::tsquery)", [" & ".join(self.rhs).replace("*", ":*")]


@Words.register_lookup
class MatchAny(models.Lookup):
    """Matches rows that have at least one of a list of tokens."""

    lookup_name = "match_any"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return f"{self.lhs.alias} MATCH %s", [" OR ".join(self.rhs)]

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return f"{self.lhs.alias}.words @@ (SELECT %s::tsquery)", [" | ".join(self.rhs)]


class Passage(models.Model):
    """The words of a page that one set of readers can see, in a full-text table. See `indexing`."""

    rowid = models.IntegerField(primary_key=True)
    page = models.TextField()
    readers = models.TextField()
    words = Words()

    class Meta:
        managed = False

    def __str__(self) -> str:
        return self.page


class LoreFile(models.Model):
    """A file that pages refer to by its name."""

    UPLOAD_FOLDER: ClassVar[str]

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss", db_index=False)
    folder = models.TextField(blank=True)
    file_name = models.TextField()
    name = models.TextField(help_text="As a link's name is folded.")
    arriving = models.BooleanField(default=False)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["campaign", "name"])]

    def __str__(self) -> str:
        return self.file_name

    @property
    def upload(self) -> str:
        return f"{self.UPLOAD_FOLDER}/{self.id}"

    def read(self) -> bytes:
        return uploads.read(self.campaign_id, self.upload)

    def store(self, data: bytes) -> None:
        with uploads.storing(self.campaign_id, self.upload, data):
            self.save(force_insert=True)

    def discard(self) -> None:
        with transaction.atomic():
            self._meta.default_manager.filter(id=self.id).delete()  # type: ignore[union-attr]
            uploads.remove(self.campaign_id, self.upload)


class Picture(LoreFile):
    """A picture as pages show it. It has been drawn again, so it holds no metadata."""

    UPLOAD_FOLDER = "lore"

    author = models.CharField(max_length=16, blank=True, help_text="The seat that put it in a player's note.")


class Attachment(LoreFile):
    """A GM's file of any kind, byte for byte as it came. It is never served, and leaves only in a GM's exports.

    If pages can show it, a `Picture` has the same folder and file name.
    """

    UPLOAD_FOLDER = "attachments"


FILE_MODELS: tuple[type[Picture], type[Attachment]] = (Picture, Attachment)
