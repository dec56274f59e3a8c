"""A trained bundle on disk: its weights, and `models/model.json`, which says all else that running them needs."""

import json
import shutil
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from drgrade.errors import InputError, suggestion
from drgrade.imaging.prepare import Preprocessing
from drgrade.scoring.calibration import Calibration
from drgrade.storage import checksum, frozen, require_format, write_json

FORMAT_VERSION = 1
MANIFEST = "models/model.json"
WEIGHTS = "models/model.pt"
LESION_MODEL = "lesion_model"  # within a WGLIN bundle: the bundle that made its lesion maps
NAMES = ("mscas_net", "wglin", "lesion_segmentation")
DEFAULT = "mscas_net"
NOTICE = "Research software, not a cleared medical device."


@dataclass(frozen=True)
class Manifest:
    name: str
    version: str
    task: str  # grading or lesions
    network: dict[str, Any]  # its `network_def`
    preprocessing: Preprocessing
    weights_sha256: str
    calibration: Calibration = field(default_factory=Calibration)
    num_views: int | None = None  # None for a single-view network
    lesion_maps: str = "none"  # what it was trained with: none, folder or model
    lesion_thresholds: dict[str, float] = field(default_factory=dict)  # a lesion model's classes
    graph_sha256: str = ""  # of the files for the CPU engine; empty if it has none
    int8: dict[str, Any] | None = None  # the outcome of the fast path's trial
    scores: dict[str, Any] = field(default_factory=dict)  # on its validation data
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest

    @property
    def weights(self) -> Path:
        return self.folder / WEIGHTS

    @property
    def identity(self) -> dict[str, str]:
        return {"name": self.manifest.name, "version": self.manifest.version, "checksum": self.manifest.weights_sha256}

    def changed(self, **changes: Any) -> "Bundle":
        return Bundle(self.folder, replace(self.manifest, **changes))

    def copied_to(self, folder: Path) -> "Bundle":
        """The copy becomes a bundle when it is saved."""
        copy_parts(self.folder, folder)
        return Bundle(folder, self.manifest)

    def save(self) -> None:
        write_json(self.folder / MANIFEST, asdict(self.manifest))


def copy_parts(source: Path, folder: Path) -> None:
    """All but the manifest, and a run's split and predictions, which name files."""
    for part in ("configs", "docs", "models", LESION_MODEL):
        if (source / part).is_dir():
            skipped = shutil.ignore_patterns(".*", *["model.json"] * (part == "models"))
            shutil.copytree(source / part, folder / part, ignore=skipped, dirs_exist_ok=True)
    shutil.copyfile(source / "LICENSE", folder / "LICENSE")


def shipped(name: str) -> Path:
    """`bundles` or `configs`: inside the package when it came from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def locate(name: str | Path) -> Path:
    """A shipped bundle by name, else a folder."""
    if isinstance(name, str) and name in NAMES and not (Path(name) / MANIFEST).is_file():
        return shipped("bundles") / name
    folder = Path(name).expanduser().resolve()
    if not folder.is_dir():
        raise InputError(f"'{name}' is neither a folder nor one of {', '.join(NAMES)}.{suggestion(str(name), NAMES)}")
    return folder


def load_bundle(name: str | Path = DEFAULT, task: str | None = None) -> Bundle:
    """Open a shipped bundle or a finished run, and check that its weights are whole."""
    folder = locate(name)
    if not (folder / MANIFEST).is_file() or not (folder / WEIGHTS).is_file():
        if (folder / "run.json").exists() and not (folder / MANIFEST).exists():
            raise InputError(f"The run in {folder} has not finished. Repeat its training command to resume it.")
        config = next(folder.glob("configs/train.*"), shipped("bundles") / DEFAULT / "configs/train.yaml")
        raise InputError(
            f"{folder} has no trained weights. Train some with\n  python -m monai.bundle run training --config_file "
            f"{config} --dataset_dir DIR --output_dir RUN\n"
            "then name RUN as --bundle (drgrade) or --bundle_root (monai.bundle)."
        )
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        require_format(folder / MANIFEST, fields["format_version"], FORMAT_VERSION)
        calibration = frozen(fields["calibration"])
        parts = {"preprocessing": Preprocessing(**fields["preprocessing"]), "calibration": Calibration(**calibration)}
        manifest = Manifest(**fields | parts)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder / MANIFEST} is damaged: {error!r}.") from None
    if task and manifest.task != task:
        raise InputError(f"{folder} is a bundle for {manifest.task}, and this needs one for {task}.")
    if checksum(folder / WEIGHTS) != manifest.weights_sha256:
        raise InputError(f"{folder / WEIGHTS} is damaged or was replaced: its checksum is not the one in model.json.")
    return Bundle(folder, manifest)
