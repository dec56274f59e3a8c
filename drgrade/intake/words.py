"""What people call sides, fields and the columns of a list."""

import re
import unicodedata

from ..core.eyes import Side
from ..errors import InputError


def lookup[Meaning](meanings: dict[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


SIDE_WORDS = lookup({
    Side.LEFT: "l left lefteye os oi le lt",
    Side.RIGHT: "r right righteye od re rt",
})  # fmt: skip
FIELD_WORDS = lookup({
    0: "macula macular mac maculacentred maculacentered fovea",
    1: "disc disk opticdisc opticdisk disccentred disccentered nasal",
    2: "above superior upper",
    3: "below inferior lower",
})  # fmt: skip
# The first name that a table has wins.
IMAGE = ("imagepath", "filepath", "path", "imagefile", "imagefilename", "filename", "file", "imagename", "image",
         "photograph", "photo", "img", "idcode", "imageid", "id")  # fmt: skip
PATIENT = ("patient", "patientid", "patientno", "patientnumber", "subject", "subjectid", "mrn", "pid", "nhsnumber",
           "nhsno", "hospitalnumber", "hospitalno")  # fmt: skip
SIDE = ("eye", "laterality", "side")
FIELD = ("view", "field")
VISIT = ("visit", "study", "exam", "date", "studydate", "visitdate", "examdate", "screeningdate", "photodate")
NUMBERED_VIEW = re.compile(r"(?:id|image|view|file|photo)([1-9])")  # MFIDDR's id1 to id4


def bare_word(text: str) -> str:
    """`Image Name `, `image_name` and `IMAGE-NAME` are one word. A remark in brackets is dropped."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def parse_side(text: str) -> Side:
    word = bare_word(text)
    if word not in (*SIDE_WORDS, "", "unknown", "u", "na"):
        raise InputError(f"eye '{text}' is not left or right")
    return SIDE_WORDS.get(word, Side.UNKNOWN)


def parse_field(text: str) -> int | None:
    """A field's name, or its number counted from 1."""
    return int(text) - 1 if text.isdecimal() and int(text) > 0 else FIELD_WORDS.get(bare_word(text))
