"""Timers, and the rows of the benchmark's table."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

Timer = Callable[[], float]


def timed(action: Callable[[], object], per: int = 1) -> Timer:
    def timer() -> float:
        start = time.perf_counter()
        action()
        return (time.perf_counter() - start) / per

    return timer


def run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def process(*command: object) -> Timer:
    return timed(lambda: run(*command))


def peak_memory(pid: int | str = "self") -> float:
    """In GB; 0 once the process has ended. A child's `ru_maxrss` would start from its parent's."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) * 1024 / 1e9 for line in lines if line.startswith("VmHWM")), 0)


def ratio_row(job: str, pairs: list[tuple[float, float]], unit: str = "s") -> None:
    ours, peer = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratios = [theirs / mine for mine, theirs in pairs]
    spread = f"{statistics.median(ratios):.1f}x ({min(ratios):.1f}-{max(ratios):.1f})"
    print(f"| {job} | {ours:.3g} {unit} | {peer:.3g} {unit} | {spread} |", flush=True)


def race(job: str, ours: Timer, peer: Timer, repeats: int) -> None:
    ratio_row(job, [(ours(), peer()) for _ in range(repeats)])


def note(job: str, value: str) -> None:
    print(f"| {job} | {value} | | |", flush=True)
