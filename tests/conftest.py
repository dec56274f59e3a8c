import os
import shutil
import tempfile
from pathlib import Path

import pytest

import drgrade  # noqa: F401 (switches telemetry off before anything imports the libraries)

# Tests leave nothing in the user's cache or MLflow store, and two workers do not fight over the cores.
HOME = tempfile.mkdtemp(prefix="drgrade-tests-")
os.environ.update(DRGRADE_CACHE_DIR=f"{HOME}/cache", XDG_DATA_HOME=f"{HOME}/data", OMP_NUM_THREADS="1")


def pytest_unconfigure():
    shutil.rmtree(HOME, ignore_errors=True)


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("DRGRADE_TEST_DATA"):
        pytest.skip("set DRGRADE_TEST_DATA to a folder of real photographs")
    return Path(os.environ["DRGRADE_TEST_DATA"]).resolve()


@pytest.fixture(scope="session")
def retina():
    from PIL import Image
    from skimage.data import retina

    return Image.fromarray(retina())


@pytest.fixture(scope="session")
def grader():
    from drgrade.api import Grader

    return Grader()


@pytest.fixture
def page():
    """In Chromium. A script error, or a request that leaves this machine or finds no file, fails the test."""
    from playwright.sync_api import sync_playwright

    from tests.support import need

    need(shutil.which("chromium"), "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context, faults = browser.new_context(viewport={"width": 1400, "height": 850}), []
        context.on("weberror", lambda it: faults.append(it.error))
        context.on(
            "request", lambda it: it.url.startswith(("file:", "data:", "http://127.0.0.1:")) or faults.append(it.url)
        )
        context.on("requestfailed", lambda it: "NOT_FOUND" in it.failure and faults.append(it.url))
        yield context.new_page()
        browser.close()
        assert faults == []


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    from tests.release import extract

    return extract(tmp_path_factory.mktemp("release"))


def synthetic(factory, name, **options):
    from drgrade.datasets.synthetic import write_dataset

    folder = factory.mktemp(name)
    write_dataset(folder, **options)
    return folder


@pytest.fixture(scope="session")
def eyes(tmp_path_factory):
    """41 eyes of one view each, with lesion masks."""
    return synthetic(tmp_path_factory, "eyes", eyes=41, masks=True, side=224)


@pytest.fixture(scope="session")
def four_view_eyes(tmp_path_factory):
    return synthetic(tmp_path_factory, "views", eyes=14, views=4, masks=True, side=224)


@pytest.fixture(scope="session")
def mscas_run(eyes, tmp_path_factory):
    from tests.support import smoke

    return smoke("mscas_net", eyes, tmp_path_factory.mktemp("runs") / "mscas")


@pytest.fixture(scope="session")
def lesion_run(eyes, tmp_path_factory):
    from tests.support import smoke

    return smoke("lesion_segmentation", eyes, tmp_path_factory.mktemp("runs") / "lesions", fast_path=True)


@pytest.fixture(scope="session")
def wglin_run(four_view_eyes, lesion_run, tmp_path_factory):
    from tests.support import smoke

    folder = tmp_path_factory.mktemp("runs") / "wglin"
    return smoke("wglin", four_view_eyes, folder, lesion_maps=lesion_run, fast_path=True)
