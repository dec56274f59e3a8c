"""The three DICOM objects that make up a study's result."""

import io
import warnings
from typing import Any

from highdicom.coding_schemes import CodingSchemeIdentificationItem
from pydicom import Dataset
from pydicom.uid import ExplicitVRLittleEndian, generate_uid

from drgrade import __version__
from drgrade.imaging.dicom import MANUFACTURER
from drgrade.pacs.capture import pictures_of, secondary_capture
from drgrade.pacs.findings import Findings
from drgrade.pacs.identity import Reference, copy_identity, read_header
from drgrade.pacs.pdf import encapsulated_pdf
from drgrade.pacs.structured_report import SCHEME, structured_report

FIRST_SERIES = 9001  # after any camera's


def objects_of(findings: Findings) -> dict[str, tuple[Reference, bytes]]:
    """The files by kind, each with new UIDs and in a series of its own."""

    def common(offset: int, description: str) -> dict[str, Any]:
        return {
            "series_instance_uid": generate_uid(None),
            "series_number": FIRST_SERIES + 3 * (findings.number - 1) + offset,
            "series_description": description + (f", result {findings.number}" if findings.number > 1 else ""),
            "sop_instance_uid": generate_uid(None),
            "instance_number": 1,
            "manufacturer": MANUFACTURER,
            "manufacturer_model_name": MANUFACTURER,
            "software_versions": __version__,
            "transfer_syntax_uid": ExplicitVRLittleEndian,
            "content_qualification": "RESEARCH",
            "coding_schemes": [CodingSchemeIdentificationItem(SCHEME, name="drgrade's own codes")],
        }

    pictures = pictures_of(findings)
    with warnings.catch_warnings(action="ignore"):  # pydicom quotes odd values, which may be a patient's name.
        header = read_header(findings.identity)
        study = header.StudyInstanceUID
        datasets = {
            "report": structured_report(findings, study, common(0, "DR grading report")),
            "capture": secondary_capture(findings, pictures, study, common(1, "DR grading heat map")),
            "pdf": encapsulated_pdf(findings, pictures, header, common(2, "DR grading summary")),
        }
        return {kind: (Reference.to(dataset), _file(dataset, findings)) for kind, dataset in datasets.items()}


def _file(dataset: Dataset, findings: Findings) -> bytes:
    copy_identity(findings.identity, dataset)
    file = io.BytesIO()
    dataset.save_as(file, enforce_file_format=True)
    return file.getvalue()
