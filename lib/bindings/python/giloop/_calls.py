"""Running the library's calls: contexts, options, callbacks and Ctrl-C."""

import contextlib
import contextvars
import ctypes
import functools
import logging
import os
import signal
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from . import _c, raw
from ._reports import Error, ProgressBar, warn


class Context(_c.Handle):
    """Worker threads and callbacks. Calls that share one take turns, and a call without one gets its own.

    - `threads`: 0 for every core.
    - `on_progress`: gets the stage, the work done and its total (0 if unknown), in place of the progress bar.
    - `on_log`: gets each line of the log, in place of `warnings` and `logging`.

    An exception from a callback cancels the call, and is then raised from it.
    """

    _free = raw.giloop_context_free

    def __init__(
        self,
        threads: int = 0,
        on_progress: Callable[[str, int, int], object] | None = None,
        on_log: Callable[[str], object] | None = None,
    ) -> None:
        if status := raw.giloop_context_new(_c.whole("threads", threads, np.uint32), self._blank()._place()):
            raise Error(f"cannot make a context of {threads} threads", status)
        self.on_progress, self.on_log = on_progress, on_log
        self._turn = threading.Lock()
        self._running_on: int | None = None

    @property
    def threads(self) -> int:
        return int(raw.giloop_context_threads(self))

    def cancel(self) -> None:
        """From another thread, makes the call that is running fail as CANCELLED."""
        raw.giloop_context_cancel(self)

    def _check(self, status: int) -> None:
        if status:
            raise Error(_c.string(raw.giloop_context_message(self)), status)


class _Options(_c.Handle):
    _free = raw.giloop_options_free

    def __init__(self) -> None:
        self._blank()

    def fill(self, context: Context, values: Mapping[str, _c.Option]) -> None:
        context._check(raw.giloop_options_new(context, self._place()))
        for name, value in values.items():
            if isinstance(value, bool | np.bool_):
                status = raw.giloop_options_set_i64(context, self, _c.text(name), int(value))
            elif isinstance(value, float):
                status = raw.giloop_options_set_f64(context, self, _c.text(name), value)
            else:
                status = raw.giloop_options_set_string(context, self, _c.text(name), _c.text(_as_text(value)))
            context._check(status)


def _as_text(value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if np.iterable(value) and not isinstance(value, str):
        return ",".join(map(str, value))
    return "" if value is None else str(value)


@functools.cache
def _readers(option: str) -> frozenset[str]:
    return frozenset(_c.strings(raw.giloop_option_reader, _c.text(option)))


@dataclass
class _Job:
    """What the user asked for in one line, which may take several of the library's calls."""

    context: Context
    bar: ProgressBar = field(default_factory=ProgressBar)
    functions: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


_job: contextvars.ContextVar[_Job | None] = contextvars.ContextVar("giloop", default=None)
_idle_contexts: list[Context] = []
# Those whose handlers commonly raise: Ctrl-C, a scheduler's requests to stop, and timeouts.
_SIGNALS = [signal.SIGINT, signal.SIGHUP, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM]


def _idle_context() -> Context:
    try:
        return _idle_contexts.pop()
    except IndexError:
        return Context()


class Call:
    """The span of one function of this package. Those that it calls in turn share its context and its reports."""

    def __init__(self, context: Context | None, options: Mapping[str, _c.Option] | None = None) -> None:
        self._given = None if context is None else _c.checked("context", context, Context)
        self._values = options or {}
        self._options: _Options | None = None
        self._error: BaseException | None = None

    def __enter__(self) -> Self:
        outer = _job.get()
        self._job = outer or _Job(self._given or _idle_context())
        self._token = None if outer else _job.set(self._job)
        self.context = self._job.context
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if self._token is None:
            return
        _job.reset(self._token)
        self._job.bar.close()
        if self._given is None:
            _idle_contexts.append(self.context)
        for line in dict.fromkeys(self._job.warnings):
            warn(line)
        for name, value in self._values.items():
            if not failure and value is not None and not _readers(name) & self._job.functions:
                warn(f'the option "{name}" has no effect here')

    def options(self) -> _Options | None:
        self._options = _Options() if self._values else None
        return self._options

    def epoch_fn(self, on_epoch: _c.EpochFn) -> Any:
        def report(_: object, stage: bytes, *figures: Any) -> bool:
            return self._guard(on_epoch, _c.Epoch(_c.string(stage), *figures))

        return raw.giloop_epoch_fn(report)

    def read_fn(self, read: _c.ReadFn) -> Any:
        """It outlives this call, so a failure is logged, and the library then names the bytes that it lacks."""

        def fill(_: object, offset: int, size: int, address: int) -> int:
            try:
                ctypes.memmove(address, bytes(memoryview(read(offset, size)).cast("B", [size])), size)
            except BaseException:
                logging.getLogger("giloop").exception("cannot read %d bytes at %d", size, offset)
                return 1
            return 0

        return raw.giloop_read_fn(fill)

    def run(self, function: Any, *arguments: object) -> None:
        if self.context._running_on == threading.get_ident():
            raise RuntimeError("a callback must not use its own context")
        self._job.functions.add(function.__name__)
        with contextlib.ExitStack() as restoring:
            # A handler runs when Python next does, which is as a callback starts. ctypes would swallow what it raises.
            if threading.current_thread() is threading.main_thread():
                for number in _SIGNALS:
                    if callable(handler := signal.getsignal(number)):
                        restoring.callback(signal.signal, number, handler)
                        signal.signal(number, functools.partial(self._hold, handler))
            # Calls that a callback makes are no part of this job.
            self._guard(contextvars.Context().run, self._in_turn, function, arguments)
        if self._error:
            try:
                raise self._error
            finally:
                self._error = None  # A cycle through the traceback would hold the arguments' memory.

    def _in_turn(self, function: Any, arguments: tuple[object, ...]) -> None:
        context, report = self.context, self.context.on_progress or self._job.bar
        progress = raw.giloop_progress_fn(lambda _, stage, *counts: self._guard(report, _c.string(stage), *counts))
        log = raw.giloop_log_fn(lambda _, level, line: self._guard(self._log, level, _c.string(line)))
        with context._turn:
            context._running_on = threading.get_ident()
            raw.giloop_context_set_progress(context, progress, None)
            raw.giloop_context_set_log(context, log, None)
            try:
                if self._options:
                    self._options.fill(context, self._values)
                context._check(function(*arguments))
            finally:
                context._running_on = None

    def _log(self, level: int, line: str) -> None:
        if self.context.on_log:
            self.context.on_log(line)
        elif level == raw.GILOOP_LOG_WARNING:
            self._job.warnings.append(line)
        else:
            logging.getLogger("giloop").info("%s", line)

    def _guard(self, callback: Callable[..., object], *arguments: object) -> bool:
        """True cancels the call."""
        if not self._error:
            self._hold(callback, *arguments)
        return self._error is not None

    def _hold(self, callback: Callable[..., object], *arguments: object) -> None:
        """An exception must not unwind through C, so the first waits here."""
        try:
            callback(*arguments)
        except BaseException as error:
            self._error = self._error or error
