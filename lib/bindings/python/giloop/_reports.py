"""How errors, warnings and progress reach the user."""

import os
import sys
import time
import warnings
from typing import Any


class Error(Exception):
    """A call failed. `status` is one of `giloop.Status`."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.status = status

    def __str__(self) -> str:
        return str(self.args[0])


class InputWarning(UserWarning):
    """The call went through, but something in its input deserves a look."""


def warn(line: str) -> None:
    """Blames the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(line, InputWarning, stacklevel=level)


class ProgressBar:
    """Appears after a second, on a terminal or in a notebook."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1
        self._bar: Any = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._bar is None:
            if time.monotonic() < self._due:
                return
            from tqdm import tqdm

            hidden = False if "ipykernel" in sys.modules else None  # None hides it unless there is a terminal.
            self._bar = tqdm(desc=stage, leave=False, disable=hidden, bar_format="{l_bar}{bar}| {elapsed}")
        self._bar.set_description(stage, refresh=False)
        self._bar.total, self._bar.n = total or None, done if total else 0
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            self._bar.refresh()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
