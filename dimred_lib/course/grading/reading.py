"""Read a submitted notebook, however damaged, and tell which assignment it is."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .limits import MB, SOURCE_CHARACTERS
from .sources import Assignment


class Unreadable(Exception):
    """The message says why the file cannot be graded."""


@dataclass(frozen=True)
class Cell:
    """Only the text is kept. Saved outputs, points and checksums count for nothing."""

    id: str
    is_code: bool
    text: str


@dataclass(frozen=True)
class Work:
    cells: list[Cell]
    stamp: str = ""  # the assignment that the notebook says it is
    cut_short: bool = False


def read_work(content: bytes) -> Work:
    """The cells of a notebook. Of a truncated one, those that are whole."""
    text = content.decode("utf-8-sig", errors="replace")
    try:
        notebook, cut_short = json.loads(text), False
    except ValueError, RecursionError:
        notebook, cut_short = {"cells": _whole_cells(text)}, True
    raw = _at(notebook, "cells")
    cells = [_cell(each) for each in raw if isinstance(each, dict)] if isinstance(raw, list) else []
    if not cells:
        raise Unreadable("is not a notebook, or is cut short" if text.strip() else "is empty")
    if sum(len(cell.text) + 100 for cell in cells) > SOURCE_CHARACTERS:
        raise Unreadable(f"holds more than {SOURCE_CHARACTERS // MB} MB of code and text")
    return Work(cells, str(_at(notebook, "metadata", "dimred", "assignment") or ""), cut_short)


def _whole_cells(text: str) -> list[Any]:
    cells: list[Any] = []
    found, comma = re.search(r'"cells"\s*:\s*\[\s*', text), re.compile(r"\s*,\s*")
    while found:
        try:
            cell, end = json.JSONDecoder().raw_decode(text, found.end())
        except ValueError, RecursionError:
            break
        cells.append(cell)
        found = comma.match(text, end)
    return cells


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _cell(raw: dict[str, Any]) -> Cell:
    source = raw.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    name = _at(raw, "metadata", "nbgrader", "grade_id") or raw.get("id", "")
    return Cell(str(name), raw.get("cell_type") == "code", text.replace("\r\n", "\n"))


def assignment_held(work: Work, assignments: Mapping[str, Assignment]) -> str:
    """The assignment whose cells these are, by their ids and their text, or "" if none."""
    present = {cell.id for cell in work.cells} | {cell.text for cell in work.cells}

    def shared(name: str) -> int:
        cells = assignments[name].cells
        return sum((cell.id in present) + (cell.handed_out in present) for cell in cells)

    if work.stamp in assignments and shared(work.stamp) == max(map(shared, assignments)):
        return work.stamp
    best = max(assignments, key=shared)
    return best if shared(best) >= 3 else ""  # a line of imports can be shared by chance


def assignment_named(path: str, assignments: Mapping[str, Assignment]) -> str:
    """The assignment that the file's path mentions, or "" if none."""
    return max((name for name in assignments if name.lower() in path.lower()), key=len, default="")
