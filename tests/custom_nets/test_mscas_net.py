import copy
import math

import pytest
import timm
import torch
import yaml
from safetensors.torch import save_file

from custom_nets import Baseline, MSCASNet
from custom_nets.depthwise import speed_up_depthwise
from tests.support import ROOT


def literal_attention(query, key, value, answer, side):
    """Eq. 13 and 18, a head and a pair of cells at a time."""
    reach, outputs = answer.position.reach, []
    for head in range(answer.heads):
        part = slice(32 * head, 32 * head + 32)
        logits = query[:, part] @ key[:, part].T / 32**0.5
        for i in range(side * side):
            for j in range(side * side):
                offset = (i // side - j // side + reach) * (2 * reach + 1) + i % side - j % side + reach
                logits[i, j] += answer.position.table[head, offset]
        outputs.append(logits.softmax(1) @ value[:, part])
    return torch.cat(outputs, 1)


def literal(net, photograph):
    fine, middle, coarse = (scale[0] for scale in net.backbone(photograph[None]))
    side, levels = len(coarse), []
    for scale, align, size in zip((coarse, middle, fine), net.align, (1, 2, 4), strict=True):
        scale = align.norm(scale)
        patches = [
            scale[r * size : (r + 1) * size, c * size : (c + 1) * size] for r in range(side) for c in range(side)
        ]
        levels.append(
            torch.stack([torch.einsum("hwc,ochw->o", patch, align.conv.weight) + align.conv.bias for patch in patches])
        )
    for index, block in enumerate(net.refine):
        x, answer = levels[index], block.answer
        levels[index] = literal_attention(
            x @ block.query.weight.T, x @ answer.key.weight.T, x @ answer.value.weight.T, answer, side
        )
    fused, query = levels[0], levels[0] @ net.fuse.query.weight.T
    for x, answer in zip(levels[1:], (net.fuse.middle, net.fuse.fine), strict=True):
        fused = fused + literal_attention(query, x @ answer.key.weight.T, x @ answer.value.weight.T, answer, side)
    return net.classifier.weight @ fused.mean(0) + net.classifier.bias


def test_logits_are_those_of_the_papers_equations():
    torch.manual_seed(0)
    net = MSCASNet("nano").double().eval()
    for name, parameter in net.named_parameters():
        if name.endswith("table"):
            torch.nn.init.normal_(parameter)
    photographs = torch.randn(2, 3, 96, 96, dtype=torch.float64)
    with torch.no_grad():
        torch.testing.assert_close(net(photographs), torch.stack([literal(net, one) for one in photographs]))


def test_one_cell_counts_for_more_in_logsumexp_pooling_than_in_the_mean():
    fused = torch.zeros(1, 64, 16, 16)
    fused[0, :, 3, 4] = 12
    for pooling, expected in (("mean", 12 / 256), ("logsumexp", 12 - math.log(256))):
        net = MSCASNet("nano", pooling=pooling)
        torch.testing.assert_close(
            net.forward_head(fused), net.classifier(torch.full((1, 64), expected)), atol=0.02, rtol=0
        )


@pytest.mark.parametrize(("size", "stride", "side"), [(7, 1, 9), (5, 1, 8), (5, 2, 8), (5, 2, 9), (3, 2, 8), (3, 2, 7)])
def test_fast_depthwise_gradients_are_pytorchs(size, stride, side):
    usual = torch.nn.Conv2d(6, 6, size, stride, size // 2, groups=6, bias=stride == 1)
    fast, inputs, gradients = copy.deepcopy(usual), torch.randn(2, 6, side, side + 3, requires_grad=True), []
    speed_up_depthwise(fast)
    for layer in (usual, fast):
        gradients.append(torch.autograd.grad(layer(inputs).square().sum(), [inputs, *layer.parameters()]))
    assert type(fast) is not type(usual)
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("variant", "low", "high"), [("base", 105e6, 115e6), ("tiny", 31e6, 32e6)])
def test_both_sizes_have_the_parameters_that_the_paper_implies(variant, low, high):
    with torch.device("meta"):
        net = MSCASNet() if variant == "base" else MSCASNet(variant)
    assert low < sum(parameter.numel() for parameter in net.parameters()) < high


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"self_attention": False},
        {"cross_attention": False},
        {"self_attention": False, "cross_attention": False},
        {"channel_attention": True},
        {"backbone": "test_resnet"},
        {"checkpointing": True},
        {"qk_norm": True, "shortcuts": True},
    ],
)
def test_every_form_learns_whole_and_its_map_averages_to_its_logits(options):
    net, photographs = MSCASNet("nano", **options), torch.randn(2, 3, 96, 128)
    net(photographs).square().sum().backward()
    assert [name for name, parameter in net.named_parameters() if parameter.grad is None] == []
    logits, maps = net.eval().explain(photographs)
    assert maps.shape == (2, 5, 3, 4)
    torch.testing.assert_close(logits, net(photographs))


def test_a_backbone_loads_from_a_local_folder(tmp_path):
    weights = timm.create_model("test_resnet").state_dict()
    save_file(weights, tmp_path / "model.safetensors")
    net = MSCASNet("nano", backbone="test_resnet", pretrained=str(tmp_path))
    assert torch.equal(net.backbone.state_dict()["conv1.0.weight"], weights["conv1.0.weight"])
    with pytest.raises(ValueError, match="holds neither"):
        MSCASNet("nano", pretrained=str(tmp_path / "nothing"))


@pytest.mark.parametrize("backbone", ["test_resnet", "test_vit"])
def test_a_multi_view_baseline_ignores_an_absent_view(backbone):
    net, views = Baseline(backbone, num_views=3, in_channels=4, image_size=64), torch.randn(2, 3, 4, 64, 64)
    present = torch.tensor([[True, False, True], [True, True, True]])
    other = views.clone()
    other[0, 1] = 9
    for mode in (True, False):
        torch.testing.assert_close(net.train(mode)(views, present), net(other, present))
    logits, maps = net.explain(views)
    torch.testing.assert_close(logits, maps.mean((1, 3, 4)))


@pytest.mark.parametrize("overlay", sorted(ROOT.glob("configs/baselines/models/*.yaml")), ids=lambda path: path.stem)
def test_each_of_the_papers_baselines_takes_four_views(overlay):
    with torch.device("meta"):
        net = Baseline(yaml.safe_load(overlay.read_text())["backbone"], num_views=4, in_channels=4, image_size=224)
        logits, maps = net.explain(torch.zeros(2, 4, 4, 224, 224))
    assert logits.shape == (2, 5) and maps.shape[:3] == (2, 4, 5)
