"""Send studies to the real service while killing it, stopping its receivers and filling its spool; then count.

python -m scripts.soak_pacs
"""

import json
import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import typer

from tests.pacs.camera import both_eyes, new_uid, store
from tests.pacs.hospital import REPORT, Archive, Records, Service, until
from tests.pacs.reading import current, eyes_in

OUT_OF_RESOURCES = 0xA700
PATIENCE = 1200  # seconds without progress before the soak gives up


def soak(folder: Path, studies: int, senders: int, kills: int, views: int, seed: int = 0) -> dict[str, Any]:
    """What happened, with everything that went wrong under `faults`."""
    archive, records, chance = Archive().start(), Records(), random.Random(seed)
    archive.keep_pixels = False
    # Images go on delivery, so that a study split by a kill also tries grading after deletion.
    room = 3.0 * min(8, studies // 3)  # megabytes; a result that waits takes about 3
    hl7 = {"destination": records.address}
    service = Service(folder, archive.address, keep_hours=0, max_spool_mb=room, hl7=hl7).start()
    acknowledged: dict[str, dict[str, str]] = {}  # the side of each image, by study
    answers: Counter[int | None] = Counter()
    stop = False

    def send(number: int) -> None:
        study = new_uid()
        waiting = both_eyes(study, views, PatientID=f"SOAK-{number}")
        acknowledged[study] = {}
        while waiting and not stop:  # As a camera does: again, until each image is acknowledged.
            statuses = store(service.port, waiting)
            answers.update(statuses)
            for image, status in zip(waiting, statuses, strict=True):
                if status == 0:
                    acknowledged[study][image.SOPInstanceUID] = {"R": "right", "L": "left"}[image.ImageLaterality]
            waiting = [image for image, status in zip(waiting, statuses, strict=True) if status != 0]
            time.sleep(0.5 if waiting else 0)

    def settled() -> bool:
        return all(study["state"] != "waiting" for study in service.studies())

    began = time.monotonic()
    with closing(archive), closing(records), closing(service), ThreadPoolExecutor(senders) as pool:
        try:
            archive.close()
            sent = [pool.submit(send, 0)]
            until(lambda: any(study["results"] for study in service.studies()), PATIENCE)
            sent += [pool.submit(send, number) for number in range(1, studies)]
            until(lambda: answers[OUT_OF_RESOURCES] or all(one.done() for one in sent), PATIENCE)
            for kill in range(kills):
                if kill == 1:  # so that one kill falls within the outage
                    archive.start()
                    records.start()
                goal = studies * kill // kills
                until(lambda goal=goal: len(archive.times) >= goal, PATIENCE)  # type: ignore[misc]
                time.sleep(chance.uniform(0, 1))
                service.kill()
                if kill % 3 == 1:
                    records.close()
                service.start()
                if kill % 3 == 1:
                    time.sleep(chance.uniform(1, 2))
                    records.start()
            if kills < 2:
                archive.start()
                records.start()
            until(lambda: all(one.done() for one in sent) and settled(), PATIENCE)
            for one in sent:
                one.result()
        finally:
            stop = True
        listed = service.studies()
    return {
        "studies": len(acknowledged),
        "acknowledged_images": sum(map(len, acknowledged.values())),
        "kills": service.log.count("Listening as") - 1,
        "refused_while_full": answers[OUT_OF_RESOURCES],
        "failed_deliveries": service.log.count("next attempt"),
        "objects_sent_again": len(archive.offered) - len(archive.stored),
        "results": sum(dataset.SOPClassUID == REPORT for dataset in archive.stored.values()),
        "messages": len(records.accepted),
        "seconds": round(time.monotonic() - began),
        "faults": faults(acknowledged, listed, archive, records),
    }


def faults(
    acknowledged: dict[str, dict[str, str]], listed: list[dict[str, Any]], archive: Archive, records: Records
) -> list[str]:
    found = [f"{study['uid']} is {study['state']}" for study in listed if study["state"] != "delivered"]
    outcomes = {image["uid"]: image["outcome"] for study in listed for image in study["images"]}
    for study, images in acknowledged.items():
        found += [f"{image} is {outcomes.get(image, 'lost')}" for image in images if outcomes.get(image) != "graded"]
        reports = archive.of(study, REPORT)
        if len(archive.of(study)) != 3 * len(reports):
            found.append(f"{study} has a result that is not whole")
        # Each message after the first corrects the one before, so the record too has one current result.
        states = [message.split("\r")[2].split("|")[25] for message in records.of(study)]
        if states != ["F", *"C" * (len(reports) - 1)]:
            found.append(f"{study} has {len(reports)} reports, and HL7 results in the states {states}")
        if len(latest := current(reports)) != 1:
            found.append(f"{study} has {len(latest)} current results")
        elif {image: eye.side for eye in eyes_in(latest[0]) for image in eye.images} != images:
            found.append(f"{study}'s current result does not hold each image on its side")
    return found


def main(studies: int = 200, senders: int = 4, kills: int = 20, views: int = 4, seed: int = 0) -> None:
    with tempfile.TemporaryDirectory() as folder:
        outcome = soak(Path(folder), studies, senders, kills, views, seed)
    print(json.dumps(outcome, indent=2))
    raise typer.Exit(bool(outcome["faults"]))


if __name__ == "__main__":
    typer.run(main)
