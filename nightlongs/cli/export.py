import os
from argparse import Namespace
from pathlib import Path

from nightlongs.preparation import prepare
from rules.refusal import Refusal


def run(arguments: Namespace) -> None:
    path = Path(arguments.file).expanduser().resolve()
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file. Give the archive a name, such as campaign.zip.")
    prepare(arguments.data_dir)
    from campaigns.archive.exporting import export_campaign
    from campaigns.models import Campaign

    if not Campaign.objects.filter(id=arguments.campaign).exists():
        raise Refusal(f"There is no campaign {arguments.campaign}. Its id is in its address, after /c/.")
    # Under another name until it is whole, so that a failure cannot spoil an earlier export.
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("xb") as file:
            export_campaign(arguments.campaign, file, None)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
    print(f"Wrote {path}. It holds everything, players’ whispers and private notes included.")
