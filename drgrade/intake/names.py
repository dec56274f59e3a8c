"""The patient, side, field and date that a file's name and folders tell. What is not plain stays unknown."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePath

from ..core.eyes import Side
from ..errors import InputError
from ..imaging.formats import image_stem
from .words import FIELD_WORDS, SIDE_WORDS, bare_word, parse_field

PLACEHOLDER = re.compile(r"|na|nan|none|null|nil|unknown|unk|anon|anonymous|anonymi[sz]ed|noid|noname|missing|tbc|tbd"
                         r"|notavailable|notknown|x{2,}|0{2,}|9{5,}")  # fmt: skip
MFIDDR = re.compile(r"(\d+_\d+)_(left|right)_0([1-8])", re.IGNORECASE)
YEAR, MONTH, DAY = r"(?:19|20)\d\d", r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
TIME = r"(?:[ _T-]+(?:[01]\d|2[0-3])[-_.:]?[0-5]\d(?:[-_.:]?[0-5]\d)?)?"
DATE = re.compile(
    rf"(?<!\d)(?:(?P<y>{YEAR})(?P<s>[-_./])(?P<m>{MONTH})(?P=s)(?P<d>{DAY})"
    rf"|(?P<other>{DAY}(?P<t>[-_./]){DAY}(?P=t){YEAR}|\d\d?[- ]?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    rf"[- ]?{YEAR})){TIME}(?!\d)",
    re.IGNORECASE,
)
# Eight digits may as well be a patient's number, so they count as a date only beside another id.
COMPACT_DATE = re.compile(rf"(?<![^\W_])(?P<y>{YEAR})(?P<m>{MONTH})(?P<d>{DAY})(?:\d{{6}}|{TIME})(?![^\W_])")
SIDE_TOKEN = re.compile(
    rf"(?<![^\W_])({'|'.join(SIDE_WORDS)})(\d{{1,2}})?(?![^\W_])|(?<=\d)(left|right)(?![a-z])", re.I
)
# What may follow the side. A longer number or another word could be a second patient's id, or mean a mask.
FILLER = re.compile(r"(?:f|v|field|view|retake|take|repeat|copy)?\d{1,3}|f|field|view|eye|retake|repeat|again|copy"
                    r"|colou?r|fundus|cfp?|img|image|photo|centred|centered")  # fmt: skip
COUNTER = re.compile(r"(?:img|image|dsc[nf]?|photo|im)[ _-]?\d+", re.IGNORECASE)
PATIENT_FOLDER = re.compile(r"(?:patient|subject|case|[a-z]{1,3})?[ _-]?\d[\d -]*[a-z]?|.*\d{5}.*", re.IGNORECASE)
OTHER_FOLDER = re.compile(rf"{YEAR}(?:[-_ ]?{MONTH})?|(?:day|set|cam|run|box|van|lot|wk|dr|tmp)[ _-]?\d+", re.I)
PATTERN_PARTS = ("patient", "eye", "visit", "field")


@dataclass(frozen=True, slots=True)
class Named:
    patient: str = ""
    side: Side = Side.UNKNOWN
    field: int | None = None
    visit: str = ""
    place: str = ""  # the folders within which the patient's id holds


def clean_patient(text: str) -> str:
    """With ordinary spaces and no invisible characters. Empty for a placeholder such as `N/A`."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    patient = " ".join(unicodedata.normalize("NFKC", visible).split())
    return "" if PLACEHOLDER.fullmatch(re.sub(r"[\W_]+", "", patient).casefold()) else patient


def _without_date(text: str, pattern: re.Pattern[str]) -> tuple[str, str]:
    if not (found := pattern.search(text)):
        return text, ""
    date = f"{found['y']}-{found['m']}-{found['d']}" if found["y"] else found["other"]
    return f"{text[: found.start()].rstrip('_ -.')}_{text[found.end() :].lstrip('_ -.')}".strip("_"), date


def visit_of(text: str) -> str:
    """A list's word for a visit. A date loses its time of day, which differs from photograph to photograph."""
    rest, date = _without_date(text, DATE)
    return date if date and not rest else " ".join(text.split())


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _is_filler(text: str) -> bool:
    return all(word in FIELD_WORDS or FILLER.fullmatch(word) for word in _words(text))


def _field_in(text: str) -> int | None:
    fields = {FIELD_WORDS[word] for word in _words(text) if word in FIELD_WORDS}
    return fields.pop() if len(fields) == 1 else None


def _is_id(text: str) -> bool:
    """It must hold a digit: `photo_left_1` and `photo_left_2` may be two people."""
    return any(letter.isdecimal() for letter in text)


def _dated(stem: str, has_patient: bool) -> tuple[str, str]:
    stem, date = _without_date(stem, DATE)
    rest, compact = _without_date(stem, COMPACT_DATE)
    side = SIDE_TOKEN.search(rest)
    if compact and not date and (has_patient or (side and _is_id(rest[: side.start()]))):
        return rest, compact
    return stem, date


def parse_name(stem: str, has_patient: bool = False) -> Named:
    """From a name such as `10_left`, `7_r2`, `P0042-OS-disc` or `P300_RE_2027-01-04`."""
    if found := MFIDDR.fullmatch(stem):
        return Named(found[1], SIDE_WORDS[found[2].lower()], (int(found[3]) - 1) % 4)
    stem, date = _dated(stem, has_patient)
    tokens = list(SIDE_TOKEN.finditer(stem))
    if len({SIDE_WORDS[(token[1] or token[3]).lower()] for token in tokens}) != 1:
        return Named(visit=date)
    token = tokens[-1]
    word, before, after = (token[1] or token[3]).lower(), stem[: token.start()].strip("_ -.("), stem[token.end() :]
    side, field = SIDE_WORDS[word], _field_in(after)
    if (last := _words(before)[-1:]) and last[0] in FIELD_WORDS:
        before, field = before[: -len(last[0])].strip("_ -."), FIELD_WORDS[last[0]]
    if _is_filler(after):
        if _is_id(before):
            return Named(clean_patient(before), side, field, date)
        # After a word, a letter or two may be an initial or a name.
        if not before or word not in ("l", "r", "le", "re", "lt", "rt", "oi"):
            return Named("", side, field, date)
    elif not before and (first := re.fullmatch(r"[_ -]+([a-z]{0,3}\d{3,})(.*)", after, re.I)) and _is_filler(first[2]):
        return Named(first[1], side, field, date)
    return Named(visit=date)


@lru_cache(maxsize=4096)
def _parse_folders(folders: tuple[str, ...]) -> tuple[Named, bool]:
    """What the folders tell, nearest first, and whether they name both sides. The first is the one that was given."""
    named, sides, place = Named(), set(), []
    reaching = True  # A patient's folder has only sides, fields and dates between it and the file.
    for depth, folder in reversed(list(enumerate(folders))):
        rest, date = _without_date(folder, DATE)
        if not date and depth and COMPACT_DATE.fullmatch(folder) and _names_patient(folders[depth - 1]):
            rest, date = _without_date(folder, COMPACT_DATE)
        named = replace(named, visit=named.visit or date)
        word, inner = bare_word(rest), parse_name(rest)
        if word in SIDE_WORDS and reaching:
            sides.add(SIDE_WORDS[word])
        elif word in FIELD_WORDS and reaching:
            named = replace(named, field=FIELD_WORDS[word])
        elif inner.patient and reaching:
            named, reaching = replace(named, patient=inner.patient), False
            sides.add(inner.side)
        elif rest:
            if reaching and _names_patient(rest):
                named = replace(named, patient=clean_patient(rest))
            reaching = False
            place += [folder] * bool(depth)
    side = next(iter(sides)) if len(sides) == 1 else Side.UNKNOWN
    return replace(named, side=side, place="/".join(reversed(place))), len(sides) > 1


def _names_patient(folder: str) -> bool:
    return bool(PATIENT_FOLDER.fullmatch(folder)) and not OTHER_FOLDER.fullmatch(folder)


def parse_path(relative: PurePath, root: str = "") -> Named:
    """From a file's name and folders, as in `9434765870/OD/1.jpg`. `root` is the name of the folder that was given."""
    stem = image_stem(relative.name)
    folders, confused = _parse_folders((root, *relative.parts[:-1]))
    own = parse_name(stem, bool(folders.patient))
    if folders.patient and not own.patient:  # The eight digits that were taken for a date may be all the id there is.
        stem = _dated(stem, True)[0]
    sides = {own.side, folders.side} - {Side.UNKNOWN}
    unread_side = own.side is Side.UNKNOWN and SIDE_TOKEN.search(stem)
    field = next((it for it in (own.field, _field_in(stem), folders.field) if it is not None), None)
    named = Named(own.patient, Side.UNKNOWN, field, own.visit or folders.visit, folders.place)
    if confused or unread_side or len(sides) != 1:
        return named
    patient = own.patient
    if folders.patient and patient and (COUNTER.fullmatch(patient) or re.fullmatch(r"\d\d?", patient)):
        # In `P7/1_left` and `P7/2_right` the numbers count photographs; in `2/10_left` the folder is a grade.
        patient = patient if len(folders.patient) < 2 else folders.patient
    elif not patient and (own.side is not Side.UNKNOWN or _is_filler(stem) or COUNTER.fullmatch(stem)):
        patient = folders.patient
    if not patient and own.side is Side.UNKNOWN and re.fullmatch(r"[a-z]{1,3}\d+|\d{4,}", stem, re.I):
        patient = stem if stem == folders.patient or not (folders.patient or COUNTER.fullmatch(stem)) else ""
    return replace(named, patient=patient, side=sides.pop())


class NamePattern:
    """A user's own rule: a template such as `{patient}/scan-*-{eye}`, or a regular expression with such groups."""

    def __init__(self, written: str) -> None:
        expression = written
        if "(?P<" not in written:
            parts = re.split(r"(\{\w*\}|\*)", image_stem(written))
            expression = "".join(self._part(part) for part in parts)
            expression = f"(?:^|/){expression}$"
        try:
            self.expression = re.compile(expression, re.IGNORECASE)
        except re.error as error:
            raise InputError(f"The pattern {written!r} cannot be read: {error}.") from None
        groups = set(self.expression.groupindex)
        if not groups or groups - {*PATTERN_PARTS, "side", "date"}:
            raise InputError(f"The pattern {written!r} must name some of {', '.join(PATTERN_PARTS)}, and nothing else.")

    @staticmethod
    def _part(part: str) -> str:
        if part in ("{eye}", "{side}"):
            return f"(?P<eye>{'|'.join(SIDE_WORDS)})"
        return "[^/]*?" if part == "*" else f"(?P<{part[1:-1]}>[^/]+?)" if part.startswith("{") else re.escape(part)

    def parse(self, relative: PurePath) -> Named | None:
        whole = relative.as_posix()
        found = next(filter(None, map(self.expression.search, (image_stem(whole), relative.name, whole))), None)
        if not found:
            return None
        parts = {name: text for name, text in found.groupdict().items() if text}
        return Named(
            clean_patient(parts.get("patient", "")),
            SIDE_WORDS.get(bare_word(parts.get("eye", parts.get("side", ""))), Side.UNKNOWN),
            parse_field(parts.get("field", "")),
            visit_of(parts.get("visit", parts.get("date", ""))),
            found.string[: found.start()].rpartition("/")[0]
            if found.string[found.start()] != "/"
            else whole[: found.start()],
        )
