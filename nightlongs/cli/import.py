import sys
from argparse import Namespace
from operator import call
from pathlib import Path

import msgspec

from nightlongs.preparation import prepare
from rules.refusal import Refusal
from rules.words import counted


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{done} of {total} files", end="\n" * (done == total), file=sys.stderr)


def run(arguments: Namespace) -> None:
    path = Path(arguments.path).expanduser()
    if not path.exists():
        raise Refusal(f"There is nothing at {path}.")
    if not arguments.campaign:
        raise Refusal("Say which campaign the notes are for, with --campaign and the id in its address.")
    prepare(arguments.data_dir)
    from campaigns.lore.vault import files
    from campaigns.lore.vault.importing import import_vault
    from campaigns.models import Campaign

    if not Campaign.objects.filter(id=arguments.campaign).exists():
        raise Refusal(f"There is no campaign {arguments.campaign}. Its id is in its address, after /c/.")
    report = import_vault(arguments.campaign, files.files_at(path), call, _show_progress)
    if arguments.json:
        print(msgspec.json.encode(report).decode())
        return
    print(f"Imported {counted(report.pages, 'page')} and {counted(report.pictures, 'picture')}, for the GM alone.")
    for line in (*report.problems, *(f"Nothing matches the link to {target}" for target in report.unresolved)):
        print(line)
