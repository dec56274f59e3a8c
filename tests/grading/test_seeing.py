"""What the shipped grader sees, and that it knows when it cannot."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from skimage import data
from sklearn.metrics import cohen_kappa_score, roc_auc_score

from drgrade.api import Action, Eye, Reason, View
from drgrade.datasets.discover import discover
from drgrade.datasets.synthetic import draw_fundus
from drgrade.imaging import quality
from drgrade.imaging.prepare import Preprocessing, read_crop
from tests.pictures import well
from tests.spoilt import SPOILERS, blur, compressed, covered, noise, within


def disc(image, levels):
    picture = Image.new("RGB", image.size)
    ImageDraw.Draw(picture).ellipse((8, 8, image.width - 8, image.height - 8), (215, 105, 30))
    return within(picture, np.asarray(picture) + noise(picture, levels))


def channels(image, order, weights=(1, 1, 1)):
    return Image.fromarray((np.asarray(image)[..., order] * weights).clip(0, 255).astype("u1"))


def fitted(pixels, image):
    return Image.fromarray(pixels).convert("RGB").resize(image.size)


def pair(image):
    return Image.fromarray(np.hstack([image, np.zeros((image.height, 40, 3), "u1"), image]))


PLAIN = {
    "blurred": (lambda it: blur(it, 0.01), Reason.BLURRED),
    "dark": (SPOILERS["dark"], Reason.DARK),
    "black": (lambda it: Image.new("RGB", it.size), Reason.DARK),
    "overexposed": (lambda it: channels(it, [0, 1, 2], 4.0), Reason.HAZY),
    "behind a lid": (lambda it: covered(it, (200, 150, 120), 0.65), Reason.HIDDEN),
    "grey": (lambda it: it.getchannel("G"), Reason.NOT_COLOUR),
    "green": (lambda it: channels(it, [0, 1, 2], (0, 1, 0)), Reason.NOT_COLOUR),
    "text": (lambda it: fitted(data.page(), it), Reason.NOT_COLOUR),
    "red and blue swapped": (lambda it: channels(it, [2, 1, 0]), Reason.SWAPPED_COLOURS),
    "scanned by two lasers": (lambda it: channels(it, [1, 1, 2], (1, 1, 0)), Reason.WIDE_LOOKING),
    "a pair": (pair, Reason.SIDE_BY_SIDE),
    "face": (lambda it: fitted(data.astronaut()[60:190, 165:285], it), Reason.NOT_RETINA),
    "coffee": (lambda it: fitted(data.coffee(), it), Reason.NOT_RETINA),
    "orange disc": (lambda it: disc(it, 0), Reason.NOT_RETINA),
    "noisy orange disc": (lambda it: disc(it, 6), Reason.NOT_RETINA),
    "thumbnail": (lambda it: it.resize((64, 64)), Reason.LOW_DETAIL),
}


def graded(grader, pictures, folder):
    paths = [folder / f"{number}.png" for number in range(len(pictures))]
    for picture, path in zip(pictures, paths, strict=True):
        picture.save(path, compress_level=1)
    return list(grader.grade(Eye(path.name, (View(path),)) for path in paths))


@pytest.mark.parametrize("side", [224, 900])
@pytest.mark.parametrize("name", PLAIN)
def test_the_rules_alone_refuse_a_plain_failure_with_its_reason_and_the_grader_clears_none(
    name, side, grader, tmp_path
):
    spoil, reason = PLAIN[name]
    (result,) = graded(grader, [spoil(well(0, side))], tmp_path)
    assert result.action is not Action.RESCREEN and result.views[0].problem
    look = quality.measure(crop := read_crop(tmp_path / "0.png", Preprocessing()), 224)
    assert (
        quality.plain_fault(crop, look, 224) or quality.exposure_fault(look) or quality.texture_fault(look)
    ) is reason


def test_good_pictures_pass_whatever_their_pigment(grader, retina, tmp_path):
    pictures = [retina, retina.resize((224, 224)), retina.crop((300, 300, 1100, 1100))]
    pictures += [
        channels(retina, [0, 1, 2], (0.35, 0.9, 0.9)),
        *(compressed(draw_fundus(n, n)[0], 95) for n in range(5)),
    ]
    assert [result.status for result in graded(grader, pictures, tmp_path)] == ["graded"] * len(pictures)


def test_spoilt_copies_of_real_severe_eyes_are_not_cleared(grader, real_data, tmp_path):
    eyes = [it for it in discover(real_data / "idrid/B. Disease Grading").eyes if it.split == "test" and it.grade > 2]
    pictures = [Image.fromarray(read_crop(eye.views[0].path, Preprocessing()).resized(800)) for eye in eyes[::8]]
    for name, spoil in SPOILERS.items():
        actions = [it.action for it in graded(grader, list(map(spoil, pictures)), tmp_path)]
        assert actions.count(Action.RESCREEN) <= (name == "spun"), name  # The model card owns to that one miss.


def test_the_shipped_graders_accuracy_on_idrids_test_split(grader, real_data):
    """At a quarter size. New weights bring new figures."""
    eyes = [eye for eye in discover(real_data / "idrid/B. Disease Grading").eyes if eye.split == "test"]
    pairs = [(eye.grade, result) for eye, result in zip(eyes, grader.grade(eyes), strict=True)]
    truths, seen = zip(*((truth, result) for truth, result in pairs if result.findings), strict=True)
    assert len(eyes) == 103 and len(seen) >= 101
    assert roc_auc_score(np.array(truths) >= 2, [result.p_referable for result in seen]) == pytest.approx(
        0.930, abs=0.01
    )
    assert cohen_kappa_score(truths, [result.grade for result in seen], weights="quadratic") == pytest.approx(
        0.745, abs=0.03
    )
    assert np.mean([result.refer for truth, result in pairs if truth >= 2]) >= 0.9


@pytest.mark.parametrize(("folder", "step"), [("aptos", 15), ("mfiddr", 1), ("originals", 1)])
def test_at_most_two_percent_of_a_real_set_is_refused(folder, step, grader, real_data):
    paths = sorted(path for path in (real_data / folder).rglob("*") if path.suffix in (".jpg", ".jpeg", ".png"))[::step]
    results = list(grader.grade(Eye(path.name, (View(path),)) for path in paths))
    assert paths and sum(result.grade is None for result in results) <= 0.02 * len(paths)
