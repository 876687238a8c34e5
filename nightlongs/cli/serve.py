import sys
import threading
import webbrowser
from argparse import Namespace
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings

from nightlongs.accounts.links import HOST_LINK_MINUTES, host_link
from nightlongs.preparation import prepare
from rules.dice.notation import parse


def lan_addresses() -> list[IPv4Address]:
    """The likeliest first: home routers hand out 192.168 and 10, while containers and VPNs take the rest."""
    found = {
        IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)
    }
    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    return sorted(
        usable, key=lambda each: (not str(each).startswith("192.168."), not str(each).startswith("10."), each)
    )


def _announce_lan(port: int) -> None:
    import segno

    origins = [f"http://{address}:{port}" for address in lan_addresses()]
    if not origins:
        print("This machine does not seem to be on a network, so phones cannot reach it.")
        return
    settings.LAN_ORIGIN = origins[0]
    print(f"On this network: {' or '.join(origins)}")
    segno.make(origins[0], micro=False).terminal(compact=True, border=2)


def run(arguments: Namespace) -> None:
    prepare(arguments.data_dir, to_serve=True)
    # The server never speaks TLS itself, but Twisted would load 3 MB of certificate code if it could.
    sys.modules.setdefault("OpenSSL", None)  # type: ignore[arg-type]
    from nightlongs import housekeeping, server

    parse("1d6")  # Builds the parser now, not while a table waits.

    def announce(port: int) -> None:
        housekeeping.start()
        origin = f"http://127.0.0.1:{port}"
        link = (settings.PUBLIC_ORIGIN or origin) + host_link()
        print(f"Nightlongs is running at {origin} (Ctrl+C stops it)")
        print(f"Data folder: {settings.DATA_DIR}")
        if settings.PUBLIC_ORIGIN:
            print(f"People reach it at {settings.PUBLIC_ORIGIN}, through your proxy or tunnel.")
        elif arguments.lan:
            _announce_lan(port)
        else:
            print("Only this computer can connect. To let phones join, start with --lan.")
        print(f"Sign in as the host (good for {HOST_LINK_MINUTES} minutes; do not share it): {link}", flush=True)
        if not arguments.no_browser:
            # A text-mode browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    server.run("0.0.0.0" if arguments.lan else "127.0.0.1", arguments.port, announce)
