"""Run a bundle on OpenVINO, without importing torch."""

import hashlib
import os
import platform
import threading
import time
from contextlib import suppress
from typing import Any

import numpy as np
import openvino as ov

from ..errors import InputError
from ..imaging.cache import GIGABYTE, trim, warn_unwritable
from ..parallel import cores
from ..storage import cache_folder, digest, replacing
from .bundle import RANGES, Bundle
from .graph import read_graph
from .quantise import quantise

SEAL = hashlib.sha256().digest_size  # A cached model ends with its own checksum.
VERSION = 2  # Raise it whenever the same files would compile to another model.


class CpuEngine:
    """`precision` is fp32, int8, or bf16 (for pictures only). The model is loaded at the first call.

    Each call runs one input on one core, so a result never depends on its neighbours or on the number of cores.
    Call it from several threads to use them all.
    """

    batch = 1

    def __init__(self, bundle: Bundle, precision: str = "fp32") -> None:
        if bundle.graph_checksum() != bundle.manifest.graph_sha256:
            raise InputError(f"The graph files in {bundle.folder / 'models'} are damaged or were replaced.")
        self.bundle, self.precision = bundle, precision
        self.name = f"openvino-{precision}"
        self._lock, self._local = threading.Lock(), threading.local()
        self._compiled: Any = None

    def __call__(self, pixels: np.ndarray, present: np.ndarray) -> list[np.ndarray]:
        if not hasattr(self._local, "request"):
            with self._lock:
                self._compiled = self._compiled or self._load()
            self._local.request = self._compiled.create_infer_request()
        infer = self._local.request.infer
        outputs = [infer([pixels[at : at + 1], present[at : at + 1]]).to_tuple() for at in range(len(pixels))]
        return [np.concatenate(parts) for parts in zip(*outputs, strict=True)]

    def _load(self) -> Any:
        core, manifest = ov.Core(), self.bundle.manifest
        abilities = core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
        if limit := os.environ.get("ONEDNN_MAX_CPU_ISA"):  # OpenVINO obeys this, but still claims bfloat16.
            abilities = [limit]
        streams = min(cores(), 32)
        config = {
            "INFERENCE_PRECISION_HINT": "bf16" if self.precision == "bf16" and "BF16" in abilities else "f32",
            "NUM_STREAMS": streams,
            "INFERENCE_NUM_THREADS": streams,
            "ENABLE_CPU_PINNING": False,
            "ENABLE_HYPER_THREADING": True,
        }
        machine = ov.get_version(), platform.machine(), core.get_property("CPU", "FULL_DEVICE_NAME"), abilities
        key = digest(VERSION, manifest.weights_sha256, manifest.graph_sha256, self.precision, machine, config)
        # The cache only saves time: whatever is wrong with it, the model can be compiled again.
        entry = cache_folder("models") / key
        with suppress(OSError, ValueError, RuntimeError):
            stored = np.fromfile(entry, np.uint8)
            if hashlib.sha256((blob := stored[:-SEAL]).data).digest() == stored[-SEAL:].tobytes():
                compiled = core.import_model(ov.Tensor(blob, shared_memory=True), "CPU", config)
                self._blob = blob  # The model reads its weights from here.
                return compiled
        model = read_graph(self.bundle)
        if self.precision == "int8":
            model = quantise(model, np.load(self.bundle.folder / RANGES))
        compiled = core.compile_model(model, "CPU", config)
        trim(entry.parent, "*", 2 * GIGABYTE, time.time())
        try:
            with replacing(entry, durable=False) as draft:
                content = compiled.export_model().getvalue()
                draft.write_bytes(content + hashlib.sha256(content).digest())
        except OSError as error:
            warn_unwritable(entry.parent, error.strerror)
        return compiled
