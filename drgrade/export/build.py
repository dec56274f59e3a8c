"""The one way that a bundle is made from weights: at the end of training, by calibration and by an upgrade."""

import json
import logging
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from ..core.heads import output_names
from ..grading.held_out import HeldOut
from ..models.bundle import RANGES, WEIGHTS, Bundle, Manifest
from ..scoring.files import unnamed
from ..storage import checksum, replacing, write_json
from .card import write_card

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Configs:
    """What a bundle's own configs are made from."""

    template: Path  # the bundle that it was trained with
    training: dict[str, Any]  # the training config, as it ran
    metadata: dict[str, Any]


@dataclass(frozen=True)
class Samples:
    """Network inputs for the int8 form: some to fix its scales, if it has none yet, and those of `held_out`."""

    held_out: HeldOut
    held_out_inputs: Callable[[], Iterable[Any]]
    scaling_inputs: Callable[[], Sequence[Any]] | None = None


def build_bundle(
    folder: Path,
    manifest: Manifest,
    weights: Mapping[str, Any] | Bundle,
    configs: Configs | None = None,
    samples: Samples | None = None,
    fast_path: bool = True,
) -> Bundle:
    """`weights` are tensors by name, or another bundle's, which brings its graph and configs along.

    The manifest is written last, so a folder that has one is whole.
    """
    bundle = Bundle(folder, replace(manifest, scores=unnamed(manifest.scores)))
    if isinstance(weights, Bundle):
        if weights.folder != folder:
            bundle = replace(weights, manifest=bundle.manifest).copied_to(folder)
    else:
        import torch

        # Given a path, torch would write the draft's random name into the file.
        with replacing(folder / WEIGHTS, private=False) as draft, draft.open("wb") as file:
            torch.save(dict(weights), file)
        bundle = bundle.changed(weights_sha256=checksum(bundle.weights), graph_sha256="", int8=None)
        bundle = with_graph(bundle) if fast_path else bundle
    if samples and bundle.manifest.graph_sha256 and find_spec("openvino"):
        from . import int8

        if samples.scaling_inputs and len(samples.held_out.eyes) >= int8.FEWEST_EYES:
            bundle = int8.quantised(bundle, samples.scaling_inputs())
        bundle = int8.validate_int8(bundle, samples.held_out_inputs(), samples.held_out)
    if bundle.manifest.int8 is None and (folder / RANGES).exists():
        (folder / RANGES).unlink()
        bundle = bundle.changed(graph_sha256=bundle.graph_checksum())
    if configs:
        _write_configs(bundle, configs)
    if not bundle.members:
        metadata = configs.metadata if configs else json.loads((folder / "configs/metadata.json").read_bytes())
        write_json(folder / "configs/metadata.json", _described(metadata, bundle.manifest), private=False)
    write_card(bundle, configs.training if configs else {})
    bundle.save()
    return bundle


def with_graph(bundle: Bundle) -> Bundle:
    """`bundle` unchanged if its network cannot be converted; PyTorch then runs it."""
    try:
        from ..models.graph import write_graph

        write_graph(bundle)
    except Exception as error:  # Any timm model may come here, and a finished training must not be lost to one.
        logger.warning("This network will run on PyTorch, as OpenVINO cannot convert it: %s", str(error)[:200])
        return bundle
    return bundle.changed(graph_sha256=bundle.graph_checksum())


def _write_configs(bundle: Bundle, configs: Configs) -> None:
    folder, template = bundle.folder / "configs", configs.template
    folder.mkdir(exist_ok=True)
    for name in ("configs/logging.conf", "LICENSE"):
        shutil.copyfile(template / name, bundle.folder / name)
    if (code := template / __name__.split(".")[0]).is_dir():  # A run of a packed bundle carries the code on.
        shutil.copytree(code, bundle.folder / code.name, dirs_exist_ok=True)
    evaluate, inference = (
        yaml.safe_load(next(template.glob(f"configs/{name}.*")).read_bytes()) for name in ("evaluate", "inference")
    )
    special = {key: value for key, value in configs.training["network_def"].items() if key.startswith("_")}
    inference["network_def"] = bundle.manifest.network | special
    training = configs.training | {"bundle_root": None, "output_dir": f"runs/{bundle.manifest.name}"}
    for name, content in (("train", training), ("evaluate", evaluate), ("inference", inference)):
        with replacing(folder / f"{name}.yaml", private=False) as draft:
            draft.write_text(yaml.safe_dump(content, sort_keys=False), encoding="utf-8")


def _described(metadata: dict[str, Any], manifest: Manifest) -> dict[str, Any]:
    """`metadata` with this network's shapes and figures."""
    side, views = manifest.preprocessing.size, manifest.inputs.views
    formats = metadata["network_data_format"]
    image, prediction = formats["inputs"]["image"], formats["outputs"]["pred"]
    # MONAI's tools feed `(1, num_channels, *spatial_shape)`, so views stand where they expect channels.
    names = [f"view {view + 1}" for view in range(views or 0)] or ["red", "green", "blue"]
    image |= {"num_channels": len(names), "channel_def": dict(enumerate(names))}
    image["spatial_shape"] = [manifest.inputs.channels, side, side] if views else [side, side]
    outputs = list(manifest.lesion_thresholds) or output_names(manifest.heads)
    prediction |= {"num_channels": len(outputs), "channel_def": dict(enumerate(outputs))}
    prediction["spatial_shape"] = [side, side] if manifest.lesion_thresholds else []
    figures = {f"validation_{name}": manifest.scores.get(name) for name in ("qwk", "accuracy", "dice")}
    return metadata | {"eval_metrics": {name: it for name, it in figures.items() if it is not None}}
