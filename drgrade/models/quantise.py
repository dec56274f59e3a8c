"""Turn a graph's linear layers and convolutions to int8, with scales that are fixed once.

A transformer's activations have a few channels far larger than the rest, and one scale for all would crush those.
So each input channel gets its own range, and the weights take up the difference. Only the ranges are stored.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import openvino as ov
from openvino import opset13 as ops

SMALLEST = 8192  # layers with fewer weights, such as the first and the classifier, stay in float32
BALANCE = 0.6  # 1 gives each channel its exact range and burdens the weights; 0 does the opposite
LEVEL = 0.01  # what one step of a quantised activation stands for; any value but 1, which the engine would drop


@dataclass(frozen=True)
class Layer:
    node: Any
    weights: np.ndarray  # (outputs, inputs, ...)
    axis: int  # of the input's channels


def layers(model: Any) -> Iterator[Layer]:
    for node in model.get_ordered_ops():
        kind = node.get_type_name()
        if kind in ("MatMul", "Convolution") and (source := node.input_value(1).node).get_type_name() == "Constant":
            weights = source.data
            if kind == "Convolution" and weights.size >= SMALLEST / 8 and weights.shape[1] >= 16:
                yield Layer(node, weights, 1)
            elif kind == "MatMul" and weights.size >= SMALLEST and weights.ndim == 2 and not node.get_transpose_a():
                yield Layer(node, weights if node.get_transpose_b() else weights.T, -1)


def measure_ranges(model: Any, samples: Iterable[tuple[np.ndarray, np.ndarray]]) -> dict[str, np.ndarray]:
    """The lowest, mean and highest value of each input channel of each layer."""
    found = list(layers(model))
    outputs = []
    for layer in found:
        source = layer.node.input_value(0)
        rank = len(source.get_partial_shape())
        others = np.array([axis for axis in range(rank) if axis != layer.axis % rank])
        outputs += [reduce(source, others) for reduce in (ops.reduce_min, ops.reduce_mean, ops.reduce_max)]
    if not outputs:
        return {}
    probe = ov.Core().compile_model(
        ov.Model(outputs, model.get_parameters()), "CPU", {"INFERENCE_PRECISION_HINT": "f32"}
    )
    seen = [list(probe(list(sample)).values()) for sample in samples]
    ranges = {}
    for index, layer in enumerate(found):
        low, mean, high = (np.stack([values[3 * index + part] for values in seen]) for part in range(3))
        ranges[layer.node.get_friendly_name()] = np.stack([low.min(0), mean.mean(0), high.max(0)])
    return ranges


def quantise(model: Any, ranges: Any) -> Any:
    for layer in list(layers(model)):
        _quantise_layer(layer, *ranges[layer.node.get_friendly_name()])
    model.validate_nodes_and_infer_types()
    return model


def _quantise_layer(layer: Layer, low: np.ndarray, mean: np.ndarray, high: np.ndarray) -> None:
    node, is_convolution = layer.node, layer.axis == 1
    weights = layer.weights.reshape(*layer.weights.shape[:2], -1)
    # Padding is added after quantisation, so a padded layer's zero must stay zero.
    padded = is_convolution and any(node.get_pads_begin())
    signed = padded and low.min() < 0
    if padded:
        high = np.maximum(high, -low)
        low = -high if signed else np.zeros_like(low)
    span = np.maximum(high - low, 1e-3 * (high - low).max() + 1e-12)
    share = span**BALANCE / (np.abs(weights).max((0, 2)) + 1e-8) ** (1 - BALANCE)
    step = (share * (span / share).max() / 255).astype(np.float32)
    first = -128 if signed else 0  # the lowest integer
    low = first * step if padded else (low + high - 255 * step) / 2
    zero = low - first * step  # what the integer 0 stands for

    scaled = weights * (step / LEVEL)[:, None]
    scale = np.abs(scaled).max((1, 2), keepdims=True) / 127 + 1e-20
    integers = np.rint(scaled / scale)
    # The offsets' contribution, and the mean of what rounding the weights changed.
    bias = weights.sum(2) @ mean - (integers * scale).sum(2) @ ((mean - zero) / step * LEVEL)

    def along(values: np.ndarray) -> Any:
        return ops.constant(values.astype(np.float32).reshape((1, -1, 1, 1) if is_convolution else -1))

    limits = [ops.constant(np.float32(LEVEL * value)) for value in (first, first + 255)]
    activations = ops.fake_quantize(node.input_value(0), along(low), along(low + 255 * step), *limits, 256)
    constant = ops.convert(ops.constant(integers.astype(np.int8).reshape(layer.weights.shape)), np.float32)
    constant = ops.multiply(constant, scale.astype(np.float32).reshape(-1, *[1] * (layer.weights.ndim - 1)))
    if is_convolution:
        geometry = node.get_strides(), node.get_pads_begin(), node.get_pads_end(), node.get_dilations()
        product = ops.convolution(activations, constant, *map(list, geometry))
    else:
        product = ops.matmul(activations, constant, False, True)
    result = ops.add(product, along(bias))
    for consumer in node.output(0).get_target_inputs():
        consumer.replace_source_output(result.output(0))


def int8_is_exact() -> bool:
    """Processors without VNNI sum pairs of products in 16 bits, which overflows, and no trial covers that."""
    ones = np.ones(128, np.float32)
    source = ops.parameter([1, 8, 128], np.float32)
    model = ov.Model([ops.matmul(source, ops.constant(np.outer(ones, ones)), False, True)], [source])
    name = next(layers(model)).node.get_friendly_name()
    probe = ov.Core().compile_model(
        quantise(model, {name: [0 * ones, 0 * ones, ones]}), "CPU", {"INFERENCE_PRECISION_HINT": "f32"}
    )
    return bool(np.allclose(probe(np.ones((1, 8, 128), np.float32))[0], 128, rtol=0.01))
