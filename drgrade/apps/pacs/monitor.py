"""Health and Prometheus metrics over HTTP. They hold counts and AE titles, and nothing of any patient."""

import json
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from prometheus_client import CollectorRegistry, make_wsgi_app
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from waitress.server import create_server

from ...core.reasons import Action
from ...errors import InputError
from . import clock
from .logs import log
from .outbox import Channel
from .spool import MISSING, Spool

METRICS_PORT = 9112
RECENT = 100  # of a camera's results, for its shares


def _family(kind: Any, name: str, meaning: str, labels: list[str], rows: Iterable[Any]) -> Metric:
    """Each row holds its labels' values, then its number."""
    family = kind(f"drgrade_{name}", meaning, labels=labels)
    for *values, number in rows:
        family.add_metric(values, number)
    return family


class SpoolMetrics(Collector):
    def __init__(self, spool: Spool) -> None:
        self.spool = spool

    def collect(self) -> Iterator[Metric]:
        rows, now, gauge = self.spool.rows, clock.now(), GaugeMetricFamily
        queues: list[tuple[Any, ...]] = [
            ("grading", *rows("SELECT count(*), min(arrived) FROM studies WHERE revision > graded AND problem = ''")[0])
        ]
        failed = [("grading", rows("SELECT count(*) FROM studies WHERE revision > graded AND problem != ''")[0][0])]
        retried = []
        for channel in Channel:
            unsent = "FROM results WHERE state != 'delivered' AND channel = ? AND state ="
            waiting = rows(f"SELECT count(*), min(made), total(attempts > 0) {unsent} 'waiting'", channel)
            count, oldest, again = waiting[0]
            queues.append((channel, count, oldest))
            retried.append((channel, again))
            failed.append((channel, rows(f"SELECT count(*) {unsent} 'refused'", channel)[0][0]))
        yield _family(
            gauge, "queue_depth", "Studies to grade, and parcels to send", ["queue"], [it[:2] for it in queues]
        )
        waits = [(name, max(0, now - oldest) if oldest else 0) for name, _, oldest in queues]
        yield _family(gauge, "oldest_waiting_seconds", "The longest wait in a queue", ["queue"], waits)
        yield _family(gauge, "failed", "What waits for `drgrade retry`", ["queue"], failed)
        yield _family(gauge, "retrying", "Parcels that have failed, and will be sent again", ["queue"], retried)
        yield _family(gauge, "spool_bytes", "Images and unsent results", [], [[self.spool.used_bytes()]])
        images = rows(
            "SELECT caller, outcome, count(*) FROM images WHERE outcome != 'arrived' GROUP BY caller, outcome"
        )
        missing = [(camera, count) for camera, outcome, count in images if outcome == MISSING]
        yield _family(gauge, "images", "Objects by what became of them", ["camera", "outcome"], images)
        yield _family(gauge, "missing_images", "Photographs that were refused or cut off", ["camera"], missing)
        totals = rows("SELECT caller, action, count(*) FROM results WHERE action != '' GROUP BY caller, action")
        yield _family(CounterMetricFamily, "results", "Results by the patient's action", ["camera", "action"], totals)
        shares = []
        for camera in {row[0] for row in totals}:
            latest = rows(
                "SELECT action FROM results WHERE action != '' AND caller = ? ORDER BY id DESC LIMIT ?", camera, RECENT
            )
            counts = Counter(action for (action,) in latest)
            shares += [(camera, action, counts[action] / len(latest)) for action in Action]
        yield _family(
            gauge, "recent_action_share", f"Of a camera's last {RECENT} results", ["camera", "action"], shares
        )


@contextmanager
def monitoring(spool: Spool, problems: Callable[[], list[str]]) -> Iterator[None]:
    """`problems` gives what keeps the service from working, in words that are safe to show."""
    settings, registry = spool.settings, CollectorRegistry()
    registry.register(SpoolMetrics(spool))
    metrics = make_wsgi_app(registry)

    def app(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"] == "/metrics":
            return metrics(environ, start_response)
        if environ["PATH_INFO"] != "/health":
            start_response("404 Not Found", [("Content-Type", "text/plain")])
            return [b"See /health and /metrics.\n"]
        found = problems()
        start_response("503 Service Unavailable" if found else "200 OK", [("Content-Type", "application/json")])
        return [json.dumps({"healthy": not found, "problems": found}).encode()]

    host, port = settings.metrics_host, settings.metrics_port or METRICS_PORT
    try:
        if settings.metrics_port is not False:
            server = create_server(app, host=host, port=port, threads=2, max_request_body_size=1000)
            threading.Thread(target=server.run, daemon=True).start()
            log.info("Health and metrics at http://%s:%d/health and /metrics", host, port)
    except (OSError, ValueError) as error:
        if settings.metrics_port:
            raise InputError(f"Cannot serve metrics on {host}:{port}: {error}.") from None
        log.warning("No health or metrics, as port %d is taken; set metrics_port", port)
    yield
