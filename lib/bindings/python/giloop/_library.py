"""Loads libgiloop."""

import ctypes
from pathlib import Path
from typing import Any

_SONAME = "libgiloop.so.1"
# A wheel holds its own copy. A distribution's package, such as conda's, uses the distribution's.
_own = Path(__file__).parent / "native/lib" / _SONAME
_library = ctypes.CDLL(str(_own) if _own.exists() else _SONAME)


def declare(name: str, result: Any, *parameters: Any) -> Any:
    function = _library[name]
    function.restype, function.argtypes = result, parameters
    return function
