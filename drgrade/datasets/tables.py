"""Find the table in a CSV, text or Excel file, however it was saved."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from drgrade.errors import InputError

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = TEXT_SUFFIXES + SHEET_SUFFIXES
MAX_BYTES = 500_000_000
TITLE_ROWS = 50  # how far down a header may stand
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252", "gb18030"]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Table:
    name: str  # for messages: the file, and the sheet if there are several
    sheet: str
    header: list[str]  # as `plain` words; empty for a table without one
    rows: list[Row]
    separator: str = ""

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


def plain(text: str) -> str:
    """`Image Name `, `image_name` and `IMAGE-NAME` are one word. A remark in brackets is dropped."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def as_text(value: str) -> str:
    """`value` as a CSV cell that a spreadsheet will not run as a formula. `read_tables` undoes it."""
    return "'" + value if value.lstrip("' ").startswith(FORMULA_STARTS) else value


def read_text(path: Path) -> str:
    from charset_normalizer import from_bytes

    return str(from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1.0).best() or "")


def read_tables(
    path: Path, is_header: Callable[[list[str]], bool], is_data: Callable[[list[str]], bool] = lambda cells: False
) -> list[Table]:
    """The tables under a row that `is_header` accepts: one for a text file, one a sheet for a workbook.

    A table with no header counts if `is_data` accepts its first row.
    """
    tables = []
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is past the limit of {MAX_BYTES // 10**6} MB for a table.")
        for sheet, separator, grid in _grids(path):
            rows = ((number, row) for number, cells in enumerate(grid, 1) if any(row := [_cell(c) for c in cells]))
            name = f"{path.name}, sheet {sheet}" if sheet else path.name
            for first in islice(rows, TITLE_ROWS):
                header = [plain(cell) for cell in first[1]]
                if is_header(header):
                    # Lists that were pasted together repeat their header.
                    body = [(n, cells + [""] * (len(header) - len(cells))) for n, cells in rows if cells != first[1]]
                    tables.append(Table(name, sheet, header, body, separator))
                    break
                if is_data(first[1]):
                    tables.append(Table(name, sheet, [], [first, *rows], separator))
                    break
            if tables and separator:
                break
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    return tables


def _cell(value: object) -> str:
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    return text[1:] if text.startswith("'") and text.lstrip("' ").startswith(FORMULA_STARTS) else text


def _grids(path: Path) -> Iterator[tuple[str, str, Iterator[Sequence[object]]]]:
    if path.suffix.lower() in SHEET_SUFFIXES:
        from python_calamine import CalamineError, CalamineWorkbook

        try:
            book = CalamineWorkbook.from_path(path)
            for sheet in book.sheet_names:
                cells = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
                yield sheet if len(book.sheet_names) > 1 else "", "", iter(cells)
        except CalamineError as error:
            raise InputError(f"Cannot read {path} as a workbook: {error}.") from None
        return
    text = read_text(path)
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
