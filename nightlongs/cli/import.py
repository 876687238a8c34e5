"""`nightlongs import` brings in an archive, notes or a map. Each has a function, and `run` chooses between them."""

import sys
from argparse import Namespace
from functools import partial
from operator import call
from pathlib import Path
from zipfile import is_zipfile

import msgspec

from nightlongs.cli.campaign import USING_LINKS, require_campaign, seat_lines
from nightlongs.preparation import prepare
from rules.refusal import Refusal
from rules.words import counted

Outcome = tuple[object, list[str]]
"""What to print with --json, and the lines to print without."""


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{100 * done // total}%", end="\n" * (done == total), file=sys.stderr)


def _is_notes(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".zip", ".md", ".markdown") or is_zipfile(path)


def _notes(path: Path, campaign_id: str) -> Outcome:
    from campaigns.features.lore.vault import files
    from campaigns.features.lore.vault.importing import import_vault

    report = import_vault(campaign_id, files.files_at(path), call, _show_progress)
    return report, [
        f"Imported {counted(report.pages, 'page')} and {counted(report.pictures, 'picture')}, for the GM alone.",
        *report.problems,
        *(f"Taken as secret in {line}" for line in report.secrets),
        *(f"Kept for Export, though pages cannot show it: {name}" for name in report.attachments),
        *(f"Left out, as it is hidden: {name}" for name in report.skipped),
        *(f"Nothing matches the link to {target}" for target in report.unresolved),
    ]


def _map(path: Path, campaign_id: str, across: int | None) -> Outcome:
    from campaigns import seating
    from campaigns.features.maps.importing import USUAL_ACROSS, import_map
    from campaigns.table.engine.seat import Ticket
    from campaigns.table.store.loading import load_state

    gm = next(seat for seat in load_state(campaign_id)[0].seats.values() if seat.role == "gm")
    perform = partial(seating.perform, campaign_id, Ticket(gm.id, gm.link))
    report = import_map(campaign_id, path, path.name, perform, lambda share: None, across=across or USUAL_ACROSS)
    kept = f"{counted(report.walls, 'piece')} of wall and {counted(report.doors, 'door')}"
    open_doors = f"Open doors: {report.open_doors}. If they are windows, the map’s set-up turns them all."
    return report, [
        f"Imported {report.name} for the GM alone: {report.columns} by {report.rows} squares, {kept}.",
        *([] if report.picture else ["The file has no picture in it. Add one in the map’s set-up."]),
        *([open_doors] if report.open_doors else []),
    ]


def _archive(path: Path) -> Outcome:
    from campaigns.archive.importing import import_campaign
    from campaigns.archive.zips import is_archive
    from campaigns.demo import links_to
    from nightlongs.base.accounts.models import User

    if not is_archive(path):
        raise Refusal(
            f"{path.name} is not a campaign’s archive. For notes or a map, "
            "say which campaign they are for, with --campaign and the id in its address."
        )
    with path.open("rb") as file:
        links = links_to(import_campaign(file, User.objects.host(), call, _show_progress, any_size=True).id)
    return links, [f"Imported as campaign {links.id}. {USING_LINKS}", *seat_lines(links)]


def _into_campaign(path: Path, campaign_id: str, across: int | None) -> Outcome:
    from campaigns.archive.zips import is_archive

    if is_archive(path):
        raise Refusal("An archive becomes a new campaign. Leave out --campaign.")
    require_campaign(campaign_id)
    return _notes(path, campaign_id) if _is_notes(path) else _map(path, campaign_id, across)


def run(arguments: Namespace) -> None:
    path = Path(arguments.path).expanduser()
    if not path.exists():
        raise Refusal(f"There is nothing at {path}.")
    prepare(arguments.data_dir)
    into = arguments.campaign
    report, lines = _into_campaign(path, into, arguments.across) if into else _archive(path)
    print(msgspec.json.encode(report).decode() if arguments.json else "\n".join(lines))
