"""`nightlongs password` sets a new password for someone who has forgotten theirs."""

import sys
from argparse import Namespace
from getpass import getpass

from nightlongs.preparation import prepare
from rules.refusal import Refusal
from rules.words import folded


def _new_password(username: str) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")
    password = getpass(f"New password for {username}: ")
    if password != getpass("The same again: "):
        raise Refusal("The two passwords differ, so nothing was changed.")
    return password


def run(arguments: Namespace) -> None:
    prepare(arguments.data_dir)
    from nightlongs.base.accounts import passwords, sign_outs
    from nightlongs.base.accounts.models import User

    if arguments.username is None:
        user = User.objects.filter(is_host=True).first()
        missing = "The host has no password. Sign in with the link that Nightlongs prints when it starts."
    else:
        user = User.objects.filter(username=folded(arguments.username)).first()
        missing = f"Nobody has the username {arguments.username}."
    if not (user and user.username):
        raise Refusal(missing)
    passwords.reset(user, _new_password(user.username))
    sign_outs.record(user.pk)
    print(f"The password for {user.username} is changed, and they are signed out everywhere.")
