"""The project's settings, with one more line in the list of features."""

from nightlongs.settings import *  # noqa: F403
from nightlongs.settings import FEATURES, INSTALLED_APPS

FEATURES.append("tests.features.example")
INSTALLED_APPS.append("tests.features.example")
