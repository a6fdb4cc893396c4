"""What every saved lesson must hold."""

import ast
import base64
import io
import json
import re
import symtable

import numpy as np
import pytest
from PIL import Image

from dimred_lib import viz
from dimred_lib.course.saving import WIDGET
from dimred_lib.course.working_copy import shipped_lessons
from dimred_lib.exercises.checking import all_exercises, check
from dimred_lib.exercises.report import Report, Status

every_lesson = pytest.mark.parametrize("lesson", shipped_lessons(), ids=lambda path: path.name[:2])


def cells(lesson, tag=None):
    found = json.loads(lesson.read_bytes())["cells"]
    return [cell for cell in found if tag is None or tag in cell["metadata"].get("tags", [])]


def source(cell):
    return "".join(cell["source"])


def run(cell, namespace):
    """Run a cell as Jupyter does, and return the value of its last line."""
    body = ast.parse(source(cell)).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(ast.Module(body, []), "<cell>", "exec"), namespace)
    return eval(ast.unparse(last), namespace)


@every_lesson
def test_saved_file_is_fit_for_readers_and_slides(lesson):
    text = lesson.read_text(encoding="utf-8")
    assert WIDGET not in text and "widgets" not in json.loads(text)["metadata"]
    assert lesson.stat().st_size < 1_500_000
    for cell in cells(lesson):
        # Not "-", which jupyterlab-deck hides, nor "subslide", which its → key passes over.
        role = cell["metadata"]["slideshow"]["slide_type"]
        assert role in ("slide", "", "fragment", "notes", "skip")
        folded = cell["metadata"].get("jupyter", {}).get("source_hidden", False)
        assert folded == source(cell).startswith("# Folded")
        for output in cell.get("outputs", []):
            assert output["output_type"] != "error" and output.get("name") != "stderr"
            if "image/png" in output.get("data", {}):
                assert output["metadata"]["image/png"]["alt"] == cell["metadata"]["alt"]
    for cell in cells(lesson, "explorer"):
        assert "image/png" in cell["outputs"][-1]["data"]


@every_lesson
def test_no_picture_is_cut_off(lesson):
    """Matplotlib's layout can push a title over the edge when panels have a fixed aspect."""
    for cell in cells(lesson):
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                picture = Image.open(io.BytesIO(base64.b64decode("".join(png))))
                ink = np.asarray(picture.convert("L")) < 200
                assert not ink[[0, -1]].any() and not ink[:, [0, -1]].any(), cell["id"]


class AsGenerators(ast.NodeTransformer):
    """`symtable` gives only a generator's variables a scope of their own."""

    def visit(self, node):
        node = self.generic_visit(node)
        if isinstance(node, ast.DictComp):
            return ast.GeneratorExp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
        if isinstance(node, ast.ListComp | ast.SetComp):
            return ast.GeneratorExp(node.elt, node.generators)
        return node


def names_in(cell):
    """The names that a cell needs from earlier cells, and those that it sets."""

    def read(scope):
        wanted = [s for s in scope.get_symbols() if s.is_referenced() and s.is_global()]
        return {s.get_name() for s in wanted}.union(*map(read, scope.get_children()))

    needs, sets = set(), set()
    for statement in AsGenerators().visit(ast.parse(source(cell))).body:
        scope = symtable.symtable(ast.unparse(statement), "<cell>", "exec")
        new = {s.get_name() for s in scope.get_symbols() if s.is_assigned() or s.is_imported()}
        needs |= read(scope) - sets - (set() if isinstance(statement, ast.Assign) else new)
        sets |= new
    return needs, sets


@every_lesson
def test_cells_can_be_run_again_and_need_no_exercise(lesson):
    needed, from_exercises = set(), set()
    for cell in (cell for cell in cells(lesson) if cell["cell_type"] == "code"):
        needs, sets = names_in(cell)
        assert not sets & needed, "this cell changes a name that an earlier one reads"
        if "exercise" in cell["metadata"].get("tags", []):
            from_exercises |= sets
        else:
            assert not needs & from_exercises
            needed, from_exercises = needed | needs, from_exercises - sets


@every_lesson
def test_links_lead_somewhere(lesson):
    prose = " ".join(source(cell) for cell in cells(lesson) if cell["cell_type"] == "markdown")
    targets = set(re.findall(r"\]\((\S+?\.ipynb)", prose))
    names = [path.name for path in shipped_lessons()]
    following = names[names.index(lesson.name) + 1 :]
    assert set(following[:1]) <= targets <= set(names)


def test_every_exercise_stands_once_in_a_lesson_as_a_stub():
    names = []
    for lesson in shipped_lessons():
        for cell in cells(lesson, "exercise"):
            report = run(cell, {"check": check})
            assert isinstance(report, Report) and report.verdict.status is Status.NOT_ATTEMPTED
            names.append(report.name)
    assert sorted(names) == sorted(all_exercises())


def test_the_search_explorer_takes_any_text():
    """Sliders and menus are moved when the decks are built, but a text box is not."""
    namespace = {}
    for cell in cells(shipped_lessons()[14]):
        if cell["cell_type"] == "code" and "exercise" not in cell["metadata"].get("tags", []):
            explorer = run(cell, namespace)
            if isinstance(explorer, viz.Explorer):
                break
    for text, found in {"": False, "zzzz": False, "$^$ <b> orbit": True}.items():
        explorer.controls["query"].value = text
        assert explorer.error is None and ("of the top 7" in explorer.readout) == found


def quoted_code(lesson):
    return re.search("```python(.*?)```", "".join(map(source, cells(lesson))), re.S)[1]


def test_the_pipeline_that_lesson_15_only_quotes_runs():
    lesson, namespace = shipped_lessons()[15], {}
    code = [source(cell) for cell in cells(lesson) if cell["cell_type"] == "code"]
    exec(code[0], namespace)
    namespace["wine"] = namespace["datasets"].load_wine()
    exec(quoted_code(lesson), namespace)
    assert len(namespace["accuracies"]) == 5 and namespace["accuracies"].mean() > 0.95


def test_the_swap_that_lesson_13_suggests_brings_udp_level_with_lpp():
    lesson, namespace = shipped_lessons()[13], {}
    for cell in cells(lesson):
        if "scores" in namespace:
            break
        if cell["cell_type"] == "code" and "exercise" not in cell["metadata"].get("tags", []):
            run(cell, namespace)
    exec(quoted_code(lesson), namespace)
    swapped, scores = sum(namespace["swapped"]) / 10, namespace["scores"]
    assert abs(swapped - scores["LPP"].mean()) < 0.5 < swapped - scores["UDP"].mean()
