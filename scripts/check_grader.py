"""The checks of docs/results.md that are not plain evaluations.

python scripts/check_grader.py heat LESIONS [--split test]       where heat maps peak
python scripts/check_grader.py exudates IDRID --bundle RUN       referral on a camera that RUN never saw
python scripts/check_grader.py gate FOLDER...                    what the quality gate refuses
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import distance_transform_edt

from drgrade.api import Grader
from drgrade.datasets.discover import discover
from drgrade.datasets.files import is_image, walk
from drgrade.datasets.lesions import discover_lesions
from drgrade.intake.tables import read_tables
from drgrade.imaging.prepare import cut_mask, read_crop
from drgrade.imaging.quality import find_fault
from drgrade.imaging.read import read_photograph
from drgrade.parallel import in_threads

SIDE = 224
NEXT_TO = 0.05  # of the field's width: about a third of a heat map's cell


def heat(grader: Grader, folder: Path, split: str) -> None:
    lesions = discover_lesions(folder, merge=True)
    hits, chances = [], []
    for result in grader.grade(case for case in lesions.labelled.cases if case.split == split):
        view = result.views[0]
        crop = read_crop(view.path, SIDE)
        near = (
            distance_transform_edt(cut_mask(lesions.read(view.path, crop.size), crop.field.box, SIDE) == 0)
            <= NEXT_TO * SIDE
        )
        drawn = np.asarray(
            Image.fromarray(np.array(view.heat, np.float32)).resize((SIDE, SIDE), Image.Resampling.BICUBIC)
        )
        hits.append(near.flat[drawn.argmax()])
        chances.append(near[crop.field.mask(SIDE)].mean())
    print(f"The peak is on or next to a lesion in {sum(hits)} of {len(hits)}; a random point, {np.mean(chances):.0%}")


def exudates(grader: Grader, idrid: Path) -> None:
    """On IDRiD's training photographs, where any risk of macular oedema means that there are hard exudates."""
    labelled = discover(idrid)
    (table,) = read_tables(
        next(path for path in labelled.files if "Training" in path.name), lambda header: "imagename" in header
    )
    with_exudates = {cells[0] for _, cells in table.rows if cells[2] != "0"}
    cases = [case for case in labelled.cases if case.split == "train"]
    pairs = list(zip(cases, grader.grade(cases), strict=True))
    referred = [result.refer for case, result in pairs if case.name in with_exudates]
    passed = [not result.refer for case, result in pairs if case.grade == 0]
    print(
        f"Eyes with exudates referred: {sum(referred)} of {len(referred)}; "
        f"healthy eyes passed: {sum(passed)} of {len(passed)}"
    )


def gate(folder: Path) -> None:
    def refused(path: Path) -> list[bool]:
        with tempfile.TemporaryDirectory() as work:
            small = Path(work) / "small.jpg"
            read_photograph(path, 2 * SIDE).image.resize((SIDE, SIDE)).save(small, quality=90)
            return [bool(find_fault(read_crop(version, SIDE))) for version in (path, small)]

    outcomes = np.array(list(in_threads(refused, filter(is_image, walk(folder)))))
    print(
        f"{folder.name}: of {len(outcomes)}, refused {outcomes[:, 0].sum()} as given "
        f"and {outcomes[:, 1].sum()} at {SIDE} px"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["heat", "exudates", "gate"])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--bundle", default="mscas_net")
    parser.add_argument("--split", default="test")
    given = parser.parse_args()
    for folder in given.folders:
        if given.check == "gate":
            gate(folder)
        elif given.check == "heat":
            heat(Grader(given.bundle, quality_gate=False), folder, given.split)
        else:
            exudates(Grader(given.bundle, quality_gate=False), folder)


if __name__ == "__main__":
    main()
