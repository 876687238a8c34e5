"""Recent sign-outs, for other processes to close their sockets by. They are rows, since Redis can lose a message."""

from datetime import timedelta

from django.utils import timezone

from nightlongs.base.accounts.models import SignOut

KEPT_FOR = timedelta(minutes=10)


def record(user_id: int) -> int:
    SignOut.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    return SignOut.objects.create(user_id=user_id).id


def recent() -> dict[int, int]:
    """Who signed out, by the id of the sign-out."""
    return dict(SignOut.objects.values_list("id", "user_id"))
