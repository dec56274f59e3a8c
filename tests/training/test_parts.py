from types import SimpleNamespace

import pytest
import torch
import torch.nn.functional as F

from drgrade.datasets.splits import SplitPlan
from drgrade.imaging.cache import Cache
from drgrade.imaging.prepare import Preprocessing
from drgrade.training.augment import Augmentation
from drgrade.training.batches import GradingBatch
from drgrade.training.checkpoint import Checkpoint
from drgrade.training.data import GradingData
from drgrade.training.losses import GradeLoss
from drgrade.training.optimisation import Learner, Schedule
from drgrade.training.pasting import LesionPasting
from drgrade.models.processes import TorchProcessGroup


def test_each_loss_is_its_definition():
    logits, grades, counts = torch.randn(6, 5), torch.tensor([0, 0, 0, 0, 2, 4]), [4, 0, 1, 0, 1]
    losses = {kind: GradeLoss(kind, counts)(logits, grades) for kind in ("plain", "weighted", "focal", "ordinal")}
    right = logits.softmax(1)[range(6), grades]
    worse = logits.softmax(1).flip(1).cumsum(1).flip(1)[:, 1:]
    questions = F.binary_cross_entropy(worse, (grades[:, None] >= torch.arange(1, 5)).float(), reduction="sum") / 6
    expected = {
        "plain": F.cross_entropy(logits, grades),
        "weighted": F.cross_entropy(logits, grades, torch.tensor([0.25, 1, 1, 1, 1])),
        "focal": -((1 - right) ** 2 * right.log()).mean(),
        "ordinal": (F.cross_entropy(logits, grades) + questions) / 2,
    }
    torch.testing.assert_close(losses, expected)


def test_a_mask_moves_with_its_view():
    torch.manual_seed(0)
    images = torch.zeros(64, 4, 64, 64)
    images[:, :, 20, 37] = 255
    moved = Augmentation(outline=0)(images).flatten(2)
    assert (moved[:, 3].amax(1) > 50).all() and len(moved[:, 3].argmax(1).unique()) > 20
    assert (moved[:, 3].gather(1, moved[:, 1].argmax(1, keepdim=True)) > 40).all()


def test_view_dropout_hides_views_but_never_all_and_never_shows_an_absent_one():
    torch.manual_seed(0)
    present = torch.tensor([[True, False, True, True]] * 300)
    batch = {"image": torch.zeros(300, 4, 2, 2, 3, dtype=torch.uint8), "present": present, "label": torch.zeros(300)}
    (kept,) = GradingBatch(SimpleNamespace(num_views=4), view_dropout=0.8)(batch, "cpu")[2]
    assert kept.any(1).all() and not kept[:, 1].any() and kept.float().mean() < 0.45


def test_only_healthy_eyes_get_lesions_and_never_those_of_held_out_eyes(eyes):
    data = GradingData(eyes, Cache(Preprocessing(128)), SplitPlan(), TorchProcessGroup())
    pasting = LesionPasting(eyes, data, share=1)
    assert len(pasting.layers) == sum(case.grade > 0 for case in data.of("train"))
    images, grades = torch.ones(40, 3, 128, 128), torch.tensor([0, 1] * 20)
    pasted, relabelled = pasting(images, grades)
    changed = (pasted != images).flatten(1).any(1)
    assert changed.any() and not changed[1::2].any() and torch.equal(relabelled, torch.where(changed, 2, grades))


def test_the_papers_schedules():
    optimizer = torch.optim.SGD([torch.zeros(1)])
    restarts, decay = (Schedule(optimizer, kind, 0, None) for kind in ("warm_restarts", "exponential"))
    assert [restarts.factor(epoch, 110) for epoch in (0, 2, 4, 8, 12, 20, 28)] == pytest.approx(
        [1, 0.5, 1, 0.5, 1, 0.5, 1]
    )
    assert decay.factor(2.5, 40) == pytest.approx(0.81)


def test_the_best_epoch_is_neither_an_undefined_first_nor_a_worse_later_one(tmp_path):
    evaluator = SimpleNamespace()
    checkpoint = Checkpoint(tmp_path, Learner(torch.nn.Linear(1, 1), TorchProcessGroup()), None, evaluator, 0, None)
    for epoch, score in enumerate([float("nan"), 0.2, 0.6, float("nan"), 0.4], 1):
        evaluator.state = SimpleNamespace(metrics={"score": score}, key_metric_name="score", epoch=epoch)
        checkpoint.judge()
    assert (checkpoint.best["epoch"], checkpoint.best["since"]) == (3, 2)
