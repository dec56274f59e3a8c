"""The rows of a CSV, text, Excel or JSON list, however it was saved; and cells that stay text in a spreadsheet."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..storage import replacing
from .words import bare_word

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = TEXT_SUFFIXES + SHEET_SUFFIXES
LIST_SUFFIXES = (*TABLE_SUFFIXES, ".json")
MAX_BYTES = 64_000_000
MAX_UNPACKED_BYTES = 500_000_000  # of a workbook
MAX_ROWS = 1_000_000
TITLE_ROWS = 50  # how far down a header may stand
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252", "gb18030"]
# Where a spreadsheet would start a formula, with whichever separator its country uses.
FORMULA = re.compile(r"""(^|[;\t\r\n])(?=['" ]*[=+\-@\t\r])""")
QUOTED_FORMULA = re.compile(r"""(^|[;\t\r\n])'(?=['" ]*[=+\-@\t\r])""")

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Table:
    name: str  # for messages: the file, and the sheet if there are several
    sheet: str
    header: list[str]  # as bare words; empty for a table without one
    rows: list[Row]
    separator: str = ""
    above: list[Row] = field(default_factory=list)  # the title, or whatever else stands over the table

    def column(self, names: Sequence[str]) -> int | None:
        """The column of the first of `names` that the table has."""
        found = next((name for name in names if name in self.header), None)
        if found and self.header.count(found) > 1:
            self.require_agreement([found], str)
        return self.header.index(found) if found else None

    def require_agreement(self, names: Sequence[str], meaning: Callable[[str], object]) -> None:
        """Two columns that could each be the wanted one must say the same."""
        columns = [index for index, name in enumerate(self.header) if name in names]
        for number, cells in self.rows if len(columns) > 1 else ():
            if len({meaning(cells[index]) for index in columns}) > 1:
                titles = " and ".join(f"'{self.header[index]}'" for index in columns)
                raise InputError(f"{self.name}: columns {titles} disagree in row {number}. Rename all but one of them.")


def write_table(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]], encoding: str = "utf-8") -> None:
    """No cell becomes a formula in a spreadsheet. `read_tables` gives the text back."""
    with replacing(path) as draft, draft.open("w", newline="", encoding=encoding, errors="backslashreplace") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows([FORMULA.sub(r"\1'", it) if isinstance(it, str) else it for it in row] for row in rows)


def _require_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_BYTES // 10**6} MB for a list. Split it into several.")


def _read_text(path: Path) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1.0)
    return str(min(readings, key=lambda reading: reading.encoding != "utf_8", default=""))


def read_sections(path: Path) -> dict[str, Any]:
    """A JSON list's sections, such as a MONAI datalist's `training` and `test`. A bare list is one with no name."""
    _require_size(path)
    try:
        content = json.loads(_read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from None
    return content if isinstance(content, dict) else {"": content}


def read_tables(
    path: Path,
    is_header: Callable[[list[str]], bool],
    is_data: Callable[[list[str]], bool] = lambda cells: False,
    everything: bool = False,
) -> list[Table]:
    """The tables under a row that `is_header` accepts: one for a text file, one a sheet for a workbook.

    A table with no header counts if `is_data` accepts one of its first rows, or with `everything`.
    """
    tables: list[Table] = []
    try:
        _require_size(path)
        for sheet, separator, grid in _grids(path):
            name = f"{path.name}, sheet {sheet}" if sheet else path.name
            rows = _filled(grid, name)
            top = list(islice(rows, TITLE_ROWS))
            if (at := next((at for at, row in enumerate(top) if is_header(_titles(row))), None)) is not None:
                header = _titles(top[at])
                # Lists that were pasted together repeat their header.
                body = [
                    (number, cells + [""] * (len(header) - len(cells)))
                    for number, cells in chain(top[at + 1 :], rows)
                    if cells != top[at][1]
                ]
                found = [Table(name, sheet, header, body, separator, top[:at])]
            elif (at := next((at for at, row in enumerate(top) if is_data(row[1])), None)) is not None:
                found = [Table(name, sheet, [], [*top[at:], *rows], separator, top[:at])]
            else:
                if everything and top and not (separator and tables):
                    tables.append(Table(name, sheet, [], [*top, *rows], separator))
                continue
            if separator:
                return found
            tables += found
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    return tables


def _titles(row: Row) -> list[str]:
    return [bare_word(cell) for cell in row[1]]


def _filled(grid: Iterator[Sequence[object]], name: str) -> Iterator[Row]:
    count = 0
    for number, cells in enumerate(grid, 1):
        if any(row := [_cell(cell) for cell in cells]):
            if (count := count + 1) > MAX_ROWS:
                raise InputError(f"{name} is past the limit of {MAX_ROWS:,} rows. Split it into several.")
            yield number, row


def _cell(value: object) -> str:
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    return QUOTED_FORMULA.sub(r"\1", text) if "'" in text else text


def _grids(path: Path) -> Iterator[tuple[str, str, Iterator[Sequence[object]]]]:
    if path.suffix.lower() in SHEET_SUFFIXES:
        from python_calamine import CalamineError, CalamineWorkbook

        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as packed:
                if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
                    raise InputError(f"{path} unpacks past the limit of {MAX_UNPACKED_BYTES // 10**6} MB.")
        try:
            book = CalamineWorkbook.from_path(path)
            for sheet in book.sheet_names:
                cells = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
                yield sheet if len(book.sheet_names) > 1 else "", "", iter(cells)
        except CalamineError as error:
            raise InputError(f"Cannot read {path} as a workbook: {error}.") from None
        return
    text = _read_text(path)
    # The likeliest separator goes first, since a list of one column fits them all.
    for separator in sorted(",;\t|", key=lambda mark: -text.count(mark, 0, 20_000)):
        yield "", separator, _records(text, separator, path)
    yield "", " ", _records(text.replace("\t", " "), " ", path)


def _records(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cell.count("\n") > 20 for cell in cells) or (
                cells and cells[-1].endswith("\n") and _ends(text, cells)
            ):
                raise csv.Error("a quotation mark is never closed")
            yield cells
    except csv.Error as error:
        raise InputError(f"{path.name}, line {reader.line_num}: {error}.") from None


def _ends(text: str, cells: list[str]) -> bool:
    """Whether the last cell ran to the end of the file, taking the rows below it along."""
    return text.rstrip().endswith(cells[-1].rstrip().rsplit("\n", 1)[-1]) and not text.rstrip().endswith('"')
