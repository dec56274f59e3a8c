from types import SimpleNamespace

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from drgrade.core.eyes import Eye
from drgrade.datasets.splits import SplitPlan
from drgrade.imaging.cache import Cache
from drgrade.imaging.prepare import Preprocessing
from drgrade.models.processes import TorchProcessGroup
from drgrade.parallel import ProcessGroup
from drgrade.training.augment import Augmentation
from drgrade.training.batches import GradingBatch
from drgrade.training.checkpoint import Checkpoint
from drgrade.training.data import GradingData
from drgrade.training.losses import GradeLoss, HeadsLoss
from drgrade.training.optimisation import Learner, Schedule
from drgrade.training.pasting import LesionPasting
from drgrade.training.sampling import EpochSampler, sample_weights


def test_each_loss_is_its_definition():
    logits, grades, counts = torch.randn(6, 5), torch.tensor([0, 0, 0, 0, 2, 4]), [4, 0, 1, 0, 1]
    losses = {
        kind: GradeLoss(kind, counts)(logits, grades).mean() for kind in ("plain", "weighted", "focal", "ordinal")
    }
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


def test_a_head_learns_nothing_from_a_row_that_lacks_its_label():
    logits = torch.randn(3, 6, requires_grad=True)
    labels = {"grade": torch.tensor([2, -1, 0]), "oedema": torch.tensor([1, 0, -1])}
    HeadsLoss(["grade", "oedema"], GradeLoss("ordinal", [1] * 5))(logits, labels).backward()
    assert (logits.grad != 0).tolist() == [[True] * 6, [False] * 5 + [True], [True] * 5 + [False]]


def test_balancing_gives_sources_a_like_mix_and_an_epoch_shows_each_sample_as_often_as_its_weight():
    eyes = [
        Eye("", (), grade=grade, source=source)
        for source, sick in (("a", 20), ("b", 70))
        for grade in [2] * sick + [0] * (100 - sick)
    ]
    data = SimpleNamespace(train=[SimpleNamespace(eye=eye) for eye in eyes], eyes=eyes, grade_counts=[110, 0, 90, 0, 0])
    weights = sample_weights(data, {"b": 0.5}, balance=True)
    assert weights[:20].sum() / 100 == pytest.approx(weights[100:170].sum() / 50) and weights.sum() == pytest.approx(
        150
    )
    sampler, shown = EpochSampler(eyes, ProcessGroup(), 0, weights), np.zeros(200)
    for epoch in range(200):
        sampler.set_epoch(epoch)
        shown += np.bincount(list(sampler), minlength=200)
    assert shown / 200 == pytest.approx(weights, abs=0.1)


def test_a_mask_moves_with_its_view():
    torch.manual_seed(0)
    images = torch.zeros(64, 4, 64, 64)
    images[:, :, 20, 37] = 255
    moved = Augmentation(outline=0)(images)[0].flatten(2)
    assert (moved[:, 3].amax(1) > 50).all() and len(moved[:, 3].argmax(1).unique()) > 20
    assert (moved[:, 3].gather(1, moved[:, 1].argmax(1, keepdim=True)) > 40).all()


def test_view_dropout_hides_views_but_never_all_and_never_shows_an_absent_one():
    torch.manual_seed(0)
    present = torch.tensor([[True, False, True, True]] * 300)
    batch = {"image": torch.zeros(300, 12, 2, 2, dtype=torch.uint8), "present": present, "label": torch.zeros(300, 1)}
    (kept,) = GradingBatch(SimpleNamespace(num_views=4, heads=["grade"]), view_dropout=0.8)(batch, "cpu")[2]
    assert kept.any(1).all() and not kept[:, 1].any() and kept.float().mean() < 0.45


def test_only_healthy_eyes_get_lesions_and_never_those_of_held_out_eyes(eyes):
    data = GradingData(eyes, Cache(Preprocessing(128)), SplitPlan(), TorchProcessGroup())
    pasting = LesionPasting(eyes, data, share=1)
    assert len(pasting.donors) == sum(case.grade > 0 for case in data.of("train"))
    images, grades = torch.ones(40, 3, 128, 128), torch.tensor([0, 1] * 20)
    labels = {"grade": grades.clone()}
    masks, _ = pasting(images, labels)
    changed = (images != 1).flatten(1).any(1)
    assert changed.any() and not changed[1::2].any() and torch.equal(masks.flatten(1).any(1), changed)
    assert torch.equal(labels["grade"] != grades, changed) and 2 in labels["grade"]


def test_the_papers_schedules():
    def rates(kind, epochs):
        optimizer = torch.optim.SGD([torch.zeros(1)], lr=1)
        scheduler = Schedule(optimizer, kind, 0, None).scheduler(10, 110)
        return [scheduler.step_update(10 * epoch) or optimizer.param_groups[0]["lr"] for epoch in epochs]

    assert rates("warm_restarts", (0, 2, 4, 8, 12, 20, 28)) == pytest.approx([1, 0.5, 1, 0.5, 1, 0.5, 1])
    assert rates("exponential", [2.5]) == pytest.approx([0.81]) and rates("constant", [50]) == [1]


def test_the_best_epoch_is_neither_an_undefined_first_nor_a_worse_later_one(tmp_path):
    evaluator = SimpleNamespace()
    checkpoint = Checkpoint(tmp_path, Learner(torch.nn.Linear(1, 1), TorchProcessGroup()), None, evaluator, 0, None)
    for epoch, score in enumerate([float("nan"), 0.2, 0.6, float("nan"), 0.4], 1):
        evaluator.state = SimpleNamespace(metrics={"score": score}, key_metric_name="score", epoch=epoch)
        checkpoint.judge()
    assert (checkpoint.best["epoch"], checkpoint.best["since"]) == (3, 2)


def test_biases_norms_and_position_tables_do_not_decay():
    from custom_nets import MSCASNet
    from drgrade.models.processes import TorchProcessGroup
    from drgrade.training.optimisation import Learner

    network = MSCASNet(variant="nano", image_size=64, pretrained=False)
    groups = Learner(network, TorchProcessGroup("cpu")).parameter_groups(1e-3, 3, 0.05)
    decay = {parameter: group["weight_decay"] for group in groups for parameter in group["params"]}
    for name, parameter in network.named_parameters():
        assert (decay[parameter] == 0) == (parameter.ndim < 2 or name.endswith("table")), name


@pytest.mark.parametrize("seed", range(5))
def test_a_borrowed_view_is_of_another_eye_that_is_known_to_be_no_sicker(seed):
    torch.manual_seed(seed)
    data = SimpleNamespace(heads=("grade", "oedema"), num_views=3, cache=Cache(Preprocessing()))
    labels = torch.tensor([[0, 0], [2, 0], [1, 1], [4, -1], [3, 1], [-1, 1]])
    present = torch.eye(3, dtype=torch.bool).repeat(2, 1)
    pixels = (present * torch.arange(1, 7)[:, None]).repeat_interleave(3, 1)[..., None, None].byte()
    batch = {"image": pixels, "present": present, "label": labels}
    images, given, (shown,), _ = GradingBatch(data, borrowed_views=1)(batch)
    own = GradingBatch(data)(batch)[0][present]
    assert given["grade"].tolist() == labels[:, 0].tolist() and torch.equal(images[present], own)
    assert shown.sum(1).tolist() == [1, 3, 3, 3, 3, 3]
    for eye, allowed in enumerate(((), (0,), (0,), (0, 1, 2, 4), (0, 1, 2), (0, 1, 2, 4))):
        for view in images[eye, shown[eye] & ~present[eye]]:
            assert any(torch.equal(view, own[lender]) for lender in allowed)


def test_a_derived_view_fills_only_empty_slots_with_part_of_the_eyes_own_retina():
    data = SimpleNamespace(heads=("grade",), num_views=2, cache=Cache(Preprocessing(lighting=False)))
    pixels = torch.zeros(2, 2, 3, 32, 32, dtype=torch.uint8)
    pixels[0, 1], pixels[1, 0], pixels[1, 1] = 50, 100, 150
    present = torch.tensor([[False, True], [True, True]])
    batch = {"image": pixels.flatten(1, 2), "present": present, "label": torch.zeros(2, 1)}
    images, _, (shown,), _ = GradingBatch(data, derived_views=1)(batch)
    plain = GradingBatch(data)(batch)[0]
    assert shown.all() and torch.equal(images[present], plain[present])
    assert 0.3 < (images[0, 0] == plain[0, 1]).float().mean() < 0.75
