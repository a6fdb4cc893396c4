"""Lesson 00: why reduce dimensions."""

import numpy as np

from ..inputs import TABLES, floats, table
from ..kinds import Calculation, Coding, Prediction


def images_to_rows(images: np.ndarray) -> np.ndarray:
    return images.reshape(len(images), -1)


def selection_matrix(d: int, columns: list[int]) -> np.ndarray:
    return np.eye(d)[:, columns]


def nearest_row(X: np.ndarray, x: np.ndarray) -> int:
    squared_distances = ((X - x) ** 2).sum(axis=1)
    return int(squared_distances.argmin())


EXERCISES = {
    "images_to_rows": Coding(
        right=images_to_rows,
        cases=[(np.arange(12.0).reshape(2, 2, 3),), (table(5, 16).reshape(5, 4, 4),)],
        mistakes={
            "That strings all the images into one vector. Each needs a row of its own.": (
                lambda images: images.ravel()
            ),
            "Here each image is a column. In this course a sample is a row.": (
                lambda images: images_to_rows(images).T
            ),
            "The two sizes are swapped, so the rows cut across the images. n comes first.": (
                lambda images: images.reshape(-1, len(images))
            ),
            "Each row of this table is one row of pixels. It should be one whole image.": (
                lambda images: images.reshape(-1, images.shape[2])
            ),
            "This reads each image column by column. Read it row by row.": (
                lambda images: images.reshape(len(images), -1, order="F")
            ),
        },
        hints=(
            "`reshape` keeps the numbers in their order and changes only where the rows break.",
            "Ask for `len(images)` rows. A size of -1 means “as many as it takes”.",
        ),
        reasoning="One row an image, one column a pixel. Any order of the pixels would serve, "
        "as long as every image uses the same one.",
    ),
    "map_by_hand": Calculation(
        right=[3, -3],
        mistakes={
            "The first column of P holds halves: it takes the average, not the sum.": [6, -3],
            "Mind the signs in the second column of P: it is x₁ minus x₂.": [3, 3],
            "The last entry of P's second column is −1, so x₂ is subtracted.": [3, 7],
            "The two new features are in the order of P's columns.": [-3, 3],
        },
        hints=("Each column of P gives one new feature: dot it with x.",),
        reasoning="½ × 4 + ½ × 2 + 0 × 5 = 3, and 0 × 4 + 1 × 2 − 1 × 5 = −3.",
    ),
    "selection_matrix": Coding(
        right=selection_matrix,
        cases=[(3, [0, 2]), (4, [3, 1]), (6, [4, 0, 5])],
        mistakes={
            "This is p × d. For `X @ P` to work, P needs one row for each old feature.": (
                lambda d, columns: np.eye(d)[columns]
            ),
            "This sets the unwanted columns to zero but keeps all d. P should be d × p.": (
                lambda d, columns: np.diag(np.isin(np.arange(d), columns))
            ),
            "The columns should come out in the order in which they were asked for.": (
                lambda d, columns: np.eye(d)[:, sorted(columns)]
            ),
            "`P[columns] = 1` fills whole rows. Each column of P needs a single 1.": (
                lambda d, columns: np.isin(np.arange(d), columns)[:, None] * np.ones(len(columns))
            ),
        },
        hints=(
            "Which weights turn a row of X into just its entry j?",
            "Those weights are column j of the identity matrix, `np.eye(d)`.",
        ),
        reasoning="Selection is the linear map whose weights are all 0, but for a single 1 in each "
        "column. So the best extraction can never be worse than the best selection.",
    ),
    "nearest_row": Coding(
        right=nearest_row,
        cases=[
            (floats([0, 3], [2, 2], [-4, 4], [-9, 0]), floats(0, 0)),
            *[(X, X[::-1].mean(axis=0) + step) for X in TABLES for step in (0, 1)],
        ],
        mistakes={
            "That is the farthest row. Use `argmin`.": (
                lambda X, x: ((X - x) ** 2).sum(axis=1).argmax()
            ),
            "That is the distance to the nearest row. Return its row number.": (
                lambda X, x: np.linalg.norm(X - x, axis=1).min()
            ),
            "That is the smallest squared distance. Return where it occurs, with `argmin`.": (
                lambda X, x: ((X - x) ** 2).sum(axis=1).min()
            ),
            "That is the nearest row itself. Return its number.": (
                lambda X, x: X[nearest_row(X, x)]
            ),
            "You summed down the columns. A distance sums along a row: `axis=1`.": (
                lambda X, x: ((X - x) ** 2).sum(axis=0).argmin()
            ),
            "Without `axis=1` the norm of the whole table is one number, whose argmin is 0.": (
                lambda X, x: 0
            ),
            "That finds the smallest single entry. Sum along each row first.": (
                lambda X, x: ((X - x) ** 2).argmin()
            ),
            "Square the differences before you add them, or they cancel.": (
                lambda X, x: (X - x).sum(axis=1).argmin()
            ),
            "That is the distance along a street grid. Square the differences instead.": (
                lambda X, x: np.abs(X - x).sum(axis=1).argmin()
            ),
            "Square each difference before you add them up, or they cancel.": (
                lambda X, x: ((X - x).sum(axis=1) ** 2).argmin()
            ),
        },
        hints=("`X - x` subtracts x from every row.", "Square, sum with `axis=1`, then `argmin`."),
        reasoning="The square root can be skipped, as it does not change which distance is least.",
    ),
    "useless_columns": Prediction(
        right="c",
        mistakes={
            "a": "The extra columns have nothing to do with the species, so they cannot help.",
            "b": "The information is still there, but a distance adds up all the columns alike. "
            "It has no way to know which four matter.",
            "d": "Even a blind guess names one of three species rightly a third of the time.",
        },
        hints=("Of the 1,004 terms in a squared distance, how many depend on the species?",),
        reasoning="The four useful terms drown among a thousand random ones.",
    ),
}
