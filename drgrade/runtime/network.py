"""A bundle's network in PyTorch."""

import re
from pydoc import locate

import torch
from torch import Tensor, nn

from custom_nets import __name__ as networks_package
from drgrade.errors import InputError
from drgrade.runtime.bundle import Bundle, load_bundle
from drgrade.training.tensors import load_whole, normalise


def read_weights(bundle: Bundle) -> dict[str, Tensor]:
    return torch.load(bundle.weights, "cpu", weights_only=True)


def starting_weights(name: str | None) -> dict[str, Tensor] | None:
    """For `fine_tune_from`."""
    return read_weights(load_bundle(str(name))) if name else None


def load_network(bundle: Bundle) -> nn.Module:
    arguments = dict(bundle.manifest.network)
    # In a packed bundle the networks live in a package of another name.
    kind = locate(re.sub(r"^(\w+\.)?custom_nets\b", networks_package, arguments.pop("_target_")))
    if not (isinstance(kind, type) and issubclass(kind, nn.Module)):
        raise InputError(f"{bundle.folder} names {bundle.manifest.network['_target_']}, which is no network here.")
    network = kind(**arguments)
    load_whole(network, read_weights(bundle), bundle.weights)
    return network.eval().requires_grad_(False)


class FromPixels(nn.Module):
    """What every engine runs: bytes `(batch, views, H, W, channels)` and which views are present.

    A grading network gives logits and maps `(batch, views, grades, h, w)`; a lesion network gives logits.
    """

    def __init__(self, bundle: Bundle) -> None:
        super().__init__()
        self.network = load_network(bundle)
        self.task, self.multi_view = bundle.manifest.task, bundle.manifest.num_views is not None
        self.eval()

    def forward(self, pixels: Tensor, present: Tensor) -> tuple[Tensor, ...]:
        images = normalise(pixels.permute(0, 1, 4, 2, 3))
        if self.task == "lesions":
            return (self.network(images[:, 0]),)
        if self.multi_view:
            return self.network.explain(images, present)  # type: ignore[operator]
        logits, maps = self.network.explain(images[:, 0])  # type: ignore[operator]
        return logits, maps[:, None]
