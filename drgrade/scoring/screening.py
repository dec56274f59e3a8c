"""How well a yes or no agrees with the truth, as screening programmes count it."""

from collections.abc import Iterable
from typing import Any

from .intervals import exact_interval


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
        "intervals": {name: exact_interval(hits / total, total) for name, (hits, total) in shares.items() if total},
        "counts": {
            "true_positive": found,
            "false_negative": missed,
            "false_positive": troubled,
            "true_negative": spared,
        },
    }
