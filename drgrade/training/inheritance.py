"""Settings that a run takes from what it starts from, where the user has left them as the bundle's file has them."""

import json
import re
from pathlib import Path
from typing import Any

from ..core.heads import SPOILT, Head
from ..errors import InputError
from ..models.bundle import as_first_released, load_bundle

RECORD = "run.json"


def inherit(config: dict[str, Any], defaults: dict[str, Any]) -> None:
    if source := config.get("fine_tune_from"):
        _from_bundle(config, defaults, config["bundle_root"] if source == "@bundle_root" else str(source))
    record = Path(str(config["output_dir"])).expanduser() / RECORD
    if record.is_file() and json.loads(record.read_bytes()).get("format_version") == 1:
        config["preprocessing_version"] = 1  # It must end on the pixels that it began with.
        config["network_def"] = as_first_released(config["network_def"])


def _from_bundle(config: dict[str, Any], defaults: dict[str, Any], name: str) -> None:
    """Weights fit only the network that they came from, and suit only its input."""
    from ..models.network import local_target

    def untouched(value: Any, default: Any) -> bool:
        referred = re.findall(r"@(\w+)", value) if isinstance(value, str) else []
        return value == default and all(config.get(key) == defaults.get(key) for key in referred)

    manifest, network, usual = load_bundle(name).manifest, config["network_def"], defaults["network_def"]
    if manifest.members:
        raise InputError(f"{name} is an ensemble. Fine-tune from one of its members.")
    settings = manifest.preprocessing
    inherited: dict[str, Any] = {
        "image_size": settings.size,
        "lighting_correction": settings.lighting,
        "preprocessing_version": settings.version,
    }
    if manifest.task == "grading":
        inherited["heads"] = [str(head) for head in manifest.heads]
        if manifest.judges_quality and (config["heads"] == defaults["heads"] or Head.UNGRADABLE in config["heads"]):
            inherited["spoilt"] = SPOILT
    if local_target(manifest.network["_target_"]) == network["_target_"]:
        for key, value in manifest.network.items():
            wired = key in ("_target_", "image_size", "num_classes", "num_views", "in_channels")
            if not wired and untouched(network.get(key), usual.get(key)):
                network[key] = value
    config |= {key: value for key, value in inherited.items() if key in config and config[key] == defaults.get(key)}
