"""An exercise where there is no kernel: its answer for a slide, and its help for the book."""

import inspect
import re
import textwrap

from nbformat import NotebookNode

from ...exercises.checking import all_exercises
from ...exercises.kinds import Calculation, Challenge, Coding, Exercise, Prediction
from ...exercises.report import paragraphs, sentences
from .lessons import tags
from .outputs import code_html


def exercise_in(cell: NotebookNode) -> Exercise | None:
    """The course's exercise that this cell checks, whatever answer has been typed into it."""
    names = re.findall(r"""\bcheck\(\s*["']?(\w+)""", cell.source)
    return all_exercises().get(names[-1]) if names and "exercise" in tags(cell) else None


def task_html(exercise: Exercise, cell: NotebookNode) -> str:
    """For a function to write, its first line and the docstring that the lesson gave it."""
    if not isinstance(exercise, Coding):
        return ""
    names = ", ".join(inspect.signature(exercise.right).parameters)
    found = re.search(r'""".*?"""', cell.source, re.DOTALL)
    docstring = textwrap.fill(found[0], 60) if found else ""
    return code_html(
        f"def {exercise.right.__name__}({names}):\n{textwrap.indent(docstring, '    ')}"
    )


def answer_html(exercise: Exercise) -> str:
    """What the room sees after it has had a go: the answer and the reason for it."""
    reason = f"<p>{sentences(exercise.reasoning)}</p>"
    if isinstance(exercise, Coding):
        _, body = exercise.worked_solution().evidence.split(":\n", 1)  # its first line is shown
        return code_html(body) + reason
    if isinstance(exercise, Challenge):
        return code_html(exercise.worked_solution().evidence) + reason
    if isinstance(exercise, Prediction):
        return f"<p><b>({exercise.right})</b> {sentences(exercise.reasoning)}</p>"
    return f"<p><b>{sentences(exercise.worked_solution().evidence.strip('[]'))}</b></p>{reason}"


def prompts_html(exercise: Exercise) -> str:
    """For the speaker: hints to give, and what to say to each wrong answer."""
    lines = [f"Hint: {hint}" for hint in exercise.hints]
    if isinstance(exercise, Prediction):
        lines += [f"To ({letter}): {reply}" for letter, reply in exercise.mistakes.items()]
    elif isinstance(exercise, Calculation | Coding | Challenge):
        lines += [f"A common slip: {diagnosis}" for diagnosis in exercise.mistakes]
    return paragraphs(lines)
