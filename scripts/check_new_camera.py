"""Whether the shipped recipe's thresholds hold on a source that neither trained the network nor set them.

python scripts/check_new_camera.py --corpus DIR --aptos DIR --work DIR [--source odir]

It trains a shorter run than the shipped one, and scores it on the training and validation eyes of that source.
"""

import argparse
import subprocess
from pathlib import Path

from corpus import rows_of, write_lists, write_rows
from launch import DRGRADE, train
from reproduce_weights import REPEATS, STAGES, calibrated_grader, common_settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("corpus", "aptos", "work"):
        parser.add_argument(f"--{name}", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--source", default="odir", choices=["odir", "deepdrid", "aptos"])
    given = parser.parse_args()
    labels, donors = write_lists(given.corpus, given.aptos, given.work / "lists")
    work, rows = given.work / f"without_{given.source}", [it for it in rows_of(labels) if it["split"] != "test"]
    others = write_rows(work / "lists/others.csv", [row for row in rows if row["source"] != given.source])
    left_out = write_rows(work / "lists/left_out.csv", [row for row in rows if row["source"] == given.source])
    repeats = {source: times for source, times in REPEATS.items() if source != given.source}
    settings = (
        common_settings(others, donors)
        | STAGES[0]
        | {"repeats": repeats, "fast_path": True, "workers": 0, "batch_size": 16}
    )
    train("mscas_net", work / "run", "recipes/mscas_shipped.yaml", **settings)
    bundle = calibrated_grader(work / "run", others, work)
    options = [f"--bundle={bundle}", f"--output={work / 'scores'}", "--split=all"]
    subprocess.run([*DRGRADE, "evaluate", left_out, *options], check=True)


if __name__ == "__main__":
    main()
