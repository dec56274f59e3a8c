"""Against real Orthanc and DCMTK. Orthanc listens on every interface, so all of this runs in a network of its own."""

import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pydicom
import pytest

from drgrade.intake.eyes import find_eyes
from tests.pacs.camera import both_eyes, mixed_study, new_uid, photograph, picture, saved
from tests.pacs.hospital import CAPTURE, PDF, REPORT, Service, drgrade, until
from tests.pacs.programs import missing, program, require_valid, run
from tests.pacs.reading import current, eyes_in

PLUGIN = Path("/usr/share/orthanc/plugins/libOrthancDicomWeb.so")
WEB = "http://127.0.0.1:8042/dicom-web"


@pytest.fixture(scope="module")
def isolated():
    """The start of a command that runs in a new network namespace."""
    for name in ("Orthanc", "storescu", "img2dcm", "dsrdump", "curl", "ip"):
        program(name)
    if not PLUGIN.exists():
        missing(PLUGIN.name)
    command = [program("unshare"), "-rn"]
    if subprocess.run([*command, "true"], capture_output=True).returncode:
        missing("permission to make a network namespace with unshare -rn")
    return command


class Orthanc:
    def __init__(self, pid, folder):
        self.prefix = [program("nsenter"), "-t", str(pid), "-U", "-n", "--preserve-credentials"]
        self.folder = folder

    def get(self, path, *options):
        command = [*self.prefix, program("curl"), "-s", "--noproxy", "*", f"127.0.0.1:8042{path}", *options]
        return subprocess.run(command, capture_output=True, timeout=120).stdout

    def storescu(self, title, port, paths):
        run("nsenter", *self.prefix[1:], program("storescu"), "-xy", "-aec", title, "127.0.0.1", port, *paths)

    def results(self, study):
        """The files that drgrade added to a study, by SOP class."""
        query = {"Level": "Instance", "Query": {"StudyInstanceUID": study, "Manufacturer": "drgrade"}}
        found = {REPORT: [], CAPTURE: [], PDF: []}
        for name in json.loads(self.get("/tools/find", "-d", json.dumps(query))):
            (self.folder / name).write_bytes(self.get(f"/instances/{name}/file"))
            dataset = pydicom.dcmread(self.folder / name)
            found[dataset.SOPClassUID].append(dataset)
        return found


@pytest.fixture(scope="module")
def orthanc(isolated, tmp_path_factory):
    folder = tmp_path_factory.mktemp("orthanc")
    (folder / "orthanc.json").write_text(json.dumps({"Plugins": [str(PLUGIN)], "SyncStorageArea": False}))
    script = f"{program('ip')} link set lo up && exec {program('Orthanc')} orthanc.json 2> log"
    with subprocess.Popen([*isolated, "sh", "-c", script], cwd=folder) as process:
        try:
            until(lambda: (folder / "log").exists() and "Orthanc has started" in (folder / "log").read_text())
            yield Orthanc(process.pid, folder)
        finally:
            process.kill()


def check_result(orthanc, study, paths, grader):
    results = orthanc.results(study)
    assert [len(datasets) for datasets in results.values()] == [1, 1, 1]
    for (dataset,) in results.values():
        require_valid(dataset.filename)
        assert dataset.PatientID == "MRN-77120"
    expected = {result.eye: (result.grade, 4) for result in grader.grade(find_eyes(paths).eyes)}
    assert {eye.side: (eye.grade, len(eye.images)) for eye in eyes_in(results[REPORT][0])} == expected
    assert "Diabetic retinopathy grade" in run("dsrdump", results[REPORT][0].filename)


def test_four_views_of_both_eyes_go_in_by_storescu_and_results_join_the_study(orthanc, grader, started, tmp_path):
    study = new_uid()
    paths = saved(both_eyes(study, 4), tmp_path / "camera")
    service = started(Service(tmp_path, "ORTHANC@127.0.0.1:4242", orthanc.prefix, quiet=2))
    orthanc.storescu("ORTHANC", 4242, paths)
    orthanc.storescu("DRGRADE", service.port, paths)
    service.reached(study)
    check_result(orthanc, study, paths, grader)
    query = {"Level": "Study", "Query": {"StudyInstanceUID": study}}
    assert len(json.loads(orthanc.get("/tools/find", "-d", json.dumps(query)))) == 1


@pytest.mark.parametrize("sender", ["storescu", "Orthanc"])
def test_a_study_with_other_kinds_of_object_is_forwarded_whole(sender, orthanc, started, tmp_path):
    study = new_uid()
    paths = saved(objects := mixed_study(study), tmp_path / "camera")
    service = started(Service(tmp_path, "ORTHANC@127.0.0.1:4242", orthanc.prefix, quiet=2))
    if sender == "storescu":
        orthanc.storescu("DRGRADE", service.port, ["--required", *paths])
    else:
        orthanc.storescu("ORTHANC", 4242, ["--required", *paths])
        peer = json.dumps({"AET": "DRGRADE", "Host": "127.0.0.1", "Port": service.port})
        orthanc.get("/modalities/drgrade", "-X", "PUT", "-d", peer)
        query = json.dumps({"Level": "Study", "Query": {"StudyInstanceUID": study}})
        sent = orthanc.get("/modalities/drgrade/store", "-d", orthanc.get("/tools/find", "-d", query))
        assert json.loads(sent)["FailedInstancesCount"] == 0
    images = until(lambda: len(found := service.reached(study)["images"]) == len(objects) and found)
    assert Counter(image["outcome"] for image in images) == {"graded": 4, "set aside": len(objects) - 4}
    (report,) = current(orthanc.results(study)[REPORT])
    graded = {image["uid"] for image in images if image["outcome"] == "graded"}
    assert sorted(len(eye.images & graded) for eye in eyes_in(report)) == [2, 2]


def test_a_pull_pages_through_past_studies_and_grades_each_once(orthanc, grader, tmp_path):
    full, second, third, outside, not_eyes = (new_uid() for _ in range(5))
    paths = saved(both_eyes(full, 4, StudyDate="20200105", AccessionNumber="A&1"), tmp_path / "full")
    others = [
        photograph(second, StudyDate="20200101", AccessionNumber="A&12"),
        photograph(third, StudyDate="20200131"),
        photograph(outside, StudyDate="20200201"),
        photograph(not_eyes, StudyDate="20200110", Modality="CT", SOPClassUID=CAPTURE),
    ]
    orthanc.storescu("ORTHANC", 4242, paths + saved(others, tmp_path / "others"))

    def pull(spool, *options, status=0):
        done = drgrade("pull", WEB, "--spool", tmp_path / spool, "--page-size", 2, *options, prefix=orthanc.prefix)
        assert done.returncode == status, done.stderr
        return done.stdout.strip()

    for _ in range(2):
        assert pull("spool", "--since", "2020-01-01", "--until", "2020-01-31") == "3 delivered"
    check_result(orthanc, full, paths, grader)
    assert [len(orthanc.results(study)[REPORT]) for study in (second, third, outside, not_eyes)] == [1, 1, 0, 0]
    assert not list(tmp_path.glob("spool/*/*.dcm"))

    assert pull("another spool", "--accession", "A&1", "--accession", "A*", status=1) == "1 delivered, 1 not found"
    reports = orthanc.results(full)[REPORT]
    assert (len(reports), len(current(reports))) == (2, 1)


def test_the_walk_through_in_the_docs_works_as_written(isolated, tmp_path):
    page = (Path(__file__).parents[2] / "docs/pacs.md").read_text()
    script = "\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    picture(0).save(tmp_path / "right.jpg")
    picture(1).save(tmp_path / "left.jpg")
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path(), "/usr/sbin"])
    with (tmp_path / "output").open("w") as output:
        shell = subprocess.Popen(
            [*isolated, "bash", "-ec", script],
            cwd=tmp_path,
            env={name: value for name, value in os.environ.items() if "proxy" not in name.lower()} | {"PATH": path},
            stdout=output,
            stderr=output,
            process_group=0,
        )
        try:
            shell.wait(400)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
    assert shell.returncode == 0, (tmp_path / "output").read_text()
    eyes = eyes_in(pydicom.dcmread(tmp_path / "report.dcm"))
    assert [(eye.side, eye.quality) for eye in eyes] == [("right", "good"), ("left", "good")]
