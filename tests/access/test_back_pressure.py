"""The server holds only so much for a client who does not read."""

import asyncio
from unittest.mock import Mock

import pytest
from twisted.internet.testing import StringTransport

from nightlongs.server import bodies
from nightlongs.server.sockets import MOST_BYTES_UNSENT
from tests.access.wire import PING, frame_head, people_at


def test_a_client_that_pings_and_never_reads_the_pongs_is_dropped(server, campaign):
    gm, ana, _ = (each.socket(campaign["socket"]) for each in people_at(server, campaign))
    pings = (frame_head(125, PING) + b" " * 125) * 1000
    with pytest.raises(ConnectionError):
        for _ in range(4 * MOST_BYTES_UNSENT // len(pings)):
            ana.connection.sendall(pings)
    assert "ack" in gm.do("say", text="Still here")


def test_frames_that_had_to_wait_for_their_reader_arrive_whole_and_in_order(server, campaign):
    gm, ana, _ = (each.socket(campaign["socket"]) for each in people_at(server, campaign))
    said, count = 0, 0
    # This is more than the system's own buffers take.
    while said < 0.8 * MOST_BYTES_UNSENT:
        count += 1
        said += len(str(gm.do("say", text=f"{count} " + "'" * 3990)["entries"]))
    for number in range(1, count + 1):
        assert ana.until('"kind":"say"')["entries"][0]["text"] == f"{number} " + "'" * 3990
        gm.do("say", text="Meanwhile")


async def download(monkeypatch, once_held_up):
    """Serve two parts to a client whose buffer fills after the first. Return what happened, and the connection."""
    happened, transport, channel = [], StringTransport(), bodies.BoundedChannel()
    channel.factory = Mock(server=Mock(proxy_forwarded_address_header=None, request_buffer_size=1))
    channel.makeConnection(transport)
    channel.dataReceived(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
    loop = asyncio.get_running_loop()

    def give_up_the_database():
        happened.append("database released")
        loop.call_soon_threadsafe(once_held_up, transport)

    async def application(scope, receive, send):
        await send("first")
        transport.producer.pauseProducing()
        await send("second")

    async def send(part):
        happened.append(part)

    monkeypatch.setattr(bodies, "close_old_connections", give_up_the_database)
    await channel.requests[0].serve(application, {}, None, send)
    return happened, transport


@pytest.mark.parametrize("ending", ["resumeProducing", "stopProducing"])
def test_a_download_waits_without_the_database_until_its_reader_catches_up_or_leaves(monkeypatch, ending):
    happened, transport = asyncio.run(download(monkeypatch, lambda transport: getattr(transport.producer, ending)()))
    assert happened == ["first", "database released", "second"]
    assert not transport.disconnected


def test_a_reader_who_stalls_for_good_is_cut_off(monkeypatch):
    monkeypatch.setattr(bodies, "STALLED_SECONDS", 0)
    assert asyncio.run(download(monkeypatch, lambda transport: None))[1].disconnected
