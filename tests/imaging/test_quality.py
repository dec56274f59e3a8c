import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter
from skimage import data

from drgrade.datasets.synthetic import draw_fundus
from drgrade.imaging import quality
from drgrade.imaging.prepare import read_crop
from drgrade.parallel import in_threads


def covered(image, colour):
    image = image.copy()
    ImageDraw.Draw(image).rectangle((0, 0, image.width, 0.65 * image.height), colour)
    return image


def disc(image, noise):
    picture = Image.new("RGB", image.size)
    ImageDraw.Draw(picture).ellipse((8, 8, image.width - 8, image.height - 8), (215, 105, 30))
    pixels = np.asarray(picture)
    return Image.fromarray(
        (pixels + np.random.default_rng(0).normal(0, noise, pixels.shape) * (pixels > 0)).clip(0, 255).astype("u1")
    )


def green_only(image):
    return Image.fromarray(np.asarray(image) * np.array([0, 1, 0], "u1"))


def fitted(pixels, image):
    return Image.fromarray(pixels).convert("RGB").resize(image.size)


SPOILT = {
    "blurred": (lambda image: image.filter(ImageFilter.GaussianBlur(image.width / 100)), quality.BLURRED),
    "dark": (lambda image: ImageEnhance.Brightness(image).enhance(0.12), quality.DARK),
    "black": (lambda image: Image.new("RGB", image.size), quality.DARK),
    "overexposed": (lambda image: ImageEnhance.Brightness(image).enhance(4), quality.WASHED_OUT),
    "veiled": (lambda image: Image.blend(image, Image.new("RGB", image.size, "white"), 0.75), quality.WASHED_OUT),
    "in shadow": (lambda image: covered(image, "black"), quality.HIDDEN),
    "behind a lid": (lambda image: covered(image, (200, 150, 120)), quality.HIDDEN),
    "grey": (lambda image: image.getchannel("G"), quality.NOT_COLOUR),
    "green": (green_only, quality.NOT_COLOUR),
    "text": (lambda image: fitted(data.page(), image), quality.NOT_COLOUR),
    "face": (lambda image: fitted(data.astronaut()[60:190, 165:285], image), quality.NOT_FUNDUS),
    "coffee": (lambda image: fitted(data.coffee(), image), quality.NOT_FUNDUS),
    "orange disc": (lambda image: disc(image, 0), quality.NOT_FUNDUS),
    "noisy orange disc": (lambda image: disc(image, 6), quality.NOT_FUNDUS),
    "thumbnail": (lambda image: image.resize((64, 64)), quality.TOO_SMALL),
}


def fault(image, path):
    image.save(path)
    return quality.find_fault(read_crop(path, 224))


@pytest.mark.parametrize("side", [224, 900])
@pytest.mark.parametrize("name", SPOILT)
def test_an_unusable_picture_is_refused_with_its_reason(name, side, retina, tmp_path):
    spoil, reason = SPOILT[name]
    assert fault(spoil(retina.resize((side, side))), tmp_path / "a.bmp") == reason


def test_good_pictures_pass(retina, tmp_path):
    without_rim = retina.crop((300, 300, 1100, 1100))
    for image in (
        retina,
        retina.resize((224, 224)),
        without_rim,
        *(draw_fundus(grade, grade)[0] for grade in range(5)),
    ):
        assert fault(image, tmp_path / "a.bmp") == ""


@pytest.mark.parametrize("folder", ["aptos", "idrid/B. Disease Grading", "mfiddr", "originals"])
def test_at_most_two_percent_of_a_real_set_is_refused(folder, real_data):
    paths = [path for path in (real_data / folder).rglob("*") if path.suffix in (".jpg", ".jpeg", ".png")]
    faults = list(in_threads(lambda path: quality.find_fault(read_crop(path, 224)), paths))
    assert paths and sum(map(bool, faults)) <= 0.02 * len(paths)
