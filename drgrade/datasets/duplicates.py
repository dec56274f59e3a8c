"""Find copies of a photograph, even resized or recompressed, in near-linear time."""

from collections.abc import Iterable

import numpy as np

ALIKE = 0.8  # the correlation of signatures from which two photographs are copies
BANDS = 96
BITS = 16
NEIGHBOURS = 3


def connected(count: int, pairs: Iterable[tuple[int, int]]) -> np.ndarray:
    """A group number for each of `count` items, equal for those that `pairs` link."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = np.array(list(pairs), dtype=np.int64).reshape(-1, 2)
    graph = coo_array((np.ones(len(links), bool), (links[:, 0], links[:, 1])), shape=(count, count))
    return connected_components(graph, directed=False)[1]


def find_copies(signatures: np.ndarray) -> list[tuple[int, int]]:
    """Pairs of rows that are copies, enough to link each group.

    Copies fall on the same side of most random planes. Sorted by their sides of a few planes they come to stand
    together, so each row is compared with its neighbours in many such orders rather than with every other row.
    """
    count = len(signatures)
    if count < 2:
        return []
    planes = np.random.default_rng(0).standard_normal((signatures.shape[1], BANDS * BITS), dtype=np.float32)
    centre = (
        signatures.mean(0, dtype=np.float32) if count > 100 else 0
    )  # Else all eyes with the disc on one side collide.
    sides = np.concatenate(
        [np.packbits((signatures[at : at + 8192] - centre) @ planes > 0, axis=1) for at in range(0, count, 8192)]
    )
    keys, sketch = sides.view(">u2"), np.ascontiguousarray(sides[:, :32]).view(np.uint64)
    candidates = []
    for band in range(BANDS):
        order = np.argsort(keys[:, band].astype(np.uint32) << BITS | keys[:, band - 1])
        ordered = sketch[order]
        for gap in range(1, min(NEIGHBOURS + 1, count)):
            close = np.bitwise_count(ordered[gap:] ^ ordered[:-gap]).sum(1) < 72
            a, b = order[gap:][close], order[:-gap][close]
            candidates.append(np.minimum(a, b) * count + np.maximum(a, b))
    first, second = np.divmod(np.unique(np.concatenate(candidates)), count)
    pairs: list[tuple[int, int]] = []
    for at in range(0, len(first), 8192):
        a, b = first[at : at + 8192], second[at : at + 8192]
        x, y = signatures[a].astype(np.float32), signatures[b].astype(np.float32)
        alike = (x * y).sum(1) > ALIKE * np.linalg.norm(x, axis=1) * np.linalg.norm(y, axis=1)
        pairs += zip(a[alike].tolist(), b[alike].tolist(), strict=True)
    return pairs
