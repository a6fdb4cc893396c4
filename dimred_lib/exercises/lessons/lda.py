"""Lesson 05: the LDA ratio."""

import numpy as np

from ..compare import close, same_line
from ..inputs import floats, table
from ..kinds import Calculation, Coding, Prediction


def whitening(S: np.ndarray) -> np.ndarray:
    spreads, R = np.linalg.eigh(S)
    return R / np.sqrt(spreads)


def best_axis(S_w: np.ndarray, S_b: np.ndarray) -> np.ndarray:
    spreads, R = np.linalg.eigh(S_w)
    T = R / np.sqrt(spreads)
    v = np.linalg.eigh(T.T @ S_b @ T)[1][:, -1]
    return T @ v


def _whitened_axes(S_w: np.ndarray, S_b: np.ndarray) -> np.ndarray:
    T = whitening(S_w)
    return np.linalg.eigh(T.T @ S_b @ T)[1]


def within_scatter(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    S_w = np.zeros((X.shape[1], X.shape[1]))
    for c in np.unique(labels):
        residuals = X[labels == c] - X[labels == c].mean(axis=0)
        S_w += residuals.T @ residuals
    return S_w


def fisher_direction(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    Ac, Bc = A - A.mean(axis=0), B - B.mean(axis=0)
    S_w = Ac.T @ Ac + Bc.T @ Bc
    return np.linalg.solve(S_w, B.mean(axis=0) - A.mean(axis=0))


def _scatter(X: np.ndarray) -> np.ndarray:
    return len(X) * np.cov(X.T, bias=True)


def _parts(X: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    return [X[labels == c] for c in np.unique(labels)]


def _gap(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return B.mean(axis=0) - A.mean(axis=0)


EXERCISES = {
    "ratio_by_hand": Calculation(
        right=7.5,
        mistakes={
            "That is upside down. Between goes on top, within below.": 4 / 30,
            "Each class mean counts once for every point in its class: weight it by n_c.": 13 / 4,
            "The overall mean is that of all five points, 4, not the midpoint of the two means.": (
                31.25 / 4
            ),
            "That is the scatter between the classes. Divide it by the scatter within.": 30,
            "Within is a plain sum of squares. Do not divide by the sizes of the classes.": 18,
            "Both are plain sums of squares. Do not average the classes' variances.": 3.6,
            "That is between over total. Divide by the scatter within the classes alone.": 30 / 34,
            "That is the squared gap between the means over the scatter within, as some books "
            "define it. Our numerator is the sum of n_c × (class mean − overall mean)².": 25 / 4,
            "Measure from the mean of all five points, 4, and weight each class by its size.": (
                12.5 / 4
            ),
            "That is the squared gap over the two variances, as some books have it. "
            "Ours uses sums, and counts each class by its size.": 15,
        },
        hints=(
            "The class means are 2 and 7, and the mean of all five points is 4.",
            "Within: (1 + 0 + 1) + (1 + 1). Between: 3 × (2 − 4)² + 2 × (7 − 4)².",
        ),
        reasoning="Between is 12 + 18 = 30, within is 4, and they add up to the total of 34.",
    ),
    "within_scatter": Coding(
        right=within_scatter,
        cases=[
            (floats([0, 0], [2, 2], [5, 1], [6, 1], [7, 4]), np.array([0, 0, 1, 1, 1])),
            (table(9, 3), np.array([2, 0, 1, 2, 2, 0, 1, 2, 0])),
            (table(12, 2), np.array(list("abcabcabaaaa"))),
        ],
        mistakes={
            "This is the total scatter. Subtract each class's own mean, not the overall mean.": (
                lambda X, labels: _scatter(X)
            ),
            "You added covariances. A scatter is a sum: do not divide by the class's size.": (
                lambda X, labels: sum(np.cov(part.T, bias=True) for part in _parts(X, labels))
            ),
            "`np.cov` divides by the class's size less one. A scatter is a plain sum.": (
                lambda X, labels: sum(np.cov(part.T) for part in _parts(X, labels))
            ),
            "You divided by n. A scatter is a sum, not a mean.": (
                lambda X, labels: within_scatter(X, labels) / len(X)
            ),
            "Only the last class is left. Add each class's scatter to the total with `+=`.": (
                lambda X, labels: _scatter(_parts(X, labels)[-1])
            ),
            "Each column of a class has its own mean: `mean(axis=0)`.": (
                lambda X, labels: sum((P - P.mean()).T @ (P - P.mean()) for P in _parts(X, labels))
            ),
            "Labels need not be 0, 1, 2. Loop over `np.unique(labels)`.": (
                lambda X, labels: within_scatter(X, labels) * (labels.dtype.kind == "i")
            ),
            "Nothing was centred. Subtract from each class its own mean.": (
                lambda X, labels: X.T @ X
            ),
            "This is the scatter between the classes. S_w is the spread about each class's mean.": (
                lambda X, labels: _scatter(X) - within_scatter(X, labels)
            ),
        },
        hints=(
            "Loop over `np.unique(labels)`. The rows of class c are `X[labels == c]`.",
            "Centre those rows on their own mean, and add `rows.T @ rows` to a running total.",
        ),
        reasoning="Slide every class onto one centre, and S_w is the scatter of the merged cloud.",
    ),
    "fisher_direction": Coding(
        right=fisher_direction,
        same=same_line,
        cases=[
            (floats([0, 0], [4, 0]), floats([5, 1], [5, 2], [5, 4], [5, 5], [5, 3])),
            (table(8, 3), table(15, 3) + 1),
            (table(20, 5), table(11, 5) - 1),
        ],
        mistakes={
            "This just joins the means. Correct it for the shape of the classes with S_w⁻¹.": _gap,
            "You multiplied by S_w. It is the inverse that is needed: `np.linalg.solve`.": (
                lambda A, B: (_scatter(A) + _scatter(B)) @ _gap(A, B)
            ),
            "You added the two covariances, which gives a small class as much say as a large one. "
            "Add their scatters.": (
                lambda A, B: np.linalg.solve(
                    _scatter(A) / len(A) + _scatter(B) / len(B), _gap(A, B)
                )
            ),
            "`np.cov` divides each class by its own size less one. Add the plain scatters.": (
                lambda A, B: np.linalg.solve(np.cov(A.T) + np.cov(B.T), _gap(A, B))
            ),
            "`1 / S_w` inverts each entry, not the matrix. Use `np.linalg.solve`.": (
                lambda A, B: 1 / (_scatter(A) + _scatter(B)) @ _gap(A, B)
            ),
            "S_w⁻¹S_b is not symmetric, and `eigh` silently assumes that it is. Use `solve`.": (
                lambda A, B: np.linalg.eigh(np.outer(fisher_direction(A, B), _gap(A, B)))[1][:, -1]
            ),
            "Centre each class on its own mean before you form S_w.": (
                lambda A, B: np.linalg.solve(A.T @ A + B.T @ B, _gap(A, B))
            ),
        },
        hints=(
            "S_w is the scatter of A about its mean plus that of B about its mean.",
            "`np.linalg.solve(S_w, b)` gives S_w⁻¹b.",
        ),
        reasoning="w = S_w⁻¹(μ_B − μ_A), and any multiple of it has the same ratio.",
    ),
    "best_axis": Coding(
        right=best_axis,
        same=same_line,
        cases=[
            (floats([5, 2], [2, 2]), floats([1, 0], [0, 3])),
            (_scatter(table(9, 3)), _scatter(table(5, 3) ** 2)),
        ],
        mistakes={
            "That is v, a direction in the whitened picture. The axis is w = Tv.": (
                lambda S_w, S_b: _whitened_axes(S_w, S_b)[:, -1]
            ),
            "That has the smallest ratio. `eigh` puts the largest last.": (
                lambda S_w, S_b: whitening(S_w) @ _whitened_axes(S_w, S_b)[:, 0]
            ),
            "That is PCA of the class means. Whiten them first: TᵀS_bT.": (
                lambda S_w, S_b: np.linalg.eigh(S_b)[1][:, -1]
            ),
            "`eigh` needs a symmetric matrix, and S_w⁻¹S_b is not one. Use TᵀS_bT.": (
                lambda S_w, S_b: np.linalg.eigh(np.linalg.solve(S_w, S_b))[1][:, -1]
            ),
        },
        hints=("Find the top eigenvector v of TᵀS_bT. Which direction has the same scores?",),
        reasoning="Whiten, take PCA of the class means, and return to the features by T.",
    ),
    "ridge_by_hand": Calculation(
        right=[1, 1],
        mistakes={
            "You multiplied by S_w + τI. Its inverse divides.": [25, 1],
            "The ridge is added to every eigenvalue, and not only to the zero.": [1.25, 1],
            "That is the gap itself, where a huge ridge would point. Divide it.": [5, 1],
            "That is the diagonal of the inverse. Now multiply the gap by it.": [0.2, 1],
        },
        hints=("The inverse of a diagonal matrix divides by each entry.",),
        reasoning="(5/5, 1/1) lies between Fisher's (0, 1) and the gap (5, 1).",
    ),
    "how_many_axes": Prediction(
        right="a",
        mistakes={
            "b": "Three means, but any three points lie in a plane. How many axes span it?",
            "c": "There are 13 eigenvectors, but along most of them the class means coincide.",
        },
        hints=(
            "After whitening, LDA is PCA of the class means. How many dimensions do they span?",
        ),
        reasoning="r class means span at most r − 1 dimensions, so the other ratios are zero.",
    ),
    "perpendicular_axes": Prediction(
        right="b",
        mistakes={
            "a": "They are perpendicular after whitening. But the way back is a stretch, and a "
            "stretch changes angles.",
            "c": "Standardising fixes each column's spread, but leaves the classes slanted.",
        },
        hints=("Draw a square's two diagonals, then stretch the square into a rectangle.",),
        reasoning="Instead w₀ᵀS_w w₁ = 0: their scores are uncorrelated within classes.",
    ),
    "random_labels": Prediction(
        right="c",
        mistakes={
            "a": "That is what would happen to new points. But LDA gets to choose its axis after "
            "seeing these, with 38 weights to play with.",
            "b": "It does even better. Count the unknown weights, and the points they must fit.",
        },
        hints=("With as many unknowns as equations, you can usually solve them exactly.",),
        reasoning="There are so many directions that one of them fits the labels by accident.",
    ),
    "whitening": Coding(
        right=whitening,
        is_right=lambda T, S: close(T.T @ S @ T, np.eye(len(S))),
        same=lambda got, other: close(got @ got.T, other @ other.T),
        cases=[(floats([5, 2], [2, 2]),), (_scatter(table(9, 3)),)],
        mistakes={
            "This turns S into a diagonal. Now divide each column by √λ.": (
                lambda S: np.linalg.eigh(S)[1]
            ),
            "T stands on both sides of S, so divide by √λ, not by λ.": np.linalg.inv,
            "You multiplied by √λ, which stretches the long axes further. Divide.": (
                lambda S: S @ whitening(S)
            ),
            "Turn first, then scale: the factors belong to the columns of R.": (
                lambda S: np.linalg.eigh(S)[1] / np.sqrt(np.linalg.eigvalsh(S))[:, None]
            ),
            "That standardises each column, and leaves their covariances. Turn by R first.": (
                lambda S: np.diag(S.diagonal() ** -0.5)
            ),
        },
        hints=("Start from `eigh(S)`. Dividing a table by a vector divides each of its columns.",),
        reasoning="RᵀSR = Λ, and a factor 1/√λ on each side turns every λ into 1.",
    ),
    "lda_units": Prediction(
        right="a",
        mistakes={
            "b": "The picture's unit is the spread within the classes. Has that ratio changed?",
            "c": "That is what PCA would do. But whitening measures proline against its own "
            "spread within the classes.",
        },
        hints=("If one column shrinks a thousandfold, what can its weight in w do?",),
        reasoning="Proline's weight grows a thousandfold, and every score stays as it was.",
    ),
}
