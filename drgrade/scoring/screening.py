"""How well a yes or no agrees with the truth, as screening programmes count it."""

from collections.abc import Iterable
from math import sqrt
from typing import Any

Z = 1.959964


def wilson_interval(hits: float, total: float) -> list[float]:
    """95%. Unlike a bootstrap's, it does not collapse when all or none are hits."""
    middle, reach = hits + Z * Z / 2, Z * sqrt(hits * (total - hits) / total + Z * Z / 4)
    return [max(0.0, (middle - reach) / (total + Z * Z)), min(1.0, (middle + reach) / (total + Z * Z))]


def screening_scores(pairs: Iterable[tuple[bool, bool]]) -> dict[str, Any]:
    """From pairs of the truth and the test's answer. What is undefined is None."""
    seen = list(pairs)
    found, missed, troubled, spared = map(seen.count, ((True, True), (True, False), (False, True), (False, False)))
    shares = {
        "sensitivity": (found, found + missed),
        "specificity": (spared, spared + troubled),
        "ppv": (found, found + troubled),
        "npv": (spared, spared + missed),
    }
    return {
        **{name: hits / total if total else None for name, (hits, total) in shares.items()},
        "intervals": {name: wilson_interval(hits, total) for name, (hits, total) in shares.items() if total},
        "counts": {
            "true_positive": found,
            "false_negative": missed,
            "false_positive": troubled,
            "true_negative": spared,
        },
    }
