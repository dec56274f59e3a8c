"""The trained WGLIN that ships."""

from itertools import permutations

import numpy as np
import pytest

from drgrade import api
from drgrade.models.bundle import LESION_MODEL, load_bundle
from drgrade.models.cpu_engine import CpuEngine
from drgrade.models.network import read_weights
from tests.pictures import blurred, sick, well, write_all
from tests.support import drgrade, rows, run_bundle


@pytest.fixture(scope="module")
def wglin():
    return api.Grader("wglin")


def eye_with(folder, pictures):
    write_all(folder, {f"{number}.jpg": picture for number, picture in enumerate(pictures)})
    return api.Eye(folder.name, tuple(api.View(folder / f"{number}.jpg") for number in range(len(pictures))))


def test_it_fits_in_15_mb_with_the_shipped_lesion_model_inside():
    bundle = load_bundle("wglin")
    assert sum(path.stat().st_size for path in bundle.folder.rglob("*")) <= 15e6
    assert load_bundle(bundle.folder / LESION_MODEL).manifest == load_bundle("lesion_segmentation").manifest


def test_a_folder_is_graded_by_name_with_the_default_graders_quality_check(tmp_path):
    pictures = {"1_left_1.jpg": sick(0), "1_left_2.jpg": sick(1), "2_left.jpg": well(), "3_left.jpg": blurred(well())}
    drgrade("grade", write_all(tmp_path / "in", pictures), "--bundle", "wglin", "-o", tmp_path / "out")
    table = rows(tmp_path / "out/grades.csv")
    assert (table[0]["action"], table[2]["action"]) == ("urgent", "retake") and int(table[1]["grade"]) < 2
    assert not any(row["p_oedema"] or row["p_other"] for row in table)


@pytest.mark.parametrize("views", [1, 2, 3, 4])
def test_one_sick_view_makes_the_eye_urgent_however_many_are_healthy(wglin, views, tmp_path):
    healthy = [well(variant) for variant in range(views)]
    clear, marked = wglin.grade([eye_with(tmp_path / "a", healthy), eye_with(tmp_path / "b", [*healthy[1:], sick()])])
    assert clear.p_referable < 0.2 and marked.p_referable > 0.8 and marked.action == "urgent"
    assert marked.views[-1].decisive


def test_the_order_of_the_views_changes_nothing(wglin, tmp_path):
    views = eye_with(tmp_path, [sick(), well(1), well(2)]).views
    eyes = [api.Eye("eye", order) for order in list(permutations(views))[::2]]
    assert np.ptp([result.probabilities for result in wglin.grade(eyes)], axis=0).max() < 1e-4


def test_its_map_and_the_outlines_share_one_pass_of_the_lesion_model(tmp_path, monkeypatch):
    tasks, usual = [], CpuEngine.__call__
    monkeypatch.setattr(
        CpuEngine, "__call__", lambda it, *given: tasks.append(it.bundle.manifest.task) or usual(it, *given)
    )
    (result,) = api.Grader("wglin", lesions=True).grade([eye_with(tmp_path, [sick()])])
    assert result.views[0].lesions and tasks.count("lesions") == 1


def test_fine_tuning_starts_from_its_network_with_any_number_of_views(four_view_eyes, lesion_run, tmp_path):
    settings = {"epochs": 1, "epoch_steps": 1, "learning_rate": 0, "num_views": 2, "fast_path": False}
    data = {"dataset_dir": four_view_eyes, "lesion_maps": lesion_run, "output_dir": tmp_path}
    run_bundle("training", "wglin", fine_tune_from="wglin", **settings, **data)
    tuned, shipped = (read_weights(load_bundle(it))["stem.conv.weight"].float() for it in (tmp_path, "wglin"))
    assert tuned.allclose(shipped) and load_bundle(tmp_path).manifest.input_shape == (1, 2, 160, 160, 4)


def test_it_grades_mfiddrs_four_view_eyes(real_data):
    results = api.grade(real_data / "mfiddr/train", bundle="wglin")
    assert [(result.status, len(result.views)) for result in results] == [("graded", 4)] * 12
