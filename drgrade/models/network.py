"""A bundle's network in PyTorch."""

import re
from importlib import import_module
from pydoc import locate
from types import ModuleType

import torch
from torch import Tensor, nn

from ..errors import InputError
from .bundle import Bundle
from .tensors import load_whole, normalise

# A pack holds this package and the networks side by side, inside a package of its own.
NETWORKS = __name__.removesuffix("drgrade.models.network") + "custom_nets"


def networks_module(name: str) -> ModuleType:
    return import_module(f"{NETWORKS}.{name}")


def read_weights(bundle: Bundle) -> dict[str, Tensor]:
    return torch.load(bundle.weights, "cpu", weights_only=True)


def local_target(target: str) -> str:
    """A manifest's name for its network, which may be from another pack, as this code would import it."""
    return re.sub(r"^(\w+\.)?custom_nets\b", NETWORKS, target)


def load_network(bundle: Bundle) -> nn.Module:
    arguments = dict(bundle.manifest.network)
    kind = locate(local_target(arguments.pop("_target_")))
    if not (isinstance(kind, type) and issubclass(kind, nn.Module)):
        raise InputError(f"{bundle.folder} names {bundle.manifest.network['_target_']}, which is no network here.")
    network = kind(**arguments)
    load_whole(network, read_weights(bundle), bundle.weights)
    return network.eval().requires_grad_(False)


class FromPixels(nn.Module):
    """What every engine runs: bytes `(batch, views, H, W, channels)` and which views are present.

    A grading network gives logits and maps `(batch, views, outputs, h, w)`; a lesion network gives logits.
    """

    def __init__(self, bundle: Bundle) -> None:
        super().__init__()
        self.network = load_network(bundle)
        self.task, self.multi_view = bundle.manifest.task, bundle.manifest.inputs.views is not None
        self.eval()

    def forward(self, pixels: Tensor, present: Tensor) -> tuple[Tensor, ...]:
        images = normalise(pixels.permute(0, 1, 4, 2, 3))
        if self.task == "lesions":
            return (self.network(images[:, 0]),)
        if self.multi_view:
            return self.network.explain(images, present)  # type: ignore[operator]
        logits, maps = self.network.explain(images[:, 0])  # type: ignore[operator]
        return logits, maps[:, None]


class WithWeights(nn.Module):
    """`FromPixels` with its `weights` as further inputs, so that a trace of it holds none."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__()
        wrapped = FromPixels(bundle)
        self.weights = {name: it for name, it in wrapped.network.state_dict().items() if it.is_floating_point()}
        self._wrapped = [wrapped]  # In a list, it is no part of this module.

    def forward(self, pixels: Tensor, present: Tensor, *weights: Tensor) -> tuple[Tensor, ...]:
        # `torch.func.functional_call` does this, but not while tracing.
        for name, tensor in zip(self.weights, weights, strict=True):
            path, _, attribute = name.rpartition(".")
            layer = self._wrapped[0].network.get_submodule(path)
            delattr(layer, attribute)
            setattr(layer, attribute, tensor)
        return self._wrapped[0](pixels, present)
