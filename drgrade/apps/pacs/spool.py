"""Images on their way through.

A file is flushed before the row that names it is committed, and deleted only after that row lets it go. A crash can
therefore leave a file that no row names, which the next start removes, but never a row without its file.
"""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, replace
from pathlib import Path

from pydicom.uid import Comprehensive3DSRStorage

from ...core.eyes import Side
from ...core.results import Result
from ...outputs.dicom.identity import Reference
from ...storage import digest, exclusive, replacing
from ...store.records import record_of, result_of
from . import clock
from .database import Database, prepare_folder
from .intake import OUT_OF_RESOURCES, Arrival, Lost, Rejected
from .jobs import Job, JobResult
from .logs import log
from .outbox import Channel, Outbox, objects_in
from .sealed import unseal
from .settings import MEGABYTE, Settings

RESERVE = 100 * MEGABYTE  # of the disk, left for the results and the database that will empty the spool
MISSING, MOVED = "missing", "moved"  # the outcomes of images that a study's result must do without


@contextmanager
def open_spool(settings: Settings) -> Iterator[Spool]:
    """Hold the spool against any other `serve` or `pull`."""
    prepare_folder(settings.spool)
    with exclusive(settings.spool), closing(Database(settings.spool, create=True)) as database:
        yield Spool(settings, database)


class Spool:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings, self.database, self.rows = settings, database, database.rows
        self.images = settings.spool / "images"
        self.outbox = Outbox(database, settings.spool / "results", settings.max_retry_seconds)
        named = {self.images / name for (name,) in self.rows("SELECT name FROM images WHERE size > 0")}
        for (objects,) in self.rows("SELECT objects FROM results WHERE state != 'delivered'"):
            named.update(self.outbox.files(objects))
        for folder in (self.images, self.outbox.folder):
            folder.mkdir(0o700, exist_ok=True)
            for path in set(folder.iterdir()) - named:
                path.unlink()
        # The clock may have been set back while the service was down.
        now = clock.now()
        self.rows("UPDATE studies SET arrived = min(arrived, ?1), touched = ?1 WHERE touched > ?1", now)
        self.rows(
            "UPDATE results SET due = ?1 WHERE state != 'delivered' AND due > ?1", now + settings.max_retry_seconds
        )

    def admit(self, arrival: Arrival, hold: str = "", caller: str = "") -> bool:
        """Store an object durably and say whether it was news. `hold` is a reason not to grade its study yet."""
        size = len(arrival.content)
        with self.database.transaction():
            known = self.rows("SELECT tags, size FROM images WHERE name = ? AND outcome != ?", arrival.name, MOVED)
            same, held = (known[0]["tags"] == arrival.tags, known[0]["size"]) if known else (False, 0)
            if same and held and (self.images / arrival.name).exists():
                return False
            self._require_room(size - held)
            self._write(arrival.name, arrival.content)
            self._touch(arrival.study, arrival.study_uid)
            if same:  # A deleted image is back, in case a late one follows.
                self.rows("UPDATE images SET size = ? WHERE name = ?", size, arrival.name)
                return False
            if arrival.photograph and (known or not arrival.set_aside or not self._eye_is_known(arrival)):
                self._revise(arrival.study, hold)
            self._settle_others(arrival, hold)
            self.rows(
                "INSERT OR REPLACE INTO images VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?)",
                *(arrival.name, arrival.study, *astuple(arrival.reference), arrival.tags, arrival.eye),
                *(arrival.photograph, size, "set aside" if arrival.set_aside else "waiting", arrival.set_aside, caller),
                arrival.sealed,
            )
        return True

    def _settle_others(self, arrival: Arrival, hold: str) -> None:
        """The image is no longer missing; and if another study had it, that study's result no longer holds."""
        for row in self.rows("SELECT * FROM images WHERE instance = ?", arrival.reference.instance):
            if row["outcome"] == MISSING:
                # Its stand-in may be the last file that tells whose study it is, so the row stays until that is purged.
                self.rows("UPDATE images SET outcome = 'arrived', reason = '' WHERE name = ?", row["name"])
                self._revise(row["study"], hold)
            elif row["photograph"] and row["study"] != arrival.study and row["name"] == arrival.name_in(row["study"]):
                size = row["size"]
                if not size and row["sealed"]:
                    self._write(row["name"], header := unseal(row["sealed"], arrival.pixels))
                    size = len(header)
                self.rows(
                    "UPDATE images SET outcome = ?, photograph = 0, size = ?, reason = ? WHERE name = ?",
                    *(MOVED, size, "it was sent again under another patient or study", row["name"]),
                )
                self._revise(row["study"])
                log.warning("Study %s: an image has moved to study %s", row["study"], arrival.study)

    def note_lost(self, lost: Lost, caller: str) -> None:
        """Until it arrives, its study is not cleared."""
        with self.database.transaction():
            rows = self.rows("SELECT instance, outcome, size, photograph FROM images WHERE study = ?", lost.study)
            if any(row["instance"] == lost.reference.instance and row["outcome"] != MOVED for row in rows):
                return
            name, has_photographs = (
                f"{digest(lost.study, lost.reference.instance)[:32]}.dcm",
                any(it["photograph"] for it in rows),
            )
            # A result needs one file that says whose study it is.
            header = lost.header if has_photographs and not any(row["size"] for row in rows) else b""
            if header:
                self._write(name, header)
            self._touch(lost.study, lost.study_uid)
            self.rows(
                "INSERT OR REPLACE INTO images VALUES (?, ?, ?, ?, ?, '', ?, 0, ?, ?, ?, ?, 0, x'')",
                *(name, lost.study, *astuple(lost.reference), lost.eye, len(header), MISSING, lost.reason, caller),
            )
            self._revise(lost.study)

    def latest_study(self, caller: str) -> list[tuple[str, str]]:
        """The key and UID of the one that this caller is in the midst of sending, if any."""
        rows = self.rows(
            "SELECT key, uid FROM studies WHERE arrived > ? AND key ="
            " (SELECT study FROM images WHERE caller = ? AND photograph ORDER BY rowid DESC LIMIT 1)",
            *(clock.now() - max(self.settings.quiet_period, 60), caller),
        )
        return [(key, uid) for key, uid in rows]

    def _write(self, name: str, content: bytes) -> None:
        with replacing(self.images / name) as draft:
            draft.write_bytes(content)

    def _touch(self, study: str, study_uid: str) -> None:
        self.rows(
            "INSERT INTO studies (key, uid, arrived, touched) VALUES (?1, ?2, ?3, ?3)"
            " ON CONFLICT DO UPDATE SET touched = ?3",
            *(study, study_uid, clock.now()),
        )

    def _revise(self, study: str, hold: str = "") -> None:
        """Call for a new result."""
        self.rows(
            "UPDATE studies SET revision = revision + 1, arrived = ?, problem = ? WHERE key = ?",
            clock.now(),
            hold,
            study,
        )

    def _eye_is_known(self, arrival: Arrival) -> bool:
        """A set-aside frame calls for a new result only if the last one would say nothing of its eye."""
        sides = self.rows("SELECT eye FROM images WHERE study = ? AND photograph", arrival.study)
        return any(arrival.eye in (side, Side.UNKNOWN) for (side,) in sides)

    def used_bytes(self) -> float:
        return self.rows(
            "SELECT (SELECT total(size) FROM images WHERE size > 0)"
            " + (SELECT total(size) FROM results WHERE state != 'delivered')"
        )[0][0]

    def _require_room(self, size: int) -> None:
        if self.used_bytes() + size > self.settings.max_spool_mb * MEGABYTE:
            raise Rejected(OUT_OF_RESOURCES, "the spool is full (max_spool_mb)")
        if shutil.disk_usage(self.images).free < size + RESERVE:
            raise Rejected(OUT_OF_RESOURCES, "the spool's disk is full")

    def next_job(self, quiet_since: float) -> Job | None:
        """The study that has waited longest, of those with no new image since the time given."""
        with self.database.transaction():
            while due := self.rows(
                "SELECT key, revision FROM studies WHERE revision > graded AND arrived <= ? AND problem = ''"
                " ORDER BY arrived LIMIT 1",
                quiet_since,
            ):
                study, revision = due[0]
                images = self.rows("SELECT * FROM images WHERE study = ? ORDER BY rowid", study)
                results = self.rows(
                    "SELECT * FROM results WHERE study = ? AND channel = ? ORDER BY id", study, Channel.DICOM
                )
                if results or any(row["photograph"] for row in images):
                    return self._job(study, revision, {self.images / row["name"]: row for row in images}, results)
                self.rows(
                    "UPDATE studies SET graded = revision WHERE key = ?", study
                )  # Nothing came, or all has moved.
        return None

    def _job(self, study: str, revision: int, images: dict[Path, sqlite3.Row], results: list[sqlite3.Row]) -> Job:
        def references(rows: dict[Path, sqlite3.Row]) -> dict[Path, Reference]:
            return {path: Reference(row["sop_class"], row["instance"], row["series"]) for path, row in rows.items()}

        objects, eyes = (results[-1]["objects"], results[-1]["eyes"]) if results else ("{}", "[]")
        return Job(
            study=study,
            revision=revision,
            number=len(results) + 1,
            photographs=references({path: row for path, row in images.items() if row["photograph"]}),
            moved=references({path: row for path, row in images.items() if row["outcome"] == MOVED}),
            missing=tuple(Side(row["eye"]) for row in images.values() if row["outcome"] == MISSING),
            held=tuple(path for path, row in images.items() if row["size"]),
            returned=tuple(
                path for path, row in images.items() if row["size"] and row["sop_class"] == Comprehensive3DSRStorage
            ),
            earlier=tuple(_within(self.images, result_of(eye)) for eye in json.loads(eyes)),
            replaces=tuple(objects_in(objects).values()),
            caller=next((row["caller"] for row in reversed(images.values()) if row["photograph"]), ""),
        )

    def finish(self, job: Job, made: JobResult) -> bool:
        """Queue the result, unless an image that came meanwhile has already made it out of date."""
        eyes = json.dumps([record_of(_within(Path(), result)) for result in made.results], default=str)
        chosen = {str(kind): it for kind, it in made.objects.items() if kind in self.settings.send}
        with self.database.transaction():
            if not self.rows("SELECT 1 FROM studies WHERE key = ? AND revision = ?", job.study, job.revision):
                return False
            self.outbox.add(job.study, Channel.DICOM, chosen, eyes, job.caller, made.action)
            if made.message:
                self.outbox.add(job.study, Channel.HL7, {"hl7": made.message})
            self.rows("UPDATE studies SET graded = revision WHERE key = ?", job.study)
            for view in (view for result in made.results for view in result.views):
                self.rows(
                    "UPDATE images SET outcome = ?, reason = ? WHERE name = ? AND size > 0 AND photograph",
                    *("set aside" if view.set_aside else view.status, view.reason, view.path.name),
                )
        return True

    def fail(self, job: Job, problem: str) -> None:
        self.rows("UPDATE studies SET problem = ? WHERE key = ? AND revision = ?", problem, job.study, job.revision)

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
        received = self.rows(
            f"SELECT instance FROM images {within} AND outcome NOT IN (?, ?)", study_uid, MISSING, MOVED
        )
        return {instance for (instance,) in received} | {it.instance for objects in made for it in objects.values()}


def _within(folder: Path, result: Result) -> Result:
    """The database holds bare file names, so that a spool can be moved, and nothing that shows a retina."""
    views = tuple(replace(view, path=folder / view.path.name, heat=None) for view in result.views)
    return replace(result, views=views)
