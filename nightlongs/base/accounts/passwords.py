"""Choosing a password, and replacing a forgotten one."""

from axes.utils import reset as forget_wrong_guesses
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.urls import reverse

from nightlongs.base.accounts.models import User
from rules.refusal import Refusal

SPENT = "That link has been used, or has expired. Ask the host for another."


def checked(password: str) -> str:
    try:
        validate_password(password)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    return password


def reset_link(user: User) -> str:
    """Derived from their present password and latest sign-in, so that a change to either spends it."""
    return reverse("reset-link", args=[default_token_generator.make_token(user), user.pk])


def user_of_link(user_id: int, key: str) -> User:
    user = User.objects.filter(pk=user_id).first()
    if user is None or not default_token_generator.check_token(user, key):
        raise Refusal(SPENT)
    return user


def reset(user: User, password: str) -> None:
    """Signs them out everywhere, as each sign-in is tied to the password that they had then."""
    old = user.password
    user.set_password(checked(password))
    if not User.objects.filter(pk=user.pk, password=old).update(password=user.password):
        raise Refusal(SPENT)
    forget_wrong_guesses(username=user.username)
