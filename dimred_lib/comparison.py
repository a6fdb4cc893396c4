"""Run any method on any table under the same rules, and score its picture."""

import time
import warnings
from dataclasses import dataclass

import numpy as np

from . import (
    LDA,
    LLE,
    LPP,
    LSA,
    MFA,
    PCA,
    UDP,
    ClassicalMDS,
    Isomap,
    KernelLDA,
    KernelPCA,
    LaplacianEigenmaps,
)
from .core.centring import centre
from .core.estimator import Estimator
from .metrics import (
    charges,
    continuity,
    nearest_neighbour_accuracy,
    neighbours_kept,
    trustworthiness,
)

KINDS = [
    PCA,
    LSA,
    ClassicalMDS,
    KernelPCA,
    LLE,
    Isomap,
    LaplacianEigenmaps,
    LPP,
    UDP,
    LDA,
    KernelLDA,
    MFA,
]
METHODS = {kind.__name__: kind for kind in KINDS}
MANY_ROWS = 2000  # beyond this, methods use landmarks, and scores come from this many rows
LANDMARKS = 300


@dataclass(frozen=True, eq=False)
class Trial:
    """One method's embedding Y (n × p) and scores, or its `failure`."""

    name: str
    Y: np.ndarray | None = None
    failure: str = ""
    trustworthiness: float = np.nan
    continuity: float = np.nan
    accuracy: float = np.nan  # nearest neighbour, on a third of the rows, in a fit without them
    seconds: float = np.nan
    kept: float = np.nan  # the share of the neighbours


def standardised(X: np.ndarray) -> np.ndarray:
    """X (n × d) with every column at mean 0 and, unless it is constant, at variance 1."""
    centred, _ = centre(X)
    spread = centred.std(axis=0)
    return centred / np.where(spread > 0, spread, 1)


def try_method(
    name: str,
    X: np.ndarray,
    labels: np.ndarray | None,
    n_neighbors: int = 10,
    n_axes: int | None = 2,
) -> Trial:
    """Fit the named method for a picture. If it refuses the data or warns, the trial says why."""
    model = METHODS[name](n_axes)
    if model._needs_labels and labels is None:
        return Trial(name, failure="This method needs labels.")
    settings = {
        "n_neighbors": n_neighbors,
        "n_landmarks": LANDMARKS if len(X) > MANY_ROWS else None,
    }
    model.set_params(**{k: v for k, v in settings.items() if k in model.get_params()})
    two_classes = name.endswith("LDA") and labels is not None and len(set(labels)) == 2
    model.set_params(n_components=1 if two_classes or X.shape[1] == 1 else n_axes)

    some, k = _scored_rows(len(X))
    with warnings.catch_warnings(action="error", category=UserWarning):
        try:
            start = time.perf_counter()
            Y = model.fit_transform(X, labels)
            seconds = time.perf_counter() - start
            scores = trustworthiness(X[some], Y[some], k), continuity(X[some], Y[some], k)
        except (ValueError, UserWarning) as refusal:
            return Trial(name, failure=str(refusal))
        accuracy = np.nan if labels is None else _held_out_accuracy(model, X, labels)
    return Trial(name, Y, "", *scores, accuracy, seconds, neighbours_kept(X[some], Y[some], k))


def charged_rows(X: np.ndarray, Y: np.ndarray, lost: bool) -> tuple[np.ndarray, np.ndarray]:
    """The rows of Y that a trial scores, and each one's charge for false or `lost` neighbours."""
    some, k = _scored_rows(len(X))
    return Y[some], charges(Y[some], X[some], k) if lost else charges(X[some], Y[some], k)


def _shuffled(n: int) -> np.ndarray:
    return np.random.default_rng(0).permutation(n)


def _scored_rows(n: int) -> tuple[np.ndarray, int]:
    """Which of n rows are scored, and for how many neighbours."""
    return np.sort(_shuffled(n)[:MANY_ROWS]), min(10, (n - 1) // 2)


def _held_out_accuracy(model: Estimator, X: np.ndarray, labels: np.ndarray) -> float:
    test, train = np.split(_shuffled(len(X)), [len(X) // 3])
    try:
        known = model.fit_transform(X[train], labels[train])
    except ValueError, UserWarning:  # with fewer rows, a graph may fall apart
        return np.nan
    return nearest_neighbour_accuracy(known, labels[train], model.transform(X[test]), labels[test])
