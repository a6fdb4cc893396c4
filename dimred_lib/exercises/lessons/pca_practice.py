"""Lesson 04: PCA in practice."""

import numpy as np

from ..inputs import TABLES, floats
from ..kinds import Coding, Prediction
from .variance import covariance


def axes_needed(eigenvalues: np.ndarray, share: float) -> int:
    kept = np.cumsum(eigenvalues) / np.sum(eigenvalues)
    return int(np.sum(kept < share)) + 1


def rebuild(X: np.ndarray, mu: np.ndarray, P: np.ndarray) -> np.ndarray:
    Y = (X - mu) @ P
    return mu + Y @ P.T


def standardise(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    spread = train.std(axis=0)
    spread[spread == 0] = 1  # a constant column has nothing to scale
    return (test - train.mean(axis=0)) / spread


def _safe_spread(X: np.ndarray, ddof: int = 0) -> np.ndarray:
    return np.where(X.std(axis=0) > 0, X.std(axis=0, ddof=ddof), 1)


def axes_that_pay(scores: np.ndarray, sigma: float) -> int:
    return int(np.sum(scores.var(axis=0) > 2 * sigma**2))


def _with_variances(*variances: float) -> np.ndarray:
    return np.outer([1, -1, 1, -1], np.sqrt(variances))


EXERCISES = {
    "axes_that_pay": Coding(
        right=axes_that_pay,
        cases=[
            (_with_variances(100, 40, 20, 12, 8.8), 3),
            (_with_variances(900, 400, 130, 80, 70, 55, 40, 30, 24), 5),
        ],
        mistakes={
            "These rows are noisy, so every variance includes σ² already. Ask more of it.": (
                lambda scores, sigma: np.sum(scores.var(axis=0) > sigma**2)
            ),
            "σ is a standard deviation. Compare a variance with σ².": (
                lambda scores, sigma: np.sum(scores.var(axis=0) > 2 * sigma)
            ),
            "It is the variances that add: σ² + σ², and not (σ + σ)².": (
                lambda scores, sigma: np.sum(scores.std(axis=0) > 2 * sigma)
            ),
            "Those are the verdicts on each axis. Count them.": (
                lambda scores, sigma: scores.var(axis=0) > 2 * sigma**2
            ),
        },
        hints=(
            "A column's variance is signal + σ². How much signal does an axis need?",
            "It needs more than σ² of signal.",
        ),
        reasoning="The signal must exceed σ², so signal and noise together must exceed 2σ².",
    ),
    "axes_needed": Coding(
        right=axes_needed,
        cases=[
            (floats(6, 3, 1), 0.8),
            (floats(6, 3, 1), 0.5),
            (floats(4, 2, 1, 1), 0.75),
            (floats(9, 5, 3, 2, 0.6, 0.4), 0.96),
        ],
        mistakes={
            "That is the position of the last axis needed. Positions start at 0, so add 1.": (
                lambda values, share: axes_needed(values, share) - 1
            ),
            "Reaching the share exactly is enough: “at least”, not “more than”.": (
                lambda values, share: np.sum(np.cumsum(values) / values.sum() <= share) + 1
            ),
            "Divide by the total first, so that you compare a share with a share.": (
                lambda values, share: np.sum(np.cumsum(values) < share) + 1
            ),
            "Eigenvalues are variances already. Do not square them.": (
                lambda values, share: axes_needed(values**2, share)
            ),
        },
        hints=(
            "`np.cumsum` gives the variance kept by 1, 2, 3, … axes.",
            "Count the running shares that fall short, and take one axis more.",
        ),
        reasoning="`PCA(0.9)` makes this same count for you.",
    ),
    "rebuild": Coding(
        right=rebuild,
        cases=[(X[:-1], X.mean(axis=0), np.linalg.eigh(covariance(X))[1][:, 1:]) for X in TABLES],
        mistakes={
            "The result is still centred. Add the mean back.": (
                lambda X, mu, P: (X - mu) @ P @ P.T
            ),
            "Subtract the mean before you project.": lambda X, mu, P: mu + X @ P @ P.T,
            "The axes run through the mean, not the origin: subtract it first, add it last.": (
                lambda X, mu, P: X @ P @ P.T
            ),
            "Use the `mu` that you are given. These rows may be new, with another mean.": (
                lambda X, mu, P: rebuild(X, X.mean(axis=0), P)
            ),
            "These are the scores. Multiply by `P.T` to come back to d dimensions.": (
                lambda X, mu, P: (X - mu) @ P
            ),
        },
        hints=("Go down with `P`, and come back with `P.T`.",),
        reasoning="P·Pᵀ drops each centred point onto the plane of the axes. It would be the "
        "identity only if every axis were kept.",
    ),
    "ninety_percent": Prediction(
        right="a",
        mistakes={
            "b": "The rule counts variance, and knows nothing of how the data were made. "
            "Add up the squares of 10, 3, 1, 1 and 1.",
            "c": "The noise has only 45 × 0.01 of variance, against more than 100 of signal.",
        },
        hints=("The variances are 100, 9, 1, 1 and 1, and there is 0.5 of noise in all.",),
        reasoning="The first axis holds 89% and the first two hold 97%, so the rule stops at 2.",
    ),
    "standardise": Coding(
        right=standardise,
        cases=[
            (floats([1, 10], [3, 50]), floats([2, 70], [5, 10])),
            (TABLES[2][:20], TABLES[2][20:]),
            (floats([1, 7], [5, 7]), floats([2, 7], [7, 9])),
        ],
        mistakes={
            "A constant column has spread 0, and you divided by it. Divide such a column by 1.": (
                lambda train, test: (test - train.mean(axis=0)) / train.std(axis=0)
            ),
            "Dividing by almost zero blows a constant column up. Divide such a column by 1.": (
                lambda train, test: (test - train.mean(axis=0)) / (train.std(axis=0) + 1e-8)
            ),
            "A column that was constant may vary in new rows. Centre it, do not zero it.": (
                lambda train, test: standardise(train, test) * (train.std(axis=0) > 0)
            ),
            "You used the test rows' own mean and spread. Both must come from `train`.": (
                lambda train, test: (test - test.mean(axis=0)) / test.std(axis=0)
            ),
            "You divided by the variance. Divide by its square root.": (
                lambda train, test: standardise(train, test) / _safe_spread(train)
            ),
            "You used n − 1 in the standard deviation. We divide by n.": (
                lambda train, test: (test - train.mean(axis=0)) / _safe_spread(train, ddof=1)
            ),
            "Each column needs its own mean and spread: `axis=0`.": (
                lambda train, test: (test - train.mean()) / train.std()
            ),
            "Adding a tiny number only hides the division by zero. Divide such a column by 1.": (
                lambda train, test: (test - train.mean(axis=0)) / (train.std(axis=0) + 1e-12)
            ),
        },
        hints=(
            "Take `mean(axis=0)` and `std(axis=0)` of `train`, and apply them to `test`.",
            "`np.where(spread == 0, 1, spread)` avoids dividing by zero.",
        ),
        reasoning="The mean and the spread are part of the fitted map, just as the axes are.",
    ),
    "standardise_pixels": Prediction(
        right="c",
        mistakes={
            "a": "The pixels share one unit already. Think about a pixel at the edge that is "
            "inked in only two of the 1,797 images.",
            "b": "Standardising changes Σ, and with it the axes. Which pixels gain the most?",
        },
        hints=("Every pixel ends up with variance 1, however rarely it held any ink.",),
        reasoning="Pixels that hardly vary are blown up until they count as much as the centre.",
    ),
    "fit_before_split": Prediction(
        right="b",
        mistakes={
            "a": "PCA uses no labels, but it does learn from the rows. Its axes lean towards "
            "every face that it was shown.",
            "c": "Axes fitted to a face can only be expected to suit that face better.",
        },
        hints=("With 300 faces and 100 axes, how much can one face bend the axes its way?",),
        reasoning="The test faces helped to choose the axes, so they are no longer a fair test.",
    ),
    "own_recipe": Prediction(
        right="c",
        mistakes={
            "a": "A mass in grams varies by hundreds, and a bill by a few millimetres.",
            "b": "That might be three axes, or one. How many does a picture have?",
            "d": "Splitting protects a score. She reports none, and wants to describe every bird.",
        },
        hints=("Ask the three questions in turn.",),
        reasoning="A picture has two axes, the units are unrelated, and nothing will be scored.",
    ),
    "read_the_biplot": Prediction(
        right="a",
        mistakes={
            "b": "They are farthest left, but drop them onto the arrow for bill depth.",
            "c": "They lie towards the tip of the arrow for bill depth, so their bills are deep.",
        },
        hints=("Extend the arrow for bill depth backwards, and drop each cluster onto it.",),
        reasoning="The arrow for bill depth points up and to the left, away from the Gentoos.",
    ),
}
