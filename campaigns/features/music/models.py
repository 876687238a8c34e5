"""The rows that describe tracks' files."""

from django.db import models

from campaigns.models import Campaign


class Recording(models.Model):
    """A track's file. The track's name is in the table's state, and is copied here only while it is deleted."""

    id = models.CharField(primary_key=True, max_length=16)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="recordings")
    content_type = models.CharField(max_length=32)
    size = models.PositiveIntegerField()
    name = models.CharField(max_length=60, blank=True)
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.id

    @property
    def upload(self) -> str:
        return f"music/{self.id}"
