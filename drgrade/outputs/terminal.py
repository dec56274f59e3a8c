"""What `grade`, `audit` and `inspect` print for a person."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..core.eyes import Side
from ..core.heads import GRADE_NAMES
from ..core.reasons import Action
from ..core.results import Patient, Result, Status, Thresholds
from ..intake.eyes import Intake
from .wording import counted, limits_of

SHOWN = 10  # entries of a long list; --json has all


def figure(scores: dict[str, Any], name: str) -> str:
    """As `0.912 (0.890-0.931)`."""
    if scores.get(name) is None:
        return "n/a"
    interval = scores.get("intervals", {}).get(name)
    return f"{scores[name]:.3f}" + (f" ({interval[0]:.3f}-{interval[1]:.3f})" if interval else "")


def columns(rows: Sequence[Sequence[object]]) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    )


def _some(lines: Sequence[str], where: str, shown: int = 5) -> list[str]:
    """Quoted paths stay one line of text, whatever they hold."""
    return [f"  {line}" for line in lines[:shown]] + [f"  and {len(lines) - shown} more; see {where}"] * (
        len(lines) > shown
    )


def describe_grading(
    patients: Sequence[Patient], results: Sequence[Result], intake: Intake, thresholds: Thresholds
) -> str:
    def actions(decided: Sequence[Patient] | Sequence[Result]) -> str:
        counts = Counter(it.final_action if isinstance(it, Patient) else it.action for it in decided)
        return ", ".join(f"{counts[action]} {action}" for action in Action)

    known, people = [it for it in patients if it.id], len({it.id for it in patients} - {""})
    visits = f" in {counted(len(known), 'visit')}" if len(known) > people else ""
    lines = [f"{counted(people, 'patient')}{visits}: {actions(known)}."] * bool(known)
    if unknown := [it for it in patients if not it.id]:
        lines.append(
            f"{counted(len(unknown), 'row')} of no known patient, and so with no other eye: {actions(unknown)}."
        )
    lines.append(f"{counted(len(results), 'eye')}: {actions(results)}.")
    if understood := ", ".join(f"{counted(count, 'file')} from {basis}" for basis, count in intake.understood.items()):
        lines.append(f"Patient and side were read for {understood}.")
    unplaced = [view for it in results if not it.patient or it.eye is Side.UNKNOWN for view in it.views]
    if unplaced:
        lines.append(
            f"Patient or side not understood for {counted(len(unplaced), 'file')}; a list or --pattern can say:"
        )
        lines += _some([repr(view.path.name) for view in unplaced], "grades.csv", 3)
    if intake.passed_over:
        lines.append(f"Passed over: {len(intake.passed_over)}")
        lines += _some([f"{str(it.path)!r}: {it.reason}" for it in intake.passed_over], "passed_over.csv")
    if failures := [view for result in results for view in result.views if view.status is Status.ERROR]:
        lines.append(f"Could not read {counted(len(failures), 'file')}:")
        lines += _some([f"{str(view.path)!r}: {view.reason}" for view in failures], "grades.csv")
    return "\n".join([*lines, limits_of(thresholds)])


def describe_audit(found: dict[str, Any]) -> str:
    titles = {"sensitivity": "Sensitivity", "specificity": "Specificity", "ppv": "Positive predictive value",
              "npv": "Negative predictive value"}  # fmt: skip
    figures = [[title, figure(found, name), figure(found["by_patient"], name)] for name, title in titles.items()]

    def said(action: str, grade: int | None) -> str:
        return action if grade is None else f"{action}, grade {grade}"

    disagreements = [
        [
            it["kind"],
            repr(f"{it['patient']} {it['visit']}".strip()),
            it["eye"] or "patient",
            said(it["model_action"], it["model_grade"]),
            said(it["grader_action"], it["grader_grade"]) + ", oedema" * bool(it["grader_oedema"]),
            it["page"],
        ]
        for it in found["disagreements"]
    ]
    header = ["", "Patient", "Eye", "Model", "Grader", "Open"]
    left_out = {"eyes with no grader's word": found["eyes_with_no_truth"], "stale reviews": found["stale_reviews"]}
    notes = [f"Left out, {what}: {count}." for what, count in left_out.items() if count]
    notes += ["Rows that fit no result:", *_some(found["unmatched_rows"], "--json")] * bool(found["unmatched_rows"])
    return "\n\n".join([
        f"{counted(found['eyes'], 'eye')} and {counted(found['patients'], 'patient')} against the {found['truth']}, "
        f"with 95% intervals.\n{found['method']}",
        columns([["", "By eye", "By patient"], *figures]),
        "\n".join([
            f"The same grade for {found['same_grade']:.0%} of eyes. Ungradable: {found['ungradable']['model']} to the "
            f"model, {found['ungradable']['grader']} to the graders.",
            *notes,
        ]),
        columns([header, *disagreements]) if disagreements else "No disagreements.",
    ])  # fmt: skip


def describe_dataset(found: dict[str, Any]) -> str:
    def tally(counts: dict[str, int]) -> str:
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
        f"Splits: {tally(found['splits'])}\nSizes: {tally(found['sizes'])}\n"
        f"Ungradable or with no grade, and left out: {found['ungradable']}\n"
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
