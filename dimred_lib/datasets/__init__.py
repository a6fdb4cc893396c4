"""Real data that ship with the course, and seeded generators. Nothing is downloaded."""

from .generators import (
    make_cloud,
    make_leaves,
    make_parallel_leaves,
    make_two_classes,
    make_with_singular_values,
)
from .loaders import (
    Dataset,
    Posts,
    load_city_places,
    load_digits,
    load_eurodist,
    load_faces,
    load_fashion,
    load_iris,
    load_newsgroups,
    load_penguins,
    load_wine,
)
from .manifolds import (
    make_face_film,
    make_mystery_table,
    make_rings,
    make_sensor_log,
    make_swiss_roll,
    make_turning_face,
)
from .tables import Table, load_table
from .text import TermVectors

__all__ = [
    "Dataset",
    "Posts",
    "Table",
    "TermVectors",
    "load_city_places",
    "load_digits",
    "load_eurodist",
    "load_faces",
    "load_fashion",
    "load_iris",
    "load_newsgroups",
    "load_penguins",
    "load_table",
    "load_wine",
    "make_cloud",
    "make_face_film",
    "make_leaves",
    "make_mystery_table",
    "make_parallel_leaves",
    "make_rings",
    "make_sensor_log",
    "make_swiss_roll",
    "make_turning_face",
    "make_two_classes",
    "make_with_singular_values",
]
