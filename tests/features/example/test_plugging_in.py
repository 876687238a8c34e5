"""A feature that the core has never heard of is stored, undone, exported and filtered, on the real server."""

import asyncio
import json
from typing import ClassVar

import pytest

from campaigns.feature import Feature
from campaigns.table.engine.feature_state import FeatureState
from tests.cli.test_socket import Bots, answer, until
from tests.server import ROOT, Server, nightlongs

WITH_THE_EXAMPLE = {"DJANGO_SETTINGS_MODULE": "tests.features.example.settings", "PYTHONPATH": str(ROOT)}
FOR_THE_GM, FOR_PLAYERS = {"count": 1, "meaning": "The duke dies"}, {"count": 1, "meaning": ""}


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "data", WITH_THE_EXAMPLE)
    yield running
    running.kill()
    assert not running.tracebacks()


def test_a_new_feature_needs_no_change_to_the_core(server, tmp_path):
    bots = Bots(server)

    def command_line(*words):
        done = nightlongs(*words, "--data-dir", server.data_dir, variables=WITH_THE_EXAMPLE)
        assert done.returncode == 0, done.stderr
        return done.stdout

    async def omens():
        pages = [await (await bots.browser(seat)).get(bots.campaign["table"] + "omen") for seat in (0, 1)]
        return [await page.json() for page in pages]

    async def story():
        gm, player = await bots.seat(0), await bots.seat(1)
        assert "Only the GM" in (await answer(player, "a", "send_omen", meaning="Gold"))["reason"]
        await answer(gm, "b", "send_omen", meaning="The duke dies")
        second = await answer(gm, "c", "send_omen", meaning="The duke lives")
        await answer(gm, "d", "undo", entry=second["entries"][0]["id"])
        assert "duke" not in "".join(await until(player, "Undone"))
        assert await omens() == [FOR_THE_GM, FOR_PLAYERS]

        server.kill()
        server.start()
        assert await omens() == [FOR_THE_GM, FOR_PLAYERS]

        command_line("export", bots.campaign["id"], tmp_path / "archive.zip")
        bots.campaign = json.loads(command_line("import", tmp_path / "archive.zip", "--json"))
        bots.people = [bots.campaign["gm"], *bots.campaign["players"]]
        assert await omens() == [FOR_THE_GM, FOR_PLAYERS]

    async def run():
        try:
            await story()
        finally:
            await asyncio.gather(*(session.close() for session in bots.sessions))

    asyncio.run(run())


def test_a_feature_cannot_have_state_without_saying_who_sees_it():
    class Forgetful(FeatureState, frozen=True):
        key: ClassVar[str] = "forgetful"

    with pytest.raises(TypeError, match="needs a visible_to method"):
        Feature(state=Forgetful)
