import json
import re
import shutil
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
import requests

from drgrade.datasets.discover import discover
from tests.pictures import sick, well, write_all
from tests.support import drgrade, rows

pytestmark = pytest.mark.xdist_group("review")


def shown(address):
    data = json.loads(re.search(r'application/json">(.*?)</script>', requests.get(address).text)[1])
    return {patient["id"]: patient for patient in data["patients"]}


def review(address, name, patient=None, **given):
    patient = patient or shown(address)[name]
    after = patient.get("review", {}).get("number", 0)
    content = {"patient": patient["key"], "photographs": patient["photographs"], "after": after, "reviewer": "Ann"}
    return requests.post(address.replace("/?", "/reviews?"), json=content | given)


def test_only_the_printed_address_on_this_machine_gets_in_and_only_to_these_results(out, serve, tmp_path):
    process, address = serve(out)
    url, picture = urlsplit(address), shown(address)["P3"]["eyes"][0]["views"][0]["preview"]
    listening = [it.laddr.ip for it in psutil.Process(process.pid).net_connections() if it.status == "LISTEN"]
    assert listening == ["127.0.0.1"]

    def status(path, query=url.query, method="GET", **headers):
        with closing(HTTPConnection(url.netloc)) as connection:
            connection.request(method, f"{path}?{query}", "{}" if method == "POST" else None, headers)
            return connection.getresponse().status

    for path in ("/", f"/report_files/{picture}", "/letters.pdf"):
        assert [status(path), status(path, ""), status(path, "token=wrong%FF")] == [200, 403, 403]
        assert [status(path, Host="evil.example"), status(path, Origin="http://127.0.0.1:1")] == [403, 403]
    assert [status("/reviews", "", "POST"), status("/reviews", method="POST")] == [403, 415]
    (out / "report_files/mine.jpg").write_text("not of these results")
    for path in ("/grades.json", "/reviews.sqlite", "/report_files/../grades.csv", "/report_files/..%2Fgrades.csv",
                 "/report_files/mine.jpg", f"/report_files/{tmp_path}"):  # fmt: skip
        assert status(path) in (404, 308), path


@pytest.mark.parametrize(
    "given",
    [{"reviewer": " "}, {"action": "routine"}, {"eyes": []}, {"note": "x" * 2001},
     {"action": "rescreen", "eyes": [{"grade": 7, "oedema": None}] * 2},
     {"action": "rescreen", "eyes": [{"grade": 0, "oedema": True}] * 2},
     {"action": "rescreen", "eyes": [{"grade": None, "oedema": None}] * 2}],
    ids=lambda given: str(given)[:60],
)  # fmt: skip
def test_a_review_that_makes_no_sense_is_refused_with_its_cause(given, out):
    import threading

    from drgrade.apps.review.desk import Desk
    from drgrade.apps.review.server import create_app
    from drgrade.outputs.html import photographs_mark

    desk = Desk(out)
    patient = next(it for it in desk.patients.values() if it.id == "P3")
    content = {"patient": patient.key, "photographs": photographs_mark(patient), "after": 0, "reviewer": "Ann"} | given
    answer = (
        create_app(desk, "t", 8, threading.Event())
        .test_client()
        .post("http://localhost:8/reviews?token=t", json=content)
    )
    assert answer.status_code == 422 and answer.json["error"] and desk.reviews.since() == []


def test_a_review_goes_stale_with_its_photographs_and_then_clears_nobody(serve, tmp_path):
    pictures = {f"{patient}_{side}.jpg": well(at) for patient in (1, 2) for at, side in enumerate(("left", "right"))}
    photos, out = write_all(tmp_path / "in", pictures), tmp_path / "out"
    drgrade("grade", photos, "-o", out, "--no-report")
    _, address = serve(out)
    before = shown(address)
    original = before["1"]["eyes"][1]["views"][0]["original"]
    assert (
        requests.get(address.replace("/?", f"/report_files/{original}?")).content
        == (photos / "1_left.jpg").read_bytes()
    )
    assert review(address, "1").ok
    assert review(address, "2", action="refer", eyes=[{"grade": 2, "oedema": False}] * 2).ok
    write_all(photos, {"1_left.jpg": sick(), "2_left_2.jpg": well(2)})
    drgrade("grade", photos, "-o", out, "--no-report")
    assert [(row["action"], row["review"]) for row in rows(out / "patients.csv")] == [
        ("urgent", "stale"),
        ("refer", "stale"),
    ]
    answer = review(address, "1", before["1"], after=1)
    assert answer.status_code == 409 and "photographs have changed" in answer.json()["error"]
    assert "Nothing is reviewed" in drgrade("audit", out, status=2).stderr
    with closing(sqlite3.connect(out / "reviews.sqlite")) as database:
        for statement in ("DELETE FROM reviews", "UPDATE reviews SET reviewer = 'X'"):
            with pytest.raises(sqlite3.IntegrityError):
                database.execute(statement)


def test_an_edited_patients_table_is_not_written_over(out, serve):
    _, address = serve(out)
    (out / "patients.csv").write_text("my own notes")
    assert "was edited" in review(address, "P3").json()["warning"]
    assert (out / "patients.csv").read_text() == "my own notes"
    shutil.move(out / "patients.csv", out / "mine.csv")
    assert review(address, "=1+1").json()["warning"] == ""
    assert sum(row["review"] == "agreed" for row in rows(out / "patients.csv")) == 2


def test_reviews_export_as_a_list_that_training_reads(out, serve, tmp_path):
    _, address = serve(out)
    review(address, "9434765870123", action="urgent", eyes=[{"grade": 3, "oedema": True}, {"grade": 1, "oedema": None}])
    review(address, "P3")
    assert "4 reviewed eyes" in drgrade("audit", out, "--export", tmp_path / "reviews.csv").stdout
    labelled = discover(tmp_path / "reviews.csv", ["grade", "oedema"])
    found = [(eye.patient, eye.side, eye.grade, len(eye.views), eye.views[0].labels) for eye in labelled.eyes]
    assert found[:2] == [("9434765870123", "right", 3, 2, (("oedema", 1),)), ("9434765870123", "left", 1, 1, ())]
    assert (len(found), labelled.ungradable, labelled.faults) == (3, 1, [])
