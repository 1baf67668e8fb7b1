"""The library's handles, from what a Python program has: paths, other packages' maps, arrays and DataFrames."""

from __future__ import annotations

import contextlib
import os
import pathlib
import tempfile
from collections.abc import Iterator, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _api, _c, _protocols
from ._calls import Call, Context


class Cooler(Protocol):
    """A cooler.Cooler."""

    @property
    def uri(self) -> str: ...


class HictkFile(Protocol):
    """A hictkpy.File or MultiResFile."""

    def path(self) -> _c.Path: ...


class SparseMatrix(Protocol):
    """A matrix or an array of scipy.sparse."""

    def tocoo(self) -> Any: ...


MatrixLike: TypeAlias = "_api.Matrix | _c.Path | Sequence[_c.Path] | Cooler | HictkFile | NDArray[Any] | SparseMatrix"
FeaturesLike: TypeAlias = "_api.Features | _c.Path | pd.DataFrame"
LabelsLike: TypeAlias = "_api.Labels | _api.Loops | _c.Path | pd.DataFrame"
DomainsLike: TypeAlias = "_api.Domains | _c.Path | pd.DataFrame"
LoopsLike: TypeAlias = "_api.Loops | pd.DataFrame"
TableLike: TypeAlias = "_api.Table | pd.DataFrame"
ModelLike: TypeAlias = "_api.Model | _c.Path"
GenesLike: TypeAlias = "_api.Genes | _c.Path"
SignalLike: TypeAlias = "_api.Signal | _c.Path | pd.DataFrame"
StatesLike: TypeAlias = "_api.States | _c.Path"


def as_matrix(source: MatrixLike, *, context: Context | None = None, **options: Any) -> _api.Matrix:
    """Opens a map once, for many calls.

    - `source`: a path or cooler URI; a list of them, to add up; a cooler.Cooler; a hictkpy file; or one chromosome's
      square NumPy or SciPy matrix, for which `resolution` gives the bin size and `chrom` the name (chr1 if unset).
    """
    if isinstance(source, _api.Matrix):
        return source
    with Call(context, options) as call:
        if isinstance(source, list | tuple):
            return _api.Matrix.open_sum([_location(each) for each in source], context=call.context, **options)
        if isinstance(source, np.ndarray) or hasattr(source, "tocoo"):
            return _from_square(source, options)
        if hasattr(source, "is_cooler") and hasattr(source, "resolution") and not source.is_cooler():
            options = {"resolution": source.resolution()} | options
        return _api.Matrix.open(_location(source), context=call.context, **options)


def _location(source: Any) -> _c.Path:
    if isinstance(source, str | os.PathLike):
        return source
    if hasattr(source, "uri"):
        return str(source.uri() if callable(source.uri) else source.uri)
    if callable(getattr(source, "path", None)):
        return str(source.path())
    raise TypeError(f"a map must be a path, a Cooler, a hictkpy file or a matrix, not {type(source).__name__}")


def _from_square(square: Any, options: dict[str, Any]) -> _api.Matrix:
    bin_bp, chrom = options.get("resolution"), str(options.get("chrom") or "chr1")
    if len(square.shape) != 2 or square.shape[0] != square.shape[1]:
        raise ValueError(f"a matrix must be square, not of shape {square.shape}")
    if not isinstance(bin_bp, int | np.integer):
        raise ValueError("a matrix needs resolution=, its bin size as a whole number of bp")
    if isinstance(square, np.ndarray):
        dense = np.asarray(square.astype(float).filled(np.nan) if np.ma.is_masked(square) else square)  # type: ignore[attr-defined]
        rows, columns = np.nonzero(dense)
        values = dense[rows, columns]
    else:
        pixels = square.tocoo()
        rows, columns, values = pixels.row, pixels.col, pixels.data
    # Left unset, each later call chooses its own multiple of the bin size.
    options = options | {"resolution": None}
    lengths = [square.shape[0] * int(bin_bp)]
    return _api.Matrix.from_arrays([chrom], lengths, int(bin_bp), rows, columns, values, **options)


def chrom_number(source: _c.Handle, chrom: int | str) -> int:
    """`source` is a map, or keeps one."""
    if not isinstance(chrom, str):
        return _c.whole("chrom", chrom, np.uint32)
    return next(each for each in (source, *source._kept) if isinstance(each, _api.Matrix)).find_chrom(chrom)


def _columns(frame: pd.DataFrame, *names: str) -> pd.DataFrame:
    if absent := [name for name in names if name not in frame]:
        raise ValueError(f"the DataFrame lacks the columns {absent}")
    chosen = frame[list(names)]
    if incomplete := [name for name in names if chosen[name].isna().any()]:
        raise ValueError(f"the DataFrame has missing values in {incomplete}")
    return chosen


def _chroms(column: pd.Series[Any]) -> tuple[list[str], NDArray[Any]]:
    codes, names = pd.factorize(column)
    return [str(name) for name in names], codes


def as_labels(source: LabelsLike, *, context: Context | None = None, **options: Any) -> _api.Labels:
    """Any caller's loops: a file, or a DataFrame of chrom1, start1, end1, chrom2, start2, end2 and optionally score.

    As in a file, rows that join two chromosomes are dropped.
    """
    if isinstance(source, _api.Labels):
        return source
    if isinstance(source, _api.Loops):
        return source.as_labels(context=context)
    if not isinstance(source, pd.DataFrame):
        return _api.Labels.read(source, context=context, **options)
    if "left" in source:
        chrom, left, right = (column for _, column in _columns(source, "chrom", "left", "right").items())
    else:
        _columns(source, "chrom1", "start1", "end1", "chrom2", "start2", "end2")
        source = source[source["chrom1"].to_numpy() == source["chrom2"].to_numpy()]
        chrom = source["chrom1"]
        left, right = (source[f"start{n}"] + (source[f"end{n}"] - source[f"start{n}"]) // 2 for n in "12")
    score = source["score"].mask(source["score"] == ".").astype(float) if "score" in source else None
    return _api.Labels.from_arrays(*_chroms(chrom), left, right, score, context=context)


def as_domains(source: DomainsLike, *, context: Context | None = None, **_: Any) -> _api.Domains:
    """Domains, peaks or any other regions: a BED-like file, or a DataFrame of chrom, start and end."""
    if isinstance(source, _api.Domains):
        return source
    if not isinstance(source, pd.DataFrame):
        return _api.Domains.read(source, context=context)
    rows = _columns(source, "chrom", "start", "end")
    return _api.Domains.from_arrays(*_chroms(rows["chrom"]), rows["start"], rows["end"], context=context)


def as_features(source: FeaturesLike, *, context: Context | None = None, **options: Any) -> _api.Features:
    """Motif hits: a file, or a DataFrame of chrom, start, end, score, strand and optionally the motif's name."""
    if isinstance(source, _api.Features):
        return source
    if not isinstance(source, pd.DataFrame):
        return _api.Features.open(source, context=context, **options)
    named = source if "name" in source else source.assign(name="CTCF")
    hits = _columns(named, "chrom", "start", "end", "name", "score", "strand")
    # The reader of files is the one that tells the kinds of score, and the motifs, apart.
    with _as_file(hits) as path:
        return _api.Features.read_hits(path, context=context, **options)


def as_signal(source: SignalLike, *, context: Context | None = None, **_: Any) -> _api.Signal:
    """A bigWig or bedGraph file, or a DataFrame of chrom, start, end and one more column, whose NaNs are left out."""
    if isinstance(source, _api.Signal):
        return source
    if not isinstance(source, pd.DataFrame):
        return _api.Signal.open(source, context=context)
    if len(values := source.columns.difference(["chrom", "start", "end"])) != 1:
        raise ValueError(f"a signal needs one column beside chrom, start and end, not {list(values)}")
    with _as_file(_columns(source.dropna(subset=values), "chrom", "start", "end", *values)) as path:
        return _api.Signal.open(path, context=context)


@contextlib.contextmanager
def _as_file(frame: pd.DataFrame) -> Iterator[pathlib.Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "DataFrame")
        frame.to_csv(path, sep="\t", header=False, index=False)
        yield path


def as_genes(source: GenesLike, **_: Any) -> _api.Genes:
    return source if isinstance(source, _api.Genes) else _api.Genes.read(source)


def as_model(source: ModelLike, **_: Any) -> _api.Model:
    return source if isinstance(source, _api.Model) else _api.Model.load(source)


def as_states(source: StatesLike, **_: Any) -> _api.States:
    return source if isinstance(source, _api.States) else _api.States.read(source)


def as_table(source: TableLike, **_: Any) -> _api.Table:
    """The library's table behind a DataFrame that it returned."""
    table = _protocols.table_behind(source) if isinstance(source, pd.DataFrame) else source
    return _c.checked("the table", table, _api.Table)


def as_loops(source: LoopsLike, **_: Any) -> _api.Loops:
    """The library's loops behind a DataFrame that `giloop.loops` returned, such as to write them for a browser."""
    loops = as_table(source)._source if isinstance(source, pd.DataFrame) else source
    return _c.checked("loops", loops, _api.Loops)
