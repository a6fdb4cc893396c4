"""Start a submission's process, hold it to the limits, and restore it after it is stopped."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import matplotlib
import matplotlib.font_manager  # builds the list of fonts that every submission is given
import psutil

from ...exercises.own_work import Explained
from . import wire
from .limits import MB, OUTPUT_BYTES, TRUSTED_SECONDS, Limits


class Stopped(Explained):
    """The process passed a limit or died. The message finishes the sentence "Your code …"."""


class Cancelled(BaseException):
    """The instructor interrupted the run, so this result must not be kept."""


class StudentProcess:
    """Use it in a `with` block. Replies are `{"value": …}` or `{"error": …}`, and untrusted."""

    def __init__(self, limits: Limits, cancel: threading.Event) -> None:
        self.limits, self.cancel = limits, cancel
        self.began = time.monotonic()
        self.seconds_used = 0.0  # by the student's own code, not by starting up
        self._history: list[list[Any]] = []
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> StudentProcess:
        self._folder = tempfile.TemporaryDirectory(prefix="dimred-", ignore_cleanup_errors=True)
        self._printed = tempfile.TemporaryFile("ab+")
        for fonts in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
            shutil.copy(fonts, self._folder.name)  # or each submission spends seconds listing them
        return self

    def __exit__(self, *_: object) -> None:
        self._kill()
        self._printed.close()
        self._folder.cleanup()

    def ask(self, *request: Any, trusted: bool = False) -> dict[str, Any]:
        """The reply to one of `worker.Session`'s requests. Raises `Stopped`."""
        if time.monotonic() > self.began + self.limits.seconds_in_all:
            raise Stopped(f"used up the {self.limits.seconds_in_all:g} seconds for one notebook")
        if self._process is None:
            self._start()
        asked, seconds = time.monotonic(), TRUSTED_SECONDS if trusted else self.limits.seconds
        try:
            reply = self._exchange(list(request), seconds)
        finally:
            self.seconds_used += 0 if trusted else time.monotonic() - asked
        if request[0] in ("parse", "run"):
            self._history.append(list(request))
        return reply

    def last_words(self) -> str:
        """The end of what was printed, for an instructor whose set-up does not work."""
        self._printed.seek(0)
        return self._printed.read(OUTPUT_BYTES)[-500:].decode(errors="replace").strip()

    def _start(self) -> None:
        folder, seconds = self._folder.name, round(self.limits.seconds_in_all) + TRUSTED_SECONDS
        # Built from nothing, so that none of the grader's keys or tokens is passed on.
        environment = {
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"], folder),
            **{f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")},
            "PATH": os.defpath,
            "PYTHONUTF8": "1",
            "PYTHONHASHSEED": "0",
            "MPLBACKEND": "agg",
        }
        if sys.platform == "win32":
            environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]  # Python cannot start without it
        command = [*self.limits.confine, sys.executable, "-P", "-m", f"{__package__}.worker"]
        self._process = subprocess.Popen(
            [shutil.which(command[0]) or command[0], *command[1:], str(seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
        # Repeat everything that finished, and so nothing that was stopped.
        for request in [["look_up", "ready"], *self._history]:
            self._exchange(request, TRUSTED_SECONDS)

    def _exchange(self, request: list[Any], seconds: float) -> dict[str, Any]:
        process, lines = self._process, []
        assert process and process.stdin and process.stdout
        stdin, stdout = process.stdin, process.stdout
        message = json.dumps(wire.encode(request)).encode() + b"\n"

        def talk() -> None:
            with contextlib.suppress(OSError, ValueError):
                stdin.write(message)
                stdin.flush()
                lines.append(stdout.readline(OUTPUT_BYTES))

        self._printed.truncate(0)
        deadline = min(time.monotonic() + seconds, self.began + self.limits.seconds_in_all)
        talking = threading.Thread(target=talk, daemon=True)
        talking.start()
        try:
            while talking.is_alive():
                talking.join(0.05)
                self._enforce(process, deadline if talking.is_alive() else None, seconds)
            return _read_reply(b"".join(lines))
        except Stopped:
            self._kill()
            raise

    def _enforce(self, process: subprocess.Popen, deadline: float | None, seconds: float) -> None:
        if self.cancel.is_set():
            raise Cancelled
        if os.fstat(self._printed.fileno()).st_size > OUTPUT_BYTES:
            raise Stopped(f"printed more than {OUTPUT_BYTES // MB} MB")
        memory = 0
        for member in _family(process.pid, with_children=deadline is not None):
            with contextlib.suppress(psutil.Error):
                memory += member.memory_info().rss
        if memory > self.limits.megabytes * MB:
            raise Stopped(f"used more than {self.limits.megabytes} MB of memory")
        if deadline is not None and time.monotonic() > deadline:
            raise Stopped(f"was still running after {seconds:g} s, perhaps in an endless loop")

    def _kill(self) -> None:
        if process := self._process:
            for member in _family(process.pid):
                with contextlib.suppress(psutil.Error):
                    member.kill()
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)  # children whose parent has died
            process.wait()
            self._process = None


def _family(pid: int, with_children: bool = True) -> list[psutil.Process]:
    """Finding children means listing every process, which is too slow to do on each quick call."""
    try:
        parent = psutil.Process(pid)
        return [parent, *(parent.children(recursive=True) if with_children else [])]
    except psutil.Error:
        return []


def _read_reply(line: bytes) -> dict[str, Any]:
    if len(line) >= OUTPUT_BYTES:
        raise Stopped(f"returned more than {OUTPUT_BYTES // MB} MB")
    try:
        reply = json.loads(line)
        return {"value": wire.decode(reply["value"])} if "error" not in reply else dict(reply)
    except Exception:
        raise Stopped("crashed Python, as when a kernel dies") from None
