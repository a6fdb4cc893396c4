"""Lesson 13: face recognition."""

import numpy as np
from scipy.spatial.distance import cdist

from ..inputs import floats, table
from ..kinds import Calculation, Coding, Prediction


def honest_score(validation: np.ndarray, test: np.ndarray) -> float:
    best = validation.argmax(axis=1)
    return test[np.arange(len(test)), best].mean()


def recognise(gallery: np.ndarray, people: np.ndarray, probes: np.ndarray) -> np.ndarray:
    steps = probes[:, None] - gallery
    distances = np.linalg.norm(steps, axis=2)
    return people[distances.argmin(axis=1)]


def standard_error_of_gap(a: np.ndarray, b: np.ndarray) -> float:
    return np.std(a - b, ddof=1) / np.sqrt(len(a))


EXERCISES = {
    "recognise": Coding(
        right=recognise,
        cases=[
            (floats([0, 0], [5, 5], [9, 0]), np.array([7, 3, 5]), floats([8, 1], [1, 1])),
            (table(9, 3), np.arange(9) // 2 + 10, table(6, 3)),
        ],
        mistakes={
            "Those are row numbers in the gallery. Look up whose rows they are.": (
                lambda gallery, people, probes: cdist(probes, gallery).argmin(axis=1)
            ),
            "That finds the nearest probe for each gallery image. Take the other axis.": (
                lambda gallery, people, probes: people[cdist(probes, gallery).argmin(axis=0)]
            ),
            "Those are the least alike. Use `argmin`.": (
                lambda gallery, people, probes: people[cdist(probes, gallery).argmax(axis=1)]
            ),
        },
        hints=("`cdist(probes, gallery)` has one row for each probe.",),
        reasoning="It names somebody for every probe, even a stranger. A real system also needs a "
        "distance beyond which it says “nobody I know”.",
    ),
    "one_split": Prediction(
        right="b",
        mistakes={
            "a": "How many probes separate the best methods?",
            "c": "Luck moves a gap by two or three probes. Is UDP within that of the leaders?",
        },
        hints=("There are only 200 probes.",),
        reasoning="The best methods are a probe or two apart, which is less than luck.",
    ),
    "standard_error_of_gap": Coding(
        right=standard_error_of_gap,
        cases=[(floats(90, 94, 98), floats(89, 92, 95)), (table(8, 2)[:, 0], table(8, 2)[:, 1])],
        mistakes={
            "That is the spread of one split's gap. For the mean of m splits, divide by √m.": (
                lambda a, b: np.std(a - b, ddof=1)
            ),
            "Here we do estimate from a sample, so use `ddof=1`.": (
                lambda a, b: np.std(a - b) / np.sqrt(len(a))
            ),
            "Subtract first. The two lists are paired: a hard split is hard for both.": (
                lambda a, b: np.sqrt((np.var(a, ddof=1) + np.var(b, ddof=1)) / len(a))
            ),
            "Divide by √m, not by m.": lambda a, b: np.std(a - b, ddof=1) / len(a),
            "`ddof=1` has used the m − 1 already. The mean is of m splits, so divide by √m.": (
                lambda a, b: np.std(a - b, ddof=1) / np.sqrt(len(a) - 1)
            ),
            "That is its square. Take the root.": lambda a, b: standard_error_of_gap(a, b) ** 2,
        },
        hints=("Take the differences, split by split. Then `np.std(…, ddof=1)` over √m.",),
        reasoning="A gap of less than about two standard errors could easily be luck.",
    ),
    "splits_needed": Calculation(
        right=80,
        same=lambda got, expected: bool(np.allclose(got, expected, rtol=0.03)),
        mistakes={
            "That makes the lead one standard error. We asked for two.": 20,
            "That is √m. Square it.": 8.93,
            "That is √m for one standard error. Ask for two, and then square.": 4.47,
            "Halving the standard error takes four times the splits, not twice.": 40,
        },
        hints=("The standard error must be 0.075, and it is 0.67/√m.",),
        reasoning="√m = 2 × 0.67/0.15, so m is about 80. Half the lead would need four times that.",
    ),
    "collapse_dimension": Calculation(
        right=80,
        mistakes={
            "That is the dimension that the images span. S_w loses one for each person.": 119,
            "That is n. Each person's residuals add up to zero.": 120,
            "That is the number of LDA axes, r − 1.": 39,
            "That is the figure for five images a person.": 160,
            "A lone photograph is its own mean, so it adds nothing to S_w.": 100,
            "The people with one photograph add nothing, but they take nothing away.": 60,
        },
        hints=("In how many directions can one person's photographs vary about their own mean?",),
        reasoning="Each person gives one direction fewer than photographs: n − r = 120 − 40 = 80.",
    ),
    "find_the_leak": Prediction(
        right="b",
        mistakes={
            "a": "That choice was made from the gallery alone, which is allowed.",
            "c": "The probes are changed, but each by itself. Nothing is learned from them.",
        },
        hints=("Which could not be done if the probes' names were sealed in an envelope?",),
        reasoning="To watch the score, they had to mark the probes for every setting.",
    ),
    "settle_it": Prediction(
        right="a",
        mistakes={
            "b": "Divide the mean of the differences by their standard error, and look again.",
            "c": "That would be a clear win. Winning often by one probe is not enough.",
        },
        hints=("The lead is `np.mean(a - b)`, and your function gives its standard error.",),
        reasoning="The lead is a third of a probe, which is well within luck.",
    ),
    "classic_recipe": Prediction(
        right="c",
        mistakes={
            "a": "More dimensions also give more ways to fit the gallery by accident.",
            "b": "That would be a mild overfit. What does whitening do to a nearly empty axis?",
            "d": "That is blind guessing. The accidental axes still hold a little of the face.",
        },
        hints=("At 161 the smallest eigenvalue of S_w is zero. What is it likely to be at 160?",),
        reasoning="S_w is only just invertible, and whitening divides by its tiniest eigenvalues.",
    ),
    "honest_score": Coding(
        right=honest_score,
        cases=[
            (floats([90, 94, 92], [95, 91, 93]), floats([96, 93, 95], [92, 91, 97])),
            (90 + np.sqrt(table(6, 4) + 20), 90 + table(6, 5)[:, 1:]),
        ],
        mistakes={
            "That chooses by the probes, which is peeking. Let `validation` choose.": (
                lambda validation, test: test.max(axis=1).mean()
            ),
            "The winner's validation score is lucky too. Report its score on the probes.": (
                lambda validation, test: validation.max(axis=1).mean()
            ),
            "Choose within each split. The other splits' galleries hold this one's probes.": (
                lambda validation, test: test[:, validation.mean(axis=0).argmax()].mean()
            ),
            "`test[:, best]` takes whole columns. Pair each row with its own choice.": (
                lambda validation, test: test[:, validation.argmax(axis=1)].mean()
            ),
            "Those are the m scores. Return their mean.": (
                lambda validation, test: test[np.arange(len(test)), validation.argmax(axis=1)]
            ),
        },
        hints=(
            "In each row, find the best column of one table, and look it up in the other.",
            "`test[np.arange(m), best]` takes entry `best[i]` from row i.",
        ),
        reasoning="The probes are looked at once a split, after the choice has been made.",
    ),
}
