"""What makes figures a mapping, a table a DataFrame, and a picture show in a notebook."""

import functools
import pathlib
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import _c, raw

# The columns of a comparison have Juicebox's names.
_BIOFRAME_NAMES = {"chr1": "chrom1", "x1": "start1", "x2": "end1", "chr2": "chrom2", "y1": "start2", "y2": "end2"}
# The table behind each living DataFrame, by its id, for the calls that take a result back.
_tables: dict[int, "Framed"] = {}


class Named(_c.Handle, Mapping[str, float]):
    def __iter__(self: Any) -> Iterator[str]:
        yield from self.names

    def __len__(self: Any) -> int:
        return len(self.names)

    def __getitem__(self: Any, name: str) -> float:
        if name not in self.names:
            raise KeyError(name)
        return float(self.value(name))

    def __repr__(self) -> str:
        return repr(dict(self))


class Shown(_c.Handle):
    def _repr_png_(self: Any) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "picture.png")
            self.write(path, dpi=150)
            return path.read_bytes()


def _categories(words: tuple[str, ...]) -> tuple[Any, pd.CategoricalDtype]:
    """Each word's code, since one may be listed twice."""
    codes, distinct = pd.Index(words).factorize()
    return codes, pd.CategoricalDtype(distinct)


# Making a genome's categories anew is much of the cost of a small table.
_remembered_categories = functools.lru_cache(32)(_categories)


class Framed(_c.Handle):
    # The loops that the table is of, where `giloop.loops` made it.
    _source: object = None

    def frame(self: Any) -> pd.DataFrame:
        """A copy, with bioframe's names for the columns. Columns of words are categorical."""
        columns = {_BIOFRAME_NAMES.get(name, name): self._values(name) for name in self.column_names}
        if "chrom" in columns and "start2" in columns:
            chrom = columns.pop("chrom")
            first = {name: columns.pop(name) for name in ("start1", "end1")}
            columns = {"chrom1": chrom, **first, "chrom2": chrom.copy(), **columns}
        frame = pd.DataFrame(columns, copy=False)
        _tables[id(frame)] = self
        weakref.finalize(frame, _tables.pop, id(frame)).atexit = False
        return frame

    def _values(self: Any, name: str) -> Any:
        kind = raw.giloop_table_column_type(self, _c.text(name))
        values = _c.viewed(raw.giloop_table_column(self, _c.text(name)), np.float64, self.rows)
        if kind == raw.GILOOP_COLUMN_WORD:
            words = tuple(self.words(name))
            codes, dtype = (_remembered_categories if len(words) <= 1000 else _categories)(words)
            return pd.Categorical.from_codes(codes[values.astype(np.intp)], dtype=dtype, validate=False)
        return values.astype(np.int64 if kind == raw.GILOOP_COLUMN_WHOLE else np.float64)


def table_behind(frame: pd.DataFrame) -> Framed:
    table = _tables.get(id(frame))
    if table is None or not table.frame().equals(frame):
        raise ValueError("this call takes a DataFrame only as giloop returned it, not changed or copied")
    return table


def note_source(frame: pd.DataFrame, source: _c.Handle) -> None:
    _tables[id(frame)]._source = source
