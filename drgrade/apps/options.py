"""What several commands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

BundleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--bundle", help="A shipped bundle's name, or a run's folder; mscas_net if none. Several are an ensemble."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print everything, as JSON.")]
MapsOption = Annotated[Path | None, typer.Option(help="The folder of masks, for a bundle trained on such a folder.")]
DeviceOption = Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N.")]
FlipsOption = Annotated[bool, typer.Option("--flips", help="Average over each photograph and its three mirror images.")]


def show(content: dict[str, Any], as_json: bool, describe: Callable[[dict[str, Any]], str]) -> None:
    print(json.dumps(content, indent=2) if as_json else describe(content))
