"""Choose the columns and rows that a method can use, and keep the reason for each one left out."""

import re
from collections import Counter

import numpy as np

from ...core.resources import blocks
from .cells import NO_LABEL, Cell, as_label, as_text, decimal_mark, is_missing, is_number, number_in
from .files import Row
from .layout import column_names, find_header, is_an_id, not_data, numeric_columns


class Selection:
    """A table on its way in. `left_out` gives reasons by column, and `skipped` by line."""

    def __init__(self, rows: list[Row], header: int | None, missing: list[object]) -> None:
        heading, above, self.body = find_header(rows, header)
        self.left_out: dict[str, str] = {}
        self.skipped = {row.line: "above the header" for row in above} | not_data(self.body)
        self._data = [row for row in self.body if row.line not in self.skipped]
        if not self._data:
            raise ValueError("No row below the header holds numbers. Check header= and sep=.")
        self.names = column_names(heading, self._data)
        self.lines = np.array([row.line for row in self._data])
        self._position = {name: j for j, name in enumerate(self.names)}
        self._blanks = {as_text(v) if isinstance(v, float) else str(v) for v in missing}

    def find(self, name: object) -> str:
        """The column of this name or, failing that, the only one that differs just in case."""
        alike = [known for known in self.names if known.casefold() == str(name).strip().casefold()]
        if name not in self.names and len(alike) != 1:
            raise ValueError(f"There is no column {name!r}. The columns are {self.names[:40]}.")
        return str(name) if name in self.names else alike[0]

    def choose(self, columns: list[str] | None, drop: list[str], label: str | None) -> list[str]:
        """The named columns, or else all that hold numbers, less the dropped and the label."""
        dropped = {self.find(name): "dropped" for name in drop}
        if columns is None:
            wanted, numeric = self.names, {self.names[j] for j in numeric_columns(self._data)}
            others = [name for name in wanted if name not in numeric]
            self.left_out = {name: _why_no_numbers(self._cells(name)) for name in others} | dropped
        else:
            wanted = [self.find(name) for name in columns]
            self.left_out = dropped | {n: "not chosen" for n in self.names if n not in wanted}
        self.left_out.pop(label or "", None)
        return [name for name in wanted if name != label and name not in self.left_out]

    def decimal_mark(self, names: list[str], sep: str) -> str:
        """The decimal mark that these columns use."""
        lines = self.lines.tolist()
        cells = (pair for name in names for pair in zip(lines, self._cells(name), strict=True))
        return decimal_mark(cells, sep)

    def measurements(self, names: list[str], decimal: str, screen: bool) -> dict[str, np.ndarray]:
        """These columns as numbers. `screen` leaves out ids and mostly empty columns."""
        used = {}
        for block in blocks(len(names), 8 * len(self.lines), "Reading columns"):
            for name in names[block]:
                cells = self._cells(name)
                values = _numbers(name, cells, self.lines, decimal, self._blanks)
                if screen and np.isnan(values).mean() > 0.5:
                    self.left_out[name] = "mostly empty"
                elif screen and is_an_id(name, cells, values):
                    self.left_out[name] = "an id or a row number"
                else:
                    used[name] = values
                    for line in self.lines[np.isnan(values)].tolist():
                        self.skipped.setdefault(line, f"no {name}")
        if not used:
            raise ValueError(
                f"No column of measurements is left: {self.left_out}. Choose with columns=."
            )
        return used

    def labels(self, name: str, classes: list[str]) -> np.ndarray:
        """This column as labels. Those in `classes` count even if they look like "no value"."""
        labels = np.array(list(map(as_label, self._cells(name))), object)
        for line, text in zip(self.lines.tolist(), labels, strict=True):
            if text.lower() in NO_LABEL and text not in classes:
                remedy = f"; if it is a class, pass classes=[{text!r}]" if text else ""
                self.skipped.setdefault(line, f"no {name}{remedy}")
        return labels

    def complete_rows(self) -> np.ndarray:
        """A mask of the rows that have had no value missing."""
        kept = ~np.isin(self.lines, list(self.skipped))
        if not kept.any():
            reasons = dict(Counter(self.skipped.values()).most_common(5))
            raise ValueError(f"Every row lacks a value: {reasons}. Change label=, or use drop=.")
        return kept

    def _cells(self, name: str) -> list[Cell]:
        j, blanks = self._position[name], self._blanks
        cells = [row.cells[j] if j < len(row.cells) else "" for row in self._data]
        return ["" if as_text(cell) in blanks else cell for cell in cells] if blanks else cells


def _why_no_numbers(cells: list[Cell]) -> str:
    return (
        "not numbers"
        if any(cell != "" for cell in cells)
        else "empty, or formulas never calculated"
    )


def _numbers(
    name: str, cells: list[Cell], lines: np.ndarray, decimal: str, blanks: set[str]
) -> np.ndarray:
    """The column as floats, with NaN where it is missing. Any other text in it is refused."""
    written = "|".join(map(as_text, cells))
    # Usually every cell is a plain number, and NumPy can read the whole column at once.
    plain_numbers = rf"(?:-?[0-9]{{1,99}}(?:[{decimal}][0-9]+)?\|)*+"
    if written.count("|") == len(cells) - 1 and re.fullmatch(plain_numbers, f"{written}|"):
        values = np.array(written.replace(decimal, ".").split("|"), dtype=np.float64)
    else:
        values = np.array([number_in(cell, decimal) for cell in cells], dtype=np.float64)
    if "%" in written:
        plain = np.array([not as_text(cell).endswith("%") for cell in cells]) & (np.abs(values) > 0)
        if plain.any():
            raise ValueError(
                f"Column {name!r} mixes percentages with plain numbers, as on line "
                f"{lines[plain][0]}. Write them all one way, or pass drop=[{name!r}]."
            )
    for k in np.flatnonzero(np.isnan(values)):
        if not is_missing(cell := cells[k]):
            cause = f"a number with decimal={decimal!r}" if is_number(cell) else "a finite number"
            raise ValueError(
                f"Line {lines[k]}, column {name!r}: {cell!r} is not {cause}. Correct it, or pass "
                f"missing=[{cell!r}] to leave out such rows, or drop=[{name!r}]."
            )
    values[np.isin(values, [number_in(blank, ".") or np.nan for blank in blanks])] = np.nan
    return values
