"""Lesson 15: choosing a method."""

import numpy as np
from scipy.spatial.distance import cdist

from ... import neighbour_graph
from ..inputs import floats
from ..kinds import Calculation, Coding, Prediction


def crossing_links(X: np.ndarray, island: np.ndarray, k: int) -> int:
    steps = X[:, None] - X
    distances = np.linalg.norm(steps, axis=2)
    nearest = np.argsort(distances, axis=1)[:, 1 : k + 1]
    return int(np.sum(island[nearest] != island[:, None]))


def neighbours_kept(X: np.ndarray, Y: np.ndarray, k: int) -> float:
    def near(A: np.ndarray) -> np.ndarray:
        distances = np.linalg.norm(A[:, None] - A, axis=2)
        rank = np.argsort(np.argsort(distances, axis=1), axis=1)
        return (rank >= 1) & (rank <= k)

    return (near(X) & near(Y)).sum() / (len(X) * k)


def _lists(A: np.ndarray, k: int) -> np.ndarray:
    return np.argsort(cdist(A, A))[:, 1 : k + 1]


_CLOUD = np.random.default_rng(0).uniform(size=(12, 4))  # no two distances tie

EXERCISES = {
    "neighbours_kept": Coding(
        right=neighbours_kept,
        cases=[
            (floats([0], [1], [3], [7], [15]), floats([0], [15], [3], [1], [7]), 2),
            (_CLOUD, _CLOUD[:, :1], 2),
            (_CLOUD, _CLOUD[:, :2], 3),
        ],
        mistakes={
            "Every point is its own nearest in both. Leave it out.": (
                lambda X, Y, k: (neighbours_kept(X, Y, k - 1) * (k - 1) + 1) / k
            ),
            "You counted each point as its own neighbour, which makes k + 1. Leave it out.": (
                lambda X, Y, k: neighbours_kept(X, Y, k) + 1 / k
            ),
            "You compared the two lists place by place. A neighbour may move within the list.": (
                lambda X, Y, k: np.mean(_lists(X, k) == _lists(Y, k))
            ),
            "That is the mean number kept. Divide by k to get a share.": (
                lambda X, Y, k: k * neighbours_kept(X, Y, k)
            ),
            "Column 0 of `argsort` is the point itself, so the k nearest are `1 : k + 1`.": (
                lambda X, Y, k: neighbours_kept(X, Y, k - 1) * (k - 1) / k
            ),
            "`np.isin` looks in the whole table. Compare each point's two lists on their own.": (
                lambda X, Y, k: np.isin(_lists(X, k), _lists(Y, k)).mean()
            ),
        },
        hints=(
            "Make a true-or-false table `near` for each of X and Y, and combine them with `&`.",
        ),
        reasoning="This score is the same both ways round, so it cannot tell tearing from folding.",
    ),
    "fold_or_tear": Prediction(
        right="a",
        mistakes={
            "b": "Both fall. But squashing never moves two points apart. What it does is bring "
            "strangers together.",
            "c": "True neighbours may slip down a place or two. But how false can a false one be?",
        },
        hints=("Which happens when two layers land on each other: false friends, or lost ones?",),
        reasoning="Folding creates false neighbours, and tearing loses true ones.",
    ),
    "pretty_picture": Prediction(
        right="c",
        mistakes={
            "a": "A method can draw a striking shape, and leave out most of what the table holds.",
            "b": "Looks cannot vouch for that. Would a misleading picture look any different?",
            "d": "It might be so, but the real thing could give just the same picture.",
        },
        hints=("Every method always returns a picture, whatever it is given.",),
        reasoning="Only a test can say: against the table, or on rows that were held out.",
    ),
    "perfect_score": Prediction(
        right="c",
        mistakes={
            "a": "A fold brings strangers together, and T would have shown it.",
            "b": "All 50,000 give the same line, only longer. Look at how long it is.",
            "d": "Then the columns would rise and fall together. Print a few rows.",
        },
        hints=("The line is 1,000 long, and there are 1,000 rows.",),
        reasoning="Column 0 counts the rows, and beside it the sensors hardly vary.",
    ),
    "method_or_axes": Prediction(
        right="b",
        mistakes={
            "a": "All twelve must squeeze the garments into a plane. How much room is there?",
            "c": "Look at the shares kept. How far does the best of the twelve stand above PCA?",
        },
        hints=("Recall the necklace. No cleverness could put it on a line, but a plane holds it.",),
        reasoning="The garments vary in many ways at once, and no flat picture has room for them.",
    ),
    "trust_by_hand": Calculation(
        right=13 / 15,
        mistakes={
            "That is the total charge. Divide by the worst possible, 15, and take it from 1.": 2,
            "That is the share of the worst charge. T is one less that.": 2 / 15,
            "That is the share of neighbours kept. Charge each false one by its true rank.": 0.8,
            "Rank E as seen from D: in the data, C and B are nearer to D than E is.": 14 / 15,
            "One point does get a new nearest neighbour. Look at D.": 1,
        },
        hints=(
            "Only D has a different nearest neighbour in the picture.",
            "In the data, D is 3 from C, 4 from B and 4.5 from E. The worst total is 5 × 3.",
        ),
        reasoning="D's nearest is now E, truly its 3rd. The charge is 2, so T = 1 − 2/15 = 0.87.",
    ),
    "penguin_report": Prediction(
        right="b",
        mistakes={
            "a": "The stripes come from one column that does not describe a bird. Drop it.",
            "c": "Three colours need not be three groups. Drop the year, and count the pieces.",
            "d": "If PCA had torn them, links would cross the gap. What did Isomap's refusal say?",
        },
        hints=("Drop the year, choose Isomap, and read how many pieces its graph has.",),
        reasoning="No bird's ten nearest cross the gap round the Gentoos. The other two touch.",
    ),
    "phone_app": Prediction(
        right="d",
        mistakes={
            "a": "It keeps the most neighbours, but what does it need to place a new point?",
            "c": "It places a new point by its distances to the whole catalogue.",
            "b": "That is for naming the garments. It keeps only 12% of their neighbours.",
        },
        hints=("Strike out the methods that need the training set. Then rank for neighbours.",),
        reasoning="It leaves a formula, and keeps twice as many neighbours as LDA does. "
        "UDP leaves one too, and is the rival to test next, on new garments.",
    ),
    "read_the_scores": Prediction(
        right="c",
        mistakes={
            "a": "A tear hurts only the few points along it. Would C notice one?",
            "b": "Both scores use only ranks, so neither says anything about sizes.",
        },
        hints=("If a picture were cut in two, how many points would lose a neighbour?",),
        reasoning="T vouches for what looks close. An average can hide a clean tear.",
    ),
    "spring_steps": Calculation(
        right=[3, 4 * np.pi**2],
        same=lambda got, expected: bool(np.allclose(got, expected, rtol=0.02)),
        mistakes={
            "Those are upside down. LPP divides the steps by the variance.": [1 / 3, 0.0253],
            "Those are the mean squared steps. Divide each by its variance.": [1, 19.74],
            "You multiplied by the variances. Divide by them.": [1 / 3, 9.87],
            "The sine has only half of (2πh)², as the cosine has the rest.": [3, 78.96],
            "Square the step round the circle: (2π)², and then halve it.": [3, 6.28],
            "Both are right, but give u's first.": [39.48, 3],
        },
        hints=("The mean squared steps are h² for u, and ½ (2πh)² for the sine.",),
        reasoning="1 ÷ ⅓ = 3, and 2π² ÷ ½ = 39.5. LPP takes the smaller, which is u.",
    ),
    "second_mystery": Prediction(
        right="b",
        mistakes={
            "a": "Then a ring would have torn the crossing apart. Does any ring lose neighbours?",
            "c": "If it had two ends, some picture would be an open curve with a perfect C.",
            "d": "With separate groups the neighbour graph would be in pieces.",
        },
        hints=("Find the pictures with the best T and C together, and believe what they share.",),
        reasoning="The pictures that keep the neighbours are rings. PCA's crossings are folds.",
    ),
    "crossing_links": Coding(
        right=crossing_links,
        cases=[
            (floats([0], [1], [3], [7], [15]), np.array([0, 0, 0, 1, 1]), 2),
            (_CLOUD, _CLOUD[:, 0] > 0.5, 3),
        ],
        mistakes={
            "Those are the links that stay on their own island.": (
                lambda X, island, k: len(X) * k - crossing_links(X, island, k)
            ),
            "That is a share, and a tear hides in an average. Count the links.": (
                lambda X, island, k: crossing_links(X, island, k) / (len(X) * k)
            ),
            "Each row's nearest is itself, so the k nearest are `1 : k + 1`.": (
                lambda X, island, k: crossing_links(X, island, k - 1)
            ),
            "Each row's list is its own, so a pair that list each other count twice.": (
                lambda X, island, k: crossing_links(X, island, k) / 2
            ),
            "Do not halve it. A link has a direction, and each row has k of its own.": (
                lambda X, island, k: crossing_links(X, island, k) // 2
            ),
            "That graph has each link both ways. Count only each row's own k nearest.": (
                lambda X, island, k: (
                    (neighbour_graph(X, k).toarray() > 0) & (island[:, None] != island)
                ).sum()
            ),
            "That counts each pair once. A link that both ends ask for counts twice.": (
                lambda X, island, k: (
                    np.triu(neighbour_graph(X, k).toarray()) * (island[:, None] != island)
                ).sum()
            ),
            "That counts the rows with a crossing link. Count the links themselves.": (
                lambda X, island, k: (island[_lists(X, k)] != island[:, None]).any(axis=1).sum()
            ),
        },
        hints=("List the neighbours in an n × k table. `island[table]` gives their islands.",),
        reasoning="The neighbours come from the table, so no picture can hide them.",
    ),
}
