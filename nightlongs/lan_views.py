"""Let the host choose which of this computer's addresses the invites carry."""

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from nightlongs.base.accounts.people import required_user
from nightlongs.base.web import lan
from nightlongs.base.web.forms import TextField, cleaned


class AddressForm(forms.Form):
    address = TextField()


@require_http_methods(["GET", "POST"])
def lan_address(request: HttpRequest) -> HttpResponse:
    """Choose an address on a POST. The invite panel polls with GET, and is told to reload when its list is stale."""
    if not required_user(request).is_host:
        raise Http404
    response = HttpResponse(status=204)
    if not settings.LAN_PORT:
        return response
    if request.method == "POST":
        lan.choose(cleaned(AddressForm(request.POST))["address"])
    elif request.GET.get("shown") == ",".join(network.address for network in lan.networks()):
        return response
    return trigger_client_event(response, "panel-door")
