"""Other backbones, their rates, and weights from files."""

import argparse

import pytest
import timm
import torch

from custom_nets import Baseline, MSCASNet
from custom_nets.backbones import ArgumentError
from drgrade.api import load_bundle
from drgrade.models.processes import TorchProcessGroup
from drgrade.training.optimisation import Learner
from tests.support import smoke


@pytest.mark.parametrize("backbone", ["test_vit", "test_convnext", "test_efficientnet", "densenet121"])
def test_the_rate_falls_from_a_backbones_last_layer_to_its_first(backbone):
    network = MSCASNet("mobile", backbone, 32, image_size=64, drop_path=0.1, frozen_stages=1)
    assert network(torch.zeros(2, 3, 64, 64)).shape == (2, 5)
    groups = Learner(network, TorchProcessGroup("cpu")).parameter_groups(1e-3, 3, 0.05, 0.5)
    rates = {parameter: group["lr"] for group in groups for parameter in group["params"]}
    assert rates.keys() == {it for it in network.parameters() if it.requires_grad}
    inside = [rates[it] for it in network.backbone.parameters() if it.requires_grad]
    assert inside[0] <= 5e-4 and inside[-1] == 1e-3 and rates[network.classifier.weight] == 3e-3


def test_a_backbone_named_on_the_command_line_trains_at_a_size_that_only_its_patches_divide(eyes, tmp_path):
    run = smoke("mscas_net", eyes, tmp_path, backbone="test_resnet", layer_decay=0.7, image_size=70)
    assert load_bundle(run).manifest.network["backbone"] == "test_resnet"
    with pytest.raises(ArgumentError, match="timm does not know"):
        MSCASNet(backbone="resnet19")


@pytest.mark.parametrize("backbone", ["test_resnet", "test_efficientnet", "mobilenetv4_conv_small"])
def test_weights_of_another_library_are_one_line_and_never_a_random_network(backbone, tmp_path):
    weights = timm.create_model(backbone).state_dict()
    torch.save(weights, tmp_path / "own.pth")
    loaded = MSCASNet("mobile", backbone, pretrained=str(tmp_path / "own.pth")).backbone
    assert torch.equal(next(loaded.parameters()), next(iter(weights.values())))
    torch.save({f"encoder.{key}": value for key, value in weights.items()}, tmp_path / "other.pth")
    (tmp_path / "model.safetensors").write_text("<html>Sign in</html>")
    for path in (tmp_path / "other.pth", tmp_path):
        with pytest.raises(ArgumentError, match=r"^[^\n]*does not hold timm's weights[^\n]*$"):
            MSCASNet("mobile", backbone, pretrained=str(path))


@pytest.mark.parametrize("layout", ["masked autoencoder", "dinov2", "teacher"])
def test_checkpoints_laid_out_as_retfounds_and_dinov2s_load_at_another_size(layout, tmp_path):
    weights = timm.create_model("test_vit", num_classes=0).state_dict() | {"mask_token": torch.zeros(1, 64)}
    content = {
        "masked autoencoder": {"model": weights | {"decoder_pred.bias": torch.zeros(3)}, "args": argparse.Namespace()},
        "dinov2": weights,
        "teacher": {"teacher": {f"backbone.{key}": it for key, it in weights.items()} | {"dino_head.g": torch.ones(1)}},
    }
    torch.save(content[layout], tmp_path / "weights.pth")
    network = Baseline("test_vit", pretrained=str(tmp_path / "weights.pth"), image_size=96)
    assert torch.equal(network.backbone.blocks[1].attn.qkv.weight, weights["blocks.1.attn.qkv.weight"])
    assert network(torch.zeros(1, 3, 96, 96)).shape == (1, 5)
