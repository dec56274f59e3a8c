"""Folders as clinics really have them."""

import io
import os
import random
from collections import Counter
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest
from PIL import Image, ImageDraw
from pydicom import Dataset, uid

from drgrade import api
from drgrade.core.reasons import Reason
from drgrade.intake.eyes import _roots, find_eyes
from tests.pacs.camera import jpeg_of, new_uid, photograph, saved, with_pixels
from tests.pictures import blurred, sick, well, write_all
from tests.support import drgrade, rows


def test_content_decides_what_is_a_photograph_and_the_rest_is_named(tmp_path):
    names = ["no_suffix", "1.2.3.4.20260101.1", "copy.jpg.1", "named.dcm", ".march/a.jpg", "list.csv"]
    folder = write_all(tmp_path / "in", dict.fromkeys([*names, "__MACOSX/b.jpg"], well()))
    (folder / "other_clinic").symlink_to("not_mounted")
    (folder / "again").symlink_to(".march")
    (folder / "notes.txt").write_text("BM is no bitmap")
    os.mkfifo(folder / "pipe.jpg")
    said = drgrade("grade", folder, "-o", tmp_path / "out", "--no-report", status=1).stdout
    statuses = {row["case"]: row["status"] for row in rows(tmp_path / "out/grades.csv")}
    assert statuses == dict.fromkeys(names, "graded") | {"other_clinic": "error"}
    named = {Path(row["path"]).name for row in rows(tmp_path / "out/passed_over.csv")}
    assert named == {"__MACOSX", "again", "notes.txt", "pipe.jpg"} and all(name in said for name in named)


def test_loops_deep_folders_and_unlistable_ones_leave_the_rest_to_be_graded(tmp_path, monkeypatch):
    write_all(tmp_path / "in", {"1_left.jpg": well()})
    (tmp_path / "loop").symlink_to("loop")
    deep = tmp_path / "in"
    for _ in range(1100):
        (deep := deep / "d").mkdir()
    well(1).save(deep / "deep.jpg")
    for name in ("lost+found", "locked"):
        (tmp_path / "in" / name).mkdir()
    scandir = os.scandir

    def refusing(path):  # Root may list anything, whatever its mode.
        if Path(path).name in ("lost+found", "locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    try:
        with monkeypatch.context() as patch:
            patch.setattr(os, "scandir", refusing)
            results = api.grade(tmp_path / "in", tmp_path / "loop")
            assert find_eyes(tmp_path / "in").failed
    finally:
        (deep / "deep.jpg").unlink()
        os.removedirs(deep)
    assert {result.views[0].path.name: result.status for result in results} == {
        "1_left.jpg": "graded",
        "deep.jpg": "graded",
        "loop": "error",
    }
    assert [it.path.name for it in results.passed_over] == ["lost+found", "locked"]


def test_inputs_on_two_drives_each_have_their_root():
    class OnWindows(PureWindowsPath):
        def is_dir(self):
            return True

    assert len(_roots([OnWindows("C:/photos"), OnWindows("D:/more")])) == 2


def test_dicom_with_no_header_is_read_by_its_tags_and_raw_data_is_passed_over(tmp_path):
    study, angiogram = new_uid(), {"ImageType": ["ORIGINAL", "PRIMARY", "", "FA"]}
    for name, tags in (
        ("55_right.dcm", {}),
        ("IM000001", {"PatientID": "T2"}),
        ("a.dcm", {"PatientID": "T3"} | angiogram),
    ):
        dataset = with_pixels(photograph(study, "L", **{"PatientID": "T1"} | tags), np.asarray(well()))
        del dataset.file_meta
        dataset.save_as(tmp_path / name, implicit_vr=name != "IM000001", little_endian=True)
    raw = photograph(study, "L", PatientID="T1", SOPClassUID=uid.RawDataStorage)
    del raw[0x00280000:]
    saved([raw], tmp_path)
    results = api.grade(tmp_path)
    assert {(it.patient, it.eye, it.status, len(it.views)) for it in results} == {
        ("T1", "left", "graded", 1), ("T2", "left", "graded", 1), ("T3", "left", "ungradable", 1)}  # fmt: skip
    assert [it.path.name for it in results.passed_over] == ["IM000"]


@pytest.mark.parametrize("shared", ["0000", "12345"])
def test_two_names_under_one_id_are_two_people(shared, tmp_path):
    study = new_uid()
    saved([photograph(study, side, PatientID=shared, PatientName=name) for side, name in ("LA", "LB", "RA")], tmp_path)
    eyes = find_eyes(tmp_path).eyes
    assert [len(eye.views) for eye in eyes] == [1, 1, 1] and eyes[0].patient == eyes[2].patient != eyes[1].patient


def coded(value):
    item = Dataset()
    item.CodeValue, item.CodingSchemeDesignator = value, "SCT"
    return [item]


@pytest.mark.parametrize(
    ("tags", "reason"),
    [
        ({"HorizontalFieldOfView": 200.0}, "wide field"),
        ({"ImageType": ["ORIGINAL", "PRIMARY", "", "OPTOMAPPLUS RG"]}, "wide field"),
        ({"ImageType": ["ORIGINAL", "PRIMARY", "", "FAFGREEN"]}, "autofluorescence"),
        ({"ImageType": ["ORIGINAL", "PRIMARY", "", "FAFBLUE"]}, "autofluorescence"),
        ({"ImageType": ["ORIGINAL", "PRIMARY", "", "RED FREE"]}, "red-free"),
        ({"ImageType": ["ORIGINAL", "PRIMARY", "", "INFRARED"]}, "infrared"),
        ({"ContrastBolusAgentSequence": [Dataset()]}, "angiography"),
        ({"Modality": "OPT"}, "OCT"),
        ({"SOPClassUID": uid.OphthalmicTomographyImageStorage}, "OCT"),
        ({"SamplesPerPixel": 1, "PhotometricInterpretation": "MONOCHROME2"}, "one sample"),
        ({"AnatomicRegionSequence": coded("28726007")}, "front of the eye"),
        ({"AcquisitionDeviceTypeCodeSequence": coded("409903006")}, "front of the eye"),
        ({"HorizontalFieldOfView": 45.0, "ImageType": ["ORIGINAL", "PRIMARY", "", "COLOR"]}, ""),
    ],
    ids=str,
)
def test_other_kinds_of_image_are_set_aside_by_their_tags_even_as_a_case(tags, reason, grader, tmp_path):
    (path,) = saved([photograph(new_uid(), "R", **tags)], tmp_path)
    (result,) = grader.grade([api.Case("eye", [api.View(path)])])
    assert reason in result.reason and result.views[0].set_aside == bool(reason)
    assert (result.eye, result.patient) == ("right", "MRN-77120")


def test_a_case_that_its_tags_contradict_is_an_error(grader, tmp_path):
    study = new_uid()
    right, left = (api.View(path) for path in saved([photograph(study, "R"), photograph(study, "L")], tmp_path))
    cases = [api.Case("a", [right], eye="left"), api.Case("b", [right], patient="OTHER"), api.Case("c", [right, left])]
    assert [(result.status, result.reasons) for result in grader.grade(cases)] == [("error", (Reason.CONFLICT,))] * 3


def test_several_pictures_in_one_file_are_refused_and_a_marked_thumbnail_is_no_picture(tmp_path):
    healthy, ill = well(), sick(1)
    for name, size, places in (("pair", (1400, 600), [(0, 0), (800, 0)]), ("touching", (1200, 600), [(0, 0), (600, 0)]),
                               ("stacked", (600, 1220), [(0, 0), (0, 620)])):  # fmt: skip
        sheet = Image.new("RGB", size)
        for picture, place in zip((healthy, ill), places, strict=True):
            sheet.paste(picture, place)
        sheet.save(tmp_path / f"{name}.jpg")
    page = Image.new("RGB", (1500, 2100), "white")
    page.paste(healthy, (80, 400))
    page.paste(ill.resize((450, 450)), (850, 400))
    ImageDraw.Draw(page).text((80, 100), "Fundus report " * 4, "black", font_size=50)
    page.save(tmp_path / "print-out.jpg")
    healthy.save(tmp_path / "pages.tif", save_all=True, append_images=[ill.crop((4, 0, 600, 600))])
    healthy.save(tmp_path / "frames.png", save_all=True, append_images=[ill])
    healthy.save(tmp_path / "stereo.mpo", save_all=True, append_images=[ill])
    assert [("several pictures" in result.reason, result.refer) for result in api.grade(tmp_path)] == [(True, True)] * 7

    (tmp_path / "marked").mkdir()
    small = ill.resize((64, 64))
    for name, pages in (("first", [small, ill]), ("last", [ill, small])):
        from PIL.TiffImagePlugin import AppendingTiffWriter

        with AppendingTiffWriter(str(tmp_path / f"marked/{name}.tif"), True) as file:
            for picture in pages:
                picture.save(file, "TIFF", tiffinfo={254: int(picture is small)})
                file.newFrame()
    first, last = api.grade(tmp_path / "marked")
    assert first.status == "graded" and first.probabilities == last.probabilities


def test_a_wrongly_made_file_is_graded_rightly_or_says_what_is_wrong_with_it(tmp_path):
    pixels = np.asarray(sick())
    deep = with_pixels(photograph(new_uid()), pixels.astype("u2") * 16, bits=16)
    saved([deep, with_pixels(photograph(new_uid()), np.asarray(sick().convert("YCbCr")))], tmp_path)
    sick().save(tmp_path / "true.png")
    Image.fromarray(pixels[..., ::-1]).save(tmp_path / "bgr.png")
    (tmp_path / "empty.jpg").touch()
    whole = jpeg_of(sick())
    (tmp_path / "cut.jpg").write_bytes(whole[: len(whole) * 65 // 100] + b"\xff\xd9")
    results = {result.views[0].path.name: result for result in api.grade(tmp_path)}
    for name in ("IM000", "IM001"):
        assert results[name].probabilities == pytest.approx(results["true.png"].probabilities, abs=0.05)
    for name, words in {"bgr.png": "red and blue swapped", "empty.jpg": "empty", "cut.jpg": "stops early"}.items():
        assert words in results[name].reason and results[name].action == "retake"


def test_one_photograph_given_for_both_eyes_clears_neither(tmp_path):
    pictures = {
        "11_left.jpg": well(),
        "11_right.jpg": well().resize((500, 500)),
        "12_left.jpg": well(),
        "12_right.jpg": well(1),
    }
    results = api.grade(write_all(tmp_path, pictures))
    assert [Reason.SAME_PHOTOGRAPH in result.reasons and result.action for result in results] == ["retake"] * 2 + [
        False
    ] * 2
    assert [patient.action for patient in results.patients] == ["retake", "rescreen"]


STYLES = ("{patient}_{side}_{n}.jpg", "{patient}/{code}/{n}.jpg", "{patient}-{code}-{n}", "listed", "tagged")


@pytest.mark.parametrize("seed", range(6))
def test_each_file_ends_in_one_row_of_its_own_patient_or_is_named(seed, tmp_path):
    chance, lines = random.Random(seed), [["Patient", "Eye", "Image"]]
    contents = {"good": [jpeg_of(well(side, 256)) for side in (0, 1)],
                "dark": [jpeg_of(Image.new("RGB", (256, 256)))] * 2,
                "blurred": [jpeg_of(blurred(well(0, 256)))] * 2, "damaged": [b"\xff\xd8\xff damaged"] * 2}  # fmt: skip
    owners, bad, folder = {}, set(), tmp_path / "in"
    for patient in (f"P{number}" for number in chance.sample(range(100, 999), 5)):
        style, study = chance.choice(STYLES), new_uid()
        for n, at in enumerate(chance.choices((0, 1), k=chance.randint(1, 4)), 1):
            side, code = (("left", "OS"), ("right", "OD"))[at]
            kind = chance.choices(list(contents), (6, 1, 1, style != "tagged"))[0]
            content, name = contents[kind][at], style.format(patient=patient, side=side, code=code, n=n)
            if style in ("listed", "tagged"):
                name = f"export/{chance.randbytes(6).hex()}"
            if style == "tagged":
                photograph(study, side[0].upper(), content, PatientID=patient).save_as(
                    file := io.BytesIO(), enforce_file_format=True
                )
                content = file.getvalue()
            lines += [[chance.choice([patient, f" {patient}\u00a0"]), code, name]] * (style == "listed")
            (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
            if style != "listed" or chance.random() < 0.8:
                path.write_bytes(content)
            owners[path] = (patient, side)
            bad |= {path} if kind != "good" or not path.exists() else set()
    strays = {folder / name for name in chance.sample(["Thumbs.db", "notes.txt", "export.xml", "._a.jpg"], 2)}
    for path in strays:
        path.write_text("not a photograph")
    (tmp_path / "in/list.csv").write_text("\n".join(map(chance.choice(",;\t").join, lines)), encoding="utf-8")
    results = api.grade(folder, *[folder / "list.csv"] * (len(lines) > 1))
    assert Counter(view.path for result in results for view in result.views) == Counter(owners.keys())
    assert {it.path for it in results.passed_over} - {folder / "list.csv"} == strays
    for result in results:
        assert {owners[view.path] for view in result.views} == {(result.patient, result.eye)}
        assert result.refer or not bad & {view.path for view in result.views}
    assert sorted(patient.id for patient in results.patients) == sorted({patient for patient, _ in owners.values()})
