"""A learner's own copy of the lessons."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def shipped(folder: str) -> Path:
    """notebooks/ or docs/: inside the package when installed, and beside it in a checkout."""
    packaged = Path(__file__).with_name(folder)
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / folder


def shipped_lessons() -> list[Path]:
    """The lessons, in order."""
    return sorted(shipped("notebooks").glob("[0-9][0-9]_*.ipynb"))


def edition(notebook: dict[str, Any]) -> str:
    """Which edition a notebook began as: its stamp if it has one, else a digest of its cells."""
    sources = json.dumps(["".join(cell["source"]) for cell in notebook["cells"]])
    digest = hashlib.sha256(sources.encode()).hexdigest()[:12]
    return notebook["metadata"].get("dimred", {}).get("edition", digest)


def start(folder: Path) -> Iterator[str]:
    """Copy each lesson that the folder lacks, touch nothing else, and say what happened."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    lessons, copied = shipped_lessons(), 0
    for lesson in lessons:
        notebook = json.loads(lesson.read_bytes())
        # The stamp survives the learner's edits, so an edit is not taken for a new edition.
        notebook["metadata"]["dimred"] = {"format": 1, "edition": edition(notebook)}
        if _write_if_absent(folder / lesson.name, notebook):
            copied += 1
        elif news := _compare(folder / lesson.name, edition(notebook)):
            yield f"{lesson.name} {news}. For a fresh copy, rename yours and run this again."
    yield f"Lessons in {folder}: {copied} copied, {len(lessons) - copied} left as they were."


def _write_if_absent(path: Path, notebook: dict[str, Any]) -> bool:
    try:
        with path.open("x", encoding="utf-8") as file:  # "x" fails where "w" would overwrite
            file.write(json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
    except FileExistsError:
        return False
    return True


def _compare(path: Path, current: str) -> str | None:
    try:
        return None if edition(json.loads(path.read_bytes())) == current else "has a newer edition"
    except OSError, ValueError, KeyError, TypeError, AttributeError:
        return "cannot be read as a notebook"
