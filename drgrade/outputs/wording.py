"""The sentences that every output shares."""

from ..core.eyes import SIDES
from ..core.heads import GRADE_NAMES
from ..core.reasons import Action
from ..core.results import Patient, Result, Status, Thresholds
from ..core.reviews import Review

TITLE = "Diabetic retinopathy grading"
LEGEND = "Blue marks what spoke for retinopathy; any rings mark possible lesions."
HEADLINES = {
    Action.URGENT: "Refer urgently: sight-threatening diabetic retinopathy is possible",
    Action.REFER: "Refer: an eye doctor should see this patient",
    Action.RETAKE: "Retake: not seen well enough to clear",
    Action.RESCREEN: "Rescreen: no referable diabetic retinopathy found",
}


def limits_of(thresholds: Thresholds) -> str:
    """What was not looked for."""
    absent = ["macular oedema"] * (thresholds.oedema is None) + ["other eye diseases"] * (thresholds.other is None)
    if thresholds.other is None:
        return f"Not looked for: {', '.join(absent)}, the retina beyond the photographs."
    return (
        f"Not looked for: {', '.join([*absent, 'the retina beyond the photographs'])}. "
        "Other eye diseases are not diagnosed or ruled out, though a plain abnormality is referred."
    )


def side_of(result: Result) -> str:
    return f"{result.eye.capitalize()} eye" if result.eye in SIDES else "Side unknown"


def grade_of(result: Result) -> str:
    if result.grade is None:
        return "Unreadable" if result.status is Status.ERROR else "Ungradable"
    return f"{GRADE_NAMES[result.grade]} (grade {result.grade})"


def reason_of(patient: Patient) -> str:
    return patient.reason if patient.id else f"patient unknown ({patient.label}); {patient.reason}"


def review_of(review: Review) -> str:
    """All but the reviewer's name and note, which are users' own text."""
    eyes = [
        f"{eye.side} {'ungradable' if eye.grade is None else f'grade {eye.grade}'}{' with oedema' * bool(eye.oedema)}"
        for eye in review.eyes
    ]
    said = "agreed with the model" if review.agrees else f"{review.action.text.lower()} ({', '.join(eyes)})"
    changed = " The photographs have changed since, so it needs a new review." * review.stale
    return f"on {review.at[:16].replace('T', ' at ')}: {said}.{changed}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
