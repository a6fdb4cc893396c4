"""Lesson 08: Isomap geodesics."""

import numpy as np
from scipy.spatial.distance import cdist

from ..inputs import floats, table
from ..kinds import Calculation, Coding, Prediction


def edge_table(Delta: np.ndarray, k: int) -> np.ndarray:
    rank = np.argsort(np.argsort(Delta, axis=1), axis=1)  # itself: 0
    joined = (rank <= k) | (rank <= k).T
    return np.where(joined, Delta, np.inf)


def shortest_paths(E: np.ndarray) -> np.ndarray:
    paths = E
    for stop in range(len(E)):
        via_stop = np.add.outer(paths[:, stop], paths[stop])
        paths = np.minimum(paths, via_stop)
    return paths


def _stops_innermost(E: np.ndarray) -> np.ndarray:
    for i, j in np.ndindex(E.shape):
        E[i, j] = np.min(E[i] + E[:, j])
    return E


def _near(Delta: np.ndarray, k: int) -> np.ndarray:
    return np.argsort(np.argsort(Delta, axis=1), axis=1) <= k


_CLOUDS = [
    floats([0], [1], [3], [7]),
    floats([0], [1], [3], [7], [15], [31]),
    np.sqrt(table(9, 3) + 9),
]
_ZIGZAG = floats([0], [1], [7], [3])  # its path does not visit the points in order
_CASES = [(cdist(X, X), k) for X, k in zip(_CLOUDS, [1, 2, 3], strict=True)]

EXERCISES = {
    "path_by_hand": Calculation(
        right=8,
        mistakes={
            "B–D–F has the fewest edges, but a route with more edges is shorter.": 9,
            "That is the number of edges. Add up their lengths.": 3,
            "B–C–D–F is a path, but not the shortest. Try going through E.": 10,
        },
        hints=("There are routes through D and through E. Add up each.",),
        reasoning="B–C–E–F is 2 + 4 + 2 = 8, against 9 for B–D–F.",
    ),
    "edge_table": Coding(
        right=edge_table,
        cases=_CASES,
        mistakes={
            "These edges run one way only. Join i and j if either is near the other.": (
                lambda Delta, k: np.where(_near(Delta, k), Delta, np.inf)
            ),
            "You joined only mutual neighbours. One of the two being near the other is enough.": (
                lambda Delta, k: np.where(_near(Delta, k) & _near(Delta, k).T, Delta, np.inf)
            ),
            "Each point's nearest is itself, so you kept only k − 1 others.": (
                lambda Delta, k: edge_table(Delta, k - 1)
            ),
            "`argsort` gives row numbers, not ranks. Use them as indices, or sort them again.": (
                lambda Delta, k: np.where((near := Delta.argsort(1) <= k) | near.T, Delta, np.inf)
            ),
            "A 0 would be a free short cut. Where there is no edge, put `np.inf`.": (
                lambda Delta, k: np.nan_to_num(edge_table(Delta, k), posinf=0)
            ),
            "The diagonal should be 0: it takes no walking to stay where you are.": (
                lambda Delta, k: edge_table(Delta, k) + np.diag(np.full(len(Delta), np.inf))
            ),
        },
        hints=(
            "`np.argsort(Delta, axis=1)[:, : k + 1]` lists each point and its k nearest.",
            "Fill those entries of an `np.inf` table, then take `np.minimum(E, E.T)`.",
        ),
        reasoning="Being among the nearest is not mutual, but a distance has to be symmetric.",
    ),
    "shortest_paths": Coding(
        right=shortest_paths,
        cases=[
            (edge_table(cdist(_ZIGZAG, _ZIGZAG), 1),),
            *[(edge_table(*case),) for case in _CASES],
        ],
        mistakes={
            "This allows only one stop on the way. Each round must build on the last.": (
                lambda E: (E[:, :, None] + E[None]).min(axis=1)
            ),
            "`paths[:, m] + paths[m, :]` adds two flat vectors. Make the first a column.": (
                lambda E: np.minimum(E, 2 * E.min(axis=0))
            ),
            "The loop over the stop m must be the outermost one.": _stops_innermost,
            "Nothing changed. `np.minimum` returns a new table, which you must keep.": lambda E: E,
        },
        hints=(
            "Loop over the stop m. The table of routes through m is a column plus a row.",
            "`paths[:, [m]] + paths[[m], :]` is n × n. Keep the entrywise minimum.",
        ),
        reasoning="After round m, the table is right for routes that stop only at 0 to m.",
    ),
    "bigger_k": Prediction(
        right="c",
        mistakes={
            "a": "Paths do get straighter, but only until one edge jumps between two layers.",
            "b": "It is worse than gradual. Every path that can use a short cut will use it.",
        },
        hints=("How many paths change when one bridge joins two layers?",),
        reasoning="A single edge between layers shortens a large share of all the paths.",
    ),
    "hole_in_sheet": Prediction(
        right="b",
        mistakes={
            "a": "The sheet is flat, but are the paths straight? Think of two points on opposite "
            "sides of the hole.",
            "c": "A path round the hole is longer than the straight line, never shorter.",
        },
        hints=("Paths cannot cross the hole.",),
        reasoning="Paths must go round, so the two sides seem farther apart than they are.",
    ),
    "coiled_wire": Prediction(
        right="a",
        mistakes={
            "b": "A sheet needs two. How many numbers does an ant on a wire need?",
            "c": "That is the room it is in, which PCA would report. Paths follow the wire.",
        },
        hints=("What do the distances along the wire become if you pull it straight?",),
        reasoning="Distances along a wire are those of points on a straight line.",
    ),
    "isomap_memory": Calculation(
        right=20,
        same=lambda got, expected: bool(np.allclose(got, expected, rtol=0.002, atol=0.005)),
        mistakes={
            "Each number takes 8 bytes.": 2.5,
            "That is in bytes. Divide by 10⁹.": 2e10,
            "That is for 4 bytes a number, or half the table. We keep all of it, at 8.": 10,
            "The table is n × n, whatever the number of features.": 0.012,
            "That is right in units of 2³⁰ bytes. Here a gigabyte is 10⁹.": 2e10 / 2**30,
            "A distance is one number, however many features it came from.": 600,
        },
        hints=("n² numbers of 8 bytes, and a gigabyte is 10⁹ bytes.",),
        reasoning="50,000² × 8 bytes = 20 GB. With 300 landmarks it is 0.12 GB.",
    ),
}
