"""Open a working copy in JupyterLab."""

import os
from pathlib import Path
from typing import Any

lazy from jupyterlab.labapp import LabApp

from .working_copy import shipped_lessons


def _without_news_prompt(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """With the news off, there is no need to ask the learner whether they want any."""
    prompt = "@jupyterlab/apputils-extension:announcements"
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), prompt]}


def open_lab(folder: Path, jupyter_options: list[str]) -> None:
    """Serve the folder until interrupted. Jupyter's token and loopback defaults stay in force."""
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{shipped_lessons()[0].name}",
        "--FileContentsManager.pre_save_hook=dimred_lib.course.saving.before_save",
        # JupyterLab would otherwise fetch news, version numbers and a list of extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # in a container, root is often the only user
    # By default an upload past 10 MB silently drops the connection to the kernel.
    settings = {"websocket_max_message_size": 2**30, "page_config_hook": _without_news_prompt}
    LabApp.serverapp_config = LabApp.serverapp_config | {"tornado_settings": settings}
    # NumPy and SciPy each bring BLAS threads, which by default spin and starve the other's.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "10")
    LabApp.launch_instance(options + jupyter_options)
