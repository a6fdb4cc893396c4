"""The options of `dimred assign` and `dimred grade`."""

import argparse
import shlex
import sys
from pathlib import Path

# Lazy imports load on first use, so that the other commands need no extra.
lazy import matplotlib

from ..errors import require_extra
from .limits import Limits
lazy from .editions import hand_out
lazy from .grade_class import grade_class
lazy from .sources import load_assignments


def add_commands(commands: argparse._SubParsersAction) -> None:
    """Add both commands to the `dimred` parser."""
    purpose = "write the student editions of the assignments, never overwriting a file"
    assign = commands.add_parser("assign", help=purpose, description=purpose)
    assign.set_defaults(run=_assign)

    purpose = "run and grade submissions; write grades.csv, marks.csv and feedback/"
    grade = commands.add_parser("grade", help=purpose, description=purpose)
    grade.add_argument("submissions", metavar="SUBMISSIONS", type=_path, help="a folder or a zip")
    grade.set_defaults(run=_grade)

    for command in assign, grade:
        command.add_argument("--out", metavar="DIR", type=_path, required=True)
        command.add_argument(
            "--source", metavar="DIR", type=_path, help="default: notebooks/assignments"
        )
    numbers = {
        "--seconds": (Limits.seconds, "time for one statement or call (default: %(default)s)"),
        "--memory": (Limits.megabytes, "megabytes for one submission (default: %(default)s)"),
        "--jobs": (None, "submissions at a time (default: one a core, up to 8)"),
    }
    for name, (default, purpose) in numbers.items():
        grade.add_argument(name, metavar="N", type=_count, default=default, help=purpose)
    grade.add_argument(
        "--confine",
        metavar="COMMAND",
        type=shlex.split,
        default=[],
        help="start each submission's Python through this command, such as bwrap and its options",
    )


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _assign(options: argparse.Namespace) -> None:
    require_extra("grade", "nbgrader")
    print(*hand_out(load_assignments(options.source), options.out), sep="\n")


def _grade(options: argparse.Namespace) -> None:
    require_extra("grade", "nbgrader", "sphinx-mathjax-offline")
    matplotlib.use("agg")  # a source's own cells may draw, and must open no window
    limits = Limits(options.seconds, options.memory, tuple(options.confine))
    try:
        assignments = load_assignments(options.source)
        said = grade_class(options.submissions, options.out, assignments, limits, options.jobs)
    except KeyboardInterrupt:
        print("dimred: interrupted. The same command carries on from here.", file=sys.stderr)
        sys.exit(130)
    print(*said, sep="\n")
