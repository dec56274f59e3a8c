"""Wrong settings are refused before anything listens."""

import re
from dataclasses import fields
from pathlib import Path

import pytest
from typer.testing import CliRunner

from drgrade.apps.cli import app
from drgrade.apps.pacs.receive import TRANSFER_SYNTAXES
from drgrade.apps.pacs.send import RESULT_CLASSES, open_archive
from drgrade.apps.pacs.settings import Settings, load_settings
from drgrade.errors import InputError
from drgrade.intake.tags import FUNDUS_CLASSES
from drgrade.outputs.dicom.structured_report import GRADE_CODES
from tests.pacs.hospital import drgrade, free_port

DOCS = Path(__file__).parents[2] / "docs"


def loaded(folder, text, **options):
    (folder / "pacs.yaml").write_text(text)
    return load_settings(folder / "pacs.yaml", **{"spool": folder / "spool"} | options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("quiet-period: 5", "Did you mean 'quiet_period'"),
        ("listen_tls: {certifcate: a.pem}", "Did you mean 'certificate'"),
        ("listen_tls: {certificate: a.pem}", "authority"),
        ("listen_tls:", "must hold"),
        ("send: [report, pfd]", "Did you mean 'pdf'"),
        ("send: []", "must be a list"),
        ("quiet_period: -1", "greater than or equal to 0"),
        ("quiet_period: .nan", "quiet_period is nan"),
        ("keep_hours: yes", "number"),
        ("port: 104.5", "valid integer"),
        ("ae_title: SEVENTEEN_LETTERS", "1 to 16"),
        ("host: 0.0.0.0", "List who may call"),
        ("host: ''", "at least 1 character"),
        ("allowed_callers: CAMERA", "must be a list"),
        ("allowed_callers: [CAMERA@camera.example.org]", "AET@10.1.2.3"),
        ("hl7: {destination: nowhere}", "HOST:PORT"),
        ("hl7: {destination: a:1, tsl: {}}", "Did you mean 'tls'"),
        ("- port", "must hold"),
        ("port: [", "not valid YAML"),
    ],
)
def test_a_wrong_setting_says_what_is_wrong(text, message, tmp_path):
    with pytest.raises(InputError, match=re.escape(message)):
        loaded(tmp_path, text)


def test_options_outrank_the_file_and_its_paths_are_relative_to_it(tmp_path):
    settings = loaded(tmp_path, "spool: here\nquiet_period: 9\nmax_spool_mb: 1e3", spool=None, quiet_period=0)
    assert (settings.spool, settings.quiet_period, settings.max_spool_mb) == (tmp_path / "here", 0, 1000)


@pytest.mark.parametrize(
    ("destination", "message"),
    [
        ("127.0.0.1:104", "AET@HOST:PORT"),
        ("PACS@127.0.0.1:70000", "AET@HOST:PORT"),
        ("http://", "must look like"),
        ("https://me:secret@127.0.0.1/web", "must not hold a password"),
        ("http://pacs.invalid/web", "is not encrypted"),
    ],
)
def test_a_wrong_or_unsafe_destination_is_refused_without_contacting_it(destination, message, tmp_path, monkeypatch):
    monkeypatch.setenv("DRGRADE_DESTINATION_TOKEN", "secret")
    with pytest.raises(InputError, match=message) as error:
        open_archive(Settings(tmp_path, destination))
    assert "secret" not in str(error.value)


def test_a_wrong_bundle_stops_the_service_with_one_message(tmp_path):
    options = ["--port", free_port(), "--destination", f"PACS@127.0.0.1:{free_port()}", "--spool", tmp_path / "spool"]
    done = drgrade("serve", *options, "--bundle", "mscas")
    assert done.returncode == 2 and "Did you mean 'mscas_net'" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["status"], "Cannot open a spool"),
        (["pull", "http://127.0.0.1"], "Choose studies"),
        (["pull", "http://127.0.0.1", "--accession", " "], "every study"),
        (["pull", "http://127.0.0.1", "--since", "2021-01-01", "--until", "2020-01-01"], "is after"),
    ],
)
def test_a_wrong_command_makes_no_spool(arguments, message, tmp_path):
    error = CliRunner().invoke(app, [*arguments, "--spool", str(tmp_path / "spool")]).exception
    assert isinstance(error, InputError) and message in str(error)
    assert not (tmp_path / "spool").exists()


def test_the_docs_list_every_setting_class_syntax_and_grade_code(tmp_path):
    manual, statement = (DOCS / "pacs.md").read_text(), (DOCS / "conformance.md").read_text()
    assert [field.name for field in fields(Settings) if f"`{field.name}`" not in manual] == []
    assert set(re.findall(r"1\.2\.840[.0-9]+", statement)) == {
        *FUNDUS_CLASSES,
        *RESULT_CLASSES.values(),
        "1.2.840.10008.1.20.1",
        *TRANSFER_SYNTAXES,
        "1.2.840.10008.1.1",
    }
    assert all(code.value in statement for code in GRADE_CODES.values())
    example = loaded(tmp_path, re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    assert example.allowed_callers[1].matches("PACS", "::ffff:10.1.3.9")
