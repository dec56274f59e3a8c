"""Work on all cores, in order, with bounded memory."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from drgrade.errors import InputError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def cores() -> int:
    """This process's share of the cores, when `torchrun` has started several on one machine."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, usable // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))


def in_threads(work: Callable[[Item], Outcome], items: Iterable[Item], threads: int | None = None) -> Iterator[Outcome]:
    """`map`, a few items ahead. Threads suffice: Pillow, NumPy and the engines release the interpreter lock."""
    threads = threads or min(cores(), 32)
    pool = ThreadPoolExecutor(threads)
    ahead: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) > 4 * threads:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def progress(items: Iterable[Item], title: str, total: int, quiet: bool = False) -> Iterable[Item]:
    """A bar with the time left, on a terminal, once the work has taken a second."""
    if quiet or not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, title, total, leave=False, delay=1, smoothing=0.05)


class Alone:
    """A job's processes, when there is only this one. `training.world.World` stands in for it under `torchrun`."""

    rank, size, leads = 0, 1, True

    def gather(self, mine: Item) -> list[Item]:
        """Every process's value, by rank."""
        return [mine]

    def share(self, items: Sequence[Item]) -> Sequence[Item]:
        """This process's part. Nothing is added to even the parts out, as that would change metrics."""
        return items[self.rank :: self.size]

    def merge(self, mine: Sequence[Item]) -> list[Item]:
        """What each process made of its `share`, in the order of the whole."""
        parts = self.gather(mine)
        return [parts[index % self.size][index // self.size] for index in range(sum(map(len, parts)))]

    def led(self, action: Callable[[], Item]) -> Item:
        """Have the first process do `action`. All get its value, or its complaint."""
        outcome: Any = None
        if self.leads:
            try:
                outcome = action()
            except InputError as error:
                outcome = error
        outcome = self.gather(outcome)[0]
        if isinstance(outcome, InputError):
            raise outcome
        return outcome
