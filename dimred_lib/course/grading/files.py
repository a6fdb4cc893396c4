"""Digests, and writing that an interruption cannot leave half done."""

import csv
import hashlib
import io
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ...datasets.tables.cells import inert
from ..errors import CourseError

FORMAT = 1


def digest(*values: Any) -> str:
    """Sixteen hex digits that stand for values that JSON can hold."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Replace the file in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(text.encode(encoding, errors="replace"))
    draft.replace(path)


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps({"format": FORMAT, "content": content}))


def read_json(path: Path) -> Any:
    """What `write_json` stored."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT:
            return stored["content"]
    except ValueError, KeyError, TypeError:
        raise CourseError(f"{path} is damaged. Restore or remove it, and grade again.") from None
    raise CourseError(f"{path} is in format {stored['format']}. Upgrade dimred-lib to read it.")


def write_csv(path: Path, rows: Iterable[Sequence[str]], delimiter: str = ",") -> None:
    """A table whose cells a spreadsheet shows and never runs. The BOM tells Excel it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(inert, row) for row in rows)
    write_text(path, text.getvalue(), "utf-8-sig")


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that `write_csv` may have put before it."""
    return cell[1:] if inert(cell[1:]) == cell else cell
