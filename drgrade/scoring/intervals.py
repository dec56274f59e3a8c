"""95% intervals: for a proportion, and from resampling patients."""

from collections.abc import Iterator, Sequence

import numpy as np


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


def resampled(person: np.ndarray, resamples: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """How often each case comes up, as patients are drawn with replacement."""
    people = person.max() + 1
    for _ in range(resamples):
        yield np.bincount(random.integers(people, size=people), minlength=people)[person].astype(float)
