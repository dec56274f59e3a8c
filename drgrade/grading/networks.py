"""From an eye's decoded views to logits, by one network or an ensemble of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import numpy as np

from ..core.eyes import assign_slots, network_input
from ..core.heads import GRADES
from ..core.results import ViewResult
from ..errors import InputError
from ..imaging.prepare import Crop
from ..imaging.quality import Look
from ..models.bundle import Bundle
from ..models.engines import GradingEngine
from ..models.ensemble import averaged
from ..models.lesion_maps import maps_for


@dataclass
class OpenView:
    result: ViewResult
    crop: Crop | None = None
    look: Look | None = None  # only while the network's own quality head is yet to judge it
    pixels: dict[object, np.ndarray] = field(default_factory=dict)  # by `Network.takes`; empty if it is not shown


@dataclass(frozen=True)
class NetworkInput:
    slots: list[int | None]  # which of the eye's views is in each
    pixels: np.ndarray
    present: np.ndarray


@dataclass(frozen=True)
class Output:
    logits: np.ndarray
    maps: dict[int, np.ndarray]  # class activation maps, for each of the eye's views that the logits speak for
    engine: str


class Network:
    def __init__(
        self, bundle: Bundle, device: str, precision: str, mirrors: int, lesion_maps: str | Path | None
    ) -> None:
        self.manifest, self.networks = bundle.manifest, [self]
        self.engine = GradingEngine(bundle, device, precision, mirrors)
        self.maps = maps_for(bundle, lesion_maps if self.manifest.inputs.lesion_maps == "folder" else None, device)
        self.takes = self.manifest.preprocessing, self.maps and self.maps.kind  # equal for networks of the same input

    def pixels(self, path: Path, crop: Crop) -> np.ndarray:
        settings = self.manifest.preprocessing
        pixels = crop.pixels(settings)
        return np.dstack([pixels, self.maps.channel(path, crop, settings)]) if self.maps else pixels

    def inputs(self, views: Sequence[OpenView]) -> list[NetworkInput]:
        """A poor view goes in alone, so that it has no say in the grade of the others."""
        shown = [at for at, view in enumerate(views) if view.pixels]
        good, poor = ([at for at in shown if (views[at].result.problem is None) == it] for it in (True, False))
        inputs = []
        for together in (good, *([at] for at in poor)):
            for taken in assign_slots([views[at].result.field for at in together], self.manifest.inputs.views or 1):
                slots = [None if slot is None else together[slot] for slot in taken]
                pixels = [None if at is None else views[at].pixels[self.takes] for at in slots]
                inputs.append(NetworkInput(slots, *network_input(pixels)))
        return inputs

    def run(self, eyes: Sequence[Sequence[OpenView]]) -> list[list[Output]]:
        """For each eye, an output for each of its inputs."""
        by_eye = list(map(self.inputs, eyes))
        if not (inputs := [it for eye in by_eye for it in eye]):
            return [[] for _ in eyes]
        found = self.engine(np.stack([it.pixels for it in inputs]), np.stack([it.present for it in inputs]))
        outputs = (
            Output(logits, {at: maps[slot] for slot, at in enumerate(given.slots) if at is not None}, engine)
            for given, logits, maps, engine in zip(inputs, *found, strict=True)
        )
        return [list(islice(outputs, len(eye))) for eye in by_eye]


class Ensemble:
    def __init__(self, bundle: Bundle, members: Sequence[Network | Ensemble]) -> None:
        self.bundle, self.members = bundle, members
        self.networks: list[Network] = [network for member in members for network in member.networks]

    def run(self, eyes: Sequence[Sequence[OpenView]]) -> list[list[Output]]:
        """For each eye, an output for each view: members may take the views singly or together."""
        return [self._averaged(eye) for eye in zip(*(member.run(eyes) for member in self.members), strict=True)]

    def _averaged(self, by_member: Sequence[list[Output]]) -> list[Output]:
        by_view = [{at: output for output in outputs for at in output.maps} for outputs in by_member]
        combined = []
        for at in sorted(by_view[0]):
            outputs = [member[at] for member in by_view]
            finest = max(it.maps[at].shape[1] for it in outputs)
            maps = np.mean([it.maps[at][:GRADES] for it in outputs if it.maps[at].shape[1] == finest], 0)
            engines = "+".join(sorted({it.engine for it in outputs}))
            combined.append(Output(averaged(self.bundle, [it.logits for it in outputs]), {at: maps}, engines))
        return combined


def open_model(
    bundle: Bundle, device: str, precision: str, mirrors: int, lesion_maps: str | Path | None
) -> Network | Ensemble:
    def opened(part: Bundle, mirrors: int) -> Network | Ensemble:
        mirrors = max(mirrors, part.manifest.mirrors)
        if part.members:
            return Ensemble(part, [opened(member, mirrors) for member in part.members])
        return Network(part, device, precision, mirrors, lesion_maps)

    model = opened(bundle, mirrors)
    kinds = sorted({network.manifest.inputs.lesion_maps for network in model.networks})
    if lesion_maps and "folder" not in kinds:
        raise InputError(f"This bundle takes no folder of lesion maps; it was trained with lesion_maps: {kinds[0]}.")
    return model
