"""The models for the characters in people's collections, and for portraits."""

from typing import Any, ClassVar

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from nightlongs.base.storage import files
from nightlongs.base.storage.retention import restorable_since
from rules.play.character import Character
from rules.play.game import new_id
from rules.play.system import AnySystem
from rules.refusal import Refusal
from rules.systems import SYSTEMS

MOST_KEPT = 500
MOST_PORTRAITS = 2000


class NotDeleted(models.Manager["KeptCharacter"]):
    def get_queryset(self) -> models.QuerySet["KeptCharacter"]:
        return super().get_queryset().filter(deleted=None)


class KeptCharacter(models.Model):
    """A character in someone's own collection. A campaign plays a copy."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    system = models.CharField(max_length=32)
    data = models.JSONField()
    portrait = models.CharField(max_length=32, blank=True)
    changed = models.DateTimeField(auto_now=True)
    deleted = models.DateTimeField(null=True)
    kept_from = models.CharField(
        max_length=40, blank=True, help_text="CAMPAIGN/MEMBER, while this is an untouched copy that Keep may update."
    )

    objects = NotDeleted()
    with_deleted: ClassVar[models.Manager["KeptCharacter"]] = models.Manager()

    class Meta:
        ordering = ["-changed"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "kept_from"], condition=~models.Q(kept_from=""), name="kept_once")
        ]

    def __str__(self) -> str:
        return self.character().name

    @property
    def game(self) -> AnySystem:
        return SYSTEMS[self.system]

    def character(self) -> Character[Any]:
        return self.game.read_character(self.data)

    def store(self, character: Character[Any]) -> None:
        if self._state.adding:
            self._require_room()
        self.data, self.portrait = msgspec.to_builtins(character), character.portrait
        self.save()

    def rewrite(self, character: Character[Any]) -> None:
        """Store an edit that was made in the collection. Keep must not overwrite it, so it will make a new copy."""
        if self._state.adding or character != self.character():
            self.kept_from = ""
            self.store(character)

    def _require_room(self) -> None:
        if self.owner.characters.count() >= MOST_KEPT:
            raise Refusal(f"A collection can hold {MOST_KEPT} characters. Delete some first.")

    def put_aside(self) -> None:
        """Mark this character as deleted, so that it can still be restored. Only the latest `MOST_KEPT` are kept."""
        self.deleted, self.kept_from = timezone.now(), ""
        self.save(update_fields=["deleted", "kept_from"])
        beyond_limit = deleted_characters(self.owner_id).values_list("id", flat=True)[MOST_KEPT:]
        KeptCharacter.with_deleted.filter(id__in=list(beyond_limit)).delete()

    def bring_back(self) -> None:
        self._require_room()
        self.deleted = None
        self.save(update_fields=["deleted"])


def deleted_characters(owner_id: int) -> models.QuerySet[KeptCharacter]:
    return KeptCharacter.with_deleted.filter(owner=owner_id, deleted__gt=restorable_since()).order_by("-deleted")


class Portrait(models.Model):
    """A square WebP in Django's storage. It belongs to no campaign, because characters move between campaigns."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="portraits")
    stored = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id

    @property
    def path(self) -> str:
        return f"portraits/{self.id}.webp"

    def read(self) -> bytes:
        return files.read(self.path)

    def store(self, webp: bytes) -> None:
        if self.owner and self.owner.portraits.count() >= MOST_PORTRAITS:
            raise Refusal(f"One person can upload {MOST_PORTRAITS:,} portraits at most.")
        with files.stored({self.path: webp}):
            self.save(force_insert=True)
