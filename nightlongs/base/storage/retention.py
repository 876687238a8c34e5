"""How long deleted things can be brought back."""

from datetime import datetime, timedelta

from django.utils import timezone

DAYS = 30


def restorable_since() -> datetime:
    return timezone.now() - timedelta(days=DAYS)


def days_left(deleted: datetime) -> int:
    """Count the days left in which to restore something, including the day that has begun."""
    return min((deleted - restorable_since()).days + 1, DAYS)
