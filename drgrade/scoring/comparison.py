"""Paired differences between two models on the same eyes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError, listing
from .intervals import over_draws, percentile_interval, resampled
from .metrics import CUTS, Measures, Predictions, joined

COMPARED = (
    "qwk",
    "accuracy",
    "auc_macro",
    *(f"{cut}_{it}" for cut in CUTS for it in ("auc", "sensitivity", "specificity")),
)


def aligned(first: Predictions, second: Predictions) -> tuple[Predictions, Predictions]:
    """Both with the same case in each row, and the same patients. Files that name no cases pair by their order."""
    if first.cases is not None and second.cases is not None:
        ours, theirs = _keys(first, second), _keys(second, first)
        if unpaired := ours.keys() ^ theirs.keys():
            lines = [
                f"{key[0]!r} is only in the {'first' if key in ours else 'second'}" for key in sorted(unpaired)[:5]
            ]
            raise InputError(listing(f"The files must hold the same cases, and {len(unpaired)} have no pair:", lines))
        second = second[np.array([theirs[key] for key in ours])]
    elif len(first.labels) != len(second.labels):
        raise InputError(f"The files have {len(first.labels)} and {len(second.labels)} rows, and no 'case' to pair by.")
    if (differing := (first.labels != second.labels).nonzero()[0]).size:
        where = f"entry {differing[0] + 1}" if first.cases is None else repr(first.cases[differing[0]])
        raise InputError(
            f"The files give {differing.size} cases different labels, the first at {where}. They must hold the same "
            "eyes, in the same order or with a 'case' column in both."
        )
    patients = second.patients if first.patients is None else first.patients
    return replace(first, patients=patients), replace(second, patients=patients)


def _keys(own: Predictions, other: Predictions) -> dict[tuple[str, str, int], int]:
    """A name that comes up again is told apart by its source, and then by its turn."""
    assert own.cases is not None and other.cases is not None
    repeats = any(len(set(cases)) < len(cases) for cases in (own.cases, other.cases))
    sources = (
        own.sources if repeats and own.sources is not None and other.sources is not None else [""] * len(own.cases)
    )
    seen: Counter[tuple[str, str]] = Counter()
    keys = {}
    for row, name in enumerate(zip(own.cases, sources, strict=True)):
        seen[name] += 1
        keys[*name, seen[name]] = row
    return keys


class Swappable:
    """Two models' measures, where either may be given the other's answers for some cases."""

    def __init__(self, first: Predictions, second: Predictions) -> None:
        from scipy.stats import rankdata

        # Models may use different parts of the scale, and an AUC depends on the order alone.
        ranks = [{name: rankdata(risk) for name, risk in it.risks().items()} for it in (first, second)]
        self.own = Measures(first), Measures(second)
        self.pooled = Measures(
            joined([first, second]), {name: np.r_[ranks[0][name], ranks[1][name]] for name in ranks[0]}
        )

    def weighted(self, weights: np.ndarray) -> np.ndarray:
        return _compared(measures(weights) for measures in self.own)

    def swapped(self, swaps: np.ndarray) -> np.ndarray:
        weights = np.r_[1 - swaps, swaps]
        return _compared(map(self.pooled, (weights, 1 - weights)))


def _compared(both: Iterable[dict[str, np.ndarray]]) -> np.ndarray:
    return np.array([[scores[name] for name in COMPARED] for scores in both])


def compare(
    firsts: Sequence[Predictions], seconds: Sequence[Predictions], resamples: int = 2000, seed: int = 0
) -> dict[str, Any]:
    """The first model less the second. Several runs of each, as from several seeds, are averaged.

    Intervals come from resampling patients; two-sided p-values from swapping each patient's answers at random.
    """
    reference = aligned(firsts[0], seconds[0])[0]
    pairs = [
        Swappable(aligned(reference, one)[1], aligned(reference, other)[1])
        for one, other in zip(firsts, seconds, strict=True)
    ]

    def differences(how: Callable[[Swappable, np.ndarray], np.ndarray], draws: Iterable[np.ndarray]) -> np.ndarray:
        return over_draws(lambda given: np.subtract(*np.mean([how(pair, given) for pair in pairs], 0)), draws, person)

    person, random = reference.person, np.random.default_rng(seed)
    people = int(person.max() + 1)
    first, second = np.mean([pair.weighted(np.ones((len(person), 1)))[..., 0] for pair in pairs], 0)
    draws = differences(Swappable.weighted, resampled(people, resamples, random))
    by_chance = differences(Swappable.swapped, (random.integers(2, size=people) for _ in range(resamples)))
    p_values = (1 + (np.abs(by_chance) >= np.abs(first - second) - 1e-12).sum(0)) / (1 + resamples)
    measures = {
        name: {
            "first": float(first[at]),
            "second": float(second[at]),
            "difference": float(first[at] - second[at]),
            "interval": percentile_interval(draws[:, at]),
            "p_value": float(p_values[at]),
        }
        for at, name in enumerate(COMPARED)
        if not np.isnan(first[at] - second[at])
    }
    kappa = measures.get("qwk", {})
    return {
        "cases": len(person),
        "patients": people,
        "qwk_difference": kappa.get("difference"),
        "qwk_interval": kappa.get("interval"),
        "p_value": kappa.get("p_value"),
        "measures": measures,
    }
