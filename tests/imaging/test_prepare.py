import os

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from drgrade.imaging import cache as caching
from drgrade.imaging.cache import Cache
from drgrade.imaging.field import find_field
from drgrade.imaging.prepare import Preprocessing, cut_mask, in_pixels, read_crop

QUICK = settings(max_examples=40, deadline=None, derandomize=True, database=None)


@QUICK
@given(
    surround=st.sampled_from([(0, 0, 0), (12, 12, 12), (128, 128, 128), (255, 255, 255)]),
    field=st.sampled_from([(200, 90, 30), (45, 22, 10)]),
    margins=st.tuples(*[st.integers(0, 150)] * 4),
    clipped=st.integers(0, 60),
    marks=st.booleans(),
)
def test_the_field_is_found_whatever_surrounds_it(surround, field, margins, clipped, marks):
    disc = Image.new("RGB", (500, 500), surround)
    ImageDraw.Draw(disc).ellipse((0, 0, 499, 499), field)
    if marks:  # a camera's notch, and burnt-in text
        ImageDraw.Draw(disc).rectangle((410, 70, 440, 100), field)
        ImageDraw.Draw(disc).text((3, 62), "OD 45", (250, 250, 0), font_size=14)
    picture = ImageOps.expand(disc.crop((0, clipped, 500, 500 - clipped)), margins, surround)
    left, top = margins[:2]
    expected = (left, top, left + 500, top + 500 - 2 * clipped)
    assert in_pixels(find_field(picture).box, picture.size) == pytest.approx(expected, abs=6)


def test_a_black_surround_on_a_white_border_is_seen_through(retina):
    inner = retina.resize((400, 400))
    padded = ImageOps.expand(inner, 100, "white")
    expected = [edge + 100 for edge in in_pixels(find_field(inner).box, inner.size)]
    assert in_pixels(find_field(padded).box, padded.size) == pytest.approx(expected, abs=2)


@pytest.mark.parametrize("size", [(1, 1), (3, 500), (300, 200)])
def test_a_black_picture_of_any_shape_still_gives_a_crop(size, tmp_path):
    Image.new("RGB", size).save(tmp_path / "a.png")
    assert read_crop(tmp_path / "a.png", Preprocessing(64)).pixels(Preprocessing(64)).shape == (64, 64, 3)


def test_lighting_correction_removes_exposure_and_uneven_light(retina, tmp_path):
    pixels = np.asarray(retina.resize((500, 500)))
    shaded = pixels * np.linspace(0.45, 0.9, 500)[:, None]
    crops = []
    for index, version in enumerate((pixels, shaded.astype(np.uint8))):
        Image.fromarray(version).save(tmp_path / f"{index}.png")
        crops.append(read_crop(tmp_path / f"{index}.png", Preprocessing()).pixels(Preprocessing()).ravel())
    assert np.corrcoef(crops)[0, 1] > 0.9


@QUICK
@given(row=st.integers(105, 895), column=st.integers(205, 1295), side=st.sampled_from([32, 224, 1024]))
def test_a_one_pixel_lesion_survives_scaling_and_keeps_its_place(row, column, side):
    mask = np.zeros((1000, 1500), np.uint8)
    mask[row, column] = 4
    cut = cut_mask(mask, (200 / 1500, 0.1, 1300 / 1500, 0.9), side)
    assert cut.shape == (side, side) and cut.max() == 4
    assert np.argwhere(cut).mean(0) == pytest.approx([(row - 100) / 800 * side, (column - 200) / 1100 * side], abs=1.6)


def test_the_cache_decodes_once_and_notices_changes_and_damage(retina, tmp_path, monkeypatch):
    decoded = []
    monkeypatch.setattr(caching, "read_crop", lambda *arguments: decoded.append(1) or read_crop(*arguments))
    path, folder = tmp_path / "a.bmp", tmp_path / "cache"
    retina.resize((200, 200)).save(path)
    first = Cache(Preprocessing(64), folder).load(path).pixels
    assert (Cache(Preprocessing(64), folder).load(path).pixels == first).all() and len(decoded) == 1

    next(folder.glob("*/*")).write_bytes(b"cut short")
    assert (Cache(Preprocessing(64), folder).load(path).pixels == first).all()
    assert (Cache(Preprocessing(64, lighting=False), folder).load(path).pixels != first).any()

    before = path.stat()
    ImageOps.mirror(retina.resize((200, 200))).save(path)  # the same size, and below the same time
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (Cache(Preprocessing(64), folder).load(path).pixels != first).any()
