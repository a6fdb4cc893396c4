"""Grade a class: run what has not been run, merge in the marks, and write the reports."""

import threading
from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path

from ... import __version__
from ..errors import CourseError
from ..parallel import in_parallel
from . import results as stored
from .files import digest
from .gradebook import write_grades
from .judging import judge, require_full_marks
from .limits import Limits
from .marks import Marks
from .pages import write_feedback, write_marking_page
from .reading import Work
from .results import Records, Result
from .sorting import Pile, sort_files
from .sources import Assignment


def grade_class(
    submissions: Path,
    out: Path,
    assignments: Mapping[str, Assignment],
    limits: Limits,
    jobs: int | None = None,
) -> list[str]:
    """Write everything into `out`, and return a summary."""
    if out.resolve().is_relative_to(submissions.resolve()):
        raise CourseError(f"{out} is inside the submissions. Choose another folder for --out.")
    records = Records(out)
    Marks(out, records.all())  # a slip in marks.csv is better reported before the wait
    piles = sort_files(submissions, assignments)
    runs = _Runs(out / "state" / "runs", assignments, limits)
    fresh = runs.complete(piles, jobs)

    marks = Marks(out, records.all())  # again, for any entered during the wait
    for pile in piles:
        records.keep(_best(pile, runs))
    results = records.all()
    marks.apply(results)
    marks.write()
    write_grades(out / "grades.csv", results)
    write_marking_page(out / "marking.html", results, assignments)
    for result in results:
        write_feedback(out, result)

    counts = ", ".join(f"{n} {status}" for status, n in Counter(r.status for r in results).items())
    said = [f"Notebooks run: {fresh}. Results in {out / 'grades.csv'}: {counts}."]
    if waiting := sum(q.points is None for result in results for q in result.questions):
        said.append(
            f"Answers awaiting a mark: {waiting}. Read them in {out / 'marking.html'}, "
            f"fill in {marks.path}, and run this again."
        )
    if changed := sum("changed" in q.status for result in results for q in result.questions):
        said.append(f"Answers that changed after they were marked: {changed}. The marks stand.")
    return said


class _Runs:
    """Each notebook's result, saved as soon as it is known, under a digest of all that made it."""

    def __init__(self, folder: Path, assignments: Mapping[str, Assignment], limits: Limits) -> None:
        self.folder, self.assignments, self.limits = folder, assignments, limits
        self.cancel = threading.Event()
        self.failures: dict[Path, Result] = {}

    def result(self, name: str, work: Work) -> Result:
        path = self._path(name, work)
        return self.failures.get(path) or stored.load(path)

    def complete(self, piles: list[Pile], jobs: int | None) -> int:
        """Run every notebook that has no saved result, and say how many that was."""
        works = [(pile.assignment, work) for pile in piles for _, work in pile.works]
        paths = {self._path(*each): each for each in works}
        due = {path: each for path, each in paths.items() if not path.exists()}
        sources = [self.assignments[name] for name in {name for name, _ in due.values()}]
        verify = partial(require_full_marks, limits=self.limits, cancel=self.cancel)
        in_parallel(verify, sources, jobs, self.cancel, disable=True)
        in_parallel(
            lambda path: self._run(path, *due[path]),
            list(due),
            jobs,
            self.cancel,
            desc="Grading",
            unit="notebook",
            initial=len(paths) - len(due),
            total=len(paths),
            disable=not due,
        )
        return len(due)

    def _run(self, path: Path, name: str, work: Work) -> None:
        try:
            result = judge(work, self.assignments[name], self.limits, self.cancel)
        except Exception as error:  # not saved, so the next run tries again
            note = f"The grader failed on this notebook with {type(error).__name__}."
            self.failures[path] = Result(notes=[note], problem="grader error")
        else:
            stored.save(path, result)

    def _path(self, name: str, work: Work) -> Path:
        made_by = [__version__, self.assignments[name].version, astuple(self.limits)[:2]]
        return self.folder / f"{digest(made_by, astuple(work))}.json"


def _best(pile: Pile, runs: _Runs) -> Result:
    """Of several files, the one with most automatic points counts, and then the fullest."""
    who = Result(student=pile.student, assignment=pile.assignment)
    problems = [sentence for _, _, sentence in pile.problems]
    if not pile.works:
        file, status, _ = pile.problems[0]
        return replace(who, file=file, problem=status, notes=problems)
    graded = [(file, runs.result(pile.assignment, work)) for file, work in pile.works]
    file, best = max(
        graded, key=lambda each: (each[1].points, sum(len(q.answer) for q in each[1].questions))
    )
    notes = [*pile.notes, *problems, *best.notes]
    if len(graded) > 1:
        scores = ", ".join(f"{name} ({result.points:g} points)" for name, result in graded)
        notes.insert(0, f"{len(graded)} files were handed in: {scores}. {file} counts.")
    return replace(who, file=file, questions=best.questions, problem=best.problem, notes=notes)
