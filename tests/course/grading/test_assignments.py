"""Hold each shipped question to its promises, in this process."""

import ast
import warnings
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
import scipy
from course.grading import other_answers
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import average_precision_score

import dimred_lib.datasets
from dimred_lib.course.grading.judging import run_cell
from dimred_lib.course.grading.sources import load_assignments
from dimred_lib.exercises import graded
from dimred_lib.exercises.report import Status

ASSIGNMENTS = load_assignments()
PAIRS = {
    test.id: (answer, test)
    for assignment in ASSIGNMENTS.values()
    for answer, test in zip(assignment.cells, assignment.cells[1:], strict=False)
    if test.role == "test"
}
TABLES = PAIRS.pop("a2_q3b_tables")  # neither a function nor a calculation
CODING = [name for name, (answer, _) in PAIRS.items() if answer.text.startswith("def ")]


def run(code, **names):
    namespace = {"np": np, "scipy": scipy, "graded": graded, **names}
    outcome = run_cell(ast.parse(code), namespace)
    assert not isinstance(outcome, Exception), outcome
    return outcome, namespace


@cache
def question(cell_id):
    answer, test = PAIRS[cell_id]
    name = cell_id.split("_", 2)[2]
    solution = run(answer.text)[1][name]
    return SimpleNamespace(
        name=name,
        points=test.points,
        solution=solution,
        stub=run(answer.handed_out)[1][name],
        hidden=run(test.text, **{name: solution})[1],
        score=lambda value: run(test.text, **{name: value})[0],
        check=lambda value: run(test.handed_out, **{name: value})[0].verdict,
        visible=test.handed_out,
    )


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_an_assignment_has_100_points_of_three_kinds_and_rubrics_that_add_up(name):
    questions = ASSIGNMENTS[name].questions
    written = [cell for cell in questions if cell.role == "written"]
    assert sum(cell.points for cell in questions) == 100 and len(written) in (1, 2)
    assert {cell.id in CODING for cell in questions if cell.role == "test"} == {True, False}
    assert all(f"({cell.points:g} points)" in cell.title for cell in questions)
    for cell in written:
        shares = [line[2:].split(":")[0] for line in cell.text.splitlines() if line[:2] == "- "]
        assert sum(map(int, shares)) == cell.points


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_run_all_works_before_and_after_solving(name):
    for version in "handed_out", "text":
        shown = []
        namespace = {"display": shown.append}
        for cell in ASSIGNMENTS[name].cells:
            if cell.role in ("given", "picture", "answer"):
                outcome = run_cell(ast.parse(getattr(cell, version)), namespace)
                assert not isinstance(outcome, Exception), (cell.id, outcome)
        assert bool(shown) == (version == "text")


@pytest.mark.parametrize("cell_id", PAIRS)
def test_the_solution_earns_all_and_the_blank_nothing(cell_id):
    q = question(cell_id)
    assert q.score(q.solution) == q.points and q.check(q.solution).status is not Status.WRONG
    assert q.score(q.stub) == 0 and q.check(q.stub).status is Status.NOT_ATTEMPTED


@pytest.mark.parametrize("cell_id", PAIRS)
def test_each_listed_mistake_loses_points_and_is_named(cell_id):
    q = question(cell_id)
    assert len(q.hidden["_mistakes"]) >= 3
    for diagnosis, wrong in q.hidden["_mistakes"].items():
        score = q.score(wrong)
        assert score < q.points and diagnosis in score.remarks, diagnosis
        if diagnosis in q.visible:  # a few show only on awkward inputs
            assert q.check(wrong).message == diagnosis
    assert sum(diagnosis in q.visible for diagnosis in q.hidden["_mistakes"]) >= 2


@pytest.mark.parametrize("cell_id", CODING)
def test_no_mistake_that_loses_every_point_passes_the_visible_example(cell_id):
    q = question(cell_id)
    for diagnosis, wrong in q.hidden["_mistakes"].items():
        assert q.check(wrong).status is Status.WRONG or q.score(wrong) > 0, diagnosis


@pytest.mark.parametrize("cell_id", CODING)
def test_an_unknown_mistake_is_shown_on_an_example_that_is_no_test(cell_id):
    q = question(cell_id)
    examples = [case for _, case in q.score(q.stub).public_calls]
    hidden = [case for part in q.hidden["_parts"].values() for case in part[1]]
    assert not any(
        all(map(np.array_equal, one, other, strict=False)) for one in examples for other in hidden
    )

    def off_by_one(*given):
        return np.add(q.solution(*given), 1)

    given_and_yours, _ = q.check(off_by_one).evidence.split("expected =")  # its signs may differ
    assert q.score(off_by_one).example.startswith(f"{given_and_yours}expected =")
    assert q.score(q.solution).example == ""


@pytest.mark.parametrize("cell_id", CODING)
def test_the_examples_accept_another_right_answer_and_expose_each_listed_mistake(cell_id):
    q = question(cell_id)
    unnamed = PAIRS[cell_id][1].text.replace("mistakes=_mistakes,", "")
    for diagnosis, wrong in q.hidden["_mistakes"].items():
        assert run(unnamed, **{q.name: wrong})[0].example, diagnosis
    examples = [case for _, case in q.score(q.stub).public_calls]
    on_examples = unnamed.replace("parts=_parts", "parts={'Examples': (1, examples)}")
    assert run(on_examples, examples=examples, **{q.name: getattr(other_answers, q.name)})[0] == 1


def test_the_right_axes_in_the_wrong_order_keep_most_points():
    q = question("a1_q2_weighted_axes")
    assert q.score(lambda *given: q.solution(*given)[:, ::-1]) == 13


def test_a_table_earns_points_only_if_it_catches_a_new_bug_alone():
    answer, test = TABLES
    names = run(answer.text)[1]
    one, other = names["one_table"], names["other_table"]

    def score(*tables):
        given = dict(zip(["one_table", "other_table"], tables, strict=True))
        return run(test.text, **given)[0]

    assert score(one, other) == score(np.multiply(other, 30), np.array(one)) == test.points
    assert score(..., ...) == 0 and score(..., other) == test.points / 2
    useless = {
        "same bug again": one,
        "both bugs": [*one, [3, 9, 0]],
        "neither bug": [[x + c * c, y + c, c] for c in range(3) for x, y, _ in other[:4]],
        "fewer than three classes": one[:4],
        "no inverse": [[x, 2 * x, label] for x, _, label in one],
        "no single best": [[x, y, c] for c in range(3) for x, y, _ in other[:4]],
        "not rows of three": [[1, 2], [3]],
    }
    for why, table in useless.items():
        assert score(one, table) == test.points / 2 and why in score(one, table).remarks[1]
    checks = [graded.check_tables(one, table, columns=3) for table in (..., "rows", other)]
    assert [c.verdict.status for c in checks] == [Status.NOT_ATTEMPTED, Status.WRONG, Status.HELP]


@pytest.mark.parametrize("cell_id", CODING)
def test_another_right_answer_keeps_its_points_though_it_warns(cell_id, capsys):
    q = question(cell_id)

    def noisy(*given):
        warnings.warn("harmless", RuntimeWarning, stacklevel=1)
        return getattr(other_answers, q.name)(*given)

    assert q.score(noisy) == q.points and q.check(noisy).status is Status.RIGHT
    assert capsys.readouterr().err == ""  # nbgrader would give 0 for any


@pytest.mark.parametrize("cell_id", CODING)
def test_a_constant_earns_nothing_even_if_it_is_right_once(cell_id):
    q = question(cell_id)
    for _, cases, *_ in q.hidden["_parts"].values():
        for constant in 0, q.solution(*cases[0]):
            assert q.score(lambda *_, constant=constant: constant) == 0


@pytest.mark.parametrize("cell_id", CODING)
def test_a_right_answer_that_leans_on_the_library_earns_nothing(cell_id):
    q = question(cell_id)

    def leaning(*given):
        dimred_lib.covariance(np.eye(2))
        return q.solution(*given)

    assert q.score(leaning) == 0 and "NumPy and SciPy only" in q.check(leaning).message


def test_scikit_learn_has_the_right_answer_and_earns_nothing():
    def by_sklearn(X, labels, p):
        return LinearDiscriminantAnalysis().fit(X, labels).scalings_[:, :p]

    q = question("a2_q3_laboratory_axes")
    case = q.hidden["_parts"]["Data on which both matter"][1][0]
    assert graded.same_line(by_sklearn(*case), q.solution(*case)) and q.score(by_sklearn) == 0


@pytest.mark.parametrize("cell_id", ["a2_q3_laboratory_axes", "a5_q4_edge_scatter"])
def test_the_printed_buggy_program_earns_nothing_and_each_mended_bug_earns_some(cell_id):
    q, namespace = question(cell_id), {"np": np}
    prose = "".join(c.text for a in ASSIGNMENTS.values() for c in a.cells if c.role == "prose")
    exec(f"def {q.name}" + prose.split(f"def {q.name}")[1].split("```")[0], namespace)
    assert q.score(namespace[q.name]) == 0
    assert q.check(namespace[q.name]).message == "Both bugs are still there."
    halves = [f for why, f in q.hidden["_mistakes"].items() if why.startswith("One bug")]
    assert [0 < q.score(half) < q.points for half in halves] == [True, True]


@pytest.mark.parametrize("cell_id", sorted(PAIRS.keys() - CODING))
def test_a_calculation_may_be_rounded_or_half_done_and_its_check_confirms_nothing(cell_id):
    q = question(cell_id)
    assert q.score(np.round(q.solution, 2)) == q.points and q.score([0, 0]) == 0
    assert q.score([q.solution[0], ...]) == q.score([99, q.solution[1]]) == q.points / 2
    remarks = " ".join(q.score([99, 99]).remarks)
    assert "Number" not in remarks and "none of the usual slips" in remarks
    assert q.score("two") == q.score([1, 2, 3]) == 0
    assert q.check(q.solution) == q.check([123, 456])
    assert graded.fingerprint(q.solution) not in q.visible


def test_the_calculations_agree_with_the_library():
    X = np.repeat([[0, 0], [5, 0], [0, 5]], [1, 2, 2], axis=0)
    star = 6 * (1 - np.eye(4))
    star[0, 1:] = star[1:, 0] = 3
    means = [[1, 4], [4, 4]]
    wines, kinds = dimred_lib.datasets.make_two_classes(10, [[1, 0.5], [0.5, 1]], means)
    K = dimred_lib.kernel_matrix([[1, 0], [1, 2]], kernel="poly", gamma=1, degree=2, coef0=1)
    L = dimred_lib.laplacian(np.eye(4, k=1) + np.eye(4, k=-1))
    relevant = np.array([1, 0, 1, 0, 0, 1, 0, 0])
    computed = {
        "a1_q1_weighted_line": [X.mean(0) @ [0.6, 0.8], dimred_lib.variance_along(X, [0.6, 0.8])],
        "a2_q1_two_ratios": [
            dimred_lib.fisher_ratio(wines, kinds, [1, 0]),
            dimred_lib.LDA(1, shrinkage=0).fit(wines, kinds).eigenvalues_[0],
        ],
        "a3_q1_junction": np.linalg.eigvalsh(-dimred_lib.double_centre(star**2) / 2)[[-1, 0]],
        "a4_q1_lifted_pair": [K @ [1, -1] @ [1, -1], K[0, 1] / np.sqrt(K[0, 0] * K[1, 1])],
        "a5_q1_quickness": [
            L @ y @ y / (4 * y.var()) for y in np.array([[0, 1, 3, 4], [0, 4, 1, 3]])
        ],
        "a6_q1_precisions": [relevant[:5].mean(), average_precision_score(relevant, -np.arange(8))],
    }
    assert computed.keys() == PAIRS.keys() - CODING
    for cell_id, values in computed.items():
        np.testing.assert_allclose(question(cell_id).solution, values)
