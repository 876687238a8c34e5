"""`nightlongs export` writes a whole campaign as one archive."""

from argparse import Namespace
from pathlib import Path

from nightlongs.base.storage import delivery
from nightlongs.cli.campaign import require_campaign
from nightlongs.preparation import prepare
from rules.refusal import Refusal


def run(arguments: Namespace) -> None:
    path = Path(arguments.file).expanduser().resolve()
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file. Give the archive a name, such as campaign.zip.")
    if not path.parent.is_dir():
        raise Refusal(f"Cannot write {path}: there is no folder {path.parent}.")
    prepare(arguments.data_dir)
    from campaigns.archive.exporting import export_campaign

    require_campaign(arguments.campaign)
    try:
        with delivery.drafting(path) as draft, draft.open("wb") as file:
            export_campaign(arguments.campaign, file, None)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
    print(f"Wrote {path}. It holds everything, players’ whispers and private notes included.")
