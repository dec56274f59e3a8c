"""Images and results on their way through.

A file is flushed before the row that names it is committed, and deleted only after that row lets it go. A crash can
therefore leave a file that no row names, which the next start removes, but never a row without its file.
"""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from pydicom.uid import Comprehensive3DSRStorage

from drgrade.grading.results import Result
from drgrade.pacs.database import Database, prepare_folder
from drgrade.pacs.findings import is_set_aside
from drgrade.pacs.identity import Reference
from drgrade.pacs.intake import OUT_OF_RESOURCES, Arrival, Rejected
from drgrade.pacs.jobs import Job, Outcome
from drgrade.pacs.settings import MEGABYTE, Settings
from drgrade.storage import exclusive, replacing

RESERVE = 100 * MEGABYTE  # of the disk, left for the results and the database that will empty the spool


@dataclass(frozen=True)
class Parcel:
    """A result that is due to be sent."""

    id: int
    study: str
    attempts: int
    files: tuple[Path, ...]


@contextmanager
def open_spool(settings: Settings) -> Iterator["Spool"]:
    """Hold the spool against any other `serve` or `pull`."""
    prepare_folder(settings.spool)
    with exclusive(settings.spool), closing(Database(settings.spool, create=True)) as database:
        yield Spool(settings, database)


def objects_in(text: str) -> dict[str, Reference]:
    return {kind: Reference(*uids) for kind, uids in json.loads(text).items()}


class Spool:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings, self.database, self.rows = settings, database, database.rows
        self.images, self.results = settings.spool / "images", settings.spool / "results"
        named = {self.images / name for (name,) in self.rows("SELECT name FROM images WHERE size > 0")}
        for (objects,) in self.rows("SELECT objects FROM results WHERE state != 'delivered'"):
            named.update(self._files(objects))
        for folder in (self.images, self.results):
            folder.mkdir(0o700, exist_ok=True)
            for path in set(folder.iterdir()) - named:
                path.unlink()

    def admit(self, arrival: Arrival, hold: str = "") -> bool:
        """Store an object durably and say whether it was news. `hold` is a reason not to grade its study yet."""
        now, size = time.time(), len(arrival.content)
        with self.database.transaction():
            known = self.rows("SELECT tags, size FROM images WHERE name = ?", arrival.name)
            same, held = (known[0]["tags"] == arrival.tags, known[0]["size"]) if known else (False, 0)
            if same and held and (self.images / arrival.name).exists():
                return False
            self._require_room(size - held)
            _write(self.images / arrival.name, arrival.content)
            self.rows(
                "INSERT INTO studies (key, uid, arrived, touched) VALUES (?1, ?2, ?3, ?3)"
                " ON CONFLICT DO UPDATE SET touched = ?3",
                *(arrival.study, arrival.study_uid, now),
            )
            if same:  # A deleted image is back, in case a late one follows.
                self.rows("UPDATE images SET size = ? WHERE name = ?", size, arrival.name)
                return False
            if arrival.photograph and (known or not arrival.set_aside or not self._eye_is_known(arrival)):
                self.rows(
                    "UPDATE studies SET revision = revision + 1, arrived = ?, problem = ? WHERE key = ?",
                    *(now, hold, arrival.study),
                )
            self.rows(
                "INSERT OR REPLACE INTO images VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(arrival.name, arrival.study, *astuple(arrival.reference), arrival.tags, arrival.eye),
                *(arrival.photograph, size, "set aside" if arrival.set_aside else "waiting", arrival.set_aside),
            )
        return True

    def _eye_is_known(self, arrival: Arrival) -> bool:
        """A set-aside frame calls for a new result only if the last one would say nothing of its eye."""
        sides = self.rows("SELECT eye FROM images WHERE study = ? AND photograph", arrival.study)
        return any(arrival.eye in (side, "unknown") for (side,) in sides)

    def _require_room(self, size: int) -> None:
        (used,) = self.rows(
            "SELECT (SELECT total(size) FROM images WHERE size > 0)"
            " + (SELECT total(size) FROM results WHERE state != 'delivered')"
        )[0]
        if used + size > self.settings.max_spool_mb * MEGABYTE:
            raise Rejected(OUT_OF_RESOURCES, "the spool is full (max_spool_mb)")
        if shutil.disk_usage(self.images).free < size + RESERVE:
            raise Rejected(OUT_OF_RESOURCES, "the spool's disk is full")

    def next_job(self, quiet_since: float) -> Job | None:
        """The study that has waited longest, of those with no new image since the time given."""
        with self.database.lock:
            due = self.rows(
                "SELECT key, revision FROM studies WHERE revision > graded AND arrived <= ? AND problem = ''"
                " ORDER BY arrived LIMIT 1",
                quiet_since,
            )
            if not due:
                return None
            study, revision = due[0]
            images = {
                self.images / row["name"]: row
                for row in self.rows("SELECT * FROM images WHERE study = ? ORDER BY rowid", study)
            }
            results = self.rows("SELECT objects, eyes FROM results WHERE study = ? ORDER BY id", study)
        objects, eyes = results[-1] if results else ("{}", "[]")
        return Job(
            study=study,
            revision=revision,
            number=len(results) + 1,
            photographs={
                path: Reference(row["sop_class"], row["instance"], row["series"])
                for path, row in images.items()
                if row["photograph"]
            },
            deleted=frozenset(path for path, row in images.items() if not row["size"]),
            returned=tuple(
                path for path, row in images.items() if row["size"] and row["sop_class"] == Comprehensive3DSRStorage
            ),
            earlier=tuple(_moved(Result.from_json(eye), self.images) for eye in json.loads(eyes)),
            replaces=tuple(objects_in(objects).values()),
        )

    def finish(self, job: Job, outcome: Outcome) -> bool:
        """Queue the result, unless an image that came meanwhile has already made it out of date."""
        chosen = {kind: outcome.objects[kind] for kind in self.settings.send}
        objects = json.dumps({kind: astuple(reference) for kind, (reference, _) in chosen.items()})
        with self.database.transaction():
            if not self.rows("SELECT 1 FROM studies WHERE key = ? AND revision = ?", job.study, job.revision):
                return False
            for path, (_, content) in zip(self._files(objects), chosen.values(), strict=True):
                _write(path, content)
            self.rows(
                "INSERT INTO results (study, objects, eyes, size) VALUES (?, ?, ?, ?)",
                *(job.study, objects, json.dumps([_moved(result, Path()).to_json() for result in outcome.results])),
                sum(len(content) for _, content in chosen.values()),
            )
            self.rows("UPDATE studies SET graded = revision WHERE key = ?", job.study)
            for view in (view for result in outcome.results for view in result.views):
                self.rows(
                    "UPDATE images SET outcome = ?, reason = ? WHERE name = ? AND size > 0",
                    *("set aside" if is_set_aside(view) else view.status, view.reason, view.path.name),
                )
        return True

    def fail(self, job: Job, problem: str) -> None:
        self.rows("UPDATE studies SET problem = ? WHERE key = ? AND revision = ?", problem, job.study, job.revision)

    def next_parcel(self, now: float) -> Parcel | None:
        """A study's results leave in order, so that none names a predecessor that the archive has yet to see."""
        due = self.rows(
            "SELECT id, study, attempts, objects FROM results AS this"
            " WHERE state != 'delivered' AND state != 'refused' AND due <= ? AND NOT EXISTS"
            " (SELECT 1 FROM results WHERE study = this.study AND id < this.id AND state = 'waiting')"
            " ORDER BY due, id LIMIT 1",
            now,
        )
        return (
            Parcel(due[0]["id"], due[0]["study"], due[0]["attempts"], self._files(due[0]["objects"])) if due else None
        )

    def delivered(self, parcel: Parcel) -> None:
        with self.database.transaction():
            self._record(parcel, "delivered", "")
            self.rows("UPDATE studies SET touched = ? WHERE key = ?", time.time(), parcel.study)
        for path in parcel.files:
            path.unlink(missing_ok=True)

    def refused(self, parcel: Parcel, problem: str) -> None:
        self._record(parcel, "refused", problem)

    def postpone(self, parcel: Parcel, problem: str) -> float:
        """Wait twice as long as last time, up to a limit, and never give up. Returns the wait in seconds."""
        wait = min(2.0 ** min(parcel.attempts, 20), self.settings.max_retry_seconds)
        self._record(parcel, "waiting", problem, time.time() + wait)
        return wait

    def _record(self, parcel: Parcel, state: str, problem: str, due: float = 0) -> None:
        self.rows(
            "UPDATE results SET state = ?, problem = ?, due = ?, attempts = attempts + 1 WHERE id = ?",
            *(state, problem, due, parcel.id),
        )

    def purge(self, before: float, study_uid: str | None = None) -> None:
        """Delete the images of studies that need nothing more and were last touched before the time given."""
        with self.database.lock:  # Held until the files are gone, or one sent again meanwhile would go with them.
            names = self.rows(
                "UPDATE images SET size = 0 WHERE size > 0 AND EXISTS (SELECT 1 FROM studies WHERE key = images.study"
                " AND revision = graded AND touched <= ? AND uid = coalesce(?, uid) AND NOT EXISTS"
                " (SELECT 1 FROM results WHERE study = studies.key AND state != 'delivered')) RETURNING name",
                *(before, study_uid),
            )
            for (name,) in names:
                (self.images / name).unlink(missing_ok=True)

    def instances(self, study_uid: str) -> set[str]:
        """Every object of the study that has been received or made here."""
        within = "WHERE study IN (SELECT key FROM studies WHERE uid = ?)"
        made = [objects_in(objects) for (objects,) in self.rows(f"SELECT objects FROM results {within}", study_uid)]
        received = {instance for (instance,) in self.rows(f"SELECT instance FROM images {within}", study_uid)}
        return received | {reference.instance for objects in made for reference in objects.values()}

    def _files(self, objects: str) -> tuple[Path, ...]:
        return tuple(self.results / f"{reference.instance}.dcm" for reference in objects_in(objects).values())


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.touch(0o600)
        draft.write_bytes(content)


def _moved(result: Result, folder: Path) -> Result:
    """The database holds bare file names, so that a spool can be moved."""
    return replace(result, views=tuple(replace(view, path=folder / view.path.name) for view in result.views))
