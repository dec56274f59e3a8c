"""A bundle's network as an OpenVINO graph. The graph holds no large weights: it points into `models/model.pt`.

So a bundle stores its weights once, whichever engine and precision run them, and reading them needs no torch.
"""

import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
from openvino import opset13 as ops
from openvino.passes import ConstantFolding, Manager

from drgrade.runtime.bundle import Bundle
from drgrade.storage import checksum, digest

GRAPH, CONSTANTS, RANGES = "models/graph.xml", "models/graph.bin", "models/int8.npz"
STORED = "stored"  # starts the name of an input that stands for weights: stored:<byte offset>:<type>
SMALL = 256  # constants with fewer numbers stay in the graph


def graph_checksum(folder: Path) -> str:
    return digest([checksum(folder / name) for name in (GRAPH, CONSTANTS, RANGES) if (folder / name).exists()])


def input_shape(bundle: Bundle) -> tuple[int, ...]:
    manifest = bundle.manifest
    side = manifest.preprocessing.size
    return 1, manifest.num_views or 1, side, side, 3 + (manifest.lesion_maps != "none")


def write_graph(bundle: Bundle) -> None:
    import torch

    from drgrade.runtime.network import FromPixels, read_weights

    shape = input_shape(bundle)
    example = torch.zeros(shape, dtype=torch.uint8), torch.ones(shape[:2], dtype=torch.bool)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        # The decoder's own tracing would run the network three times to compare traces.
        traced = torch.jit.trace(FromPixels(bundle), example, check_trace=False)
        model = ov.convert_model(traced, example_input=example, input=[shape, shape[:2]])
    content = bundle.weights.read_bytes()
    stored: dict[tuple[int, ...], dict[int, np.ndarray]] = defaultdict(dict)  # by shape, then by offset
    offset = 0
    for tensor in read_weights(bundle).values():
        if tensor.numel() >= SMALL and tensor.is_floating_point():
            offset = content.index(tensor.numpy().tobytes(), offset)  # torch writes tensors raw, in order
            stored[tuple(tensor.squeeze().shape)][offset] = tensor.numpy()
    for node in model.get_ops():
        if node.get_type_name() == "Constant":
            _point_at_stored(model, node, stored[node.data.squeeze().shape])
    (bundle.folder / RANGES).unlink(missing_ok=True)
    ov.save_model(model, bundle.folder / GRAPH, compress_to_fp16=False)


def _point_at_stored(model: Any, node: Any, candidates: dict[int, np.ndarray]) -> None:
    """Replace a constant with a stand-in for the stored weights that it equals, if any."""
    values = node.data
    for offset, weights in candidates.items():
        weights, scale = weights.reshape(values.shape), None
        if not (np.array_equal(values.flat[:8], weights.flat[:8]) and np.array_equal(values, weights)):
            if values.ndim != 4:
                continue
            # The converter has folded batch norm into the convolutions, which scales each output channel.
            power = np.square(weights, dtype=np.float64).sum((1, 2, 3), keepdims=True) + 1e-30
            scale = ((values * weights).sum((1, 2, 3), np.float64, keepdims=True) / power).astype(np.float32)
            if not np.allclose(values, weights * scale, rtol=1e-5, atol=0):
                continue
        name = f"{STORED}:{offset}:{weights.dtype.name}:{node.get_instance_id()}"
        stand_in = ops.parameter(list(node.shape), np.float32, name=name)
        _redirect(node, stand_in if scale is None else ops.multiply(stand_in, scale))
        model.add_parameters([stand_in])
        return


def read_graph(bundle: Bundle) -> Any:
    """The float32 graph, with its weights in place."""
    model = ov.Core().read_model(bundle.folder / GRAPH, bundle.folder / CONSTANTS)
    content = bundle.weights.read_bytes()
    for parameter in model.get_parameters()[2:]:
        _, offset, kind, _ = parameter.get_friendly_name().split(":")
        shape = tuple(parameter.shape)
        values = np.frombuffer(content, kind, int(np.prod(shape)), int(offset))
        _redirect(parameter, ops.constant(values.astype(np.float32).reshape(shape)))
        model.remove_parameter(parameter)
    model.validate_nodes_and_infer_types()
    passes = Manager()
    passes.register_pass(ConstantFolding())
    passes.run_passes(model)
    return model


def _redirect(old: Any, new: Any) -> None:
    for consumer in old.output(0).get_target_inputs():
        consumer.replace_source_output(new.output(0))
