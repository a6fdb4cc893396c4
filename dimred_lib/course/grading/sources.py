"""Assignments as the instructor writes them: nbgrader notebooks with solutions and hidden tests."""

import ast
import copy
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import nbformat
lazy from nbgrader import preprocessors as steps

from ..errors import CourseError
from ..notebook_files import read_notebook
from ..working_copy import shipped
from .files import FORMAT, digest

CODE_STUB = "...  # your code"
TEXT_STUB = "*Your answer here.*"
Role = Literal["prose", "given", "picture", "answer", "test", "written"]


@dataclass(frozen=True)
class SourceCell:
    """`text` is the instructor's, `handed_out` the student's, and `title` the heading above."""

    id: str
    role: Role
    title: str
    points: float
    text: str
    handed_out: str

    @property
    def tree(self) -> ast.Module:
        """The code, without IPython's magics."""
        try:
            return ast.parse(re.sub(r"(?m)^[%!].*", "", self.text))
        except SyntaxError as error:
            raise CourseError(f"the source's cell {self.id} is not plain Python: {error}") from None


@dataclass(frozen=True)
class Assignment:
    name: str
    notebook: Any

    @cached_property
    def edition(self) -> Any:
        """The notebook that students get, made by nbgrader's own steps."""
        notebook = copy.deepcopy(self.notebook)
        resources: dict[str, Any] = {}
        try:
            for step in (
                steps.CheckCellMetadata(),
                steps.LockCells(),
                steps.ClearSolutions(code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB),
                steps.ClearOutput(),
                steps.ClearHiddenTests(),
                steps.ClearMarkScheme(),
            ):
                notebook, resources = step.preprocess(notebook, resources)
        except (RuntimeError, ValueError, nbformat.ValidationError) as error:
            raise CourseError(f"{self.name} is not a valid nbgrader source: {error}") from None
        for cell in notebook.cells:
            # `answer = ...` is a stub already.
            cell.source = re.sub(rf"(=.*\.\.\..*)\n+{re.escape(CODE_STUB)}", r"\1", cell.source)
            if cell.metadata.get("nbgrader", {}).get("solution"):
                cell.pop("attachments", None)
        notebook.metadata.pop("widgets", None)  # saved widgets can hold an answer's output
        notebook.metadata["dimred"] = {"format": FORMAT, "assignment": self.name}
        return steps.ComputeChecksums().preprocess(notebook, resources)[0]

    @cached_property
    def cells(self) -> list[SourceCell]:
        cells, title = [], self.name
        for k, (cell, blank) in enumerate(
            zip(self.notebook.cells, self.edition.cells, strict=True)
        ):
            about = cell.metadata.get("nbgrader", {})
            if cell.cell_type == "markdown" and not about.get("solution"):
                title = [title, *re.findall(r"(?m)^#+ +(.+)", blank.source)][-1]
            name = about.get("grade_id") or cell.get("id", f"cell-{k}")
            points = float(about.get("points", 0))
            cells.append(SourceCell(name, _role(cell), title, points, cell.source, blank.source))
        return cells

    @cached_property
    def questions(self) -> list[SourceCell]:
        return [cell for cell in self.cells if cell.role in ("test", "written")]

    def question_above(self, cell: SourceCell) -> SourceCell | None:
        """The prose that stands directly above an answer's cell, if any does."""
        above = self.cells[max(self.cells.index(cell) - 1, 0)]
        return above if above.role == "prose" else None

    @cached_property
    def version(self) -> str:
        """Changes whenever a grade could."""
        return digest([(cell.id, cell.role, cell.points, cell.text) for cell in self.cells])


def _role(cell: Any) -> Role:
    about = cell.metadata.get("nbgrader", {})
    if about.get("task") or (about.get("grade") and about.get("solution")):
        return "written"
    if cell.cell_type != "code":
        return "prose"
    if about.get("grade") or about.get("solution"):
        return "test" if about.get("grade") else "answer"
    return "picture" if "picture" in cell.metadata.get("tags", []) else "given"


def load_assignments(folder: Path | None = None) -> dict[str, Assignment]:
    """The sources by name, from NAME.ipynb or from nbgrader's layout, NAME/NAME.ipynb."""
    folder = folder or shipped("notebooks") / "assignments"
    found: dict[str, Assignment] = {}
    for path in sorted([*folder.glob("[!.]*.ipynb"), *folder.glob("[!.]*/[!.]*.ipynb")]):
        notebook = read_notebook(path)
        marks = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
        if any("checksum" in about for about in marks):
            raise CourseError(f"{path} is a student edition. --source needs the solutions.")
        if path.stem in found:
            raise CourseError(f"{folder} holds two sources called {path.name}. Rename one.")
        if any(about.get("grade") or about.get("task") for about in marks):
            found[path.stem] = Assignment(path.stem, notebook)
    if not found:
        raise CourseError(
            f"{folder} holds no assignments. They come with the repository, not the installed "
            "package: pass its notebooks/assignments, or your own folder, as --source."
        )
    return found
