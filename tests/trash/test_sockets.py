"""Open sockets, against the real server."""

import re
import subprocess
import sys

import aiohttp
import pytest

from tests.cli.test_socket import answer, closes, until, with_bots
from tests.server import ROOT, Server, environment


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("keeping") / "data")
    yield running
    running.kill()
    assert not running.tracebacks()


async def post(http, path, **fields):
    await http.get("/account")
    token = next(cookie.value for cookie in http.cookie_jar if cookie.key == "nightlongs_csrf")
    return await http.post(path, data=fields, headers={"X-CSRFToken": token})


def set_password(server, typed, *words):
    command = [sys.executable, "-m", "nightlongs", "password", *words, "--data-dir", server.data_dir]
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, env=environment(server.data_dir), cwd=ROOT, timeout=120
    )


@with_bots
async def test_deleting_a_campaign_closes_every_socket_and_lets_none_back(bots, server):
    sockets, table = [await bots.seat(index) for index in range(2)], bots.campaign["table"]
    gm, player = bots.sessions
    key = re.search(r"/tv/(\w+)/", await (await gm.get(f"{table}tv")).text())[1]
    addresses = bots.campaign["socket"], f"{bots.campaign['socket']}?tv={key}"
    sockets.append(await player.ws_connect(addresses[1], origin=bots.origin))
    await until(sockets[-1], '"ready"')
    await post(gm, f"{table}delete")
    assert [await closes(each) for each in sockets] == [True] * 3
    for address in addresses:
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await player.ws_connect(address, origin=bots.origin)


@with_bots
async def test_deleting_an_account_closes_its_sockets_alone_even_at_a_seat_that_stays(bots, server):
    leaver, stayer = await bots.seat(1), await bots.seat(1)
    await post(bots.sessions[0], "/account/delete")
    assert await closes(leaver)
    assert (await answer(stayer, "still", text="Still here"))["ack"]


@with_bots
async def test_a_reset_link_closes_the_sockets_of_the_old_password(bots, server):
    _, host = await bots.browser(1), await bots.browser()
    await post(bots.sessions[0], "/account", username="ana", password="seven silver trains")
    await host.get(server.host_link)
    link = re.search(r"/reset/[\w-]+/\d+", await (await post(host, "/passwords", username="ana")).text())[0]
    socket = await bots.sessions[0].ws_connect(bots.campaign["socket"], origin=bots.origin)
    await until(socket, '"ready"')
    await post(host, link, password="nine golden buses")
    assert await closes(socket)


@with_bots
async def test_the_host_resets_their_own_password_at_the_command_line(bots, server):
    host, laptop = await bots.browser(), await bots.browser()
    await host.get(server.host_link)
    assert "host has no password" in set_password(server, "nine golden buses\n").stderr
    await post(host, "/account", username="Hal", password="seven silver trains")
    assert "too common" in set_password(server, "password\n", " HAL ").stderr
    socket = await host.ws_connect(bots.campaign["socket"], origin=bots.origin)
    await until(socket, '"ready"')
    assert "password for hal is changed" in set_password(server, "nine golden buses\r\n").stdout
    assert await closes(socket)
    await laptop.get("/sign-in")
    await post(laptop, "/sign-in", username="hal", password="nine golden buses")
    assert [(await each.get("/passwords")).status for each in (host, laptop)] == [404, 200]
