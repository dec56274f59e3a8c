"""A bundle's calibration holds only for the pixels that it was fitted on, so these figures must never move."""

import numpy as np
import pytest

from drgrade import api
from drgrade.imaging.prepare import Preprocessing, read_crop

pytestmark = pytest.mark.xdist_group("released")

# The field's box, the green channel at 16 evenly spread pixels, and each channel's deviation.
PIXELS = {
    224: (
        [0.0073, 0.0049, 0.991, 0.9914],
        [128, 41, 166, 128, 111, 155, 137, 126, 77, 130, 133, 122, 128, 154, 34, 128],
        [15.41, 24.83, 18.68],
    ),
    512: (
        [0.0073, 0.0049, 0.9917, 0.9921],
        [128, 54, 164, 128, 108, 154, 133, 126, 64, 123, 135, 115, 128, 152, 29, 128],
        [15.81, 24.86, 18.92],
    ),
}
LOGITS = [6.0172, 1.4425, 0.8713, -3.987, -4.2551]
TEMPERATURE, BIAS = 1.13699, [0.187, -0.19184, -0.22095, -0.08455, 0.31034]


@pytest.mark.parametrize("side", PIXELS)
def test_the_first_preprocessing_gives_its_pixels(side, photograph):
    box, green, deviation = PIXELS[side]
    crop = read_crop(photograph, settings := Preprocessing(side, version=1))
    pixels = crop.pixels(settings)
    assert crop.field.box == pytest.approx(box, abs=1e-4)
    assert pixels[side // 8 :: side // 4, side // 8 :: side // 4, 1].ravel().tolist() == pytest.approx(green, abs=1)
    assert pixels.std((0, 1)).tolist() == pytest.approx(deviation, abs=0.02)


def test_the_first_shipped_grader_gives_its_logits(release, photograph):
    grader = api.Grader(release.folder / "bundles/mscas_net", precision="fp32")
    (result,) = grader.grade([api.Case("eye", (api.View(photograph),))])
    logits = TEMPERATURE * (np.log(result.probabilities) - BIAS)
    assert (logits - logits[0]).tolist() == pytest.approx(np.subtract(LOGITS, LOGITS[0]).tolist(), abs=5e-3)


@pytest.fixture(scope="session")
def photograph(retina, tmp_path_factory):
    path = tmp_path_factory.mktemp("cc0") / "retina.png"
    retina.save(path, compress_level=1)
    return path
