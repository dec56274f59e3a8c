import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.pictures import blurred, sick, well, write_all
from tests.support import drgrade

MARKUP = "<img src=x onerror=document.title='run'>{{7*7}}"
RIGHT_TO_LEFT = "\u05e9\u05e8\u05d5\u05df 5"
# Each patient's right and left eye, with a picture for each view.
PATIENTS = {
    "943 476 5870": ([well()], [well(1)]),
    "9434765870123": ([sick(), well(2)], [well(1)]),
    "P3": ([blurred(well())], [well(1)]),
    MARKUP: ([well()], [well(1)]),
    "=1+1": ([well()], []),
    RIGHT_TO_LEFT: ([well()], [sick(1)]),
}


@pytest.fixture(scope="session")
def graded_day(tmp_path_factory):
    folder = tmp_path_factory.mktemp("day")
    lines = ["patient\teye\timage"]
    for number, (patient, eyes) in enumerate(PATIENTS.items()):
        for side, views in zip(("right", "left"), eyes, strict=True):
            pictures = {f"camera/p{number}{side[0]}v{at}.jpg": view for at, view in enumerate(views)}
            write_all(folder, pictures)
            lines += [f"{patient}\t{side}\t{name}" for name in pictures]
    (folder / "list.tsv").write_text("\n".join(lines), encoding="utf-8")
    drgrade("grade", folder / "list.tsv", "-o", folder / "out")
    return folder


@pytest.fixture
def out(graded_day, tmp_path):
    return shutil.copytree(graded_day / "out", tmp_path / "out")


@pytest.fixture
def serve():
    """Start `drgrade review` on a folder. Gives the process and the address that it printed."""
    with ExitStack() as stack:

        def start(folder):
            command = [sys.executable, "-m", "drgrade", "review", str(folder)]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return process, next(word for word in process.stdout.readline().split() if word.startswith("http"))

        yield start
