"""Find the devices on which one account is signed in."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from nightlongs.base.accounts.people import required_user


def other_sessions(request: HttpRequest) -> list[str]:
    """Find the keys of this account's sessions on every other device. Deleting a session signs its device out."""
    user = required_user(request)
    if user.is_guest:
        return []
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).exclude(pk=request.session.session_key)
    return [each.pk for each in sessions.iterator() if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
