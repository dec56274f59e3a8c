"""Have the C library keep freed memory, which makes training on a CPU about half as fast again."""

import ctypes
import mmap
import platform
from functools import cache

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # glibc's malloc.h
HUGE_PAGE_SPAN = 4 * 2**30  # of address space; only what gets used takes memory


@cache
def reuse_freed_memory() -> None:
    """By default glibc returns each large tensor to the system, and every step pays for its page faults again."""
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(M_MMAP_MAX, 0)
    libc.mallopt(M_TRIM_THRESHOLD, -1)
    libc.valloc.restype = ctypes.c_void_p
    # The advice outlives the block, as the heap never shrinks now.
    span = ctypes.c_size_t(HUGE_PAGE_SPAN)
    if block := ctypes.c_void_p(libc.valloc(span)):
        libc.madvise(block, span, mmap.MADV_HUGEPAGE)
        libc.free(block)
