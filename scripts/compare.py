"""Train with each overlay in turn, then print the papers' tables from MLflow, with 95% intervals.

python scripts/compare.py wglin configs/ablations/wglin_*.yaml --work runs/ablations --dataset_dir DIR [--epochs 5 ...]

The first row is the bundle with no overlay. Finished runs are not trained again.
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

from launch import bundle_command, train

from drgrade.core.heads import GRADES
from drgrade.outputs.terminal import figure
from drgrade.store.tracking import connect

OVERALL = ("accuracy", "precision", "sensitivity", "specificity", "kappa", "f1", "auc_weighted", "qwk")
BY_GRADE = ("sensitivity", "precision", "specificity", "f1")


def logged_scores(tracking_uri: str | None, run_id: str, folder: str) -> dict[str, Any]:
    client, _ = connect(tracking_uri)
    return json.loads(Path(client.download_artifacts(run_id, f"{folder}/metrics.json")).read_bytes())


def print_table(title: str, scores: dict[str, dict[str, Any]], measures: list[str]) -> None:
    print(f"\n### {title}\n\n| Run | {' | '.join(measures)} |\n|{'---|' * (len(measures) + 1)}")
    for name, its in scores.items():
        print(f"| {name} | {' | '.join(figure(its, measure) for measure in measures)} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("bundle", choices=["mscas_net", "wglin"])
    parser.add_argument("overlays", nargs="*", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="the folder for the runs")
    parser.add_argument("--common", type=Path, nargs="*", default=[], help="overlays for every run, such as a recipe")
    parser.add_argument("--split", choices=["validation", "test"], default="validation")
    parser.add_argument("--tracking_uri")
    given, rest = parser.parse_known_args()
    settings = {name.lstrip("-"): value for name, value in zip(rest[::2], rest[1::2], strict=True)}
    store = {"tracking_uri": given.tracking_uri} if given.tracking_uri else {}
    scores = {}
    for name, own in {given.bundle: [], **{path.stem: [path] for path in given.overlays}}.items():
        run = given.work.resolve() / name
        train(given.bundle, run, *(path.resolve() for path in given.common + own), **settings, **store)
        if given.split == "test" and not (run / "test/run.json").exists():
            options = {
                "bundle_root": run,
                "dataset_dir": run / "split.csv",
                "output_dir": run / "test",
                "split": "test",
            }
            subprocess.run(
                bundle_command("evaluation", given.bundle, run_name=f"{name} test", **options, **store), check=True
            )
        record, logged = (run / "test", "evaluation") if given.split == "test" else (run, "validation")
        scores[name] = logged_scores(
            given.tracking_uri, json.loads((record / "run.json").read_bytes())["mlflow_run_id"], logged
        )
    print_table(f"Overall, on the {given.split} split", scores, list(OVERALL))
    for grade in range(GRADES):
        print_table(f"Grade {grade}", scores, [f"{measure}_{grade}" for measure in BY_GRADE])


if __name__ == "__main__":
    main()
