"""A bundle's weights by name, read from PyTorch's file without importing torch."""

import pickle
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np

STORAGES = {"FloatStorage": "<f4", "HalfStorage": "<f2", "DoubleStorage": "<f8", "LongStorage": "<i8",
            "IntStorage": "<i4", "BoolStorage": "?", "ByteStorage": "u1"}  # fmt: skip


def _tensor(storage: np.ndarray, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_: Any) -> np.ndarray:
    size = storage.itemsize
    return np.ndarray(shape, storage.dtype, storage, offset * size, [stride * size for stride in strides])


class _Unpickler(pickle.Unpickler):
    """Builds dictionaries and arrays and nothing else, so the file can run no code."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive, self.folder = archive, archive.namelist()[0].partition("/")[0]
        super().__init__(archive.open(f"{self.folder}/data.pkl"))

    def find_class(self, module: str, name: str) -> Any:
        if module == "torch" and name in STORAGES:
            return np.dtype(STORAGES[name])
        known = {("collections", "OrderedDict"): OrderedDict, ("torch._utils", "_rebuild_tensor_v2"): _tensor}
        if (module, name) not in known:
            raise pickle.UnpicklingError(f"{module}.{name} is not a plain tensor")
        return known[module, name]

    def persistent_load(self, saved: tuple[str, np.dtype, str, str, int]) -> np.ndarray:
        return np.frombuffer(self.archive.read(f"{self.folder}/data/{saved[2]}"), saved[1])


def read_arrays(path: Path) -> dict[str, np.ndarray]:
    with zipfile.ZipFile(path) as archive:
        return dict(_Unpickler(archive).load())
