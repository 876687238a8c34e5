"""Each kind of file has a function of its own, and `run` only chooses between them."""

import sys
from argparse import Namespace
from operator import call
from pathlib import Path

import msgspec

from nightlongs.preparation import prepare
from rules.refusal import Refusal
from rules.words import counted

Outcome = tuple[object, list[str]]
"""What to print with --json, and the lines to print without."""


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{done} of {total} files", end="\n" * (done == total), file=sys.stderr)


def _notes(path: Path, campaign_id: str) -> Outcome:
    from campaigns.lore.vault import files
    from campaigns.lore.vault.importing import import_vault

    report = import_vault(campaign_id, files.files_at(path), call, _show_progress)
    return report, [
        f"Imported {counted(report.pages, 'page')} and {counted(report.pictures, 'picture')}, for the GM alone.",
        *report.problems,
        *(f"Nothing matches the link to {target}" for target in report.unresolved),
    ]


def _into_campaign(path: Path, campaign_id: str) -> Outcome:
    from campaigns.models import Campaign

    if not Campaign.objects.filter(id=campaign_id).exists():
        raise Refusal(f"There is no campaign {campaign_id}. Its id is in its address, after /c/.")
    return _notes(path, campaign_id)


def run(arguments: Namespace) -> None:
    path = Path(arguments.path).expanduser()
    if not path.exists():
        raise Refusal(f"There is nothing at {path}.")
    if not arguments.campaign:
        raise Refusal("Say which campaign the notes are for, with --campaign and the id in its address.")
    prepare(arguments.data_dir)
    report, lines = _into_campaign(path, arguments.campaign)
    print(msgspec.json.encode(report).decode() if arguments.json else "\n".join(lines))
