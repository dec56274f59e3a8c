"""Storage Commitment, as a provider.

A camera deletes its copy on our word, and the spool is no archive. So an image that we commit to is sent on to the
destination, and is kept until that has stored it.
"""

import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydicom import Dataset, uid
from pynetdicom import build_context, build_role
from pynetdicom.events import Event

from ...outputs.dicom.identity import Reference, is_uid
from .logs import log
from .outbox import Channel, Parcel
from .send import Refused, Store, Unavailable
from .settings import Settings
from .spool import MISSING, Spool

PUSH_MODEL, WELL_KNOWN_INSTANCE = "1.2.840.10008.1.20.1", "1.2.840.10008.1.20.1.1"
NO_SUCH_INSTANCE, OTHER_CLASS, INVALID_ARGUMENT, NO_SUCH_ACTION = 0x0112, 0x0119, 0x0115, 0x0123
MAX_IMAGES = 10_000  # in one request


def _commit(spool: Spool, sop_class: str, instance: str) -> int:
    """0 if the image is now safe with us, or else the reason why not."""
    with spool.database.transaction():
        rows = spool.rows(
            "SELECT * FROM images WHERE instance = ? AND outcome NOT IN (?, 'arrived')", instance, MISSING
        )
        rows = [row for row in rows if row["outcome"] != "moved"]
        if any(row["sop_class"] != sop_class for row in rows):
            return OTHER_CLASS
        waiting = [row for row in rows if not row["committed"]]
        paths = [spool.images / row["name"] for row in waiting]
        # An archive keeps one image for each UID, so of two under one UID it would lose one.
        whole = all(
            path.exists() and path.stat().st_size == row["size"] for path, row in zip(paths, waiting, strict=True)
        )
        if len(rows) != 1 or not whole:
            return NO_SUCH_INSTANCE
        for path, row in zip(paths, waiting, strict=True):
            copy = Reference(sop_class, uid.generate_uid(None), ""), path.read_bytes()
            spool.outbox.add(row["study"], Channel.ORIGINAL, {"original": copy})
            spool.rows("UPDATE images SET committed = 1 WHERE name = ?", row["name"])
    return 0


def _report(spool: Spool, request: Dataset) -> Dataset:
    report = Dataset()
    for asked in request.ReferencedSOPSequence:
        item = Reference(asked.ReferencedSOPClassUID, asked.ReferencedSOPInstanceUID, "").item()
        if reason := _commit(spool, str(asked.ReferencedSOPClassUID), str(asked.ReferencedSOPInstanceUID)):
            item.FailureReason = reason
        name = "FailedSOPSequence" if reason else "ReferencedSOPSequence"
        report.setdefault(name, []).value.append(item)
    report.TransactionUID = request.TransactionUID
    return report


def _tell(association: Any, report: Dataset) -> bool:
    kind = 2 if "FailedSOPSequence" in report else 1
    with suppress(RuntimeError):  # The association is gone.
        return association.send_n_event_report(report, kind, PUSH_MODEL, WELL_KNOWN_INSTANCE)[0].get("Status") == 0
    return False


class Provider:
    """Answers a camera of `commitment_peers` on an association of our own, and any other on the one that asked."""

    def __init__(self, spool: Spool) -> None:
        self.spool, self.peers = spool, {peer.title for peer in spool.settings.commitment_peers}

    def requested(self, event: Event) -> tuple[int, None]:
        caller = event.assoc.requestor.ae_title
        if event.action_type != 1:
            return NO_SUCH_ACTION, None
        request = event.action_information
        items = request.get("ReferencedSOPSequence") or []
        named = all(is_uid(item.get(f"ReferencedSOP{part}UID")) for item in items for part in ("Class", "Instance"))
        if not (is_uid(request.get("TransactionUID")) and 0 < len(items) <= MAX_IMAGES and named):
            return INVALID_ARGUMENT, None
        report = _report(self.spool, request)
        log.info(
            "Committed to %d of %d images for %r", len(report.get("ReferencedSOPSequence", [])), len(items), caller
        )
        if caller in self.peers:
            content = Reference("", name := uid.generate_uid(None), ""), report.to_json().encode()
            with self.spool.database.transaction():
                self.spool.outbox.add(name, Channel.COMMITMENT, {"commitment": content}, caller=caller)
        else:
            event.assoc.commitment_report = report  # type: ignore[attr-defined]
        return 0, None

    def answered(self, event: Event) -> None:
        """Once a message has gone out. The report must follow the response to the request, not come before it."""
        if (report := vars(event.assoc).pop("commitment_report", None)) is not None:
            threading.Thread(target=self._follow_up, args=(event.assoc, report), daemon=True).start()

    def _follow_up(self, association: Any, report: Dataset) -> None:
        if not _tell(association, report):
            log.warning(
                "%r left before its commitment report; list it in commitment_peers", association.requestor.ae_title
            )


class Cameras:
    """Where the reports for `commitment_peers` go."""

    def __init__(self, settings: Settings) -> None:
        self.stores = {
            peer.title: Store(settings, peer, settings.listen_tls, "the camera") for peer in settings.commitment_peers
        }

    def _associate(self, title: str) -> Any:
        return self.stores[title].associate([build_context(PUSH_MODEL)], [build_role(PUSH_MODEL, scp_role=True)])

    def deliver(self, parcel: Parcel) -> None:
        if parcel.caller not in self.stores:
            raise Refused("its camera is no longer in commitment_peers")
        association = self._associate(parcel.caller)
        try:
            if not _tell(association, _read(parcel.files)):
                raise Unavailable("the camera did not take the commitment report")
        finally:
            association.release()

    def check(self) -> None:
        for title in self.stores:
            association = self._associate(title)
            if not association.is_established:
                raise Refused(f"{title} does not take commitment reports")
            association.release()

    def close(self) -> None:
        for store in self.stores.values():
            store.close()


def _read(files: Sequence[Path]) -> Dataset:
    return Dataset.from_json(json.loads(files[0].read_bytes()))
