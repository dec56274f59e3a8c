"""One photograph, in every form that a camera may send it."""

import io
import subprocess
import sys

import numpy as np
import pydicom
import pytest
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate
from pydicom.pixels import convert_color_space

from drgrade.api import Case, View
from drgrade.apps.pacs.receive import TRANSFER_SYNTAXES
from drgrade.imaging.read import UnreadableImage, read_photograph
from drgrade.intake.tags import tags_of
from tests.pacs.camera import jpeg_of, new_uid, photograph, picture, saved, store, with_pixels
from tests.pacs.hospital import REPORT
from tests.pacs.programs import run
from tests.pacs.reading import eyes_in

JPEG = jpeg_of(picture(), quality=98, subsampling=0)
PIXELS = np.asarray(Image.open(io.BytesIO(JPEG)))
YBR = convert_color_space(PIXELS, "RGB", "YBR_FULL")


def plain(pixels=PIXELS, colours="RGB", bits=8):
    dataset = with_pixels(photograph("1.2", None), pixels, colours, bits)
    if bits > 8:
        dataset.SOPClassUID = uid.OphthalmicPhotography16BitImageStorage
    return dataset


def changed(dataset, **tags):
    dataset.update(tags)
    return dataset


def planar(pixels, colours):
    return changed(plain(pixels, colours), PlanarConfiguration=1, PixelData=pixels.transpose(2, 0, 1).tobytes())


def packed(syntax, source=None, **options):
    dataset = source or plain()
    dataset.compress(syntax, **options)
    return dataset


def halved_chroma():
    pairs = YBR.reshape(-1, 2, 3)
    data = np.column_stack([pairs[:, 0, 0], pairs[:, 1, 0], pairs[:, :, 1:].mean(1).round()]).astype(np.uint8)
    return changed(plain(), PhotometricInterpretation="YBR_FULL_422", PixelData=data.tobytes())


def unmarked(stream):
    """Without the JFIF or Adobe segment that says which colour space it is in."""
    assert stream[2:4] in (b"\xff\xe0", b"\xff\xee")
    return stream[:2] + stream[4 + int.from_bytes(stream[4:6]) :]


def labelled_rgb(stream):
    return photograph("1.2", None, stream, PhotometricInterpretation="RGB")


def rgb_with_numbered_channels():
    channels = jpeg_of(Image.merge("YCbCr", Image.fromarray(PIXELS).split()), quality=100, subsampling=0)
    return labelled_rgb(unmarked(channels))


def palette():
    image = Image.fromarray(PIXELS).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=8)
    dataset = plain(np.asarray(image), "PALETTE COLOR")
    for colour, table in zip(("Red", "Green", "Blue"), np.reshape(image.getpalette(), (-1, 3)).T, strict=True):
        dataset.add_new(f"{colour}PaletteColorLookupTableDescriptor", "US", [len(table), 0, 16])
        dataset.add_new(f"{colour}PaletteColorLookupTableData", "OW", (table * 257).astype("<u2").tobytes())
    return dataset


def deep(bits):
    return plain(np.rint(PIXELS / 255 * (2**bits - 1)).astype(np.uint16), bits=bits)


# Each form, and the mean error in levels that its own losses explain.
FORMS = {
    "uncompressed": (plain, 0),
    "planar": (lambda: planar(PIXELS, "RGB"), 0),
    "YBR": (lambda: plain(YBR, "YBR_FULL"), 0.5),
    "planar YBR": (lambda: planar(YBR, "YBR_FULL"), 0.5),
    "YBR 4:2:2": (halved_chroma, 1),
    "palette": (palette, 2.5),
    "12 bit": (lambda: deep(12), 0),
    "16 bit": (lambda: deep(16), 0),
    "JPEG": (lambda: photograph("1.2", None, JPEG), 0),
    "YCbCr JPEG labelled RGB": (lambda: labelled_rgb(JPEG), 0),
    "unmarked YCbCr JPEG labelled RGB": (lambda: labelled_rgb(unmarked(JPEG)), 0),
    "subsampled JPEG labelled RGB": (lambda: labelled_rgb(unmarked(jpeg_of(picture(), quality=98))), 1.5),
    "RGB JPEG": (lambda: labelled_rgb(jpeg_of(Image.fromarray(PIXELS), quality=100, keep_rgb=True)), 0.5),
    "unmarked RGB JPEG": (rgb_with_numbered_channels, 0.5),
    "RLE": (lambda: packed(uid.RLELossless), 0),
    "RLE YBR": (lambda: packed(uid.RLELossless, plain(YBR, "YBR_FULL")), 0.5),
    "JPEG-LS": (lambda: packed(uid.JPEGLSLossless), 0),
    "JPEG-LS YBR": (lambda: packed(uid.JPEGLSLossless, plain(YBR, "YBR_FULL")), 0.5),
    "JPEG-LS 16 bit": (lambda: packed(uid.JPEGLSLossless, deep(16)), 0),
    "JPEG-LS labelled planar": (lambda: changed(packed(uid.JPEGLSLossless), PlanarConfiguration=1), 0),
    "JPEG-LS near lossless": (lambda: packed(uid.JPEGLSNearLossless, jls_error=1), 1),
    "JPEG 2000": (lambda: packed(uid.JPEG2000Lossless), 0),
    "JPEG 2000 16 bit": (lambda: packed(uid.JPEG2000Lossless, deep(16)), 0),
    "JPEG 2000 labelled planar": (lambda: changed(packed(uid.JPEG2000Lossless), PlanarConfiguration=1), 0),
    "JPEG 2000 RCT": (lambda: packed(uid.JPEG2000Lossless, changed(plain(), PhotometricInterpretation="YBR_RCT")), 0),
    "JPEG 2000 ICT": (
        lambda: packed(uid.JPEG2000, changed(plain(), PhotometricInterpretation="YBR_ICT"), j2k_cr=[4]),
        1,
    ),
}
BY_DCMTK = {
    "implicit": (plain, ["dcmconv", "+ti"], 0),
    "big endian": (plain, ["dcmconv", "+tb"], 0),
    "big endian 16 bit": (lambda: deep(12), ["dcmconv", "+tb"], 0),
    "JPEG lossless": (plain, ["dcmcjpeg", "+el"], 0),
    "JPEG lossless SV1": (plain, ["dcmcjpeg", "+e1"], 0),
    "JPEG lossless YBR": (lambda: plain(YBR, "YBR_FULL"), ["dcmcjpeg", "+e1"], 0.5),
    "JPEG lossless planar": (lambda: planar(PIXELS, "RGB"), ["dcmcjpeg", "+e1"], 0),
    "JPEG lossless 16 bit": (lambda: deep(16), ["dcmcjpeg", "+e1"], 0),
    "DCMTK's RGB JPEG": (plain, ["dcmcjpeg", "+eb", "+cr", "+q", "100"], 0.5),
    "JPEG-LS by line": (plain, ["dcmcjpls", "+il"], 0),
    "JPEG-LS by plane": (plain, ["dcmcjpls", "+in"], 0),
    "DCMTK's RLE": (lambda: planar(PIXELS, "RGB"), ["dcmcrle"], 0),
}


def written(form, folder):
    if form in FORMS:
        make, error = FORMS[form]
        return saved([make()], folder)[0], error
    make, command, error = BY_DCMTK[form]
    run(*command, saved([make()], folder)[0], folder / "converted")
    return folder / "converted", error


@pytest.mark.parametrize("form", [*FORMS, *BY_DCMTK])
def test_every_encoding_gives_the_colours_of_the_jpeg(form, tmp_path):
    path, error = written(form, tmp_path)
    assert np.abs(np.asarray(read_photograph(path).image).astype(int) - PIXELS).mean() <= error


def test_the_service_gives_the_jpegs_grade_in_every_encoding(ward, grader, tmp_path):
    service, archive = ward
    (tmp_path / "eye.jpg").write_bytes(JPEG)
    (expected,) = grader.grade([Case("eye", (View(tmp_path / "eye.jpg"),))])
    assert expected.status == "graded"
    study, forms, datasets = new_uid(), {}, []
    for number, form in enumerate([*FORMS, *BY_DCMTK]):
        path, error = written(form, tmp_path / str(number))
        datasets.append(changed(pydicom.dcmread(path), StudyInstanceUID=study, SOPInstanceUID=new_uid()))
        forms[datasets[-1].SOPInstanceUID] = form, error
    assert {dataset.file_meta.TransferSyntaxUID for dataset in datasets} == set(TRANSFER_SYNTAXES)
    assert store(service.port, datasets) == [0] * len(datasets)
    service.reached(study)
    eyes = eyes_in(archive.of(study, REPORT)[-1])
    assert len(eyes) == len(forms)
    for eye in eyes:
        form, error = forms[eye.images.pop()]
        assert eye.grade == expected.grade, form
        if not error:
            assert eye.probabilities == pytest.approx(expected.probabilities, abs=1e-5), form


def test_monochrome1_is_shown_the_right_way_round(tmp_path):
    (path,) = saved([plain(255 - PIXELS[..., 1], "MONOCHROME1")], tmp_path)
    assert (np.asarray(read_photograph(path).image)[..., 0] == PIXELS[..., 1]).all()


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ({"NumberOfFrames": 3}, "3 frames"),
        ({"Rows": 60000, "Columns": 60000}, "megapixels"),
        ({"PixelData": encapsulate([JPEG[: len(JPEG) // 2]])}, "damaged"),
    ],
)
def test_a_file_that_is_not_one_whole_photograph_says_why(tags, cause, tmp_path):
    (path,) = saved([changed(photograph("1.2"), **tags)], tmp_path)
    with pytest.raises(UnreadableImage, match=cause):
        read_photograph(path)


@pytest.mark.parametrize(
    ("image", "series", "eye"),
    [("L", "R", "left"), (None, "R", "right"), ("", "L", "left"), ("B", "L", "unknown"), (None, None, "unknown")],
)
def test_an_images_own_side_outranks_its_series(image, series, eye):
    assert tags_of(photograph("1.2", image, Laterality=series)).side == eye


def test_reading_dicom_and_asking_for_help_need_no_pacs_library():
    code = "import sys, drgrade.imaging.dicom, drgrade.apps.pacs.commands; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"highdicom", "pynetdicom", "reportlab", "dicomweb_client", "torch"} & set(loaded)
