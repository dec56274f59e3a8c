"""Graders' reviews, in SQLite beside the results. They are only ever added to."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from ..core.reviews import Review
from ..errors import InputError
from ..storage import dumped, parsed, require_format

FORMAT_VERSION = 1
DATABASE = "reviews.sqlite"
PRESENT_SECONDS = 25  # for which a page counts as open after its last word
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS reviews (
    number INTEGER PRIMARY KEY,
    patient TEXT NOT NULL, visit TEXT NOT NULL, reviewer TEXT NOT NULL, at TEXT NOT NULL,
    review TEXT NOT NULL  -- JSON: all of it
);
CREATE TRIGGER IF NOT EXISTS unchanged BEFORE UPDATE ON reviews BEGIN SELECT RAISE(ABORT, 'reviews are final'); END;
CREATE TRIGGER IF NOT EXISTS undeleted BEFORE DELETE ON reviews BEGIN SELECT RAISE(ABORT, 'reviews are final'); END;
CREATE TABLE IF NOT EXISTS open_pages (page TEXT PRIMARY KEY, reviewer TEXT, patient TEXT, seen REAL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Reviews:
    """Safe for any number of threads and processes. The file is made by the first write."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            self.path.touch(0o600)
        try:
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as connection:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version:
                    require_format(self.path, version, FORMAT_VERSION)
                else:
                    connection.executescript(SCHEMA)
                connection.execute("PRAGMA synchronous = EXTRA")
                yield connection
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.path} is damaged or cannot be written: {error}.") from None

    def since(self, number: int = 0) -> list[Review]:
        """Those after the one of that number, the oldest first."""
        if not self.path.exists():
            return []
        with self._opened() as connection:
            rows = connection.execute("SELECT number, review FROM reviews WHERE number > ? ORDER BY number", [number])
            return [replace(parsed(Review, json.loads(text)), number=number) for number, text in rows]

    def add(self, review: Review, latest: int) -> bool:
        """It is on disk when this returns true. False means that another has come since the one numbered `latest`."""
        words = (
            it.encode(errors="backslashreplace").decode() for it in (review.patient, review.visit, review.reviewer)
        )
        with self._opened() as connection:
            added = connection.execute(
                "INSERT INTO reviews SELECT NULL, ?, ?, ?, ?, ?"
                " WHERE (SELECT coalesce(max(number), 0) FROM reviews) = ?",
                [*words, review.at, json.dumps(dumped(review)), latest],
            )
            return added.rowcount == 1

    def others_at(self, patient: str, page: str, reviewer: str) -> list[str]:
        """Note that this page shows this patient, and name the reviewers whose pages do too."""
        with self._opened() as connection:
            connection.execute(
                "REPLACE INTO open_pages VALUES (?, ?, ?, ?)", [page, reviewer, patient, now := time.time()]
            )
            rows = connection.execute(
                "SELECT DISTINCT reviewer FROM open_pages WHERE patient = ? AND page != ? AND seen > ?",
                [patient, page, now - PRESENT_SECONDS],
            )
            return [name for (name,) in rows]
