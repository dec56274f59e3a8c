"""Grade a real photograph with the shipped model, then train, evaluate and grade on synthetic ones."""

import subprocess
import sys
import tempfile
from pathlib import Path

from launch import DRGRADE, bundle_command
from PIL import Image
from skimage.data import retina

from drgrade.datasets.synthetic import write_dataset


def step(title: str, command: list[str]) -> None:
    print(f"\n== {title}", flush=True)
    subprocess.run(command, check=True)


def main() -> None:
    parent = Path(sys.argv[1] if len(sys.argv) > 1 else "demo_output").resolve()
    parent.mkdir(exist_ok=True)
    work = Path(tempfile.mkdtemp(prefix="demo-", dir=parent))
    Image.fromarray(retina()).save(work / "retina.png")
    step(
        "1/4 A real photograph (scikit-image's, CC0), graded by the shipped model",
        [*DRGRADE, "grade", str(work / "retina.png"), "--output", str(work / "retina")],
    )

    print("\nAll images from here on are synthetic. The figures say nothing about real eyes.")
    write_dataset(work / "synthetic", eyes=900, side=160)
    write_dataset(work / "new", eyes=10, seed=1)
    run, store = work / "run", work / "mlflow.db"
    step(
        "2/4 Training a small MSCAS-Net",
        bundle_command(
            "training",
            "mscas_net",
            "recipes/demo.yaml",
            dataset_dir=work / "synthetic",
            output_dir=run,
            tracking_uri=store,
        ),
    )
    step(
        "3/4 Evaluating it on the held-out test split",
        bundle_command(
            "evaluation",
            "mscas_net",
            bundle_root=run,
            dataset_dir=run / "split.csv",
            output_dir=work / "test",
            tracking_uri=store,
        ),
    )
    step(
        "4/4 Grading new images with it",
        [*DRGRADE, "grade", str(work / "new"), "--bundle", str(run), "--output", str(work / "graded")],
    )
    print(f"\nThe real photograph's report: {work / 'retina/report.html'}")
    print(f"Training curves: .venv/bin/mlflow ui --backend-store-uri sqlite:///{store}")


if __name__ == "__main__":
    main()
