"""Keep big jobs in bounds: work in blocks, show progress, and refuse what cannot fit."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

import numpy as np
lazy import psutil  # only big jobs need it

BLOCK = 2**18  # numbers in a working array: 2 MB, however large the data
PATIENCE = 3.0  # seconds of silence before progress is shown
SURELY_QUICK = 1000  # rows and columns
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def blocks(rows: int, numbers_a_row: int, task: str = "") -> Iterator[slice]:
    """Slices that cover the rows, a working array's worth at a time, as `steps` of a task."""
    size = max(1, BLOCK // max(1, numbers_a_row))
    for i in steps(-(-rows // size), task):
        yield slice(i * size, min((i + 1) * size, rows))


def steps(count: int, task: str) -> Iterator[int]:
    """`range(count)`, reporting a named task on standard error once it has run a few seconds."""
    report_at, reported = time.monotonic() + PATIENCE, False
    try:
        for i in range(count):
            yield i
            if task and i + 1 < count and time.monotonic() > report_at:
                print(f"\r{task}: step {i + 1} of at most {count}", end="", file=sys.stderr)
                sys.stderr.flush()
                report_at, reported = time.monotonic() + 0.5, True
    finally:  # the loop may end early
        if reported:
            print(f"\r{' ' * (len(task) + 32)}\r{task}: done", file=sys.stderr)


@contextmanager
def announced(task: str, shape: tuple[int, ...]) -> Iterator[None]:
    """Name a task on standard error if it is still running after a few seconds.

    Factorisations cannot report progress, so a timer speaks for them. Small tables need none.
    """
    message = f"{task} {shape[0]:,} × {shape[1]:,} numbers takes a while."
    timer = Timer(PATIENCE, print, [message], {"file": sys.stderr, "flush": True})
    if max(shape) > SURELY_QUICK:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def require_memory(rows: int, columns: int, remedy: str, copies: int = 1) -> None:
    """Refuse, before any work is done, a job whose rows × columns arrays would not fit."""
    needed = 8 * rows * columns * copies
    if needed > 2**27 and not _can_hold(needed):
        raise ValueError(
            f"This needs {needed / 1e9:,.1f} GB for arrays of {rows:,} × {columns:,}, "
            f"more memory than is free. {remedy}"
        )


def _can_hold(size: int) -> bool:
    limits = [path.read_text().strip() for path in map(Path, CONTAINER_LIMITS) if path.exists()]
    room = [int(limit) - psutil.Process().memory_info().rss for limit in limits if limit.isdigit()]
    if size > 0.9 * min([psutil.virtual_memory().available, *room]):
        return False
    try:
        np.empty(size, dtype=np.uint8)  # touches no memory, but meets any cap on this process
    except MemoryError:
        return False
    return True
