"""The confusion matrix and ROC curves as PNG files."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from ..core.heads import GRADE_NAMES, GRADES
from .metrics import Predictions, confusion_matrix, rankings


def plot_confusion(predictions: Predictions, path: Path) -> None:
    matrix = confusion_matrix(predictions.labels, predictions.grades)
    shares = matrix / np.maximum(matrix.sum(1, keepdims=True), 1)
    figure = Figure(figsize=(6, 5), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(matrix):
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(column, row, f"{count}\n{shares[row, column]:.0%}", ha="center", va="center", color=colour)
    axes.set_xticks(range(GRADES), GRADE_NAMES)
    axes.set_yticks(range(GRADES), GRADE_NAMES)
    axes.set(xlabel="Reported grade", ylabel="True grade", title=f"{matrix.sum()} eyes, with each row's shares")
    figure.savefig(path, dpi=110)


def plot_roc(predictions: Predictions, path: Path) -> None:
    figure = Figure(figsize=(6, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color="grey", label="Chance")
    titles = [*GRADE_NAMES, "Referable (2+)", "Sight-threatening (3+)"]
    for place, (title, ranking) in enumerate(zip(titles, rankings(predictions).values(), strict=True)):
        passed = np.cumsum(np.pad(ranking.counts()[:, ::-1], ((0, 0), (1, 0))), axis=1)
        if passed[:, -1].all():
            rates = passed / passed[:, -1:]
            axes.plot(*rates, linewidth=1 if place < GRADES else 2.5, label=f"{title}: {ranking.auc():.3f}")
    axes.set(xlabel="1 - specificity", ylabel="Sensitivity", title="ROC curves and the areas under them")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=110)
