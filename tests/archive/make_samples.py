"""Writes a data folder, archives and characters in today's formats: `python -m tests.archive.make_samples FOLDER`."""

import os
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("TEST_DATABASE_URL", None)


def main(folder):
    from nightlongs.preparation import prepare

    prepare()
    from django.conf import settings
    from django.contrib.sessions.models import Session

    from campaigns import seating
    from campaigns.archive.exporting import export_campaign
    from campaigns.demo import make_demo
    from campaigns.table.engine.seat import Ticket
    from campaigns.table.store.loading import load_state
    from rules.play.commands.fight import StartFight
    from rules.systems import SYSTEMS
    from tests.archive.everything import fill
    from tests.web.visitors import Visitors

    folder.mkdir(parents=True)
    at = Visitors()
    fill(at)
    at.gm.post(f"{at.table}cast/{at.mika}/keep")
    played = {at.state.system.id: at.id}
    for system in SYSTEMS.keys() - played.keys():
        played[system] = make_demo(SYSTEMS[system], 2).id
        gm = next(iter(load_state(played[system])[0].seats))
        seating.perform(played[system], Ticket(gm), StartFight())
    for system, campaign_id in played.items():
        with (folder / f"{system}-{campaign_id}.zip").open("wb") as file:
            export_campaign(campaign_id, file, None)
        first = next(iter(load_state(campaign_id)[0].game.cast))
        (folder / f"{system}.json").write_bytes(at.gm.get(f"/c/{campaign_id}/cast/{first}/file").content)

    # With no sessions and no secret key, it holds nothing that signs anyone in.
    Session.objects.all().delete()
    live, copy = Path(settings.DATABASES["default"]["NAME"]), settings.DATA_DIR / "copy"
    with closing(sqlite3.connect(live)) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    with zipfile.ZipFile(folder / "data.zip", "w", zipfile.ZIP_DEFLATED) as data:
        data.write(copy, live.name)
        for path in sorted(settings.MEDIA_ROOT.glob("*/**/*")):
            if path.is_file():
                data.write(path, path.relative_to(settings.DATA_DIR))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
