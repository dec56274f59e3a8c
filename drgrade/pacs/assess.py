"""From a study in the spool to its result."""

from collections.abc import Sequence
from dataclasses import replace

from pydicom import Dataset

from drgrade.datasets.eyes import group_files
from drgrade.grading.grader import Grader
from drgrade.grading.results import Result
from drgrade.imaging.dicom import MANUFACTURER
from drgrade.pacs.findings import Findings, severity
from drgrade.pacs.identity import Reference, read_header
from drgrade.pacs.jobs import Job, Outcome
from drgrade.pacs.objects import objects_of

CARRIED = "some were graded for an earlier result and have since been deleted"


def assess(job: Job, grader: Grader) -> Outcome:
    held = [path for path in job.photographs if path not in job.deleted]
    # A case is named after its patient, and these results outlive the images.
    graded = [replace(result, case="") for result in grader.grade(group_files(held, held[0].parent))]
    results = tuple(_with_earlier(graded, job))
    replaces = tuple(dict.fromkeys([*job.replaces, *_superseded(job)]))
    model, threshold = grader.bundle.identity, grader.calibration.threshold
    findings = Findings(results, job.photographs, model, threshold, job.number, replaces)
    return Outcome(results, objects_of(findings))


def _with_earlier(graded: Sequence[Result], job: Job) -> list[Result]:
    """Deleted images still count, or one late view of a sick eye could replace its grade with a healthy one."""
    results = list(graded)
    for earlier in job.earlier:
        gone = [replace(view, reason=view.reason or CARRIED) for view in earlier.views if view.path in job.deleted]
        if not gone:
            continue
        late = next((result for result in results if result.eye == earlier.eye != "unknown"), None)
        if late is None:
            results.append(replace(earlier, views=tuple(gone)))
            continue
        worse = max(late, earlier, key=severity)
        views = [replace(view, decisive=view.decisive and worse is late) for view in late.views]
        views += [replace(view, decisive=view.decisive and worse is earlier) for view in gone]
        whole = all(view.status == "graded" for view in views)
        status = worse.status if worse.grade is None else "graded" if whole else "partial"
        results[results.index(late)] = replace(worse, views=tuple(views), status=status)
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
