"""What people and publishers call grades, eyes, fields and splits, in cells and in file names."""

import re
from dataclasses import dataclass
from functools import lru_cache

from drgrade.datasets.cases import GRADES
from drgrade.datasets.tables import plain

UNGRADABLE = -1


def _lookup(meanings: dict) -> dict:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


GRADE_WORDS: dict[str, int] = _lookup({
    0: "no none normal healthy noapparent nosignsof",
    1: "mild",
    2: "moderate",
    3: "severe",
    4: "proliferative proliferate pdr",
    UNGRADABLE: "ungradable ungradeable unreadable notgradable",
})  # fmt: skip
EYE_WORDS: dict[str, str] = _lookup({
    "left": "l left lefteye os le",
    "right": "r right righteye od re",
    "unknown": "unknown u na",
})  # fmt: skip
FIELD_WORDS: dict[str, int] = _lookup({
    0: "macula macular maculacentred maculacentered fovea",
    1: "disc disk opticdisc opticdisk disccentred disccentered",
    2: "above superior upper",
    3: "below inferior lower",
})  # fmt: skip
SPLIT_WORDS: dict[str, str] = _lookup({
    "train": "train training",
    "validation": "val valid validation validate dev",
    "test": "test testing evaluation solution holdout",
    "excluded": "excluded",
})  # fmt: skip


@lru_cache(maxsize=1024)
def parse_grade(text: str) -> int | None:
    """0-4 or UNGRADABLE from `2`, `2.0`, `Moderate NPDR`, `2 - moderate` or `grade_2`; None if it is no grade."""
    found = re.fullmatch(
        r"(?:(?:grade|level|class|stage|dr)[ _]?)?(?:(\d+)(?:[.,]0+)?(?:e\+?0+)?)?(\D*)", text.strip().casefold()
    )
    if not found or re.search(r"[?+/<>]", found[2]):
        return None
    number = int(found[1]) if found[1] else None
    word = re.sub(r"nonproliferative|diabetic|retinopathy|npdr|(?<!^p)dr$", "", re.sub(r"[\W_]+", "", found[2]))
    if not word:
        return number if number in range(GRADES) else None
    named = GRADE_WORDS.get(word)
    return named if number in (None, named) or named == UNGRADABLE else None


def parse_field(text: str) -> int | None:
    """A field's name, or its number counted from 1."""
    return int(text) - 1 if text.isdecimal() and int(text) > 0 else FIELD_WORDS.get(plain(text))


@lru_cache(maxsize=4096)
def split_named(text: str) -> str:
    """The split that a file or folder is named after, as in `trainLabels` or `b. Testing Set`; else empty."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)
    named = {SPLIT_WORDS.get(word.lower()) for word in words} - {None, "excluded"}
    return str(named.pop()) if len(named) == 1 else ""


@dataclass(frozen=True, slots=True)
class Named:
    patient: str
    eye: str
    field: int | None


MFIDDR = re.compile(r"(\d+_\d+)_(left|right)_0([1-8])", re.IGNORECASE)
DEEPDRID = re.compile(r"(\d+)_([lr])\d", re.IGNORECASE)
# The patient part must hold a digit: `photo_left_1` and `photo_left_2` may be two people.
GENERAL = re.compile(r"(.*\d.*?)[_ -]+(left|right|od|os|l|r)(?:[_ -]*(?:\(?\d{1,2}\)?)|[_ -]+([a-z]+))?", re.IGNORECASE)


def parse_name(stem: str) -> Named | None:
    """The patient, eye and field in a file name such as `10_left`, `7_r2` or `P0042-OS-disc`."""
    if found := MFIDDR.fullmatch(stem):
        return Named(found[1], found[2].lower(), (int(found[3]) - 1) % 4)
    if found := DEEPDRID.fullmatch(stem):
        return Named(found[1], EYE_WORDS[found[2].lower()], None)
    if (found := GENERAL.fullmatch(stem)) and (found[3] or "macula").lower() in FIELD_WORDS:
        sides = {EYE_WORDS.get(word) for word in re.split(r"[_ -]+", stem.lower())} & {"left", "right"}
        if len(sides) < 2:
            return Named(found[1], EYE_WORDS[found[2].lower()], FIELD_WORDS.get((found[3] or "").lower()))
    return None
