"""The spool's folder and its SQLite database."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from ...errors import InputError
from ...storage import exclusive, require_format

FORMAT_VERSION = 2
DATABASE = "spool.sqlite"
# Each script brings a spool from the format before it to its own. A new spool runs them all.
FIRST_FORMAT = """
CREATE TABLE studies (
    key TEXT PRIMARY KEY,
    uid TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,  -- grows with each image that calls for a new result
    graded INTEGER NOT NULL DEFAULT 0,    -- the revision that the last result covers
    arrived REAL NOT NULL,                -- when its last new image came
    touched REAL NOT NULL,                -- the last arrival or delivery, from which keep_hours counts
    problem TEXT NOT NULL DEFAULT ''      -- why it cannot be graded
);
CREATE TABLE images (
    name TEXT PRIMARY KEY,                -- its file in images/
    study TEXT NOT NULL REFERENCES studies,
    sop_class TEXT NOT NULL, instance TEXT NOT NULL, series TEXT NOT NULL,
    tags TEXT NOT NULL,                   -- a digest of the tags that a result depends on
    eye TEXT NOT NULL,
    photograph INTEGER NOT NULL,
    size INTEGER NOT NULL,                -- 0 once the file is deleted
    outcome TEXT NOT NULL,                -- waiting, graded, ungradable, error, set aside, missing, arrived or moved
    reason TEXT NOT NULL
);
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    study TEXT NOT NULL REFERENCES studies,
    objects TEXT NOT NULL,                -- JSON: the SOP class, instance and series of each kind
    eyes TEXT NOT NULL,                   -- JSON: the grades
    size INTEGER NOT NULL,                -- of its files in results/, which go on delivery
    state TEXT NOT NULL DEFAULT 'waiting',  -- waiting, refused or delivered
    attempts INTEGER NOT NULL DEFAULT 0,
    due REAL NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT ''
);
CREATE INDEX studies_by_uid ON studies (uid);
CREATE INDEX studies_to_grade ON studies (arrived) WHERE revision > graded;
CREATE INDEX images_by_study ON images (study);
CREATE INDEX images_held ON images (study, size) WHERE size > 0;
CREATE INDEX results_by_study ON results (study);
CREATE INDEX results_to_send ON results (due, size) WHERE state != 'delivered';
"""
SECOND_FORMAT = """
ALTER TABLE images ADD caller TEXT NOT NULL DEFAULT '';        -- the AE title that sent it
ALTER TABLE images ADD committed INTEGER NOT NULL DEFAULT 0;   -- whether we have promised to keep it safe
ALTER TABLE images ADD sealed BLOB NOT NULL DEFAULT x'';       -- its patient and study, which only its pixels open
ALTER TABLE results ADD channel TEXT NOT NULL DEFAULT 'dicom'; -- or hl7, original or commitment
ALTER TABLE results ADD caller TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD action TEXT NOT NULL DEFAULT '';       -- the patient's
ALTER TABLE results ADD made REAL NOT NULL DEFAULT 0;
UPDATE results SET made = (SELECT arrived FROM studies WHERE key = results.study);
CREATE INDEX images_by_instance ON images (instance);
CREATE INDEX images_by_caller ON images (caller, outcome);
CREATE INDEX results_by_caller ON results (caller, id, action) WHERE action != '';
"""


def prepare_folder(folder: Path) -> None:
    """Make it, private to this user. A folder with other contents is refused, since a spool deletes what it finds."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / DATABASE).exists() and {path.name for path in folder.iterdir()} - {".lock", "lost+found"}:
            raise InputError(f"{folder} holds other files and is not a spool. Name a new or empty folder.")
        folder.chmod(0o700)
        (folder / DATABASE).touch(0o600)
    except OSError as error:
        raise InputError(f"Cannot use {folder} as the spool: {error.strerror}.") from None


class Database:
    """One connection that threads take in turn. `status` and `retry` open their own while the service runs."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        path = folder / DATABASE
        self.lock = threading.RLock()
        try:
            path.stat()
            self._connection = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
            self._connection.row_factory = sqlite3.Row
            version = self.rows("PRAGMA user_version")[0][0]
            if create and not self.rows("SELECT 1 FROM sqlite_master"):
                if any(folder.glob("images/*")):
                    raise sqlite3.DatabaseError("it is empty, and the spool holds images")
                self.rows("PRAGMA journal_mode = WAL")
            else:
                require_format(path, version, FORMAT_VERSION)
            if version < FORMAT_VERSION:
                # Without `create` nothing holds the spool yet, and an older service may be running on it.
                with nullcontext() if create else exclusive(folder):
                    scripts = "".join((FIRST_FORMAT, SECOND_FORMAT)[version:])
                    self._connection.executescript(f"BEGIN; {scripts} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;")
            self.rows("PRAGMA synchronous = FULL")
        except OSError as error:
            raise InputError(f"Cannot open a spool in {folder}: {error.strerror}.") from None
        except sqlite3.DatabaseError as error:
            raise InputError(f"{path} is damaged or cannot be opened: {error}.") from None

    def rows(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self.lock:
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        with self.lock, self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield

    def close(self) -> None:
        with self.lock:
            self._connection.close()
