"""What every estimator shares: checked input, fit and transform, and the sign rule."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .centring import centre_for_fit, project
from .checks import as_count, as_table, column_names
from .eigen import axes_to_keep
from .orientation import orient, orient_places
from .products import times
from .protocol import ScikitLearnProtocol
from .ratio import Scatters, maximise_ratio
from .resources import announced


class Estimator(ScikitLearnProtocol, ABC):
    """A method supplies `__init__`, `_fit` and `_transform`, and inherits the rest."""

    n_components: Any
    n_features_in_: int
    feature_names_in_: np.ndarray
    _twin_: Estimator

    @abstractmethod
    def _fit(self, X: np.ndarray, y: ArrayLike | None) -> np.ndarray:
        """Learn from a checked table (n × d), and return its embedding (n × p)."""

    @abstractmethod
    def _transform(self, X: np.ndarray) -> np.ndarray:
        """Embed the rows of a checked table."""

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Learn the map from X (n × d), and from the labels y (n,) if the method uses labels."""
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> np.ndarray:
        """`fit`, then return the embedding of X (n × p), best axis first."""
        table = self._checked(X)
        if table.shape[0] == 1:
            raise ValueError("X has 1 sample, and one sample has no spread. Give two or more rows.")
        # Fitting a twin leaves self as it was if the fit fails, and lets `transform` go on using
        # the parameters that it was fitted with.
        twin = type(self)(**self.get_params())
        with announced(f"Fitting {type(self).__name__} to", table.shape):
            Y = twin._fit(table, y)
        twin.n_features_in_, twin.n_components_ = table.shape[1], Y.shape[1]
        if names := column_names(X):
            twin.feature_names_in_ = np.fromiter(names, dtype=object)
        for stale in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, stale)
        vars(self).update(vars(twin), _twin_=twin)
        return self._as_output(Y, X)

    def transform(self, X: ArrayLike) -> np.ndarray:
        """Embed any rows (m × d) with the fitted map, giving m × p."""
        self._require_fitted()
        table = self._checked(X)
        self._require_fitted_columns(column_names(X), table.shape[1])
        return self._as_output(self._twin_._transform(table), X)

    def _checked(self, X: ArrayLike) -> np.ndarray:
        return as_table(X)

    def _axes_wanted(self) -> int | None:
        return None if self.n_components is None else as_count(self.n_components, "n_components")

    def _keep_axes(
        self, X: np.ndarray, Y: np.ndarray, eigenvalues: np.ndarray, axes: np.ndarray, p: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """The last step of every `_fit`: apply the sign rule, and keep p columns of Y and axes.

        `axes` is whatever matrix the method multiplies by to place new points.
        """
        orient(Y, axes, eigenvalues, X)
        self.eigenvalues_ = eigenvalues[:p].copy()
        return Y if p == Y.shape[1] else Y[:, :p].copy(), np.ascontiguousarray(axes[:, :p])

    def _keep_places(
        self, X: np.ndarray, Y: np.ndarray, eigenvalues: np.ndarray, p: int
    ) -> np.ndarray:
        """`_keep_axes`, for a method whose coordinates are themselves the unknowns."""
        orient_places(Y, eigenvalues, X)
        self.eigenvalues_ = eigenvalues[:p].copy()
        return Y[:, :p].copy()

    def _require_fitted_columns(self, names: list[Any], d: int) -> None:
        fitted = list(getattr(self, "feature_names_in_", []))
        if names and fitted and names != fitted:
            missing = [name for name in fitted if name not in names]
            new = [name for name in names if name not in fitted]
            fault = f"missing {missing}, new {new}" if missing or new else "their order differs"
            raise ValueError(
                f"The columns of X are not those seen by fit: {fault}. "
                "Select them with X[estimator.feature_names_in_]."
            )
        if d != self.n_features_in_:
            raise ValueError(
                f"X has {d} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input. Pass the columns that fit was given."
            )


class LinearEstimator(Estimator):
    """A method whose map is x ↦ Pᵀ(x − μ), with Pᵀ in `components_` (p × d) and μ in `mean_`."""

    mean_: np.ndarray
    components_: np.ndarray

    def _transform(self, X: np.ndarray) -> np.ndarray:
        return project(X, self.mean_, self.components_.T)


class RatioEstimator(LinearEstimator):
    """A linear method that maximises gᵀAg / gᵀBg, with axes scaled so that gᵀBg = n."""

    shrinkage: float | str

    def _fit_ratio(self, X: np.ndarray, scatters: Scatters, most: int | None = None) -> np.ndarray:
        """Fit, and return the embedding. `most` is how many axes can exist, if that is known."""
        wanted = self._axes_wanted()
        centred, self.mean_ = centre_for_fit(X)
        self._ratios_, axes, self.shrinkage_ = maximise_ratio(
            centred, self.mean_, scatters, most or wanted, self.shrinkage
        )
        p = axes_to_keep(wanted, len(self._ratios_), self._why_no_more_axes())
        axes *= np.sqrt(len(X))
        Y, axes = self._keep_axes(centred, times(centred, axes), self._ratios_, axes, p)
        self.components_ = axes.T
        return Y

    def _why_no_more_axes(self) -> str:
        return "along any other, the scatter to be maximised is zero"
