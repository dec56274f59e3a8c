"""The confusion matrix, ROC curves and reliability diagrams, each as PNG and SVG."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from ..core.heads import GRADE_NAMES, GRADES, REFERABLE
from ..storage import replacing
from .intervals import clustered_interval
from .metrics import CALIBRATION_BINS, Predictions, Ranking, confusion_matrix, rankings

FEWEST_IN_BIN = 20


def _axes(diagonal: str = "", **labels: str) -> Any:
    axes = Figure(figsize=(6, 5), layout="constrained").subplots()
    axes.set(**labels)
    if diagonal:
        axes.plot([0, 1], [0, 1], ":", color="grey", label=diagonal)
    return axes


def _save(axes: Any, stem: Path, legend: str = "") -> None:
    # Matplotlib would read a name with two dollar signs as a formula, and leave out one that starts with `_`.
    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        if legend:
            lines = [line for line in axes.get_lines() if not line.get_label().startswith("_child")]
            axes.legend(lines, [line.get_label() for line in lines], loc=legend)
        for suffix in (".png", ".svg"):
            with replacing(stem.with_suffix(suffix), durable=False, private=False) as draft:
                axes.figure.savefig(draft, dpi=110)


def plot_confusion(predictions: Predictions, stem: Path) -> None:
    matrix = confusion_matrix(predictions.labels, predictions.grades)
    shares = matrix / np.maximum(matrix.sum(1, keepdims=True), 1)
    axes = _axes(xlabel="Reported grade", ylabel="True grade", title=f"{matrix.sum()} eyes, with each row's shares")
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(matrix):
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(column, row, f"{count}\n{shares[row, column]:.0%}", ha="center", va="center", color=colour)
    axes.set_xticks(range(GRADES), GRADE_NAMES)
    axes.set_yticks(range(GRADES), GRADE_NAMES)
    _save(axes, stem)


def _plot_curves(curves: Mapping[str, Ranking], title: str, stem: Path, thin: int = 0) -> None:
    axes = _axes("Chance", xlabel="1 - specificity", ylabel="Sensitivity", title=title)
    for place, (name, ranking) in enumerate(curves.items()):
        passed = np.cumsum(np.pad(np.flip(ranking.counts(), 1), ((0, 0), (1, 0))), axis=1)
        if passed[:, -1].all():
            rates = passed / passed[:, -1:]
            axes.plot(*rates, f"C{place}", linewidth=1 if place < thin else 2, label=f"{name}: {ranking.auc():.3f}")
    _save(axes, stem, "lower right")


def plot_roc(predictions: Predictions, stem: Path) -> None:
    titles = [*GRADE_NAMES, "Referable (2+)", "Sight-threatening (3+)"]
    curves = dict(zip(titles, rankings(predictions).values(), strict=True))
    _plot_curves(curves, "ROC curves and the areas under them", stem, thin=GRADES)


def plot_rocs(models: Mapping[str, Predictions], stem: Path) -> None:
    curves = {name: rankings(predictions)["referable_auc"] for name, predictions in models.items()}
    _plot_curves(curves, "Referable retinopathy: ROC curves and their areas", stem)


def plot_reliability(models: Mapping[str, Predictions], stem: Path) -> None:
    """Eyes in order of their probability, in bins of equal size."""
    labels = {"xlabel": "Predicted probability", "ylabel": "Share of eyes that are referable, with 95% interval"}
    axes = _axes("Perfectly calibrated", title="Referable retinopathy: reliability", **labels)
    for place, (name, predictions) in enumerate(models.items()):
        risk, sick, person = predictions.risks()["referable_auc"], predictions.labels >= REFERABLE, predictions.person
        count = np.clip(len(risk) // FEWEST_IN_BIN, 1, CALIBRATION_BINS)
        bin_of = np.searchsorted(np.quantile(risk, np.arange(1, count) / count), risk)  # Equal risks share a bin.
        bins = [bin_of == number for number in np.unique(bin_of)]
        predicted = [risk[rows].mean() for rows in bins]
        bounds = np.array([clustered_interval(sick[rows], person[rows]) for rows in bins])
        axes.vlines(predicted, *bounds.T, f"C{place}", linewidth=1, alpha=0.6)
        axes.plot(predicted, [sick[rows].mean() for rows in bins], f"C{place}o-", markersize=4, label=name)
    _save(axes, stem, "upper left")
