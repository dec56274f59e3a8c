import struct
import zlib

import nibabel
import numpy as np
import pytest
from PIL import Image

from drgrade.imaging.read import UnreadableImage, read_photograph

TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_90",
    7: "TRANSVERSE",
    8: "ROTATE_270",
}


@pytest.fixture(scope="module")
def picture(retina):
    return retina.resize((300, 300)).crop((0, 30, 300, 270))


def png(path, width, height, rows=b"", depth=8):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, 2, 0, 0, 0))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def with_alpha(image):
    image = image.copy()
    image.putalpha(128)
    return image


def nifti(array):
    return lambda image, path: nibabel.save(
        nibabel.Nifti1Image(array(np.asarray(image).swapaxes(0, 1).copy()), np.eye(4)), path
    )


def deep(image, path):
    png(path, *image.size, b"".join(b"\0" + row.tobytes() for row in (np.asarray(image, "u2") * 257).astype(">u2")), 16)


WRITERS = {
    "a.png": Image.Image.save,
    "a.TIF": Image.Image.save,
    "a.bmp": Image.Image.save,
    "a.jpg": lambda image, path: image.save(path, quality=98),
    "png named.jpg": lambda image, path: image.save(path, "PNG"),
    "alpha.png": lambda image, path: with_alpha(image).save(path),
    "cmyk.jpg": lambda image, path: image.convert("CMYK").save(path, quality=98),
    "cmyk.tif": lambda image, path: image.convert("CMYK").save(path),
    "deep.png": deep,
    "bytes.nii.gz": nifti(lambda pixels: pixels),
    "float.nii": nifti(lambda pixels: (pixels / np.float32(255))[:, :, None, None]),
    "deep.nii": nifti(lambda pixels: pixels.astype("u2") * 257),
    "rgb.nii": nifti(lambda pixels: pixels.view([(name, "u1") for name in "RGB"])),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_picture(name, picture, tmp_path):
    WRITERS[name](picture, tmp_path / name)
    found = read_photograph(tmp_path / name)
    assert found.size == picture.size
    assert np.abs(np.asarray(found.image, int) - np.asarray(picture)).mean() < 1.5


def test_a_palette_picture_gives_exactly_its_palettes_colours(picture, tmp_path):
    indexed = picture.quantize()
    indexed.save(tmp_path / "a.png")
    colours = np.reshape(indexed.getpalette(), (-1, 3))[np.asarray(indexed)]
    assert np.array_equal(read_photograph(tmp_path / "a.png").image, colours)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
@pytest.mark.parametrize("orientation", TURNS)
def test_exif_rotation_is_undone_at_any_scale(orientation, suffix, picture, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture.transpose(Image.Transpose[TURNS[orientation]]).save(tmp_path / f"a.{suffix}", exif=exif, quality=98)
    found = read_photograph(tmp_path / f"a.{suffix}", min_side=100)
    assert (found.size, found.image.size) == ((300, 240), (150, 120))
    assert np.abs(np.asarray(found.image, int) - np.asarray(picture.reduce(2))).mean() < 1.5


def test_sixteen_bit_grey_keeps_its_levels(picture, tmp_path):
    grey = np.asarray(picture)[..., 0]
    Image.fromarray(grey.astype("u2") * 257).save(tmp_path / "a.png")
    assert (np.asarray(read_photograph(tmp_path / "a.png").image)[..., 1] == grey).all()


def test_bad_files_are_refused_with_their_cause(picture, tmp_path):
    picture.save(tmp_path / "whole.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:3000])
    (tmp_path / "empty.png").touch()
    (tmp_path / "text.jpg").write_text("an error page")
    png(tmp_path / "huge.png", 20_000, 10_001)
    picture.save(tmp_path / "pages.tif", save_all=True, append_images=[picture])
    nibabel.save(nibabel.Nifti1Image(np.zeros((8, 8, 8), "u1"), np.eye(4)), tmp_path / "volume.nii")
    causes = {"cut.jpg": "truncated", "empty.png": "is empty", "text.jpg": "not a JPEG",
              "huge.png": "200 megapixels", "pages.tif": "several",
              "volume.nii": "volume", "gone.jpg": "No such file"}  # fmt: skip
    for name, cause in causes.items():
        with pytest.raises(UnreadableImage, match=cause):
            read_photograph(tmp_path / name)
