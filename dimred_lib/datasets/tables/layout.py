"""Which row is the header, which rows are data, and which columns merely number the rows."""

import re
from collections import Counter

import numpy as np

from .cells import Cell, as_text, is_missing, is_number, number_in
from .files import Row

TOTALS = re.compile(
    r"(.*\b(sub)?totals?|sum|summe|gesamt|mean|average|합계|평균|合计|总计)(:| ?\(.*\))?", re.I
)
LAST_ROW_TOTALS = {"all", "sd", "std", "median", "min", "max", "n", "count"}  # elsewhere, names
# Such as "customerid", but not the words for things that people measure: acid, lipid, steroid.
RUN_TOGETHER_ID = re.compile(r"(?i)(?!.*(ac|lip|flu|sol|liqu|hum|[lnr]o)id$).{4,}id")
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|index|no\.?|nr\.?|#|unnamed: \d+|subject|participant"
    r"|번호|编号|序号)|.*[a-z]I[dD]"
)


def _is_text(cell: Cell) -> bool:
    return not is_missing(cell) and not is_number(cell)


def _filled(row: Row) -> int:
    return sum(cell != "" for cell in row.cells)


def numeric_columns(rows: list[Row]) -> set[int]:
    """The columns that hold more numbers than text, judged by a sample of the rows."""
    balance: Counter[int] = Counter()
    for row in rows[:: 1 + len(rows) // max(25, 10_000 // len(rows[-1].cells))] if rows else []:
        for j, cell in enumerate(row.cells):
            balance[j] += 0 if is_missing(cell) else 1 if is_number(cell) else -1
    return {j for j, lead in balance.items() if lead > 0}


def find_header(rows: list[Row], header: int | None) -> tuple[list[Cell], list[Row], list[Row]]:
    """The header's cells, the rows above it, and the rows below. Line 0 means no header."""
    if header is None:
        numeric = numeric_columns(rows[len(rows) // 4 :])
        if not numeric:
            raise ValueError(
                f"No column holds numbers. Line {rows[-1].line} reads {rows[-1].cells[:5]}. "
                "If those are not separate cells, name the separator with sep=."
            )
        usual = float(np.median([_filled(row) for row in rows[-400:]]))

        def has_names(row: Row) -> bool:
            over_numbers = [cell for j, cell in enumerate(row.cells) if j in numeric]
            return any(map(_is_text, over_numbers)) or (row is rows[0] and row.cells[0] == "")

        complete = (k for k, row in enumerate(rows) if _filled(row) >= usual and not has_names(row))
        first = next(complete, len(rows))
        candidates = filter(has_names, rows[:first])
        best = max(candidates, key=lambda row: min(_filled(row), usual), default=None)
        if best is None or _filled(best) <= usual / 2:
            line = rows[first % len(rows)].line
            raise ValueError(
                f"Line {line} has numbers where names were expected. Pass header={line} if they "
                "are the column names, or header=0 if there are none. If it was cut in the wrong "
                "places, pass sep=."
            )
        header = best.line
    names = [row.cells for row in rows if row.line == header]
    if header != 0 and not names:
        raise ValueError(f"header={header!r} must be the line of the column names, or 0 for none.")
    above = [row for row in rows if row.line < header]
    return names[0] if names else [], above, [row for row in rows if row.line > header]


def column_names(header: list[Cell], rows: list[Row]) -> list[str]:
    """A distinct name for each column. A row that is wider than the header is refused."""
    width = max(len(row.cells) for row in rows)
    if header and width > len(header):
        wide = [row for row in rows if len(row.cells) > len(header)]
        firsts = {row.cells[0] for row in wide if _is_text(row.cells[0])}
        if not (len(firsts) == len(rows) and width == len(header) + 1):
            raise ValueError(
                f"Line {wide[0].line} has {len(wide[0].cells)} cells, but the header names "
                f"{len(header)}. Name every column, and put quotes round cells that hold the "
                "separator. Or pass header= or sep=."
            )
        header = ["", *header]  # R leaves its column of row names without a heading
    names: dict[str, None] = {}
    for j, cell in enumerate(header or [f"column {j + 1}" for j in range(width)]):
        name = " ".join(as_text(cell).split()) or f"unnamed: {j + 1}"
        names[f"{name} (column {j + 1})" if name in names else name] = None
    return list(names)


def not_data(rows: list[Row]) -> dict[int, str]:
    """Why each line below the header that is no sample is none: a note, units, or totals."""
    numeric, reasons = numeric_columns(rows), {}
    for row in rows:
        cells = (cell for j, cell in enumerate(row.cells) if j in numeric)
        if not any(map(is_number, cells)) and any(map(_is_text, row.cells)):
            reasons[row.line] = "no measurements"
        elif TOTALS.fullmatch(_first_word(row)):
            reasons[row.line] = "a row of totals or means"
    data = [row for row in rows if row.line not in reasons]
    uses = Counter(_first_word(row).lower() for row in data)
    while len(data) > 3:
        name = _first_word(data[-1]).lower()
        if not ((name in LAST_ROW_TOTALS and uses[name] == 1) or _ends_in_sums(data, numeric)):
            break
        reasons[data.pop().line] = "a row of totals or means"
    return reasons


def _first_word(row: Row) -> str:
    return next(as_text(cell) for cell in row.cells if cell != "")


def _ends_in_sums(rows: list[Row], numeric: set[int]) -> bool:
    """Whether the last row holds the sums of two or more columns, and no other number."""

    def value(row: Row, j: int) -> float:
        cell = row.cells[j] if j < len(row.cells) else ""
        return number_in(cell, ".") or number_in(cell, ",") or 0

    filled = [j for j in numeric if value(rows[-1], j)]
    sums = (np.isclose(sum(value(row, j) for row in rows[:-1]), value(rows[-1], j)) for j in filled)
    return len(filled) > 1 and all(sums)


def is_an_id(name: str, cells: list[Cell], values: np.ndarray) -> bool:
    """Whether a column of numbers names or counts the rows, instead of measuring them."""
    if (values != np.round(values))[~np.isnan(values)].any():
        return False
    padded = any(isinstance(cell, str) and re.fullmatch(r"0\d+", cell) for cell in cells)
    counting = len(values) > 4 and bool((np.diff(np.sort(values)) == 1).all())
    distinct = len(np.unique(values)) == len(values)
    run_together = distinct and RUN_TOGETHER_ID.fullmatch(name) and values.min() >= 1000
    return padded or counting or bool(run_together) or bool(ID_NAME.fullmatch(name))
