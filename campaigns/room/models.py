from django.db import models

from campaigns.models import Campaign


class Recording(models.Model):
    """A track's file. Its name is in the table's state."""

    id = models.CharField(primary_key=True, max_length=16)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="recordings")
    content_type = models.CharField(max_length=32)
    size = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.id
