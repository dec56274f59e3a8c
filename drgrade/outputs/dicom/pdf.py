"""The patient's letter, wrapped as a DICOM Encapsulated PDF."""

from typing import Any

from highdicom.base import SOPClass
from highdicom.sr import CodedConcept
from pydicom import Dataset, uid

from ..letter import Letter, letters
from .identity import Reference, identity_lines
from .structured_report import TITLE
from .study import Study


def encapsulated_pdf(study: Study, header: Dataset, common: dict[str, Any]) -> Dataset:
    study_uid = header.StudyInstanceUID
    document = SOPClass(study_uid, sop_class_uid=uid.EncapsulatedPDFStorage, modality="DOC", **common)
    content = letters([Letter(study, identity_lines(header), study.number)])
    document.ConversionType, document.BurnedInAnnotation, document.AcquisitionDateTime = "WSD", "YES", None
    document.DocumentTitle, document.ConceptNameCodeSequence = TITLE.meaning, [CodedConcept.from_code(TITLE)]
    document.VerificationFlag, document.MIMETypeOfEncapsulatedDocument = "UNVERIFIED", "application/pdf"
    document.SourceInstanceSequence = [source.item() for source in dict.fromkeys(study.sources.values())]
    if replaced := study.replaced("PDF"):
        document.PredecessorDocumentsSequence = [_predecessor(study_uid, earlier) for earlier in replaced]
    document.EncapsulatedDocument = content + b"\0" * (len(content) % 2)
    document.EncapsulatedDocumentLength = len(content)
    return document


def _predecessor(study_uid: str, earlier: Reference) -> Dataset:
    series, item = Dataset(), Dataset()
    series.SeriesInstanceUID, series.ReferencedSOPSequence = earlier.series, [earlier.item()]
    item.StudyInstanceUID, item.ReferencedSeriesSequence = study_uid, [series]
    return item
