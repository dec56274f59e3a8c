from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drgrade.core.reasons import POOR, SET_ASIDE, UNREAD, Action, Reason
from drgrade.core.results import Findings
from drgrade.grading.decide import decide_patients
from tests.pictures import eye_of, found, view_of

DOUBTFUL = Findings(1, (0.3, 0.35, 0.35, 0, 0))
EYES = {
    "healthy": ([view_of(0)], "rescreen", 0),
    "mild": ([view_of(1)], "rescreen", 1),
    "moderate in one view": ([view_of(0), view_of(2)], "refer", 2),
    "severe": ([view_of(3)], "urgent", 3),
    "past the threshold, and still best called mild": ([view_of(1, findings=DOUBTFUL)], "refer", 1),
    "perhaps severe": ([view_of(2, findings=Findings(2, (0, 0, 0.65, 0.35, 0)))], "urgent", 2),
    "oedema in the milder view": ([view_of(1), view_of(0, findings=found(0, oedema=0.5))], "refer", 1),
    "another finding": ([view_of(0, findings=found(0, other=0.7))], "refer", 0),
    "no usable view": ([view_of(None)], "retake", None),
    "one poor view": ([view_of(0), view_of(None)], "retake", 0),
    "a poor view of another field": ([view_of(0, field=0), view_of(None, field=1)], "retake", 0),
    "a poor view, taken again": ([view_of(None, field=0), view_of(0, field=0)], "rescreen", 0),
    "an unread file, though taken again": (
        [view_of(None, field=0, problem=Reason.UNREADABLE), view_of(0, field=0)],
        "retake",
        0,
    ),
    "an angiogram beside": ([view_of(0), view_of(None, problem=Reason.OTHER_MODALITY)], "rescreen", 0),
    "an angiogram alone": ([view_of(None, problem=Reason.OTHER_MODALITY)], "retake", None),
    "no macula": ([view_of(0, shows_macula=False)], "retake", 0),
    "the macula in one view": ([view_of(0, shows_macula=False), view_of(0)], "rescreen", 0),
    "plainly sick in a poor photograph": ([view_of(3, problem=Reason.HAZY)], "urgent", 3),
    "doubtful in a poor photograph": ([view_of(1, findings=DOUBTFUL, problem=Reason.HAZY)], "retake", None),
}


@pytest.mark.parametrize("name", EYES)
def test_an_eye_gets_its_action_and_its_best_grade(name):
    views, action, grade = EYES[name]
    eye = eye_of("left", *views)
    assert (eye.action, eye.grade, eye.refer, bool(eye.reasons)) == (action, grade, *[action != "rescreen"] * 2)


@pytest.mark.parametrize(
    ("eyes", "action"),
    [
        ({"right": 0, "left": 1}, "rescreen"),
        ({"right": 0, "left": 4}, "urgent"),
        ({"right": None, "left": 2}, "refer"),
        ({"right": 0, "left": None}, "retake"),
        ({"right": 0}, "retake"),
        ({"right": 0, "unknown": 0}, "retake"),
        ({"right": 0, "left": 0, "unknown": 2}, "refer"),
    ],
    ids=str,
)
def test_a_patient_is_cleared_only_by_both_eyes(eyes, action):
    (patient,) = decide_patients([eye_of(side, view_of(grade)) for side, grade in eyes.items()])[1]
    assert patient.action == action and bool(patient.reason) == (action != "rescreen")


def test_visits_and_unknown_patients_are_never_joined():
    eyes = [eye_of("left", view_of(0), visit="2027-01-04"), eye_of("right", view_of(0), visit="2026-01-04")]
    eyes += [eye_of(side, view_of(0), patient="") for side in ("left", "right")]
    assert [patient.action for patient in decide_patients(eyes)[1]] == [Action.RETAKE] * 4


VIEWS = st.builds(
    lambda grade, problem, field, macula: view_of(grade, problem=problem, field=field, shows_macula=macula),
    st.integers(0, 4),
    st.none() | st.sampled_from(sorted(POOR | SET_ASIDE | UNREAD)),
    st.none() | st.integers(0, 1),
    st.booleans(),
)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(VIEWS, min_size=1, max_size=5), st.randoms())
def test_the_action_is_never_less_cautious_than_any_grade_and_ignores_order(views, random):
    eye = eye_of("left", *views)
    worst = max((view.findings.grade for view in views if view.problem is None), default=None)
    assert eye.action.rank <= {None: 2, 0: 3, 1: 3, 2: 1, 3: 0, 4: 0}[worst]
    assert eye.refer or not any(view.problem in UNREAD for view in views)
    shuffled = eye_of("left", *random.sample(views, len(views)))
    assert (shuffled.action, shuffled.findings) == (eye.action, eye.findings)
    assert eye_of("left", *views, replace(views[0], problem=Reason.MISSING, findings=None)).refer
