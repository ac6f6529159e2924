"""Giving freed memory back to the system. glibc keeps what lies in gaps between things that are still in use."""

import ctypes
import platform

# Often enough to shrink soon after a rush, and so seldom that a busy process hardly has to ask for the memory again.
GIVE_BACK_EVERY = 5  # seconds

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def give_back_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
