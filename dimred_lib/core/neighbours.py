"""The one neighbour search: exact, and blind to row order even among equal distances."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from .centring import EPS
from .resources import blocks, require_memory
from .row_order import dictionary_order
from .shortlist import shortlist

TREE_DIMENSIONS = 12  # above this, a k-d tree is slower than one matrix product


class Links(NamedTuple):
    """Pairs of points: link t leads from `sources[t]` to `targets[t]`, over `lengths[t]`."""

    sources: np.ndarray
    targets: np.ndarray
    lengths: np.ndarray


class NeighbourSearch:
    """Finds the rows of X (n × d) nearest to given points. X must not change meanwhile."""

    def __init__(self, X: np.ndarray) -> None:
        self.points, self._by_tree = np.ascontiguousarray(X), X.shape[1] <= TREE_DIMENSIONS
        columns = X.T.copy() if self._by_tree else X.T  # NumPy is slow along very short rows
        highest, lowest = columns.max(axis=1), columns.min(axis=1)
        self._reach = (highest - lowest).max() or 1.0
        # Distances closer than the error in the stored coordinates count as equal.
        sizes = np.maximum(highest, -lowest)[highest > lowest]
        self.resolution = 8 * EPS * float(np.linalg.norm(sizes))

    def nearest(
        self,
        k: int,
        queries: np.ndarray | None = None,
        among: np.ndarray | None = None,
        rough: bool = False,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Distances to, and row numbers of, each query's k nearest rows: both m × k, nearest first.

        `among` lists the rows that may be found. Without queries, those rows ask for their own
        neighbours, and none finds itself. Ties for the last place go by dictionary order.
        `rough` finds the same rows sooner, but of their distances only the zeros are exact.
        """
        pool = np.arange(len(self.points)) if among is None else among
        own, tree = queries is None, self._tree(among)
        asking, askers = (
            (self.points, pool) if queries is None else (queries, np.arange(len(queries)))
        )
        require_memory(len(askers), k, "Use fewer neighbours.", copies=6)
        distances, rows = np.empty((len(askers), k)), np.empty((len(askers), k), dtype=np.intp)
        pending, count = np.arange(len(askers)), k + own + (1 if tree else 3)
        while len(pending):  # ask again, for more, wherever a tie may reach past the candidates
            count, unsettled = min(count, len(pool)), []
            for block in blocks(len(pending), count if tree else count // 4, "Finding neighbours"):
                now = pending[block]
                if tree:
                    D, J = tree.query(asking[askers[now]], range(1, count + 1))
                    J, beyond = pool[J], D[:, -1].copy()
                else:
                    D, J, beyond = self._sift(queries, askers[now], among, k + own, count, rough)
                if own:
                    D[askers[now, None] == J] = np.inf
                distances[now], rows[now] = self._best(D, J, k)
                unsettled.append(now[beyond <= distances[now, -1] + 3 * self.resolution])
            pending = np.concatenate(unsettled) if count < len(pool) else pending[:0]
            count *= 2
        return distances, rows

    def within(self, radius: float, queries: np.ndarray) -> Links:
        """Links from each query to every row within the radius, and to its nearest in any case."""
        found, pending, k = [], np.arange(len(queries)), 16
        while len(pending):
            require_memory(len(pending), k, "Use a smaller radius.", copies=8)
            D, J = self.nearest(min(k, len(self.points)), queries[pending])
            inside = np.less_equal(D, radius + self.resolution)
            complete = ~inside[:, -1] | (k >= len(self.points))
            inside[:, 0] = True
            inside &= complete[:, None]
            found.append((pending[np.nonzero(inside)[0]], J[inside], D[inside]))
            pending, k = pending[~complete], 4 * k
        return Links(*map(np.concatenate, zip(*found, strict=True)))

    @cached_property
    def dictionary_place(self) -> np.ndarray:
        """Where each row comes in dictionary order."""
        return np.argsort(dictionary_order(self.points))

    def _best(self, D: np.ndarray, J: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        order = np.arange(len(D))[:, None], np.argsort(D, kind="stable")
        D, J = D[order], J[order]
        kth = D[:, k - 1 : k]
        level = abs(D - kth) <= self.resolution
        if len(tied := np.flatnonzero(level[:, k : k + 1])):
            rounded = np.where(level[tied], kth[tied], D[tied])
            places = self.dictionary_place[J[tied]]
            order = tied[:, None], np.lexsort((places, rounded))
            D[tied], J[tied] = D[order], J[order]
        return D[:, :k], J[:, :k]

    def _sift(
        self,
        queries: np.ndarray | None,
        askers: np.ndarray,
        among: np.ndarray | None,
        k: int,
        count: int,
        rough: bool,
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Distances to `count` near rows, those rows, and how near any other row can be.

        A distance is measured only if it matters. The others stay at their lower bounds.
        """
        # Single precision is twice as quick, and good enough unless we keep having to ask.
        rows = self._single if count < 3 * k + 9 else self._centred(self.points, np.float64)
        X = rows if among is None else rows[among]
        if queries is None:
            asking, Q = self.points, X if len(askers) == len(X) else rows[askers]
        else:
            asking = queries
            Q = self._centred(queries if len(askers) == len(queries) else queries[askers], X.dtype)
        low, high, J = shortlist(Q, X, count)
        D, J = self._reach * low, J if among is None else among[J]
        beyond = D[:, -1].copy()

        matters = self._reach * high[:, :k].max(axis=1, keepdims=True) + 2 * self.resolution >= D
        if rough:  # where only k rows are in the running, they have won
            matters &= matters[:, k:].any(axis=1, keepdims=True) | (D == 0)
        i, place = np.nonzero(matters)
        for block in blocks(len(i), 8 * X.shape[1]):  # small enough to stay in the cache
            pairs = i[block], place[block]
            steps = self.points[J[pairs]]
            steps -= asking[askers[pairs[0]]]
            D[pairs] = np.sqrt(np.vecdot(steps, steps))
        return D, J, beyond

    def _centred(self, X: np.ndarray, precision: Any) -> np.ndarray:
        """X about the points' mean, in a unit that suits any precision."""
        rows = np.empty(X.shape, precision)
        for block in blocks(len(X), 8 * X.shape[1]):
            offsets = X[block] - self._mean
            # Pulling in a query so far out only understates its distances, and leaves all in doubt.
            offsets.clip(-1e15 * self._reach, 1e15 * self._reach, out=offsets)
            np.divide(offsets, self._reach, out=rows[block])
        return rows

    def _tree(self, among: np.ndarray | None) -> KDTree | None:
        if not self._by_tree:
            return None
        return self._whole_tree if among is None else _tree_of(self.points[among])

    @cached_property
    def _whole_tree(self) -> KDTree:
        return _tree_of(self.points)

    @cached_property
    def _single(self) -> np.ndarray:
        return self._centred(self.points, np.float32)

    @cached_property
    def _mean(self) -> np.ndarray:
        return self.points.mean(axis=0)


def _tree_of(X: np.ndarray) -> KDTree:
    return KDTree(X, leafsize=24, balanced_tree=False)  # quicker to build, and as quick to ask
