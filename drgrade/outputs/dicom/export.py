"""Write the service's DICOM results for files that `drgrade grade` has graded."""

import logging
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path

from ...core.reasons import Reason
from ...core.results import Patient
from ...intake.photographs import tags_in
from ...storage import digest, replacing
from ..summary import Summary
from .identity import Reference, bad_uid, read_header, study_key
from .objects import objects_of
from .study import Study

log = logging.getLogger(__name__)


def write_dicom(patients: Iterable[Patient], summarise: Callable[[Patient], Summary], folder: Path) -> set[str]:
    """Write `folder/<study>/{report,capture,pdf}.dcm` for each DICOM study, and return those folders' names."""
    written: set[str] = set()
    for patient in patients:
        for key, sources in _studies(patient).items():
            key = digest(key, patient.id, patient.visit)[:16] if key in written else key
            written.add(key)
            for kind, (_, content) in objects_of(Study(**vars(summarise(patient)), sources=sources))[0].items():
                with replacing(folder / key / f"{kind}.dcm") as draft:
                    draft.write_bytes(content)
    return written


def _studies(patient: Patient) -> dict[str, dict[Path, Reference]]:
    """The patient's DICOM files by study. A list can make one visit of several, and each then gets its result."""
    studies: dict[str, dict[Path, Reference]] = {}
    for view in (view for eye in (*patient.eyes, *patient.aside) for view in eye.views):
        if view.problem is Reason.CONFLICT:
            log.warning("No DICOM result names %s: %s.", view.path, view.detail)
        elif tags_in(view.path):
            with warnings.catch_warnings(action="ignore"):
                header = read_header(view.path)
                if missing := bad_uid(header):
                    log.warning("No DICOM result names %s: it has no valid %s.", view.path, missing)
                else:
                    studies.setdefault(study_key(header), {})[view.path] = Reference.to(header)
    return studies
