"""A bundle's network as an OpenVINO graph. Its weights are inputs, filled by name from `models/model.pt`.

So a bundle stores its weights once, whichever engine and precision run them, and reading them needs no torch.
"""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
from openvino import opset13 as ops
from openvino.passes import ConstantFolding, Manager

from .bundle import GRAPH, OLD_GRAPH, RANGES, Bundle
from .weights import read_arrays

PIXEL_INPUTS = 2  # the pixels, and which views are present


def write_graph(bundle: Bundle) -> None:
    import torch

    from .network import WithWeights

    shape = bundle.manifest.input_shape
    network = WithWeights(bundle)
    example = torch.zeros(shape, dtype=torch.uint8), torch.ones(shape[:2], dtype=torch.bool), *network.weights.values()
    with warnings.catch_warnings(action="ignore"), torch.no_grad(), tempfile.TemporaryDirectory() as folder:
        # The converter's own tracing would run the network three times to compare traces.
        traced = torch.jit.trace(network, example, check_trace=False)
        model = ov.convert_model(traced, example_input=example, input=[tuple(it.shape) for it in example])
        if len(model.get_parameters()) != len(example):
            raise ValueError("the converter left weights out")
        ov.save_model(model, path := Path(folder, "graph.xml"), compress_to_fp16=False)
        layers, constants = (np.fromfile(it, np.uint8) for it in (path, path.with_suffix(".bin")))
    for stale in (RANGES, *OLD_GRAPH):
        (bundle.folder / stale).unlink(missing_ok=True)
    # One binary file, which no checkout can give other line endings.
    np.savez_compressed(bundle.folder / GRAPH, layers=layers, constants=constants, names=list(network.weights))


def read_graph(bundle: Bundle) -> Any:
    """The float32 graph, with its weights in place."""
    if (bundle.folder / GRAPH).exists():
        with np.load(bundle.folder / GRAPH) as stored:
            model = ov.Core().read_model(stored["layers"].tobytes(), stored["constants"].tobytes())
            arrays = read_arrays(bundle.weights)
            weights = [arrays[name] for name in stored["names"]]
    else:
        model, weights = _read_first_format(bundle)
    for parameter, values in zip(model.get_parameters()[PIXEL_INPUTS:], weights, strict=True):
        constant = ops.constant(values.astype(np.float32, order="C"))
        for consumer in parameter.output(0).get_target_inputs():
            consumer.replace_source_output(constant.output(0))
        model.remove_parameter(parameter)
    model.validate_nodes_and_infer_types()
    passes = Manager()
    passes.register_pass(ConstantFolding())
    passes.run_passes(model)
    return model


def _read_first_format(bundle: Bundle) -> tuple[Any, list[np.ndarray]]:
    """Its inputs are named `stored:<byte offset in model.pt>:<type>:<number>`."""
    model, content = ov.Core().read_model(*(bundle.folder / name for name in OLD_GRAPH)), bundle.weights.read_bytes()
    weights = []
    for parameter in model.get_parameters()[PIXEL_INPUTS:]:
        _, offset, kind, _ = parameter.get_friendly_name().split(":")
        weights.append(np.ndarray(tuple(parameter.shape), kind, content, int(offset)))
    return model, weights
