"""Give a bundle its CPU graph and int8 form, and try that form against float32."""

import logging
from collections.abc import Iterable
from typing import Any

import numpy as np

from drgrade.datasets.cases import REFERABLE, SIGHT_THREATENING
from drgrade.parallel import in_threads
from drgrade.runtime.bundle import Bundle
from drgrade.runtime.cpu_engine import CpuEngine
from drgrade.runtime.graph import RANGES, graph_checksum, read_graph, write_graph
from drgrade.runtime.quantise import int8_is_exact, measure_ranges
from drgrade.scoring.calibration import Calibration

AGREEMENT = 0.995
FEWEST_EYES = 200  # With fewer, no outcome could show that agreement.
Input = tuple[np.ndarray, np.ndarray]  # one pass: pixels, and which views are present
logger = logging.getLogger(__name__)


def with_graph(bundle: Bundle) -> Bundle:
    """`bundle` unchanged if its network cannot be converted; PyTorch then runs it."""
    try:
        write_graph(bundle)
    except Exception as error:  # Any timm model may come here, and a finished training must not be lost to one.
        logger.warning("This network will run on PyTorch, as OpenVINO cannot convert it: %s", str(error)[:200])
        return bundle.changed(graph_sha256="", int8=None)
    return bundle.changed(graph_sha256=graph_checksum(bundle.folder), int8=None)


def with_int8(bundle: Bundle, inputs: list[Input]) -> Bundle:
    """Fix the scales on half of `inputs`, from training data. The other half shows how close a call is too close."""
    scaling, spare = inputs[::2], inputs[1::2] or inputs
    ranges: dict[str, Any] = measure_ranges(read_graph(bundle), ((image[None], seen[None]) for image, seen in scaling))
    np.savez_compressed(bundle.folder / RANGES, **ranges)
    bundle = bundle.changed(graph_sha256=graph_checksum(bundle.folder))
    error = (run(bundle, "int8", spare) - run(bundle, "fp32", spare)) / bundle.manifest.calibration.temperature
    # Decisions near a boundary are between neighbouring grades.
    margin = 3 * float(np.sqrt((np.diff(error) ** 2).mean()))
    return bundle.changed(int8={"margin": margin, "passed": False})


def run(bundle: Bundle, precision: str, inputs: Iterable[Input]) -> np.ndarray:
    engine = CpuEngine(bundle, precision)
    return np.concatenate(list(in_threads(lambda one: engine(one[0][None], one[1][None])[0], inputs)))


def tried(bundle: Bundle, inputs: Iterable[Input], exact: np.ndarray, owners: np.ndarray, labels: np.ndarray) -> Bundle:
    """`bundle` with the outcome of running held-out `inputs`, whose float32 logits are `exact`, on the fast path."""
    if bundle.manifest.int8 is None:
        return bundle
    margin = bundle.manifest.int8["margin"]
    outcome = judge(bundle.manifest.calibration, margin, run(bundle, "int8", inputs), exact, owners, labels)
    outcome["passed"] &= int8_is_exact()
    logger.info("The int8 fast path %s: %s", "will be used" if outcome["passed"] else "will not be used", outcome)
    return bundle.changed(int8=outcome)


def judge(
    calibration: Calibration, margin: float, fast: np.ndarray, exact: np.ndarray, owners: np.ndarray, labels: np.ndarray
) -> dict[str, Any]:
    again = calibration.margin(calibration.probabilities(fast)) < margin
    ours, theirs = (
        calibration.grades(calibration.probabilities(logits[calibration.worst(logits, owners)]))
        for logits in (np.where(again[:, None], exact, fast), exact)
    )
    grades, referrals = float((ours == theirs).mean()), float(((ours >= REFERABLE) == (theirs >= REFERABLE)).mean())
    serious = np.maximum(labels, theirs) >= SIGHT_THREATENING
    dropped = int((serious & (theirs >= REFERABLE) & (ours < REFERABLE)).sum())
    return {
        "passed": len(labels) >= FEWEST_EYES and min(grades, referrals) >= AGREEMENT and not dropped,
        "margin": margin,
        "eyes": len(labels),
        "same_grade": grades,
        "same_referral": referrals,
        "dropped_referrals": dropped,
        "run_again": float(again.mean()),
    }


def speed_up(
    bundle: Bundle,
    training: Iterable[dict],
    held_out: Iterable[dict],
    exact: np.ndarray,
    owners: np.ndarray,
    labels: np.ndarray,
) -> Bundle:
    bundle = with_graph(bundle)
    if not bundle.manifest.graph_sha256 or len(labels) < FEWEST_EYES:
        return bundle
    bundle = with_int8(bundle, [(item["image"], item["present"]) for item in training])
    return tried(bundle, ((item["image"], item["present"]) for item in held_out), exact, owners, labels)
