"""An explorer for the learner's own file."""

import ast
import html
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets

from ..comparison import METHODS, Trial, standardised, try_method
from ..datasets import Table, load_table
from ..datasets.loaders import DATA
from .comparison import PAINTS, scores_in_words, show_charges, show_trial
from .explorer import Explorer, menu, slider, text_box
from .panel import panels

NO_LABEL = "(none)"


class TableExplorer(Explorer):
    """Upload a table, choose its label, scaling and method, and save the coordinates.

    It starts on the file at `path`, read with `load_table`'s keywords, or on the penguins.
    Nothing leaves the Jupyter server.
    """

    def __init__(
        self, path: str | Path | None = None, label: str | None = None, **keywords: Any
    ) -> None:
        if path is None:
            path, label = DATA / "penguins.csv", "species"
        self._source: Path | bytes = Path(path)
        self._name, self._changing = Path(path).stem, False
        self._read_with: object = None
        self._fitted_with: object = None
        self.table: Table | None = None
        self.trial: Trial | None = None

        self.upload = ipywidgets.FileUpload(accept=".csv,.tsv,.txt,.xlsx", description="Upload")
        self.save = ipywidgets.Button(description="Save coordinates", layout={"width": "auto"})
        self.account, self.saved = ipywidgets.HTML(), ipywidgets.HTML()
        (self._panel,) = panels("", height=4.6, wide=True)
        self._panel.set_position((0.05, 0.08, 0.7, 0.76))  # leaves room for any legend
        self._panel.whole_figure.set_layout_engine("none")
        typed = ", ".join(f"{name}={value!r}" for name, value in keywords.items())
        super().__init__(
            self._draw,
            on=self._panel,
            label=menu("label", [label or NO_LABEL]),
            scaling=menu("columns", ["standardised", "as they are"]),
            method=menu("method", METHODS),
            k=slider("neighbours", [5, 7, 10, 15, 25, 40, 60, 100], start=10),
            paint=menu("paint", ["label", *PAINTS]),
            keywords=text_box("keywords", typed, placeholder='drop="id", encoding="cp949"'),
        )
        buttons = ipywidgets.HBox([self.upload, self.save, self.saved])
        self.widget.children = [buttons, *self.widget.children, self.account]
        self.upload.observe(self._receive, "value")
        self.save.on_click(self._save)

    def _draw(
        self, label: str, scaling: str, method: str, k: int, paint: str, keywords: str
    ) -> str:
        last, self.trial = self.trial, None
        table = self._read(label, keywords)
        X = standardised(table.X) if scaling == "standardised" else table.X
        settings = table, scaling, method, k
        if last is None or settings != self._fitted_with:  # a new paint needs no new fit
            self.saved.value = "Fitting…" if X.size > 50_000 else ""
            last, self.saved.value = try_method(method, X, table.labels, k), ""
        self.trial, self._fitted_with = last, settings
        if paint in PAINTS:
            show_charges(last, X, paint, on=self._panel)
        else:
            show_trial(last, table.labels, on=self._panel)
        if legend := self._panel.get_legend():
            legend.set(loc="center left", bbox_to_anchor=(1, 0.5))
        if last.Y is None:
            return f"{method}: cannot run"
        return f"{method}: {scores_in_words(last)}"

    def _read(self, label: str, keywords: str) -> Table:
        if self.table is None or self._read_with != (label, keywords):
            self.table, self.account.value = None, "Reading…"
            try:
                chosen = None if label == NO_LABEL else label
                self.table = load_table(self._source, chosen, **_parsed(keywords))
            except (ValueError, TypeError) as refusal:
                self.account.value = _as_html(str(refusal))  # where it can be copied from
                self._offer([], label)
                raise
            self._read_with, self.account.value = (label, keywords), _as_html(repr(self.table))
            self._offer(self.table.columns, label)
        return self.table

    def _offer(self, columns: list[str], label: str) -> None:
        self._changing = True
        self.controls["label"].options = list(dict.fromkeys([NO_LABEL, *columns, label]))
        self.controls["label"].value = label
        self._changing = False

    def _refresh(self, _change: object) -> None:
        if not self._changing:
            super()._refresh(_change)

    def _receive(self, _change: object) -> None:
        for file in self.upload.value:
            self._source, self._name, self.table = bytes(file.content), Path(file.name).stem, None
            self._offer([], NO_LABEL)
            self._changing = True
            self.controls["keywords"].value = ""  # they described the last file
            self._changing = False
            self._refresh(None)

    def _save(self, _button: object) -> None:
        if self.table is None or self.trial is None or self.trial.Y is None:
            self.saved.value = "There are no coordinates to save."
            return
        stem = f"{self._name}-{self.trial.name}"
        paths = (Path(f"{stem}.csv" if k == 1 else f"{stem}-{k}.csv") for k in count(1))
        path = next(path for path in paths if not path.exists())
        try:
            self.table.save(path, self.trial.Y)
            self.saved.value = _as_html(f"Saved as {path}, beside this notebook.")
        except OSError as error:
            self.saved.value = _as_html(f"Not saved: {error}")


def _parsed(keywords: str) -> dict[str, Any]:
    """`load_table`'s keywords from text. Only plain values are read, and nothing is run."""
    try:
        call = ast.parse(f"f({keywords})", mode="eval").body
        if isinstance(call, ast.Call) and not call.args:
            return {str(pair.arg): ast.literal_eval(pair.value) for pair in call.keywords}
    except SyntaxError, ValueError:
        pass
    raise ValueError('Write keywords as in Python, with commas between: decimal=",", header=3')


def _as_html(text: str) -> str:
    return f'<pre style="white-space:pre-wrap;line-height:1.4;margin:0">{html.escape(text)}</pre>'
