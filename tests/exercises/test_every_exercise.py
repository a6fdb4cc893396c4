"""The solution passes, and each listed mistake is rejected with its own diagnosis."""

import numpy as np
import pytest

from dimred_lib import datasets, metrics
from dimred_lib.comparison import METHODS
from dimred_lib.exercises import check, solution
from dimred_lib.exercises.checking import all_exercises
from dimred_lib.exercises.kinds import Challenge, Coding, Prediction
from dimred_lib.exercises.report import Status


@pytest.mark.parametrize("name", all_exercises())
def test_exercise(name):
    exercise = all_exercises()[name]
    assert exercise.hints and exercise.reasoning and exercise.mistakes
    made = (lambda make: make()) if isinstance(exercise, Challenge) else (lambda value: value)
    assert check(name, made(exercise.right)).verdict.status is Status.RIGHT

    for key, value in exercise.mistakes.items():
        wrong, diagnosis = (key, value) if isinstance(exercise, Prediction) else (value, key)
        verdict = check(name, made(wrong)).verdict
        assert (verdict.status, verdict.message) == (Status.WRONG, diagnosis)

    if isinstance(exercise, Coding):
        pasted = {"np": np}
        exec(solution(name).verdict.evidence, pasted)
        assert check(pasted[name]).verdict.status is Status.RIGHT
        for case in exercise.cases:
            constant = exercise.right(*case)
            assert check(name, lambda *_, c=constant: c).verdict.status is Status.WRONG


def test_the_last_mystery_takes_its_pasted_solution_and_no_constant():
    # These are the names that lesson 15 has by then.
    pasted = {"datasets": datasets, "METHODS": METHODS, "kept": metrics.neighbours_kept}
    exec(solution("last_mystery").verdict.evidence, pasted)
    assert check("last_mystery", pasted["Y"]).verdict.status is Status.RIGHT
    assert check("last_mystery", np.ones_like(pasted["Y"])).verdict.status is Status.WRONG
