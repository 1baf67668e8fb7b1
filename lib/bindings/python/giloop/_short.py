"""The short ways in, each a few of the library's calls."""

from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from . import _api, _c, _calls, _inputs, _protocols
from ._inputs import FeaturesLike, LabelsLike, MatrixLike, ModelLike


def _features(
    motifs: "FeaturesLike | None", genome: _c.Path | None, model: _api.Model | None, options: dict[str, Any]
) -> _api.Features | None:
    if motifs is not None and genome is not None:
        raise ValueError("give motifs or genome, not both")
    if genome is None:
        return None if motifs is None else _inputs.as_features(motifs, **options)
    recipe = model and model.property("features")
    return _api.Features.scan_for(recipe, genome, **options) if recipe else _api.Features.scan(genome, **options)


def loops(
    map: MatrixLike,
    model: "ModelLike | None" = None,
    *,
    motifs: "FeaturesLike | None" = None,
    genome: _c.Path | None = None,
    context: _calls.Context | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Finds loops. The columns start with chrom1, start1, end1, chrom2, start2, end2 and score, as `Loops.table` says.

    - `map`: whatever `as_matrix` takes, such as a path or a cooler.Cooler.
    - `model`: a trained model or its file, in place of the bundled one.
    - `motifs`: CTCF motif hits, as a file or a DataFrame. They improve the calls.
    - `genome`: a FASTA or .2bit file to find those hits in.
    - `options`: the library's, such as `resolution`, `chrom` and `threshold`.
    """
    with _calls.Call(context, options):
        matrix = _inputs.as_matrix(map, **options)
        chosen = None if model is None else _inputs.as_model(model)
        found = _api.Loops.call(matrix, chosen, _features(motifs, genome, chosen, options), **options)
        if not found.count:
            _api.quality_loops(matrix, found, **options)  # It warns of the cause.
        frame = found.table()
        _protocols.note_source(frame, found)
        return frame


def domains(
    map: MatrixLike, model: "ModelLike | None" = None, *, context: _calls.Context | None = None, **options: Any
) -> pd.DataFrame:
    """Finds nested domains. The columns start with chrom, start, end, score and level, where 1 is outermost.

    The arguments are those of `loops`. `Domains.call` also gives boundaries and their track.
    """
    with _calls.Call(context, options):
        matrix = _inputs.as_matrix(map, **options)
        found = _api.Domains.call(matrix, model, **options)
        if not found.count():
            _api.quality_domains(matrix, found, **options)  # It warns of the cause.
        return found.table()


def fine_tune(
    map: MatrixLike,
    labels: LabelsLike,
    on_epoch: _c.EpochFn | None = None,
    *,
    motifs: "FeaturesLike | None" = None,
    genome: _c.Path | None = None,
    context: _calls.Context | None = None,
    **options: Any,
) -> _api.Model:
    """The bundled loop model, trained further on a map's known loops. `Patches` takes several maps."""
    with _calls.Call(context, options):
        model = _api.loop_model_bundled()
        patches = _api.Patches(model)
        patches.add(map, _features(motifs, genome, model, options), labels, **options)
        _api.loop_model_train(model, patches, on_epoch, **options)
        return model


class Context(_calls.Context):
    __doc__ = _calls.Context.__doc__

    def open(self, source: MatrixLike, **options: Any) -> _api.Matrix:
        """`as_matrix` on this context."""
        return _inputs.as_matrix(source, context=self, **options)

    def from_pixels(
        self, chrom: str, length: int, bin_bp: int, rows: ArrayLike, columns: ArrayLike, counts: ArrayLike
    ) -> _api.Matrix:
        """One chromosome, from the bins and counts of its pixels."""
        return _api.Matrix.from_arrays([chrom], [length], bin_bp, rows, columns, counts, context=self)

    def loops(self, map: MatrixLike, model: "ModelLike | None" = None, **options: Any) -> pd.DataFrame:
        """`giloop.loops` on this context."""
        return loops(map, model, context=self, **options)

    def domains(self, map: MatrixLike, model: "ModelLike | None" = None, **options: Any) -> pd.DataFrame:
        """`giloop.domains` on this context."""
        return domains(map, model, context=self, **options)

    def fine_tune(
        self, map: MatrixLike, labels: LabelsLike, on_epoch: _c.EpochFn | None = None, **options: Any
    ) -> _api.Model:
        """`giloop.fine_tune` on this context."""
        return fine_tune(map, labels, on_epoch, context=self, **options)
