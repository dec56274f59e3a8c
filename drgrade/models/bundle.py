"""A trained bundle on disk: its weights, and `models/model.json`, which says all else that running them needs."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from ..core.heads import Head
from ..errors import InputError, suggestion
from ..imaging.prepare import Preprocessing
from ..scoring.calibration import Calibration
from ..storage import checksum, digest, dumped, parsed, require_format, write_json

FORMAT_VERSION = 2
MANIFEST, WEIGHTS = "models/model.json", "models/model.pt"
GRAPH, RANGES = "models/graph.npz", "models/int8.npz"
OLD_GRAPH = "models/graph.xml", "models/graph.bin"  # of format 1
LESION_MODEL = "lesion_model"  # within a WGLIN bundle: the bundle that made its lesion maps
DEFAULT, LESION_BUNDLE = "mscas_net", "lesion_segmentation"
NAMES = (DEFAULT, "wglin", LESION_BUNDLE)
MOST_MEMBERS = 50


@dataclass(frozen=True)
class Inputs:
    views: int | None = None  # how many the network takes at once; None for a single-view network
    lesion_maps: Literal["none", "folder", "model"] = "none"  # where its fourth channel comes from

    @property
    def channels(self) -> int:
        return 3 + (self.lesion_maps != "none")


@dataclass(frozen=True)
class Int8Trial:
    """How the int8 form fared against float32, on held-out eyes."""

    margin: float  # in logits: a call that is closer than this is made again in float32
    passed: bool = False
    eyes: int = 0
    same_grade: float = 0
    same_referral: float = 0
    dropped_referrals: int = 0
    run_again: float = 0


@dataclass(frozen=True)
class Manifest:
    name: str
    version: str
    task: Literal["grading", "lesions"]
    network: dict[str, Any]  # its `network_def`
    preprocessing: Preprocessing
    inputs: Inputs = field(default_factory=Inputs)
    heads: tuple[Head, ...] = ()  # a grading network's, in the order of its logits
    calibration: Calibration = field(default_factory=Calibration)
    lesion_thresholds: dict[str, float] = field(default_factory=dict)  # a lesion model's classes
    sure_thresholds: dict[str, float] = field(default_factory=dict)  # a photograph that reaches none gets no marks
    weights_sha256: str = ""
    graph_sha256: str = ""  # of the files for the CPU engine; empty if it has none
    int8: Int8Trial | None = None
    scores: dict[str, Any] = field(default_factory=dict)  # on its validation data
    mirrors: Literal[1, 2, 4] = 1  # it was calibrated on, and so grades with, the mean over this many mirror images
    members: tuple[str, ...] = ()  # an ensemble has no weights, only these bundles within its folder
    format_version: int = FORMAT_VERSION

    @property
    def input_shape(self) -> tuple[int, ...]:
        return 1, self.inputs.views or 1, self.preprocessing.size, self.preprocessing.size, self.inputs.channels

    @property
    def judges_quality(self) -> bool:
        """Whether it says of each view, by itself, if it is gradable."""
        return Head.UNGRADABLE in self.calibration.binary and self.inputs == Inputs()


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest
    members: tuple[Bundle, ...] = ()

    @property
    def weights(self) -> Path:
        if self.members:
            raise InputError(f"{self.folder} is an ensemble, and this needs one network. Name one of its members.")
        return self.folder / WEIGHTS

    @property
    def identity(self) -> dict[str, str]:
        return {"name": self.manifest.name, "version": self.manifest.version, "checksum": self.manifest.weights_sha256}

    def changed(self, **changes: Any) -> Bundle:
        return replace(self, manifest=replace(self.manifest, **changes))

    def copied_to(self, folder: Path) -> Bundle:
        """The copy becomes a bundle when it is saved."""
        if not self.members:
            copy_parts(self.folder, folder)
            return Bundle(folder, self.manifest)
        members = tuple(it.copied_to(folder / f"member{number}") for number, it in enumerate(self.members, 1))
        for member in members:
            member.save()
        return Bundle(folder, self.manifest, members).changed(members=tuple(it.folder.name for it in members))

    def save(self) -> None:
        write_json(self.folder / MANIFEST, dumped(self.manifest), private=False)

    def graph_checksum(self) -> str:
        files = (self.folder / name for name in (GRAPH, *OLD_GRAPH, RANGES))
        return digest([checksum(path) for path in files if path.exists()])


def checksum_of(members: Sequence[Bundle]) -> str:
    """An ensemble's stands for all that its members' answers depend on."""
    return digest(
        sorted((it.manifest.weights_sha256, repr(it.manifest.calibration), it.manifest.mirrors) for it in members)
    )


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


def is_shipped(name: str) -> bool:
    """A pack carries no other bundle than those that it needs."""
    return (shipped("bundles") / name).is_dir()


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
    if not (folder / MANIFEST).is_file():
        if (folder / "run.json").exists() or (folder / "folds.json").exists():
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
        manifest = parsed(Manifest, _from_first_format(fields) if fields["format_version"] == 1 else fields)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder / MANIFEST} is damaged: {error!r}.") from None
    if task and manifest.task != task:
        raise InputError(f"{folder} is a bundle for {manifest.task}, and this needs one for {task}.")
    if manifest.members:
        if any(folder not in (folder / name).resolve().parents for name in manifest.members):
            raise InputError(f"{folder / MANIFEST} is damaged: it names a member outside its folder.")
        members = tuple(load_bundle(folder / name, "grading") for name in manifest.members)
        if checksum_of(members) != manifest.weights_sha256:
            raise InputError(f"A member of the ensemble in {folder} was changed or replaced.")
        return Bundle(folder, manifest, members)
    if not (folder / WEIGHTS).is_file():
        raise InputError(f"{folder} has no trained weights: {WEIGHTS} is missing.")
    if checksum(folder / WEIGHTS) != manifest.weights_sha256:
        raise InputError(f"{folder / WEIGHTS} is damaged or was replaced: its checksum is not the one in model.json.")
    return Bundle(folder, manifest)


def as_first_released(network: dict[str, Any]) -> dict[str, Any]:
    """A `network_def` of release 0.1.0, with the settings whose defaults have changed."""
    return network | ({"projected_query": True} if network["_target_"].endswith("custom_nets.WGLIN") else {})


def _from_first_format(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {
        "network": as_first_released(fields["network"]),
        "preprocessing": fields["preprocessing"] | {"version": 1},
        "inputs": {"views": fields["num_views"], "lesion_maps": fields["lesion_maps"]},
        "heads": [Head.GRADE] * (fields["task"] == "grading"),
        "format_version": FORMAT_VERSION,
    }
