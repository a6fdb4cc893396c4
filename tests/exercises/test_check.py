import numpy as np
import pytest

from dimred_lib.exercises import check, hint, solution
from dimred_lib.exercises.report import Status


def centre_in_place(X, u):
    X -= X.mean(axis=0)
    return [(X @ u).var()]


def power_iteration(Sigma):
    u = np.linalg.matrix_power(Sigma / np.trace(Sigma), 200) @ np.arange(1, len(Sigma) + 1)
    return -u / np.linalg.norm(u)


def general_eig(Sigma):
    values, vectors = np.linalg.eig(Sigma)
    return vectors[:, [values.argmax()]].astype(complex)


def scores_with_other_signs(X, p):
    U, s, _ = np.linalg.svd(X - X.mean(axis=0))
    return (U[:, :p] * s[:p] * (-1) ** np.arange(p)).tolist()


def by_total_scatter(A, B):
    return -7 * np.linalg.inv(np.cov(np.vstack([A, B]).T)) @ (B.mean(axis=0) - A.mean(axis=0))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("variance_along", centre_in_place),
        ("first_axis", power_iteration),
        ("first_axis", general_eig),
        ("pca_scores", scores_with_other_signs),
        ("fisher_direction", by_total_scatter),
        ("skip_centring", " (B) "),
        ("dropped_variance", (0.81, 3)),
    ],
)
def test_right_answers_written_another_way(name, answer):
    assert check(name, answer).verdict.status is Status.RIGHT


def test_a_mistake_shows_its_diagnosis_on_the_smallest_input():
    text = repr(check("variance_along", lambda X, u: ((X @ u) ** 2).sum() / len(X)))
    assert "variance about the origin" in text and "u = [1, 0]" in text
    assert "yours = 11.667" in text and "expected = 2.6667" in text


def test_an_exception_points_at_the_learners_line():
    def variance_along(X, u):
        return np.linalg.solve(X, u)

    text = repr(check(variance_along))
    assert "in variance_along: return np.linalg.solve(X, u)" in text and "LinAlgError" in text


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        ("variance_along", lambda X, u: X.sort(), "returned nothing"),
        ("variance_along", lambda X, u: X @ u, "one number, not 3 numbers"),
        ("variance_along", lambda X, u: X[0, 0] / 0, "NaN or infinity"),
        ("variance_along", lambda X: 1, "TypeError"),
        ("variance_along", lambda X, u: [1, [2]], "not real numbers"),
        ("variance_along", 3.0, "Pass the function itself"),
        ("score_by_hand", "two", "not real numbers"),
        ("score_by_hand", 7, "Check your working"),
        ("three_springs", [0.5, 7], "Only one is wrong: the entry 7."),
        ("three_springs", [0.53, -0.25], "Keep two decimals"),
        ("skip_centring", 2, "one of the letters"),
    ],
)
def test_other_wrong_answers_say_what_is_wrong(name, answer, said):
    report = check(name, answer)
    assert report.verdict.status is Status.WRONG and said in " ".join(repr(report).split())


def test_a_learners_text_stays_text():
    page = check("variance_along", lambda X, u: "<img src=x>")._repr_html_()
    assert "<img" not in page and "&lt;img" in page


def test_help_opens_only_on_request():
    report = check("variance_along", lambda X, u: ...)
    assert "np.mean" not in repr(report)
    page = report._repr_html_()
    assert page.index("Hint 1") < page.index("Hint 2") < page.index("np.mean") < page.index("</det")
    assert "Hint 2 of 2" in repr(hint("variance_along", 2))
    assert "def variance_along" in repr(solution("variance_along"))
    with pytest.raises(ValueError, match="hints 1 to 2"):
        hint("variance_along", 3)


def test_a_misspelt_name():
    with pytest.raises(ValueError, match="Did you mean 'variance_along'"):
        check("varience_along", 1)
