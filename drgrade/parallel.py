"""Work on all cores, in order, with bounded memory."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any

from .errors import InputError


def cores() -> int:
    """This process's share of the cores, when `torchrun` has started several on one machine."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, usable // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_blas_thread() -> Any:
    """A context for work that has a core to itself. NumPy's own threads would only spin on the others."""
    return _thread_pools().select(internal_api="openblas").limit(limits=1)


def in_threads[Item, Output](
    work: Callable[[Item], Output], items: Iterable[Item], threads: int | None = None
) -> Iterator[Output]:
    """`map`, a few items ahead. Threads suffice: Pillow, NumPy and the engines release the interpreter lock."""
    threads = threads or min(cores(), 32)
    pool = ThreadPoolExecutor(threads)
    ahead: deque[Future[Output]] = deque()
    try:
        with one_blas_thread():
            for item in items:
                ahead.append(pool.submit(work, item))
                if len(ahead) > 4 * threads:
                    yield ahead.popleft().result()
            while ahead:
                yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def worker_start(workers: int) -> str | None:
    """A loader starts its workers anew in each epoch, and by Python's default each would import torch again."""
    return "fork" if workers and sys.platform == "linux" else None


def progress[Item](items: Iterable[Item], title: str, total: int, quiet: bool = False) -> Iterable[Item]:
    """A bar with the time left, on a terminal, once the work has taken a second."""
    if quiet or not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, title, total, leave=False, delay=1, smoothing=0.05)


class ProcessGroup:
    """A job's processes: here, this one alone. `models.processes.TorchProcessGroup` joins those of `torchrun`."""

    rank, size = 0, 1

    @property
    def is_rank_zero(self) -> bool:
        return self.rank == 0

    def gather[Item](self, mine: Item) -> list[Item]:
        """Every process's value, by rank."""
        return [mine]

    def shard[Item](self, items: Sequence[Item]) -> Sequence[Item]:
        """This process's part. Nothing is added to even the parts out, as that would change metrics."""
        return items[self.rank :: self.size]

    def merge[Item](self, mine: Sequence[Item]) -> list[Item]:
        """What each process made of its `shard`, in the order of the whole."""
        parts = self.gather(mine)
        return [parts[index % self.size][index // self.size] for index in range(sum(map(len, parts)))]

    def on_rank_zero[Item](self, action: Callable[[], Item]) -> Item:
        """Run `action` on rank 0, and broadcast its result or its `InputError`."""
        result: Any = None
        if self.is_rank_zero:
            try:
                result = action()
            except InputError as error:
                result = error
        result = self.gather(result)[0]
        if isinstance(result, InputError):
            raise result
        return result
