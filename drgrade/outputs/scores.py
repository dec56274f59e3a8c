"""What `score`, `compare` and `calibrate` print for a person."""

from collections.abc import Mapping
from typing import Any

from ..core.heads import GRADE_NAMES
from ..scoring.metrics import CUTS, PER_GRADE
from .terminal import columns, figure

OVERALL = {
    "accuracy": "Accuracy",
    "accuracy_one_vs_rest": "Accuracy, one against the rest",
    "qwk": "Quadratic kappa",
    "kappa": "Unweighted kappa",
    "precision": "Precision, weighted",
    "specificity": "Specificity, weighted",
    "f1": "F1, weighted",
    "auc_weighted": "AUC, weighted",
    "auc_macro": "AUC, macro",
    **{
        f"{cut}_{measure}": f"{cut.replace('_', '-').capitalize()} {measure.replace('auc', 'AUC')}"
        for cut in CUTS
        for measure in ("sensitivity", "specificity", "auc")
    },
    "ece": "Expected calibration error",
}
HEADLINES = ("qwk", "referable_auc", "referable_sensitivity", "referable_specificity")


def side_by_side(parts: Mapping[str, dict[str, Any]], title: str) -> str:
    rows = [[repr(name)[1:-1], it["cases"], *(figure(it, key) for key in HEADLINES)] for name, it in parts.items()]
    return columns([[title, "Cases", *(OVERALL[key] for key in HEADLINES)], *rows])


def describe_scores(scores: dict[str, Any]) -> str:
    if "dice" in scores:
        return columns([[name, figure(scores, name)] for name in scores if name.startswith(("dice", "aupr"))])
    measures = [name for name in PER_GRADE if name != "accuracy_one_vs_rest"]
    by_grade = [
        [name, *(figure(scores, f"{measure}_{grade}") for measure in measures)]
        for grade, name in enumerate(GRADE_NAMES)
    ]
    matrix = [[name, *row] for name, row in zip(GRADE_NAMES, scores["confusion_matrix"], strict=True)]
    return "\n\n".join([
        f"{scores['cases']} cases of {scores['patients']} patients, with 95% intervals by patient",
        columns([[title, figure(scores, name)] for name, title in OVERALL.items()]),
        columns([["", *measures], *by_grade]),
        columns([["True \\ reported", *GRADE_NAMES], *matrix]),
        *(side_by_side(scores[f"by_{it}"], it.capitalize()) for it in ("source", "fold") if f"by_{it}" in scores),
    ])  # fmt: skip


def describe_calibration(scores: Mapping[str, dict[str, Any]]) -> str:
    """`scores` are those of Before and After."""
    before, after = scores.values()
    moved = f"The referral threshold moved from {before['threshold']:.3f} to {after['threshold']:.3f}."
    return "\n\n".join([describe_scores(after), side_by_side(scores, ""), moved])


def describe_comparison(found: dict[str, Any]) -> str:
    rows = [
        [OVERALL[name], f"{it['first']:.3f}", f"{it['second']:.3f}", difference(it), f"{it['p_value']:.4f}"]
        for name, it in found["measures"].items()
    ]
    return (
        f"{found['cases']} cases of {found['patients']} patients, with paired 95% intervals by patient\n\n"
        + columns([["", "First", "Second", "First less second", "p"], *rows])
    )


def difference(measure: dict[str, Any]) -> str:
    """As `+0.021 (-0.004 to +0.047)`."""
    return "{:+.3f} ({:+.3f} to {:+.3f})".format(measure["difference"], *measure["interval"])
