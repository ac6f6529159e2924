"""Giving freed memory back to the system. glibc keeps what lies in gaps between things that are still in use."""

import ctypes
import mmap
import platform
from pathlib import Path

GIVE_BACK_EVERY = 5  # seconds

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_last_size = 0


def give_back_memory(spare_bytes: int = 0) -> None:
    """If the process has grown by more than `spare_bytes` since the last time. Asking for memory again takes time."""
    global _last_size
    if not _glibc:
        return
    if not spare_bytes or _size() > _last_size + spare_bytes:
        _glibc.malloc_trim(0)
        _last_size = _size()


def _size() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
