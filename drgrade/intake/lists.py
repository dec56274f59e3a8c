"""A list of photographs to grade. Every file that any of its cells names is graded or reported."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from ..core.eyes import Side, View
from ..core.reasons import Reason
from ..errors import InputError, listing
from ..imaging.formats import image_stem, names_picture
from .files import PassedOver, Why
from .names import Named, NamePattern, clean_patient, parse_path, visit_of
from .paths import ListedFiles
from .photographs import Basis, Photograph, in_conflict, tags_in, with_tags
from .tables import Row, Table, read_sections, read_tables
from .words import (
    FIELD,
    IMAGE,
    NUMBERED_VIEW,
    PATIENT,
    SIDE,
    SIDE_WORDS,
    VISIT,
    bare_word,
    parse_field,
    parse_side,
)

PICTURE = r"(?:images?|img|photo(?:graph)?s?|pictures?|fundus|files?|(?:file)?name|path|eye)"
PICTURE_COLUMN = re.compile(rf"(?:(?P<before>{'|'.join(SIDE_WORDS)})?{PICTURE}*(?P<after>{'|'.join(SIDE_WORDS)})?)\d?")
DERIVED_COLUMN = re.compile(r".*(?:mask|thumb|preview|segmentation|overlay|label).*")
SUFFIX = re.compile(r"\.(?:jpe?g|jfif|png|tiff?|bmp|dcm|dicom|nii|hei[cf])\b", re.IGNORECASE)


def read_list(path: Path, rule: NamePattern | None, passed_over: list[PassedOver]) -> list[Photograph]:
    files = ListedFiles(path.parent)
    if path.suffix.lower() == ".json":
        tables = list(_json_tables(path))
    else:
        tables = read_tables(path, _is_header, lambda cells: any(map(names_picture, cells)), everything=True)
    photographs: list[Photograph] = []
    faults: list[str] = []
    for table in tables:
        before = len(photographs)
        for reader, rows in ((RowReader(table, [], path, files, rule), table.above),
                             (RowReader(table, table.header, path, files, rule), table.rows)):  # fmt: skip
            for row in rows:
                try:
                    photographs += reader.read(row, passed_over)
                except InputError as fault:
                    faults.append(f"{table.name}, row {row[0]}: {fault}")
        if len(photographs) == before:
            passed_over.append(PassedOver(path, Why.NO_FILES, table.sheet))
    if faults:
        raise InputError(listing("The list has rows that cannot be used:", faults))
    if not photographs:
        raise InputError(f"{path} names no photograph. It needs a column named 'image'.")
    return photographs


def _side_of_column(title: str) -> Side | None:
    """None for a column that holds no pictures."""
    if title in IMAGE or NUMBERED_VIEW.fullmatch(title):
        return Side.UNKNOWN
    found = PICTURE_COLUMN.fullmatch(title)
    if not found or title.rstrip("123456789") in ("", "name", *SIDE):
        return None
    return SIDE_WORDS.get(found["before"] or found["after"] or "", Side.UNKNOWN)


def _is_header(titles: list[str]) -> bool:
    """A row of data may hold `left` or `OD` too, but it holds a file's name beside it."""
    sides = {_side_of_column(title) for title in titles} - {None}
    names_file = any(re.search(r"(jpe?g|png|tiff?|bmp|dcm)$", title) for title in titles)
    return not names_file and (Side.UNKNOWN in sides or len(sides) == 2 or any(title in PATIENT for title in titles))


def _json_tables(path: Path) -> Iterator[Table]:
    """Each section of a datalist as a table. A list of views fills numbered columns."""
    for section, entries in read_sections(path).items():
        if not isinstance(entries, list | dict):
            entries = [entries] if names_picture(str(entries)) else []
        records = [_flat(entry) for entry in (entries if isinstance(entries, list) else [entries])]
        header = list(dict.fromkeys(title for record in records for title in record))
        rows = [(number, [record.get(title, "") for title in header]) for number, record in enumerate(records, 1)]
        if rows:
            yield Table(f"{path.name}, {section}" if section else path.name, section, header, rows)


def _flat(entry: Any) -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, value in entry.items() if isinstance(entry, dict) else [("image", entry)]:
        several = enumerate(value, 1) if isinstance(value, list) else [("", value)]
        for number, item in several:
            title = bare_word(key) + str(number)[-1:]
            text = (
                "\n".join(_flat(item).values()) if isinstance(item, dict | list) else "" if item is None else str(item)
            )
            cells[title] = f"{cells[title]}\n{text}" if title in cells else text
    return cells


class RowReader:
    """Knows which columns of one table hold what."""

    def __init__(self, table: Table, header: list[str], path: Path, files: ListedFiles, rule: NamePattern | None):
        self.name, self.header, self.path, self.files, self.rule = table.name, header, path, files, rule
        roles = {"patient": PATIENT, "side": SIDE, "field": FIELD, "case": ("case",)}
        self.columns = {role: at for role, names in roles.items() if header and (at := table.column(names)) is not None}
        self.visits = [at for at, title in enumerate(header) if title in VISIT]
        self.sides = {at: side for at, title in enumerate(header) if (side := _side_of_column(title)) is not None}
        self.numbered = {at: int(title[-1]) - 1 for at, title in enumerate(header) if NUMBERED_VIEW.fullmatch(title)}
        # Beside `image_path`, an `image_id` or `id` is only a label. So is a `left` that holds a grade.
        main = next((header.index(title) for title in IMAGE if title in header), None)
        has_others = any(at != main and SUFFIX.search(cells[at]) for _, cells in table.rows for at in self.sides)
        self.label = main if main is not None and header[main] == "id" and (self.numbered or has_others) else None
        self.main = {*self.numbered, main} - {self.label, None} or set(self.sides) - {self.label}

    def _names_file(self, text: str) -> bool:
        return bool(SUFFIX.search(text)) or (len(text) < 1000 and self.files.existing(text) is not None)

    def _split(self, cell: str) -> list[str]:
        """A cell may hold several names, unless it is one file's own."""
        if len(SUFFIX.findall(cell)) == 1 or self.files.existing(cell):
            return [cell]
        parts = re.split(r"\s*[;|,\n]\s*", cell)
        if len(parts) < len(SUFFIX.findall(cell)):
            parts = re.split(r"(?<=\.\w{3})[\s;|,&+]+|(?<=\.\w{4})[\s;|,&+]+", cell)
        return [part for part in parts if part]

    def read(self, row: Row, passed_over: list[PassedOver]) -> list[Photograph]:
        number, cells = row
        given = {role: cells[at] for role, at in self.columns.items()}
        stated = Named(
            clean_patient(given.get("patient", "")),
            parse_side(given.get("side", "")),
            parse_field(given.get("field", "")),
            " ".join(filter(None, (visit_of(cells[at]) for at in self.visits))),
        )
        origin = f"{self.name}, row {number}"
        found: dict[Path, Photograph] = {}
        for at, cell in enumerate(cells):
            title = self.header[at] if at < len(self.header) else ""
            if not cell or (at not in self.main and (at in self.columns.values() or not self._names_file(cell))):
                continue
            for written in self._split(cell):
                path, missing = self.files.find(written, stated.patient)
                if DERIVED_COLUMN.fullmatch(title) and at not in self.sides:
                    passed_over.append(PassedOver(path, Why.DERIVED))
                    continue
                view = View(
                    path, origin=origin, problem=None if missing is None else Reason.MISSING, detail=missing or ""
                )
                if title and at not in self.sides and not view.problem:
                    view = in_conflict(view, f"it stands in the column '{title}'; name that column image2 to grade it")
                photograph = self._place(view, written, stated, at)
                label = photograph.label if self.label is None else cells[self.label] or photograph.label
                case = given.get("case", "")
                found.setdefault(path, replace(photograph, label=label, group_name=case))
        if not found and self.main and (stated.patient or len(list(filter(None, cells))) > 1):
            raise InputError("names no image")
        return list(found.values())

    def _place(self, view: View, written: str, stated: Named, column: int) -> Photograph:
        """The list's word comes first, then the file's tags or else its name. They must not contradict each other."""
        sides = {stated.side, self.sides.get(column, Side.UNKNOWN)} - {Side.UNKNOWN}
        basis = Basis.LIST if stated.patient or sides else None
        stated = replace(stated, side=min(sides, default=Side.UNKNOWN), field=self.numbered.get(column, stated.field))
        person = ""
        if not view.problem and (tags := tags_in(view.path)):
            (view, named), person = with_tags(replace(view, field=stated.field), stated, tags), tags.name
            basis = basis or Basis.TAGS
        else:
            relative = PurePath(written.replace("\\", "/").lstrip("/") or "?")
            ruled = self.rule.parse(relative) if self.rule else None
            own = ruled or parse_path(relative.with_name(image_stem(relative.name) or relative.name))
            sides |= {own.side} - {Side.UNKNOWN}
            # An id that was read from a file's name holds within its folder only.
            place = "" if stated.patient else "/".join(filter(None, [self.path.parent.name, own.place]))
            side = own.side if stated.side is Side.UNKNOWN else stated.side
            field = own.field if stated.field is None else stated.field
            named = Named(stated.patient or own.patient, side, field, stated.visit or own.visit, place)
            view, basis = replace(view, field=field, tags_read=True), basis or (Basis.PATTERN if ruled else Basis.NAME)
        if len(sides) > 1 and not view.problem:
            view = in_conflict(view, "the list and the file's name do not give the same side")
        in_row = bool(self.numbered) and column in self.main
        return Photograph(view, written, named, basis, person, group=f"{self.path}, {view.origin}" if in_row else "")
