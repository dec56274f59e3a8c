"""Hold the model's results against graders: their recorded reviews, or a sheet of their own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from ...core.eyes import Side, patient_key
from ...core.reasons import UNREAD, Action
from ...core.results import Patient, Result
from ...datasets.sheets import BRITISH_MAPPING, SheetRow, read_sheet
from ...errors import InputError, listing
from ...grading.decide import least_action
from ...grading.reviewed import photographs_of
from ...imaging.formats import image_stem
from ...intake.paths import name_key
from ...intake.tables import write_table
from ...outputs.folder import open_results
from ...scoring.screening import screening_scores
from ...store.results import REPORT, ResultsFolder
from ...store.reviews import Reviews

METHOD = (
    "Anything but rescreen counts as referred, so an eye that the model could not grade does. An eye should be "
    "referred if the grader gave grade 2 or worse, oedema, or ungradable, or agreed with its referral."
)


@dataclass(frozen=True)
class Truth:
    patient: Patient
    eye: Result
    grade: int | None  # None for an ungradable eye
    oedema: bool | None
    agreed: bool = False  # with the model, and so with an action that is more cautious than the grade

    @property
    def action(self) -> Action:
        return self.eye.action if self.agreed else least_action(self.grade, bool(self.oedema))


def _patients(folder: Path) -> Sequence[Patient]:
    return open_results(ResultsFolder(folder), Reviews(folder).since()).patients


def _reviewed(patients: Sequence[Patient]) -> Iterator[Truth]:
    for patient in patients:
        if patient.review and not patient.review.stale:
            given = {(eye.side, eye.photographs): eye for eye in patient.review.eyes}
            for eye in patient.eyes:
                own = given[eye.eye, photographs_of(eye)]
                yield Truth(patient, eye, own.grade, own.oedema, patient.review.agrees)


class SheetMatcher:
    """Finds the eye that a row speaks of. Where several fit, it does not choose."""

    def __init__(self, patients: Sequence[Patient]) -> None:
        self.by_patient: dict[tuple[str, Side], list[tuple[Patient, Result]]] = defaultdict(list)
        self.by_stem: dict[str, list[tuple[Patient, Result, Path]]] = defaultdict(list)
        for patient in patients:
            key = patient_key(patient.id)
            for eye in patient.eyes:
                # A sheet has no issuer before the id, and a spreadsheet drops leading zeros.
                for known_as in {key, key.partition("/")[2], key.lstrip("0")} - {""}:
                    self.by_patient[known_as, eye.eye].append((patient, eye))
                for view in eye.views:
                    self.by_stem[name_key(image_stem(view.path.name))].append((patient, eye, view.path))

    def find(self, row: SheetRow) -> tuple[Patient, Result] | None:
        if row.image:
            *folders, name = PurePosixPath(name_key(row.image).replace("\\", "/").lstrip("/")).parts or [""]
            named = self.by_stem.get(image_stem(name), [])
            ending = "/".join(["", *folders]) if folders else ""
            found = [(it, eye) for it, eye, path in named if name_key(path.parent.as_posix()).endswith(ending)]
        else:
            found = self.by_patient.get((key := patient_key(row.patient), row.side), [])
            found = [it for it in found if patient_key(it[0].id) == key] or found
        if row.visit and (
            len(found) > 1 or (any(it.visit[:1].isdecimal() for it, _ in found) and row.visit[4:5] == "-")
        ):
            found = [it for it in found if it[0].visit.partition(" [")[0] == row.visit or it[0].visit == row.visit]
        if len({id(eye) for _, eye in found}) > 1:
            raise InputError("fits more than one eye; add the visit as patients.csv has it, or the image's folder")
        return found[0] if found else None


def _from_sheet(rows: Sequence[SheetRow], patients: Sequence[Patient]) -> tuple[list[Truth], list[str]]:
    """The truths, and the rows that fit no result."""
    matcher, unmatched, faults = SheetMatcher(patients), [], []
    truths: dict[int, Truth] = {}
    for row in rows:
        try:
            if (found := matcher.find(row)) is None:
                unmatched.append(row.origin)
                continue
            truth = Truth(*found, row.grade, row.oedema)
            earlier = truths.get(id(truth.eye), truth)
            if not row.image and (earlier.grade, earlier.oedema) != (truth.grade, truth.oedema):
                raise InputError("contradicts an earlier row about the same eye")
            # Of an eye's images, the worst counts.
            truths[id(truth.eye)] = min(earlier, truth, key=lambda it: (it.action.rank, -(it.grade or 0)))
        except InputError as fault:
            faults.append(f"{row.origin}: {fault}")
    if faults:
        raise InputError(listing("The sheet has rows that cannot be used:", faults))
    return list(truths.values()), unmatched


def audit(folder: Path, sheet: Path | None) -> dict[str, Any]:
    """The top-level figures are by eye."""
    patients, rows = _patients(folder), read_sheet(sheet) if sheet else []
    truths, unmatched = _from_sheet(rows, patients) if sheet else (list(_reviewed(patients)), [])
    if not truths:
        raise InputError(
            f"No row of {sheet} fits a result."
            if sheet
            else "Nothing is reviewed yet. Use drgrade review, or give a sheet."
        )
    by_patient: dict[str, list[Truth]] = defaultdict(list)
    for truth in truths:
        by_patient[truth.patient.key].append(truth)
    wanted = {key: action for key, its in by_patient.items() if (action := _wanted(its, reviewed=not sheet))}
    people = [(by_patient[key][0].patient, action) for key, action in wanted.items()]
    page = (folder / REPORT).as_uri()
    disagreements = [
        _entry(it.patient, it, it.action, page) for it in truths if _cleared(it.action) != _cleared(it.eye.action)
    ]
    named = {entry["key"] for entry in disagreements}
    disagreements += [
        _entry(patient, None, action, page)
        for patient, action in people
        if _cleared(action) != _cleared(patient.action) and patient.key not in named and patient.review and not sheet
    ]
    return {
        "truth": "sheet" if sheet else "reviews",
        "method": " ".join([METHOD, *[BRITISH_MAPPING] * any(row.british for row in rows)]),
        "eyes": len(truths),
        "patients": len(people),
        **screening_scores((not _cleared(it.action), it.eye.refer) for it in truths),
        "by_patient": screening_scores((not _cleared(action), not _cleared(it.action)) for it, action in people),
        "same_grade": sum(it.grade == it.eye.grade for it in truths) / len(truths),
        "ungradable": {
            "model": sum(it.eye.grade is None for it in truths),
            "grader": sum(it.grade is None for it in truths),
        },
        "eyes_with_no_truth": sum(len(it.eyes) for it in patients) - len(truths),
        "stale_reviews": sum(bool(it.review and it.review.stale) for it in patients),
        "unmatched_rows": unmatched,
        "disagreements": sorted(
            disagreements, key=lambda it: (it["kind"] != "missed", Action(it["grader_action"]).rank)
        ),
    }


def _cleared(action: Action) -> bool:
    return action is Action.RESCREEN


def _wanted(truths: Sequence[Truth], reviewed: bool) -> Action | None:
    """The graders' action for a known patient. None where an eye that they did not grade could change it."""
    patient = truths[0].patient
    if not patient.id:
        return None
    if reviewed and patient.review:
        return patient.review.action
    action = min((it.action for it in truths), key=lambda it: it.rank)
    return None if _cleared(action) and len(truths) < len(patient.eyes) else action


def _entry(patient: Patient, truth: Truth | None, wanted: Action, page: str) -> dict[str, Any]:
    """About one eye, or with no `truth` about the patient."""
    return {
        "kind": "needless" if _cleared(wanted) else "missed",
        "patient": patient.label,
        "visit": patient.visit,
        "eye": truth and truth.eye.eye,
        "model_action": truth.eye.action if truth else patient.action,
        "model_grade": truth and truth.eye.grade,
        "grader_action": wanted,
        "grader_grade": truth and truth.grade,
        "grader_oedema": truth and truth.oedema,
        "key": patient.key,
        "page": f"{page}#patient={patient.key}",
    }


def export_reviews(folder: Path, path: Path) -> int:
    """Write the current reviews as a list for `calibrate` and training. Returns how many eyes it holds."""
    if path.exists():
        raise InputError(f"{path} exists, and is never overwritten. Choose another name.")
    rows, eyes = [], 0
    for truth in _reviewed(_patients(folder)):
        readable = [view for view in truth.eye.views if view.problem not in UNREAD and not view.set_aside]
        views = readable if truth.grade is None else [view for view in readable if not view.problem] or readable
        grade = "ungradable" if truth.grade is None else truth.grade
        eyes += bool(views)
        for view in views:
            field, oedema = (
                None if view.field is None else view.field + 1,
                None if truth.oedema is None else int(truth.oedema),
            )
            rows.append([truth.eye.case, str(view.path), grade, oedema, truth.patient.label, truth.eye.eye, field])
    if not rows:
        raise InputError("Nothing is reviewed yet. Use drgrade review first.")
    write_table(path, ["case", "image", "grade", "oedema", "patient", "eye", "view"], rows, "utf-8-sig")
    return eyes
