"""Dimensionality reduction, written to be read.

Every method builds one or two matrices and solves one eigenproblem. Rows are samples: X is n × d
and its embedding Y is n × p. Covariance divides by n, scatter matrices are sums, and axes come
best first.
"""

from .methods.eigenmaps import LaplacianEigenmaps
from .methods.graph_embedding import graph_embedding
from .methods.graph_steps import laplacian, neighbour_graph
from .methods.isomap import Isomap, geodesic_distances
from .methods.kernel_lda import KernelLDA
from .methods.kernel_pca import KernelPCA, kernel_matrix
from .methods.lda import LDA, fisher_ratio, scatter_matrices
from .methods.lle import LLE, lle_weights
from .methods.lpp import LPP
from .methods.lsa import LSA
from .methods.mds import ClassicalMDS, double_centre
from .methods.mfa import MFA, mfa_graphs
from .methods.pca import PCA, covariance, variance_along
from .methods.udp import UDP

__version__ = "0.6.0"
__all__ = [
    "LDA",
    "LLE",
    "LPP",
    "LSA",
    "MFA",
    "PCA",
    "UDP",
    "ClassicalMDS",
    "Isomap",
    "KernelLDA",
    "KernelPCA",
    "LaplacianEigenmaps",
    "covariance",
    "double_centre",
    "fisher_ratio",
    "geodesic_distances",
    "graph_embedding",
    "kernel_matrix",
    "laplacian",
    "lle_weights",
    "mfa_graphs",
    "neighbour_graph",
    "scatter_matrices",
    "variance_along",
]
