"""Grade past studies: find them by QIDO-RS, fetch them by WADO-RS, and send their results."""

import io
import math
import re
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any

from dicomweb_client.api import DICOMwebClient
from pydicom.datadict import tag_for_keyword
from pydicom.uid import UID, Comprehensive3DSRStorage, MultiFrameTrueColorSecondaryCaptureImageStorage

from ...errors import InputError
from ...intake.tags import FUNDUS_CLASSES
from ...outputs.dicom.identity import is_uid
from .intake import Rejected, examine
from .logs import log
from .outbox import Channel
from .pipeline import open_destinations, open_pipeline
from .settings import MEGABYTE, Settings
from .spool import Spool
from .status import requeue, spool_status
from .web import SOURCE_TOKEN, describe_web, web_client

INCOMPLETE = "not every image was fetched; repeat the pull"
FETCHED = (*FUNDUS_CLASSES, MultiFrameTrueColorSecondaryCaptureImageStorage, Comprehensive3DSRStorage, "")
Match = dict[str, Any]  # one answer to a search, in DICOM JSON


@dataclass(frozen=True)
class Query:
    since: date | None
    until: date | None
    accessions: Sequence[str]
    modalities: Sequence[str]
    page_size: int

    def __post_init__(self) -> None:
        if not (self.since or self.until or self.accessions):
            raise InputError("Choose studies with --since, --until or --accession.")
        if self.since and self.until and self.since > self.until:
            raise InputError(f"--since {self.since} is after --until {self.until}.")
        if not all(accession.strip() for accession in self.accessions):
            raise InputError("--accession is empty, which would match every study.")

    def excludes(self, modalities: Sequence[str]) -> bool:
        """Whether a study says which modalities it holds, and none is wanted."""
        return bool(modalities) and not any(wanted.upper() in modalities for wanted in self.modalities)


def pull_studies(settings: Settings, url: str, query: Query) -> Counter[str]:
    """How many of the matching studies ended in each state. Repeating a pull does only what is left."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    client = web_client(url, settings.source_tls, SOURCE_TOKEN, settings.source_token_file, settings.timeout_seconds)
    if settings.destination:
        destinations = open_destinations(settings)
    else:
        back = replace(
            settings,
            destination=url,
            destination_tls=settings.source_tls,
            destination_token_file=settings.source_token_file,
        )
        destinations = open_destinations(back, SOURCE_TOKEN)
    try:
        # Listed in full first: storing results can change the order that pages come in.
        studies, unmatched = _find(client, query)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"Cannot search {url}: {describe_web(error)}.") from None
    log.info("%d studies match", len(studies))
    states = dict.fromkeys(studies, "without photographs")
    with open_pipeline(settings, destinations, threading.Event()) as pipeline:
        spool = pipeline.spool
        for study in studies:
            try:
                _fetch(client, spool, study, query)
            except Exception as error:
                states[study] = "failed"
                cause = error if isinstance(error, Rejected | InputError) else describe_web(error)
                log.error("Cannot fetch study %s: %s", study, cause)
                continue
            if spool.instances(study):
                requeue(spool.database, [study])
            while pipeline.grade_next(math.inf):
                pass
            give_up = time.monotonic() + settings.timeout_seconds
            for channel in destinations.keys() & {Channel.DICOM, Channel.HL7}:
                while pipeline.send_next(channel) and time.monotonic() < give_up:
                    pass
            spool.purge(math.inf, study)  # The archive has the originals, and no service may be here to delete them.
        for found in spool_status(spool.database)["studies"]:
            if states.get(found["uid"]) in ("without photographs", "delivered") and found["state"] != "set aside":
                states[found["uid"]] = found["state"]
    return Counter([*states.values(), *["not found"] * unmatched])


def _values(match: Match, keyword: str) -> list[str]:
    return [
        str(value).strip() for value in match.get(f"{tag_for_keyword(keyword):08X}", {}).get("Value") or [] if value
    ]


def _value(match: Match, keyword: str) -> str:
    return next(iter(_values(match, keyword)), "")


def _pages(search: Callable[..., list[Match]], keyword: str, size: int) -> Iterator[Match]:
    """Read on until a page is empty, since a server may cap pages below the size asked for."""
    seen: set[str] = set()
    offset = 0
    while page := search(limit=size, offset=offset):
        names = {_value(match, keyword) for match in page}
        if names <= seen:
            if len(page) == size:
                raise InputError("The archive ignores paging, so some matches would be missed. Raise --page-size.")
            return
        seen |= names
        offset += len(page)
        yield from page


def _find(client: DICOMwebClient, query: Query) -> tuple[list[str], int]:
    """The matching studies, and how many accession numbers matched none."""
    studies, unmatched = [], 0
    for number, accession in enumerate([text.strip() for text in query.accessions] or [""], 1):
        found = list(_search(client, query, accession, accession))
        # Debian's Orthanc does not undo URL escapes, so 2026/17 is found only as 2026?17.
        if not found and (loose := re.sub(r"[^A-Za-z0-9._-]", "?", accession)) != accession:
            found = list(_search(client, query, accession, loose))
        if accession and not found:
            unmatched += 1
            log.error("No study of modality %s matches --accession, value %d", " or ".join(query.modalities), number)
        studies += found
    return list(dict.fromkeys(studies)), unmatched


def _search(client: DICOMwebClient, query: Query, accession: str, pattern: str) -> Iterator[str]:
    first, last = (f"{day:%Y%m%d}" if day else "" for day in (query.since, query.until))
    dates = f"{first}-{last}" if first or last else ""
    # Modality is matched here: asked to match it, Orthanc 1.10 returns nothing after the first page.
    filters = {key: text for key, text in (("StudyDate", dates), ("AccessionNumber", pattern)) if text}
    for match in _pages(
        partial(client.search_for_studies, search_filters=filters), "StudyInstanceUID", query.page_size
    ):
        # The archive reads * and ? as wildcards, and may ignore a key that it does not index.
        if accession and _value(match, "AccessionNumber") != accession:
            continue
        if dates and not (first or "0") <= _value(match, "StudyDate") <= (last or "99999999"):
            continue
        if query.excludes(_values(match, "ModalitiesInStudy")):
            continue
        if is_uid(study := _value(match, "StudyInstanceUID")):
            yield study
        else:
            log.warning("Passed over a study whose UID is not valid")


def _fetch(client: DICOMwebClient, spool: Spool, study: str, query: Query) -> None:
    """All of the study or none of it gets graded: the missing view may be the one that shows disease."""
    search = partial(client.search_for_instances, study, fields=["SOPClassUID", "SeriesInstanceUID", "Modality"])
    matches = list(_pages(search, "SOPInstanceUID", query.page_size))
    if query.excludes([modality for match in matches for modality in _values(match, "Modality")]):
        return  # A CT study's screenshots are Secondary Captures too.
    wanted = {
        _value(match, "SOPInstanceUID"): _value(match, "SeriesInstanceUID")
        for match in matches
        if _value(match, "SOPClassUID") in FETCHED
    }
    for kind, count in Counter(_value(match, "SOPClassUID") for match in matches).items():
        if kind not in FETCHED:
            log.info(
                "Study %s: passed over %d of %s", study, count, UID(kind).name if is_uid(kind) else "an unknown class"
            )
    if not wanted.keys() <= spool.instances(study):
        for instance, series in wanted.items():
            if not is_uid(instance) or not is_uid(series):
                raise InputError("it lists an image whose UID is not valid")
            file = io.BytesIO()
            client.retrieve_instance(study, series, instance).save_as(file, enforce_file_format=True)
            spool.admit(examine(file.getvalue(), spool.settings.max_object_mb * MEGABYTE), hold=INCOMPLETE)
