"""From a file or a DataFrame to numbered rows of cells."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

lazy import openpyxl

from .cells import Cell, is_number

MOST_BYTES = 50_000_000  # for a workbook, once unpacked
MOST_CELLS = 5_000_000
SEPARATORS = ("\t", ";", "|", ",")  # the comma last, since it also stands inside numbers


class Row(NamedTuple):
    """A row that is not empty, and the line on which a person would find it."""

    line: int
    cells: list[Cell]


def require_size(size: int) -> None:
    """Refuse a file past the limit."""
    if size > MOST_BYTES:
        raise ValueError(
            f"The table takes {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB. "
            "Save fewer rows or columns, or read it yourself and pass the array to a method."
        )


def numbered(records: Iterable[tuple[int, Iterable[Any]]]) -> list[Row]:
    """The rows that hold something, without their empty cells at the end."""
    rows, total = [], 0
    for line, values in records:
        cells = [_as_cell(value) for value in values]
        if (total := total + len(cells)) > MOST_CELLS:
            raise ValueError(f"The table has more than {MOST_CELLS:,} cells, which is the limit.")
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            rows.append(Row(line, cells))
    if not rows:
        raise ValueError("The table is empty.")
    return rows


def _as_cell(value: Any) -> Cell:
    if isinstance(value, str):
        # macOS may store é as e and an accent, which would not match a typed name.
        return unicodedata.normalize("NFC", value).strip("\0").strip()
    if isinstance(value, Real) and not isinstance(value, bool) and abs(float(value)) < 2**53:
        return float(value)
    return "" if value is None else str(value)


def text_rows(content: bytes, encoding: str, sep: str | None) -> tuple[list[Row], str]:
    """The rows of a CSV or TSV file, and the separator that was used."""
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is not the name of an encoding.") from None
    except UnicodeError:
        raise ValueError(
            f"The file is not {encoding} text. Save it as “CSV UTF-8” or .xlsx, or pass "
            "encoding='cp1252' (Western), 'cp949' (Korean), 'gb18030' (Chinese) or 'utf-16'."
        ) from None
    if sep is not None and len(sep) != 1:
        raise ValueError(f"sep must be one character, not {sep!r}.")
    sep = sep or max(SEPARATORS, key=lambda candidate: _share_of_numbers(text, candidate))
    return numbered(_records(text, sep)), sep


def _records(text: str, sep: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline="")
    reader, line = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} cannot be read ({error}). Look for a stray quote.") from None


def _share_of_numbers(text: str, sep: str) -> float:
    """The right separator is the one that cuts the first rows most cleanly into numbers."""
    rows = [cells for _, cells in islice(_records(text[:100_000], sep, strict=False), 200)]
    cut = [cell.strip() for cells in rows if len(cells) > 1 for cell in cells if cell.strip()]
    return sum(map(is_number, cut)) / (len(cut) + sum(len(cells) == 1 for cells in rows) + 1)


def workbook_rows(content: bytes, sheet: str | None) -> list[Row]:
    """The rows of one sheet of an Excel workbook, with formulas as their last results."""
    try:
        require_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist))
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except zipfile.BadZipFile, KeyError, OSError, SyntaxError:
        raise ValueError("The file is not a readable Excel workbook. Save it as .xlsx.") from None
    sheets = {page.title: page for page in book.worksheets}
    for page in sheets.values():
        page.reset_dimensions()  # some programs record a wrong size, which would cut the table
    filled = [name for name, page in sheets.items() if any(map(any, page.values))] or [*sheets]
    if sheet not in sheets and (sheet is not None or len(filled) > 1):
        raise ValueError(f"The workbook's sheets are {filled}. Choose one with sheet=.")
    page = sheets[sheet or filled[0]]
    rows = numbered(enumerate(page.values, 1))
    # A label merged over several rows is stored in the first only, but belongs to them all.
    source = zipfile.ZipFile(io.BytesIO(content)).read(page._worksheet_path).decode("latin-1")
    by_line = {row.line: row.cells for row in rows}
    for area in re.findall(r'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source):
        column, top, _, bottom = openpyxl.utils.range_boundaries(area)
        shown = by_line.get(top, [])[column - 1 : column]
        for line in range(top + 1, min(bottom, rows[-1].line) + 1) if shown else []:
            if cells := by_line.get(line):
                cells += [""] * (column - len(cells))
                cells[column - 1] = shown[0]
    return rows
