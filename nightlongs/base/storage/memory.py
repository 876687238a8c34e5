"""Garbage collection at chosen moments, so that it does not happen while tables wait."""

import ctypes
import gc
import platform


def give_back() -> None:
    """Free unused memory and return it to the system. This walks every object, so call it when nobody is playing."""
    gc.unfreeze()
    set_aside_what_lasts()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def set_aside_what_lasts() -> None:
    """Exempt every live object from later collections, which would otherwise walk all the code and templates."""
    gc.collect()
    gc.freeze()
