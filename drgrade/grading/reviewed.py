"""Put graders' reviews beside the model's decisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..core.eyes import Side, patient_key
from ..core.results import Patient, Result
from ..core.reviews import Review


def photographs_of(eye: Result) -> tuple[str, ...]:
    return tuple(sorted(view.sha256 for view in eye.views))


def shown(patient: Patient) -> list[tuple[Side, tuple[str, ...]]]:
    """What a review of this patient is a review of."""
    return sorted((eye.eye, photographs_of(eye)) for eye in patient.eyes)


def with_reviews(patients: Iterable[Patient], reviews: Sequence[Review]) -> list[Patient]:
    """Each with its latest review: one of the same visit, or of the same photographs under a visit renamed since."""
    by_patient = defaultdict(list)
    for review in reviews:
        by_patient[patient_key(review.patient)].append(review)

    def reviewed(patient: Patient) -> Patient:
        if not (theirs := by_patient.get(patient_key(patient.label))):
            return patient
        now = shown(patient)
        photographs = {checksum for _, checksums in now for checksum in checksums} - {""}
        for review in reversed(theirs):
            if review.visit == patient.visit or any(photographs.intersection(eye.photographs) for eye in review.eyes):
                stale = sorted((eye.side, eye.photographs) for eye in review.eyes) != now
                # Another model may have graded the same photographs since.
                given = {(eye.side, eye.photographs): eye.grade for eye in review.eyes}
                found = {(eye.eye, photographs_of(eye)): eye.grade for eye in patient.eyes}
                agrees = review.agrees and (stale or (review.action, given) == (patient.action, found))
                return replace(patient, review=replace(review, stale=stale, agrees=agrees))
        return patient

    return list(map(reviewed, patients))
