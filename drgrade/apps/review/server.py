"""Serve the worklist with sign-off, to this machine alone and to whoever has the printed address."""

import hmac
import logging
import secrets
import socket
import threading
import time
from pathlib import Path
from typing import Any

import waitress
from flask import Flask, Response, abort, request, send_file
from pydantic import BaseModel, Field, ValidationError

from ...core.reasons import Action
from ...errors import InputError
from ...outputs.html import patient_data, render
from ...store.results import PICTURES
from .desk import Desk, GivenReview, Name, Overtaken

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 100_000
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Presence(BaseModel):
    page: str = Field(max_length=64)
    patient: str = Field(max_length=64)
    reviewer: Name
    after: int


def create_app(desk: Desk, token: str, port: int, changed: threading.Event) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    hosts = {f"{name}:{port}" for name in (HOST, "localhost")}

    @app.before_request
    def guard() -> None:
        host = request.headers.get("Host")
        # Under the page's referrer policy a browser may withhold its own origin, but then says that it is the same.
        origin = None if request.headers.get("Sec-Fetch-Site") == "same-origin" else request.headers.get("Origin")
        if host not in hosts or origin not in (None, f"http://{host}"):
            abort(403)
        if not hmac.compare_digest(request.args.get("token", "").encode(errors="replace"), token.encode()):
            abort(403, "Open the whole address that `drgrade review` printed.")

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(HEADERS)
        if request.endpoint == "picture" and response.status_code == 200:
            response.headers["Cache-Control"] = "private, max-age=600"
        return response

    @app.errorhandler(InputError)
    def refuse(error: InputError) -> tuple[dict[str, Any], int]:
        return {"error": str(error)}, 422

    @app.errorhandler(ValidationError)
    def misread(error: ValidationError) -> tuple[dict[str, Any], int]:
        return {"error": "; ".join(f"{'.'.join(map(str, it['loc']))}: {it['msg']}" for it in error.errors())}, 422

    @app.get("/")
    def page() -> str:
        publisher = desk.refresh()
        return render(publisher.patients, publisher.about, live=True)

    @app.get(f"/{PICTURES}/<name>")
    def picture(name: str) -> Response:
        pictures, view = desk.publisher.pictures, desk.pictures.get(name)
        if view is None or not pictures.restore(view) or (pictures.folder / name).is_symlink():
            abort(404)
        return send_file(pictures.folder / name)

    @app.get("/letters.pdf")
    def letters() -> Response:
        publisher, key, action = desk.refresh(), request.args.get("patient"), request.args.get("action")
        if action not in (None, *Action):
            abort(404)
        chosen = [it for it in publisher.patients if key in (None, it.key) and action in (None, it.final_action)]
        return (
            Response(publisher.letters(chosen), mimetype="application/pdf")
            if chosen
            else abort(404, "Nobody is in this list.")
        )

    @app.post("/reviews")
    def review() -> tuple[dict[str, Any], int]:
        given = GivenReview.model_validate(request.get_json())
        try:
            desk.add(given)
        except Overtaken as error:
            patient = desk.patients.get(given.patient)
            return {"error": str(error), "patient": patient and patient_data(patient)}, 409
        warning = desk.publish(report=False)
        changed.set()
        return {"patient": patient_data(desk.patients[given.patient]), "warning": warning}, 200

    @app.post("/presence")
    def presence() -> dict[str, Any]:
        given, patients = Presence.model_validate(request.get_json()), desk.refresh().patients
        reviewed = [it for it in patients if it.review and it.review.number > given.after]
        return {
            "others": desk.reviews.others_at(given.patient, given.page, given.reviewer) if given.patient else [],
            "patients": list(map(patient_data, reviewed)),
            "latest": max([given.after, *(it.review.number for it in reviewed if it.review)]),
        }

    return app


def _keep_published(desk: Desk, changed: threading.Event) -> None:
    """The report takes longer to write than a grader should wait, so it follows behind."""
    while changed.wait():
        changed.clear()
        started = time.monotonic()
        if desk.publish(report=True):
            changed.set()
            time.sleep(3)
        time.sleep(4 * (time.monotonic() - started))


def serve_reviews(folder: Path, port: int) -> None:
    desk, token, changed = Desk(folder), secrets.token_urlsafe(24), threading.Event()
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from None
    port = listener.getsockname()[1]
    if desk.latest and (warning := desk.publish(report=True)):  # A crash may have left the files behind the reviews.
        print(warning)
    threading.Thread(target=_keep_published, args=(desk, changed), daemon=True).start()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    print(f"Open http://{HOST}:{port}/?token={token}\nPress Ctrl+C to stop.", flush=True)
    try:
        waitress.serve(
            create_app(desk, token, port, changed), sockets=[listener], max_request_body_size=MAX_REQUEST_BYTES
        )
    finally:
        if desk.latest:
            desk.publish(report=True)
