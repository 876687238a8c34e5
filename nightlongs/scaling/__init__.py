"""Settings for an install on PostgreSQL and Redis. The modules beside this one are imported only when those are set."""

import os
from importlib.util import find_spec
from typing import Any

import environ

from rules.refusal import Refusal

SHORTEST_KEY = 50
REDIS_SECONDS = 2
# The pool is for requests. The writer and the two readers each have a connection of their own.
POOL = {"min_size": 1, "max_size": 12, "timeout": 30}


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def secret_key() -> str:
    key = variable("NIGHTLONGS_SECRET_KEY")
    if 0 < len(key) < SHORTEST_KEY:
        raise Refusal(f"NIGHTLONGS_SECRET_KEY needs at least {SHORTEST_KEY} random characters; it has {len(key)}.")
    return key


def _require(name: str, url: str, schemes: tuple[str, ...], module: str) -> None:
    if not url.startswith(schemes):
        raise Refusal(f"{name} must begin with {' or '.join(schemes)}.")
    if not find_spec(module):
        raise Refusal(f"{name} needs more packages: pip install '.[larger]', or scripts/environment larger.")


def database(url: str) -> dict[str, Any]:
    _require("DATABASE_URL", url, ("postgres://", "postgresql://"), "psycopg_pool")
    found = environ.Env.db_url_config(url, engine="nightlongs.scaling.postgresql")
    options = {"connect_timeout": 10, **found.get("OPTIONS", {}), "pool": POOL}
    return {**found, "OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def redis(url: str, database_name: object) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the cache's and the channel layer's settings. Installs that share a Redis differ by database name."""
    _require("REDIS_URL", url, ("redis://", "rediss://", "unix://"), "channels_redis")
    prefix = f"nightlongs/{database_name}/"
    cache = {"LOCATION": url, "KEY_PREFIX": prefix, "OPTIONS": {"timeout": REDIS_SECONDS}}
    host = {"address": url, "socket_timeout": REDIS_SECONDS, "socket_connect_timeout": REDIS_SECONDS}
    return (
        {"BACKEND": "nightlongs.scaling.cache.SharedCache", **cache},
        {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [host], "prefix": prefix}},
    )
