"""LPP, UDP and MFA against the papers' sums, and `graph_embedding` against every method."""

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

import dimred_lib as dl
from dimred_lib import graph_embedding


@pytest.fixture(params=[4, 14], ids=["tree", "product"])
def data(request, gaussian):
    y = np.repeat([0, 1, 2], [50, 27, 3])
    X = gaussian(80, request.param) * np.linspace(1, 2, request.param) + y[:, None]
    return X - X.mean(axis=0), y


def is_neighbour(X, k):
    return np.argsort(np.argsort(cdist(X, X))) <= k


def pair_sum(X, W):
    return sum(W[i, j] * np.outer(X[i] - X[j], X[i] - X[j]) for i, j in np.ndindex(W.shape)) / 2


def test_lpp(data, assert_same_picture):
    X, _ = data
    W = (is_neighbour(X, 10) | is_neighbour(X, 10).T) - np.eye(80)
    spread = sum(W[i].sum() * np.outer(X[i], X[i]) for i in range(80))
    values, axes = scipy.linalg.eigh(pair_sum(X, W), spread)
    lpp = dl.LPP().fit(X + 5)
    assert_same_picture(lpp.components_.T, axes[:, :2])
    assert_allclose(lpp.eigenvalues_, values[:2])


def test_udp(data, assert_same_picture):
    X, _ = data
    H = 1.0 * (is_neighbour(X, 10) & is_neighbour(X, 10).T)
    values, axes = scipy.linalg.eigh(pair_sum(X, 1 - H) / 80**2, pair_sum(X, H) / 80**2)
    udp = dl.UDP().fit(X)
    assert_same_picture(udp.components_.T, axes[:, :-3:-1])
    assert_allclose(udp.eigenvalues_, values[:-3:-1])


def test_mfa(data, assert_same_picture):
    X, y = data
    D, W, penalty = cdist(X, X), np.zeros((80, 80)), np.zeros((80, 80))
    for i in range(80):
        for _, j in sorted((D[i, j], j) for j in range(80) if y[j] == y[i] and j != i)[:5]:
            W[i, j] = W[j, i] = 1
    for c in range(3):
        for _, i, j in sorted((D[i, j], i, j) for i, j in np.ndindex(80, 80) if y[i] == c != y[j])[
            :20
        ]:
            penalty[i, j] = penalty[j, i] = 1
    assert_array_equal([graph.toarray() for graph in dl.mfa_graphs(X, y)], [W, penalty])
    values, axes = scipy.linalg.eigh(pair_sum(X, penalty), pair_sum(X, W))
    mfa = dl.MFA(3).fit(X, y)
    assert_same_picture(mfa.components_.T, axes[:, :-4:-1])
    assert_allclose(mfa.eigenvalues_, values[:-4:-1])


@pytest.mark.parametrize("kind", [dl.LPP, dl.UDP, dl.MFA])
def test_no_connected_graph_is_needed(kind, iris, gaussian):
    assert kind().fit(iris.X, iris.labels).shrinkage_ == 0
    y = np.repeat([0, 1], 40)
    Y = kind(1).fit_transform(np.c_[100 * y, gaussian(80, 2)], y)
    assert abs(np.corrcoef(Y[:, 0], y)[0, 1]) > 1 - 1e-6


@pytest.mark.parametrize("kind", [dl.LPP, dl.UDP, dl.MFA])
def test_copied_rows_in_any_order(kind, half_pipe):
    X = np.repeat(half_pipe(50), 3, axis=0)
    y, order = X[:, 0] > 0, np.random.default_rng(0).permutation(150)
    assert_allclose(kind().fit_transform(X[order], y[order]), kind().fit_transform(X, y)[order])


def test_graphs_that_say_nothing(iris):
    with pytest.raises(ValueError, match=r"no edges.*radius"):
        dl.LPP(radius=1e-3).fit(iris.X[:50])
    with pytest.raises(ValueError, match="Every pair is local"):
        dl.UDP(n_neighbors=9).fit(iris.X[:10])


def test_every_method_is_a_graph_embedding(data, assert_same_picture):
    X, y = data
    everyone, near = np.full((80, 80), 1 / 80), dl.neighbour_graph(X)
    classmates = (y[:, None] == y) / np.bincount(y)[y]
    weights, mutual = dl.lle_weights(X), dl.neighbour_graph(X, mutual=True)
    for method, found in [
        (dl.PCA(2), graph_embedding(0 * everyone, everyone, X=X, shrinkage=1)),
        (dl.PCA(2), graph_embedding(X @ X.T, everyone)),
        (dl.LDA(), graph_embedding(classmates, everyone, X=X)),
        (dl.KernelLDA(), graph_embedding(classmates, everyone - classmates, X=X, kernel="rbf")),
        (dl.KernelPCA(), graph_embedding(0 * everyone, everyone, X=X, kernel="rbf", shrinkage=1)),
        (dl.LLE(), graph_embedding(weights + weights.T - weights.T @ weights, everyone)),
        (
            dl.Isomap(),
            graph_embedding(dl.double_centre(-(dl.geodesic_distances(X) ** 2) / 2), everyone),
        ),
        (dl.LaplacianEigenmaps(), graph_embedding(near)),
        (dl.LPP(), graph_embedding(near, X=X)),
        (dl.UDP(), graph_embedding(mutual, 1 - mutual.toarray(), X=X)),
        (dl.MFA(), graph_embedding(*dl.mfa_graphs(X, y), X=X)),
    ]:
        assert_same_picture(found.embedding, method.fit_transform(X, y))
        if found.transform:
            assert_same_picture(found.transform(X + 0.3), method.transform(X + 0.3))


def test_a_negative_cost_is_refused_with_a_remedy_that_works(data):
    X, _ = data
    G = dl.double_centre(-(dl.geodesic_distances(X) ** 2) / 2)
    everyone = np.full((80, 80), 1 / 80)
    with pytest.raises(ValueError, match="add a multiple of the penalty graph"):
        graph_embedding(G, everyone, X=X)
    found = graph_embedding(G + 2 * np.linalg.norm(G) * everyone, everyone, X=X)
    best = X @ scipy.linalg.eigh(-X.T @ G @ X, X.T @ X)[1][:, :2]
    assert_allclose(np.abs(found.embedding / np.linalg.norm(found.embedding, axis=0)), np.abs(best))


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_the_ratios_are_those_of_the_embedding(unit, data):
    X, y = data
    W, penalty = unit * dl.neighbour_graph(X), dl.mfa_graphs(X, y)[1]  # a singular penalty
    for found in [graph_embedding(W, penalty), graph_embedding(W, penalty, X=X)]:
        Y = found.embedding
        costs, spreads = (np.diag(Y.T @ dl.laplacian(graph) @ Y) for graph in (W, penalty))
        assert_allclose(found.eigenvalues, costs / spreads)
    best = scipy.linalg.eigh(dl.laplacian(penalty).toarray(), dl.laplacian(W / unit) + np.ones(80))
    assert_allclose(graph_embedding(W, penalty).eigenvalues, unit / best[0][:-3:-1])


@pytest.mark.parametrize(
    ("graph", "keywords", "cause"),
    [
        ([[0, 1], [2, 0]], {}, r"symmetric, but entry \[0, 1\]"),
        (np.ones((2, 3)), {}, "square"),
        (np.zeros((3, 3)), {}, "no edges"),
        (np.kron(np.eye(2), np.ones((2, 2))), {}, r"sizes \(2, 2\)"),
        (np.ones((3, 3)), {"penalty": np.ones((4, 4))}, "penalty graph"),
        (np.ones((3, 3)), {"X": np.eye(4)}, "4 rows"),
        (np.ones((3, 3)), {"kernel": "rbf"}, "with X"),
        (np.ones((3, 3)), {"n_components": 3}, "only 2 axes"),
    ],
)
def test_bad_graphs(graph, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        graph_embedding(graph, **keywords)
