"""The three DICOM objects that make up a study's result."""

import io
import warnings
from typing import Any

from highdicom.coding_schemes import CodingSchemeIdentificationItem
from pydicom import Dataset
from pydicom.uid import ExplicitVRLittleEndian, generate_uid

from ... import __version__
from ...intake.tags import MANUFACTURER
from .capture import secondary_capture
from .identity import Reference, copy_identity, read_header
from .pdf import encapsulated_pdf
from .structured_report import SCHEME, structured_report
from .study import Study

FIRST_SERIES = 9001  # after any camera's


def objects_of(study: Study) -> tuple[dict[str, tuple[Reference, bytes]], bytes]:
    """The files by kind, each with new UIDs and in a series of its own; and the PDF by itself."""

    def common(offset: int, description: str) -> dict[str, Any]:
        return {
            "series_instance_uid": generate_uid(None),
            "series_number": FIRST_SERIES + 3 * (study.number - 1) + offset,
            "series_description": description + (f", result {study.number}" if study.number > 1 else ""),
            "sop_instance_uid": generate_uid(None),
            "instance_number": 1,
            "manufacturer": MANUFACTURER,
            "manufacturer_model_name": MANUFACTURER,
            "software_versions": __version__,
            "transfer_syntax_uid": ExplicitVRLittleEndian,
            "content_qualification": "RESEARCH",
            "coding_schemes": [CodingSchemeIdentificationItem(SCHEME, name="drgrade's own codes")],
        }

    with warnings.catch_warnings(action="ignore"):  # pydicom quotes odd values, which may be a patient's name.
        header = read_header(study.identity)
        study_uid = header.StudyInstanceUID
        datasets = {
            "report": structured_report(study, study_uid, common(0, "DR grading report")),
            "capture": secondary_capture(study, study_uid, common(1, "DR grading heat map")),
            "pdf": encapsulated_pdf(study, header, common(2, "DR grading summary")),
        }
        files = {kind: (Reference.to(dataset), _file(dataset, study)) for kind, dataset in datasets.items()}
        return files, datasets["pdf"].EncapsulatedDocument[: datasets["pdf"].EncapsulatedDocumentLength]


def _file(dataset: Dataset, study: Study) -> bytes:
    copy_identity(study.identity, dataset)
    file = io.BytesIO()
    dataset.save_as(file, enforce_file_format=True)
    return file.getvalue()
