"""Check a new password, and replace a forgotten one."""

from axes.utils import reset as forget_wrong_guesses
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.urls import reverse

from nightlongs.base.accounts.models import User
from rules.refusal import Refusal

SPENT = "That link has been used, or has expired. Ask the host for another."


def checked(password: str) -> str:
    """Return the password, or refuse it if Django's password validators do."""
    try:
        validate_password(password)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    return password


def reset_link(user: User) -> str:
    """Return a link with which this user can choose a new password.

    Its key is derived from their current password and latest sign-in, so it stops working when either changes.
    """
    return reverse("reset-link", args=[default_token_generator.make_token(user), user.pk])


def user_of_link(user_id: int, key: str) -> User:
    user = User.objects.filter(pk=user_id).first()
    if user is None or not default_token_generator.check_token(user, key):
        raise Refusal(SPENT)
    return user


def reset(user: User, password: str) -> None:
    """Set a new password. This signs the user out everywhere, because each session is tied to the old password."""
    old = user.password
    user.set_password(checked(password))
    if not User.objects.filter(pk=user.pk, password=old).update(password=user.password):
        raise Refusal(SPENT)
    forget_wrong_guesses(username=user.username)
