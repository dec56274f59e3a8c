"""Photographs as a fundus camera would send them."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pydicom import Dataset, FileMetaDataset, uid
from pydicom.encaps import encapsulate
from pynetdicom import AE, build_context
from pynetdicom.association import Association

from tests.pictures import well


def picture(variant: int = 0, side: int = 512) -> Image.Image:
    return well(variant, side)


def jpeg_of(image: Image.Image, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", **{"quality": 92} | options)
    return file.getvalue()


def new_uid() -> str:
    return uid.generate_uid(None)


def photograph(study: str, side: str | None = "R", image: Image.Image | bytes | None = None, **tags: Any) -> Dataset:
    """An Ophthalmic Photography image in baseline JPEG. A tag given as None is left out."""
    stream = image if isinstance(image, bytes) else jpeg_of(image or picture())
    dataset = Dataset()
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = uid.JPEGBaseline8Bit
    width, height = Image.open(io.BytesIO(stream)).size
    usual = {
        "SOPClassUID": uid.OphthalmicPhotography8BitImageStorage, "SOPInstanceUID": new_uid(), "Modality": "OP",
        "StudyInstanceUID": study, "SeriesInstanceUID": f"{study}.1", "StudyDate": "20260314", "StudyTime": "093000",
        "PatientName": "Quillfeather^Marisol", "PatientID": "MRN-77120", "PatientBirthDate": "19610708",
        "PatientSex": "F", "AccessionNumber": "ACC-1", "StudyID": "1", "ImageType": ["ORIGINAL", "PRIMARY"],
        "ImageLaterality": side, "Rows": height, "Columns": width, "SamplesPerPixel": 3, "PlanarConfiguration": 0,
        "PhotometricInterpretation": "YBR_FULL_422", "BitsAllocated": 8, "BitsStored": 8, "HighBit": 7,
        "PixelRepresentation": 0,
    }  # fmt: skip
    dataset.update({keyword: value for keyword, value in (usual | tags).items() if value is not None})
    dataset.add_new("PixelData", "OB", encapsulate([stream]))
    dataset["PixelData"].is_undefined_length = True
    return dataset


def with_pixels(dataset: Dataset, pixels: np.ndarray, colours: str = "RGB", bits: int = 8) -> Dataset:
    """The same image, holding `pixels` uncompressed."""
    del dataset.PixelData
    dataset.file_meta.TransferSyntaxUID = uid.ExplicitVRLittleEndian
    dataset.set_pixel_data(pixels, colours, bits, generate_instance_uid=False)
    return dataset


def both_eyes(study: str, views: int = 1, side: int = 512, **tags: Any) -> list[Dataset]:
    sides = ["R"] * views + ["L"] * views
    return [photograph(study, eye, picture(number, side), **tags) for number, eye in enumerate(sides)]


def mixed_study(study: str) -> list[Dataset]:
    """As an OCT camera exports it: four photographs, with other kinds of object between them."""
    classes = (
        uid.RawDataStorage,
        uid.OphthalmicOpticalCoherenceTomographyEnFaceImageStorage,
        uid.SurfaceSegmentationStorage,
        uid.MultiFrameTrueColorSecondaryCaptureImageStorage,
        uid.WideFieldOphthalmicPhotographyStereographicProjectionImageStorage,
    )
    pixels, photographs = np.zeros((8, 8, 3), np.uint8), both_eyes(study, 2)
    others = [with_pixels(photograph(study, SOPClassUID=it, Modality="OPT"), pixels) for it in classes]
    return [*photographs[:2], *others, *photographs[2:]]


def saved(datasets: Sequence[Dataset], folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"IM{number:03}" for number in range(len(datasets))]
    for dataset, path in zip(datasets, paths, strict=True):
        dataset.save_as(path, enforce_file_format=True)
    return paths


def call(port: int, datasets: Sequence[Dataset] = (), title: str = "CAMERA", **options: Any) -> Association:
    pairs = {(dataset.SOPClassUID, dataset.file_meta.TransferSyntaxUID) for dataset in datasets}
    contexts = [build_context("1.2.840.10008.1.1"), *(build_context(*pair) for pair in pairs)]
    entity = AE(title)
    entity.maximum_pdu_size = 0
    return entity.associate("127.0.0.1", port, contexts, **{"ae_title": "DRGRADE"} | options)


def store(port: int, datasets: Sequence[Dataset], **options: Any) -> list[int | None]:
    """The status that each got; None if there was no answer."""
    association = call(port, datasets, **options)
    statuses: list[int | None] = []
    for dataset in datasets:
        try:
            statuses.append(association.send_c_store(dataset).get("Status"))
        except RuntimeError:  # The association is gone.
            statuses.append(None)
    association.release()
    return statuses
