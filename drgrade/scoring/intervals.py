"""95% intervals: for a proportion, and from resampling patients."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched

import numpy as np

from ..parallel import in_threads

WEIGHTS_AT_ONCE = 2**20  # for each core


def exact_interval(share: float, total: float) -> list[float]:
    """Clopper and Pearson's. Unlike a bootstrap's, it does not collapse when all or none are hits."""
    from scipy.special import betaincinv

    hits = share * total
    low = betaincinv(hits, total - hits + 1, 0.025) if share > 0 else 0
    return [float(low), float(betaincinv(hits + 1, total - hits, 0.975) if share < 1 else 1)]


def clustered_interval(hit: np.ndarray, person: np.ndarray) -> list[float]:
    """For the share of cases that are hits, as if there were only as many as their patients' likeness leaves.

    This is Korn and Graubard's effective sample size. With all or none hits, each patient counts once.
    """
    share, people = hit.mean(), len(np.unique(person))
    variance = (np.bincount(person, hit - share) ** 2).sum() / len(hit) ** 2
    return exact_interval(share, min(len(hit), share * (1 - share) / variance) if variance > 1e-18 else people)


def percentile_interval(draws: np.ndarray) -> list[float] | None:
    return None if np.isnan(draws).all() else np.nanpercentile(draws, [2.5, 97.5]).tolist()


def numbered(people: Sequence[object]) -> np.ndarray:
    """From 0, in order of first appearance."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(person, len(numbers)) for person in people])


def resampled(people: int, resamples: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """How often each patient comes up, as they are drawn with replacement."""
    for _ in range(resamples):
        yield np.bincount(random.integers(people, size=people), minlength=people)


def over_draws(
    measure: Callable[[np.ndarray], np.ndarray], draws: Iterable[np.ndarray], person: np.ndarray
) -> np.ndarray:
    """A row of measures for each draw, which is a weight for each patient.

    `measure` is given many at once, as `(cases, draws)`, and returns `(measures, draws)`.
    """
    batches = batched(draws, max(4, WEIGHTS_AT_ONCE // len(person)), strict=False)
    found = in_threads(lambda batch: measure(np.stack(batch, 1, dtype=float)[person]), batches)
    return np.array([row for batch in found for row in batch.T])
