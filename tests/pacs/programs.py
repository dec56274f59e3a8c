"""Other people's DICOM programs, which a test needs or else skips."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

import pytest

PACKAGES = "orthanc orthanc-dicomweb dcmtk dicom3tools poppler-utils iproute2 openssl curl"


def missing(what: str) -> NoReturn:
    message = f"needs {what} (Debian: apt install {PACKAGES})"
    if os.environ.get("DRGRADE_REQUIRE_TOOLS"):
        pytest.fail(message)
    pytest.skip(message)


def program(name: str) -> str:
    """Not from Python's own folder, where pynetdicom installs a different `storescu`."""
    folders = [folder for folder in os.get_exec_path() if Path(folder) != Path(sys.executable).parent]
    return shutil.which(name, path=os.pathsep.join([*folders, "/usr/sbin", "/sbin"])) or missing(name)


def run(name: str, *arguments: object, cwd: Path | None = None) -> str:
    done = subprocess.run([program(name), *map(str, arguments)], capture_output=True, timeout=120, cwd=cwd)
    output = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == 0, output
    return output


def require_valid(path: Path) -> None:
    assert not [line for line in run("dciodvfy", path).splitlines() if "Error" in line]
