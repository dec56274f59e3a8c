"""Show a spool's studies, and put failed ones back in the queue. Both work while the service runs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ...errors import InputError
from .database import Database
from .outbox import Channel, objects_in

STATES = ("waiting", "failed", "delivered", "set aside")
RECENT = 20
ALIVE, STARTED = ".alive", ".started"
SERVICE = {
    "running": "The service is running.",
    "stopped": "The service is not running.",
    "dead": "The service is not running: it was killed or crashed, and nothing is received or graded.",
}


@contextmanager
def serving(folder: Path) -> Iterator[None]:
    """The system lets go of the lock however the process ends. The mark goes only if it ends well."""
    with FileLock(folder / ALIVE, mode=0o600):
        (folder / STARTED).touch(0o600)
        yield
        (folder / STARTED).unlink()


def service_state(folder: Path) -> str:
    try:
        with FileLock(folder / ALIVE, mode=0o600).acquire(timeout=0.2):  # Another `status` may hold it for a moment.
            return "dead" if (folder / STARTED).exists() else "stopped"
    except Timeout:
        return "running"


def spool_status(database: Database) -> dict[str, Any]:
    """What `drgrade status --json` prints."""
    images, results = defaultdict(list), defaultdict(list)
    with database.transaction(write=False):
        rows = database.rows("SELECT * FROM studies ORDER BY arrived")
        for row in database.rows(
            "SELECT study, instance, outcome, reason, size FROM images WHERE outcome != 'arrived' ORDER BY rowid"
        ):
            image = {"uid": row["instance"], "outcome": row["outcome"], "reason": row["reason"]}
            images[row["study"]].append(image | {"held": row["size"] > 0})
        for row in database.rows(
            "SELECT study, channel, objects, state, attempts, due, problem FROM results ORDER BY id"
        ):
            results[row["study"]].append(
                {
                    "objects": {kind: it.instance for kind, it in objects_in(row["objects"]).items()},
                    "next_attempt": _time(row["due"]) if row["due"] else None,
                    **{name: row[name] for name in ("channel", "state", "attempts", "problem")},
                }
            )
    studies = []
    for row in rows:
        key = row["key"]
        state, detail = _state(row["problem"], row["revision"] > row["graded"], results[key])
        if state == "set aside" and any(image["outcome"] == "missing" for image in images[key]):
            state, detail = "failed", "no photograph of it was stored; send it again"
        summary = {"key": key, "uid": row["uid"], "state": state, "detail": detail, "arrived": _time(row["arrived"])}
        made, others = ([it for it in results[key] if (it["channel"] == Channel.DICOM) == own] for own in (True, False))
        studies.append(summary | {"images": images[key], "results": made, "other_deliveries": others})
    counts = Counter(study["state"] for study in studies)
    return {"counts": {state: counts[state] for state in STATES}, "studies": studies}


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def _state(problem: str, ungraded: bool, results: list[dict[str, Any]]) -> tuple[str, str]:
    if problem := problem or next((result["problem"] for result in results if result["state"] == "refused"), ""):
        return "failed", problem
    for result in results:
        if result["state"] == "waiting":
            again = f": {result['problem']}; next attempt {result['next_attempt'] or 'now'}"
            return "waiting", "to be sent" + (again if result["problem"] else "")
    if ungraded:
        return "waiting", "to be graded after the quiet period"
    return (
        ("delivered", "")
        if any(it["channel"] == Channel.DICOM for it in results)
        else ("set aside", "it holds no photograph")
    )


def as_text(found: dict[str, Any], everything: bool) -> str:
    """All that needs attention, and the latest of the rest."""
    lines = [", ".join(f"{count} {state}" for state, count in found["counts"].items()), SERVICE[found["service"]]]
    for state in STATES:
        studies = [study for study in found["studies"] if study["state"] == state]
        shown = studies if everything or state in ("waiting", "failed") else studies[-RECENT:]
        for study in shown:
            lines.append(
                f"{state:9}  {study['key']}  {study['arrived']}  {len(study['images']):2} images  {study['uid']}"
            )
            unused = Counter((image["outcome"], image["reason"]) for image in study["images"] if image["reason"])
            notes = [study["detail"], *(f"{count} {outcome}: {reason}" for (outcome, reason), count in unused.items())]
            lines += [f"{'':11}{note}" for note in notes if note]
        if len(shown) < len(studies):
            lines.append(f"{len(studies) - len(shown)} older {state} studies are listed by --all.")
    return "\n".join(lines)


def requeue(database: Database, names: Sequence[str]) -> int:
    """Retry the studies named by key or UID, or all that have a problem. Returns how many there were."""
    with database.transaction():
        for name in names:
            if not database.rows("SELECT 1 FROM studies WHERE key = ?1 OR uid = ?1", name):
                raise InputError(f"The spool has no study '{name}'. Name a key or a UID from drgrade status.")
        stuck = database.rows(
            "SELECT key, uid FROM studies WHERE problem != ''"
            " OR key IN (SELECT study FROM results WHERE state != 'delivered' AND problem != '')"
        )
        keys = [key for key, uid in stuck if not names or key in names or uid in names]
        for key in keys:
            database.rows("UPDATE studies SET problem = '' WHERE key = ?", key)
            database.rows("UPDATE results SET state = 'waiting', due = 0 WHERE study = ? AND state != 'delivered'", key)
    return len(keys)
