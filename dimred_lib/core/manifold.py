"""The footing of LLE, Isomap and eigenmaps: distinct points, joined into one piece."""

from bisect import bisect_left

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from .centring import require_spread
from .graphs import as_links, neighbour_links
from .neighbours import Links, NeighbourSearch
from .row_order import distinct_rows

MOST_LINKS_TO_TRY = 2_000_000  # so that a refusal is quick


class Manifold:
    """The m distinct rows of X (n × d), with links to their neighbours.

    Equal rows count as one point, or they would use up each other's neighbours.
    `copy_of` (n,) says which of the `points` each row of X is. For `rough`, see `neighbour_links`.
    """

    def __init__(
        self, X: np.ndarray, n_neighbors: object, radius: object = None, rough: bool = False
    ) -> None:
        require_spread(X)
        distinct, self.copy_of = distinct_rows(X)
        self.search = NeighbourSearch(X[distinct])
        self.points, self.size = self.search.points, len(distinct)
        self.n_neighbors, self.radius, self.rough = n_neighbors, radius, rough
        self.links = self.links_from(None)
        if (piece_of := self._pieces(self.links)).any():
            raise ValueError(self._complaint(piece_of[self.copy_of]))

    def links_from(self, queries: np.ndarray | None) -> Links:
        """Links from new points (or the old, for None) to their neighbours."""
        return neighbour_links(self.search, self.n_neighbors, self.radius, queries, self.rough)

    def anchors(self) -> np.ndarray:
        """The most linked-to point of each group that no link leads out of: usually just one."""
        group_of = self._pieces(self.links, "strong")
        i, j, _ = self.links
        by_popularity = np.argsort(-np.bincount(j, minlength=self.size), kind="stable")
        groups, first = np.unique(group_of[by_popularity], return_index=True)
        starts_in, ends_in = group_of[i], group_of[j]
        closed = ~np.isin(groups, starts_in[starts_in != ends_in])
        return by_popularity[first][closed]

    def _pieces(self, links: Links, connection: str = "weak") -> np.ndarray:
        graph = csr_array((np.ones(len(links.sources)), links[:2]), shape=(self.size, self.size))
        return connected_components(graph, connection=connection)[1]

    def _complaint(self, piece_of: np.ndarray) -> str:
        by_count = self.radius is None
        setting = f"n_neighbors={self.n_neighbors}" if by_count else f"radius={self.radius:g}"
        most = min(self.size - 1, max(32, MOST_LINKS_TO_TRY // self.size))
        joining = self._smallest_joining(most)
        remedy = (
            f"The smallest n_neighbors that joins them is {joining}"
            if joining
            else f"Even n_neighbors={most} does not join them"
        )
        return (
            f"With {setting} the neighbour graph falls into {pieces_in_words(piece_of)}, and "
            "nothing says how they lie relative to each other. "
            f"{remedy}{'' if by_count else ' (with radius=None), or raise the radius'}. "
            "You can also embed each piece alone."
        )

    def _smallest_joining(self, most: int) -> int | None:
        def joined(D: np.ndarray, J: np.ndarray, k: int) -> bool:
            return not self._pieces(as_links(D[:, :k], J[:, :k])).any()

        k = min(32, most)
        while not joined(*(found := self.search.nearest(k)), k):
            if k == most:
                return None
            k = min(4 * k, most)
        k = bisect_left(range(k), True, lo=1, key=lambda fewer: joined(*found, fewer))
        # A search for just k may settle ties otherwise than the longer list did.
        while not joined(*self.search.nearest(k), k):
            k += 1
        while k > 1 and joined(*self.search.nearest(k - 1), k - 1):
            k -= 1
        return k


def pieces_in_words(piece_of: np.ndarray) -> str:
    """For an error message: "2 pieces, of sizes (50, 100)"."""
    sizes = np.sort(np.bincount(piece_of)).tolist()
    listed = ", ".join(map(str, sizes if len(sizes) <= 8 else ["…", *sizes[-8:]]))
    return f"{len(sizes)} pieces, of sizes ({listed})"


def keep_known_points(Y_new: np.ndarray, links: Links, Y: np.ndarray) -> np.ndarray:
    """Y_new, except that a new point equal to an old one gets that point's place in Y."""
    known = links.lengths == 0
    Y_new[links.sources[known]] = Y[links.targets[known]]
    return Y_new
