import pytest
from django.http import HttpResponse

from nightlongs.base.web.content_policy import ContentPolicy


@pytest.mark.parametrize(
    ("host", "public", "sockets"),
    [
        ("192.168.1.20:8000", "", " ws://192.168.1.20:8000 wss://192.168.1.20:8000"),
        ("[::1]:8000", "https://table.test:8443", " ws://table.test:8443 wss://table.test:8443"),
        ("table.test; script-src *", "", ""),
    ],
)
def test_the_policy_names_the_sockets_of_this_server_alone(rf, settings, host, public, sockets):
    settings.PUBLIC_ORIGIN = public
    response = ContentPolicy(lambda request: HttpResponse())(rf.get("/", headers={"Host": host}))
    directives = response["Content-Security-Policy"].split("; ")
    assert f"connect-src 'self'{sockets}" in directives
    assert "default-src 'self'" in directives
    assert "Content-Security-Policy-Report-Only" not in response
