"""Time drgrade and its peers in turn, and print ratios with their spread. docs/speed.md has the method.

python scripts/benchmark.py --photographs DIR... --wglin-checkout DIR [--rows networks loading grading training ...]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count, cycle, product
from pathlib import Path

import numpy as np
from launch import DRGRADE, ROOT, bundle_command
from PIL import Image
from timing import Timer, note, peak_memory, process, race, ratio_row, run, timed

from custom_nets.mscas_net import VARIANTS
from drgrade.core.eyes import Eye
from drgrade.core.heads import Head
from drgrade.datasets.discover import discover
from drgrade.datasets.duplicates import find_copies
from drgrade.datasets.splits import SplitPlan, assign_splits
from drgrade.imaging.cache import Cache
from drgrade.imaging.prepare import Preprocessing, read_crop
from drgrade.models.bundle import Bundle, Inputs, Manifest, load_bundle
from drgrade.models.quantise import int8_is_exact, layers, quantise
from drgrade.parallel import cores, in_threads
from drgrade.storage import checksum

JOB = [sys.executable, str(ROOT / "scripts/benchmark_jobs.py")]
ROWS = ("networks", "loading", "grading", "training", "scale", "rest", "gpu")
# What holds oneDNN and OpenVINO, PyTorch, MKL, OpenBLAS, NumPy and OpenCV to the instructions of an ordinary PC.
AVX2 = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_ENABLE_CPU_FEATURES": "X86_V3",
    "OPENCV_CPU_DISABLE": "AVX512-SKX",
}


class Bench:
    def __init__(self, photographs: list[Path], checkout: str, work: Path, repeats: int) -> None:
        self.work, self.checkout, self.repeats, self._numbers = work, checkout, repeats, count()
        found = sorted(
            path for folder in photographs for path in folder.rglob("*") if path.suffix.lower() in (".jpg", ".jpeg")
        )
        self.sources = [Path(shutil.copyfile(path, work / f"source{index}.jpg")) for index, path in enumerate(found)]

    def fresh(self) -> Path:
        return self.work / str(next(self._numbers))

    def folder(self, files: int, views: int = 1) -> Path:
        """`images`, the sources over and over, with `labels.csv`; for several views also blank `masks`."""
        folder = self.fresh()
        (folder / "images").mkdir(parents=True)
        lines = ["image,grade"]
        for index, source in zip(range(files), cycle(self.sources)):
            stem = f"1_{index // views}_left_0{index % views + 1}" if views > 1 else f"photograph{index}"
            (folder / "images" / f"{stem}.jpg").hardlink_to(source)
            lines.append(f"{stem}.jpg,{index // views % len(self.sources) % 5}")
            if views > 1:
                (folder / "masks").mkdir(exist_ok=True)
                Image.new("L", (1280, 1280)).save(folder / "masks" / f"{stem}_mask.png")
        (folder / "labels.csv").write_text("\n".join(lines))
        return folder

    def grade(self, path: Path, *options: str) -> Timer:
        return timed(lambda: run(*DRGRADE, "grade", path, "--output", self.fresh(), *options))

    def networks(self) -> None:
        import torch
        from benchmark_jobs import logits_a, network_a

        from custom_nets import WGLIN
        from drgrade.export.build import with_graph
        from drgrade.export.int8 import quantised

        bundle = Bundle(
            self.fresh(),
            Manifest(
                "wglin",
                "0",
                "grading",
                {"_target_": "custom_nets.WGLIN", "depth": 7},
                Preprocessing(),
                Inputs(4, "folder"),
                (Head.GRADE,),
            ),
        )
        bundle.weights.parent.mkdir(parents=True)
        torch.save(WGLIN(depth=7).state_dict(), bundle.weights)
        eyes = [
            (eye, np.ones(4, bool))
            for eye in np.random.default_rng(0).integers(256, size=(4, 4, 224, 224, 4), dtype=np.uint8)
        ]
        wglin = quantised(with_graph(bundle.changed(weights_sha256=checksum(bundle.weights))), eyes)
        theirs, views = network_a(self.checkout).eval(), torch.randn(1, 4, 4, 224, 224)
        peer = timed(torch.no_grad()(lambda: logits_a(theirs, views)))
        peer()
        for precision in precisions_of(wglin):
            race(f"WGLIN network, an eye, {precision}", self.engine(wglin, precision, eyes * 3), peer, 2 * self.repeats)
        fastest = precisions_of(wglin)[0]
        race(f"WGLIN network, a lone eye, {fastest}", self.engine(wglin, fastest, eyes[:1]), peer, 2 * self.repeats)
        self.share_of_peak(
            {
                "WGLIN": (wglin, eyes * 3),
                "MSCAS-Net": (load_bundle(), [(np.resize(eyes[0][0], (1, 512, 512, 3)), np.ones(1, bool))] * 60),
            }
        )

        steps = [
            [json.loads(run(*JOB, "wglin_step", side, self.checkout)) for side in ("ours", "peer")]
            for _ in range(self.repeats)
        ]
        ratio_row("WGLIN training step, an eye", [(ours[0], peer[0]) for ours, peer in steps])
        ratio_row("Its peak memory", [(ours[1], peer[1]) for ours, peer in steps], "GB")

    def engine(self, bundle: Bundle, precision: str, inputs: list) -> Timer:
        from concurrent.futures import ThreadPoolExecutor

        from drgrade.models.cpu_engine import CpuEngine

        engine, pool = CpuEngine(bundle, precision), ThreadPoolExecutor(min(cores(), len(inputs)))
        timer = timed(lambda: list(pool.map(lambda one: engine(one[0][None], one[1][None]), inputs)), len(inputs))
        timer()
        return timer

    def share_of_peak(self, networks: dict[str, tuple[Bundle, list]]) -> None:
        """Against the same engine on one large matrix product."""
        import openvino as ov
        import torch
        from torch.utils.flop_counter import FlopCounterMode

        from drgrade.models.network import FromPixels

        matrix, peaks = np.random.default_rng(0).random((3072, 3072), np.float32), {}
        for precision in ("fp32", "int8"):
            source = ov.opset13.parameter([1, *matrix.shape], np.float32)
            model = ov.Model([ov.opset13.matmul(source, ov.opset13.constant(matrix), False, True)], [source])
            if precision == "int8":
                model = quantise(
                    model, {next(layers(model)).node.get_friendly_name(): np.outer([0, 0.5, 1], np.ones(3072))}
                )
            request = (
                ov.Core()
                .compile_model(
                    model,
                    "CPU",
                    {
                        "INFERENCE_PRECISION_HINT": "f32",
                        "INFERENCE_NUM_THREADS": cores(),
                        "ENABLE_HYPER_THREADING": True,
                    },
                )
                .create_infer_request()
            )
            request.infer([matrix[None]])
            peaks[precision] = 2 * 3072**3 / min(timed(partial(request.infer, share_outputs=True))() for _ in range(8))
        for name, (bundle, inputs) in networks.items():
            with (
                FlopCounterMode(display=False) as counter,
                torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH),
            ):
                FromPixels(bundle)(*(torch.tensor(part[None]) for part in inputs[0]))
            for precision in precisions_of(bundle):
                rate = counter.get_total_flops() / self.engine(bundle, precision, inputs)()
                note(
                    f"{name}, {precision}: share of the matrix-multiply peak",
                    f"{rate / peaks[precision]:.0%} of {peaks[precision] / 1e9:.0f} GOP/s",
                )

    def loading(self) -> None:
        from benchmark_jobs import loader_a

        folder = self.folder(4, views=4)
        paths, settings = sorted(folder.glob("images/*")), Preprocessing()
        theirs = loader_a(self.checkout, f"{folder}/images", f"{folder}/masks", [(path.stem, 0) for path in paths])
        cache, peer = Cache(settings, self.fresh()), timed(lambda: theirs[0])
        sizes = [cache.load(path).size for path in paths]
        job = "Loading four {}x{} JPEGs".format(*sizes[0])

        def decode(eyes: int) -> Timer:
            return timed(
                lambda: list(in_threads(lambda it: read_crop(it, settings).pixels(settings), paths * eyes)), eyes
            )

        race(f"{job}, uncached", decode(25), peer, 9)
        race("The same, a lone eye", decode(1), peer, 9)
        race(f"{job}, cached", timed(lambda: np.stack([cache.load(path).pixels for path in paths])), peer, 9)

    def grading(self, files: int = 170, device: str = "cpu") -> None:
        images = self.folder(files) / "images"
        one, options = images / "photograph0.jpg", ("--device", device)
        self.grade(images, *options)()  # compiles the models, once for each machine
        timers = {
            "`--no-report`": self.grade(images, "--no-report", *options),
            "the default command": self.grade(images, *options),
            "B": process(*JOB, "grade_b", images, device),
            "C": process(*JOB, "grade_c", images, device),
        }
        rounds = [{name: timer() for name, timer in timers.items()} for _ in range(self.repeats)]
        for ours, peer in product(list(timers)[:2], "BC"):
            ratio_row(f"Grading {files} files, {ours}, against {peer}", [(it[ours], it[peer]) for it in rounds])
        race(
            "Grading one file, the default command, against B",
            self.grade(one, *options),
            process(*JOB, "grade_b", one, device),
            self.repeats,
        )

    def train(self, bundle: str, data: Path, output: Path, device: str, **settings: object) -> None:
        """Three epochs, whole process, from an empty cache."""
        shutil.rmtree(output, ignore_errors=True)
        common = {
            "epochs": 3,
            "pretrained": False,
            "test_fraction": 0,
            "cache_dir": self.fresh(),
            "tracking_uri": self.work,
        }
        run(
            *bundle_command(
                "training", bundle, dataset_dir=data, output_dir=output, processor=device, **common, **settings
            )
        )

    def training(self, files: int = 170, device: str = "cpu") -> None:
        data, output = self.folder(files), self.fresh()
        for variant, side in (("tiny", 224), ("mobile", 512)):
            ours = timed(partial(self.train, "mscas_net", data, output, device, variant=variant, image_size=side))
            peer = process(*JOB, "train_b", output / "split.csv", 3, device, VARIANTS[variant][0], side)
            race(f"MSCAS-Net `{variant}` at {side} px, 3 epochs on {files} files", ours, peer, min(2, self.repeats))

    def gpu(self) -> None:
        self.grading(5000, "cuda")
        self.training(5000, "cuda")
        data, output = self.folder(4800, views=4), self.fresh()
        ours = timed(lambda: self.train("wglin", data, output, "cuda", **{"network_def#depth": 7}))
        peer = process(*JOB, "train_a", self.checkout, data / "labels.csv", 3, "cuda")
        race("WGLIN, 3 epochs on 1200 eyes on cuda", ours, peer, min(2, self.repeats))

    def scale(self) -> None:
        for files in (1000, 10_000):
            command = [
                *DRGRADE,
                "grade",
                str(self.folder(files) / "images"),
                "--no-report",
                "--output",
                str(self.fresh()),
            ]
            start = time.perf_counter()
            child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            peak = 0.0
            while child.poll() is None:
                peak = max(peak, peak_memory(child.pid))
                time.sleep(0.2)
            note(
                f"Grading {files} files",
                f"{(time.perf_counter() - start) / files * 1000:.1f} ms a file, {peak:.2f} GB",
            )
        for rows in (35_126, 351_260):
            labels = self.fresh() / "labels.csv"
            labels.parent.mkdir()
            labels.write_text(
                "image,level\n" + "".join(f"{n // 2}_{('left', 'right')[n % 2]},{n % 7 % 5}\n" for n in range(rows))
            )
            note(f"`inspect`, {rows} rows, no images", f"{process(*DRGRADE, 'inspect', labels)():.2f} s")
            note(f"Finding copies and splitting, {rows} eyes", f"{split_seconds(discover(labels).eyes):.2f} s")

    def rest(self) -> None:
        data = self.folder(170)
        images, few, predictions = data / "images", self.folder(40) / "images", self.fresh().with_suffix(".csv")
        shares = np.random.default_rng(0).dirichlet(np.ones(5), 35_126)
        np.savetxt(
            predictions,
            np.c_[np.arange(len(shares)) % 5, shares],
            "%.6g",
            ",",
            header="label,p0,p1,p2,p3,p4",
            comments="",
        )
        self.grade(images / "photograph0.jpg")()
        commands: dict[str, list] = {
            "`--help`": [*DRGRADE, "--help"],
            "`inspect`, 170 files": [*DRGRADE, "inspect", data],
            "`score`, 35,126 rows": [*DRGRADE, "score", predictions],
            "`compare`, the same with itself": [*DRGRADE, "compare", predictions, predictions],
            "Grading 170 files with `--flips`": [*DRGRADE, "grade", images, "--flips", "--output", self.fresh()],
            "Bundle inference, 170 files, no report": bundle_command(
                "inference", "mscas_net", dataset_dir=images, output_dir=self.fresh(), report=False
            ),
            "Lesion inference, 40 files": bundle_command(
                "inference", "lesion_segmentation", dataset_dir=few, output_dir=self.fresh()
            ),
        }
        for job, command in commands.items():
            note(job, f"{process(*command)():.2f} s")


def precisions_of(bundle: Bundle) -> list[str]:
    """Those that grading could use on this processor, the fastest first."""
    return ["int8", "fp32"] if bundle.manifest.int8 and int8_is_exact() else ["fp32"]


def split_seconds(eyes: list[Eye]) -> float:
    signatures = np.random.default_rng(0).integers(-30, 30, (len(eyes), 1024), np.int8)
    return timed(lambda: (find_copies(signatures), assign_splits(eyes, np.arange(len(eyes)), SplitPlan())))()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photographs", type=Path, nargs="+", required=True, help="folders of full-size JPEGs")
    parser.add_argument("--wglin-checkout", default="", help="of github.com/HuYongting/WGLIN, outside this repository")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS[:-1])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--native-only", action="store_true", help="leave out the second pass, which is held to AVX2")
    given = parser.parse_args()
    if not given.wglin_checkout and {"networks", "loading", "gpu"} & set(given.rows):
        parser.error("these rows need --wglin-checkout")
    with tempfile.TemporaryDirectory() as work:
        os.environ["DRGRADE_CACHE_DIR"] = f"{work}/cache"
        bench = Bench(given.photographs, given.wglin_checkout, Path(work), given.repeats)
        print(f"\n{cores()} cores, {os.environ.get('ONEDNN_MAX_CPU_ISA', 'native')}\n")
        print("| Job | drgrade | Peer | Ratio: median (range) |\n|---|---|---|---|")
        for rows in given.rows:
            getattr(bench, rows)()
    if not given.native_only and (again := [rows for rows in given.rows if rows in ("networks", "grading")]):
        command = [sys.executable, *sys.argv, "--native-only", "--rows", *again]
        subprocess.run(command, env=os.environ | AVX2, check=True)


if __name__ == "__main__":
    main()
