"""Which samples an epoch shows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from torch.utils.data import DistributedSampler

from ..core.heads import GRADES
from ..errors import InputError, require_choice, require_number
from ..parallel import ProcessGroup
from .data import GradingData

FLATTENING = 0.7  # the power of the pooled grade shares that each source is brought to
MOST, LEAST = 4, 1 / 3  # times that balancing shows a sample, against its source's average


def sample_weights(data: GradingData, repeats: dict[str, float] | None, balance: bool) -> np.ndarray:
    """How often an epoch shows each sample.

    Args:
        repeats: for a source, by name; 0.5 shows a different half in each epoch.
        balance: give every source about the same mix of grades, so that the camera tells nothing of the grade.
    """
    sources = np.array([sample.eye.source for sample in data.train])
    grades = np.array([-1 if sample.eye.grade is None else sample.eye.grade for sample in data.train])
    weights, wanted = np.ones(len(grades)), np.array(data.grade_counts) ** FLATTENING
    for source in np.unique(sources) if balance else ():
        if (mine := (sources == source) & (grades >= 0)).any():
            shares = np.bincount(grades[mine], minlength=GRADES)[grades[mine]] / mine.sum()
            lifted = np.clip(wanted[grades[mine]] / wanted.sum() / shares, LEAST, MOST)
            weights[mine] = lifted / lifted.mean()
    if not isinstance(repeats, dict | None):
        raise InputError(f"repeats is {repeats!r}; write it as {{source: 2}}.")
    for source, times in (repeats or {}).items():
        require_choice("A source in repeats", source, sorted({eye.source for eye in data.eyes}))
        require_number(f"repeats of {source}", times, 0, 100)
        weights[sources == source] *= times
    return weights


class EpochSampler(DistributedSampler):
    """Shows each sample as often as its weight says, rounded up or down by chance, or else once."""

    def __init__(self, dataset: Any, processes: ProcessGroup, seed: int, weights: np.ndarray | None = None) -> None:
        self.ends = np.cumsum(np.ones(len(dataset)) if weights is None else weights)
        super().__init__(range(int(self.ends[-1] + 1e-6)), processes.size, processes.rank, seed=seed)  # type: ignore[arg-type]

    def __iter__(self) -> Iterator[int]:
        offset = np.random.default_rng([self.seed, self.epoch]).uniform(0.001, 0.999)
        return iter(np.searchsorted(self.ends, np.fromiter(super().__iter__(), int) + offset).tolist())
