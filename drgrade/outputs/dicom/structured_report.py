"""A study's result as a TID 1500 measurement report, with one measurement group an eye."""

from typing import Any

from highdicom import sr
from pydicom import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code
from pydicom.uid import generate_uid

from ...core.heads import GRADE_NAMES
from ...core.reasons import Action, Reason
from ...core.results import NOTICE, Result
from ...intake.tags import MANUFACTURER
from .. import wording
from ..summary import findings_of, printable, quality_of
from .identity import Reference
from .study import Study

SCHEME = "99DRGRADE"  # for the concepts that have no standard code that we could confirm
DEVICE_UID = "2.25.171405239176930415580432271874036553407"
TITLE = Code("REPORT", SCHEME, wording.TITLE)
GRADE = Code("GRADE", SCHEME, "Diabetic retinopathy grade")
GRADE_CODES = {
    None: Code("UNGRADABLE", SCHEME, "Ungradable"),
    0: Code("DR0", SCHEME, "No apparent diabetic retinopathy"),
    1: Code("312903003", "SCT", "Mild nonproliferative diabetic retinopathy"),
    2: Code("312904009", "SCT", "Moderate nonproliferative diabetic retinopathy"),
    3: Code("312905005", "SCT", "Severe nonproliferative diabetic retinopathy"),
    4: Code("59276001", "SCT", "Proliferative diabetic retinopathy"),
}
REFER = Code("REFER", SCHEME, "Referral recommended")
P_REFERABLE = Code("P_REFERABLE", SCHEME, "Probability of referable diabetic retinopathy")
P_GRADES = [
    Code(f"P{grade}", SCHEME, f"Probability of grade {grade}, {name}") for grade, name in enumerate(GRADE_NAMES)
]
ACTION = Code("ACTION", SCHEME, "Recommended action for the patient")
EYE_ACTION = Code("EYE_ACTION", SCHEME, "Recommended action for this eye")
ACTION_CODES = {action: Code(action.upper(), SCHEME, action.text) for action in Action} | {
    Action.REFER: Code("ROUTINE_REFERRAL", SCHEME, "Refer")  # REFER is the question above.
}
# For each further finding: its question, its probability, and the reason that answers yes.
FURTHER = {
    "oedema": (
        Code("OEDEMA", SCHEME, "Macular oedema suspected"),
        Code("P_OEDEMA", SCHEME, "Probability of macular oedema"),
        Reason.OEDEMA,
    ),
    "other": (
        Code("OTHER", SCHEME, "Another abnormality suspected"),
        Code("P_OTHER", SCHEME, "Probability of another abnormality"),
        Reason.OTHER_FINDING,
    ),
}
NOT_LOOKED_FOR = Code("NOT_LOOKED_FOR", SCHEME, "What was not looked for")
NO_UNITS = Code("1", "UCUM", "no units")
LATERALITY = {"left": codes.SCT.Left, "right": codes.SCT.Right}


def structured_report(study: Study, study_uid: str, common: dict[str, Any]) -> Dataset:
    device = sr.DeviceObserverIdentifyingAttributes(DEVICE_UID, name=MANUFACTURER)
    context = sr.ObservationContext(observer_device_context=sr.ObserverContext(codes.DCM.Device, device))
    groups = [_group(study, eye, number) for number, eye in enumerate(study.eyes, 1)]
    root = sr.MeasurementReport(context, procedure_reported=TITLE, imaging_measurements=groups)[0]

    # A system that reads only this code must not clear a patient who was examined in part.
    action = study.patient.final_action
    referred = action is not Action.RETAKE or any(map(_is_ungradable, study.eyes))
    referral = _answer(action is not Action.RESCREEN) if referred else codes.SCT.Undetermined
    summary = sr.ContainerContentItem(Code("C0034375", "UMLS", "Qualitative Evaluations"), relationship_type="CONTAINS")
    summary.ContentSequence = sr.ContentSequence(
        [
            sr.CodeContentItem(REFER, referral, "CONTAINS"),
            sr.CodeContentItem(ACTION, ACTION_CODES[action], "CONTAINS"),
            sr.TextContentItem(NOT_LOOKED_FOR, study.limits, "CONTAINS"),
            *map(_comment, [study.headline, *study.notes, NOTICE]),
        ]
    )
    root.ContentSequence.append(summary)
    return sr.Comprehensive3DSR(
        evidence=[_stand_in(study_uid, source) for source in study.sources.values()],
        content=root,
        is_complete=True,
        previous_versions=[_stand_in(study_uid, earlier) for earlier in study.replaced("SR")] or None,
        **common,
    )


def _group(study: Study, eye: Result, number: int) -> sr.MeasurementsAndQualitativeEvaluations:
    model = study.model
    parameters = [f"sha256={model['checksum']}", f"referral_threshold={study.thresholds.referable:.6g}"]
    group = sr.MeasurementsAndQualitativeEvaluations(
        tracking_identifier=sr.TrackingIdentifier(generate_uid(None), f"{number}: {wording.side_of(eye)}"),
        finding_sites=[sr.FindingSite(codes.SCT.Eye, LATERALITY.get(eye.eye))],
        algorithm_id=sr.AlgorithmIdentification(printable(model["name"]), printable(model["version"]), parameters),
        measurements=[sr.Measurement(name, round(chance, 6), NO_UNITS) for name, chance in chances_of(eye)],
        qualitative_evaluations=[
            sr.QualitativeEvaluation(GRADE, GRADE_CODES[eye.grade]),
            sr.QualitativeEvaluation(REFER, _answer(eye.refer)),
            sr.QualitativeEvaluation(EYE_ACTION, ACTION_CODES[eye.action]),
            *(sr.QualitativeEvaluation(*answer) for answer in answers_of(eye)),
            sr.QualitativeEvaluation(codes.DCM.QualityAssessment, _quality(eye)),
        ],
        source_images=[
            sr.SourceImageForMeasurementGroup(source.sop_class, source.instance)
            for source in study.references(eye.views)
        ]
        or None,
    )
    group[0].ContentSequence.extend(map(_comment, filter(None, [findings_of(eye), quality_of(eye)])))
    return group


def chances_of(eye: Result) -> list[tuple[Code, float]]:
    if not (findings := eye.findings):
        return []
    further = [(name, getattr(findings, key)) for key, (_, name, _) in FURTHER.items()]
    chances = [*zip(P_GRADES, findings.probabilities, strict=True), (P_REFERABLE, findings.referable), *further]
    return [(name, chance) for name, chance in chances if chance is not None]


def answers_of(eye: Result) -> list[tuple[Code, Code]]:
    """For each further finding that was looked for."""
    sought = [it for key, it in FURTHER.items() if getattr(eye.findings, key, None) is not None]
    return [(question, _answer(reason in eye.reasons)) for question, _, reason in sought]


def _is_ungradable(eye: Result) -> bool:
    return eye.grade is None and any(view.problem is not Reason.WITHDRAWN for view in eye.views)


def _quality(eye: Result) -> Code:
    if eye.grade is None:
        return codes.DCM.UnusableQualityRendersImageUnusable
    if any(view.problem and not view.set_aside for view in eye.views):
        return codes.DCM.UsableDoesNotMeetTheQualityControlStandard
    return codes.DCM.UsableMeetsTheQualityControlStandard


def _answer(yes: bool) -> Code:
    return codes.SCT.Yes if yes else codes.SCT.No


def _comment(text: str) -> sr.TextContentItem:
    return sr.TextContentItem(codes.DCM.Comment, text, "CONTAINS")


def _stand_in(study_uid: str, reference: Reference) -> Dataset:
    """An object with no patient: highdicom raises on absent or odd identity, so the real one is copied in later."""
    dataset = Dataset()
    dataset.StudyInstanceUID, dataset.SeriesInstanceUID = study_uid, reference.series
    dataset.SOPClassUID, dataset.SOPInstanceUID = reference.sop_class, reference.instance
    for keyword in ("PatientID", "PatientName", "PatientBirthDate", "PatientSex", "AccessionNumber", "StudyID"):
        setattr(dataset, keyword, None)
    dataset.StudyDate = dataset.StudyTime = None
    return dataset
