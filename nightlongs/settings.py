"""Nothing here needs editing. The few choices are environment variables, listed in docs/hosting.md."""

import warnings
from datetime import timedelta
from pathlib import Path
from typing import Any

import environ
from csp.constants import NONE, SELF

from nightlongs import data_folder, larger

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_folder.location()

SECRET_KEY = larger.secret_key() or data_folder.secret_key(DATA_DIR)
DEBUG = env.bool("NIGHTLONGS_DEBUG", default=False)

# A LAN address cannot be listed in advance, so `nightlongs.gate` checks the Host header instead.
ALLOWED_HOSTS = ["*"]
HOST_NAMES = [name.strip().lower() for name in env.list("NIGHTLONGS_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = [f"https://{name}" for name in HOST_NAMES]
LAN_ORIGIN = ""  # Set by `nightlongs serve --lan`.

INSTALLED_APPS = [
    "nightlongs",
    "nightlongs.accounts",
    "rules",
    "characters",
    "campaigns",
    "campaigns.lore",
    "campaigns.room",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "nightlongs.middleware.PrivatePages",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "nightlongs.urls"
ASGI_APPLICATION = "nightlongs.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "nightlongs.templating.environment"},
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "nightlongs.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
if DATABASE_URL := larger.variable("DATABASE_URL"):
    DATABASES["default"] = larger.database(DATABASE_URL)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# By name and address together, and not for good, so that one person's slips never lock out a household.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "nightlongs.accounts.views.locked_out"

# Cookies ignore the port, so common names would clash with other apps on the same machine.
SESSION_COOKIE_NAME = "nightlongs_session"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
CSRF_COOKIE_NAME = "nightlongs_csrf"
CSRF_FAILURE_VIEW = "nightlongs.views.stale_form"
# Browsers ignore it over plain http, and complain.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

MEDIA_ROOT = Path(larger.variable("NIGHTLONGS_UPLOADS_DIR") or DATA_DIR / "uploads").expanduser().resolve()
CAMPAIGN_QUOTA = env.int("NIGHTLONGS_QUOTA_MB", default=2000) * 2**20
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "nightlongs.files.DurableStorage"},
    "staticfiles": {"BACKEND": "nightlongs.assets.FingerprintedStorage"},
}
# WhiteNoise hands Django ordinary files, which it serves correctly under ASGI, with this warning each time.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Django's warnings about 404s and bad forms quote the address, which may be an invite or a sign-in link.
    "loggers": {"django": {"level": "ERROR"}, "axes": {"level": "ERROR"}, "daphne": {"level": "ERROR"}},
}
