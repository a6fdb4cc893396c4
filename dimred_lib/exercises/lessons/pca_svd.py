"""Lesson 03: PCA through the SVD."""

import numpy as np

from ..compare import same_up_to_ties, up_to_sign
from ..inputs import TABLES, table
from ..kinds import Calculation, Coding, Prediction
from .variance import covariance


def low_rank(A: np.ndarray, p: int) -> np.ndarray:
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (U[:, :p] * s[:p]) @ Vt[:p]


def scores_by_svd(X: np.ndarray, p: int) -> np.ndarray:
    U, s, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return U[:, :p] * s[:p]


def axes_by_gram(Xc: np.ndarray, p: int) -> np.ndarray:
    squares, U = np.linalg.eigh(Xc @ Xc.T)
    squares, U = squares[::-1][:p], U[:, ::-1][:, :p]
    return Xc.T @ U / np.sqrt(squares)


def _svd(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return U, s, Vt


_WIDE = [X - X.mean(axis=0) for X in (table(3, 4), table(4, 7), table(6, 20))]

EXERCISES = {
    "variances_from_s": Calculation(
        right=[8, 2],
        mistakes={
            "A singular value is not a variance. Square it and divide by n.": [20, 10],
            "Those are s², the eigenvalues of the scatter matrix. Divide by n.": [400, 100],
            "You divided by n but did not square.": [0.4, 0.2],
            "You divided by n − 1. We divide by n.": [400 / 49, 100 / 49],
            "Those are the standard deviations, s/√n. Square them.": [8**0.5, 2**0.5],
            "Those are the shares of the total. The variances themselves are s²/n.": [0.8, 0.2],
        },
        hints=("s is the length of a column of scores, and a variance is their mean square.",),
        reasoning="400/50 = 8 and 100/50 = 2. Twice the singular value is four times the variance.",
    ),
    "scores_by_svd": Coding(
        right=scores_by_svd,
        same=same_up_to_ties,
        cases=[(X, p) for X, p in zip(TABLES, [1, 2, 3], strict=True)],
        mistakes={
            "This is the SVD of X as it came. Centre it first.": (
                lambda X, p: X @ np.linalg.svd(X)[2][:p].T
            ),
            "The axes are right, but you projected the uncentred X.": (
                lambda X, p: X @ _svd(X)[2][:p].T
            ),
            "The columns of U have length 1. Stretch each by its singular value.": (
                lambda X, p: _svd(X)[0][:, :p]
            ),
            "NumPy returns Vᵀ, so the axes are its rows: `Vt[:p].T`, not `Vt[:, :p]`.": (
                lambda X, p: (X - X.mean(axis=0)) @ _svd(X)[2][:, :p]
            ),
            "The scores are U times s, not U times s².": (
                lambda X, p: (_svd(X)[0] * _svd(X)[1] ** 2)[:, :p]
            ),
            "Unlike `eigh`, `svd` already puts the largest first. Do not reverse it.": (
                lambda X, p: (_svd(X)[0] * _svd(X)[1])[:, ::-1][:, :p]
            ),
            "`s` is a vector, not the matrix S. Use `*`, or `np.diag(s)`.": (
                lambda X, p: _svd(X)[0][:, :p] @ _svd(X)[1][:p]
            ),
        },
        hints=("Xc·V = U·S, so you need not even multiply by V.", "`U * s` stretches each column."),
        reasoning="The scores are Xc·V = U·S. Keep the first p columns.",
    ),
    "svd_uncentred": Prediction(
        right="c",
        mistakes={
            "a": "The SVD factorises whatever it is given. Nothing in it subtracts a mean.",
            "b": "More than the sign changes: V now holds the eigenvectors of XᵀX, uncentred.",
        },
        hints=("V holds the eigenvectors of XᵀX. What did lesson 01 find without centring?",),
        reasoning="It is the uncentred search of lesson 01 over again, and it finds the mean.",
    ),
    "digits_left": Calculation(
        right=[11, 6],
        # The SVD does up to a digit better than the rule, as the lesson's plot shows.
        same=lambda got, expected: bool(np.allclose(got, expected, rtol=0, atol=[1, 0.5])),
        mistakes={
            "The plot is a little kinder than the rule. What does κ² cost?": [12, 7],
            "Those are the digits lost. Subtract them from 16.": [5, 10],
            "The routes are swapped. It is forming the covariance that squares κ.": [6, 11],
            "Forming the covariance squares κ, so that route loses twice as many.": [11, 11],
            "Squaring doubles the digits lost. It does not halve the digits we have.": [11, 8],
        },
        hints=("Each factor of 10 in the error costs one digit. The errors are ε·κ and ε·κ².",),
        reasoning="κ = 10⁵ costs the SVD 5 of its 16 digits, and κ² = 10¹⁰ costs the other 10.",
    ),
    "svd_of_covariance": Prediction(
        right="b",
        mistakes={
            "a": "The SVD is accurate about the matrix it is handed. But is that matrix right?",
            "c": "The small variance is 10⁻¹⁸ of the large one. Does Σ hold any digit of it?",
        },
        hints=("Write out one entry of Σ. What is 1 + 10⁻¹⁸, to 16 digits?",),
        reasoning="The digits are lost when Σ is formed. No solver can get them back afterwards.",
    ),
    "axes_by_gram": Coding(
        right=axes_by_gram,
        same=up_to_sign,
        cases=[(Xc, p) for Xc, p in zip(_WIDE, [1, 2, 3], strict=True)],
        mistakes={
            "These are the eigenvectors of G, with n entries. Multiply by `Xc.T` to get axes.": (
                lambda Xc, p: _svd(Xc)[0][:, :p]
            ),
            "The directions are right, but their lengths are s. Divide by the singular values.": (
                lambda Xc, p: axes_by_gram(Xc, p) * _svd(Xc)[1][:p]
            ),
            "The eigenvalues of G are s². Divide by their square roots.": (
                lambda Xc, p: axes_by_gram(Xc, p) / _svd(Xc)[1][:p]
            ),
            "You divided by √λ, where λ = s²/n. Leave G undivided, so that you get s.": (
                lambda Xc, p: np.linalg.eigh(covariance(Xc))[1][:, ::-1][:, :p] * len(Xc) ** 0.5
            ),
            "Each column needs length 1, so give the norm an `axis=0`.": (
                lambda Xc, p: (
                    axes_by_gram(Xc, p) * _svd(Xc)[1][:p] / np.linalg.norm(_svd(Xc)[1][:p])
                )
            ),
            "These are the scores, U·S. The axes are Xcᵀ·U / s.": scores_by_svd,
            "You reversed the eigenvectors, but not their eigenvalues.": (
                lambda Xc, p: Xc.T @ _svd(Xc)[0][:, :p] / _svd(Xc)[1][:p][::-1]
            ),
            "These are the right axes in rising order. Put the best first.": (
                lambda Xc, p: axes_by_gram(Xc, p)[:, ::-1]
            ),
        },
        hints=(
            "Take `eigh` of `Xc @ Xc.T`, reverse, and keep p pairs. The eigenvalues are s².",
            "Then V = XcᵀU / s. Cut down to p columns before dividing: the last s is 0.",
        ),
        reasoning="Each axis is a weighted sum of the samples, with the weights in a column of U.",
    ),
    "low_rank": Coding(
        right=low_rank,
        cases=[(X, p) for X, p in zip(TABLES, [1, 2, 3], strict=True)],
        mistakes={
            "You centred A. The SVD of any table will do, so leave it as it is.": (
                lambda A, p: low_rank(A - A.mean(axis=0), p)
            ),
            "Those are the p columns of U·S. Multiply by the first p rows of Vᵀ.": (
                lambda A, p: A @ np.linalg.svd(A)[2][:p].T
            ),
            "The singular values are missing from between U and Vᵀ.": (
                lambda A, p: np.linalg.svd(A)[0][:, :p] @ np.linalg.svd(A)[2][:p]
            ),
            "NumPy returns Vᵀ, so take its first p rows, not its columns.": (
                lambda A, p: A @ np.linalg.svd(A)[2][:p].T @ np.linalg.svd(A)[2][:, :p].T
            ),
        },
        hints=("You need p columns of U, p singular values, and p rows of Vᵀ.",),
        reasoning="The scores U·S hold p numbers a row, and Vᵀ turns them back into d.",
    ),
}
