"""Find the installed features. This is the only way in which the core learns of them."""

from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string


@cache
def declared(part: str) -> tuple[Any, ...]:
    """Give one field of `campaigns.feature.Feature` from every feature that sets it, in the order of the list."""
    features = (import_string(f"{package}.feature.FEATURE") for package in settings.FEATURES)
    return tuple(value for feature in features if (value := getattr(feature, part)))
