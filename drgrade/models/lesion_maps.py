"""WGLIN's fourth channel: from a folder of masks, or from a lesion bundle. Never blank for want of one."""

import shutil
from pathlib import Path
from typing import Literal

import numpy as np

from ..datasets.index import ImageIndex
from ..datasets.lesions import read_mask
from ..errors import InputError
from ..imaging.formats import image_stem
from ..imaging.prepare import Crop, Preprocessing, cut_mask
from ..imaging.read import UnreadableImage
from ..storage import stamp
from .bundle import LESION_BUNDLE, LESION_MODEL, MANIFEST, Bundle
from .segmenter import Segmenter

LEVELS_A_LOGIT = 36


class FolderMaps:
    """Masks named `<photograph's stem>_mask.png`, anywhere under `folder`."""

    kind: object = "folder"

    def __init__(self, folder: Path) -> None:
        self.masks: dict[str, list[Path]] = {}
        for path in ImageIndex(folder).images:
            self.masks.setdefault(image_stem(path.name).casefold(), []).append(path)

    def _find(self, path: Path) -> Path:
        def shared_folders(mask: Path) -> int:
            pairs = zip(mask.parent.parts[::-1], path.parent.parts[::-1], strict=False)
            return next((count for count, (one, other) in enumerate(pairs) if one != other), len(mask.parts))

        found = sorted(self.masks.get(f"{image_stem(path.name).casefold()}_mask", []), key=shared_folders)
        if not found:
            raise UnreadableImage("it has no lesion map, named <its stem>_mask.png, in the folder of lesion maps")
        if len(found) > 1 and shared_folders(found[-1]) == shared_folders(found[-2]):
            raise UnreadableImage("several lesion maps have its name; keep them in folders named like the photographs'")
        return found[-1]

    def version(self, path: Path) -> object:
        return stamp(self._find(path))

    def channel(self, path: Path, crop: Crop, settings: Preprocessing) -> np.ndarray:
        return cut_mask(read_mask(self._find(path), crop.size).astype(np.uint8), crop.field.box, settings.size) * 255

    def keep_in(self, run: Path) -> Literal["folder"]:
        return "folder"


class ModelMaps:
    def __init__(self, bundle: str | Path, device: str) -> None:
        self.segmenter = Segmenter(bundle, device)
        self.kind: object = repr(self.version(Path()))  # equal for those that give the same maps

    def version(self, path: Path) -> object:
        manifest = self.segmenter.bundle.manifest
        return manifest.weights_sha256, manifest.lesion_thresholds, manifest.preprocessing

    def channel(self, path: Path, crop: Crop, settings: Preprocessing) -> np.ndarray:
        """Each cell's surest lesion: 0 at its threshold, and brighter the further above it."""
        segmenter = self.segmenter
        if settings.version == 1:  # It decodes too coarsely for lesions, and its pixels must stay as they were.
            levels = segmenter.found(segmenter.read(path)).max(0) * 255
        else:
            levels = ((segmenter.raw_logits(crop) - segmenter.cuts).max(0) * LEVELS_A_LOGIT).clip(0, 255)
        return cut_mask(levels.astype(np.uint8), (0, 0, 1, 1), settings.size, np.maximum)

    def keep_in(self, run: Path) -> Literal["model"]:
        """The run takes its own copy, so that it grades alike whatever a later release ships."""
        shutil.copytree(self.segmenter.bundle.folder / "models", run / LESION_MODEL / "models", dirs_exist_ok=True)
        return "model"


def open_lesion_maps(source: str | bool | None, device: str = "cpu") -> FolderMaps | ModelMaps | None:
    """For training: `model` is the shipped lesion bundle; a folder is a lesion run, or else holds masks."""
    if not source:
        return None
    if source in ("model", LESION_BUNDLE, True):
        return ModelMaps(LESION_BUNDLE, device)
    folder = Path(str(source)).expanduser().resolve()
    if not folder.is_dir():
        raise InputError(f"lesion_maps is '{source}'; it must be model, none, a lesion run or a folder of masks.")
    return ModelMaps(folder, device) if (folder / MANIFEST).exists() else FolderMaps(folder)


def maps_for(bundle: Bundle, folder: str | Path | None, device: str) -> FolderMaps | ModelMaps | None:
    """For inference: maps of the kind that `bundle` was trained with."""
    kind = bundle.manifest.inputs.lesion_maps
    if kind == "folder" and not (folder and Path(folder).expanduser().is_dir()):
        raise InputError(
            "This bundle was trained with a folder of lesion maps. Name yours with the lesion maps option."
        )
    if kind == "folder":
        return FolderMaps(Path(str(folder)).expanduser())
    return ModelMaps(bundle.folder / LESION_MODEL, device) if kind == "model" else None
