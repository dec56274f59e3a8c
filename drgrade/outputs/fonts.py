"""The font of letters and pictures."""

from importlib.util import find_spec
from pathlib import Path


def font_file(bold: bool = False) -> Path:
    """DejaVu Sans, which covers Latin, Greek and Cyrillic, from matplotlib without the cost of importing it."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"DejaVuSans{'-Bold' * bold}.ttf"
