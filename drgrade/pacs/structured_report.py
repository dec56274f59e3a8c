"""The findings as a TID 1500 measurement report, with one measurement group an eye."""

from typing import Any

from highdicom import sr
from pydicom import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code
from pydicom.uid import generate_uid

from drgrade.datasets.cases import GRADE_NAMES
from drgrade.grading.results import Result
from drgrade.imaging.dicom import MANUFACTURER
from drgrade.pacs.findings import Findings, plain, quality_of, side_of, unusable
from drgrade.pacs.identity import Reference
from drgrade.runtime.bundle import NOTICE

SCHEME = "99DRGRADE"  # for the concepts that have no standard code that we could confirm
DEVICE_UID = "2.25.171405239176930415580432271874036553407"
TITLE = Code("REPORT", SCHEME, "Diabetic retinopathy grading")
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
NO_UNITS = Code("1", "UCUM", "no units")
LATERALITY = {"left": codes.SCT.Left, "right": codes.SCT.Right}


def structured_report(findings: Findings, study: str, common: dict[str, Any]) -> Dataset:
    device = sr.DeviceObserverIdentifyingAttributes(DEVICE_UID, name=MANUFACTURER)
    context = sr.ObservationContext(observer_device_context=sr.ObserverContext(codes.DCM.Device, device))
    groups = [_group(findings, eye, number) for number, eye in enumerate(findings.eyes, 1)]
    root = sr.MeasurementReport(context, procedure_reported=TITLE, imaging_measurements=groups)[0]

    # A system that reads only this code must not clear a patient who was examined in part.
    referral = _answer(findings.refer) if findings.refer or findings.complete else codes.SCT.Undetermined
    summary = sr.ContainerContentItem(Code("C0034375", "UMLS", "Qualitative Evaluations"), relationship_type="CONTAINS")
    summary.ContentSequence = sr.ContentSequence(
        [
            sr.CodeContentItem(REFER, referral, "CONTAINS"),
            *map(_comment, [findings.headline, *findings.notes, NOTICE]),
        ]
    )
    root.ContentSequence.append(summary)
    return sr.Comprehensive3DSR(
        evidence=[_stand_in(study, source) for source in findings.sources.values()],
        content=root,
        is_complete=True,
        previous_versions=[_stand_in(study, earlier) for earlier in findings.replaced("SR")] or None,
        **common,
    )


def _group(findings: Findings, eye: Result, number: int) -> sr.MeasurementsAndQualitativeEvaluations:
    model = findings.model
    parameters = [f"sha256={model['checksum']}", f"referral_threshold={findings.threshold:.6g}"]
    chances = (
        [*zip(P_GRADES, eye.probabilities, strict=True), (P_REFERABLE, eye.p_referable)] if eye.probabilities else []
    )
    group = sr.MeasurementsAndQualitativeEvaluations(
        tracking_identifier=sr.TrackingIdentifier(generate_uid(None), f"{number}: {side_of(eye)}"),
        finding_sites=[sr.FindingSite(codes.SCT.Eye, LATERALITY.get(eye.eye))],
        algorithm_id=sr.AlgorithmIdentification(plain(model["name"]), plain(model["version"]), parameters),
        measurements=[sr.Measurement(name, round(chance or 0.0, 6), NO_UNITS) for name, chance in chances],
        qualitative_evaluations=[
            sr.QualitativeEvaluation(GRADE, GRADE_CODES[eye.grade]),
            sr.QualitativeEvaluation(REFER, _answer(eye.refer)),
            sr.QualitativeEvaluation(codes.DCM.QualityAssessment, _quality(eye)),
        ],
        source_images=[
            sr.SourceImageForMeasurementGroup(source.sop_class, source.instance)
            for source in findings.references(eye.views)
        ],
    )
    group[0].ContentSequence.append(_comment(quality_of(eye)))
    return group


def _quality(eye: Result) -> Code:
    if eye.grade is None:
        return codes.DCM.UnusableQualityRendersImageUnusable
    if unusable(eye):
        return codes.DCM.UsableDoesNotMeetTheQualityControlStandard
    return codes.DCM.UsableMeetsTheQualityControlStandard


def _answer(yes: bool) -> Code:
    return codes.SCT.Yes if yes else codes.SCT.No


def _comment(text: str) -> sr.TextContentItem:
    return sr.TextContentItem(codes.DCM.Comment, text, "CONTAINS")


def _stand_in(study: str, reference: Reference) -> Dataset:
    """An object with no patient: highdicom raises on absent or odd identity, so the real one is copied in later."""
    dataset = Dataset()
    dataset.StudyInstanceUID, dataset.SeriesInstanceUID = study, reference.series
    dataset.SOPClassUID, dataset.SOPInstanceUID = reference.sop_class, reference.instance
    for keyword in ("PatientID", "PatientName", "PatientBirthDate", "PatientSex", "AccessionNumber", "StudyID"):
        setattr(dataset, keyword, None)
    dataset.StudyDate = dataset.StudyTime = None
    return dataset
