"""Write the service's DICOM results for files that `drgrade grade` has graded."""

import logging
import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from drgrade.grading.grader import Grader
from drgrade.grading.results import Result
from drgrade.imaging.dicom import tags_of
from drgrade.imaging.read import is_dicom
from drgrade.pacs.findings import Findings
from drgrade.pacs.identity import Reference, bad_uid, read_header, study_key
from drgrade.pacs.objects import objects_of
from drgrade.storage import replacing

log = logging.getLogger(__name__)


def write_dicom(results: Sequence[Result], grader: Grader, folder: Path) -> int:
    """Write `folder/<study>/{report,capture,pdf}.dcm` for each DICOM study, and return how many there were."""
    studies: dict[str, list[Result]] = defaultdict(list)
    sources: dict[str, dict[Path, Reference]] = defaultdict(dict)
    for result in results:
        try:
            key, references = _place(result)
        except ValueError as error:
            log.warning("No DICOM result for %s: %s.", result.views[0].path, error)
            continue
        if references:
            studies[key].append(result)
            sources[key] |= references
    for key, eyes in studies.items():
        findings = Findings(tuple(eyes), sources[key], grader.bundle.identity, grader.calibration.threshold)
        for kind, (_, content) in objects_of(findings).items():
            with replacing(folder / key / f"{kind}.dcm") as draft:
                draft.write_bytes(content)
    return len(studies)


def _place(result: Result) -> tuple[str, dict[Path, Reference]]:
    """The eye's study and DICOM files. A list of cases can join files that their own tags keep apart."""
    keys, references = set(), {}
    for path in (view.path for view in result.views):
        try:
            if not path.is_file() or not is_dicom(path):
                continue
            with warnings.catch_warnings(action="ignore"):
                header = read_header(path)
                missing, side = bad_uid(header), tags_of(header).eye
        except Exception:  # pydicom raises many kinds of error on damaged files.
            raise ValueError("its DICOM header cannot be read") from None
        if missing:
            raise ValueError(f"it has no valid {missing}")
        if len({side, result.eye} - {"unknown"}) > 1:
            raise ValueError(f"it is listed as a {result.eye} eye and tagged as a {side} one")
        keys.add(study_key(header))
        references[path] = Reference.to(header)
    if len(keys) > 1:
        raise ValueError("the eye's files belong to different patients or studies")
    return keys.pop() if keys else "", references
