"""Record recent sign-outs, so that other server processes can close those users' sockets.

They are stored in the database, because Redis can lose a message.
"""

from datetime import timedelta

from django.utils import timezone

from nightlongs.base.accounts.models import SignOut

KEPT_FOR = timedelta(minutes=10)


def record(user_id: int) -> int:
    SignOut.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    return SignOut.objects.create(user_id=user_id).id


def recent() -> dict[int, int]:
    """Return the user id of each recent sign-out, keyed by the sign-out's id."""
    return dict(SignOut.objects.values_list("id", "user_id"))
