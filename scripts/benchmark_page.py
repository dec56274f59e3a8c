"""Time the worklist in Chromium, as a file and as served: python scripts/benchmark_page.py [--patients 5000]"""

import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import typer
from launch import DRGRADE
from playwright.sync_api import Page, sync_playwright
from timing import run

from drgrade.grading.decide import decide_patients
from drgrade.outputs.folder import Publisher
from drgrade.store.results import REPORT, ResultsFolder
from tests.pictures import sick, well, write_all

SAMPLES, STEPS = 20, 18
SHOWN = """async () => {
  await Promise.all([...document.querySelectorAll("#eyes img")].map((it) => it.decode()));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


def write_results(work: Path, patients: int) -> Path:
    """A few patients are really graded, and their results are repeated under other ids."""
    kinds = [(number, side, (well, sick)[number % 2]) for number in range(SAMPLES) for side in (0, 1)]
    write_all(work / "in", {f"{n}_{'LR'[side]}.jpg": kind(2 * n + side, 1400) for n, side, kind in kinds})
    run(*DRGRADE, "grade", work / "in", "--output", work / "out")
    about, results = (folder := ResultsFolder(work / "out")).read()
    copies = [replace(results[n % len(results)], patient=f"P{n // 2}") for n in range(2 * patients)]
    Publisher(folder, about, *decide_patients(copies)).write_all([], report=True)
    return folder.path


def measure(page: Page, address: str) -> str:
    began = time.perf_counter()
    page.goto(address)
    page.evaluate(SHOWN)
    opened, steps = time.perf_counter() - began, []
    page.focus("#patient")
    for _ in range(STEPS):
        began = time.perf_counter()
        page.keyboard.press("j")
        page.evaluate(SHOWN)
        steps.append(1000 * (time.perf_counter() - began))
    return f"{page.inner_text('#shown')}; opens in {opened:.2f} s; next patient: " + (
        f"median {statistics.median(steps):.0f} ms, worst {max(steps):.0f} ms"
    )


def main(patients: int = 5000) -> None:
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        out = write_results(Path(work), patients)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print("File:", measure(browser.new_page(), (out / REPORT).as_uri()))
        with subprocess.Popen([*DRGRADE, "review", str(out)], stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(word for line in server.stdout or () for word in line.split() if "token=" in word)
                print("Served:", measure(browser.new_page(), address))
            finally:
                server.terminate()


if __name__ == "__main__":
    typer.run(main)
