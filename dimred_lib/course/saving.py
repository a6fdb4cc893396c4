"""Save notebooks so that they read well without a kernel.

`python -m dimred_lib.course.saving NOTEBOOK…` runs each from top to bottom and saves it so.
"""

import sys
import time
from pathlib import Path
from typing import Any

lazy import nbformat
lazy from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Leave each explorer as its picture, and give each picture its cell's `alt` text.

    A widget dies with its kernel, yet viewers prefer it to the picture stored beside it, and
    then show "model not found".
    """
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET, None)
                if alt := cell["metadata"].get("alt"):
                    output["metadata"].setdefault("image/png", {})["alt"] = alt


def before_save(model: dict[str, Any], **_: object) -> None:
    """Jupyter's pre-save hook, which `dimred lab` installs."""
    if model["type"] == "notebook" and model.get("content"):
        keep_pictures(model["content"])


def rerun(path: Path) -> None:
    """Run a lesson in its own folder and save it. A failing run leaves the file as it was."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        timeout=60,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    keep_pictures(notebook)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        began = time.perf_counter()
        rerun(Path(name))
        print(f"{name}: {time.perf_counter() - began:.1f} s")
