import numpy as np
import pytest
import sklearn.datasets
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist
from sklearn.metrics.pairwise import haversine_distances

from dimred_lib import datasets
from dimred_lib.datasets.loaders import DATA


@pytest.mark.parametrize("name", ["load_iris", "load_wine", "load_digits"])
def test_tables_equal_scikit_learns(name):
    ours, theirs = getattr(datasets, name)(), getattr(sklearn.datasets, name)()
    assert_array_equal(ours.X, theirs.data)
    assert_array_equal(np.unique(ours.labels, return_inverse=True)[1], theirs.target)
    assert len(ours.feature_names) == ours.X.shape[1]


@pytest.mark.parametrize(
    ("load", "shape", "per_label"),
    [(datasets.load_faces, (400, 112, 92), 10), (datasets.load_fashion, (5000, 28, 28), 500)],
)
def test_images(load, shape, per_label):
    data = load()
    assert data.images.shape == shape and data.X.dtype == np.float64
    assert set(np.unique(data.labels, return_counts=True)[1]) == {per_label}


def test_penguins_keep_their_gaps():
    X = datasets.load_penguins().X
    assert X.shape == (344, 4)
    assert np.flatnonzero(np.isnan(X).any(axis=1)).tolist() == [3, 271]


def test_road_distances():
    roads = datasets.load_eurodist()
    assert_array_equal(roads.X, roads.X.T)
    assert list(roads.labels) == roads.feature_names and len(roads.labels) == 21


def test_city_places_agree_with_the_road_table():
    roads, places = datasets.load_eurodist(), datasets.load_city_places()
    assert_array_equal(places.labels, roads.labels)
    as_the_crow_flies = 6371 * haversine_distances(np.radians(places.X[:, ::-1]))
    detours = np.nanmedian(roads.X / np.where(roads.X, as_the_crow_flies, np.nan), axis=1)
    assert ((detours > 1.1) & (detours < 1.6)).all()


def test_posts():
    posts = datasets.load_newsgroups()
    assert len(posts.texts) == 3000
    assert np.unique(posts.labels[posts.train], return_counts=True)[1].tolist() == [400] * 5


def test_every_file_is_credited():
    credits = (DATA / "CREDITS.md").read_text(encoding="utf-8")
    assert [file.name for file in DATA.iterdir() if file.name not in credits] == ["CREDITS.md"]


def test_clouds_have_exactly_the_moments_asked_for():
    shape, means = [[4, 1], [1, 2]], [[0, 1], [5, -3]]
    X, y = datasets.make_two_classes(20, shape, means)
    for label, mean in zip("AB", means, strict=True):
        assert_allclose(X[y == label].mean(axis=0), mean, atol=1e-12)
        assert_allclose(np.cov(X[y == label].T, bias=True), shape)
    assert_array_equal(X, datasets.make_two_classes(20, shape, means)[0])
    assert not np.allclose(X, datasets.make_two_classes(20, shape, means, seed=1)[0])


def test_chosen_singular_values():
    X = datasets.make_with_singular_values(30, 5, [3, 2, 1e-3])
    assert_allclose(np.linalg.svd(X - X.mean(axis=0))[1], [3, 2, 1e-3, 0, 0], atol=1e-14)


@pytest.mark.parametrize(
    ("n", "covariance", "cause"),
    [
        (9, [[1, 2], [2, 1]], "positive"),
        (9, [[2, 1], [0, 2]], "symmetric"),
        (2, np.eye(2), "n > 2"),
    ],
)
def test_impossible_clouds(n, covariance, cause):
    with pytest.raises(ValueError, match=cause):
        datasets.make_cloud(n, covariance)


@pytest.mark.parametrize("hole", [False, True])
def test_rolling_the_sheet_stretches_nothing(hole):
    X, flat = datasets.make_swiss_roll(800, hole=hole)
    near = pdist(flat) < 0.5
    assert X.shape == (800, 3) and near.any()
    assert_allclose(pdist(X)[near], pdist(flat)[near], rtol=1e-3)
    assert (np.abs(flat - [45, 10.5]).max(axis=1).min() > 5) == hole


def test_the_sensor_log_is_a_counter_and_a_sheet_in_six_dimensions():
    log = datasets.make_sensor_log()
    assert np.array_equal(log[:, 0], np.arange(50_000))
    variances = np.linalg.eigvalsh(np.cov(log[:, 1:].T))[::-1]
    # The covariance of (u, sin 2πu, cos 2πu) for a uniform u. The lettering moves it a little.
    helix = [[1 / 3, -0.5 / np.pi, 0], [-0.5 / np.pi, 1 / 2, 0], [0, 0, 1 / 2]]
    assert np.allclose(variances[:6], np.repeat(np.linalg.eigvalsh(helix)[::-1], 2), atol=0.05)
    assert np.allclose(variances[6:], 0.002**2, rtol=0.1)


def test_a_face_film_turns_and_lights_the_photograph():
    upright, turned, lit = datasets.make_face_film([[0, 0], [90, 0], [0, 1]]).images
    assert_allclose(turned, np.rot90(upright, -1), atol=1e-9)
    assert_allclose(lit, upright * np.linspace(0, 2, 40), atol=1e-9)
    with pytest.raises(ValueError, match="2 columns, tilt and lighting, not 3"):
        datasets.make_face_film([[0, 0, 0]])
