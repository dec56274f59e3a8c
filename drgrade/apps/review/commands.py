"""The commands for a results folder. Each imports its libraries when it runs, so that `--help` stays fast."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ...errors import InputError, require_choice

Results = Annotated[Path, typer.Argument(metavar="OUT", help="The output folder of drgrade grade.")]


def review(
    results: Results, port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any free one.")] = 0
) -> None:
    """Serve the worklist on this machine, for graders to agree or overrule. Prints the address to open."""
    from .server import serve_reviews

    serve_reviews(results.expanduser().resolve(), port)


def audit(
    results: Results,
    grades: Annotated[
        Path | None, typer.Argument(help="A sheet of patient, eye and grade, or of image and grade; else the reviews.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print everything, as JSON.")] = False,
    export: Annotated[
        Path | None, typer.Option(help="Instead, write the reviews as a list to calibrate or train on.")
    ] = None,
) -> None:
    """Hold the model's results against graders: sensitivity, specificity, predictive values and the disagreements."""
    from ...outputs.terminal import describe_audit
    from . import audit as auditing

    folder = results.expanduser().resolve()
    if export:
        print(f"Wrote {auditing.export_reviews(folder, export)} reviewed eyes to {export}.")
    else:
        found = auditing.audit(folder, grades)
        print(json.dumps(found, indent=2) if as_json else describe_audit(found))


def letters(
    results: Results,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new PDF file.")],
    action: Annotated[str | None, typer.Option(help="Only urgent, refer, retake or rescreen.")] = None,
    patient: Annotated[str | None, typer.Option(help="Only this patient id.")] = None,
) -> None:
    """Write a one-page letter for each patient, with any review."""
    from ...core.eyes import patient_key
    from ...core.reasons import Action
    from ...outputs.folder import open_results
    from ...storage import replacing
    from ...store.results import ResultsFolder
    from ...store.reviews import Reviews

    if action:
        require_choice("--action", action, list(Action))
    if output.exists():
        raise InputError(f"{output} exists, and is never overwritten. Choose another name.")
    folder = results.expanduser().resolve()
    publisher = open_results(ResultsFolder(folder), Reviews(folder).since())
    chosen = [
        it
        for it in publisher.patients
        if action in (None, it.final_action) and (not patient or patient_key(patient) == patient_key(it.label))
    ]
    if not chosen:
        raise InputError("No patient fits.")
    with replacing(output) as draft:
        draft.write_bytes(publisher.letters(chosen))
    print(f"Letters: {len(chosen)}, in {output}")
