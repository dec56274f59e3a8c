"""The `drgrade` command. Each command imports what it needs, so that help and grading start at once."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from drgrade import __version__
from drgrade.errors import InputError
from drgrade.pacs import commands as pacs

EXTRAS = {"pacs": ("pynetdicom", "highdicom", "dicomweb_client", "reportlab", "requests"), "demo": ("skimage",)}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

BundleOption = Annotated[str, typer.Option("--bundle", help="A shipped bundle's name, or a finished run's folder.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print everything, as JSON.")]
MapsOption = Annotated[Path | None, typer.Option(help="The folder of masks, for a bundle trained on such a folder.")]
DeviceOption = Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N.")]


def show_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


@app.callback()
def about(
    version: Annotated[bool, typer.Option("--version", callback=show_version, help="Print the version.")] = False,
) -> None:
    """Grade diabetic retinopathy from fundus photographs. Research software, not a cleared medical device."""


@app.command()
def grade(
    paths: Annotated[list[Path], typer.Argument(help="Folders, photographs, a DICOMDIR, or CSV or Excel lists.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the results.")],
    bundle: BundleOption = "mscas_net",
    report: Annotated[bool, typer.Option(help="Write report.html, with heat maps and lesions.")] = True,
    quality_gate: Annotated[bool, typer.Option(help="Refuse photographs that cannot be graded safely.")] = True,
    dicom: Annotated[bool, typer.Option("--dicom", help="Also write DICOM results for DICOM studies.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace other results in the folder.")] = False,
    precision: Annotated[str, typer.Option(help="auto (int8 where it has passed its trial) or fp32.")] = "auto",
    device: DeviceOption = "auto",
    lesion_maps: MapsOption = None,
) -> None:
    """Find who needs an eye doctor. Exit status 1 means that some file could not be read."""
    from drgrade.datasets.discover import as_paths
    from drgrade.datasets.eyes import find_eyes
    from drgrade.datasets.files import mark_as_output
    from drgrade.grading.grader import Grader
    from drgrade.report.job import GradingJob
    from drgrade.runtime.engines import device_for

    if dicom:
        from drgrade.pacs.export import write_dicom
    intake = find_eyes(as_paths(paths))
    grader = Grader(bundle, device_for(device, len(intake.cases)), precision, quality_gate, lesion_maps)
    outcome = GradingJob(grader, intake, output, report, overwrite).run()
    if dicom:
        mark_as_output(output / "dicom")
        studies = write_dicom(outcome.results, grader, output / "dicom")
        print(f"DICOM results in {output / 'dicom'}; studies: {studies}.")
    outcome.exit_if_failed()


@app.command()
def inspect(
    paths: Annotated[list[Path], typer.Argument(help="Dataset folders or label files.")], as_json: JsonOption = False
) -> None:
    """Show what training would find in a dataset: counts, grades, sizes, missing files and copies."""
    from drgrade.datasets.discover import discover
    from drgrade.datasets.survey import survey
    from drgrade.imaging.cache import Cache
    from drgrade.imaging.prepare import Preprocessing
    from drgrade.report.terminal import describe_dataset

    show(survey(discover(paths), Cache(Preprocessing(64))).summary(), as_json, describe_dataset)


@app.command()
def score(
    file: Annotated[Path, typer.Argument(help="CSV or Excel with label and p0 to p4; perhaps grade and patient.")],
    as_json: JsonOption = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A new folder for metrics and plots.")] = None,
) -> None:
    """Score predictions, with 95% intervals by patient."""
    from drgrade.report.terminal import describe_scores
    from drgrade.scoring import files, metrics
    from drgrade.storage import require_empty

    predictions = files.read_predictions(file)
    scores = metrics.score(predictions)
    if output:
        require_empty(output)
        files.write_results(predictions, scores, output)
    show(scores, as_json, describe_scores)


@app.command()
def calibrate(
    paths: Annotated[list[Path], typer.Argument(help="Your graded photographs: dataset folders or label files.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the refitted bundle.")],
    bundle: BundleOption = "mscas_net",
    sensitivity: Annotated[float, typer.Option(help="The share of referable eyes to refer.")] = 0.95,
    split: Annotated[str, typer.Option(help="all, train, validation or test.")] = "all",
    skip_missing: Annotated[bool, typer.Option("--skip-missing", help="Use the entries that are whole.")] = False,
    lesion_maps: MapsOption = None,
) -> None:
    """Refit probabilities and the referral threshold to your camera and patients, with no retraining."""
    from drgrade.grading.evaluation import recalibrate
    from drgrade.grading.grader import Grader
    from drgrade.report.terminal import describe_scores

    grader = Grader(bundle, precision="fp32", lesion_maps=lesion_maps)
    print(describe_scores(recalibrate(grader, paths, output.resolve(), sensitivity, split, skip_missing)))
    print(f"\nThese figures are on the eyes just fitted. Use it with: drgrade grade --bundle {output} ...")


@app.command()
def pack(
    bundle: Annotated[str, typer.Argument(help="A shipped bundle's name, or a finished run's folder.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder, or a name that ends in .zip.")],
) -> None:
    """Make a bundle that runs on stock MONAI, where drgrade is not installed."""
    from drgrade.runtime.pack import pack_bundle

    pack_bundle(bundle, output)
    print(f"Packed into {output}. A bundle's configs are code: run them only from a source that you trust.")


@app.command()
def register(
    bundle: Annotated[str, typer.Argument(help="A shipped bundle's name, or a finished run's folder.")],
    name: Annotated[str, typer.Option(help="Its name in the model registry.")] = "drgrade",
    tracking_uri: Annotated[str | None, typer.Option(help="MLflow's store; the default is that of training.")] = None,
) -> None:
    """Register a grading bundle as an MLflow model, which `mlflow models serve` can run."""
    from drgrade.report.mlflow_model import register_model

    print(register_model(bundle, name, tracking_uri))


@app.command()
def where(
    what: Annotated[str, typer.Argument(help="A shipped bundle's name, `configs` for the overlays, or `mlflow`.")],
) -> None:
    """Print where a shipped bundle, the overlays or the default MLflow store is."""
    from drgrade.runtime.bundle import locate, shipped
    from drgrade.storage import default_tracking_uri

    print(default_tracking_uri() if what == "mlflow" else shipped(what) if what == "configs" else locate(what))


for command in (pacs.serve, pacs.pull, pacs.status, pacs.retry):
    app.command()(command)


def show(content: dict[str, Any], as_json: bool, describe: Any) -> None:
    print(json.dumps(content, indent=2) if as_json else describe(content))


def main() -> None:
    # Each core has a photograph of its own; NumPy's threads would only fight over them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="drgrade")
    except InputError as error:
        fail(str(error))
    except ModuleNotFoundError as error:
        extra = next((extra for extra, modules in EXTRAS.items() if error.name in modules), None)
        if extra is None:
            raise
        fail(f"This needs the '{extra}' extra. In drgrade's folder, run: pip install '.[{extra}]'")
    except OSError as error:
        fail(str(error))


def fail(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(2)
