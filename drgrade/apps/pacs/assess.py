"""From a study in the spool to its result."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image
from pydicom import Dataset

from ...core.eyes import Eye, Side, View
from ...core.reasons import Reason
from ...core.results import Result, ViewResult
from ...grading.decide import decide, decide_patients
from ...grading.grader import Grader
from ...imaging.prepare import Crop
from ...intake.eyes import describe, group
from ...intake.names import Named
from ...intake.photographs import Photograph
from ...intake.tags import MANUFACTURER, tags_of
from ...outputs.dicom.capture import SIDE
from ...outputs.dicom.identity import Reference, read_header
from ...outputs.dicom.objects import objects_of
from ...outputs.dicom.study import Study
from ...outputs.hl7 import result_message
from ...outputs.overlays import shrunk
from .jobs import GradingFailed, Job, JobResult
from .settings import Settings

PATIENT = "this study's"  # stands for the patient, since these results outlive the images
ROUTE = ("sending_facility", "receiving_application", "receiving_facility")
CARRIED = "Some images were graded for an earlier result and have since been deleted."


def assess(job: Job, grader: Grader, settings: Settings | None = None) -> JobResult:
    pictures: dict[Path, Image.Image] = {}

    def keep(result: Result, crops: Sequence[Crop | None]) -> None:
        decided = any(view.decisive for view in result.views)
        for view, crop in zip(result.views, crops, strict=True):
            if crop and (view.decisive or not decided):
                pictures[view.path] = shrunk(crop.source, SIDE)

    if not job.held:
        raise GradingFailed("its result is out of date, and nothing is left to say whose it is; withdraw it by hand")
    graded = list(grader.grade(_eyes([path for path in job.photographs if path in job.held]), keep))
    results = _with_earlier(graded, job, grader)
    (patient,) = decide_patients(_with_absent(results, job, grader), unreceived=bool(job.missing))[1]
    study = Study(
        patient=patient,
        model=grader.bundle.identity,
        thresholds=grader.thresholds,
        pictures=pictures,
        remarks=(CARRIED,) * bool(job.photographs.keys() - job.held),
        sources=job.photographs or job.moved,
        others=job.held,
        number=job.number,
        replaces=tuple(dict.fromkeys([*job.replaces, *_superseded(job)])),
    )
    objects, pdf = objects_of(study)
    message = None
    if settings and settings.hl7 and tags_of(header := read_header(study.identity)).patient:
        route = settings.ae_title, *(getattr(settings.hl7, name) for name in ROUTE)
        control_id, content = result_message(study, header, pdf, job.study, route)
        message = Reference("", control_id, ""), content
    return JobResult(tuple(results), patient.action, objects, message)


def _with_absent(results: Sequence[Result], job: Job, grader: Grader) -> list[Result]:
    """A photograph that never came keeps its eye from being cleared. One that has moved away is named as withdrawn."""

    def decided(side: Side, views: Sequence[ViewResult]) -> Result:
        return decide(Eye("", (), side, PATIENT), views, grader.thresholds)

    unreceived = ViewResult(Path(), problem=Reason.NOT_RECEIVED)
    eyes = [
        decided(it.eye, [*it.views, unreceived]) if {it.eye, Side.UNKNOWN} & {*job.missing} else it for it in results
    ]
    withdrawn = [ViewResult(path, problem=Reason.WITHDRAWN) for path in job.moved]
    return eyes + [decided(Side.UNKNOWN, withdrawn)] * bool(withdrawn)


def _eyes(paths: Sequence[Path]) -> list[Eye]:
    """The spool has settled that these are of one study and one patient id."""
    found = [describe(path, path.parent) or Photograph(View(path), path.name) for path in paths]
    if len({it.person for it in found} - {""}) > 1:
        raise GradingFailed("its images have one patient id and different names; correct them and send them again")
    own = [replace(it, named=Named(PATIENT, it.named.side), person="", label="") for it in found]
    return [replace(eye, name="") for eye in group(own)]


def _with_earlier(graded: Sequence[Result], job: Job, grader: Grader) -> list[Result]:
    """Deleted images still count, or one late view of a sick eye could replace its grade with a healthy one."""
    results = list(graded)
    for earlier in job.earlier:
        if gone := [view for view in earlier.views if view.path in job.photographs and view.path not in job.held]:
            late = next((result for result in results if result.eye == earlier.eye != Side.UNKNOWN), None)
            if late:
                results.remove(late)
            views = [*(late.views if late else ()), *gone]
            results.append(decide(Eye("", (), earlier.eye, PATIENT), views, grader.thresholds))
    return results


def _superseded(job: Job) -> list[Reference]:
    """Current drgrade reports from another spool, if this result covers every image that they did."""
    reports = [header for header in map(read_header, job.returned) if header.get("Manufacturer") == MANUFACTURER]
    images = {reference.instance for reference in job.photographs.values()}
    replaced = {instance for report in reports for instance in _listed(report, "PredecessorDocumentsSequence")}
    return [
        Reference.to(report)
        for report in reports
        if report.SOPInstanceUID not in replaced
        and _listed(report, "CurrentRequestedProcedureEvidenceSequence") <= images
    ]


def _listed(report: Dataset, keyword: str) -> set[str]:
    return {
        item.ReferencedSOPInstanceUID
        for study in report.get(keyword, [])
        for series in study.ReferencedSeriesSequence
        for item in series.ReferencedSOPSequence
    }
