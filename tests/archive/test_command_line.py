import asyncio
import json

import aiohttp
import psutil

from tests.access.wire import Visitor
from tests.archive.everything import SOUND, alike, unzipped
from tests.server import Server, nightlongs


async def log_at(server, links, person):
    async with aiohttp.ClientSession(server.url(host="127.0.0.1"), cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
        assert (await client.get(person["sign_in"])).url.path == links["table"]
        return [entry["text"] for entry in await (await client.get(links["log"])).json()]


def test_a_campaign_moves_to_an_empty_server_that_is_running(tmp_path):
    here, file = ("--data-dir", tmp_path / "here"), tmp_path / "night train.zip"
    [old] = json.loads(nightlongs("demo", "--json", "--players", 2, "--system", "gifted", *here).stdout)
    assert nightlongs("export", old["id"], file, *here).returncode == 0
    assert file.stat().st_mode & 0o077 == 0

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


def test_a_large_archive_is_not_held_in_memory_for_a_slow_client(tmp_path):
    server = Server(tmp_path / "data")
    try:
        [links] = server.demo("--players", 0)
        gm, memory = Visitor(server, links["gm"]["sign_in"]), psutil.Process(server.process.pid).memory_info
        for _ in range(20):
            assert gm.request(f"{links['table']}tracks", "POST", body=SOUND + bytes(5 * 2**20)).status == 201
        before, received, most = memory().rss, 0, 0
        with gm.begin(f"{links['table']}archive") as connection:
            while received < 100 * 2**20:
                part = connection.recv(2**16)
                assert part
                received, most = received + len(part), max(most, memory().rss)
                if received == len(part):
                    # Other requests take turns with the download, which would race ahead meanwhile.
                    assert all(gm.request("/healthz").status == 200 for _ in range(100))
        assert most - before < 50 * 2**20
    finally:
        server.kill()
    assert not server.tracebacks()
