"""Giving memory back to the system, which Python does only with blocks of 1 MB that hold nothing at all."""

import ctypes
import gc
import platform
from functools import _lru_cache_wrapper


def give_back() -> None:
    """It stops the process while it walks every object, so it is for when nobody is playing."""
    gc.unfreeze()
    for each in gc.get_objects():
        # Any bounded cache may lose its entries. They are small, but are spread over every block.
        if type(each) is _lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()
    set_aside_what_lasts()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def set_aside_what_lasts() -> None:
    """Or every full collection would walk all the code and templates, while tables waited."""
    gc.collect()
    gc.freeze()
