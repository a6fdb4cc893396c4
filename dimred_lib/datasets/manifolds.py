"""Curved data whose true coordinates are known. The same seed gives the same data."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont
lazy from scipy import ndimage

from ..core.checks import as_count, as_positive, as_table
from .loaders import Dataset, load_faces


def make_swiss_roll(
    n: int = 1000, *, turns: float = 1.5, noise: float = 0, hole: bool = False, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Points spread evenly on a rolled-up sheet (n × 3), and their places when flat (n × 2).

    The sheet is 21 wide, and 89 long at 1.5 turns. Rolling it stretches nothing. `hole` leaves out
    a rectangle in the middle.
    """
    rng = np.random.default_rng(seed)
    places = rng.uniform(size=(2 * as_count(n, "n") + 50, 2))
    if hole:
        places = places[(np.abs(places - 0.5) > [0.2, 0.3]).any(axis=1)]
    angles = np.pi * np.linspace(1.5, 1.5 + 2 * as_positive(turns, "turns"), 100_000)
    arc = (angles * np.hypot(1, angles) + np.arcsinh(angles)) / 2  # length along the spiral r = t
    flat = places[:n] * [arc[-1] - arc[0], 21]
    t = np.interp(flat[:, 0], arc - arc[0], angles)
    X = np.column_stack([t * np.cos(t), flat[:, 1], t * np.sin(t)])
    return X + noise * rng.standard_normal(X.shape), flat


def make_mystery_table(*, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """The table to puzzle over in lesson 15 (1,000 × 20), and each row's secret (1,000 × 2)."""
    rng = np.random.default_rng(seed)
    roll, flat = make_swiss_roll(1000, turns=1, seed=seed)
    turn, _ = np.linalg.qr(rng.standard_normal((20, 3)))
    return roll @ turn.T + rng.normal(0, 0.1, (1000, 20)), flat


def make_sensor_log(*, seed: int = 0) -> np.ndarray:
    """Lesson 15's last mystery (50,000 × 30). Reading on will spoil it.

    Column 0 counts the rows. The rest hold a square sheet with a message worn into it. Each of
    its two coordinates is wound twice round a helix, which makes six, and those are turned into 29.
    """
    n, rng, page = 50_000, np.random.default_rng(seed), Image.new("1", (400, 400))
    pen, lettering = ImageDraw.Draw(page), ImageFont.load_default(88)
    pen.text((200, 200), "WELL\nCHOSEN", 1, lettering, "mm", align="center", stroke_width=2)
    places = rng.uniform(-1, 1, (2 * n, 2))
    across, up = (200 * (places + 1)).astype(int).T
    on_a_letter = np.asarray(page)[::-1][up, across]
    flat = places[~on_a_letter | (rng.uniform(size=2 * n) < 0.05)][:n]
    coiled = np.c_[flat, np.cos(2 * np.pi * flat), np.sin(2 * np.pi * flat)]
    turn, _ = np.linalg.qr(rng.standard_normal((29, 6)))
    return np.c_[np.arange(n), coiled @ turn.T + rng.normal(0, 0.002, (n, 29))]


def make_rings(n: int = 200, *, noise: float = 0.1, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Points near circles of radius 1 and 2 (n × 2), labelled "inner" and "outer" by turns."""
    rng = np.random.default_rng(seed)
    angles, radii = rng.uniform(0, 2 * np.pi, as_count(n, "n")), 1 + np.arange(n) % 2
    X = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return X + noise * rng.standard_normal(X.shape), np.where(radii == 1, "inner", "outer")


def make_turning_face(n: int = 600, *, seed: int = 0) -> tuple[Dataset, np.ndarray]:
    """n frames of `make_face_film` at random, and their settings (n × 2), with tilts up to 45°."""
    settings = np.random.default_rng(seed).uniform([-45, -1], [45, 1], (as_count(n, "n"), 2))
    return make_face_film(settings), settings


def make_face_film(settings: ArrayLike) -> Dataset:
    """One photograph, tilted and lit: an image of 40 × 40 for each row of settings (n × 2).

    A row is the tilt, in degrees clockwise, and the lighting, from −1 (left) to 1 (right).
    """
    settings = as_table(settings, "settings")
    if settings.shape[1] != 2:
        raise ValueError(f"settings needs 2 columns, tilt and lighting, not {settings.shape[1]}.")
    faces = load_faces()
    photograph = ndimage.gaussian_filter(faces.images[70], 1.2)
    tilt, light = np.radians(settings[:, 0, None]), settings[:, 1, None]
    down, across = (grid.ravel() for grid in np.mgrid[-1:1:40j, -1:1:40j])
    rows = 56 + 58 * (down * np.cos(tilt) - across * np.sin(tilt))
    columns = 45.5 + 58 * (down * np.sin(tilt) + across * np.cos(tilt))
    window = np.clip(8 * (1 - np.hypot(down, across)), 0, 1)  # round, so that no corners turn
    X = ndimage.map_coordinates(photograph, [rows, columns], order=1, cval=40) * window
    pixels = [f"pixel {row},{column}" for row, column in np.ndindex(40, 40)]
    lit = X * (1 + light * across) / 1.4
    return Dataset(lit, np.ones(len(X), int), pixels, faces.credit, (40, 40))
