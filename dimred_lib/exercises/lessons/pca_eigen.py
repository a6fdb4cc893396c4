"""Lesson 02: PCA by eigendecomposition."""

import numpy as np

from ..compare import close, same_up_to_ties
from ..inputs import TABLES, floats
from ..kinds import Calculation, Coding, Prediction
from .variance import covariance


def first_axis(Sigma: np.ndarray) -> np.ndarray:
    _, eigenvectors = np.linalg.eigh(Sigma)  # smallest eigenvalue first
    return eigenvectors[:, -1]


def pca_scores(X: np.ndarray, p: int) -> np.ndarray:
    Xc = X - X.mean(axis=0)
    _, eigenvectors = np.linalg.eigh(Xc.T @ Xc / len(X))
    R = eigenvectors[:, ::-1]
    return Xc @ R[:, :p]


def _is_a_first_axis(u: np.ndarray, Sigma: np.ndarray) -> bool:
    return close(u @ u, np.ones(1)) and close(Sigma @ u, np.linalg.eigvalsh(Sigma)[-1] * u)


def _axes(matrix: np.ndarray) -> np.ndarray:
    return np.linalg.eigh(matrix)[1][:, ::-1]


EXERCISES = {
    "eigenvalues_by_hand": Calculation(
        right=[6, 1],
        mistakes={
            "Those are the diagonal entries: the variances of the old columns.": [5, 2],
            "Right values, wrong order: (2, 1) belongs to the larger one.": [1, 6],
            "Those are vᵀΣv. These vectors have squared length 5, so divide by that.": [30, 5],
            "Those are the first entries of Σv. Ask by what factor v was stretched.": [12, -1],
            "Those are entries of Σv. Divide each by the same entry of v.": [12, 2],
        },
        hints=("Multiply out Σv, and compare it with v.", "Σ(2, 1) = (12, 6)."),
        reasoning="Σ(2, 1) = (12, 6) = 6·(2, 1), and Σ(−1, 2) = (−1, 2). "
        "As a check, 6 + 1 = 5 + 2: the total variance.",
    ),
    "first_axis": Coding(
        right=first_axis,
        is_right=_is_a_first_axis,
        same=lambda got, other: close(np.abs(got), np.abs(other)),
        cases=[
            (floats([5, 2], [2, 2]),),
            *[(covariance(X),) for X in TABLES],
            (floats([2.5, 0, 0], [0, 3, 1], [0, 1, 3]),),
            (floats([1, 0, 0], [0, 4, 0], [0, 0, 4]),),  # the top eigenvalue twice
        ],
        mistakes={
            "This is the axis of least variance: `eigh` puts the smallest eigenvalue first.": (
                lambda Sigma: np.linalg.eigh(Sigma)[1][:, 0]
            ),
            "You took a row. The eigenvectors are the columns: index with `[:, -1]`.": (
                lambda Sigma: np.linalg.eigh(Sigma)[1][-1]
            ),
            "You took the first row. Eigenvectors are columns, and `eigh` puts the best last.": (
                lambda Sigma: np.linalg.eigh(Sigma)[1][0]
            ),
            "`np.linalg.eig` returns eigenvalues in no set order. Use `eigh`, or `argmax`.": (
                lambda Sigma: np.linalg.eig(Sigma)[1][:, 0]
            ),
            "`[::-1]` reverses the rows. The eigenvectors are columns: `[:, ::-1]`.": (
                lambda Sigma: np.linalg.eigh(Sigma)[1][::-1, 0]
            ),
            "That is the eigenvalue, the variance along the axis. Return its eigenvector.": (
                lambda Sigma: np.linalg.eigvalsh(Sigma)[-1]
            ),
        },
        hints=(
            "`np.linalg.eigh` returns two things: the eigenvalues, then the eigenvectors.",
            "The eigenvalues rise, and eigenvector k is column k.",
        ),
        reasoning="The variance along a unit eigenvector is its eigenvalue, so the last column "
        "wins. Its negative is just as right.",
    ),
    "pca_scores": Coding(
        right=pca_scores,
        same=same_up_to_ties,
        cases=[(X, p) for X, p in zip(TABLES, [1, 2, 3], strict=True)],
        mistakes={
            "The axes are right, but you projected the uncentred X. Project the centred one.": (
                lambda X, p: X @ _axes(covariance(X))[:, :p]
            ),
            "Nothing was centred, so the first axis points at the mean.": (
                lambda X, p: X @ _axes(X.T @ X)[:, :p]
            ),
            "These are the p axes of least variance. Reverse the columns that `eigh` returns.": (
                lambda X, p: (X - X.mean(axis=0)) @ _axes(-covariance(X))[:, :p]
            ),
            "These are the right axes in rising order. Put the best first.": (
                lambda X, p: pca_scores(X, p)[:, ::-1]
            ),
            "`[::-1]` reverses the rows. The eigenvectors are columns: `[:, ::-1]`.": (
                lambda X, p: (X - X.mean(axis=0)) @ _axes(-covariance(X))[::-1, :p]
            ),
            "You projected centred data, but took the axes from the uncentred X.": (
                lambda X, p: (X - X.mean(axis=0)) @ _axes(X.T @ X)[:, :p]
            ),
            "You took the first p rows of R. The axes are its columns: `R[:, :p]`.": (
                lambda X, p: (X - X.mean(axis=0)) @ _axes(covariance(X))[:p].T
            ),
            "These are the axes, d × p. Multiply the centred data by them.": (
                lambda X, p: _axes(covariance(X))[:, :p]
            ),
            "These are all d columns of scores. Keep the first p.": (
                lambda X, p: pca_scores(X, X.shape[1])
            ),
        },
        hints=(
            "Centre, form Σ, find its eigenvectors, put them best first, project.",
            "If `R` has the eigenvectors as columns, best first, you want `Xc @ R[:, :p]`.",
        ),
        reasoning="That is all of PCA. What a library adds is care about bad input and round-off.",
    ),
    "dropped_variance": Calculation(
        right=[0.8125, 3],
        mistakes={
            "You swapped kept and dropped in the error: it is the sum of what is dropped.": [
                0.8125,
                13,
            ],
            "An eigenvalue is already a squared quantity. Do not square it again.": [97 / 102, 5],
            "Give the share as a fraction of 1, not as a percentage.": [81.25, 3],
            "The error is the sum of the dropped eigenvalues, not their mean.": [0.8125, 1.5],
            "13 is the variance kept. Divide it by the total to get the fraction.": [13, 3],
            "The error is a squared distance, not a share.": [0.8125, 0.1875],
        },
        hints=("The total variance is the sum of all four. Kept plus lost equals the total.",),
        reasoning="(9 + 4)/16 = 0.8125 is kept, and the mean squared error is the rest, 2 + 1 = 3.",
    ),
    "regression_line": Prediction(
        right="b",
        mistakes={
            "a": "Both are “best lines”, but regression measures its misses straight up and down, "
            "and PCA at right angles to the line.",
            "c": "Upright misses grow quickly as a line gets steep, so regression avoids steep "
            "lines more than PCA does.",
        },
        hints=("Think of a nearly round cloud. What slope predicts the width from the length?",),
        reasoning="The regression slope is Σ₀₁/Σ₀₀ = 0.50, while the first axis has slope 0.92.",
    ),
    "uncorrelated_scores": Prediction(
        right="b",
        mistakes={
            "a": "Zero covariance says only that no straight line predicts one from the other. "
            "What about a curve?",
            "c": "A straight-line trend is just what zero covariance does rule out.",
        },
        hints=("For x spread evenly on [−1, 1], what is the covariance of x and x²?",),
        reasoning="Zero covariance rules out a straight-line trend and nothing else. "
        "One score can even be a function of the other.",
    ),
    "recipe_by_hand": Calculation(
        right=3,
        mistakes={
            "That is the largest eigenvalue of A alone. But u = (1, 0) is not allowed.": 4,
            "That is the other solution of Au = λBu, the trough. Try the second axis.": 1,
            "The goal is wanted, not its square root.": 3**0.5,
        },
        hints=("A = diag(4, 3) and B = diag(4, 1). Try each coordinate axis in Au = λBu.",),
        reasoning="Along axis 0, 4 = λ × 4. Along axis 1, 3 = λ × 1. The larger λ is 3.",
    ),
}
