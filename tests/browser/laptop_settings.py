"""Settings for a server that acts as if started with `--lan`, but listens only on loopback.

Its networks are the lines of `networks.txt` in its data folder, and the first is its default route.
"""

import ifaddr

from nightlongs.base.web import lan
from nightlongs.settings import *  # noqa: F403
from nightlongs.settings import DATA_DIR

LAN_PORT = 8420


def _networks():
    return [line.split(" ", 1) for line in (DATA_DIR / "networks.txt").read_text().splitlines()]


ifaddr.get_adapters = lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for ip, name in _networks()]
lan.default_route_address = lambda: _networks()[0][0]
