"""Django's cache in Redis. While Redis is down, each process makes do with its own memory."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

REST_SECONDS = 2


@cache
def _redis(url: str, prefix: str, timeout: float) -> RedisCache:
    """Return one shared client. Django makes a backend for each request, and each would open a connection."""
    options = {"socket_timeout": timeout, "socket_connect_timeout": timeout}
    return RedisCache([url], {"KEY_PREFIX": prefix, "OPTIONS": options})


def _in_redis_or_memory(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() > SharedCache.resting_until:
            with suppress(RedisError):
                return getattr(self.redis, name)(*args, **kwargs)
            SharedCache.resting_until = time.monotonic() + REST_SECONDS
        return getattr(self.memory, name)(*args, **kwargs)

    return method


class SharedCache(BaseCache):
    resting_until = 0.0
    """After a failure, Redis is not tried until this time, so that not every request waits for the timeout."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.redis = _redis(url, self.key_prefix, params["OPTIONS"]["timeout"])
        self.memory = LocMemCache(url, {})

    add, get, set, touch, delete, incr = map(_in_redis_or_memory, ("add", "get", "set", "touch", "delete", "incr"))
