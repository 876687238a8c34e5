"""The project's settings, with one more line in the list of features."""

from pathlib import Path

from nightlongs.settings import *  # noqa: F403
from nightlongs.settings import FEATURES, INSTALLED_APPS, STATICFILES_DIRS, TEMPLATES

FEATURES.append("tests.features.example")
INSTALLED_APPS.append("tests.features.example")

# A real feature keeps these files in the project's templates/ and static/. The example's must not be shipped.
TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "templates")
STATICFILES_DIRS.append(Path(__file__).parent / "static")
