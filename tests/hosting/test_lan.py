"""The address that invites carry. The adapters and the default route are mocks, so nothing touches a network."""

import re
import socket
from unittest.mock import MagicMock

import ifaddr
import pytest
from django.test import Client

from nightlongs.base.accounts.links import host_link
from nightlongs.base.web import lan
from nightlongs.cli.serve import LanAnnouncer

WIFI = ("Intel(R) Wi-Fi 6 AX201", "192.168.178.20", 24)
VIRTUALBOX = ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24)
HOTSPOT = ("en0", "172.20.10.2", 28)
VPN = ("utun4", "10.8.0.2", 24)
CABLE = ("eth0", "10.0.0.5", 24)


@pytest.fixture
def plug_in(monkeypatch, settings, tmp_path):
    """Gives this computer some adapters, and a default route through one of them."""
    settings.LAN_PORT, settings.DATA_DIR = 8420, tmp_path

    def set_networks(*adapters, default=None):
        everywhere = [("lo", "127.0.0.1", 8), ("en5", "169.254.3.4", 16), ("en0", ("fe80::1", 0, 0), 64)]
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, bits, name)]) for name, ip, bits in (*everywhere, *adapters)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(lan, "default_route_address", lambda: default and default[1])

    return set_networks


@pytest.mark.parametrize(
    ("adapters", "default", "best"),
    [
        ((VIRTUALBOX, WIFI), WIFI, WIFI),
        ((VPN, HOTSPOT), HOTSPOT, HOTSPOT),
        ((VPN, HOTSPOT), VPN, HOTSPOT),
        ((("Acme", "10.5.0.2", 32), WIFI), ("Acme", "10.5.0.2"), WIFI),
        ((CABLE, WIFI), WIFI, WIFI),
        ((CABLE, WIFI), CABLE, CABLE),
        ((VIRTUALBOX, ("docker0", "172.17.0.1", 16), WIFI), None, WIFI),
        ((VPN,), VPN, VPN),
    ],
)
def test_the_address_is_one_that_phones_in_the_room_can_reach(plug_in, adapters, default, best):
    plug_in(*adapters, default=default)
    assert (lan.networks()[0].address, len(lan.networks())) == (best[1], len(adapters))


def test_the_default_route_is_found_without_sending_anything(monkeypatch):
    make_socket = MagicMock()
    probe = make_socket.return_value.__enter__.return_value
    probe.getsockname.return_value = ("192.168.178.20", 5000)
    monkeypatch.setattr(socket, "socket", make_socket)
    assert lan.default_route_address() == "192.168.178.20"
    make_socket.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]
    probe.connect.side_effect = OSError("Network is unreachable")
    assert lan.default_route_address() is None


def test_the_terminal_shows_the_address_and_a_code_again_when_it_changes(plug_in, capsys):
    announcer = LanAnnouncer()

    def printed_on(*adapters):
        plug_in(*adapters)
        announcer.announce_if_changed()
        return capsys.readouterr().out

    assert "not seem to be on a network" in printed_on()
    first = printed_on(VIRTUALBOX, WIFI)
    assert first.startswith("On this network: http://192.168.178.20:8420\n")
    assert ("█" in first, "192.168.56.1" in first, "/host/" in first) == (True, True, False)
    assert printed_on(WIFI) == ""
    assert "http://172.20.10.2:8420" in printed_on(HOTSPOT)


class Laptop:
    """The host's own browser, which reaches the server at localhost."""

    def __init__(self, table):
        self.client, self.table = Client(headers={"host": "localhost:8420"}), table
        self.client.get(host_link())

    def invite_address(self):
        self.panel = self.client.get(f"{self.table}invite").text
        return re.search(r'readonly value="http://([^:]+):8420/j/', self.panel)[1]

    def is_told_to_reload(self):
        poll = re.search(r'hx-get="(/lan-address[^"]*)"', self.panel)[1]
        return "panel-door" in self.client.get(poll).get("HX-Trigger", "")


def test_the_invite_follows_a_change_of_network(at, plug_in):
    laptop = Laptop(at.table)
    plug_in()
    assert (laptop.invite_address(), "not on a network" in laptop.panel) == ("localhost", True)
    plug_in(WIFI, default=WIFI)
    assert laptop.is_told_to_reload()
    assert (laptop.invite_address(), laptop.is_told_to_reload()) == (WIFI[1], False)
    plug_in(HOTSPOT, default=HOTSPOT)
    assert (laptop.is_told_to_reload(), laptop.invite_address()) == (True, HOTSPOT[1])


def test_only_the_host_chooses_another_address_which_holds_while_the_computer_has_it(at, plug_in):
    laptop = Laptop(at.table)
    plug_in(CABLE, WIFI, default=CABLE)
    assert [each.post("/lan-address", {"address": WIFI[1]}).status_code for each in (at.ana, at.stranger)] == [404, 404]
    assert "does not have that address" in laptop.client.post("/lan-address", {"address": "192.0.2.7"}).text
    assert (laptop.invite_address(), f'value="{WIFI[1]}"' in laptop.panel) == (CABLE[1], True)
    assert "panel-door" in laptop.client.post("/lan-address", {"address": WIFI[1]})["HX-Trigger"]
    assert laptop.invite_address() == WIFI[1]
    plug_in(CABLE, default=CABLE)
    assert laptop.invite_address() == CABLE[1]
