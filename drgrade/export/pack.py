"""A bundle that carries its own code, for the Model Zoo or any machine with stock MONAI."""

import json
import re
import shutil
import tempfile
from importlib.metadata import requires
from pathlib import Path
from typing import Any

import yaml

from ..core.heads import SPOILT
from ..errors import InputError
from ..models.bundle import (
    LESION_BUNDLE,
    LESION_MODEL,
    MANIFEST,
    NAMES,
    Bundle,
    copy_parts,
    load_bundle,
    locate,
    shipped,
)
from ..storage import checksum, digest, redact_paths, replacing, require_empty
from .upgrade import upgrade_run

PACKAGE = Path(__file__).resolve().parents[1]
LEFT_OUT = ("pacs", "review", "bundles", "configs", "cli.py", "__main__.py", "__pycache__")
# MONAI puts a bundle's folder on `sys.path` only while `run` runs. `load` and the export tools never do, and they
# tell a config nothing of where it lies, so this looks the config's path up in the frames that are reading it.
FIND_CODE = (
    "$sys.path.extend({{str(folder) for call in inspect.stack(0) for names in [call.frame.f_locals] "
    "for found in [names.get('config_file_'), getattr(names.get('self'), '__dict__', dict()).get('config_root_path')] "
    "for path in monai.utils.ensure_tuple(found) if path for folder in pathlib.Path(path).resolve().parents "
    "if (folder / '{package}').is_dir()}}.difference(sys.path))"
)
IMPORTS = [f"$import {module}" for module in ("inspect", "pathlib", "pydoc", "sys")]


def pack_bundle(name: str, output: Path) -> None:
    source = locate(name)
    if (source / MANIFEST).exists() and load_bundle(name).members:
        raise InputError(f"{source} is an ensemble, and a MONAI bundle holds one network. Pack each member.")
    if not (source / "configs/train.yaml").exists() and (source / MANIFEST).exists():
        raise InputError(f"{source} is packed already.")
    # A shipped bundle with no weights is still worth sharing: it trains.
    bundle = None if name in NAMES and not (source / MANIFEST).exists() else load_bundle(name)
    require_empty(output)
    output = output.expanduser().resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".packing-") as workshop:
        folder = Path(workshop) / output.stem
        _fill(folder, source, bundle)
        if output.suffix.lower() == ".zip":
            with replacing(output) as draft:
                shutil.make_archive(str(draft.with_suffix("")), "zip", workshop, folder.name)
        else:
            if output.exists():
                output.rmdir()
            folder.rename(output)


def _fill(folder: Path, source: Path, bundle: Bundle | None) -> None:
    copy_parts(source, folder)
    if bundle:
        Bundle(folder, bundle.manifest).save()
        upgrade_run(folder)  # The code that goes with it is today's.
    metadata = json.loads((source / "configs/metadata.json").read_bytes())
    code = _code_files()
    # Named after its content, so that two bundles in one process never take each other's code.
    package = f"{metadata['name']}_{digest([checksum(path) for path in code.values()], bundle and bundle.identity)[:8]}"
    for relative, path in code.items():  # It imports itself by relative names, so it runs in any package as it is.
        (target := folder / package / relative).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    (folder / package / "__init__.py").touch()
    for path in sorted((folder / "configs").glob("*.yaml")):
        config = redact_paths(yaml.safe_load(path.read_bytes()))
        if path.stem == "train" and bundle:
            config = _fine_tuning(config, bundle)
        if config.get("lesion_maps") == "model":
            lesions = shipped("bundles") / LESION_BUNDLE / "models"
            shutil.copytree(lesions, folder / package / "drgrade/bundles" / LESION_BUNDLE / "models")
        # `monai.bundle.load` reads JSON configs only.
        path.with_suffix(".json").write_text(json.dumps(_standing_alone(config, package), indent=2) + "\n")
        path.unlink()
    logging = folder / "configs/logging.conf"
    logging.write_text(logging.read_text().replace("qualname=drgrade", f"qualname={package}"))
    card = folder / "docs/README.md"
    card.write_text(re.sub(r"(?:bundles/\w+/)?(configs/\w+)\.yaml", r"\1.json", card.read_text("utf-8")), "utf-8")
    (folder / "requirements.txt").write_text("\n".join(requirements()) + "\n")
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    sums = [f"{checksum(path)}  {path.relative_to(folder).as_posix()}\n" for path in files]
    (folder / "SHA256SUMS").write_text("".join(sums))


def requirements() -> list[str]:
    return [need for need in requires("drgrade") or [] if "extra ==" not in need]


def _code_files() -> dict[Path, Path]:
    paths = sorted([*PACKAGE.rglob("*"), *(PACKAGE.parent / "custom_nets").glob("*.py")])
    named = {path.relative_to(PACKAGE.parent): path for path in paths if path.is_file()}
    return {name: path for name, path in named.items() if not set(name.parts) & set(LEFT_OUT)}


def _fine_tuning(config: dict[str, Any], bundle: Bundle) -> dict[str, Any]:
    """Training starts from the packed weights, so building the network needs no dataset and no download."""
    network = {key: value for key, value in config["network_def"].items() if key != "pretrained"}
    maps = f"$@bundle_root + '/{LESION_MODEL}'" if bundle.manifest.inputs.lesion_maps == "model" else None
    changes: dict[str, Any] = {"network_def": network | bundle.manifest.network, "fine_tune_from": "@bundle_root"}
    settings = bundle.manifest.preprocessing
    changes |= {"image_size": settings.size, "preprocessing_version": settings.version}
    if bundle.manifest.heads:
        changes |= {"heads": list(map(str, bundle.manifest.heads)), "spoilt": SPOILT * bundle.manifest.judges_quality}
    return config | changes | ({"lesion_maps": maps, "repeats": None} if bundle.manifest.task == "grading" else {})


def _standing_alone(config: dict[str, Any], package: str) -> dict[str, Any]:
    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: target(item) if key == "_target_" else renamed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [renamed(item) for item in value]
        if isinstance(value, str) and value.startswith("$"):
            return re.sub(r"\b(drgrade(?:\.\w+)*)(\.\w+\()", rf"pydoc.locate('{package}.\1')\2", value)
        return value

    def target(name: str) -> str:
        return re.sub(r"^(\w+\.)?(?=drgrade\.|custom_nets\.)", f"{package}.", name)

    config = renamed(config) | {
        "imports": IMPORTS + [line for line in config["imports"] if "drgrade" not in line],
        "code": FIND_CODE.format(package=package),
    }
    config["initialize"].insert(0, "@code")
    if "network_def" in config:
        config["network_def"]["_requires_"] = "@code"
    return config
