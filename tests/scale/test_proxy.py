"""Two processes behind nginx, as docs/reference/several-processes.md sets it up."""

import asyncio
import re
import subprocess
from types import SimpleNamespace

import pytest

from tests.access.test_public import NGINX
from tests.scale.cluster import at_a_split_table, eventually
from tests.server import ROOT
from tests.services import free_port

pytestmark = [pytest.mark.sqlite, pytest.mark.skipif(not NGINX, reason="nginx is not installed")]


def nginx_in(page):
    return re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


def start_nginx(folder, port, servers):
    site = re.sub(
        r"ssl_certificate.*", "", nginx_in("reference/several-processes.md") + nginx_in("reference/security.md")
    )
    site = site.replace("443 ssl", f"127.0.0.1:{port}").replace("127.0.0.1:8420", "nightlongs")
    site = re.sub(r":842([12])\b", lambda found: f":{servers[int(found[1]) - 1].port}", site)
    site += "".join(f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {site} }}")
    return subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])


@at_a_split_table
async def test_the_proxy_finds_whichever_process_is_up(cluster, gm, ana, ben):
    folder, port = cluster.servers[0].data_dir.parent, free_port()
    proxy = SimpleNamespace(url=lambda path, host: f"http://{host}:{port}{path}")
    for count, server in enumerate(cluster.servers):
        # A new one each time, as nginx shuns a process for ten seconds after it has failed.
        with start_nginx(folder, port, cluster.servers) as nginx:
            server.kill()
            try:
                await eventually((folder / "nginx.pid").exists)
                await ana.socket.close()
                await ana.sit_at(proxy)
                await ana.say(f"Take {count}")
            finally:
                nginx.terminate()
                await asyncio.to_thread(server.start)
    assert ana.heard() == ["Take 0", "Take 1"]
