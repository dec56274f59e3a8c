"""The PACS commands. Each imports its libraries when it runs, so that `--help` stays fast."""

import json
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

Spool = Annotated[Path | None, typer.Option(metavar="DIR", help="The private folder for images and state.")]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="YAML settings; options outrank them.")]
Bundle = Annotated[str | None, typer.Option(metavar="NAME|DIR", help="A shipped bundle, or a finished training run.")]
DATES = ["%Y-%m-%d", "%Y%m%d"]


def serve(
    port: Annotated[int | None, typer.Option(help="The port to listen on; 11112 by default.")] = None,
    destination: Annotated[
        str | None, typer.Option(metavar="AET@HOST:PORT", help="Where results go; or a DICOMweb address, for STOW-RS.")
    ] = None,
    spool: Spool = None,
    quiet_period: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Silence after which a study is graded; 60 by default.")
    ] = None,
    config: Config = None,
    bundle: Bundle = None,
    ae_title: Annotated[str | None, typer.Option(help="This service's AE title; DRGRADE by default.")] = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on. Any but loopback needs --allow.")] = None,
    allow: Annotated[
        list[str] | None, typer.Option(metavar="AET@ADDRESS", help="A caller that may connect. Repeat for more.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Test the settings, model and destinations, then exit.")
    ] = False,
) -> None:
    """Receive fundus photographs by DICOM, grade each study, and send the results to an archive."""
    from .logs import start_logging
    from .service import check_service, run_service
    from .settings import load_settings

    settings = load_settings(
        config,
        port=port,
        destination=destination,
        spool=spool,
        quiet_period=quiet_period,
        bundle=bundle,
        ae_title=ae_title,
        host=host,
        allowed_callers=allow,
    )
    start_logging()
    if check:
        raise typer.Exit(0 if check_service(settings) else 1)
    run_service(settings)


def pull(
    url: Annotated[str, typer.Argument(help="The archive's DICOMweb address.")],
    spool: Spool = None,
    since: Annotated[datetime | None, typer.Option(formats=DATES, metavar="DATE", help="The first study date.")] = None,
    until: Annotated[datetime | None, typer.Option(formats=DATES, metavar="DATE", help="The last study date.")] = None,
    accession: Annotated[list[str] | None, typer.Option(help="An exact accession number. Repeat for more.")] = None,
    modality: Annotated[
        list[str] | None, typer.Option(help="A modality that the study must hold; OP by default. Repeat for more.")
    ] = None,
    destination: Annotated[
        str | None, typer.Option(metavar="AET@HOST:PORT", help="Where results go, if not back to the same address.")
    ] = None,
    page_size: Annotated[int, typer.Option(min=1, help="Matches to ask for at a time.")] = 100,
    config: Config = None,
    bundle: Bundle = None,
) -> None:
    """Grade past studies from a DICOMweb archive. Exits with 1 if a result is left undelivered; repeat it to go on."""
    from .logs import start_logging
    from .pull import Query, pull_studies
    from .settings import load_settings

    first, last = (day.date() if day else None for day in (since, until))
    query = Query(first, last, accession or [], modality or ["OP"], page_size)
    settings = load_settings(config, spool=spool, destination=destination, bundle=bundle)
    start_logging()
    counts = pull_studies(settings, url, query)
    typer.echo(", ".join(f"{count} {state}" for state, count in counts.items()) or "No study matches.")
    if counts["failed"] or counts["waiting"] or counts["not found"]:
        raise typer.Exit(1)


def status(
    spool: Spool = None,
    config: Config = None,
    everything: Annotated[bool, typer.Option("--all", help="List every delivered study, not only the latest.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print every study, image and result as JSON.")] = False,
) -> None:
    """Show a spool's waiting, failed and delivered studies. Exits with 1 if its service has died."""
    from .database import Database
    from .settings import load_settings
    from .status import as_text, service_state, spool_status

    with closing(Database(folder := load_settings(config, spool=spool).spool)) as database:
        found = {"service": service_state(folder)} | spool_status(database)
    typer.echo(json.dumps(found, indent=2) if as_json else as_text(found, everything))
    raise typer.Exit(found["service"] == "dead")


def retry(
    studies: Annotated[
        list[str] | None, typer.Argument(help="Keys or UIDs from drgrade status; all by default.")
    ] = None,
    spool: Spool = None,
    config: Config = None,
) -> None:
    """Queue failed studies again, and end the wait of results that could not be sent."""
    from .database import Database
    from .settings import load_settings
    from .status import requeue

    with closing(Database(load_settings(config, spool=spool).spool)) as database:
        count = requeue(database, studies or [])
    typer.echo(
        f"{count} {'study' if count == 1 else 'studies'} queued for the service." if count else "Nothing to retry."
    )
