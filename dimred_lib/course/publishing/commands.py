"""`dimred slides`, `dimred book` and `dimred figures`."""

import argparse
from pathlib import Path

from ..errors import require_extra

# These load on first use, so that `dimred lab` needs none of the extras.
lazy from .book import build_book
lazy from .figures import export_figures
lazy from .handouts import find_browser
lazy from .slides import build_slides

LESSON_HELP = "a lesson's number, a notebook, or a folder such as my-course; default: all lessons"


def add_commands(commands: argparse._SubParsersAction) -> None:
    """Add the three commands to `dimred`."""
    parsers = {}
    for name, run, purpose in [
        ("slides", _slides, "build a slide deck for each lesson, which works with no network"),
        ("book", _book, "build the course as a web site, which works with no network"),
        ("figures", _figures, "export the pictures of the cells tagged figure:NAME"),
    ]:
        parser = parsers[name] = commands.add_parser(name, help=purpose, description=purpose)
        parser.add_argument("lessons", metavar="LESSON", nargs="*", help=LESSON_HELP)
        parser.set_defaults(run=run)
    folder = {"metavar": "DIR", "type": lambda text: Path(text).expanduser()}
    for name in ["slides", "book"]:
        parsers[name].add_argument("--out", required=True, help="where to write", **folder)
    parsers["figures"].add_argument("--out", default="figures", help="default: figures", **folder)
    parsers["slides"].add_argument("--pdf", action="store_true", help="print handouts too")
    parsers["slides"].add_argument(
        "--browser", help="the Chromium or Chrome that prints them; default: one on PATH"
    )


def _slides(options: argparse.Namespace) -> None:
    require_extra("publish", "sphinx_revealjs", "sphinx-mathjax-offline")
    browser = find_browser(options.browser) if options.pdf else None
    print(f"Open {build_slides(options.lessons, options.out, browser)}")


def _book(options: argparse.Namespace) -> None:
    require_extra("publish", "myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline")
    print(f"Open {build_book(options.lessons, options.out)}")


def _figures(options: argparse.Namespace) -> None:
    print(f"The gallery is {export_figures(options.lessons, options.out)}")
