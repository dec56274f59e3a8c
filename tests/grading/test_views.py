import shutil
from collections import Counter

import nibabel
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from drgrade import api
from drgrade.errors import InputError
from drgrade.models.bundle import load_bundle
from tests.pictures import sick, well
from tests.support import drgrade, probabilities, read_json, rows, run_bundle, smoke


def test_a_wglin_run_grades_eyes_as_it_validated_them_and_needs_nothing_else(wglin_run, four_view_eyes, tmp_path):
    moved = shutil.copytree(wglin_run, tmp_path / "moved")
    assert read_json(moved / "models/model.json")["inputs"]["lesion_maps"] == "model"
    drgrade("grade", four_view_eyes / "labels.csv", "--bundle", moved, "--output", tmp_path / "out", "--no-report")
    table = {row["case"]: row for row in rows(tmp_path / "out/grades.csv")}
    assert len(table) == 14 and all(row["files"].count(";") == 3 for row in table.values())
    for row in rows(wglin_run / "validation/predictions.csv"):
        assert probabilities(table[row["case"]]) == pytest.approx(probabilities(row), abs=2e-3)


def test_an_eye_may_have_fewer_or_more_views_than_the_network_and_each_gets_a_heat_map(
    wglin_run, four_view_eyes, tmp_path
):
    sources = sorted((four_view_eyes / "images").glob("*.jpg"))
    for name, count in (("1_left", 1), ("2_left", 6)):
        for view in range(count):
            shutil.copy(sources[view], tmp_path / f"{name}_{view}.jpg")
    results = api.grade(tmp_path, bundle=wglin_run)
    assert [(result.status, sum(view.heat is not None for view in result.views)) for result in results] == [
        ("graded", 1),
        ("graded", 6),
    ]


def test_blank_maps_never_stand_in_for_missing_ones(four_view_eyes, tmp_path):
    run = smoke("wglin", four_view_eyes, tmp_path / "run", lesion_maps=four_view_eyes)
    with pytest.raises(InputError, match="trained with a folder of lesion maps"):
        api.Grader(run)
    maps = shutil.copytree(four_view_eyes, tmp_path / "maps", ignore=shutil.ignore_patterns("*.jpg", "1_left_*"))
    drgrade(
        "grade",
        four_view_eyes / "labels.csv",
        "--bundle",
        run,
        "--lesion-maps",
        maps,
        "-o",
        tmp_path / "out",
        "--no-report",
        "--no-quality-gate",
        status=1,
    )
    failed = [row for row in rows(tmp_path / "out/grades.csv") if row["status"] != "graded"]
    assert [(row["case"], row["status"], "no lesion map" in row["reason"]) for row in failed] == [
        ("1 left", "error", True)
    ]
    with pytest.raises(InputError, match="no usable lesion map"):
        smoke("wglin", four_view_eyes, tmp_path / "other", lesion_maps=maps, test_fraction=0)


def test_lesion_masks_have_their_photographs_size_and_lie_on_the_lesions(retina, tmp_path):
    picture, truth = retina.resize((900, 900)), Image.new("L", (900, 900))
    for centre in np.random.default_rng(0).uniform((480, 300), (700, 600), (25, 2)).tolist():
        ImageDraw.Draw(truth).circle(centre, 6, 255)
    picture.paste((250, 190, 110), mask=truth.filter(ImageFilter.GaussianBlur(1)))  # exudates
    for name in ("a/eye.jpg", "b/eye.jpg", "a/only.jpg"):
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        picture.crop((-200, 0, 1000, 900)).save(tmp_path / "in" / name, quality=95)
    run_bundle("inference", "lesion_segmentation", dataset_dir=tmp_path / "in", output_dir=tmp_path / "out")
    masks = sorted(path.relative_to(tmp_path / "out").as_posix() for path in (tmp_path / "out").rglob("*_mask.png"))
    assert (
        masks == ["a/eye_mask.png", "b/eye_mask.png", "only_mask.png"] and (tmp_path / "out/overlays/only.jpg").exists()
    )
    found = np.asarray(Image.open(tmp_path / "out/only_mask.png")) > 0
    drawn = np.asarray(truth.crop((-200, 0, 1000, 900))) > 0
    assert found.shape == (900, 1200) and found[drawn].mean() > 0.5 and drawn[found].mean() > 1 / 3

    options = {"dataset_dir": tmp_path / "in/a/only.jpg", "output_dir": tmp_path / "out"}
    run_bundle("inference", "lesion_segmentation", mask_format="nifti", **options)
    assert ((np.asarray(nibabel.load(tmp_path / "out/only_mask.nii.gz").dataobj).T > 0) == found).all()
    with pytest.raises(InputError, match="already holds"):
        run_bundle("inference", "lesion_segmentation", **options)


def test_a_sick_eyes_lesions_are_counted_by_kind_and_a_cleared_eyes_are_not_looked_for(tmp_path):
    (tmp_path / "in").mkdir()
    for name, picture in (("1_left_1", sick(0)), ("1_left_2", sick(1)), ("2_left", well())):
        picture.save(tmp_path / f"in/{name}.png")
    drgrade("grade", tmp_path / "in", "-o", tmp_path / "out")
    referred, cleared = read_json(tmp_path / "out/grades.json")["results"]
    counts = [Counter(lesion["kind"] for lesion in view["lesions"]) for view in referred["views"]]
    assert referred["lesion_counts"] == counts[0] | counts[1] and cleared["lesion_counts"] is None
    assert min(counts[0]["haemorrhage"], counts[0]["hard_exudate"]) > 10


def test_faint_marks_stay_only_beside_a_sure_one(tmp_path):
    sick().save(tmp_path / "sick.png")
    shipped, masks = load_bundle("lesion_segmentation"), []
    usual = shipped.manifest.sure_thresholds
    for number, sure in enumerate(({}, usual, dict.fromkeys(usual, 1 - 1e-7))):
        shipped.copied_to(bundle := tmp_path / f"bundle{number}").changed(sure_thresholds=sure).save()
        options = {"dataset_dir": tmp_path / "sick.png", "output_dir": tmp_path / str(number), "overlays": False}
        run_bundle("inference", "lesion_segmentation", bundle_root=bundle, **options)
        masks.append(np.asarray(Image.open(tmp_path / f"{number}/sick_mask.png")))
    assert masks[0].any() and (masks[1] == masks[0]).all() and not masks[2].any()


def test_a_lesion_run_learns_each_class(eyes, tmp_path):
    data = shutil.copytree(eyes / "images", tmp_path / "data")
    for index, mask in enumerate(sorted(data.glob("*_mask.png"))):
        mask.rename(data / mask.name.replace("mask", ("HE", "EX")[index % 2]))
    run = smoke("lesion_segmentation", data, tmp_path / "run", validation_fraction=0.4)
    stated = read_json(run / "validation/metrics.json")
    assert {"dice_haemorrhage", "aupr_hard_exudate"} <= stated.keys()

    run_bundle(
        "evaluation", "lesion_segmentation", bundle_root=run, dataset_dir=eyes / "images", output_dir=tmp_path / "any"
    )
    assert "dice_lesion" in read_json(tmp_path / "any/metrics.json")
    tuned = smoke("lesion_segmentation", eyes / "images", tmp_path / "tuned", fine_tune_from=run)
    assert list(read_json(tuned / "models/model.json")["lesion_thresholds"]) == ["lesion"]


def test_lesion_evaluation_scores_the_masks_that_inference_writes(lesion_run, eyes, tmp_path):
    for step in ("evaluation", "inference"):
        options = {"dataset_dir": eyes / "images", "output_dir": tmp_path / step}
        run_bundle(step, "lesion_segmentation", bundle_root=lesion_run, **options)
    names = sorted(path.name for path in eyes.glob("images/*_mask.png"))
    true, found = (
        np.array([np.asarray(Image.open(folder / name).convert("L")) > 0 for name in names])
        for folder in (eyes / "images", tmp_path / "inference")
    )
    dice = 2 * (true & found).sum() / (true.sum() + found.sum())
    assert dice > 0.05 and read_json(tmp_path / "evaluation/metrics.json")["dice"] == pytest.approx(dice, abs=2e-3)


def test_the_shipped_lesion_model_reaches_its_dice(real_data, tmp_path):
    run_bundle("evaluation", "lesion_segmentation", dataset_dir=real_data / "lesions_any", output_dir=tmp_path)
    scores = read_json(tmp_path / "metrics.json")
    assert scores["cases"] == 15 and scores["dice"] >= 0.60
