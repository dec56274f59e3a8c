"""Find the retinal field: an ellipse, often clipped, on a surround of any one colour."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from ..core.eyes import Box

THUMBNAIL = 160  # pixels, at least, on the longer side of the copy that is searched


@dataclass(frozen=True)
class Field:
    box: Box
    ellipse: Box | None  # centre and radii, as shares of the picture; None if no round edge shows

    def mask(self, size: int, margin: float = 0.015) -> np.ndarray:
        """Which pixels of the box, scaled to a square, are retina. `margin` trims the camera's soft rim."""
        left, top, right, bottom = self.box
        steps = (np.arange(size, dtype=np.float32) + 0.5) / size
        inner = np.abs(steps - 0.5) < 0.5 - margin / 2
        inside = inner[:, None] & inner
        if self.ellipse:
            x, y, across, down = self.ellipse
            columns = ((left + steps * (right - left) - x) / across) ** 2
            rows = ((top + steps * (bottom - top) - y) / down) ** 2
            inside &= rows[:, None] + columns < (1 - 1.5 * margin) ** 2
        return inside


def find_field(image: Image.Image) -> Field:
    """The field of `image`, or all of the picture if none stands out."""
    window = (0, 0, *image.size)
    field = Field((0, 0, 1, 1), None)
    # A picture on a border of another colour first shows as a rectangle; the field is inside that.
    for _ in range(3):
        found = _search(image, window)
        if found is None:
            break
        field = found
        inner = tuple(round(share * length) for share, length in zip(field.box, image.size * 2, strict=True))
        if field.ellipse or inner == window or min(inner[2] - inner[0], inner[3] - inner[1]) < 16:
            break
        window = (inner[0], inner[1], inner[2], inner[3])
    return field


def _search(image: Image.Image, window: tuple[int, int, int, int]) -> Field | None:
    left, top, right, bottom = window
    step = max(1, max(right - left, bottom - top) // THUMBNAIL)
    small = np.asarray(image.reduce(step, window)).transpose(2, 0, 1).astype(np.int16, order="C")
    if min(small.shape[1:]) < 8:
        return None
    corners = small[:, [1, 2, -3, -2]][:, :, [1, 2, -3, -2]].reshape(3, -1)
    surround = np.sort(corners, axis=1)[:, 7]
    if surround.max() > 40 and np.sort(np.abs(corners - surround[:, None]).max(0))[7] > 3:
        return None  # The corners disagree, so they are picture, not surround.
    distance = np.abs(small - surround[:, None, None]).max(0)
    level = max(4.0, 0.1 * float(np.sort(distance[::3, ::3], axis=None)[-1 - distance.size // 90]))
    lit = distance > level
    rows, columns = _longest_run(lit.sum(1)), _longest_run(lit.sum(0))
    if rows is None or columns is None:
        return None

    x, y = _edge_points(distance[rows, columns], lit[rows, columns])
    ellipse = _fit_ellipse(x + columns.start, y + rows.start, x.size / 2 / (rows.stop - rows.start))
    # Straight edges are placed on the picture itself, so that padding does not move them by a thumbnail's pixel.
    middle_x, middle_y = left + (columns.start + columns.stop) * step // 2, top + (rows.start + rows.stop) * step // 2
    across = np.asarray(image.crop((left, middle_y - 4, right, middle_y + 4)))
    down = np.asarray(image.crop((middle_x - 4, top, middle_x + 4, bottom))).swapaxes(0, 1)
    x0, x1 = (left + edge for edge in _straight_edges(across, surround, level, columns, step))
    y0, y1 = (top + edge for edge in _straight_edges(down, surround, level, rows, step))
    width, height = image.size
    if ellipse is None:
        return Field((x0 / width, y0 / height, x1 / width, y1 / height), None)
    cx, cy, rx, ry = left + ellipse[0] * step, top + ellipse[1] * step, ellipse[2] * step, ellipse[3] * step
    x0, x1 = _bounds(x0, x1, cx, rx, width)
    y0, y1 = _bounds(y0, y1, cy, ry, height)
    if min(x1 - x0, y1 - y0) < 4:
        return None
    box = (x0 / width, y0 / height, x1 / width, y1 / height)
    return Field(box, (cx / width, cy / height, rx / width, ry / height))


def _bounds(start: float, stop: float, centre: float, radius: float, length: int) -> tuple[float, float]:
    """The ellipse's own ends, which are the steadier, unless a straight edge clearly cuts it."""
    low, high, slack = centre - radius, centre + radius, 0.02 * radius
    return start if start > low + slack else max(low, 0), stop if stop < high - slack else min(high, length)


def _longest_run(counts: np.ndarray) -> slice | None:
    """The longest stretch of well-lit rows or columns, which leaves out burnt-in text."""
    changes = np.flatnonzero(np.diff(counts > 0.08 * counts.max(), prepend=False, append=False)).reshape(-1, 2)
    start, stop = max(changes, key=lambda run: run[1] - run[0], default=(0, 0))
    return slice(int(start), int(stop)) if stop - start >= 8 else None


def _straight_edges(strip: np.ndarray, surround: np.ndarray, level: float, run: slice, step: int) -> list[float]:
    profile = np.abs(strip.mean(0) - surround).max(1)
    edges = []
    for values, guess in ((profile, run.start * step), (profile[::-1], max(0, len(profile) - run.stop * step))):
        start = max(0, guess - step)
        near = values[start : guess + 2 * step + 1]
        found = near[-1] > level
        edges.append(start + float(np.clip(1 - near / near[-1], 0, 1)[near < 0.8 * near[-1]].sum()) if found else guess)
    return [edges[0], len(profile) - edges[1]]


def _edge_points(distance: np.ndarray, lit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each row enters and leaves the field, to a part of a pixel, except along straight edges."""
    height, width = lit.shape
    rows = np.arange(height)
    xs, ys = [], []
    for mirrored in (False, True):
        values, on = (distance[:, ::-1], lit[:, ::-1]) if mirrored else (distance, lit)
        # Walking out from the middle would stop at dark lesions; walking in must step over thin text.
        solid = on[:, :-5] & on[:, 1:-4] & on[:, 2:-3] & on[:, 3:-2] & on[:, 4:-1] & on[:, 5:]
        first = solid.argmax(1)
        keep = (first > 1) & (rows > 1) & (rows < height - 2)
        ramp = values[rows[:, None], np.maximum(first[:, None] + np.arange(-1, 3), 0)]
        x = first + 2 - np.clip(ramp[:, :3] / np.maximum(ramp[:, 3:], 1), 0, 1).sum(1)
        xs.append((width - x if mirrored else x)[keep])
        ys.append(rows[keep] + 0.5)
    return np.concatenate(xs), np.concatenate(ys)


def _fit_ellipse(x: np.ndarray, y: np.ndarray, coverage: float) -> Box | None:
    """An upright ellipse through most of the points. Notches, text and shadows are trimmed away as outliers."""
    if x.size < 12 or coverage < 0.05:
        return None
    origin_x, origin_y = (x.min() + x.max()) / 2, (y.min() + y.max()) / 2
    u, v = x - origin_x, y - origin_y
    terms = np.stack([u * u, v * v, u, v], 1)
    keep = np.ones(x.size, bool)
    for _ in range(6):
        kept = terms[keep]
        a, b, c, d = np.linalg.solve(kept.T @ kept + 1e-6 * np.eye(4), kept.sum(0))
        if a <= 0 or b <= 0:
            return None
        cx, cy = -c / (2 * a), -d / (2 * b)
        scale = 1 + a * cx * cx + b * cy * cy
        miss = np.abs(np.sqrt((a * (u - cx) ** 2 + b * (v - cy) ** 2) / scale) - 1)
        typical = np.sort(miss)[miss.size // 2]
        keep = miss <= max(2 * typical, 0.004)
    rx, ry = float(np.sqrt(scale / a)), float(np.sqrt(scale / b))
    if typical > 0.03 or not 0.45 < rx / ry < 2.2:
        return None
    return float(origin_x + cx), float(origin_y + cy), rx, ry
