"""What `inspect` and `score` print for a person."""

from collections.abc import Sequence
from typing import Any

from drgrade.datasets.cases import GRADE_NAMES
from drgrade.runtime.card import figure
from drgrade.scoring.metrics import CUTS, PER_GRADE

SHOWN = 10  # entries of a long list; --json has all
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


def columns(rows: Sequence[Sequence[object]]) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    )


def describe_scores(scores: dict[str, Any]) -> str:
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
    ])  # fmt: skip


def describe_dataset(found: dict[str, Any]) -> str:
    def counted(counts: dict[str, int]) -> str:
        more = f", and {len(counts) - 5} more" if len(counts) > 5 else ""
        return (", ".join(f"{name}: {count}" for name, count in list(counts.items())[:5]) or "none") + more

    grades = zip(GRADE_NAMES, found["listed_grade_counts"], found["grade_counts"], strict=True)
    conflicts = [
        ", ".join(f"{file} (grade {grade})" for file, grade in zip(group["files"], group["grades"], strict=True))
        for group in found["duplicates"]
        if group["conflicting"]
    ]
    parts = [
        f"{found['cases']} eyes of {found['patients']} patients, in {found['images']} images\n"
        f"Labels from: {', '.join(found['label_files']) or 'folder names'}\n"
        f"Splits: {counted(found['splits'])}\nSizes: {counted(found['sizes'])}\n"
        f"Marked ungradable, and left out: {found['ungradable']}\n"
        f"Groups of copies, which training keeps within one split: {len(found['duplicates'])}",
        columns(
            [["Grade", "Listed", "With images"], *([f"{n} {name}", *rest] for n, (name, *rest) in enumerate(grades))]
        ),
    ]
    lists = {"Rows that cannot be used": found["bad_rows"], "Missing files": found["missing"],
             "Unreadable files": found["unreadable"], "Copies with conflicting grades": conflicts}  # fmt: skip
    for title, entries in lists.items():
        if entries:
            more = [f"and {len(entries) - SHOWN} more; --json lists all"] * (len(entries) > SHOWN)
            parts.append("\n  ".join([f"{title}: {len(entries)}", *entries[:SHOWN], *more]))
    return "\n\n".join(parts)
