"""The one place where findings become advice: for an eye, then for a patient."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..core.eyes import SIDES, Eye, Side, patient_key
from ..core.heads import REFERABLE, SIGHT_THREATENING
from ..core.reasons import UNREAD, Action, Reason
from ..core.results import Findings, Patient, Result, Thresholds, ViewResult

PLAINLY_SICK = 0.8  # the probability of referable disease from which a poor photograph counts all the same
SAME_PATTERN = 0.88  # the share of two vessel patterns that agrees when one photograph is a copy of the other
ABSENT_EYE = {Side.RIGHT: Reason.NO_RIGHT_EYE, Side.LEFT: Reason.NO_LEFT_EYE}
ACTIONS = {
    Reason.SIGHT_THREATENING: Action.URGENT,
    Reason.REFERABLE: Action.REFER,
    Reason.OEDEMA: Action.REFER,
    Reason.OTHER_FINDING: Action.REFER,
}  # Any other reason calls for a retake.


def decide(eye: Eye, views: Sequence[ViewResult], thresholds: Thresholds) -> Result:
    """An eye is cleared only if there is no reason for anything else."""
    counted = {
        at: view.findings
        for at, view in enumerate(views)
        if view.findings and (view.problem is None or view.findings.referable >= PLAINLY_SICK)
    }

    def severity(at: int) -> tuple[float, ...]:
        """Views that were graded together differ only in their heat, whose peak is capped."""
        heat = [cell for row in views[at].heat or () for cell in row]
        return counted[at].grade, counted[at].referable, max(heat, default=0), sum(heat)

    findings, worst = None, max(counted, key=severity, default=None)
    if worst is not None:
        oedema = max((it.oedema for it in counted.values() if it.oedema is not None), default=None)
        other = max((it.other for it in counted.values() if it.other is not None), default=None)
        findings = replace(counted[worst], oedema=oedema, other=other)
    disease = {reason for it in counted.values() for reason in _disease(it, thresholds)}
    disease -= {Reason.REFERABLE} if Reason.SIGHT_THREATENING in disease else set()
    reasons = (*(reason for reason in ACTIONS if reason in disease), *_unseen(views))
    marked = tuple(replace(view, decisive=at == worst) for at, view in enumerate(views))
    return Result(eye.name, eye.side, marked, _action(reasons), reasons, findings, eye.patient, eye.visit)


def _action(reasons: Iterable[Reason]) -> Action:
    actions = (ACTIONS.get(reason, Action.RETAKE) for reason in reasons)
    return min(actions, key=lambda action: action.rank, default=Action.RESCREEN)


def least_action(grade: int | None, oedema: bool) -> Action:
    """What a grader's own findings call for. No grade means an ungradable eye."""
    reasons = [Reason.OEDEMA] * oedema + [Reason.MISSING] * (grade is None)
    return _action(reasons + _disease(Findings(grade or 0, ()), Thresholds()))


def _disease(findings: Findings, thresholds: Thresholds) -> list[Reason]:
    """The action may be more cautious than the grade, and never less."""

    def reaches(chance: float | None, threshold: float | None) -> bool:
        return chance is not None and threshold is not None and chance >= threshold

    referable = findings.grade >= REFERABLE or findings.referable >= thresholds.referable
    hurried = referable and findings.sight_threatening >= thresholds.urgent
    found = {
        Reason.SIGHT_THREATENING: findings.grade >= SIGHT_THREATENING or hurried,
        Reason.REFERABLE: referable,
        Reason.OEDEMA: reaches(findings.oedema, thresholds.oedema),
        Reason.OTHER_FINDING: reaches(findings.other, thresholds.other),
    }
    return [reason for reason, holds in found.items() if holds]


def _unseen(views: Sequence[ViewResult]) -> list[Reason]:
    """Why disease could have gone unseen. A poor view is replaced by a usable one of the same stated field."""
    usable = [view for view in views if view.problem is None]
    retaken = {view.field for view in usable} - {None}
    reasons = [
        view.problem
        for view in views
        if view.problem and (not usable or view.problem in UNREAD or not (view.set_aside or view.field in retaken))
    ]
    if not views:
        reasons.append(Reason.MISSING)
    if usable and not any(view.shows_macula for view in usable):
        reasons.append(Reason.NO_MACULA)
    return list(dict.fromkeys(reasons))


def decide_patients(results: Sequence[Result], unreceived: bool = False) -> tuple[list[Result], list[Patient]]:
    """The results in their order, as they stand once each is seen beside its fellow eye, and each visit's decision.

    `unreceived` means that a photograph was offered for the visit and has not come.
    """
    visits: dict[object, list[int]] = {}
    for at, result in enumerate(results):
        visits.setdefault((patient_key(result.patient), result.visit) if result.patient else at, []).append(at)
    final, patients = list(results), []
    for places in visits.values():
        eyes = [results[at] for at in places]
        for at in places:
            if Reason.SAME_PHOTOGRAPH not in results[at].reasons and _shares_photograph(results[at], eyes):
                reasons = (*results[at].reasons, Reason.SAME_PHOTOGRAPH)
                final[at] = replace(results[at], action=_action(reasons), reasons=reasons)
        patients.append(_patient([final[at] for at in places], (Reason.NOT_RECEIVED,) * unreceived))
    return final, patients


def _shares_photograph(eye: Result, eyes: Sequence[Result]) -> bool:
    theirs = [view.pattern for other in eyes if {eye.eye, other.eye} == {*SIDES} for view in other.views]
    return any(
        (int(view.pattern, 16) ^ int(pattern, 16)).bit_count() < (1 - SAME_PATTERN) * 4 * len(pattern)
        for view in eye.views
        for pattern in theirs
        if view.pattern and pattern
    )


def pressing_first(eye: Result) -> tuple[int, int, float]:
    return eye.action.rank, -(eye.grade or 0), -(eye.p_referable or 0)


def _patient(eyes: list[Result], reasons: tuple[Reason, ...]) -> Patient:
    absent = tuple(reason for side, reason in ABSENT_EYE.items() if all(eye.eye != side for eye in eyes))
    # A set-aside frame of no stated side may be all there is of an eye, unless both eyes are accounted for.
    counts = [bool(absent) or eye.eye in SIDES or not all(view.set_aside for view in eye.views) for eye in eyes]
    counted, aside = ([eye for eye, it in zip(eyes, counts, strict=True) if it == wanted] for wanted in (True, False))
    counted.sort(key=lambda eye: (list(Side).index(eye.eye), pressing_first(eye)))
    action = _action([*absent, *reasons, *(reason for eye in counted for reason in eye.reasons)])
    return Patient(eyes[0].patient, eyes[0].visit, tuple(counted), action, absent + reasons, tuple(aside))


def in_worklist_order(patients: Iterable[Patient]) -> list[Patient]:
    return sorted(patients, key=lambda patient: (patient.final_action.rank, min(map(pressing_first, patient.eyes))))
