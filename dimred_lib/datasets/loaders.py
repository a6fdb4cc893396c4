"""The real data sets. `data/CREDITS.md` gives each one's full terms and what was changed."""

import csv
import gzip
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

DATA = Path(__file__).with_name("data")


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """A table X (n × d, float64) with `labels` (n,), one a row, and whom to credit for it."""

    X: np.ndarray
    labels: np.ndarray
    feature_names: list[str]
    credit: str
    image_shape: tuple[int, ...] = ()

    @property
    def images(self) -> np.ndarray:
        """The rows of X as pictures: n × height × width."""
        if not self.image_shape:
            raise AttributeError("The rows of this data set are measurements, not images.")
        return self.X.reshape(-1, *self.image_shape)

    def __repr__(self) -> str:
        n, d = self.X.shape
        return f"Dataset({n} rows × {d} features, {len(set(self.labels))} labels. {self.credit})"


@dataclass(frozen=True, repr=False, eq=False)
class Posts:
    """n texts, the group (`labels`) that each was posted to, and the mask `train` (n,)."""

    texts: list[str]
    labels: np.ndarray
    train: np.ndarray
    credit: str

    def __repr__(self) -> str:
        return f"Posts({len(self.texts)} texts, {len(set(self.labels))} groups. {self.credit})"


def _read_table(file: str, label: str, credit: str, leave_out: tuple[str, ...] = ()) -> Dataset:
    rows = list(csv.DictReader((DATA / file).read_text(encoding="utf-8").splitlines()))
    features = [name for name in rows[0] if name != label and name not in leave_out]
    X = np.array([[np.nan if row[f] == "NA" else float(row[f]) for f in features] for row in rows])
    return Dataset(X, np.array([row[label] for row in rows]), features, credit)


def _read_images(file: str, label: str, credit: str) -> Dataset:
    with np.load(DATA / file, allow_pickle=False) as arrays:
        images, y = arrays["images"], arrays[label].astype(int)
        y = arrays["label_names"][y] if "label_names" in arrays else y
    pixels = [f"pixel {row},{column}" for row, column in np.ndindex(images.shape[1:])]
    X = images.reshape(len(images), -1).astype(np.float64)
    return Dataset(X, y, pixels, credit, images.shape[1:])


def load_iris() -> Dataset:
    """150 flowers × 4 lengths in cm, labelled with one of 3 species."""
    credit = "Measured by Edgar Anderson, published by R. A. Fisher (1936). CC BY 4.0."
    return _read_table("iris.csv", "species", credit)


def load_wine() -> Dataset:
    """178 wines × 13 chemical measurements in very different units, from 3 cultivars."""
    credit = "S. Aeberhard and M. Forina, UCI Machine Learning Repository. CC BY 4.0."
    return _read_table("wine.csv", "cultivar", credit)


def load_penguins() -> Dataset:
    """344 penguins × 4 body measurements, of 3 species. Two birds' rows are all NaN."""
    credit = (
        "Collected by Kristen Gorman and the Palmer Station LTER, "
        "packaged by Allison Horst, Alison Hill and Kristen Gorman. CC0."
    )
    return _read_table("penguins.csv", "species", credit, leave_out=("island", "sex", "year"))


def load_eurodist() -> Dataset:
    """Road distances in km among 21 European cities: X is 21 × 21, and labels are the cities."""
    credit = "From D. Crystal (ed.), The Cambridge Encyclopaedia (1990). Terms not stated."
    return _read_table("eurodist.csv", "city", credit)


def load_city_places() -> Dataset:
    """The longitude and latitude in degrees (21 × 2) of the cities of `load_eurodist`."""
    return _read_table("city_places.csv", "city", "From GeoNames, geonames.org. CC BY 4.0.")


def load_digits() -> Dataset:
    """1,797 handwritten digits of 8 × 8 pixels, valued 0 to 16, labelled 0 to 9."""
    credit = "E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository. CC BY 4.0."
    return _read_images("digits_8x8.npz", "label", credit)


def load_fashion() -> Dataset:
    """5,000 pictures of clothing, 28 × 28 pixels valued 0 to 255, 500 each of 10 kinds."""
    credit = "Fashion-MNIST: H. Xiao, K. Rasul and R. Vollgraf (2017). © Zalando SE, MIT licence."
    return _read_images("fashion_mnist_5000.npz", "label", credit)


def load_faces() -> Dataset:
    """400 photographs of 112 × 92 pixels valued 0 to 255, ten each of persons 1 to 40.

    These are real people, mostly white men, in one laboratory. Results on them say little about
    face recognition in general.
    """
    credit = (
        "Olivetti Research Laboratory, later AT&T Laboratories Cambridge; F. Samaria and "
        "A. Harter (1994). No formal licence: the makers ask for credit to the laboratory."
    )
    return _read_images("orl_faces.npz", "person", credit)


def load_newsgroups() -> Posts:
    """3,000 Usenet posts, cut down to common words: 400 training and 200 test from 5 groups."""
    with gzip.open(DATA / "newsgroups5.jsonl.gz", "rt", encoding="utf-8") as lines:
        posts = [json.loads(line) for line in lines]
    return Posts(
        texts=[post["text"] for post in posts],
        labels=np.array([post["label"] for post in posts]),
        train=np.array([post["split"] == "train" for post in posts]),
        credit="20 Newsgroups: collected by Ken Lang, prepared by Ana Cardoso-Cachopo. CC BY 4.0.",
    )
