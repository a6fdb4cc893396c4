"""The four kinds of exercise, and how each judges an answer."""

import copy
import inspect
import textwrap
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import answers
from .compare import Same, close, close_by_hand
from .report import Status, Verdict


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """Hints, gentlest first, and the reasoning that comes with the solution."""

    hints: tuple[str, ...]
    reasoning: str

    @abstractmethod
    def judge(self, answer: Any) -> Verdict:
        """Not attempted, right, or what went wrong."""

    @abstractmethod
    def worked_solution(self) -> Verdict:
        """The right answer and why."""


@dataclass(frozen=True, kw_only=True)
class Prediction(Exercise):
    """Pick a letter. `mistakes` maps each wrong letter to what is wrong with it."""

    right: str
    mistakes: Mapping[str, str]

    def judge(self, answer: Any) -> Verdict:
        if answer is ...:
            return Verdict(Status.NOT_ATTEMPTED, "Replace `...` with a letter in quotes.")
        letter = str(answer).strip("() .").lower()
        if letter == self.right:
            return Verdict(Status.RIGHT, self.reasoning)
        return Verdict(Status.WRONG, self.mistakes.get(letter, "Answer with one of the letters."))

    def worked_solution(self) -> Verdict:
        return Verdict(Status.HELP, f"({self.right}) {self.reasoning}")


@dataclass(frozen=True, kw_only=True)
class Calculation(Exercise):
    """Work out a number or a few by hand. `mistakes` maps a diagnosis to its wrong value."""

    right: Any
    mistakes: Mapping[str, Any]
    same: Same = close_by_hand

    def judge(self, answer: Any) -> Verdict:
        if answers.is_blank(answer):
            return Verdict(Status.NOT_ATTEMPTED, "Replace `...` with your answer.")
        if answers.agree(answer, self.right, self.same):
            return Verdict(Status.RIGHT, self.reasoning)
        known = (why for why, v in self.mistakes.items() if answers.agree(answer, v, self.same))
        message = next(known, None) or answers.misfit(answer, self.right) or self._nudge(answer)
        return Verdict(Status.WRONG, message)

    def _nudge(self, answer: Any) -> str:
        """What can be said of numbers that have the right shape, but are no known mistake."""
        entries = np.array(answers.as_numbers(answer), dtype=float).ravel()
        misses = np.abs(entries - np.array(self.right, dtype=float).ravel())
        if misses.max() <= 0.05:
            return "Close. Keep two decimals."
        if len(misses) > 1 and np.count_nonzero(misses > 0.05) == 1:
            return f"Only one is wrong: the entry {entries[misses.argmax()]:g}."
        return "Check your working, or try a hint."

    def worked_solution(self) -> Verdict:
        return Verdict(Status.HELP, self.reasoning, answers.shown(self.right))


@dataclass(frozen=True, kw_only=True)
class Coding(Exercise):
    """Write a function. `mistakes` maps a diagnosis to a wrong function that learners write.

    `cases` are the arguments to try, smallest first. Where right answers are too many for
    `same` to relate them, `is_right(output, *arguments)` tests the defining property instead.
    A design task states its `goal` on failure, and shows no expected output to copy.
    """

    right: Callable[..., Any]
    mistakes: Mapping[str, Callable[..., Any]]
    cases: Sequence[tuple[Any, ...]]
    same: Same = close
    is_right: Callable[..., bool] | None = None
    goal: str = ""

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return Verdict(
                Status.WRONG, f"Pass the function itself: `check({self.right.__name__})`."
            )
        if answers.is_stub(answer):
            return Verdict(Status.NOT_ATTEMPTED, "Replace `...` with your code, and run the cell.")
        outputs = [_run(answer, case) for case in self.cases]
        for case, output in zip(self.cases, outputs, strict=True):
            expected = self.right(*case)
            if not self._accepts(output, expected, case):
                message = self._diagnose(outputs) or self._describe(output, expected)
                return Verdict(Status.WRONG, message, self._evidence(case, output, expected))
        return Verdict(Status.RIGHT, self.reasoning)

    def worked_solution(self) -> Verdict:
        return Verdict(Status.HELP, self.reasoning, inspect.getsource(self.right).strip())

    def _accepts(self, output: Any, expected: Any, case: tuple[Any, ...]) -> bool:
        if self.is_right is None:
            return answers.agree(output, expected, self.same)
        is_right = self.is_right
        return answers.agree(output, expected, lambda got, _: is_right(got, *case))

    def _diagnose(self, outputs: list[Any]) -> str | None:
        """The known mistake that behaves as the learner's function did on every case."""
        for diagnosis, mistake in self.mistakes.items():
            with warnings.catch_warnings(action="ignore"):
                pairs = [(o, _run(mistake, c)) for o, c in zip(outputs, self.cases, strict=True)]
            # Failing alike is no evidence by itself: any typo fails on every case.
            telling = any(not isinstance(theirs, Exception) for _, theirs in pairs)
            if telling and all(self._alike(*pair) for pair in pairs):
                return diagnosis
        return None

    def _alike(self, output: Any, other: Any) -> bool:
        if isinstance(other, Exception):
            return type(output) is type(other)
        return answers.agree(output, other, self.same)

    def _describe(self, output: Any, expected: Any) -> str:
        if isinstance(output, Exception):
            return f"Your function stopped with an error. {answers.advice(output)}".strip()
        if output is None:
            return "Your function returned nothing. Does it end with `return`?"
        unknown = self.goal or "Here is the smallest input that it gets wrong."
        return answers.misfit(output, expected) or unknown

    def _evidence(self, case: tuple[Any, ...], output: Any, expected: Any) -> str:
        rows = dict(zip(inspect.signature(self.right).parameters, case, strict=False))
        failed = isinstance(output, Exception)
        if not failed and not self.goal:
            rows |= {"yours": output, "expected": expected}
        width = max(map(len, rows))
        lines = [
            f"{name:>{width}} = "
            + textwrap.indent(answers.shown(value), " " * (width + 3)).lstrip()
            for name, value in rows.items()
        ]
        return "\n".join([*lines, answers.pointer(output)] if failed else lines)


@dataclass(frozen=True, kw_only=True)
class Challenge(Exercise):
    """Reach a goal by any route. No two answers are alike, so they are measured, not compared.

    `measure` gives what falls short, or None, and the figures behind that. `right` and each of
    the `mistakes` make an answer when called.
    """

    right: Callable[[], Any]
    mistakes: Mapping[str, Callable[[], Any]]
    measure: Callable[[Any], tuple[str | None, str]]

    def judge(self, answer: Any) -> Verdict:
        if answers.is_blank(answer):
            return Verdict(Status.NOT_ATTEMPTED, "Replace `...` with your answer.")
        fault, figures = self.measure(answer)
        return Verdict(Status.WRONG if fault else Status.RIGHT, fault or self.reasoning, figures)

    def worked_solution(self) -> Verdict:
        _, body = inspect.getsource(self.right).split(":\n", 1)
        steps, _ = textwrap.dedent(body).rsplit("\nreturn ", 1)  # as they would stand in a cell
        return Verdict(Status.HELP, self.reasoning, steps)


def _run(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """The function's output or its exception, on copies that it is free to overwrite."""
    try:
        with np.errstate(all="ignore"):
            return function(*copy.deepcopy(case))
    except Exception as error:
        return error
