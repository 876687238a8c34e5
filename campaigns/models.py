"""The campaigns' database tables. Only `table.store.writer` writes records and entries."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    system = models.CharField(max_length=32)
    invite_code = models.CharField(max_length=16, unique=True)

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])


class Record(models.Model):
    """One part of a table's present state, such as a seat, a cast member or the fight."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records", db_index=False)
    key = models.CharField(max_length=64)
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_record_a_key")]

    def __str__(self) -> str:
        return self.key


class StoredEntry(models.Model):
    """A stored entry says what one command did.

    An undo or a reveal does not change it, but is a later entry that marks it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    token = models.CharField(max_length=16, unique=True)
    at = models.BigIntegerField()
    seat = models.CharField(max_length=16, blank=True)
    command_id = models.CharField(max_length=128, blank=True)
    lines = models.TextField()
    changes = models.TextField()
    format = models.PositiveSmallIntegerField()
    undoable = models.BooleanField()
    public = models.BooleanField()
    mark = models.CharField(max_length=16, blank=True)
    marked = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(
                fields=["campaign", "seat", "command_id"],
                condition=~models.Q(command_id=""),
                name="one_entry_a_command",
            ),
            models.UniqueConstraint(fields=["marked", "mark"], condition=~models.Q(marked=""), name="marked_once"),
        ]

    def __str__(self) -> str:
        return self.token


class Sitting(models.Model):
    """A person's claim to a seat. It holds only while the table's state agrees: see `State.seat_for`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sittings")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sittings")
    seat = models.CharField(max_length=16)
    link = models.PositiveIntegerField(help_text="Which of the seat's links they came by; 0 if they made the seat.")
    chosen = models.DateTimeField(default=timezone.now)
    read = models.CharField(max_length=16, blank=True, help_text="The last entry that was read from this seat.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign", "seat", "link"], name="one_sitting")]

    def __str__(self) -> str:
        return self.seat


class Upload(models.Model):
    """One of a campaign's files. The bytes are in Django's storage: see `uploads`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="uploads", db_index=False)
    name = models.CharField(max_length=200)
    size = models.PositiveBigIntegerField()
    stored = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_upload_a_name")]

    def __str__(self) -> str:
        return self.name
