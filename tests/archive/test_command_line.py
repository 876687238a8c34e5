import asyncio
import json

import aiohttp

from tests.archive.everything import alike, unzipped
from tests.server import Server, nightlongs


async def log_at(server, links, person):
    async with aiohttp.ClientSession(server.url(host="127.0.0.1"), cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
        assert (await client.get(person["sign_in"])).url.path == links["table"]
        return [entry["text"] for entry in await (await client.get(links["log"])).json()]


def test_a_campaign_moves_to_an_empty_server_that_is_running(tmp_path):
    here, file = ("--data-dir", tmp_path / "here"), tmp_path / "night train.zip"
    [old] = json.loads(nightlongs("demo", "--json", "--players", 2, "--system", "gifted", *here).stdout)
    assert nightlongs("export", old["id"], file, *here).returncode == 0

    server = Server(tmp_path / "there")
    try:
        there = ("--data-dir", server.data_dir)
        new = json.loads(nightlongs("import", file, "--json", *there).stdout)
        assert new.keys() == old.keys() and new["id"] != old["id"]
        assert [each["name"] for each in new["players"]] == ["Player 1", "Player 2"]
        assert "Player 2 sits down." in asyncio.run(log_at(server, new, new["players"][0]))
        assert nightlongs("export", new["id"], tmp_path / "again.zip", *there).returncode == 0
    finally:
        server.kill()
    assert alike((tmp_path / "again.zip").read_bytes()) == alike(file.read_bytes())

    (tmp_path / "short.zip").write_bytes(file.read_bytes()[:-100])
    for cause, arguments in [
        ("cut off", ("import", tmp_path / "short.zip")),
        ("Leave out --campaign", ("import", file, "--campaign", old["id"])),
        ("no campaign nope", ("export", "nope", file)),
        ("Cannot write", ("export", old["id"], tmp_path / "nowhere" / "a.zip")),
    ]:
        failed = nightlongs(*arguments, *here)
        assert failed.returncode and cause in failed.stderr and failed.stderr.count("\n") == 1
    assert unzipped(file.read_bytes())
