"""What waits in the spool to be sent: to the archive, to the patient's record, or back to a camera."""

import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from enum import StrEnum
from pathlib import Path

from ...outputs.dicom.identity import Reference
from ...storage import replacing
from . import clock
from .database import Database


class Channel(StrEnum):
    DICOM = "dicom"  # a result's objects
    HL7 = "hl7"  # its message
    ORIGINAL = "original"  # an image that a camera has left in our keeping
    COMMITMENT = "commitment"  # the answer to that camera


@dataclass(frozen=True)
class Parcel:
    id: int
    study: str
    attempts: int
    files: tuple[Path, ...]
    caller: str


def objects_in(text: str) -> dict[str, Reference]:
    return {kind: Reference(*uids) for kind, uids in json.loads(text).items()}


class Outbox:
    def __init__(self, database: Database, folder: Path, max_retry_seconds: float) -> None:
        self.database, self.rows, self.folder, self.longest = database, database.rows, folder, max_retry_seconds

    def files(self, objects: str) -> tuple[Path, ...]:
        suffixes = {"hl7": "hl7", "commitment": "json"}
        return tuple(
            self.folder / f"{it.instance}.{suffixes.get(kind, 'dcm')}" for kind, it in objects_in(objects).items()
        )

    def add(
        self,
        study: str,
        channel: Channel,
        objects: Mapping[str, tuple[Reference, bytes]],
        eyes: str = "[]",
        caller: str = "",
        action: str = "",
    ) -> None:
        """Within the caller's transaction."""
        listed = json.dumps({kind: astuple(reference) for kind, (reference, _) in objects.items()})
        for path, (_, content) in zip(self.files(listed), objects.values(), strict=True):
            with replacing(path) as draft:
                draft.write_bytes(content)
        self.rows(
            "INSERT INTO results (study, channel, objects, eyes, size, caller, action, made)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(study, channel, listed, eyes, sum(len(content) for _, content in objects.values())),
            *(caller, action, clock.now()),
        )

    def next_parcel(self, now: float, channel: Channel = Channel.DICOM) -> Parcel | None:
        """A study's results leave in order, so that none names a predecessor that the receiver has yet to see."""
        due = self.rows(
            "SELECT id, study, attempts, objects, caller FROM results AS this"
            " WHERE state != 'delivered' AND state != 'refused' AND channel = ? AND due <= ? AND NOT EXISTS"
            " (SELECT 1 FROM results WHERE study = this.study AND channel = this.channel AND id < this.id"
            " AND state = 'waiting') ORDER BY due, id LIMIT 1",
            *(channel, now),
        )
        return next(
            (Parcel(it["id"], it["study"], it["attempts"], self.files(it["objects"]), it["caller"]) for it in due), None
        )

    def delivered(self, parcel: Parcel) -> None:
        with self.database.transaction():
            self._record(parcel, "delivered", "")
            self.rows("UPDATE studies SET touched = ? WHERE key = ?", clock.now(), parcel.study)
        for path in parcel.files:
            path.unlink(missing_ok=True)

    def refused(self, parcel: Parcel, problem: str) -> None:
        self._record(parcel, "refused", problem)

    def postpone(self, parcel: Parcel, problem: str) -> float:
        """Wait twice as long as last time, up to a limit, and never give up. Returns the wait in seconds."""
        wait = min(2.0 ** min(parcel.attempts, 20), self.longest)
        self._record(parcel, "waiting", problem, clock.now() + wait)
        return wait

    def _record(self, parcel: Parcel, state: str, problem: str, due: float = 0) -> None:
        self.rows(
            "UPDATE results SET state = ?, problem = ?, due = ?, attempts = attempts + 1 WHERE id = ?",
            *(state, problem, due, parcel.id),
        )
