"""What a lesion model learns from, and how it is scored."""

import numpy as np
import pytest
import torch
from PIL import Image

from drgrade.core.heads import ABSENT
from drgrade.datasets.splits import SplitPlan
from drgrade.datasets.synthetic import draw_fundus
from drgrade.imaging.cache import Cache
from drgrade.imaging.prepare import Preprocessing
from drgrade.models.processes import TorchProcessGroup
from drgrade.models.segmenter import on_photograph
from drgrade.training.lesions import LesionBatch, LesionData
from drgrade.training.losses import LesionLoss
from drgrade.training.patches import LoadPatches


@pytest.fixture(scope="module")
def data(eyes, tmp_path_factory):
    """One source that marks two classes, one that marks one, and healthy eyes."""
    folders = []
    for first, kinds in ((100, ("MA", "EX")), (200, ("MA",))):
        folders.append(folder := tmp_path_factory.mktemp("masks"))
        for number in range(4):
            picture, mask = draw_fundus(3, first + number, 160)[:2]
            picture.save(folder / f"p{number}.png")
            for kind in kinds:
                Image.fromarray(np.asarray(mask)).save(folder / f"p{number}_{kind}.png")
    cache, plan = Cache(Preprocessing(128)), SplitPlan(0.25, 0)
    return LesionData(folders, cache, plan, TorchProcessGroup("cpu"), patches=8, healthy_dir=eyes, healthy_eyes=5)


def test_a_class_that_a_source_never_marks_teaches_nothing_there(data):
    torch.manual_seed(0)
    batch = torch.utils.data.default_collate(
        [LoadPatches(data, 64)(path) for path in (data.masked[0], data.masked[-1])]
    )
    _, labels = LesionBatch(data)(batch)
    assert data.classes == ("microaneurysm", "hard_exudate") and (labels[1, 1] == ABSENT).all() and labels[0].min() == 0
    logits = torch.zeros(labels.shape, requires_grad=True)
    LesionLoss()(logits, labels).backward()
    assert logits.grad.flatten(2).any(2).tolist() == [[True, True], [True, False]]


def test_healthy_eyes_teach_what_is_no_lesion_and_some_are_given_lesions(data):
    torch.manual_seed(0)
    healthy = [eye for eye in data.eyes if not data.lesions.masks[eye.views[0].path]]
    assert len(healthy) == 5 and {eye.grade for eye in healthy} == {0} and None in data.train
    patches = [LoadPatches(data, 128)(None) for _ in range(20)]
    originals = [torch.tensor(data.cache.load(path).pixels).permute(2, 0, 1) for path in data.healthy]
    untouched = [any(torch.equal(it["image"], original) for original in originals) for it in patches]
    assert untouched == [not it["label"].any() for it in patches] and 3 < sum(untouched) < 17


def test_a_label_is_the_share_of_a_pixel_that_a_lesion_covers_and_maps_back_onto_it(data):
    path = data.masked[0]
    prepared, coverage = data.cache.load(path), data.coverage(path)[..., 0]
    truth = data.lesions.read(path, prepared.size) & 1 > 0
    back = on_photograph(coverage.astype(np.float32) / 255, prepared.box, prepared.size).clip(0)
    assert back.sum() == pytest.approx(truth.sum(), rel=0.05) and truth[back > 0.7].mean() > 0.95


def test_the_lesion_loss_has_the_value_and_gradient_of_its_formula():
    torch.manual_seed(0)
    logits = (30 * torch.randn(3, 2, 8, 8, dtype=torch.float64) ** 3).requires_grad_()
    labels = torch.rand_like(logits).round(decimals=1)
    labels[1, 0] = -1
    known = (labels >= 0).double()
    found, wanted = logits.sigmoid() * known, labels * known
    dice = (2 * (found * wanted).sum((0, 2, 3)) + 1) / ((found**2 + wanted**2).sum((0, 2, 3)) + 1)
    plain = 1 - dice.mean() + 2 * torch.nn.functional.binary_cross_entropy_with_logits(logits, wanted, known)
    ours = LesionLoss()(logits, labels)
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(*(torch.autograd.grad(loss, logits)[0] for loss in (ours, plain)))
