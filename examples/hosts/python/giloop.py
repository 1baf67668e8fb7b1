"""libgiloop through ctypes: maps from files or NumPy arrays, and results as pandas tables."""

import ctypes
import os
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from ctypes import CFUNCTYPE, c_char_p, c_double, c_int32, c_int64, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.ctypeslib import ndpointer
from numpy.typing import ArrayLike

StrPath = str | os.PathLike[str]
Option = str | float | os.PathLike[str]

_lib = ctypes.CDLL("libgiloop.so.1")
_ProgressFn = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_uint64, c_uint64)
_LogFn = CFUNCTYPE(None, c_void_p, c_int32, c_char_p)
_EpochFn = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_uint32, c_double, c_double, c_double)
_P, _U32S, _F64S = c_void_p, ndpointer(np.uint32, flags="C"), ndpointer(np.float64, flags="C")
_DOMAINS_TABLE = 0
_SIGNATURES: dict[str, list[Any]] = {  # The result's type, and then the arguments'.
    "context_new": [c_int32, c_uint32, _P],
    "context_message": [c_char_p, _P],
    "context_set_progress": [None, _P, _ProgressFn, _P],
    "context_set_log": [None, _P, _LogFn, _P],
    "options_new": [c_int32, _P, _P],
    "options_set_string": [c_int32, _P, _P, c_char_p, c_char_p],
    "matrix_open": [c_int32, _P, c_char_p, _P, _P],
    "matrix_from_arrays": [c_int32, _P, c_uint32, _P, _P, c_uint32, c_uint64, _P, _U32S, _U32S, _F64S, _P, _P],
    "matrix_chrom_count": [c_uint32, _P],
    "matrix_chrom_name": [c_char_p, _P, c_uint32],
    "loops_call": [c_int32, _P, _P, _P, _P, _P, _P],
    "loops_count": [c_uint64, _P],
    "loops_column": [c_int32, _P, _P, c_char_p, _F64S],
    "domains_call": [c_int32, _P, _P, _P, _P, _P],
    "domains_count": [c_uint64, _P, c_int32],
    "domains_column": [c_int32, _P, _P, c_int32, c_char_p, _F64S],
    "labels_read": [c_int32, _P, c_char_p, _P, _P],
    "patches_new": [c_int32, _P, _P, _P],
    "patches_add": [c_int32, _P, _P, _P, _P, _P, _P],
    "loop_model_bundled": [c_int32, _P, _P],
    "loop_model_train": [c_int32, _P, _P, _P, _P, _EpochFn, _P],
    "model_save": [c_int32, _P, _P, c_char_p],
}
for _name, (_result, *_arguments) in _SIGNATURES.items():
    _function = getattr(_lib, f"giloop_{_name}")
    _function.restype, _function.argtypes = _result, _arguments


class Error(Exception):
    """A call failed. `status` is the library's number for the kind of failure."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Epoch:
    number: int
    loss: float
    score: float


class _Handle:
    """Owns a pointer, which ctypes passes in its place."""

    def __init__(self, kind: str, pointer: c_void_p) -> None:
        self._as_parameter_ = pointer
        weakref.finalize(self, getattr(_lib, f"giloop_{kind}_free"), pointer)


@dataclass(frozen=True)
class Matrix:
    """A contact map. Threads may share it."""

    _as_parameter_: _Handle

    @property
    def chroms(self) -> list[str]:
        count = _lib.giloop_matrix_chrom_count(self)
        return [os.fsdecode(_lib.giloop_matrix_chrom_name(self, index)) for index in range(count)]


@dataclass(frozen=True)
class Model:
    """A trained loop model. Threads may share it."""

    _as_parameter_: _Handle


def _c_string(text: StrPath) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError(f"{text!r} holds a null character")
    return encoded


class _Call:
    """The callbacks of one call. ctypes would swallow their exceptions, so the first is kept, and cancels."""

    error: BaseException | None = None

    def report(self, callback: Callable[..., object] | None, *arguments: object) -> bool:
        try:
            if callback and not self.error:
                callback(*arguments)
        except BaseException as error:
            self.error = error
        return self.error is not None


class Context:
    """Runs one call at a time; keyword arguments are the library's options.

    Calls and their callbacks run on a helper thread, which leaves the main one free to take Ctrl-C. That, or an
    exception from a callback, cancels the call and is then raised from it. A callback must not use its own context.
    """

    def __init__(
        self,
        threads: int = 0,
        on_progress: Callable[[str, int, int], object] | None = None,
        on_log: Callable[[str], object] | None = None,
    ) -> None:
        pointer = c_void_p()
        if status := _lib.giloop_context_new(threads, ctypes.byref(pointer)):
            raise Error(f"cannot make a context of {threads} threads", status)
        self._handle = _Handle("context", pointer)
        self._helper = ThreadPoolExecutor(1)
        self._pid = os.getpid()
        self.on_progress, self.on_log = on_progress, on_log

    def open(self, path: StrPath, **options: Option) -> Matrix:
        return Matrix(self._make("matrix", _lib.giloop_matrix_open, _c_string(path), self._options(options)))

    def from_pixels(
        self, chrom: str, length: int, bin_bp: int, rows: ArrayLike, columns: ArrayLike, counts: ArrayLike
    ) -> Matrix:
        """One chromosome, from the bins and counts of its pixels, such as those of a SciPy COO matrix."""
        bins = [np.ascontiguousarray(rows, np.uint32), np.ascontiguousarray(columns, np.uint32)]
        values = np.ascontiguousarray(counts, np.float64)
        if not (np.array_equal(bins[0], rows) and np.array_equal(bins[1], columns)):
            raise ValueError("rows and columns must be whole numbers from 0")
        if not bins[0].shape == bins[1].shape == values.shape:
            raise ValueError("rows, columns and counts differ in length")
        genome = 1, ctypes.byref(c_char_p(_c_string(chrom))), ctypes.byref(c_int64(length)), bin_bp
        pixels = values.size, None, *bins, values
        return Matrix(self._make("matrix", _lib.giloop_matrix_from_arrays, *genome, *pixels, None))

    def loops(self, matrix: Matrix, model: Model | None = None, **options: Option) -> pd.DataFrame:
        loops = self._make("loops", _lib.giloop_loops_call, model, matrix, None, self._options(options))
        names = ["start1", "end1", "start2", "end2"]
        return self._table(matrix, names, _lib.giloop_loops_count(loops), _lib.giloop_loops_column, loops)

    def domains(self, matrix: Matrix, **options: Option) -> pd.DataFrame:
        table = self._make("domains", _lib.giloop_domains_call, None, matrix, self._options(options)), _DOMAINS_TABLE
        names = ["start", "end", "level"]
        return self._table(matrix, names, _lib.giloop_domains_count(*table), _lib.giloop_domains_column, *table)

    def fine_tune(
        self, matrix: Matrix, labels: StrPath, on_epoch: Callable[[Epoch], object] | None = None, **options: Option
    ) -> Model:
        """The bundled loop model, trained further on a BEDPE of known loops."""
        settings = self._options(options)
        known = self._make("labels", _lib.giloop_labels_read, _c_string(labels), settings)
        model = self._make("model", _lib.giloop_loop_model_bundled)
        patches = self._make("patches", _lib.giloop_patches_new, model)
        self._run(_Call(), _lib.giloop_patches_add, patches, matrix, None, known, settings)
        call = _Call()
        report = _EpochFn(lambda _, stage, epoch, loss, score, rate: call.report(on_epoch, Epoch(epoch, loss, score)))
        self._run(call, _lib.giloop_loop_model_train, model, patches, settings, report, None)
        return Model(model)

    def save(self, model: Model, path: StrPath) -> None:
        self._run(_Call(), _lib.giloop_model_save, model, _c_string(path))

    def _options(self, values: dict[str, Option]) -> _Handle:
        options = self._make("options", _lib.giloop_options_new)
        for name, value in values.items():
            text = str(int(value) if isinstance(value, bool) else value)
            self._run(_Call(), _lib.giloop_options_set_string, options, _c_string(name), _c_string(text))
        return options

    def _table(
        self, matrix: Matrix, whole_numbers: list[str], count: int, column: Callable[..., int], *source: object
    ) -> pd.DataFrame:
        columns = {name: np.empty(count) for name in ["chrom", *whole_numbers, "score"]}
        for name, values in columns.items():
            self._run(_Call(), column, *source, name.encode(), values)
        table = pd.DataFrame(columns).astype(dict.fromkeys(whole_numbers, np.int64))
        table["chrom"] = pd.Categorical.from_codes(columns["chrom"].astype(np.int64), pd.Index(matrix.chroms))
        return table

    def _make(self, kind: str, function: Callable[..., int], *arguments: object) -> _Handle:
        # The handle comes first, so that it also frees what a call made just before it was interrupted.
        pointer = c_void_p()
        handle = _Handle(kind, pointer)
        self._run(_Call(), function, *arguments, ctypes.byref(pointer))
        return handle

    def _run(self, call: _Call, function: Callable[..., int], *arguments: object) -> None:
        def on_helper() -> tuple[int, bytes]:
            progress = _ProgressFn(lambda _, stage, *count: call.report(self.on_progress, os.fsdecode(stage), *count))
            log = _LogFn(lambda _, level, line: call.report(self.on_log, os.fsdecode(line)))
            _lib.giloop_context_set_progress(self._handle, progress, None)
            _lib.giloop_context_set_log(self._handle, log, None)
            return function(self._handle, *arguments), _lib.giloop_context_message(self._handle)

        if os.getpid() != self._pid:  # The helper thread is the parent's.
            raise RuntimeError("a forked child must make its own Context")
        try:
            status, message = self._helper.submit(on_helper).result()
        except BaseException as interrupt:
            call.error = interrupt
            self._helper.submit(int).result()  # Waits for the call to see it, and stop.
            raise
        if call.error:
            raise call.error
        if status:
            raise Error(os.fsdecode(message), status)
