"""The shipped graders' figures in docs/results.md. LIST is the one that reproduce_weights.py writes.

python scripts/check_grader.py accuracy LIST --work DIR [--split test]   each source, through `drgrade grade`
python scripts/check_grader.py spoilt LIST [--split test]                spoilt copies of grade 3 and 4 eyes
python scripts/check_grader.py heat LESIONS [--split test]               where heat maps peak
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from corpus import Row, rows_of
from launch import DRGRADE
from PIL import Image
from scipy.ndimage import distance_transform_edt
from sklearn.metrics import cohen_kappa_score, roc_auc_score
from timing import run

from drgrade.api import Eye, Grader, View
from drgrade.datasets.lesions import discover_lesions
from drgrade.imaging.prepare import Preprocessing, cut_mask, read_crop
from drgrade.intake.tables import write_table
from drgrade.scoring.intervals import exact_interval
from tests.spoilt import SPOILERS

SIDE = 224
NEXT_TO = 0.05  # of the field's width


def share(flags: Sequence[bool]) -> str:
    low, high = exact_interval(sum(flags) / len(flags), len(flags))
    return f"{np.mean(flags):.0%} of {len(flags)} ({100 * low:.0f}-{100 * high:.0f})"


def graded_pairs(rows: list[Row], work: Path, bundle: str) -> list[tuple[Row, Row]]:
    """The labels of each eye's first view, and its result. Only paths and groupings reach the grader."""
    work.mkdir(parents=True, exist_ok=True)
    labels = {f"{row['source']} {row['case']}": row for row in reversed(rows)}
    write_table(work / "list.csv", ["case", "image"], [[f"{it['source']} {it['case']}", it["image"]] for it in rows])
    run(*DRGRADE, "grade", work / "list.csv", "--output", work / "results", "--no-report", "--bundle", bundle)
    by_image = {row["image"]: labels[f"{row['source']} {row['case']}"] for row in rows}
    return [(by_image[result["files"].split(";")[0]], result) for result in rows_of(work / "results/grades.csv")]


def accuracy(rows: list[Row], work: Path, bundle: str) -> None:
    """An eye that gets no grade counts as not cleared, and is left out of AUC and kappa."""
    sources: dict[str, list[tuple[Row, Row]]] = defaultdict(list)
    for labels, result in graded_pairs(rows, work, bundle):
        sources[labels["source"]].append((labels, result))
    print("| Source | Referable referred | Referable not cleared | Others cleared | No grade | AUC | Kappa |")
    severe, findings = [], []
    for source, pairs in sources.items():
        known = [(int(labels["grade"]), result) for labels, result in pairs if labels["grade"].isdecimal()]
        truths, seen = zip(*((grade, result) for grade, result in known if result["grade"]), strict=True)
        sick = [result["action"] for grade, result in known if grade >= 2]
        severe += [result["action"] for grade, result in known if grade >= 3]
        cells = [
            share([action in ("urgent", "refer") for action in sick]),
            share([action != "rescreen" for action in sick]),
            share([result["action"] == "rescreen" for grade, result in known if grade < 2 and result["grade"]]),
            f"{1 - len(seen) / len(known):.0%}",
            f"{roc_auc_score(np.array(truths) >= 2, [float(it['p_referable']) for it in seen]):.3f}",
            f"{cohen_kappa_score(truths, [int(it['grade']) for it in seen], weights='quadratic'):.3f}",
        ]
        print(f"| {source} | {' | '.join(cells)} |")
        for label, column in (("oedema", "p_oedema"), ("other_finding", "p_other")):
            scored = [(int(labels[label]), float(it[column])) for labels, it in pairs if labels[label] and it[column]]
            if len({truth for truth, _ in scored}) == 2:
                findings.append(f"{source}, {label}: AUC {roc_auc_score(*zip(*scored, strict=True)):.3f}")
        if rejects := [it["action"] != "rescreen" for labels, it in pairs if labels["ungradable"] == "1"]:
            good = [it["status"] != "graded" for labels, it in pairs if labels["ungradable"] == "0"]
            findings.append(f"{source}: rejects not cleared {share(rejects)}; good ones refused {share(good)}")
    print(f"Grades 3 and 4: not cleared {share([it != 'rescreen' for it in severe])}")
    print(f"Grades 3 and 4: urgent {share([it == 'urgent' for it in severe])}", *findings, sep="\n")


def spoilt(grader: Grader, rows: list[Row]) -> None:
    """Of the eyes with one view, which therefore shows the disease."""
    views = Counter((row["source"], row["case"]) for row in rows)
    severe = [row for row in rows if row["grade"] in ("3", "4") and row["source"] in ("idrid", "odir", "eyepacs")]
    files = [Path(row["image"]) for row in severe if views[row["source"], row["case"]] == 1]
    pictures = [Image.fromarray(read_crop(path, Preprocessing()).resized(800)) for path in files]
    print(f"Of {len(pictures)} eyes:")
    with tempfile.TemporaryDirectory() as work:
        paths = [Path(work, f"{number}.jpg") for number in range(len(pictures))]
        for name, spoil in {"unspoilt": lambda it: it, **SPOILERS}.items():
            for picture, path in zip(pictures, paths, strict=True):
                spoil(picture).save(path, quality=90)
            results = grader.grade(Eye(path.name, (View(path),)) for path in paths)
            print(f"{name}: {dict(Counter(str(result.action) for result in results))}", flush=True)


def heat(grader: Grader, folder: Path, split: str) -> None:
    lesions = discover_lesions(folder, merge=True)
    hits, chances = [], []
    for result in grader.grade(eye for eye in lesions.labelled.eyes if eye.split == split):
        view = result.views[0]
        crop = read_crop(view.path, Preprocessing())
        near = distance_transform_edt(cut_mask(lesions.read(view.path, crop.size), crop.field.box, SIDE) == 0)
        drawn = Image.fromarray(np.array(view.heat, np.float32)).resize((SIDE, SIDE), Image.Resampling.BICUBIC)
        hits.append(near.flat[np.asarray(drawn).argmax()] <= NEXT_TO * SIDE)
        chances.append((near[crop.field.mask(SIDE)] <= NEXT_TO * SIDE).mean())
    print(f"The peak is on or next to a lesion in {sum(hits)} of {len(hits)}; a random point, {np.mean(chances):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=["accuracy", "spoilt", "heat"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--work", type=Path, default=Path("runs/accuracy"))
    parser.add_argument("--split", default="test")
    parser.add_argument("--bundle", default="mscas_net")
    given = parser.parse_args()
    if given.check == "heat":
        heat(Grader(given.bundle, quality_gate=False), given.path, given.split)
        return
    rows = [row for row in rows_of(given.path) if row["split"] == given.split]
    if given.check == "spoilt":
        spoilt(Grader(given.bundle), rows)
    else:
        accuracy(rows, given.work, given.bundle)


if __name__ == "__main__":
    main()
