"""Lesson 11: graph Laplacians and LPP."""

import numpy as np
import scipy.linalg

from ..compare import same_edges, same_line
from ..inputs import floats, table
from ..kinds import Calculation, Coding, Prediction


def alike_graph(values: np.ndarray, tolerance: float) -> np.ndarray:
    differences = values[:, None] - values
    return 1.0 * (abs(differences) < tolerance)


def laplacian(W: np.ndarray) -> np.ndarray:
    return np.diag(W.sum(axis=1)) - W


def eigenmap_of(W: np.ndarray, p: int) -> np.ndarray:
    from scipy.linalg import eigh

    D = np.diag(W.sum(axis=1))
    return eigh(D - W, D)[1][:, 1 : p + 1]


def lpp_axis(X: np.ndarray, W: np.ndarray) -> np.ndarray:
    from scipy.linalg import eigh

    Xc, D = X - X.mean(axis=0), np.diag(W.sum(axis=1))
    return eigh(Xc.T @ (D - W) @ Xc, Xc.T @ D @ Xc)[1][:, 0]


def weights(n: int) -> np.ndarray:
    """A connected graph on n points, with uneven degrees."""
    upper = np.triu(np.abs(table(n, n)) * (table(n, n) > n / 2), 2) + np.eye(n, k=1)
    return upper + upper.T


def _axes(X: np.ndarray, A: np.ndarray, B: np.ndarray, centre: bool = True) -> np.ndarray:
    X = X - centre * X.mean(axis=0)
    return scipy.linalg.eigh(X.T @ A @ X, X.T @ B @ X)[1]


def _degrees(W: np.ndarray) -> np.ndarray:
    return np.diag(W.sum(axis=1))


EXERCISES = {
    "cost_by_hand": Calculation(
        right=9,
        mistakes={
            "That counts each edge twice, as the sum over i and j does. The cost is half that.": 18,
            "The half is for a sum that meets each edge twice. You met each once.": 4.5,
            "Each edge needs both its weight and its difference squared.": 5,
            "That is the cost divided by yᵀy. Here we want the cost alone.": 0.9,
            "The weight multiplies the square. It is not squared itself.": 17,
        },
        hints=("Add up weight × (difference)² over the two edges.",),
        reasoning="1 × (1 − 0)² + 2 × (3 − 1)² = 9.",
    ),
    "laplacian": Coding(
        right=laplacian,
        cases=[(floats([0, 1, 0], [1, 0, 2], [0, 2, 0]),), (weights(6),)],
        mistakes={
            "The sign is the other way: degrees on the diagonal, minus the weights.": (
                lambda W: -laplacian(W)
            ),
            "The degrees go on the diagonal only. Wrap them in `np.diag`.": (
                lambda W: W.sum(axis=1) - W
            ),
            "A degree is the sum of the weights, not the number of edges.": (
                lambda W: _degrees(1.0 * (W > 0)) - W
            ),
            "I − W was LLE's matrix, whose rows of weights add up to 1. Here use the degrees.": (
                lambda W: np.eye(len(W)) - W
            ),
            "A degree is the sum of a row of W. It is not W's diagonal.": lambda W: -W,
        },
        hints=("The degrees are the row sums of W.",),
        reasoning="Every row of L adds up to zero, which is why a constant y costs nothing.",
    ),
    "zero_eigenvalues": Calculation(
        right=3,
        mistakes={
            "The constant is one. But each piece can take its own constant, at no cost.": 1,
            "That counts the eigenvalues that are not zero.": 9,
            "Count the overall constant too.": 2,
            "There is one for each piece, not for each point.": 12,
        },
        hints=("Which vectors y have no difference along any edge?",),
        reasoning="Each piece gives one: the vector that is 1 on that piece and 0 elsewhere.",
    ),
    "eigenmap_new_point": Prediction(
        right="c",
        mistakes={
            "a": "The eigenvectors have n entries, one for each old point. A new point has d.",
            "b": "Nothing in the method relates a coordinate to a point's features. They were "
            "used only to build the graph.",
        },
        hints=("What is the length of an eigenvector of L, and what do its entries stand for?",),
        reasoning="An eigenmap is a table, not a function. A new point needs a rule.",
    ),
    "eigenmap_of": Coding(
        right=eigenmap_of,
        same=same_line,
        cases=[(weights(5), 2), (weights(8), 3)],
        mistakes={
            "Column 0 is the constant, which puts everyone on one spot. Skip it.": (
                lambda W, p: scipy.linalg.eigh(laplacian(W), _degrees(W))[1][:, :p]
            ),
            "You fixed yᵀy, so a loner could hijack the axis. Hand `eigh` the degrees too.": (
                lambda W, p: scipy.linalg.eigh(laplacian(W))[1][:, 1 : p + 1]
            ),
            "Those stretch the springs most. We want the smallest eigenvalues.": (
                lambda W, p: scipy.linalg.eigh(laplacian(W), _degrees(W))[1][:, ::-1][:, :p]
            ),
            "That is one axis short. After the constant, take the columns `1 : p + 1`.": (
                lambda W, p: eigenmap_of(W, p - 1)
            ),
        },
        hints=("`eigh(L, D)` returns the eigenvectors as columns, cheapest first.",),
        reasoning="The cheapest is the constant, and the next p are the coordinates.",
    ),
    "lpp_axis": Coding(
        right=lpp_axis,
        same=lambda got, other: same_line(got, other) or same_line(abs(got), abs(other)),
        is_right=lambda g, X, W: same_line(g, lpp_axis(X, W)),
        cases=[(table(n, d), weights(n)) for n, d in [(5, 2), (8, 3), (12, 4)]],
        mistakes={
            "This is the roughest direction. LPP wants the smallest eigenvalue.": (
                lambda X, W: _axes(X, laplacian(W), _degrees(W))[:, -1]
            ),
            "You took a row. The eigenvectors are the columns.": (
                lambda X, W: _axes(X, laplacian(W), _degrees(W))[0]
            ),
            "There is no constant to skip here, since X is centred. Take the very first.": (
                lambda X, W: _axes(X, laplacian(W), _degrees(W))[:, 1]
            ),
            "Centre X first, or the mean passes for spread in XᵀDX.": (
                lambda X, W: _axes(X, laplacian(W), _degrees(W), centre=False)[:, 0]
            ),
            "You fixed ‖g‖ = 1, which favours any direction in which the data hardly vary. "
            "The constraint is gᵀXᵀDXg = 1.": (
                lambda X, W: np.linalg.eigh(X.T @ laplacian(W) @ X)[1][:, 0]
            ),
            "The constraint weights each point by its degree: XᵀDX, not XᵀX.": (
                lambda X, W: _axes(X, laplacian(W), np.eye(len(X)))[:, 0]
            ),
            "You weighted the mean by the degrees. Some papers do, but we use the plain one.": (
                lambda X, W: _axes(
                    X - np.average(X, 0, W.sum(1)), laplacian(W), _degrees(W), False
                )[:, 0]
            ),
        },
        hints=(
            "Centre X, and form the two d × d matrices XᵀLX and XᵀDX.",
            "`scipy.linalg.eigh(A, B)` solves Ag = λBg, smallest first.",
        ),
        reasoning="The first column has the smallest ratio: the smoothest direction.",
    ),
    "two_lanes": Prediction(
        right="a",
        mistakes={
            "b": "That direction has the larger denominator, but every edge is stretched along "
            "it. How much are the edges stretched across the lanes?",
        },
        hints=("In which direction do neighbours differ least?",),
        reasoning="Across the lanes the points differ, but neighbours do not. The ratio is near 0.",
    ),
    "alike_graph": Coding(
        right=alike_graph,
        same=same_edges,
        cases=[(floats(0, 1, 5, 2.5), 2), (table(8, 1)[:, 0], 0.55), (floats(3, 30, 4, 33), 3.5)],
        mistakes={
            "This is not symmetric. Take the absolute value of the difference.": (
                lambda values, tolerance: values[:, None] - values < tolerance
            ),
            "That joins the pairs that are far apart.": (
                lambda values, tolerance: 1 - alike_graph(values, tolerance)
            ),
            "Numbers are hardly ever equal, so this graph has no edges. Allow the tolerance.": (
                lambda values, tolerance: values[:, None] == values
            ),
            "Compare the difference itself with the tolerance, not its square.": (
                lambda values, tolerance: (values[:, None] - values) ** 2 < tolerance
            ),
        },
        hints=("`values[:, None] - values` is the table of all the differences.",),
        reasoning="An edge from a point to itself never stretches. The lesson will leave it out.",
    ),
    "factory_sensors": Prediction(
        right="a",
        mistakes={
            "b": "Its table would have 10¹² entries, and it needs old parts to place a new one.",
            "c": "It places a new part by searching the old ones, so it must keep them all.",
        },
        hints=("What does each method have to keep, in order to place a new part?",),
        reasoning="Only the linear method leaves a formula: a mean, and 200 weights for each axis.",
    ),
}
