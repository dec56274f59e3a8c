"""The `drgrade` command. Each command imports what it needs, so that help and grading start at once."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from .. import __version__
from ..errors import InputError
from . import study_commands as study
from .options import BundleOption, DeviceOption, FlipsOption, JsonOption, MapsOption, show
from .pacs import commands as pacs
from .review import commands as reviewing

EXTRAS = {
    "pacs": ("pynetdicom", "highdicom", "dicomweb_client", "requests", "hl7", "prometheus_client", "cryptography"),
    "demo": ("skimage",),
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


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
    bundle: BundleOption = None,
    report: Annotated[bool, typer.Option(help="Write report.html, with heat maps and lesions.")] = True,
    quality_gate: Annotated[bool, typer.Option(help="Refuse photographs that cannot be graded safely.")] = True,
    dicom: Annotated[bool, typer.Option("--dicom", help="Also write DICOM results for DICOM studies.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace other results in the folder.")] = False,
    precision: Annotated[str, typer.Option(help="auto (int8 where it has passed its trial) or fp32.")] = "auto",
    flips: FlipsOption = False,
    device: DeviceOption = "auto",
    lesion_maps: MapsOption = None,
    pattern: Annotated[
        str | None, typer.Option(help="How names give the patient and the side, as '{patient}/scan-*-{eye}'.")
    ] = None,
) -> None:
    """Find who needs an eye doctor. Exit status 1 means that some file could not be read."""
    from ..grading.grader import Grader
    from ..intake.eyes import find_eyes
    from ..models.bundle import DEFAULT
    from ..models.engines import device_for
    from .grading_job import GradingJob

    if dicom:
        import_module("highdicom")  # Its absence is better found now than after the grading.
    intake = find_eyes(paths, pattern)
    device = device_for(device, len(intake.eyes))
    grader = Grader(bundle or DEFAULT, device, precision, quality_gate, lesion_maps, report, flips)
    GradingJob(grader, intake, output, report, overwrite, dicom=dicom).run().exit_if_failed()


@app.command()
def inspect(
    paths: Annotated[list[Path], typer.Argument(help="Dataset folders or label files.")], as_json: JsonOption = False
) -> None:
    """Show what training would find in a dataset: counts, grades, sizes, missing files and copies."""
    from ..core.heads import Head
    from ..datasets.discover import discover
    from ..datasets.survey import survey
    from ..imaging.cache import Cache
    from ..imaging.prepare import Preprocessing
    from ..outputs.terminal import describe_dataset

    cache = Cache(Preprocessing(64, version=1))
    show(survey(discover(paths, list(Head)), cache).summary(), as_json, describe_dataset)
    cache.trim()


@app.command()
def pack(
    bundle: Annotated[str, typer.Argument(help="A shipped bundle's name, or a finished run's folder.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder, or a name that ends in .zip.")],
) -> None:
    """Make a bundle that runs on stock MONAI, where drgrade is not installed."""
    from ..export.pack import pack_bundle

    pack_bundle(bundle, output)
    print(f"Packed into {output}. A bundle's configs are code: run them only from a source that you trust.")


@app.command()
def upgrade(run: Annotated[Path, typer.Argument(help="A finished run's folder, from drgrade 0.1.0.")]) -> None:
    """Rewrite an old run's own configs for this release. Grading with --bundle needs no upgrade."""
    from ..export.upgrade import upgrade_run

    print(f"Rewrote the configs of {run}." if upgrade_run(run) else f"{run} needs no upgrade.")


@app.command()
def register(
    bundle: Annotated[str, typer.Argument(help="A shipped bundle's name, or a finished run's folder.")],
    name: Annotated[str, typer.Option(help="Its name in the model registry.")] = "drgrade",
    tracking_uri: Annotated[str | None, typer.Option(help="MLflow's store; the default is that of training.")] = None,
) -> None:
    """Register a grading bundle as an MLflow model, which `mlflow models serve` can run."""
    from ..export.mlflow_model import register_model

    print(register_model(bundle, name, tracking_uri))


@app.command()
def where(
    what: Annotated[str, typer.Argument(help="A shipped bundle's name, `configs` for the overlays, or `mlflow`.")],
) -> None:
    """Print where a shipped bundle, the overlays or the default MLflow store is."""
    from ..models.bundle import locate, shipped
    from ..storage import default_tracking_uri

    print(default_tracking_uri() if what == "mlflow" else shipped(what) if what == "configs" else locate(what))


app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(study.cross_validate)
for step in (study.evaluate, study.score, study.compare, study.plot, study.calibrate):
    app.command()(step)
for command in (reviewing.review, reviewing.audit, reviewing.letters, pacs.serve, pacs.pull, pacs.status, pacs.retry):
    app.command()(command)


def main() -> None:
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
