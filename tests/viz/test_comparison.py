import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

from dimred_lib import comparison, datasets, metrics, viz


def test_a_method_that_cannot_run_shows_why_in_its_panel():
    frame = pd.read_csv(datasets.loaders.DATA / "penguins.csv").drop(columns="year")
    compared = viz.compare_methods(frame, "species", standardise=True)
    assert "342 rows × 4" in compared.account and len(compared.trials) == 12
    for panel, trial in zip(compared.panel.figure.axes, compared.trials.values(), strict=True):
        assert bool(panel.texts) == (trial.name in ["LLE", "Isomap", "LaplacianEigenmaps"])
        assert "2 pieces" in trial.failure if panel.texts else trial.Y.shape == (342, 2)
    assert "image/png" in compared._repr_mimebundle_()[0]


def test_a_label_column_is_never_a_feature(gaussian):
    frame = pd.DataFrame(gaussian(60, 3), columns=list("abc")).assign(group=[0, 1] * 30)
    assert "3 columns: a, b, c" in viz.compare_methods(frame, frame.group).account
    with pytest.raises(ValueError, match="colour takes one number"):
        viz.compare_methods(frame, colour="a")


def test_a_wide_table_shows_progress_and_wipes_it(gaussian, capsys):
    viz.compare_methods(gaussian(40, 5001))
    *counts, wiped, last = capsys.readouterr().out.split("\r")
    assert counts[-1] == "Method 12 of 12" and wiped.isspace() and not last


def test_scores_are_those_of_the_picture(wine):
    trial = comparison.try_method("PCA", wine.X, None)
    expected = trustworthiness(wine.X, PCA(2).fit_transform(wine.X), n_neighbors=10)
    assert trial.trustworthiness == pytest.approx(expected) and np.isnan(trial.accuracy)
    assert "needs labels" in comparison.try_method("LDA", wine.X, None).failure


def test_accuracy_is_held_out(gaussian):
    trial = comparison.try_method("KernelLDA", gaussian(150, 200), np.arange(150) % 2)
    assert trial.Y.shape == (150, 1) and trial.accuracy < 0.7


@pytest.mark.parametrize("shape", [(3, 1), (6, 2), (12, 40)])
def test_tiny_tables_give_pictures_or_reasons(shape, gaussian):
    viz.compare_methods(gaussian(*shape), np.arange(shape[0]) % 2)._repr_mimebundle_()


def test_the_table_explorer_saves_beside_the_rows_and_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    explorer = viz.TableExplorer(drop="year")
    for _ in range(2):
        explorer.save.click()
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "penguins-PCA-2.csv",
        "penguins-PCA.csv",
    ]
    saved = pd.read_csv("penguins-PCA.csv").dropna(subset="axis 0")
    X = saved.iloc[:, 2:6]
    expected = PCA(2).fit_transform((X - X.mean()) / X.std(ddof=0))
    assert_allclose(saved[["axis 0", "axis 1"]].abs(), np.abs(expected), atol=1e-9)

    explorer.controls["keywords"].value = 'drop="<b>"'
    explorer.save.click()
    assert "&lt;b&gt;" in explorer.account.value and "no coordinates" in explorer.saved.value
    explorer.controls["keywords"].value = "drop=print(1)"
    assert "as in Python" in str(explorer.error)


def test_a_refusal_does_not_keep_the_last_pictures_colour_key():
    explorer = viz.TableExplorer(drop="year")
    explorer.controls["paint"].value = "false neighbours"
    assert "no charge" in explorer.figure.axes[0].get_xlabel()
    explorer.controls["method"].value = "Isomap"
    assert explorer.readout == "Isomap: cannot run"
    assert explorer.figure.axes[0].get_xlabel() == ""


def test_the_table_explorer_paints_charges_without_a_new_fit():
    explorer = viz.TableExplorer(drop="year")
    trial, X = explorer.trial, comparison.standardised(explorer.table.X)
    for paint, tables in {
        "false neighbours": (X, trial.Y),
        "lost neighbours": (trial.Y, X),
    }.items():
        explorer.controls["paint"].value = paint
        (dots,) = explorer.figure.axes[0].collections
        assert explorer.trial is trial
        assert_allclose(dots.get_array(), metrics.charges(*tables, 10))
    explorer.controls["scaling"].value = "as they are"
    assert explorer.trial.trustworthiness > 0.999 > trial.trustworthiness
