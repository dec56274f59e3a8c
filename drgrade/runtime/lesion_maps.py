"""WGLIN's fourth channel: from a folder of masks, or from a lesion bundle. Never blank for want of one."""

import shutil
from pathlib import Path

import numpy as np

from drgrade.datasets.files import is_image, walk
from drgrade.datasets.lesions import read_mask
from drgrade.errors import InputError
from drgrade.imaging.field import Box
from drgrade.imaging.prepare import cut_mask
from drgrade.imaging.read import UnreadableImage, image_stem
from drgrade.runtime.bundle import LESION_MODEL, MANIFEST, Bundle
from drgrade.runtime.segmenter import LESION_BUNDLE, Segmenter
from drgrade.storage import stamp


class FolderMaps:
    """Masks named `<photograph's stem>_mask.png`, anywhere under `folder`."""

    def __init__(self, folder: Path) -> None:
        self.masks: dict[str, list[Path]] = {}
        for path in filter(is_image, walk(folder)):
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

    def channel(self, path: Path, box: Box, size: tuple[int, int], side: int) -> np.ndarray:
        return cut_mask(read_mask(self._find(path), size).astype(np.uint8), box, side) * 255

    def keep_in(self, run: Path) -> str:
        return "folder"


class ModelMaps:
    def __init__(self, bundle: str | Path, device: str) -> None:
        self.segmenter = Segmenter(bundle, device)

    def version(self, path: Path) -> object:
        manifest = self.segmenter.bundle.manifest
        return manifest.weights_sha256, manifest.lesion_thresholds, manifest.preprocessing

    def channel(self, path: Path, box: Box, size: tuple[int, int], side: int) -> np.ndarray:
        found = self.segmenter.found(self.segmenter.read(path))
        return cut_mask(found.max(0).astype(np.uint8), (0, 0, 1, 1), side) * 255

    def keep_in(self, run: Path) -> str:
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
    kind = bundle.manifest.lesion_maps
    if kind == "folder" and not (folder and Path(folder).expanduser().is_dir()):
        raise InputError(
            "This bundle was trained with a folder of lesion maps. Name yours with the lesion maps option."
        )
    if kind != "folder" and folder:
        raise InputError(f"This bundle takes no folder of lesion maps; it was trained with lesion_maps: {kind}.")
    if kind == "folder":
        return FolderMaps(Path(str(folder)).expanduser())
    return ModelMaps(bundle.folder / LESION_MODEL, device) if kind == "model" else None
