"""What benchmark.py times in processes of their own: `python benchmark_jobs.py JOB ARGUMENTS...`.

Peer A is the WGLIN authors' code, imported from a checkout. Peer B is what a MONAI user would write.
Peer C is what the open fundus graders run: EfficientNet-B0 at 512 pixels, loaded by OpenCV, in eager PyTorch.
"""

import csv
import json
import multiprocessing
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F
from timing import peak_memory

WORKERS = min(8, torch.get_num_threads())


def network_a(checkout: str) -> Any:
    sys.path.insert(0, checkout)
    from models.model import WMIMVDR

    sizes = {"patch_size": 16, "channel_ratio": 6, "embed_dim": 576, "depth": 12, "num_heads": 9, "mlp_ratio": 4}
    with redirect_stdout(sys.stderr):
        return WMIMVDR(in_chans=4, num_classes=5, qkv_bias=True, drop_rate=0.1, drop_path_rate=0.1, **sizes)


def loader_a(checkout: str, images: str, masks: str, rows: list[tuple[str, int]]) -> Any:
    sys.path.insert(0, checkout)
    import pandas as pd
    from dataset import MultiviewImgDataset_mask
    from torchvision import transforms

    resize = transforms.Compose([transforms.ToPILImage(), transforms.Resize((224, 224)), transforms.ToTensor()])
    return MultiviewImgDataset_mask(images, masks, pd.DataFrame(rows, columns=["id", "level"]), transform=resize)


def logits_a(network: Any, views: torch.Tensor) -> Any:
    outputs = network(views.flatten(0, 1))
    return sum(outputs[1:], outputs[0]) if isinstance(outputs, list | tuple) else outputs


def learn(
    forward: Callable[[Any], torch.Tensor], optimizer: torch.optim.Optimizer, batches: Iterable, device: str
) -> None:
    for inputs, grades in batches:
        optimizer.zero_grad()
        F.cross_entropy(forward(inputs.to(device)), grades.to(device)).backward()
        optimizer.step()


def wglin_step(side: str, checkout: str) -> None:
    """Seconds an eye for steps on the bundle's batch of eight, and the process's peak memory."""
    views, grades = torch.randn(8, 4, 4, 224, 224), torch.arange(8) % 5
    if side == "peer":
        network = network_a(checkout)
        optimizer: torch.optim.Optimizer = torch.optim.Adam(network.parameters(), 1e-5)

        def forward(inputs: torch.Tensor) -> torch.Tensor:
            return logits_a(network, inputs)
    else:
        from custom_nets import WGLIN
        from drgrade.models.processes import TorchProcessGroup
        from drgrade.training.batches import MixedPrecision
        from drgrade.training.optimisation import Learner

        learner = Learner(WGLIN(depth=7), TorchProcessGroup("cpu"))
        optimizer = torch.optim.AdamW(learner.parameter_groups(1e-5, 1, 0), fused=True)
        views = views.flatten(0, 1).contiguous(memory_format=torch.channels_last).unflatten(0, (8, 4))

        def forward(inputs: torch.Tensor) -> torch.Tensor:
            return MixedPrecision()(inputs, learner.training)

    learn(forward, optimizer, [(views, grades)], "cpu")
    start = time.perf_counter()
    learn(forward, optimizer, [(views, grades)], "cpu")
    print(json.dumps([(time.perf_counter() - start) / 8, peak_memory()]))


def train_a(checkout: str, labels: str, epochs: str, device: str) -> None:
    folder = Path(labels).parent
    rows = [
        (Path(row["image"]).stem, int(row["grade"])) for row in csv.DictReader(Path(labels).read_text().splitlines())
    ]
    network = network_a(checkout).to(device)
    optimizer = torch.optim.Adam(network.parameters(), 1e-5)
    eyes = torch.utils.data.DataLoader(
        loader_a(checkout, f"{folder}/images", f"{folder}/masks", rows), 8, True, num_workers=WORKERS
    )
    for _ in range(int(epochs)):
        learn(lambda views: logits_a(network, views), optimizer, eyes, device)


def parts_b(device: str, name: str = "swin_tiny_patch4_window7_224", side: int = 224) -> tuple[Any, Any]:
    import timm
    from monai.transforms import Compose, LoadImage, Resize, ScaleIntensity

    load = Compose([LoadImage(ensure_channel_first=True), Resize((side, side)), ScaleIntensity()])
    return timm.create_model(name, num_classes=5).to(device), load


def predict_b(network: Any, load: Any, files: list[str], device: str) -> list[int]:
    from monai.data import DataLoader, Dataset

    batches = DataLoader(Dataset(files, load), batch_size=16, num_workers=WORKERS if len(files) > 1 else 0)
    with torch.no_grad():
        return [grade for batch in batches for grade in network.eval()(batch.as_tensor().to(device)).argmax(1).tolist()]


def grade_b(path: str, device: str) -> None:
    files = sorted(map(str, Path(path).glob("*.jpg"))) if Path(path).is_dir() else [path]
    print(predict_b(*parts_b(device), files, device))


def load_c(file: str) -> torch.Tensor:
    import cv2

    pixels = cv2.cvtColor(cv2.resize(cv2.imread(file), (512, 512)), cv2.COLOR_BGR2RGB)
    return (torch.from_numpy(pixels).permute(2, 0, 1) / 255 - 0.45) / 0.225


def grade_c(path: str, device: str) -> None:
    """With the batch size and the layout that are its fastest on a CPU."""
    import timm

    files: Any = sorted(map(str, Path(path).glob("*.jpg")))
    network = timm.create_model("efficientnet_b0", num_classes=5).eval().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    batches: Any = torch.utils.data.DataLoader(
        files,
        1 if device == "cpu" else 16,
        num_workers=WORKERS,
        collate_fn=lambda some: torch.stack(list(map(load_c, some))),  # type: ignore[arg-type]
    )
    with torch.inference_mode():
        print([network(it.to(device, memory_format=torch.channels_last)).argmax(1).tolist() for it in batches])


def train_b(split: str, epochs: str, device: str, name: str, side: str) -> None:
    from monai.data import ArrayDataset, DataLoader

    rows = list(csv.DictReader(Path(split).read_text(encoding="utf-8-sig").splitlines()))
    train, validation = ([row for row in rows if row["split"] == name] for name in ("train", "validation"))
    network, load = parts_b(device, name, int(side))
    optimizer = torch.optim.AdamW(network.parameters(), 1e-4)
    images = ArrayDataset([row["image"] for row in train], load, labels=[int(row["grade"]) for row in train])
    for _ in range(int(epochs)):
        batches = DataLoader(images, batch_size=16, shuffle=True, drop_last=True, num_workers=WORKERS)
        learn(lambda batch: network.train()(batch.as_tensor()), optimizer, batches, device)
        predict_b(network, load, [row["image"] for row in validation], device)
        torch.save(network.state_dict(), Path(split).with_name("peer.pt"))


if __name__ == "__main__":
    multiprocessing.set_start_method("fork")  # The default would have each of the peers' workers import torch again.
    jobs: tuple[Callable[..., None], ...] = (wglin_step, train_a, grade_b, grade_c, train_b)
    {job.__name__: job for job in jobs}[sys.argv[1]](*sys.argv[2:])
