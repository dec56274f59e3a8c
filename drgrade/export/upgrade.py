"""Rewrite the configs of a run of release 0.1.0, which name code that has moved. Its weights stay as they are."""

import json
from pathlib import Path

import yaml

from ..errors import InputError
from ..models.bundle import NAMES, as_first_released, load_bundle, shipped
from .build import Configs, build_bundle

OLD_TARGET = "drgrade.training.world.World"  # Each config of that release names it.


def upgrade_run(folder: Path) -> bool:
    """Whether there was anything to do. A pack carries its own code, and needs nothing."""
    bundle = load_bundle(folder)
    paths = sorted(bundle.folder.glob("configs/*.yaml"))
    if not any(OLD_TARGET in path.read_text(encoding="utf-8") for path in paths):
        return False
    if bundle.manifest.name not in NAMES:
        raise InputError(
            f"{folder} was made from a bundle that drgrade does not ship, so its configs are unknown here."
        )
    template = shipped("bundles") / bundle.manifest.name
    old, new = (yaml.safe_load((it / "configs/train.yaml").read_bytes()) for it in (bundle.folder, template))
    # Settings carry over, as do the parts that users write themselves. The wiring is today's.
    own = {
        key: value
        for key, value in old.items()
        if key in ("network_def", "augmentation")
        or not any(mark in json.dumps(value) for mark in ('"$', "@", "_target_"))
    }
    training = new | {key: value for key, value in own.items() if key != "run"}
    training["network_def"] = as_first_released(training["network_def"])
    metadata = json.loads((bundle.folder / "configs/metadata.json").read_bytes())
    build_bundle(bundle.folder, bundle.manifest, bundle, Configs(template, training, metadata))
    return True
