"""Giving freed memory back to the system. The GNU C library keeps it, unless it is asked."""

import ctypes
import gc
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
# Enough that a fit reuses the memory of its blocks of the kernel matrix.
_SPARE_BYTES = 18 * 2**20


def keep_little_spare() -> None:
    """By default there are many heaps, and each keeps up to 64 MB at its end even when it is asked."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _SPARE_BYTES // 2)


def give_back() -> None:
    gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)
