"""How many graded eyes the lesion model marks. LIST is the one that reproduce_weights.py writes.

python scripts/check_lesions.py LIST [--split test] [--bundle RUN]
"""

import argparse
from collections import defaultdict
from pathlib import Path

from check_grader import share
from corpus import rows_of

from drgrade.models.bundle import LESION_BUNDLE
from drgrade.models.segmenter import Segmenter
from drgrade.parallel import in_threads

SOURCES = ("odir", "eyepacs", "deepdrid")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("list", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--bundle", default=LESION_BUNDLE)
    given = parser.parse_args()
    segmenter = Segmenter(given.bundle)

    def is_marked(views: list[Path]) -> bool:
        return any(segmenter.found(segmenter.read(path)).any() for path in views)

    print("| Source | Grade 0 with no mark | Grade 2 or worse with a mark |\n|---|---|---|")
    all_clean: list[bool] = []
    all_marked: list[bool] = []
    for source in SOURCES:
        healthy: dict[str, list[Path]] = defaultdict(list)
        sick: dict[str, list[Path]] = defaultdict(list)
        for row in rows_of(given.list):
            if (row["source"], row["split"]) == (source, given.split) and row["grade"] in ("0", "2", "3", "4"):
                (healthy if row["grade"] == "0" else sick)[row["case"]].append(Path(row["image"]))
        clean = [not it for it in in_threads(is_marked, healthy.values())]
        marked = list(in_threads(is_marked, sick.values()))
        print(f"| {source} | {share(clean)} | {share(marked)} |", flush=True)
        all_clean += clean
        all_marked += marked
    print(f"| All | {share(all_clean)} | {share(all_marked)} |")


if __name__ == "__main__":
    main()
