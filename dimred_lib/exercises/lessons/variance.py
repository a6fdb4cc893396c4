"""Lesson 01: variance along a line."""

import numpy as np

from ..inputs import TABLES, TRIANGLE, floats, table, unit_vector
from ..kinds import Calculation, Coding, Prediction


def variance_along(X: np.ndarray, u: np.ndarray) -> float:
    y = (X - X.mean(axis=0)) @ u
    return np.mean(y**2)


def covariance(X: np.ndarray) -> np.ndarray:
    Xc = X - X.mean(axis=0)
    return Xc.T @ Xc / len(X)


def feet_on_line(X: np.ndarray, v: np.ndarray) -> np.ndarray:
    mu = X.mean(axis=0)
    u = v / np.linalg.norm(v)
    y = (X - mu) @ u
    return mu + np.outer(y, u)


def _centred(X: np.ndarray) -> np.ndarray:
    return X - X.mean(axis=0)


EXERCISES = {
    "score_by_hand": Calculation(
        right=2.0,
        mistakes={
            "That is x·(3, 4), but (3, 4) has length 5. Divide it by its length first.": 10,
            "You divided (3, 4) by its squared length, 25. Divide by the length, 5.": 0.4,
            "That is ‖x‖, the distance to the point itself. Its foot is nearer.": 40**0.5,
            "Dividing by 3 + 4 makes the entries sum to 1. It is their squares that must.": 10 / 7,
            "That is the distance from x to the line. The score is measured along the line.": 6,
            "You paired the entries crosswise. Multiply first with first, second with second.": 3.6,
            "You lost a sign. A negative entry counts against the score.": 5.2,
        },
        hints=("The score is x·u, where u has length 1.", "The length of (3, 4) is √(9 + 16)."),
        reasoning="u = (3, 4)/5 = (0.6, 0.8), so x·u = 0.6 x₀ + 0.8 x₁ = 2.",
    ),
    "variance_along": Coding(
        right=variance_along,
        cases=[(TRIANGLE, floats(1, 0)), *[(X, unit_vector(X.shape[1])) for X in TABLES]],
        mistakes={
            "This is the variance about the origin. Centre X first.": (
                lambda X, u: np.mean((X @ u) ** 2)
            ),
            "`X.mean()` is one number for the whole table. Each column has its own: `axis=0`.": (
                lambda X, u: np.mean(((X - X.mean()) @ u) ** 2)
            ),
            "You divided by n − 1. In this course a variance is a plain mean: divide by n.": (
                lambda X, u: np.var(X @ u, ddof=1)
            ),
            "This is the sum of the squared scores. Divide by n to get their mean.": (
                lambda X, u: len(X) * np.var(X @ u)
            ),
            "This is the standard deviation. The variance is its square.": (
                lambda X, u: np.std(X @ u)
            ),
            "`X * u` multiplies entry by entry, and never adds up a row. Use `X @ u`.": (
                lambda X, u: np.mean((_centred(X) * u) ** 2)
            ),
            "`X * u` is still a table, not n scores. Project with `X @ u`.": lambda X, u: np.var(
                X * u
            ),
            "Centred scores always average to 0. Square them first, then take the mean.": (
                lambda X, u: 0.0
            ),
        },
        hints=(
            "There are three steps: centre, project, average the squares.",
            "`X.mean(axis=0)` is the mean row, and `Xc @ u` gives all n scores at once.",
        ),
        reasoning="Centred points have scores of mean 0, so their variance is their mean square.",
    ),
    "covariance": Coding(
        right=covariance,
        cases=[(X,) for X in TABLES],
        mistakes={
            "These are products about the origin. Centre X first.": lambda X: X.T @ X / len(X),
            "This is n times too large. Divide the sum by n.": (
                lambda X: _centred(X).T @ _centred(X)
            ),
            "You divided by n − 1, as `np.cov` does by default. We divide by n.": (
                lambda X: np.cov(X.T)
            ),
            "This is n × n: it compares rows. Σ compares columns, so transpose the first factor.": (
                lambda X: _centred(X) @ _centred(X).T / len(X)
            ),
            "`np.cov` expects one row a feature. Our rows are samples, and we divide by n.": (
                lambda X: np.cov(X)
            ),
            "`X.mean()` is one number for the whole table. Each column has its own: `axis=0`.": (
                lambda X: (X - X.mean()).T @ (X - X.mean()) / len(X)
            ),
        },
        hints=(
            "The result is d × d. Which product of an n × d matrix with itself has that shape?",
            "Entry (j, k) of `Xc.T @ Xc` is column j dotted with column k.",
        ),
        reasoning="`Xc.T @ Xc` sums the product of every pair of columns over the n rows, "
        "and dividing by n turns each sum into a mean.",
    ),
    "variance_from_sigma": Calculation(
        right=5.0,
        mistakes={
            "You left out the covariance. It adds 2·u₀·u₁·Σ₀₁.": 5.96,
            "The covariance counts twice, once as Σ₀₁ and once as Σ₁₀.": 5.48,
            "You have u₀ and u₁ swapped: 0.6² goes with Σ₀₀.": 8.08,
            "You added the entries of Σu. Take its dot product with u instead.": 8,
            "The two variances are weighted by u₀² and u₁², not by u₀ and u₁.": 8.44,
            "You lost the sign of the covariance.": 6.92,
        },
        hints=(
            "First find the vector Σu, then dot it with u.",
            "Σu = 0.6 × column 0 + 0.8 × column 1.",
        ),
        reasoning="0.6² Σ₀₀ + 2 × 0.6 × 0.8 Σ₀₁ + 0.8² Σ₁₁ = 5.",
    ),
    "skip_centring": Prediction(
        right="b",
        mistakes={
            "a": "The variance of the scores would not change, but their mean square is no longer "
            "their variance. It also counts how far their mean is from 0.",
            "c": "Nothing here favours the narrow direction. Which line gives every leaf a large "
            "score, when all of them are about 26 mm from the origin?",
        },
        hints=("Uncentred, the leaves sit near (24, 10). Which u makes all their scores large?",),
        reasoning="The mean square is the variance plus (μ·u)². Here that second term reaches 676 "
        "and the variance only 12, so the winning line points almost straight at the mean.",
    ),
    "double_u": Prediction(
        right="c",
        mistakes={
            "a": "The line is the same, but every score x·u has doubled.",
            "b": "The scores double. A variance is a mean of their squares.",
        },
        hints=("u appears twice in uᵀΣu.",),
        reasoning="(2u)ᵀΣ(2u) = 4·uᵀΣu, though neither the line nor the leaves have moved.",
    ),
    "feet_on_line": Coding(
        right=feet_on_line,
        cases=[(TRIANGLE, floats(2, 0)), (TRIANGLE, floats(3, 4)), (table(6, 3), floats(1, -2, 2))],
        mistakes={
            "v is not a unit vector. Divide it by its length first.": (
                lambda X, v: X.mean(axis=0) + np.outer(_centred(X) @ v, v)
            ),
            "The direction is used twice, to find the score and to walk it. Both need length 1.": (
                lambda X, v: X.mean(axis=0) + np.outer(_centred(X) @ v, v) / np.linalg.norm(v)
            ),
            "These are the feet of the centred points. Add the mean back.": (
                lambda X, v: np.outer(_centred(X) @ v, v) / (v @ v)
            ),
            "This line goes through the origin. Subtract the mean first, and add it back last.": (
                lambda X, v: np.outer(X @ v, v) / (v @ v)
            ),
            "You added the mean at the end, but did not subtract it before taking the scores.": (
                lambda X, v: X.mean(axis=0) + np.outer(X @ v, v) / (v @ v)
            ),
            "These are the scores. A foot is a point: start at the mean, and walk that far.": (
                lambda X, v: _centred(X) @ v / np.linalg.norm(v)
            ),
        },
        hints=(
            "Make a unit vector u, and find each point's score. Its foot is μ + score × u.",
            "`np.outer(y, u)` has `y[i] * u` as its row i.",
        ),
        reasoning="The foot is the best guess at a point that its one score allows. "
        "Lesson 02 measures how good that guess is.",
    ),
    "shift_the_cloud": Prediction(
        right="a",
        mistakes={
            "b": "The lengths are smaller now, but are they any less spread out?",
            "c": "Every length changes by the same amount. What does centring do with that?",
        },
        hints=("Work out the centred data before and after.",),
        reasoning="Centring removes any shift, so every score and every variance stays as it was.",
    ),
}
