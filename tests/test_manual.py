"""The manual's `sh` blocks run as written, in order, against the package as a wheel installs it."""

import os
import re
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml

from tests.support import ROOT, call, drgrade, rows


def pages_in(root):
    return [root / "README.md", *sorted(root.glob("docs/*.md")), *sorted(root.glob("bundles/*/docs/README.md"))]


PAGES = pages_in(ROOT)
# The pages train real networks for hours; this overlay is slipped in to make that seconds.
SHORTENED = """
import runpy, sys
arguments = sys.argv[1:]
if arguments[:4] == ["-m", "monai.bundle", "run", "training"]:
    at = arguments.index("--config_file") + 1
    files = eval(arguments[at]) if arguments[at].startswith("[") else [arguments[at]]
    arguments[at] = str([*files, "configs/smoke.yaml"])
sys.argv = arguments[1:]
runpy.run_module(arguments[1], run_name="__main__") if arguments[0] == "-m" else exec(sys.stdin.read())
"""
SHORT_FOLDS = """
drgrade() {
    short="['bundles/mscas_net/configs/train.yaml', 'configs/smoke.yaml']"
    [ "$1" != cross-validate ] || set -- "$@" --config_file "$short"
    command drgrade "$@"
}
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment with the wheel in it, which borrows only the dependencies from this one."""
    home = tmp_path_factory.mktemp("installed")
    call([sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", home], cwd=ROOT)
    call([sys.executable, "-m", "venv", "--without-pip", home / "venv"])
    python = home / "venv/bin/python"
    call([sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", *home.glob("*.whl")])
    next(home.glob("venv/lib/*/site-packages")).joinpath("borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return home / "venv/bin"


@pytest.mark.xdist_group("manual")
@pytest.mark.parametrize("which", ["today's", "release 0.1.0's"])
def test_the_manuals_commands_work_from_an_installed_wheel(which, installed, retina, tmp_path, request):
    from drgrade.datasets.synthetic import write_dataset

    where = Path(call([installed / "drgrade", "where", "configs"], cwd=tmp_path).stdout.strip())
    assert installed.parent in where.parents
    for name in ("configs", "bundles"):
        (tmp_path / name).symlink_to(where.parent / name)
    (tmp_path / "photographs").mkdir()
    retina.save(tmp_path / "photographs/eye.jpg")
    write_dataset(tmp_path / "dataset", eyes=65)
    write_dataset(tmp_path / "outside", eyes=15, seed=3)
    write_dataset(tmp_path / "lesion_dataset", eyes=8, masks=True)
    write_dataset(tmp_path / "four_views", eyes=6, views=2)
    (tmp_path / "shortened.py").write_text(SHORTENED)
    # The PACS walk-through has a test of its own, with Orthanc.
    pages = PAGES if which == "today's" else pages_in(request.getfixturevalue("release").folder)
    blocks = [
        block
        for page in pages
        if page.stem != "pacs"
        for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    script = f'set -ex\npython() {{ {installed}/python shortened.py "$@"; }}\n{SHORT_FOLDS}' + "".join(blocks)
    environment = os.environ | {"PATH": f"{installed}:{os.environ['PATH']}"}
    call(["bash", "-c", script], timeout=1800, cwd=tmp_path, env=environment)
    assert len(blocks) >= 8 and rows(tmp_path / "results/grades.csv")[0]["status"] == "graded"
    if which == "today's":
        assert rows(tmp_path / "results/together/grades.csv")[0]["status"] == "graded"
        assert len({row["case"] for row in rows(tmp_path / "runs/folds/predictions.csv")}) == 65
        assert (tmp_path / "figures/roc.svg").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_files_and_options_in_the_manual_exist(page):
    text = page.read_text()
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    for name in re.findall(r"\b(?:scripts|configs/\w+|bundles)/[\w/]+\.(?:py|yaml)", text):
        assert (ROOT / name).exists(), name
    for command, line in set(re.findall(r"\bdrgrade (?!cross-validate)([a-z]+) ([^\n`#|)]*--[^\n`#|)]*)", text)):
        assert set(re.findall(r"--[\w-]+", line)) <= set(re.findall(r"--[\w-]+", drgrade(command, "--help").stdout)), (
            line
        )


def test_the_demo_learns_and_says_where_its_report_is(tmp_path):
    said = call([sys.executable, ROOT / "scripts/demo.py", tmp_path]).stdout
    assert "synthetic" in said and Path(re.search(r"photograph's report: (.*)", said)[1]).exists()
    graded = rows(next(tmp_path.glob("*/test/predictions.csv")))
    assert sum(row["grade"] == row["label"] for row in graded) > len(graded) / 2


def test_packages_import_only_those_above_them_and_yaml_hands_none_a_lower_one():
    order = ["core", "imaging", "intake", "datasets", "scoring", "models", "grading", "store", "outputs", "export",
             "training", "apps"]  # fmt: skip
    assert {path.parent.name for path in ROOT.glob("drgrade/*/__init__.py")} == set(order)
    for path in ROOT.glob("drgrade/*/**/*.py"):
        package, *below = path.relative_to(ROOT / "drgrade").parts
        used = set(re.findall(rf"from \.{{{len(below) + 1}}}(\w+)", text := path.read_text())) & set(order)
        assert used <= set(order[: order.index(package) + 1]), path
        assert not re.search(r"^ *(from|import) drgrade", text, re.MULTILINE), path
    assert not any("drgrade" in path.read_text() for path in ROOT.glob("custom_nets/*.py"))

    def rank(value, config):
        """Of the lowest package whose code makes `value`."""
        if isinstance(value, str) and re.fullmatch(r"@\w+", value):
            return rank(config[value[1:]], config)
        if not isinstance(value, dict | list):
            return -1
        given = max((rank(it, config) for it in (value.values() if isinstance(value, dict) else value)), default=-1)
        if isinstance(value, dict) and value.get("_target_", "").startswith("drgrade."):
            own = order.index(value["_target_"].split(".")[1])
            assert given <= own, value["_target_"]
            return own
        return given

    for path in ROOT.glob("bundles/*/configs/*.yaml"):
        config = yaml.safe_load(path.read_text())
        assert rank(config, config) >= order.index("training")
