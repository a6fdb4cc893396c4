"""Sparse graphs over the samples: their edges, weights and Laplacian."""

import numpy as np
from scipy.sparse import csr_array

from .checks import as_neighbour_count, as_positive, require_choice
from .neighbours import Links, NeighbourSearch
from .products import quadratic_form

LIGHTEST_EDGE = 1e-10  # a long edge is still an edge: its heat weight must not underflow to 0


def neighbour_links(
    search: NeighbourSearch,
    n_neighbors: object,
    radius: object = None,
    queries: np.ndarray | None = None,
    rough: bool = False,
) -> Links:
    """Links from each point (or query) to its k nearest points, or to all within the radius.

    Pass `rough` if it only matters which points are linked, and not how long the links are.
    """
    if radius is not None:
        reach = as_positive(radius, "radius")
        links = search.within(reach, search.points if queries is None else queries)
        other = (links.sources != links.targets) & (links.lengths <= reach + search.resolution)
        return Links(*(part[other] for part in links)) if queries is None else links
    k = as_neighbour_count(n_neighbors, len(search.points))
    return as_links(*search.nearest(k, queries, rough=rough))


def as_links(distances: np.ndarray, rows: np.ndarray, sources: np.ndarray | None = None) -> Links:
    """The m × k tables of a neighbour search, as a list of links."""
    sources = np.arange(len(rows)) if sources is None else sources
    return Links(np.repeat(sources, rows.shape[1]), rows.ravel(), distances.ravel())


def edge_lengths(links: Links, n: int, mutual: bool = False) -> csr_array:
    """The symmetric n × n graph with an edge wherever a link leads either way, or both if `mutual`.

    It stores each edge's length. A stored zero is an edge, between equal points.
    """
    i, j = np.minimum(links.sources, links.targets), np.maximum(links.sources, links.targets)
    pairs = i * n + j  # one number for each pair
    order = np.argsort(pairs)
    again = np.diff(pairs[order], prepend=-1) == 0  # the same pair, linked the other way
    kept = order[again if mutual else ~again]
    i, j = i[kept], j[kept]
    ends = np.concatenate([j, i], dtype=np.int32), np.concatenate([i, j], dtype=np.int32)
    return csr_array((np.tile(links.lengths[kept], 2), ends), shape=(n, n))


def heat_width(graph: csr_array, weights: object) -> float:
    """t in the weight exp(−length²/t): the mean squared edge length, or ∞ for weights of 1."""
    require_choice(weights, "weights", ("binary", "heat"))
    return float(np.mean(graph.data**2)) if weights == "heat" and graph.data.any() else np.inf


def weigh(graph: csr_array, width: float = np.inf) -> csr_array:
    """The weights W for a graph of edge lengths."""
    weights = np.maximum(np.exp(-(graph.data**2) / width), LIGHTEST_EDGE)
    return csr_array((weights, graph.indices, graph.indptr), shape=graph.shape)


def laplacian_of(W: csr_array) -> csr_array:
    """L = D − W, where the diagonal matrix D holds the row sums of W."""
    return _degrees(W) - W


def _degrees(W: csr_array) -> csr_array:
    places = np.arange(W.shape[0] + 1, dtype=W.indptr.dtype)
    return csr_array((W.sum(axis=1), places[:-1], places), shape=W.shape)


def graph_scatter(X: np.ndarray, W: csr_array) -> np.ndarray:
    """XᵀLX = ½ Σᵢⱼ wᵢⱼ (xᵢ − xⱼ)(xᵢ − xⱼ)ᵀ: the scatter (d × d) along the edges of a graph."""
    linked = np.flatnonzero(np.diff(W.indptr))  # only the rows with an edge count
    if len(linked) < len(X) / 2:
        X, W = X[linked], W[linked][:, linked]
    return quadratic_form(X, laplacian_of(W))


def degree_scatter(X: np.ndarray, W: csr_array) -> np.ndarray:
    """XᵀDX: the scatter (d × d) of centred X when each row counts as much as its degree."""
    return quadratic_form(X, _degrees(W))


def require_edges(W: csr_array, remedy: str) -> None:
    """Refuse a graph that says nothing."""
    if W.nnz == 0:
        raise ValueError(f"The graph has no edges. {remedy}")
