"""Work on several notebooks at a time. Threads are enough: each waits on a process of its own."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import Any

from tqdm import tqdm


def usable_cores() -> int:
    """The cores that this process may use, up to 8."""
    return min(os.process_cpu_count() or 1, 8)


def in_parallel[Item](
    work: Callable[[Item], object],
    items: Sequence[Item],
    jobs: int | None = None,
    cancel: Event | None = None,
    **bar: Any,
) -> None:
    """Do the work for every item, under a progress bar with the settings `bar`.

    A failure or an interrupt drops the items not yet begun, and sets `cancel` for those under way.
    """
    pool = ThreadPoolExecutor(jobs or usable_cores())
    try:
        done = as_completed([pool.submit(work, item) for item in items])
        for future in tqdm(done, **{"total": len(items)} | bar):
            future.result()
    except BaseException:
        if cancel:
            cancel.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
