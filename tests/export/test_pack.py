import os
import shutil
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import onnxruntime
import pytest
import torch

from drgrade.api import load_bundle
from drgrade.models.network import load_network
from tests.support import ROOT, call, drgrade, probabilities, read_json, rows, run_bundle

# As on a machine with MONAI alone.
WITHOUT_US = "import sys; sys.modules.update(dict.fromkeys(['drgrade', 'custom_nets', 'openvino', 'mlflow']))\n"
TOOLS = """
from monai.bundle import create_workflow, ckpt_export, onnx_export, verify_net_in_out
import json, torch, monai.networks
folder, out = sys.argv[1:]
files = dict(config_file=f"{folder}/configs/inference.json", meta_file=f"{folder}/configs/metadata.json")
verify_net_in_out("network_def", **files)
assert create_workflow(workflow_type="infer", **files).check_properties() == []
weights = dict(ckpt_file=f"{folder}/models/model.pt", **files)
ckpt_export("network_def", filepath=f"{out}/model.ts", **weights)
axes = dict(input_names=["image"], dynamic_axes={"image": {0: "batch"}})
image = json.load(open(files["meta_file"]))["network_data_format"]["inputs"]["image"]
two = [2, image["num_channels"], *image["spatial_shape"]]
onnx_export("network_def", filepath=f"{out}/model.onnx", converter_kwargs=axes, input_shape=two, **weights)
"""


def stock(code, *arguments, **options):
    return call([sys.executable, "-P", "-c", WITHOUT_US + code, *arguments], **options)


@pytest.fixture(scope="module")
def packed(mscas_run, wglin_run, lesion_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    runs = {"mscas_net": mscas_run, "wglin": wglin_run, "lesion_segmentation": lesion_run}
    for name, run in runs.items():
        drgrade("pack", run, "--output", folder / name)
    return folder, runs


pytestmark = pytest.mark.xdist_group("pack")


@pytest.mark.parametrize("name", ["mscas_net", "wglin", "lesion_segmentation"])
def test_monais_tools_accept_a_packed_bundle_and_its_exports_equal_pytorch(name, packed, tmp_path):
    folder, runs = packed
    stock(TOOLS, folder / name, tmp_path, cwd=tmp_path)
    image = read_json(folder / name / "configs/metadata.json")["network_data_format"]["inputs"]["image"]
    batch = torch.randn(3, image["num_channels"], *image["spatial_shape"])
    expected = load_network(load_bundle(runs[name]))(batch)
    torch.testing.assert_close(torch.jit.load(tmp_path / "model.ts")(batch), expected, atol=1e-4, rtol=1e-4)
    exported = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, {"image": batch.numpy()})[0]
    np.testing.assert_allclose(exported, expected, atol=1e-4, rtol=1e-4)


def test_metadata_meets_monais_schema(packed, tmp_path):
    from monai.bundle import verify_metadata

    files = sorted(packed[0].glob("*/configs/metadata.json"))
    schema = Path(os.environ.get("MONAI_META_SCHEMA") or tmp_path / "schema.json")
    if not schema.exists():
        try:
            with urlopen(read_json(files[0])["schema"], timeout=10) as answer:
                schema.write_bytes(answer.read())
        except OSError:
            pytest.skip("MONAI's schema cannot be downloaded; set MONAI_META_SCHEMA to a copy")
    for file in files:
        verify_metadata(meta_file=str(file), filepath=str(schema))


def test_metadata_has_what_the_model_zoo_asks_and_is_true_of_the_pack(packed):
    wanted = {"schema", "version", "changelog", "monai_version", "pytorch_version", "numpy_version", "task", "authors",
              "description", "copyright", "required_packages_version", "network_data_format"}  # fmt: skip
    for name in packed[1]:
        metadata, manifest = (
            read_json(packed[0] / name / "configs/metadata.json"),
            load_bundle(packed[0] / name).manifest,
        )
        assert wanted <= metadata.keys() and metadata["version"] in metadata["changelog"]
        assert {"pytorch-ignite", "fire", "pydantic", "threadpoolctl"} <= metadata["required_packages_version"].keys()
        for part in (
            metadata["network_data_format"]["inputs"]["image"],
            metadata["network_data_format"]["outputs"]["pred"],
        ):
            assert len(part["channel_def"]) == part["num_channels"]
        assert metadata["network_data_format"]["inputs"]["image"]["spatial_shape"][-1] == manifest.preprocessing.size


def test_the_packed_code_is_the_code_as_it_is(packed):
    (package,) = packed[0].glob("mscas_net/mscas_net_*")
    files = [path.relative_to(package) for path in package.glob("*/**/*.py")]
    assert len(files) > 50 and all((package / it).read_bytes() == (ROOT / it).read_bytes() for it in files)


def test_all_three_load_with_their_own_weights_in_one_process(packed, tmp_path):
    code = """
import torch, monai.bundle
for name in ("mscas_net", "wglin", "lesion_segmentation"):
    net = monai.bundle.load(name, bundle_dir=sys.argv[1])
    torch.testing.assert_close(net.state_dict(), torch.load(f"{sys.argv[1]}/{name}/models/model.pt", weights_only=True))
    assert type(net).__module__.startswith(name)
"""
    stock(code, packed[0], cwd=tmp_path)


def test_a_packed_zip_grades_on_stock_monai_as_drgrade_does(wglin_run, four_view_eyes, tmp_path):
    drgrade("pack", wglin_run, "--output", tmp_path / "eyes.zip")
    zipfile.ZipFile(tmp_path / "eyes.zip").extractall(tmp_path)
    call(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=tmp_path / "eyes")
    photographs = sorted(map(str, four_view_eyes.glob("images/1_*.jpg")))
    arguments = [
        "run",
        "inference",
        "--config_file",
        "eyes/configs/inference.json",
        "--dataset_dir",
        str(photographs),
        "--output_dir",
        "out",
    ]
    stock("import runpy; runpy.run_module('monai.bundle', run_name='__main__')", *arguments, cwd=tmp_path)
    drgrade("grade", *photographs, "--bundle", tmp_path / "eyes", "--output", tmp_path / "ours", "--no-report")
    pairs = list(zip(rows(tmp_path / "out/grades.csv"), rows(tmp_path / "ours/grades.csv"), strict=True))
    assert len(pairs) == 2 and all(probabilities(a) == pytest.approx(probabilities(b), abs=2e-3) for a, b in pairs)


def test_a_pack_holds_no_local_path_or_file_name_and_overwrites_nothing(packed):
    folder, runs = packed
    for path in folder.rglob("*"):
        if path.is_file() and path.suffix != ".pyc":
            assert str(folder.parent).encode() not in path.read_bytes() and b"1_left.jpg" not in path.read_bytes(), path
    accuracy = read_json(runs["mscas_net"] / "validation/metrics.json")["accuracy"]
    assert f"| Accuracy | {accuracy:.3f} (" in (folder / "mscas_net/docs/README.md").read_text()
    assert "already holds" in drgrade("pack", runs["wglin"], "--output", folder / "wglin", status=2).stderr


def test_a_packed_bundle_fine_tunes_and_has_monais_training_properties(packed, eyes, tmp_path):
    from monai.bundle import create_workflow, run

    copy = shutil.copytree(packed[0] / "mscas_net", tmp_path / "copy")
    config = str(copy / "configs/train.json")
    assert create_workflow(config_file=config, workflow_type="train", dataset_dir=str(eyes)).check_properties() == []
    run("training", config_file=config, dataset_dir=str(eyes), output_dir=str(tmp_path / "run"), learning_rate=0)
    trained, original = (torch.load(it / "models/model.pt", weights_only=True) for it in (tmp_path / "run", copy))
    torch.testing.assert_close(trained, original)
    run_bundle(
        "inference",
        "mscas_net",
        bundle_root=tmp_path / "run",
        dataset_dir=eyes / "images/1_left.jpg",
        output_dir=tmp_path / "out",
    )
    assert rows(tmp_path / "out/grades.csv")[0]["status"] == "graded"
