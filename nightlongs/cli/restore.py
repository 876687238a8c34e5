"""`nightlongs restore` replaces everything with a backup, or lists the backups."""

from argparse import Namespace
from pathlib import Path

from django.conf import settings

from nightlongs import scaling
from nightlongs.backups import making
from nightlongs.backups.restoring import restore
from nightlongs.base.storage import data_folder
from nightlongs.preparation import using_folder
from rules.refusal import Refusal


def run(arguments: Namespace) -> None:
    # This does not call `prepare`, because the present data may be damaged or from a newer version.
    with using_folder(arguments.data_dir):
        if not arguments.path:
            names = [each.name for each in making.listed()]
            if not names:
                raise Refusal(f"There are no backups in {making.folder()}. Give the path of one.")
            print(f"Name one of these to restore it. They are in {making.folder()}; times are UTC.", *names, sep="\n")
            return
        typed = Path(arguments.path).expanduser()
        path = next((each for each in (typed, making.folder() / typed) if each.exists()), None)
        if path is None:
            raise Refusal(f"There is no backup at {typed}. With no name, `nightlongs restore` lists them.")
        restored = restore(path.resolve())
    print(f"Restored the backup made at {restored.made}.")
    if restored.knew_later_changes:
        print("Links, passwords and sign-ins that were replaced or ended since then still do not work.")
    else:
        print("This data folder has not seen that install before, so links and passwords are as they were then.")
    if scaling.secret_key() not in ("", data_folder.secret_key(settings.DATA_DIR)):
        key_file = settings.DATA_DIR / data_folder.KEY_FILE
        print(f"For links and sign-ins to work, unset NIGHTLONGS_SECRET_KEY, or set it to what is in {key_file}")
    if restored.kept:
        print(f"What it replaced is kept in {restored.kept}")
