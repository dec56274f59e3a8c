"""The worklist: one page, with its pictures in a folder beside it so that thousands of patients stay quick."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from ..core.heads import GRADE_NAMES
from ..core.reasons import Action
from ..core.results import Patient, Result
from ..grading.decide import in_worklist_order
from ..grading.reviewed import photographs_of, shown
from ..storage import digest, replacing
from ..store.results import PICTURES, About
from .overlays import colour_of
from .pictures import names_of
from .wording import grade_of, limits_of, review_of, side_of

PAGE = Path(__file__).parent / "page"
SCRIPTS = ("common.js", "viewer.js", "patient.js", "signoff.js", "worklist.js")


def _rounded(chance: float | None) -> float | None:
    return None if chance is None else round(chance, 3)


def _eye(eye: Result) -> dict[str, Any]:
    views = [
        {"file": view.path.name, "reason": view.reason, "decisive": view.decisive, **names_of(view)}
        for view in eye.views
    ]
    return {
        "title": side_of(eye),
        "action": eye.action,
        "grade": eye.grade,
        "verdict": grade_of(eye),
        "reason": eye.reason,
        "oedema": eye.oedema,
        "chances": [_rounded(it) for it in (eye.p_referable, eye.p_oedema, eye.p_other)],
        "views": views,
    }


def photographs_mark(patient: Patient) -> str:
    """A page sends it back with a review, to show which photographs were seen."""
    return digest(shown(patient))[:12]


def patient_data(patient: Patient) -> dict[str, Any]:
    """What the page knows of a patient."""
    data: dict[str, Any] = {
        "key": patient.key,
        "id": patient.id,
        "label": patient.id or patient.eyes[0].views[0].path.name,
        "visit": patient.visit,
        "action": patient.final_action,
        "modelAction": patient.action,
        "reason": patient.reason,
        "visitReason": "; ".join(reason.text for reason in patient.reasons),
        "photographs": photographs_mark(patient),
        "eyes": [_eye(eye) for eye in patient.eyes],
    }
    if review := patient.review:
        given = {(eye.side, eye.photographs): {"grade": eye.grade, "oedema": eye.oedema} for eye in review.eyes}
        data["review"] = {
            "number": review.number,
            "stale": review.stale,
            "action": review.action,
            "reviewer": review.reviewer,
            "text": review_of(review),
            "note": review.note,
            "eyes": [given.get((eye.eye, photographs_of(eye))) for eye in patient.eyes],
        }
    return data


@cache
def _parts() -> tuple[Any, str, str]:
    """The template, the script, and the checksum by which the page lets that script alone run."""
    script = "\n".join((PAGE / name).read_text(encoding="utf-8") for name in SCRIPTS)
    template = Environment(loader=FileSystemLoader(PAGE), autoescape=True).get_template("report.html")
    return template, script, base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def render(patients: Sequence[Patient], about: About, live: bool = False) -> str:
    """`live` is for the page that `drgrade review` serves, which can sign off."""
    kinds = {lesion.kind for it in patients for eye in it.eyes for view in eye.views for lesion in view.lesions or ()}
    data = {
        "live": live,
        "folder": PICTURES,
        "ranks": list(Action),
        "actions": {action: action.text for action in Action},
        "grades": GRADE_NAMES,
        "patients": [patient_data(patient) for patient in in_worklist_order(patients)],
    }
    template, script, script_hash = _parts()
    return template.render(
        about=about,
        data=data,
        script=script,
        script_hash=script_hash,
        limits=limits_of(about.calibration.thresholds),
        legend={kind.replace("_", " "): colour_of(kind) for kind in sorted(kinds)},
    )


def write_report(patients: Sequence[Patient], about: About, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(render(patients, about), encoding="utf-8", newline="")
