"""The commands of a study: cross-validate, evaluate, score, compare, plot and calibrate."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError, require_number
from .options import BundleOption, DeviceOption, FlipsOption, JsonOption, MapsOption, show

MOST_PLOTTED = 10  # as many as have a colour of their own
Datasets = Annotated[list[Path], typer.Argument(help="Graded photographs: dataset folders or label files.")]
PredictionsFile = Annotated[
    Path, typer.Argument(help="CSV or Excel with label and p0 to p4; perhaps grade and patient.")
]
SkipOption = Annotated[bool, typer.Option("--skip-missing", help="Use the entries that are whole.")]


def cross_validate(
    context: typer.Context,
    output: Annotated[
        Path, typer.Option("--output_dir", "--output", help="The folder for the folds and their scores.")
    ],
    folds: Annotated[str, typer.Option(help="How many, or `sources` to leave each source out in turn.")] = "5",
    processes: Annotated[int, typer.Option(help="Train each fold with this many, under torchrun.")] = 1,
) -> None:
    """Train every fold, and pool the predictions for the eyes that each never saw. Run it again to resume.

    All other options go to training, as --dataset_dir, --config_file and --epochs do.
    """
    from ..outputs.scores import describe_scores
    from . import cross_validation

    require_number("--processes", processes, 1, 64)
    print(
        describe_scores(cross_validation.cross_validate(folds, output.expanduser().resolve(), context.args, processes))
    )
    print(f"\nOut-of-fold predictions: {output / 'predictions.csv'}\nThe folds as an ensemble: --bundle {output}")


def evaluate(
    paths: Datasets,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for predictions, metrics and plots.")],
    bundle: BundleOption = None,
    split: Annotated[str, typer.Option(help="all, train, validation, test, or auto: test if there is one.")] = "auto",
    flips: FlipsOption = False,
    skip_missing: SkipOption = False,
    device: DeviceOption = "auto",
    lesion_maps: MapsOption = None,
    experiment: Annotated[str, typer.Option(help="MLflow's experiment, which gets a run for this.")] = "drgrade",
    as_json: JsonOption = False,
) -> None:
    """Score a bundle on graded photographs, with each source's own figures."""
    from ..models.bundle import DEFAULT
    from ..outputs.scores import describe_scores
    from ..parallel import ProcessGroup
    from ..store.tracking import Tracker
    from . import evaluation

    tracker = Tracker(None, experiment)
    options = split, skip_missing, lesion_maps, flips, device
    scores = evaluation.evaluate(bundle or DEFAULT, paths, output, ProcessGroup(), tracker, *options)
    show(scores, as_json, describe_scores)


def score(
    file: PredictionsFile,
    as_json: JsonOption = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A new folder for metrics and plots.")] = None,
) -> None:
    """Score predictions, with 95% intervals by patient."""
    from ..outputs.scores import describe_scores
    from ..scoring import files, metrics
    from ..storage import require_empty

    predictions = files.read_predictions(file)
    scores = metrics.score_by_source(predictions)
    if output:
        require_empty(output)
        files.write_results(predictions, scores, output)
    show(scores, as_json, describe_scores)


def compare(first: PredictionsFile, second: PredictionsFile, as_json: JsonOption = False) -> None:
    """The first model less the second, on the same eyes: paired differences by patient, intervals and p-values."""
    from ..outputs.scores import describe_comparison
    from ..scoring import comparison, files

    show(
        comparison.compare([files.read_predictions(first)], [files.read_predictions(second)]),
        as_json,
        describe_comparison,
    )


def plot(
    paths: Annotated[list[Path], typer.Argument(help="A file of predictions for each model, as `score` reads.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the plots.")],
    name: Annotated[list[str] | None, typer.Option(help="Each model's name in the legend, in the same order.")] = None,
) -> None:
    """Draw several models on one ROC plot and one reliability diagram, as PNG and SVG."""
    from ..scoring import files, plots
    from ..storage import require_empty

    names = name or _short_names(paths)
    if len(set(names)) != len(paths) or len(names) != len(paths) or len(paths) > MOST_PLOTTED:
        raise InputError(
            f"Give up to {MOST_PLOTTED} different files, and either no --name or a different one for each."
        )
    require_empty(output)
    models = dict(zip(names, map(files.read_predictions, paths), strict=True))
    plots.plot_rocs(models, output / "roc")
    plots.plot_reliability(models, output / "reliability")
    print(f"The ROC plot and the reliability diagram are in {output}.")


def _short_names(paths: list[Path]) -> list[str]:
    """What is left of each path without the start and the end that all share."""
    parts = [path.resolve().with_suffix("").parts for path in paths]
    start, end = (
        next((at for at, same in enumerate(zip(*(it[::way] for it in parts), strict=False)) if len(set(same)) > 1), 0)
        for way in (1, -1)
    )
    return ["/".join(it[start : len(it) - end]) if start else "/".join(it[-2:]) for it in parts]


def calibrate(
    paths: Datasets,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the refitted bundle.")],
    bundle: BundleOption = None,
    sensitivity: Annotated[float, typer.Option(help="The share of referable eyes to refer.")] = 0.95,
    split: Annotated[str, typer.Option(help="all, train, validation or test.")] = "all",
    flips: FlipsOption = False,
    skip_missing: SkipOption = False,
    lesion_maps: MapsOption = None,
) -> None:
    """Refit probabilities and the referral threshold to your camera and patients, with no retraining."""
    from ..grading.grader import Grader
    from ..models.bundle import DEFAULT
    from ..outputs.scores import describe_calibration
    from .calibrating import recalibrate

    grader = Grader(bundle or DEFAULT, precision="fp32", lesion_maps=lesion_maps, flips=flips)
    print(describe_calibration(recalibrate(grader, paths, output.resolve(), sensitivity, split, skip_missing)))
    print(f"\nThese figures are on the eyes just fitted. Use it with: drgrade grade --bundle {output} ...")
