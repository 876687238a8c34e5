"""What every page's template is given, besides its view's context."""

from django.http import HttpRequest

from campaigns.table.installed import declared


def features(request: HttpRequest) -> dict[str, object]:
    """Let a page list what the features declare, as in `declared("scripts")`."""
    return {"declared": declared}
