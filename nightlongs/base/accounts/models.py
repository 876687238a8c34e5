"""The models for accounts, GM invites and recent sign-outs."""

import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.db import models

from rules.words import NAME_LENGTH, folded


class People(BaseUserManager["User"]):
    """The manager for users. It finds them by folded username, and makes guests and the host."""

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=folded(username or ""))

    def guest(self, name: str = "") -> "User":
        return self.create(name=name[:NAME_LENGTH], password=make_password(None))

    def host(self) -> "User":
        return self.get_or_create(is_host=True, defaults={"runs_games": True, "password": make_password(None)})[0]


class User(AbstractBaseUser):
    """A person's account. Everyone starts as a guest, known only by a cookie, and may add a password later."""

    username = models.CharField(max_length=NAME_LENGTH, unique=True, null=True)  # noqa: DJ001 - blanks would not be unique
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    is_host = models.BooleanField(default=False)
    runs_games = models.BooleanField(default=False)

    objects = People()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["is_host"], condition=models.Q(is_host=True), name="one_host")]

    def __str__(self) -> str:
        return self.name or self.username or ("Host" if self.is_host else "Guest")

    @property
    def is_guest(self) -> bool:
        """Whether this account exists on one browser only, because there is no way to sign in to it."""
        return not (self.username or self.is_host)


def new_key() -> str:
    return secrets.token_hex(16)


class GmInvite(models.Model):
    """An invite that lets one person create campaigns. It is deleted when it is used."""

    key = models.CharField(primary_key=True, max_length=32, default=new_key)
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"GM invite of {self.made:%Y-%m-%d}"


class SignOut(models.Model):
    """A recent sign-out, which tells other server processes to close that user's sockets. See `sign_outs`."""

    user_id = models.BigIntegerField(help_text="Not a foreign key, as the account may have been deleted.")
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Sign-out of {self.user_id}"
