import copy

import pytest
import torch

from custom_nets import WGLIN, LesionNet, MSCASNet
from custom_nets.convolutions import MaskedBatchNorm
from custom_nets.dropout import Residual, speed_up_dropout
from custom_nets.wavelets import Haar, LibraryWavelet
from tests.custom_nets.literal_wglin import literal

SMALL = {"depth": 2, "width": 36, "heads": 2, "dropout": 0.0, "drop_path": 0.0}
FORMS = [
    {},
    *({"branches": branch} for branch in ("local", "global")),
    *({"interaction": kind} for kind in ("add", "concatenate", None)),
    *({"fusion": stage} for stage in ("stage1", "stage2", None)),
    {"band": "ll"},
    {"shared_views": True},
    {"wavelet": "db2"},
    {"checkpointing": True},
    {"num_views": 2, "in_channels": 3},
]


def build(**options):
    torch.manual_seed(0)
    net = WGLIN(**SMALL | options)
    return net, torch.randn(3, options.get("num_views", 4), options.get("in_channels", 4), 64, 64)


@pytest.mark.parametrize("projected", [False, True])
def test_outputs_and_gradients_are_those_of_the_papers_equations(projected):
    net, views = build(projected_query=projected)
    assert projected == any("stage2.views.0.key" in name for name in net.state_dict())
    net(views)  # gives batch norm statistics of its own
    with torch.no_grad():
        net.global_head.stage2.query.mul_(100)  # so that attention is far from uniform
        net.alpha.fill_(0.7)
    net.eval()
    ours, theirs = net(views), torch.stack([literal(net, eye) for eye in views])
    torch.testing.assert_close(ours, theirs, atol=1e-5, rtol=1e-4)
    gradients = (torch.autograd.grad(logits.square().sum(), list(net.parameters())) for logits in (ours, theirs))
    for (name, _), a, b in zip(net.named_parameters(), *gradients, strict=True):
        assert (a - b).norm() <= 2e-3 * b.norm() + 1e-7, name


@pytest.mark.parametrize("band", range(4))
def test_our_haar_is_the_librarys(band):
    x, change = torch.randn(2, 3, 8, 12), torch.randn(2, 3, 4, 6)
    ours, theirs = Haar(), LibraryWavelet("haar")
    torch.testing.assert_close(ours.read(x, band), theirs.read(x, band))
    torch.testing.assert_close(ours.add(x, band, change), theirs.add(x, band, change))


@pytest.mark.parametrize("options", FORMS, ids=str)
def test_an_eye_depends_on_its_present_views_alone_and_every_parameter_learns(options):
    net, views = build(**options)
    present = torch.ones(views.shape[:2], dtype=torch.bool)
    present[0, 1] = present[2, 0] = False
    spoilt = torch.where(present[:, :, None, None, None], views, torch.nan)
    twin = copy.deepcopy(net)
    logits = net(views, present)
    torch.testing.assert_close(logits, twin(spoilt, present))
    torch.testing.assert_close(net.state_dict(), twin.state_dict())
    logits.square().sum().backward()
    assert [name for name, weight in net.named_parameters() if weight.grad is None or not weight.grad.any()] == []

    logits, maps = net.eval().explain(spoilt, present)
    for eye in range(3):
        torch.testing.assert_close(net(views[eye, None], present[eye, None])[0], logits[eye], atol=1e-4, rtol=0)
        torch.testing.assert_close(maps[eye, present[eye]].mean((0, 2, 3)), logits[eye], atol=1e-4, rtol=0)


def test_an_absent_view_leaves_no_mark_through_its_own_weights():
    net, views = build()
    present = torch.tensor([[True, True, False, True]] * 3)
    net(views, present).square().sum().backward()
    own = [weight.grad for name, weight in net.named_parameters() if ".views.2." in name]
    assert own and not any(gradient.any() for gradient in own)


def test_with_shared_weights_neither_order_nor_empty_slots_change_a_result():
    (four, views), two = build(shared_views=True), build(shared_views=True, num_views=2)[0]
    two.load_state_dict(four.state_dict())
    present = torch.tensor([[False, True, False, True]] * 3)
    torch.testing.assert_close(four.eval()(views, present), two.eval()(views[:, [3, 1]]), atol=1e-5, rtol=0)


def test_masked_batch_norm_is_batch_norm_of_the_present_views():
    x, present = torch.randn(6, 5, 4, 4) * 3 + 2, torch.tensor([1.0, 0, 1, 1, 0, 1])
    ours, theirs = MaskedBatchNorm(5), torch.nn.BatchNorm2d(5)
    torch.testing.assert_close(ours(x, present)[present > 0], theirs(x[present > 0]))
    torch.testing.assert_close((ours.running_mean, ours.running_var), (theirs.running_mean, theirs.running_var))


def test_the_default_is_the_papers_network_and_an_eye_is_alike_in_any_batch():
    net, views = WGLIN().eval(), torch.randn(2, 4, 4, 64, 64)
    assert (len(net.blocks), net.tokens.class_token.shape[-1]) == (8, 576)
    with torch.no_grad():
        torch.testing.assert_close(net(views)[:1], net(views[:1]), atol=1e-4, rtol=0)


@pytest.mark.parametrize("share", [0.1, 0.75])
def test_quick_dropout_drops_its_share_at_every_place_in_a_draw_and_keeps_the_mean(share):
    torch.manual_seed(0)
    speed_up_dropout(layer := torch.nn.Dropout(share))
    ones = torch.ones(40_001, 3, requires_grad=True)
    (left := layer(ones)).sum().backward()
    assert type(layer) is not torch.nn.Dropout and left.unique().tolist() == pytest.approx([0, 1 / (1 - share)])
    assert [(left.flatten()[at::4] == 0).float().mean() for at in range(4)] == pytest.approx([share] * 4, abs=0.01)
    assert torch.equal(ones.grad, left) and torch.equal(layer.eval()(ones), ones)


def test_patches_are_the_same_in_training_and_inference():
    tokens, local = build()[0].tokens, torch.randn(2, 4, 8, 12)
    torch.testing.assert_close(tokens.train()(local), tokens.eval()(local))


@pytest.mark.parametrize("samples", [1, 2, 32])
@pytest.mark.parametrize("quick", [False, True])
def test_stochastic_depth_drops_its_share_of_samples_and_keeps_the_mean(quick, samples):
    torch.manual_seed(0)
    residual, weight, added, computed = Residual(0, 0.75), torch.ones((), requires_grad=True), [], 0
    if quick:
        speed_up_dropout(residual)
    inputs = torch.arange(1.0, samples + 1)[:, None].repeat(1, 3)
    for _ in range(2048 // samples):
        chosen, rows = residual.choose(inputs)
        change = residual(inputs, weight * chosen, rows) - inputs
        assert torch.autograd.grad(change.sum(), weight)[0] == change.sum()  # even if no sample was kept
        added.append(change / inputs)
        computed += len(chosen)
    assert torch.cat(added).unique().tolist() == [0, 4] and 0.9 < torch.cat(added).mean() < 1.1
    assert (computed < 600) == (quick and samples == 32)
    assert torch.equal(residual.eval()(inputs, *residual.choose(inputs)), 2 * inputs)


@pytest.mark.parametrize("bfloat16", [False, True])
def test_recomputed_blocks_skip_the_same_samples_again(bfloat16):
    gradients = []
    for checkpointing in (False, True):
        net, views = build(dropout=0.1, drop_path=0.5, checkpointing=checkpointing)
        speed_up_dropout(net)
        with torch.autocast("cpu", enabled=bfloat16):
            logits = net(views)
        gradients.append(torch.autograd.grad(logits.square().sum(), list(net.parameters())))
    torch.testing.assert_close(*gradients)


def test_wrong_arguments_and_shapes_are_named():
    with pytest.raises(ValueError, match="choose one of 'll'"):
        WGLIN(band="HH")
    with pytest.raises(ValueError, match=r"Expected \(batch, 4"):
        build()[0](torch.zeros(1, 2, 4, 64, 64))


@pytest.mark.parametrize("name", ["wglin", "mscas", "lesions"])
def test_training_compiles_to_one_graph_in_bfloat16(name):
    net, inputs = {
        "wglin": (
            WGLIN(**SMALL | {"depth": 1}),
            (torch.randn(2, 4, 4, 32, 32), torch.tensor([[True, False, True, True], [False, True, False, False]])),
        ),
        "mscas": (MSCASNet("nano"), (torch.randn(2, 3, 64, 64),)),
        "lesions": (LesionNet("test_resnet"), (torch.randn(2, 3, 32, 32),)),
    }[name]
    with torch.autocast("cpu", torch.bfloat16):
        logits = torch.compile(net, fullgraph=True, backend="eager")(*inputs)
    logits.float().sum().backward()
    assert all(weight.grad.isfinite().all() for weight in net.parameters())
