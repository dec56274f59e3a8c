import json
import shutil
import subprocess
import sys
import time

import pytest
import torch

from drgrade.api import load_bundle
from drgrade.errors import InputError
from drgrade.store.tracking import connect
from tests.support import ROOT, bundle_process, call, drgrade, probabilities, read_json, rows, run_bundle, smoke


def weights(run):
    return torch.load(run / "models/model.pt", weights_only=True)


def logged(run, store=None):
    client, _ = connect(store)
    return client, client.get_run(read_json(run / "run.json")["mlflow_run_id"])


def test_the_bundles_share_one_workflow():
    call([sys.executable, ROOT / "scripts/sync_bundles.py", "--check"])
    assert len({path.read_text() for path in ROOT.glob("bundles/*/configs/logging.conf")}) == 1


def test_a_finished_run_is_a_bundle_whose_figures_can_be_checked(mscas_run, tmp_path):
    stated = read_json(mscas_run / "validation/metrics.json")
    assert json.loads(drgrade("score", mscas_run / "validation/predictions.csv", "--json").stdout) == stated
    options = {"bundle_root": mscas_run, "dataset_dir": mscas_run / "split.csv"}
    run_bundle("evaluation", "mscas_net", output_dir=tmp_path / "again", split="validation", **options)
    pairs = zip(rows(tmp_path / "again/predictions.csv"), rows(mscas_run / "validation/predictions.csv"), strict=True)
    assert all(probabilities(again) == pytest.approx(probabilities(first), abs=1e-5) for again, first in pairs)
    run_bundle("evaluation", "mscas_net", output_dir=tmp_path / "test", **options)
    assert len(rows(tmp_path / "test/predictions.csv")) == sum(
        row["split"] == "test" for row in rows(mscas_run / "split.csv")
    )
    assert logged(tmp_path / "test")[1].info.status == "FINISHED"


def test_mlflow_has_the_run_and_no_file_name(mscas_run, eyes):
    client, run = logged(mscas_run)
    assert run.info.status == "FINISHED" and {"train_loss", "val_loss", "validation/accuracy"} <= set(run.data.metrics)
    assert (
        run.data.params["loss"] == "ordinal" and run.data.params["data_fingerprint"] and run.data.tags["version.monai"]
    )
    assert {it.path for it in client.list_artifacts(run.info.run_id, "validation")} == {
        "validation/metrics.json",
        *(
            f"validation/{plot}.{kind}"
            for plot in ("roc", "confusion_matrix", "reliability")
            for kind in ("png", "svg")
        ),
    }
    with open(client.download_artifacts(run.info.run_id, "config.yaml")) as config:  # noqa: PTH123
        assert str(eyes) not in config.read() + str(run.data)


def test_a_killed_run_resumes_to_the_weights_of_an_unbroken_one(eyes, tmp_path):
    store = tmp_path / "store.db"
    settings = {
        "dataset_dir": eyes,
        "epochs": 12,
        "patience": None,
        "accumulation_steps": 2,
        "epoch_steps": 3,
        "tracking_uri": store,
    }
    run_bundle("training", "mscas_net", "smoke.yaml", output_dir=tmp_path / "whole", **settings)
    process = subprocess.Popen(
        bundle_process("training", "mscas_net", "smoke.yaml", output_dir=tmp_path / "broken", **settings)
    )
    while not (tmp_path / "broken/checkpoint.pt").exists():
        assert process.poll() is None
        time.sleep(0.01)
    with pytest.raises(InputError, match="Another drgrade process"):
        process.send_signal(19)  # SIGSTOP: it keeps its folder
        run_bundle("training", "mscas_net", "smoke.yaml", output_dir=tmp_path / "broken", **settings)
    process.kill()
    process.wait()
    assert torch.load(tmp_path / "broken/checkpoint.pt", weights_only=True)["epoch"] < 12
    with pytest.raises(InputError, match="seed was 0 and is 1"):
        run_bundle("training", "mscas_net", "smoke.yaml", output_dir=tmp_path / "broken", seed=1, **settings)
    run_bundle("training", "mscas_net", "smoke.yaml", output_dir=tmp_path / "broken", **settings)
    torch.testing.assert_close(weights(tmp_path / "broken"), weights(tmp_path / "whole"), atol=0, rtol=0)
    client, run = logged(tmp_path / "broken", str(store))
    assert run.data.metrics["best_epoch"] == logged(tmp_path / "whole", str(store))[1].data.metrics["best_epoch"]
    assert [it.info.status for it in client.search_runs([run.info.experiment_id])] == ["FINISHED"] * 2


def test_a_finished_run_and_other_files_are_never_overwritten(mscas_run, eyes):
    with pytest.raises(InputError, match="finished run"):
        smoke("mscas_net", eyes, mscas_run)
    with pytest.raises(InputError, match="already holds files"):
        smoke("mscas_net", eyes, eyes)


def test_a_mistyped_setting_is_one_plain_line_with_the_right_name(eyes, tmp_path):
    done = call(bundle_process("training", "mscas_net", dataset_dir=eyes, output_dir=tmp_path, epoch=1), status=1)
    assert done.stderr.strip().endswith("Error: There is no setting 'epoch' in this config. Did you mean 'epochs'?")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"network_def#drop_pth": 0}, "Did you mean 'drop_path'"),
        ({"train#dataloder#batch_size": 2}, "dataloder"),
        ({"loss": "focl"}, "Did you mean 'focal'"),
        ({"variant": "small"}, "choose one of"),
        ({"amp": "perhaps"}, "true or false"),
        ({"epochs": 0}, "whole number"),
        ({"image_size": 100}, "multiple of 16"),
        ({"sensitivity": 95}, "fraction"),
        ({"dataset_dir": None}, "--dataset_dir"),
        ({"processor": "cuda:99x"}, "not available"),
    ],
    ids=str,
)
def test_a_wrong_setting_stops_training_before_it_starts(settings, message, eyes, tmp_path):
    with pytest.raises((InputError, KeyError, ValueError), match=message):
        run_bundle("training", "mscas_net", "smoke.yaml", **{"dataset_dir": eyes, "output_dir": tmp_path} | settings)
    assert not (tmp_path / "run.json").exists()


def test_bad_entries_stop_training_unless_told_to_skip_and_words_become_values(eyes, tmp_path):
    data = shutil.copytree(eyes, tmp_path / "data")
    (data / "images/1_left.jpg").unlink()
    (data / "images/2_left.jpg").write_bytes(b"broken")
    with (data / "labels.csv").open("a") as file:
        file.write("new,7\n")
    with pytest.raises(InputError, match=r"(?s)3 entries.*row 43.*row 2.*row 4"):
        smoke("mscas_net", data, tmp_path / "run", skip_missing="false")
    run = smoke("mscas_net", data, tmp_path / "run", skip_missing="true", learning_rate="1e-3", patience=None)
    assert read_json(run / "run.json")["settings"]["patience"] is None
    assert len(rows(run / "split.csv")) == 39 and read_json(run / "run.json")["settings"]["learning_rate"] == 0.001


def test_a_run_that_diverges_is_closed_as_failed(eyes, tmp_path):
    with pytest.raises(InputError, match="finite"):
        smoke("mscas_net", eyes, tmp_path, head_boost=1e38, gradient_clip=None)
    assert logged(tmp_path)[1].info.status == "FAILED"
    assert (
        "has not finished"
        in drgrade("grade", eyes, "--bundle", tmp_path, "--output", tmp_path / "out", status=2).stderr
    )


def test_fine_tuning_starts_from_the_bundle_and_stops_when_nothing_improves(mscas_run, eyes, tmp_path):
    run = smoke(
        "mscas_net", eyes, tmp_path / "a", fine_tune_from=mscas_run, learning_rate=0, epochs=9, patience=2, seed=3
    )
    torch.testing.assert_close(weights(run), weights(mscas_run))
    client, record = logged(run)
    assert len(client.get_metric_history(record.info.run_id, "train_loss")) == 3
    with pytest.raises(InputError, match="do not fit"):
        smoke("mscas_net", eyes, tmp_path / "b", "ablations/mscas_backbone_only.yaml", fine_tune_from=mscas_run)


def test_a_stock_monai_transform_added_in_yaml_is_applied(mscas_run, eyes, tmp_path):
    def trained(name, probability):
        transform = f"{{_target_: RandGaussianNoised, keys: image, std: 30, prob: {probability}}}"
        (tmp_path / f"{name}.yaml").write_text(f"+train#preprocessing#transforms: [{transform}]")
        return weights(smoke("mscas_net", eyes, tmp_path / name, tmp_path / f"{name}.yaml"))["classifier.weight"]

    assert torch.equal(trained("never", 0), weights(mscas_run)["classifier.weight"])
    assert not torch.equal(trained("always", 1), weights(mscas_run)["classifier.weight"])


def test_fine_tuning_the_shipped_grader_takes_its_network_and_reports_only_what_it_could_check(eyes, tmp_path):
    settings = {"epochs": 1, "epoch_steps": 2, "batch_size": 4, "image_size": 128, "fast_path": False}
    run_bundle("training", "mscas_net", dataset_dir=eyes, output_dir=tmp_path, fine_tune_from="mscas_net", **settings)
    tuned, shipped = load_bundle(tmp_path).manifest, load_bundle().manifest
    assert (tuned.heads, tuned.network["variant"]) == (shipped.heads, shipped.network["variant"])
    assert set(tuned.calibration.binary) == {"ungradable", "no_macula"}


def test_a_head_is_added_with_one_column_and_learns_from_the_rows_that_have_it(mscas_run, eyes, tmp_path):
    lines = [f"{eyes}/images/{row['image']},{row['grade']},{'' if n % 3 == 0 else int(row['grade'] > '2')}"
             for n, row in enumerate(rows(eyes / "labels.csv"))]  # fmt: skip
    (tmp_path / "labels.csv").write_text("\n".join(["image,grade,oedema", *lines]))
    options = {"heads": ["grade", "oedema"], "fine_tune_from": mscas_run, "learning_rate": 0}
    run = smoke("mscas_net", tmp_path / "labels.csv", tmp_path / "run", **options)
    torch.testing.assert_close(weights(run)["classifier.weight"][:5], weights(mscas_run)["classifier.weight"])
    drgrade("grade", eyes / "images/1_left.jpg", "--bundle", run, "-o", tmp_path / "out", "--no-report")
    (row,) = rows(tmp_path / "out/grades.csv")
    assert 0 < float(row["p_oedema"]) < 1 and row["p_other"] == ""


def test_labels_of_healthy_and_sick_are_not_taken_for_grades(eyes, tmp_path):
    lines = [f"{eyes}/images/{row['image']},{int(row['grade'] > '1')}" for row in rows(eyes / "labels.csv")]
    (tmp_path / "labels.csv").write_text("\n".join(["image,label", *lines]))
    with pytest.raises(InputError, match="has grade 2 or worse"):
        smoke("mscas_net", tmp_path / "labels.csv", tmp_path / "run")


def test_a_setting_that_would_have_no_effect_is_refused(eyes, tmp_path):
    with pytest.raises(InputError, match="network_def is for"):
        run_bundle("inference", "mscas_net", dataset_dir=eyes, output_dir=tmp_path, **{"network_def#variant": "base"})
    for bundle, settings in (
        ("mscas_net", {"preprocessing": "x"}),
        ("wglin", {"pretrained": True}),
        ("wglin", {"lesion_donors": eyes}),
    ):
        with pytest.raises(InputError, match=r"no setting|no pretrained"):
            run_bundle("training", bundle, dataset_dir=eyes, output_dir=tmp_path, **settings)


OVERLAYS = sorted(str(path.relative_to(ROOT / "configs")) for path in ROOT.glob("configs/*/*.yaml"))


@pytest.mark.parametrize("overlay", [*OVERLAYS, "baselines/timm.yaml on wglin"])
def test_every_overlay_trains(overlay, eyes, four_view_eyes, tmp_path):
    settings = {"backbone": "test_resnet"} if "baselines" in overlay else {}
    if "wglin" in overlay:
        maps = {} if "no_lesion_maps" in overlay else {"lesion_maps": four_view_eyes}
        run = smoke("wglin", four_view_eyes, tmp_path, overlay.split()[0], validation_fraction=0.2, **settings, **maps)
    elif "lesion_shipped" in overlay:
        run = smoke("lesion_segmentation", eyes, tmp_path, overlay, variant="mobile", patches=2)
    else:
        extra = {"repeats": {eyes.name: 1.5}, "lesion_donors": eyes} if "shipped" in overlay else {}
        run = smoke("mscas_net", eyes, tmp_path, overlay, **settings, **extra)
    assert all(tensor.isfinite().all() for tensor in weights(run).values())


def test_compare_prints_a_row_for_each_overlay(eyes, tmp_path):
    overlay, common = ROOT / "configs/ablations/mscas_backbone_only.yaml", ROOT / "configs/smoke.yaml"
    arguments = ["mscas_net", overlay, "--common", common, "--work", tmp_path, "--dataset_dir", eyes]
    table = call([sys.executable, ROOT / "scripts/compare.py", *arguments]).stdout
    accuracy = read_json(tmp_path / "mscas_backbone_only/validation/metrics.json")["accuracy"]
    assert f"| mscas_backbone_only | {accuracy:.3f} (" in table and "| mscas_net | " in table
