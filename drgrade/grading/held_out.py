"""A network's logits on labelled eyes: fit its calibration to them, and score it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np

from ..core.eyes import Eye, labels_of
from ..core.heads import ABSENT, REFERABLE, Head, columns
from ..core.results import Thresholds, ViewResult
from ..datasets.labels import Labelled
from ..datasets.splits import chosen_eyes
from ..datasets.survey import require_whole
from ..errors import InputError
from ..models.bundle import Manifest
from ..parallel import ProcessGroup, in_threads, progress
from ..scoring.calibration import Calibration, fit_binary, fit_calibration
from ..scoring.files import write_scores
from ..scoring.metrics import Predictions, Ranking
from .decide import decide
from .findings import findings_of
from .grader import Grader, OpenEye
from .networks import Output


@dataclass(frozen=True)
class HeldOut:
    """A row for each network input, of which an eye may have several."""

    eyes: Sequence[Eye]
    logits: np.ndarray
    owners: np.ndarray  # the eye of each row
    labels: Sequence[Mapping[Head, int]]  # of each row

    @cached_property
    def graded(self) -> HeldOut:
        """The part that has a grade."""
        kept = np.array([eye.grade is not None for eye in self.eyes])
        rows = kept[self.owners]
        eyes, labels = (
            [eye for eye in self.eyes if eye.grade is not None],
            [self.labels[at] for at in rows.nonzero()[0]],
        )
        return HeldOut(eyes, self.logits[rows], (kept.cumsum() - 1)[self.owners[rows]], labels)

    @property
    def grades(self) -> np.ndarray:
        return np.array([eye.grade for eye in self.graded.eyes])

    @property
    def sources(self) -> np.ndarray:
        return np.array([eye.source for eye in self.eyes])

    def column(self, head: Head) -> np.ndarray:
        return np.array([labels.get(head, ABSENT) for labels in self.labels])

    def calibrated(self, heads: Sequence[Head], fitted: Collection[Head], sensitivity: float) -> Calibration:
        """Of the network's `heads`, those that are not `fitted` go unreported."""
        graded, where = self.graded, columns(heads)
        binary = {}
        for head in fitted:
            rows = (labels := self.column(head)) != ABSENT
            sources = self.sources[self.owners[rows]]
            binary[head] = fit_binary(head, self.logits[rows, where[head].start], labels[rows], sources)
        return replace(
            fit_calibration(graded.logits, graded.owners, self.grades, sensitivity, graded.sources), binary=binary
        )

    def predictions(self, manifest: Manifest) -> Predictions:
        """With the action that retinopathy alone calls for."""
        graded, calibration = self.graded, manifest.calibration
        views: list[list[ViewResult]] = [[] for _ in graded.eyes]
        for owner, logits in zip(graded.owners, graded.logits, strict=True):
            views[owner].append(ViewResult(Path(), findings=findings_of(logits, manifest)))
        thresholds = Thresholds(calibration.threshold, calibration.urgent_threshold)
        results = [decide(eye, its, thresholds) for eye, its in zip(graded.eyes, views, strict=True)]
        return Predictions(
            self.grades,
            np.array([result.probabilities for result in results]),
            np.array([result.grade for result in results]),
            [eye.person for eye in graded.eyes],
            [result.action for result in results],
            [eye.name for eye in graded.eyes],
            [eye.source for eye in graded.eyes],
        )

    def write_scores(self, manifest: Manifest, folder: Path) -> dict[str, Any]:
        """Each head other than the grade is scored by its AUC."""
        others = {}
        for head, chances in manifest.calibration.chances(self.logits, manifest.heads).items():
            rows = (labels := self.column(head)) != ABSENT
            if len(set(labels[rows])) == 2:
                others[f"{head}_auc"] = Ranking(chances[rows], labels[rows]).auc()
        return write_scores(self.predictions(manifest), folder, others)


def require_referable(eyes: Sequence[Eye], what: str) -> None:
    if not any((eye.grade or 0) >= REFERABLE for eye in eyes):
        raise InputError(
            f"No eye of {what} has grade 2 or worse, so no referral can be learned or calibrated. "
            "Labels of 0 and 1 are read as the grades none and mild, not as healthy and sick."
        )


def _open(grader: Grader, eye: Eye) -> OpenEye:
    """A poor view is kept from the network. A research list seldom has the patient ids that the tags do."""
    opened = grader.open(replace(eye, patient=""))
    for view in opened.views:
        if view.result.problem:
            view.pixels.clear()
    return opened


def inputs_of(grader: Grader, held_out: HeldOut) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The pixels and present views behind each row that `run_on` got from a single network."""
    for eye in in_threads(lambda eye: _open(grader, eye), held_out.eyes):
        yield from ((it.pixels, it.present) for it in grader.model.networks[0].inputs(eye.views))


def run_on(grader: Grader, labelled: Labelled, split: str, skip_missing: bool, processes: ProcessGroup) -> HeldOut:
    """The grader's logits for one split."""

    def rows_of(opened: OpenEye, outputs: list[Output]) -> tuple[list[np.ndarray], list[dict[Head, int]], list[str]]:
        eye = opened.eye
        unread = [
            f"{view.origin or view.path}: {it.result.detail or it.result.reason}"
            for view, it in zip(eye.views, opened.views, strict=True)
            if it.crop is None
        ]
        return (
            [it.logits for it in outputs],
            [labels_of(eye, [eye.views[at] for at in it.maps]) for it in outputs],
            unread,
        )

    def run(batch: Sequence[Eye]) -> list[Any]:
        opened = [_open(grader, eye) for eye in batch]
        return list(map(rows_of, opened, grader.model.run([eye.views for eye in opened]), strict=False))

    eyes = chosen_eyes(labelled.eyes, split)
    mine = processes.shard(eyes)
    found = (rows for batch in in_threads(run, batched(mine, grader.batch, strict=False)) for rows in batch)
    outputs = processes.merge(list(progress(found, "Grading", len(mine), not processes.is_rank_zero)))
    kept = [(eye, logits, labels) for eye, (logits, labels, _) in zip(eyes, outputs, strict=True) if logits]
    problems = labelled.faults + [problem for *_, unread in outputs for problem in unread]
    require_whole(problems, skip_missing, sum(eye.grade is not None for eye, *_ in kept))
    return HeldOut(
        [eye for eye, *_ in kept],
        np.array([row for _, logits, _ in kept for row in logits]),
        np.repeat(np.arange(len(kept)), [len(logits) for _, logits, _ in kept]),
        [row for *_, labels in kept for row in labels],
    )
