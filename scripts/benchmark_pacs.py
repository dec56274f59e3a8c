"""Measure the service's throughput, its delay after the quiet period, and its memory.

    python -m scripts.benchmark_pacs --photographs DIR

The senders and the archive run on the same cores, so the figures are a floor.
"""

import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import psutil
import typer

from drgrade.intake.files import walk
from drgrade.models.bundle import DEFAULT, locate
from drgrade.parallel import cores
from tests.pacs.camera import jpeg_of, new_uid, photograph, picture, store
from tests.pacs.hospital import Archive, Service, until

IMAGES = 8  # a study's


def streams(folder: Path | None) -> list[bytes]:
    if folder is None:
        return [jpeg_of(picture(variant, 2048)) for variant in range(IMAGES)]
    files = (path for path in walk(folder) if isinstance(path, Path))
    paths = list(islice((path for path in files if path.suffix.lower() in (".jpg", ".jpeg")), 8 * IMAGES))
    if not paths:
        raise typer.BadParameter(f"{folder} holds no JPEG files.")
    return [path.read_bytes() for path in paths]


def megabytes(service: Service) -> int:
    parent = psutil.Process(service.process.pid)
    return round(sum(process.memory_info().rss for process in (parent, *parent.children())) / 1e6)


def measure(folder: Path, jpegs: list[bytes], bundle: str, studies: int, singles: int, quiet: float) -> dict[str, Any]:
    archive = Archive().start()
    archive.keep_pixels = False
    service = Service(folder, archive.address, quiet=quiet, bundle=str(locate(bundle)), keep_hours=0).start()

    def send(number: int) -> tuple[str, float]:
        study = new_uid()
        images = [photograph(study, "RL"[n % 2], jpegs[(number * IMAGES + n) % len(jpegs)]) for n in range(IMAGES)]
        assert store(service.port, images) == [0] * IMAGES
        return study, time.monotonic()

    with closing(archive), closing(service), ThreadPoolExecutor(4) as senders:
        delays = []
        for number in range(singles):
            study, sent = send(number)
            until(lambda study=study: len(archive.of(study)) == 3)  # type: ignore[misc]
            delays.append(archive.times[study] - sent - quiet)

        began, memory = time.monotonic(), []
        sending = [senders.submit(send, number) for number in range(studies)]
        for quarter in range(1, 5):
            goal = singles + studies * quarter // 4
            until(lambda goal=goal: len(archive.times) >= goal, 3600)  # type: ignore[misc]
            memory.append(megabytes(service))
        for one in sending:
            service.reached(one.result()[0])
        seconds = max(archive.times.values()) - began - quiet
        outcomes = [image["outcome"] for study in service.studies() for image in study["images"]]
    return {
        "cores": cores(),
        "image_megabytes": round(statistics.mean(map(len, jpegs)) / 1e6, 2),
        "share_of_images_graded": round(outcomes.count("graded") / len(outcomes), 3),
        "studies": studies,
        "studies_a_minute": round(60 * studies / seconds, 1),
        "seconds_after_quiet_period": {"median": round(statistics.median(delays), 2), "worst": round(max(delays), 2)},
        "megabytes_after_each_quarter": memory,
    }


def main(
    photographs: Annotated[Path | None, typer.Option(help="A folder of JPEGs; else one sample, at 2048 px.")] = None,
    bundle: str = DEFAULT,
    studies: Annotated[int, typer.Option(min=1, help="Sent at once by four senders, for throughput.")] = 120,
    singles: Annotated[int, typer.Option(min=1, help="Sent one at a time, for the delay.")] = 10,
    quiet_period: float = 2,
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(measure(Path(folder), streams(photographs), bundle, studies, singles, quiet_period), indent=2))


if __name__ == "__main__":
    typer.run(main)
