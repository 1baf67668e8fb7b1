"""Python's values in the forms that C takes, and back. ctypes alone would wrap numbers round and cut text short."""

import ctypes
import itertools
import math
import operator
import os
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, NoReturn, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw


class Epoch(NamedTuple):
    """One epoch of training. `number` counts from 1 within `stage`, and `score` is NaN without a validation set."""

    stage: str
    number: int
    loss: float
    score: float
    learning_rate: float


Path = str | os.PathLike[str]
Option = Path | float | Sequence[str | int] | None
EpochFn = Callable[[Epoch], object]
ReadFn = Callable[[int, int], bytes]
T = TypeVar("T")


class Handle:
    """Owns a pointer, which ctypes passes in its place."""

    _free: ClassVar[Any]
    _as_parameter_: ctypes.c_void_p
    _kept: tuple[object, ...]

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is made by one of the library's calls")

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")

    def _blank(self, *kept: object) -> Self:
        """Ownership starts before the call that fills the pointer in, so that an interrupt leaks nothing."""
        self._as_parameter_, self._kept = ctypes.c_void_p(), kept
        weakref.finalize(self, _release, type(self)._free, self._as_parameter_, kept).atexit = False
        return self

    def _place(self) -> object:
        return _Place(self)

    @classmethod
    def _empty(cls, *kept: object) -> Self:
        return cls.__new__(cls)._blank(*kept)

    @classmethod
    def _lent(cls, address: int, owner: "Handle") -> Self:
        handle = cls.__new__(cls)
        handle._as_parameter_, handle._kept = ctypes.c_void_p(address), (owner,)
        return handle


def _release(free: Callable[[object], None], pointer: object, _kept_until_now: object) -> None:
    free(pointer)


class _Place:
    def __init__(self, handle: Handle) -> None:
        self.handle, self._as_parameter_ = handle, ctypes.byref(handle._as_parameter_)


class Handles:
    def __init__(self, kind: type[Handle], handles: list[Any]) -> None:
        self.handles = [checked("each item", handle, kind) for handle in handles]
        self._as_parameter_ = (ctypes.c_void_p * len(handles))(*(handle._as_parameter_ for handle in self.handles))


class Array:
    def __init__(self, values: NDArray[Any]) -> None:
        self.values, self._as_parameter_ = values, ctypes.c_void_p(values.ctypes.data)

    def __len__(self) -> int:
        return self.values.size

    @classmethod
    def empty(cls, dtype: type, *shape: int) -> Self:
        return cls(np.zeros(shape, dtype))

    @classmethod
    def of(cls, name: str, values: ArrayLike, dtype: type) -> Self:
        given = np.asarray(values)
        with np.errstate(invalid="ignore"):
            converted: NDArray[Any] = np.ascontiguousarray(given, dtype)
        if converted.dtype.kind != "f" and given.dtype != dtype and not np.array_equal(converted, given):
            raise ValueError(f"{name} must be whole numbers that fit in {converted.dtype}")
        return cls(converted)


def checked(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a giloop.{kind.__name__}, not {type(value).__name__}")
    return value


def listed(name: str, values: Iterable[T]) -> Iterable[T]:
    if isinstance(values, str | os.PathLike | np.ndarray):
        raise TypeError(f"{name} must be a list")
    return values


def whole(name: str, value: int, dtype: type) -> int:
    number, limits = operator.index(value), np.iinfo(dtype)
    if not limits.min <= number <= limits.max:
        raise ValueError(f"{name} must be from {limits.min} to {limits.max}, not {number}")
    return number


def require_length(name: str, values: Any, *shape: int) -> None:
    if values is not None and len(values) != math.prod(shape):
        raise ValueError(f"{name} has {len(values)} values, and must have {math.prod(shape)}")


def text(value: Path) -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{value!r} holds a null character")
    return encoded


def texts(name: str, values: Sequence[Path]) -> Any:
    return (ctypes.c_char_p * len(values))(*map(text, listed(name, values)))


def string(value: bytes | None) -> str:
    return os.fsdecode(value or b"")


def strings(function: Callable[..., bytes | None], *arguments: object) -> list[str]:
    each = (function(*arguments, index) for index in itertools.count())
    return [string(value) for value in itertools.takewhile(lambda value: value is not None, each)]


def viewed(address: int | None, dtype: type, *shape: int) -> NDArray[Any]:
    """The library's own memory, valid while its handle lives."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory: Any = (ctypes.c_char * size).from_address(address) if address else b""
    return np.ndarray(shape, dtype, memory)


def copied(address: int | None, dtype: type, *shape: int) -> NDArray[Any]:
    return viewed(address, dtype, *shape).copy()


def bins(matrix: Handle, chrom: int, bin_bp: int) -> int:
    """0 where the library will refuse the chromosome or the bin size."""
    return -(-int(raw.giloop_matrix_chrom_length(matrix, chrom)) // bin_bp) if bin_bp else 0


def genome_bins(matrix: Handle, bin_bp: int) -> int:
    return sum(bins(matrix, chrom, bin_bp) for chrom in range(raw.giloop_matrix_chrom_count(matrix)))


def diagonals(matrix: Handle, chrom: int, bin_bp: int, width: int) -> int:
    return min(width or 2**32, bins(matrix, chrom, bin_bp))
