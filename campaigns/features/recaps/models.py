"""The index that makes a search of the log quick."""

from django.db import models

from campaigns.models import Campaign


class LogIndex(models.Model):
    """The index of one stretch of the log, for one group of readers. `log_index` can make it all again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    stretch = models.PositiveIntegerField()
    readers = models.CharField(max_length=16, blank=True)
    holdings = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "readers", "stretch"], name="log_indexed_once")]

    def __str__(self) -> str:
        return f"{self.stretch} {self.readers}"
