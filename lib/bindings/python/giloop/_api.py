# Made by lib/bindings/generate from the C headers. Do not edit.
# fmt: off
# ruff: noqa: E501, I001
"""A class for each handle, and the functions that belong to none."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _c, _inputs, _protocols, raw
from ._calls import Call, Context


__all__ = [
    "Band",
    "Browser",
    "ColumnType",
    "Crops",
    "Curves",
    "DomainTable",
    "Domains",
    "EmptyReason",
    "Features",
    "Figures",
    "Genes",
    "Labels",
    "Loops",
    "Matrix",
    "Model",
    "Patches",
    "Picture",
    "Pileup",
    "Pixels",
    "Prediction",
    "Preparation",
    "Signal",
    "States",
    "Status",
    "Table",
    "Window",
    "compare_boundaries",
    "compare_loops",
    "compare_read",
    "compartments",
    "depth_as_cis_pairs",
    "domain_activation",
    "domain_model_bundled",
    "domain_model_bundled_se_fcn",
    "domain_model_calibrate",
    "domain_model_new",
    "domain_model_test",
    "domain_model_train",
    "domains_evaluate",
    "domains_match_peaks",
    "domains_peak_profile",
    "insulation",
    "loop_model_bundled",
    "loop_model_new",
    "loop_model_quantise",
    "loop_model_smoothness",
    "loop_model_train",
    "loops_annotate",
    "loops_curve",
    "loops_distances",
    "loops_evaluate",
    "loops_match",
    "loops_overlap",
    "loops_paired_test",
    "loops_peak_profile",
    "loops_select",
    "option_default",
    "option_help",
    "option_names",
    "option_readers",
    "picture_stretch",
    "predict",
    "quality_domains",
    "quality_loops",
    "quantify_boundaries",
    "quantify_domains",
    "quantify_loops",
    "report_write",
    "runs_paired_test",
    "signed_rank_test",
    "simulate",
    "simulate_write_domains",
    "simulate_write_loops",
    "simulate_write_motifs",
    "table_write_track",
    "version",
]


class Band(IntEnum):
    COUNTS = 0
    BALANCED = 1
    OVER_EXPECTED = 2


class ColumnType(IntEnum):
    NONE = 0
    REAL = 1
    WHOLE = 2
    WORD = 3


class Curves(IntEnum):
    PR = 0
    ROC = 1
    RECOVERY = 2
    TRAINING = 3


class DomainTable(IntEnum):
    DOMAINS = 0
    BOUNDARIES = 1
    TRACK = 2


class EmptyReason(IntEnum):
    NOT_EMPTY = 0
    TOO_SHORT = 1
    MASKED = 2
    TOO_SHALLOW = 3
    THRESHOLD = 4


class Status(IntEnum):
    OK = 0
    ARGUMENT = 1
    MEMORY = 2
    IO = 3
    FORMAT = 4
    MISMATCH = 5
    CANCELLED = 6
    UNSUPPORTED = 7
    LIMIT = 8
    NUMERIC = 9


class States(_c.Handle):
    """The promoters and enhancers of a genome. Immutable; threads may share it."""

    _free = raw.giloop_states_free

    @staticmethod
    def read(path: _c.Path, *, context: Context | None = None) -> States:
        """Reads a chromatin-state BED, such as ChromHMM's, plain or gzipped. The name in column 4 is a promoter if it
        holds "tss" or "prom" in any case, or is "PF"; else an enhancer if it holds "enh", or is "E" or "WE".

        - Fails as FORMAT: A row is malformed, or no state is either, as where they are only numbered.
        """
        with Call(context) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            out_ = States._empty()
            call.run(raw.giloop_states_read, ctx_, path_, out_._place())
            return out_


class Crops(_c.Handle):
    """Bands of maps with their domains and non-domains, from which crops are cut on demand. It serves every preset."""

    _free = raw.giloop_crops_free

    def __init__(self, *, context: Context | None = None) -> None:
        """An empty set."""
        with Call(context) as call:
            ctx_ = call.context
            out_ = self._blank()
            call.run(raw.giloop_crops_new, ctx_, out_._place())

    def add(
        self,
        matrix: _inputs.MatrixLike,
        labels: _inputs.DomainsLike,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> None:
        """Adds a crop for each domain of `labels` from 3 bins to "max_size" long, and non-domains: each has the size of
        a random domain, at a random offset over a random bin outside all domains. Unless "crop_rule" is paper, that
        bin must be measured, and so must half of every crop. The inputs may be freed afterwards; a failure adds
        nothing.

        Reads the options "chrom", "region", "blacklist", "resolution", "max_size", "negatives", "crop_rule",
        "validation", "weight" and "seed". A crop across an edge of the validation regions serves neither purpose.

        - Fails as MISMATCH: No domain lies on the map.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            crops_ = self
            matrix_ = _inputs.as_matrix(matrix, **options)
            labels_ = _inputs.as_domains(labels, **options)
            opts_ = call.options()
            call.run(raw.giloop_crops_add, ctx_, crops_, matrix_, labels_, opts_)

    @builtins.property
    def count(self) -> int:
        crops_ = self
        result_ = raw.giloop_crops_count(crops_)
        return int(result_)

    def get(self, index: int, *, context: Context | None = None) -> tuple[int, int, bool, NDArray[np.float32]]:
        """One crop as the published networks see it. Each output may be None.

        - `image`: Receives GILOOP_CROP_SIDE x GILOOP_CROP_SIDE values from 0 to 1, row-major.

        Returns start, end, is_domain, image.
        """
        with Call(context) as call:
            ctx_ = call.context
            crops_ = self
            index_ = _c.whole("index", index, np.uint64)
            start_ = _c.Array.empty(np.int64)
            end_ = _c.Array.empty(np.int64)
            is_domain_ = _c.Array.empty(np.int32)
            image_ = _c.Array.empty(np.float32, raw.GILOOP_CROP_SIDE, raw.GILOOP_CROP_SIDE)
            call.run(raw.giloop_crops_get, ctx_, crops_, index_, start_, end_, is_domain_, image_)
            return int(start_.values), int(end_.values), bool(is_domain_.values), image_.values

    def cross_validate(self, *, context: Context | None = None, **options: Any) -> Figures:
        """Cuts each chromosome into "folds" equal stretches, the same for every map. For each fold a new model is
        trained on the crops wholly outside it, and classifies those wholly inside, so no two folds share a bin. The
        metrics are those of `domain_model_test`, over all folds together.

        Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share",
        "augment", "checkpoint", "preset", "seed", "backend", "precision", "narrow_epochs" and "folds". "checkpoint"
        is refused.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            crops_ = self
            opts_ = call.options()
            out_ = Figures._empty()
            call.run(raw.giloop_crops_cross_validate, ctx_, crops_, opts_, out_._place())
            return out_

    def exchange(self, second: Crops, *, context: Context | None = None, **options: Any) -> Figures:
        """The conservation test: cross-validates on each set, and has each fold's model classify the same fold of the
        other set too. The metrics are "first_on_first", "first_on_second", "second_on_first" and "second_on_second",
        each the balanced accuracy of one set's models on one set's crops; and "conservation", the share of the gain
        over chance that is left when the models are exchanged.

        Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share",
        "augment", "checkpoint", "preset", "seed", "backend", "precision", "narrow_epochs" and "folds". "checkpoint"
        is refused.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            first_ = self
            second_ = _c.checked("second", second, Crops)
            opts_ = call.options()
            out_ = Figures._empty()
            call.run(raw.giloop_crops_exchange, ctx_, first_, second_, opts_, out_._place())
            return out_


class Domains(_c.Handle):
    """Called domains, known ones, or any other regions; by chromosome and start, each before those that it holds.
    Immutable; threads may share it.
    """

    _free = raw.giloop_domains_free

    @staticmethod
    def call(
        matrix: _inputs.MatrixLike,
        model: _inputs.ModelLike | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Domains:
        """Finds domains, their boundaries and a boundary track. The default caller keeps only domains whose ends are
        significantly insulated, so a map without structure gives none.

        - `model`: None for the bundled one.

        Reads the options "chrom", "region", "blacklist", "resolution", "caller", "max_size", "max_level",
        "strictness", "backend" and "precision".

        - Fails as MISMATCH: The model is not one of domains, or the map has no bin size from 1 to 50 kb, or no such
          chromosome.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            model_ = None if model is None else _inputs.as_model(model, **options)
            matrix_ = _inputs.as_matrix(matrix, **options)
            opts_ = call.options()
            out_ = Domains._empty()
            call.run(raw.giloop_domains_call, ctx_, model_, matrix_, opts_, out_._place())
            return out_

    @staticmethod
    def classify(
        matrix: _inputs.MatrixLike,
        regions: _inputs.DomainsLike,
        model: _inputs.ModelLike | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Domains:
        """A copy of `regions` in which each score is the probability that the region is a domain. It is NaN for a
        region that is under 3 bins or over "max_size" long, off the map, or less than half measured.

        - `model`: None for the bundled one.

        Reads the options "chrom", "blacklist", "resolution", "max_size", "backend" and "precision".

        - Fails as MISMATCH: No region lies on a chromosome of the map.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            model_ = None if model is None else _inputs.as_model(model, **options)
            matrix_ = _inputs.as_matrix(matrix, **options)
            regions_ = _inputs.as_domains(regions, **options)
            opts_ = call.options()
            out_ = Domains._empty()
            call.run(raw.giloop_domains_classify, ctx_, model_, matrix_, regions_, opts_, out_._place())
            return out_

    @staticmethod
    def read(path: _c.Path, *, context: Context | None = None) -> Domains:
        """Reads the first three columns of a BED-like file, such as an Arrowhead list; plain or gzipped. Scores are
        NaN.
        """
        with Call(context) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            out_ = Domains._empty()
            call.run(raw.giloop_domains_read, ctx_, path_, out_._place())
            return out_

    @staticmethod
    def from_arrays(
        chrom_names: Sequence[_c.Path],
        chrom: ArrayLike,
        start: ArrayLike,
        end: ArrayLike,
        *,
        context: Context | None = None,
    ) -> Domains:
        """Copies `count` regions, in any order. Region i lies on chrom_names[chrom[i]], from start[i] to end[i]."""
        with Call(context) as call:
            ctx_ = call.context
            chrom_names_ = _c.texts("chrom_names", chrom_names)
            chrom_ = _c.Array.of("chrom", chrom, np.uint32)
            start_ = _c.Array.of("start", start, np.int64)
            end_ = _c.Array.of("end", end, np.int64)
            chrom_count_ = len(chrom_names_)
            count_ = len(chrom_)
            out_ = Domains._empty()
            _c.require_length("start", start_, count_)
            _c.require_length("end", end_, count_)
            call.run(raw.giloop_domains_from_arrays, ctx_, chrom_count_, chrom_names_, count_, chrom_, start_, end_, out_._place())
            return out_

    @builtins.property
    def chrom_names(self) -> list[str]:
        """Called domains have the chromosomes of their map."""
        domains_ = self
        return _c.strings(raw.giloop_domains_chrom_name, domains_)

    @builtins.property
    def resolution(self) -> int:
        """The bin size that they were called at; 0 for a list that was not called."""
        domains_ = self
        result_ = raw.giloop_domains_resolution(domains_)
        return int(result_)

    def count(self, table: DomainTable = DomainTable.DOMAINS) -> int:
        domains_ = self
        table_ = DomainTable(table)
        result_ = raw.giloop_domains_count(domains_, table_)
        return int(result_)

    def table(self, table: DomainTable = DomainTable.DOMAINS, *, context: Context | None = None) -> pd.DataFrame:
        """One of the three, with the columns "chrom", "start", "end", "score", "level", "insulation" and "p_value". The
        last two are NaN except for a boundary with measured contacts across it. Its insulation is the log2 of those
        over the contacts beside it, so lower is stronger; the p-value tests that ratio.
        """
        with Call(context) as call:
            ctx_ = call.context
            domains_ = self
            table_ = DomainTable(table)
            out_ = Table._empty()
            call.run(raw.giloop_domains_table, ctx_, domains_, table_, out_._place())
            return out_.frame()

    def column(
        self,
        name: str,
        table: DomainTable = DomainTable.DOMAINS,
        *,
        context: Context | None = None,
    ) -> NDArray[np.float64]:
        """Copies one column of `Domains.table` into `values`, which holds `Domains.count` numbers."""
        with Call(context) as call:
            ctx_ = call.context
            domains_ = self
            table_ = DomainTable(table)
            name_ = _c.text(name)
            values_ = _c.Array.empty(np.float64, raw.giloop_domains_count(domains_, table_))
            call.run(raw.giloop_domains_column, ctx_, domains_, table_, name_, values_)
            return values_.values

    def write(self, path: _c.Path, table: DomainTable = DomainTable.DOMAINS, *, context: Context | None = None) -> None:
        """Writes domains or boundaries as BED (chrom, start, end, name, score, strand, level), and the track as
        bedGraph. Boundaries also have their insulation and p-value.
        """
        with Call(context) as call:
            ctx_ = call.context
            domains_ = self
            table_ = DomainTable(table)
            path_ = _c.text(path)
            call.run(raw.giloop_domains_write, ctx_, domains_, table_, path_)

    def write_ucsc(
        self,
        path: _c.Path,
        table: DomainTable = DomainTable.DOMAINS,
        *,
        context: Context | None = None,
    ) -> None:
        """The same, but domains and boundaries as the BED6 that UCSC's custom tracks and bedToBigBed take. The score is
        1000 times the probability, or 0 for none, and the name ends with the level.
        """
        with Call(context) as call:
            ctx_ = call.context
            domains_ = self
            table_ = DomainTable(table)
            path_ = _c.text(path)
            call.run(raw.giloop_domains_write_ucsc, ctx_, domains_, table_, path_)

    def write_bedpe(self, path: _c.Path, *, context: Context | None = None) -> None:
        """Writes each domain as both anchors of a BEDPE row, which Juicebox and HiGlass draw as a square."""
        with Call(context) as call:
            ctx_ = call.context
            domains_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_domains_write_bedpe, ctx_, domains_, path_)


class Features(_c.Handle):
    """Hits are kept by position, and so serve maps of any resolution. Immutable; threads may share it. Every call that
    makes one leaves it in `out`, yours to release with `giloop_features_free()`;
    """

    _free = raw.giloop_features_free

    @staticmethod
    def read_hits(path: _c.Path, *, context: Context | None = None, **options: Any) -> Features:
        """Reads motif hits, plain or gzipped: BED with the motif's name, a score and the strand in columns 4 to 6,
        JASPAR's genome tracks, or FIMO's table. The score may be -log10 p, p, or JASPAR's -100 log10 p. A file with
        one motif is taken for CTCF.

        Reads the options "motif_p" and "hit_score". Hits weaker than "motif_p" are dropped.

        - Fails as FORMAT: A row is malformed or has no strand, or the scores are not clearly p-values.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            opts_ = call.options()
            out_ = Features._empty()
            call.run(raw.giloop_features_read_hits, ctx_, path_, opts_, out_._place())
            return out_

    @staticmethod
    def scan(
        genome_path: _c.Path,
        motif_path: _c.Path | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Features:
        """Finds motif hits in a genome: FASTA (plain, gzip or BGZF) or .2bit. Soft-masked bases count; words with any
        other letter do not. Scores and p-values are FIMO's, against the background that "motif_background" names.

        - `motif_path`: JASPAR, .pfm or MEME; at most 4096 motifs of 2 to 64 bp. None for the built-in CTCF motif
          (JASPAR MA0139.1, CC BY 4.0), which by default is scored as the bundled model expects.

        Reads the options "chrom", "motif_p", "motif_background", "motif_strands", "resolution" and "kmers". K-mers
        are counted at "resolution" (10 kb if unset), and serve it and its multiples.

        - Fails as MISMATCH: The genome lacks a chromosome that "chrom" names.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            genome_path_ = _c.text(genome_path)
            motif_path_ = None if motif_path is None else _c.text(motif_path)
            opts_ = call.options()
            out_ = Features._empty()
            call.run(raw.giloop_features_scan, ctx_, genome_path_, motif_path_, opts_, out_._place())
            return out_

    @staticmethod
    def scan_for(
        recipe: str,
        genome_path: _c.Path,
        motif_path: _c.Path | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Features:
        """As `Features.scan`, but a model's `recipe`, not the option "kmers", says whether to count k-mers.

        Reads the options "chrom", "motif_p", "motif_background", "motif_strands" and "resolution".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            recipe_ = _c.text(recipe)
            genome_path_ = _c.text(genome_path)
            motif_path_ = None if motif_path is None else _c.text(motif_path)
            opts_ = call.options()
            out_ = Features._empty()
            call.run(raw.giloop_features_scan_for, ctx_, recipe_, genome_path_, motif_path_, opts_, out_._place())
            return out_

    @staticmethod
    def from_hits(
        chrom_names: Sequence[_c.Path],
        chrom: ArrayLike,
        position: ArrayLike,
        strength: ArrayLike,
        is_reverse: ArrayLike,
        *,
        context: Context | None = None,
    ) -> Features:
        """Copies `count` hits of one motif, which is taken for CTCF. Hit i lies on chrom_names[chrom[i]].

        - `position`: Of the motif's middle, in bp from 0.
        - `strength`: -log10 p. Every hit is kept.
        - `is_reverse`: Nonzero for the minus strand.
        """
        with Call(context) as call:
            ctx_ = call.context
            chrom_names_ = _c.texts("chrom_names", chrom_names)
            chrom_ = _c.Array.of("chrom", chrom, np.uint32)
            position_ = _c.Array.of("position", position, np.int64)
            strength_ = _c.Array.of("strength", strength, np.float32)
            is_reverse_ = _c.Array.of("is_reverse", is_reverse, np.uint8)
            chrom_count_ = len(chrom_names_)
            count_ = len(chrom_)
            out_ = Features._empty()
            _c.require_length("position", position_, count_)
            _c.require_length("strength", strength_, count_)
            _c.require_length("is_reverse", is_reverse_, count_)
            call.run(raw.giloop_features_from_hits, ctx_, chrom_count_, chrom_names_, count_, chrom_, position_, strength_, is_reverse_, out_._place())
            return out_

    def save(self, path: _c.Path, *, context: Context | None = None) -> None:
        """Stores everything, in a compressed and checksummed file. An old file stays whole if this fails."""
        with Call(context) as call:
            ctx_ = call.context
            features_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_features_save, ctx_, features_, path_)

    @staticmethod
    def load(path: _c.Path, *, context: Context | None = None) -> Features:
        with Call(context) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            out_ = Features._empty()
            call.run(raw.giloop_features_load, ctx_, path_, out_._place())
            return out_

    @staticmethod
    def open(path: _c.Path, *, context: Context | None = None, **options: Any) -> Features:
        """`Features.load` or `Features.read_hits`, whichever the file's content calls for.

        Reads the options "motif_p" and "hit_score".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            opts_ = call.options()
            out_ = Features._empty()
            call.run(raw.giloop_features_open, ctx_, path_, opts_, out_._place())
            return out_

    def write_hits(self, path: _c.Path, *, context: Context | None = None) -> None:
        """Writes BED: chrom, start, end, motif, -log10 p, strand. An old file stays whole if this fails."""
        with Call(context) as call:
            ctx_ = call.context
            features_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_features_write_hits, ctx_, features_, path_)

    @builtins.property
    def recipe(self) -> str:
        """What the table's columns are, such as "kmers=3,4 motifs=CTCF,YY1". Like the names below, it is borrowed."""
        features_ = self
        result_ = raw.giloop_features_recipe(features_)
        return _c.string(result_)

    @builtins.property
    def chrom_count(self) -> int:
        features_ = self
        result_ = raw.giloop_features_chrom_count(features_)
        return int(result_)

    @builtins.property
    def chrom_names(self) -> list[str]:
        """Or None."""
        features_ = self
        return _c.strings(raw.giloop_features_chrom_name, features_)

    def chrom_length(self, chrom: int) -> int:
        """In bp; 0 unless a genome was scanned."""
        features_ = self
        chrom_ = _c.whole("chrom", chrom, np.uint32)
        result_ = raw.giloop_features_chrom_length(features_, chrom_)
        return int(result_)

    @builtins.property
    def motif_count(self) -> int:
        """Motifs are numbered in the byte order of their names."""
        features_ = self
        result_ = raw.giloop_features_motif_count(features_)
        return int(result_)

    @builtins.property
    def motif_names(self) -> list[str]:
        """Or None."""
        features_ = self
        return _c.strings(raw.giloop_features_motif_name, features_)

    def hit_count(self, chrom: str) -> int:
        """The hits on one chromosome, named with or without "chr"; 0 for an unknown one."""
        features_ = self
        chrom_ = _c.text(chrom)
        result_ = raw.giloop_features_hit_count(features_, chrom_)
        return int(result_)

    def hits(self, chrom: str) -> tuple[NDArray[np.int64], NDArray[np.float32], NDArray[np.uint8], NDArray[np.uint32]]:
        """Fills each array that is not None with `Features.hit_count` values, in order of position. Units are those of
        `Features.from_hits`.

        Returns position, strength, is_reverse, motif.
        """
        features_ = self
        chrom_ = _c.text(chrom)
        position_ = _c.Array.empty(np.int64, raw.giloop_features_hit_count(features_, chrom_))
        strength_ = _c.Array.empty(np.float32, raw.giloop_features_hit_count(features_, chrom_))
        is_reverse_ = _c.Array.empty(np.uint8, raw.giloop_features_hit_count(features_, chrom_))
        motif_ = _c.Array.empty(np.uint32, raw.giloop_features_hit_count(features_, chrom_))
        raw.giloop_features_hits(features_, chrom_, position_, strength_, is_reverse_, motif_)
        return position_.values, strength_.values, is_reverse_.values, motif_.values

    @builtins.property
    def columns(self) -> int:
        features_ = self
        result_ = raw.giloop_features_columns(features_)
        return int(result_)

    def table(self, chrom: str, bin_bp: int, bins: int, *, context: Context | None = None) -> NDArray[np.float32]:
        """Fills `table`, row-major, `bins` x `Features.columns`, from the start of the chromosome. With k-mers a row
        starts with the frequencies of AAA to TTT and of AAAA to TTTT; then each motif has its counts of hits with p
        < 1e-6 on the plus and on the minus strand.

        - Fails as MISMATCH: The chromosome is unknown, or k-mers were counted in bins that do not divide `bin_bp`.
        """
        with Call(context) as call:
            ctx_ = call.context
            features_ = self
            chrom_ = _c.text(chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            bins_ = _c.whole("bins", bins, np.uint32)
            table_ = _c.Array.empty(np.float32, bins_, raw.giloop_features_columns(features_))
            call.run(raw.giloop_features_table, ctx_, features_, chrom_, bin_bp_, bins_, table_)
            return table_.values


class Labels(_c.Handle):
    """Loops within chromosomes, each as the midpoints of its anchors (bp, 0-based, left <= right) and a score, sorted
    by chromosome, left and right. Immutable; threads may share it.
    """

    _free = raw.giloop_labels_free

    @staticmethod
    def read(path: _c.Path, *, context: Context | None = None, **options: Any) -> Labels:
        """Reads BEDPE in any common dialect, UCSC interact or WashU longrange; plain or gzipped. Rows that join two
        chromosomes are dropped. Higher scores are better: an FDR or p-value is negated. The score is NaN where the
        file has none.

        Reads the options "score_column" and "lower_is_better". doc/features.md says how the column is found without
        them.

        - Fails as FORMAT: A row is malformed; the message names its line.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            opts_ = call.options()
            out_ = Labels._empty()
            call.run(raw.giloop_labels_read, ctx_, path_, opts_, out_._place())
            return out_

    @staticmethod
    def from_arrays(
        chrom_names: Sequence[_c.Path],
        chrom: ArrayLike,
        left: ArrayLike,
        right: ArrayLike,
        score: ArrayLike | None = None,
        *,
        context: Context | None = None,
    ) -> Labels:
        """Copies `count` loops. Loop i lies on chrom_names[chrom[i]] and joins left[i] to right[i], in either order.

        - `score`: None for no scores.
        """
        with Call(context) as call:
            ctx_ = call.context
            chrom_names_ = _c.texts("chrom_names", chrom_names)
            chrom_ = _c.Array.of("chrom", chrom, np.uint32)
            left_ = _c.Array.of("left", left, np.int64)
            right_ = _c.Array.of("right", right, np.int64)
            score_ = None if score is None else _c.Array.of("score", score, np.float64)
            chrom_count_ = len(chrom_names_)
            count_ = len(chrom_)
            out_ = Labels._empty()
            _c.require_length("left", left_, count_)
            _c.require_length("right", right_, count_)
            _c.require_length("score", score_, count_)
            call.run(raw.giloop_labels_from_arrays, ctx_, chrom_count_, chrom_names_, count_, chrom_, left_, right_, score_, out_._place())
            return out_

    @builtins.property
    def count(self) -> int:
        labels_ = self
        result_ = raw.giloop_labels_count(labels_)
        return int(result_)

    @builtins.property
    def chrom_count(self) -> int:
        """The chromosomes that have loops, in the order first met."""
        labels_ = self
        result_ = raw.giloop_labels_chrom_count(labels_)
        return int(result_)

    @builtins.property
    def chrom_names(self) -> list[str]:
        labels_ = self
        return _c.strings(raw.giloop_labels_chrom_name, labels_)

    def table(self, *, context: Context | None = None) -> pd.DataFrame:
        """A row for each loop, with the columns "chrom", "left", "right" and "score"."""
        with Call(context) as call:
            ctx_ = call.context
            labels_ = self
            out_ = Table._empty()
            call.run(raw.giloop_labels_table, ctx_, labels_, out_._place())
            return out_.frame()

    @builtins.property
    def arrays(self) -> tuple[NDArray[np.uint32], NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
        """Fills each array that is not None with `Labels.count` values.

        Returns chrom, left, right, score.
        """
        labels_ = self
        chrom_ = _c.Array.empty(np.uint32, raw.giloop_labels_count(labels_))
        left_ = _c.Array.empty(np.int64, raw.giloop_labels_count(labels_))
        right_ = _c.Array.empty(np.int64, raw.giloop_labels_count(labels_))
        score_ = _c.Array.empty(np.float64, raw.giloop_labels_count(labels_))
        raw.giloop_labels_arrays(labels_, chrom_, left_, right_, score_)
        return chrom_.values, left_.values, right_.values, score_.values


class Patches(_c.Handle):
    """Bands of maps and their labels, from which image and graph patches are cut on demand."""

    _free = raw.giloop_patches_free

    def __init__(self, model: _inputs.ModelLike, *, context: Context | None = None) -> None:
        """An empty set, for `model` or any other of the same preset and features."""
        with Call(context) as call:
            ctx_ = call.context
            model_ = _inputs.as_model(model)
            out_ = self._blank()
            call.run(raw.giloop_patches_new, ctx_, model_, out_._place())

    def add(
        self,
        matrix: _inputs.MatrixLike,
        features: _inputs.FeaturesLike | None = None,
        labels: _inputs.LabelsLike | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> None:
        """Adds each chromosome of a map that has labels, or without labels each that has contacts. The inputs may be
        freed afterwards; a failure adds nothing.

        - `features`: May be None, except for a paper model.
        - `labels`: May be None for a model with a dots output, which learns from held-out contacts.

        Reads the options "chrom", "region", "blacklist", "resolution", "target", "unlisted", "validation", "weight"
        and "seed". Unset, "target" is ctcf with labels and dots without. A pixel with one anchor in the validation
        regions and one outside is used for neither purpose.

        - Fails as MISMATCH: No label lies on the map; or there are no labels and the map is not of raw counts; or
          the map, the features or the target do not fit the model.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            patches_ = self
            matrix_ = _inputs.as_matrix(matrix, **options)
            features_ = None if features is None else _inputs.as_features(features, **options)
            labels_ = None if labels is None else _inputs.as_labels(labels, **options)
            opts_ = call.options()
            call.run(raw.giloop_patches_add, ctx_, patches_, matrix_, features_, labels_, opts_)

    def label_count(self, validation: bool = False) -> int:
        """The labelled pixels that training will see, or, if `validation` is nonzero, that validation will."""
        patches_ = self
        validation_ = bool(validation)
        result_ = raw.giloop_patches_label_count(patches_, validation_)
        return int(result_)


class Loops(_c.Handle):
    """Loops, in the map's order of chromosomes and then by position. Immutable."""

    _free = raw.giloop_loops_free

    @staticmethod
    def call(
        matrix: _inputs.MatrixLike,
        model: _inputs.ModelLike | None = None,
        features: _inputs.FeaturesLike | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Loops:
        """Finds loops, holding a few chromosomes at a time. Inputs are borrowed for the duration of the call.

        - `model`: None for the bundled one.
        - `features`: None to call from the map alone, which a paper model cannot.

        Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs",
        "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value",
        "max_fdr", "backend" and "precision".

        - Fails as MISMATCH: The map has no bin size that the model takes, or no such chromosome; or the features fit
          neither the model nor the map's assembly; or the model lacks the target.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            model_ = None if model is None else _inputs.as_model(model, **options)
            matrix_ = _inputs.as_matrix(matrix, **options)
            features_ = None if features is None else _inputs.as_features(features, **options)
            opts_ = call.options()
            out_ = Loops._empty()
            call.run(raw.giloop_loops_call, ctx_, model_, matrix_, features_, opts_, out_._place())
            return out_

    @builtins.property
    def count(self) -> int:
        loops_ = self
        result_ = raw.giloop_loops_count(loops_)
        return int(result_)

    @builtins.property
    def chrom_names(self) -> list[str]:
        """The name of its map's chromosome number `chrom`."""
        loops_ = self
        return _c.strings(raw.giloop_loops_chrom_name, loops_)

    def table(self, *, context: Context | None = None) -> pd.DataFrame:
        """A row for each loop.

        - "chrom": a word, whose index is the chromosome's number in the map.
        - "start1", "end1", "start2", "end2": the summit's two bins.
        - "score": the probability of a loop here, of the kind that "target" names.
        - "observed", "expected": contacts at the summit.
        - "strand1", "strand2": 1 or -1 for the strongest CTCF motif within half a bin of the anchor; 0 for none.
        - "extent_start1", "extent_end1", "extent_start2", "extent_end2": the box around the pixels of the peak that
          reach a quarter of the summit's probability.
        - "ctcf": the probability of a CTCF loop within one bin of the summit; for a model that was trained on
          another list, of a loop of that kind.
        - "fold": the 3 x 3 pixels at the summit over the ring around them, each as observed over expected.
        - "p_value", "fdr": of the summit's contacts against its surroundings. The summit was chosen on the same
          contacts, so the p-value alone flatters it; the FDR allows for every pixel of the chromosome. doc/loops.md
          has both.
        """
        with Call(context) as call:
            ctx_ = call.context
            loops_ = self
            out_ = Table._empty()
            call.run(raw.giloop_loops_table, ctx_, loops_, out_._place())
            return out_.frame()

    def column(self, name: str, *, context: Context | None = None) -> NDArray[np.float64]:
        """Copies one column of `Loops.table` into `values`, which holds `Loops.count` numbers."""
        with Call(context) as call:
            ctx_ = call.context
            loops_ = self
            name_ = _c.text(name)
            values_ = _c.Array.empty(np.float64, raw.giloop_loops_count(loops_))
            call.run(raw.giloop_loops_column, ctx_, loops_, name_, values_)
            return values_.values

    def as_labels(self, *, context: Context | None = None) -> Labels:
        """The loops as the list that evaluation, annotation, pile-ups and training take: each summit's midpoints and
        score.
        """
        with Call(context) as call:
            ctx_ = call.context
            loops_ = self
            out_ = Labels._empty()
            call.run(raw.giloop_loops_as_labels, ctx_, loops_, out_._place())
            return out_

    def write(self, path: _c.Path, *, context: Context | None = None) -> None:
        """Writes BEDPE that Juicebox, IGV and HiGlass load, with the score in column 8. A path that ends in ".gz" is
        bgzipped, and gets a tabix index beside it: PATH.tbi, or PATH.csi for positions past 2^29 bp.

        - Fails as UNSUPPORTED: The path ends in ".gz", and this build has no htslib.
        """
        with Call(context) as call:
            ctx_ = call.context
            loops_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_loops_write, ctx_, loops_, path_)

    def write_as(self, path: _c.Path, *, context: Context | None = None, **options: Any) -> None:
        """As `Loops.write`, in the layout that the option "format" names: "bedpe", UCSC's "interact", or WashU's
        "longrange".

        Reads the options "format".

        - Fails as MISMATCH: Longrange cannot name a chromosome that has a comma or a colon.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            loops_ = self
            path_ = _c.text(path)
            opts_ = call.options()
            call.run(raw.giloop_loops_write_as, ctx_, loops_, path_, opts_)


class Prediction(_c.Handle):
    """Each pixel's probability of holding a loop, and the peaks among them. Immutable."""

    _free = raw.giloop_prediction_free

    @builtins.property
    def resolution(self) -> int:
        prediction_ = self
        result_ = raw.giloop_prediction_resolution(prediction_)
        return int(result_)

    def loops(self, *, context: Context | None = None, **options: Any) -> Loops:
        """The peaks that pass the filters of `Loops.call`; those unset are as `predict` had them. A lower threshold
        only ever adds loops.

        Reads the options "threshold", "min_ctcf", "min_fold", "max_p_value" and "max_fdr".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            prediction_ = self
            opts_ = call.options()
            out_ = Loops._empty()
            call.run(raw.giloop_prediction_loops, ctx_, prediction_, opts_, out_._place())
            return out_

    def pixels(self, chrom: int) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.float32]]:
        """The pixels of the map's chromosome `chrom`, by row and then column. The arrays are borrowed while the
        prediction lives; `rows` and `columns` are bins. Returns their length.

        Returns rows, columns, probabilities.
        """
        prediction_ = self
        chrom_ = _c.whole("chrom", chrom, np.uint32)
        rows_ = _c.Array.empty(np.uintp)
        columns_ = _c.Array.empty(np.uintp)
        probabilities_ = _c.Array.empty(np.uintp)
        result_ = raw.giloop_prediction_pixels(prediction_, chrom_, rows_, columns_, probabilities_)
        return _c.copied(int(rows_.values), np.uint32, result_), _c.copied(int(columns_.values), np.uint32, result_), _c.copied(int(probabilities_.values), np.float32, result_)

    def table(self, chrom: int, *, context: Context | None = None) -> pd.DataFrame:
        """The same pixels as a table of "row", "column" and "score"."""
        with Call(context) as call:
            ctx_ = call.context
            prediction_ = self
            chrom_ = _c.whole("chrom", chrom, np.uint32)
            out_ = Table._empty()
            call.run(raw.giloop_prediction_table, ctx_, prediction_, chrom_, out_._place())
            return out_.frame()

    def write(self, path: _c.Path, *, context: Context | None = None) -> None:
        """Writes the pixels as BEDPE, with the probability in column 8."""
        with Call(context) as call:
            ctx_ = call.context
            prediction_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_prediction_write, ctx_, prediction_, path_)


class Matrix(_c.Handle):
    """Immutable; threads may share it. A binary file stays open, and is read one chromosome at a time, on demand."""

    _free = raw.giloop_matrix_free

    @staticmethod
    def open(path: _c.Path, *, context: Context | None = None, **options: Any) -> Matrix:
        """Open a map. Its format is found from its content.

        - `path`: A file, or a cooler URI such as "a.mcool::/resolutions/10000".

        Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
        "chrom_sizes", "bins" and "pool". The map must be able to give "resolution". With "measured", a pixel is
        missing unless both its bins lie in one of those regions. "chrom" also names a text map that does not name
        its chromosome, and "chrom_sizes" gives a text map exact lengths.

        - Fails as MISMATCH: The map cannot give "resolution"; the message lists what it stores.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            opts_ = call.options()
            out_ = Matrix._empty()
            call.run(raw.giloop_matrix_open, ctx_, path_, opts_, out_._place())
            return out_

    @staticmethod
    def open_callbacks(
        name: str,
        read: _c.ReadFn,
        size: int,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Matrix:
        """As `Matrix.open`, for a .hic file of `size` bytes that the host reads, such as by HTTP ranges.

        - `name`: Stands for the file in messages.

        Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region" and "blacklist".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            name_ = _c.text(name)
            read_ = call.read_fn(read)
            user_ = None
            size_ = _c.whole("size", size, np.uint64)
            opts_ = call.options()
            out_ = Matrix._empty(read_)
            call.run(raw.giloop_matrix_open_callbacks, ctx_, name_, read_, user_, size_, opts_, out_._place())
            return out_

    @staticmethod
    def open_sum(paths: Sequence[_c.Path], *, context: Context | None = None, **options: Any) -> Matrix:
        """The sum of `count` maps of one assembly, such as replicates. Each is opened as by `Matrix.open`, and
        chromosomes are matched by name. Give raw counts: values are added as they are.

        Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
        "chrom_sizes", "bins" and "pool".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            paths_ = _c.texts("paths", paths)
            opts_ = call.options()
            count_ = len(paths_)
            out_ = Matrix._empty()
            call.run(raw.giloop_matrix_open_sum, ctx_, paths_, count_, opts_, out_._place())
            return out_

    @staticmethod
    def from_arrays(
        names: Sequence[_c.Path],
        lengths: ArrayLike,
        bin_bp: int,
        rows: ArrayLike,
        columns: ArrayLike,
        values: ArrayLike,
        chroms: ArrayLike | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Matrix:
        """A map from a copy of the host's cis pixels, in any order. Pixel k lies on chromosome chroms[k], in its bins
        rows[k] and columns[k]. Pixels that repeat add up. One below the diagonal counts only if its mirror image is
        not given, so either triangle or both will do. A NaN value means "not measured".

        - `lengths`: In bp, one for each of the `names`.
        - `chroms`: May be None if there is one chromosome.

        Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region" and "blacklist".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            names_ = _c.texts("names", names)
            lengths_ = _c.Array.of("lengths", lengths, np.int64)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            chroms_ = None if chroms is None else _c.Array.of("chroms", chroms, np.uint32)
            rows_ = _c.Array.of("rows", rows, np.uint32)
            columns_ = _c.Array.of("columns", columns, np.uint32)
            values_ = _c.Array.of("values", values, np.float64)
            opts_ = call.options()
            chrom_count_ = len(names_)
            count_ = len(rows_)
            out_ = Matrix._empty()
            _c.require_length("lengths", lengths_, chrom_count_)
            _c.require_length("chroms", chroms_, count_)
            _c.require_length("columns", columns_, count_)
            _c.require_length("values", values_, count_)
            call.run(raw.giloop_matrix_from_arrays, ctx_, chrom_count_, names_, lengths_, bin_bp_, count_, chroms_, rows_, columns_, values_, opts_, out_._place())
            return out_

    @builtins.property
    def format(self) -> str:
        """A few words, such as "hic version 9". Strings are borrowed from the matrix."""
        matrix_ = self
        result_ = raw.giloop_matrix_format(matrix_)
        return _c.string(result_)

    @builtins.property
    def chrom_count(self) -> int:
        matrix_ = self
        result_ = raw.giloop_matrix_chrom_count(matrix_)
        return int(result_)

    @builtins.property
    def chrom_names(self) -> list[str]:
        """None past the last chromosome."""
        matrix_ = self
        return _c.strings(raw.giloop_matrix_chrom_name, matrix_)

    def chrom_length(self, chrom: int) -> int:
        """In bp. Where a text map does not state it, the end of its last bin. 0 past the last chromosome."""
        matrix_ = self
        chrom_ = _c.whole("chrom", chrom, np.uint32)
        result_ = raw.giloop_matrix_chrom_length(matrix_, chrom_)
        return int(result_)

    def find_chrom(self, name: str, *, context: Context | None = None) -> int:
        """Finds a name, with or without "chr".

        - Fails as MISMATCH: There is none; the message lists the map's names.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            name_ = _c.text(name)
            chrom_ = _c.Array.empty(np.uint32)
            call.run(raw.giloop_matrix_find_chrom, ctx_, matrix_, name_, chrom_)
            return int(chrom_.values)

    @builtins.property
    def resolution_count(self) -> int:
        matrix_ = self
        result_ = raw.giloop_matrix_resolution_count(matrix_)
        return int(result_)

    def resolution(self, index: int) -> int:
        """A stored bin size in bp, finest first; 0 past the last."""
        matrix_ = self
        index_ = _c.whole("index", index, np.uint32)
        result_ = raw.giloop_matrix_resolution(matrix_, index_)
        return int(result_)

    @builtins.property
    def default_resolution(self) -> int:
        """The "resolution" that the map was opened with, else its finest."""
        matrix_ = self
        result_ = raw.giloop_matrix_default_resolution(matrix_)
        return int(result_)

    def band(
        self,
        chrom: int | str,
        bin_bp: int,
        width: int,
        kind: Band = Band.COUNTS,
        *,
        context: Context | None = None,
    ) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]]:
        """Diagonals 0 to `width` - 1 of a chromosome, with the fit counts(i, i + d) ~ bias[i] * bias[i + d] *
        expected[d]. Each of the three arrays may be None.

        - `values`: bins x width: pixel (i, i + d) is values[i * width + d]. NaN where missing, masked or past the
          end.
        - `bias`: One per bin, with median 1; NaN for a masked bin.
        - `expected`: One per diagonal.

        Returns values, bias, expected.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            chrom_ = _inputs.chrom_number(matrix_, chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            width_ = _c.whole("width", width, np.uint32)
            kind_ = Band(kind)
            values_ = _c.Array.empty(np.float32, _c.bins(matrix_, chrom_, bin_bp_), width_)
            bias_ = _c.Array.empty(np.float32, _c.bins(matrix_, chrom_, bin_bp_))
            expected_ = _c.Array.empty(np.float32, width_)
            call.run(raw.giloop_matrix_band, ctx_, matrix_, chrom_, bin_bp_, width_, kind_, values_, bias_, expected_)
            return values_.values, bias_.values, expected_.values

    def depth(self, chrom: int | str, bin_bp: int, *, context: Context | None = None) -> float:
        """Contacts 50 kb to 1 Mb apart, per Mb of the chromosome's usable bins; 0 if it has none."""
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            chrom_ = _inputs.chrom_number(matrix_, chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            depth_ = _c.Array.empty(np.float64)
            call.run(raw.giloop_matrix_depth, ctx_, matrix_, chrom_, bin_bp_, depth_)
            return float(depth_.values)

    def totals(self, chrom: int | str, bin_bp: int, *, context: Context | None = None) -> tuple[int, float, int]:
        """A chromosome's stored pixels with row <= column, and their sum; NaN pixels are left out. Outputs may be None.

        - `past_end`: Stored pixels beyond the chromosome's length, which no call reads.

        Returns pixels, sum, past_end.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            chrom_ = _inputs.chrom_number(matrix_, chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            pixels_ = _c.Array.empty(np.uint64)
            sum_ = _c.Array.empty(np.float64)
            past_end_ = _c.Array.empty(np.uint64)
            call.run(raw.giloop_matrix_totals, ctx_, matrix_, chrom_, bin_bp_, pixels_, sum_, past_end_)
            return int(pixels_.values), float(sum_.values), int(past_end_.values)

    def counts(
        self,
        chrom: int | str,
        bin_bp: int,
        first_row: int,
        rows: int,
        first_column: int,
        columns: int,
        *,
        context: Context | None = None,
    ) -> NDArray[np.float32]:
        """Fills `values`, `rows` x `columns` and row-major, with the stored values of a rectangle of bins on either
        side of the diagonal; 0 where none is stored. Only the rows under it are read, so a browser can draw it at
        once.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            chrom_ = _inputs.chrom_number(matrix_, chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            first_row_ = _c.whole("first_row", first_row, np.uint32)
            rows_ = _c.whole("rows", rows, np.uint32)
            first_column_ = _c.whole("first_column", first_column, np.uint32)
            columns_ = _c.whole("columns", columns, np.uint32)
            values_ = _c.Array.empty(np.float32, rows_, columns_)
            call.run(raw.giloop_matrix_counts, ctx_, matrix_, chrom_, bin_bp_, first_row_, rows_, first_column_, columns_, values_)
            return values_.values

    def weights(
        self,
        chrom: int | str,
        bin_bp: int,
        name: str,
        *,
        context: Context | None = None,
    ) -> NDArray[np.float64]:
        """Stored weights, such as "weight" or "KR", of a stored resolution; multiplicative ones are inverted.

        - `divisors`: One per bin; NaN for a masked bin, and throughout if the file lacks them for this chromosome.
        - Fails as MISMATCH: The file has no weights of that name; the message lists those it has.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            chrom_ = _inputs.chrom_number(matrix_, chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            name_ = _c.text(name)
            divisors_ = _c.Array.empty(np.float64, _c.bins(matrix_, chrom_, bin_bp_))
            call.run(raw.giloop_matrix_weights, ctx_, matrix_, chrom_, bin_bp_, name_, divisors_)
            return divisors_.values

    def expected(
        self,
        chrom: int | str,
        bin_bp: int,
        weights: str | None = None,
        *,
        context: Context | None = None,
    ) -> NDArray[np.float64]:
        """The expected values that a .hic file or a Rao dump has for the named `weights`, or for raw counts if that is
        None.

        - `expected`: One per diagonal, as many as there are bins.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            chrom_ = _inputs.chrom_number(matrix_, chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            weights_ = None if weights is None else _c.text(weights)
            expected_ = _c.Array.empty(np.float64, _c.bins(matrix_, chrom_, bin_bp_))
            call.run(raw.giloop_matrix_expected, ctx_, matrix_, chrom_, bin_bp_, weights_, expected_)
            return expected_.values

    def pixels(
        self,
        chrom: int | str,
        bin_bp: int,
        width: int,
        divisors: ArrayLike | None = None,
        expected: ArrayLike | None = None,
        *,
        context: Context | None = None,
    ) -> Pixels:
        """A chromosome's stored pixels with 0 <= column - row < `width` (0 for all), sorted by row and column.

        - `divisors`: None, or one per bin, to balance the values by.
        - `expected`: None, or one per diagonal read, to divide the values by.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            chrom_ = _inputs.chrom_number(matrix_, chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            width_ = _c.whole("width", width, np.uint32)
            divisors_ = None if divisors is None else _c.Array.of("divisors", divisors, np.float64)
            expected_ = None if expected is None else _c.Array.of("expected", expected, np.float64)
            out_ = Pixels._empty()
            _c.require_length("divisors", divisors_, _c.bins(matrix_, chrom_, bin_bp_))
            _c.require_length("expected", expected_, _c.diagonals(matrix_, chrom_, bin_bp_, width_))
            call.run(raw.giloop_matrix_pixels, ctx_, matrix_, chrom_, bin_bp_, width_, divisors_, expected_, out_._place())
            return out_

    def balance_kr(self, chrom: int | str, bin_bp: int, *, context: Context | None = None) -> NDArray[np.float64]:
        """Juicer's KR vector: rows of equal sum over all cis pixels, and the total unchanged. As in Juicer, the
        faintest bins are left out if it does not converge with them.

        - `divisors`: One per bin; NaN for a bin left out.
        - Fails as NUMERIC: It does not converge even without the faintest tenth.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            chrom_ = _inputs.chrom_number(matrix_, chrom)
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            divisors_ = _c.Array.empty(np.float64, _c.bins(matrix_, chrom_, bin_bp_))
            call.run(raw.giloop_matrix_balance_kr, ctx_, matrix_, chrom_, bin_bp_, divisors_)
            return divisors_.values

    def balance_ice(
        self,
        bin_bp: int,
        cis_only: bool = False,
        *,
        context: Context | None = None,
    ) -> NDArray[np.float64]:
        """ICE with cooler's default settings: balanced rows sum to about 1. It holds every pixel in memory, at 16 bytes
        each, and logs a warning if 200 rounds do not converge.

        - `cis_only`: Nonzero balances each chromosome alone. Zero needs a stored resolution of a .hic or cooler
          file.
        - `divisors`: One per bin of every chromosome in turn: the reciprocals of cooler's weights. NaN where masked.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            cis_only_ = bool(cis_only)
            divisors_ = _c.Array.empty(np.float64, _c.genome_bins(matrix_, bin_bp_))
            call.run(raw.giloop_matrix_balance_ice, ctx_, matrix_, bin_bp_, cis_only_, divisors_)
            return divisors_.values

    def write_cooler(self, bin_bp: int, path: _c.Path, *, context: Context | None = None) -> None:
        """Writes the cis pixels as a .cool, without weights. It holds one chromosome in memory at a time.

        - Fails as UNSUPPORTED: This build has no HDF5.
        """
        with Call(context) as call:
            ctx_ = call.context
            matrix_ = self
            bin_bp_ = _c.whole("bin_bp", bin_bp, np.uint32)
            path_ = _c.text(path)
            call.run(raw.giloop_matrix_write_cooler, ctx_, matrix_, bin_bp_, path_)


class Pixels(_c.Handle):

    _free = raw.giloop_pixels_free

    @builtins.property
    def count(self) -> int:
        pixels_ = self
        result_ = raw.giloop_pixels_count(pixels_)
        return int(result_)

    def table(self, *, context: Context | None = None) -> pd.DataFrame:
        """A row for each pixel, with the columns "row", "column" and "value"."""
        with Call(context) as call:
            ctx_ = call.context
            pixels_ = self
            out_ = Table._empty()
            call.run(raw.giloop_pixels_table, ctx_, pixels_, out_._place())
            return out_.frame()

    @builtins.property
    def rows(self) -> NDArray[np.uint32]:
        """The three arrays are borrowed from `pixels`."""
        pixels_ = self
        result_ = raw.giloop_pixels_rows(pixels_)
        return _c.copied(result_, np.uint32, raw.giloop_pixels_count(pixels_))

    @builtins.property
    def columns(self) -> NDArray[np.uint32]:
        pixels_ = self
        result_ = raw.giloop_pixels_columns(pixels_)
        return _c.copied(result_, np.uint32, raw.giloop_pixels_count(pixels_))

    @builtins.property
    def values(self) -> NDArray[np.float64]:
        pixels_ = self
        result_ = raw.giloop_pixels_values(pixels_)
        return _c.copied(result_, np.float64, raw.giloop_pixels_count(pixels_))


class Model(_c.Handle):
    """A network with all that prediction needs. Threads may share it, except while one trains or changes it."""

    _free = raw.giloop_model_free

    @staticmethod
    def load(path: _c.Path, *, context: Context | None = None) -> Model:
        """- Fails as FORMAT: The file is damaged, of another kind, or from a later libgiloop."""
        with Call(context) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            out_ = Model._empty()
            call.run(raw.giloop_model_load, ctx_, path_, out_._place())
            return out_

    @staticmethod
    def load_memory(content: bytes, *, context: Context | None = None) -> Model:
        """As `Model.load`, from a file's bytes, which are not kept."""
        with Call(context) as call:
            ctx_ = call.context
            content_ = bytes(memoryview(content))
            size_ = len(content_)
            out_ = Model._empty()
            call.run(raw.giloop_model_load_memory, ctx_, content_, size_, out_._place())
            return out_

    def save(self, path: _c.Path, *, context: Context | None = None) -> None:
        """An old file at `path` stays whole unless the new one is complete."""
        with Call(context) as call:
            ctx_ = call.context
            model_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_model_save, ctx_, model_, path_)

    @builtins.property
    def property_names(self) -> list[str]:
        """The name of property `index`."""
        model_ = self
        return _c.strings(raw.giloop_model_property_name, model_)

    def property(self, name: str) -> str | None:
        """A property as text, such as "task", "preset" or "resolution"; None if there is none of that name."""
        model_ = self
        name_ = _c.text(name)
        result_ = raw.giloop_model_property(model_, name_)
        return None if result_ is None else _c.string(result_)

    def parameters(self, output: str) -> int:
        """The trained parameters behind an output, such as "dots", "fused", "image" or "graph"; 0 if there is none."""
        model_ = self
        output_ = _c.text(output)
        result_ = raw.giloop_model_parameters(model_, output_)
        return int(result_)

    @builtins.property
    def tensor_names(self) -> list[str]:
        """The name of tensor `index`."""
        model_ = self
        return _c.strings(raw.giloop_model_tensor_name, model_)

    def tensor_shape(self, name: str, *, context: Context | None = None) -> NDArray[np.uint32]:
        """- `shape`: Receives four lengths, slowest first; those past the tensor's rank are 1. A convolution's weight
          is kernel rows x kernel columns x outputs x inputs.
        """
        with Call(context) as call:
            ctx_ = call.context
            model_ = self
            name_ = _c.text(name)
            shape_ = _c.Array.empty(np.uint32, 4)
            call.run(raw.giloop_model_tensor_shape, ctx_, model_, name_, shape_)
            return shape_.values

    def read_tensor(self, name: str, count: int, *, context: Context | None = None) -> NDArray[np.float32]:
        """Copies a tensor out, row-major. `count` must be its number of values."""
        with Call(context) as call:
            ctx_ = call.context
            model_ = self
            name_ = _c.text(name)
            count_ = _c.whole("count", count, np.uint64)
            values_ = _c.Array.empty(np.float32, count_)
            call.run(raw.giloop_model_read_tensor, ctx_, model_, name_, values_, count_)
            return values_.values

    def write_tensor(self, name: str, values: ArrayLike, *, context: Context | None = None) -> None:
        """Replaces a tensor. `count` must be its number of values, and all must be finite."""
        with Call(context) as call:
            ctx_ = call.context
            model_ = self
            name_ = _c.text(name)
            values_ = _c.Array.of("values", values, np.float32)
            count_ = len(values_)
            call.run(raw.giloop_model_write_tensor, ctx_, model_, name_, values_, count_)


class Pileup(_c.Handle):
    """A square of mean observed over expected, with its metrics. Immutable; threads may share it."""

    _free = raw.giloop_pileup_free

    @staticmethod
    def loops(
        matrix: _inputs.MatrixLike,
        loops: _inputs.LabelsLike,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Pileup:
        """Aggregate peak analysis. Each loop's window is centred on the pixel of its anchors' midpoints. Rows run along
        the left anchor and columns along the right one, so the last row's first cell is nearest to the map's
        diagonal. Masked and unmeasured pixels, and those under 2 bins from the diagonal, are left out of the means.
        The metrics are:

        - "listed": loops in the list. "piled": those that were chosen and have a measured pixel in their window.
        - "centre": the value of the central cell.
        - "z_score": the centre less the mean of the lower left corner, over that corner's sample standard deviation.
          The corner's side is 0.6 of the flank: 6 cells by default.
        - "p2ll": Juicer's ratio of the centre to that corner's mean. As there, it is of balanced contacts, not
          divided by expected, and of loops at least 3 flanks long. "p2ll_loops" counts those; without any it is NaN.

        Reads the options "chrom", "region", "blacklist", "resolution", "pileup_bins", "min_distance" and
        "max_distance". Unset, "resolution" is the nearest to 10 kb.

        - Fails as MISMATCH: No loop can be piled up; the message says why.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            matrix_ = _inputs.as_matrix(matrix, **options)
            loops_ = _inputs.as_labels(loops, **options)
            opts_ = call.options()
            out_ = Pileup._empty()
            call.run(raw.giloop_pileup_loops, ctx_, matrix_, loops_, opts_, out_._place())
            return out_

    @staticmethod
    def domains(
        matrix: _inputs.MatrixLike,
        domains: _inputs.DomainsLike,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Pileup:
        """Aggregate domains. Each domain, with its own length to either side, is rescaled by area to 90 x 90 cells, of
        which it fills cells 30 to 59. The square is symmetric, and each domain weighs the same. The metrics are:

        - "listed", "piled": as for loops. A domain needs 3 bins.
        - "strength": the mean inside the domain, over the mean between the domain and its two neighbouring
          stretches.

        Reads the options "chrom", "region", "blacklist", "resolution" and "max_size". Unset, "resolution" is the
        nearest to 10 kb.

        - Fails as MISMATCH: No domain can be piled up; the message says why.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            matrix_ = _inputs.as_matrix(matrix, **options)
            domains_ = _inputs.as_domains(domains, **options)
            opts_ = call.options()
            out_ = Pileup._empty()
            call.run(raw.giloop_pileup_domains, ctx_, matrix_, domains_, opts_, out_._place())
            return out_

    @builtins.property
    def side(self) -> int:
        """Cells along each side."""
        pileup_ = self
        result_ = raw.giloop_pileup_side(pileup_)
        return int(result_)

    @builtins.property
    def resolution(self) -> int:
        """The bin size in bp at which the map was read. For loops it is also the size of a cell."""
        pileup_ = self
        result_ = raw.giloop_pileup_resolution(pileup_)
        return int(result_)

    @builtins.property
    def values(self) -> NDArray[np.float64]:
        """Side x side values, row-major; NaN in a cell that no measured pixel fell in."""
        pileup_ = self
        result_ = raw.giloop_pileup_values(pileup_)
        return _c.copied(result_, np.float64, raw.giloop_pileup_side(pileup_), raw.giloop_pileup_side(pileup_))

    @builtins.property
    def figures(self) -> Figures:
        pileup_ = self
        result_ = raw.giloop_pileup_figures(pileup_)
        return Figures._lent(result_, self)

    def write(self, path: _c.Path, *, context: Context | None = None) -> None:
        """Writes the values as tab-separated rows, without a header. NaN is written as "nan"."""
        with Call(context) as call:
            ctx_ = call.context
            pileup_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_pileup_write, ctx_, pileup_, path_)


class Picture(_protocols.Shown):
    """May outlive its inputs. Threads may share it, except while one adds to it."""

    _free = raw.giloop_picture_free

    @staticmethod
    def region(matrix: _inputs.MatrixLike, *, context: Context | None = None, **options: Any) -> Picture:
        """The contact map of one region, or of a whole chromosome. Masked and unmeasured pixels are grey. "view" makes
        it a square or a triangle, which "max_distance" cuts off.

        Reads the options "chrom", "region", "blacklist", "resolution", "show", "view", "max_distance", "arcs",
        "colour_min", "colour_max", "title", "picture_width" and "font". A map of one chromosome needs neither
        "region" nor "chrom". "resolution" is coarsened where it would give over 2000 bins; unset, it is 5 kb or
        more, for at most 400 bins.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            matrix_ = _inputs.as_matrix(matrix, **options)
            opts_ = call.options()
            out_ = Picture._empty()
            call.run(raw.giloop_picture_region, ctx_, matrix_, opts_, out_._place())
            return out_

    @staticmethod
    def pair(
        first: _inputs.MatrixLike,
        second: _inputs.MatrixLike,
        first_name: str | None = None,
        second_name: str | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Picture:
        """As `Picture.region`, for two maps on one colour scale. The deeper is scaled down to the depth of the other on
        that chromosome. "layout" splits them across the diagonal with the first above, stacks them, or shows the
        ratio of the second to the first. Loops and domains are marked on both.

        - `first_name`: None for "First".
        - `second_name`: None for "Second".

        Reads the options "chrom", "region", "blacklist", "resolution", "show", "view", "max_distance", "arcs",
        "colour_min", "colour_max", "title", "picture_width", "font" and "layout".

        - Fails as MISMATCH: The maps share no resolution, or are of different assemblies.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            first_ = _inputs.as_matrix(first, **options)
            second_ = _inputs.as_matrix(second, **options)
            first_name_ = None if first_name is None else _c.text(first_name)
            second_name_ = None if second_name is None else _c.text(second_name)
            opts_ = call.options()
            out_ = Picture._empty()
            call.run(raw.giloop_picture_pair, ctx_, first_, second_, first_name_, second_name_, opts_, out_._place())
            return out_

    @staticmethod
    def window(
        preparation: Preparation,
        start: int,
        end: int,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Picture:
        """As `Picture.region`, from `start` to `end` of a prepared chromosome, with its browser's blacklist. Up to 2
        Mb, at the browser's resolution, it reads only the rows that it shows; otherwise it reads the chromosome.

        Reads the options "resolution", "show", "view", "max_distance", "arcs", "colour_min", "colour_max", "title",
        "picture_width" and "font".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            preparation_ = _c.checked("preparation", preparation, Preparation)
            start_ = _c.whole("start", start, np.int64)
            end_ = _c.whole("end", end, np.int64)
            opts_ = call.options()
            out_ = Picture._empty()
            call.run(raw.giloop_picture_window, ctx_, preparation_, start_, end_, opts_, out_._place())
            return out_

    def add_loops(self, loops: _inputs.LabelsLike, name: str | None = None, *, context: Context | None = None) -> None:
        """Marks any caller's loops above a region's diagonal. Each of up to 6 lists has its own shape and colour.

        - `name`: For the legend; None for "Loops".
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            loops_ = _inputs.as_labels(loops)
            name_ = None if name is None else _c.text(name)
            call.run(raw.giloop_picture_add_loops, ctx_, picture_, loops_, name_)

    def add_domains(
        self,
        domains: _inputs.DomainsLike,
        name: str | None = None,
        *,
        context: Context | None = None,
    ) -> None:
        """Outlines domains above a region's diagonal; up to 6 lists.

        - `name`: For the legend; None for "Domains".
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            domains_ = _inputs.as_domains(domains)
            name_ = None if name is None else _c.text(name)
            call.run(raw.giloop_picture_add_domains, ctx_, picture_, domains_, name_)

    def call_domains(self, matrix: _inputs.MatrixLike, *, context: Context | None = None, **options: Any) -> None:
        """Calls domains with the bundled model, on a region and 8 Mb to either side, and outlines them. So domains that
        leave the picture are drawn too.

        Reads the options "blacklist", "resolution", "domain_resolution", "caller", "max_size", "max_level",
        "strictness", "backend" and "precision".

        - Fails as MISMATCH: The map's bins are too coarse for domains.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            picture_ = self
            matrix_ = _inputs.as_matrix(matrix, **options)
            opts_ = call.options()
            call.run(raw.giloop_picture_call_domains, ctx_, picture_, matrix_, opts_)

    def add_changes(
        self,
        changes: _inputs.TableLike,
        name: str | None = None,
        *,
        context: Context | None = None,
    ) -> None:
        """Shows a table of giloop/comparison.h in its colours: loops as one list of marks, or boundaries as a track.

        - `name`: None, or what the legend calls the second group. A pair of maps then gives its second name.
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            changes_ = _inputs.as_table(changes)
            name_ = None if name is None else _c.text(name)
            call.run(raw.giloop_picture_add_changes, ctx_, picture_, changes_, name_)

    def add_signal(
        self,
        signal: _inputs.SignalLike,
        name: str | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> None:
        """Adds a track below a region, with the signal's means in 500 bins. A picture takes up to 16 tracks of all
        kinds.

        - `name`: None, or the text above the track.

        Reads the options "signal_max".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            picture_ = self
            signal_ = _inputs.as_signal(signal, **options)
            name_ = None if name is None else _c.text(name)
            opts_ = call.options()
            call.run(raw.giloop_picture_add_signal, ctx_, picture_, signal_, name_, opts_)

    def add_peaks(self, peaks: _inputs.DomainsLike, name: str | None = None, *, context: Context | None = None) -> None:
        """Adds a track of peaks, or of any other intervals that `Domains.read` reads.

        - `name`: None for "Peaks".
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            peaks_ = _inputs.as_domains(peaks)
            name_ = None if name is None else _c.text(name)
            call.run(raw.giloop_picture_add_peaks, ctx_, picture_, peaks_, name_)

    def add_genes(self, genes: _inputs.GenesLike, *, context: Context | None = None) -> None:
        """Adds a track of genes, with their exons and directions. Where there are many, only the longest are named."""
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            genes_ = _inputs.as_genes(genes)
            call.run(raw.giloop_picture_add_genes, ctx_, picture_, genes_)

    def add_motifs(self, features: _inputs.FeaturesLike, *, context: Context | None = None) -> None:
        """Sets a region's motif track to the CTCF hits of `features`, as arrowheads that point along their strand.

        - Fails as MISMATCH: None of the motifs is CTCF.
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            features_ = _inputs.as_features(features)
            call.run(raw.giloop_picture_add_motifs, ctx_, picture_, features_)

    def add_probabilities(self, preparation: Preparation, *, context: Context | None = None) -> None:
        """Scores a region, and shows each pixel's probability of a loop below the diagonal, in place of the contacts.
        Pixels that are not scored are grey. Where they are too many to draw, each cell shows its greatest.

        - Fails as MISMATCH: The preparation is of another chromosome, or the picture of two maps.
        - Fails as LIMIT: The region has over 4096 of the browser's bins.
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            preparation_ = _c.checked("preparation", preparation, Preparation)
            call.run(raw.giloop_picture_add_probabilities, ctx_, picture_, preparation_)

    @staticmethod
    def pileup(pileup: Pileup, *, context: Context | None = None, **options: Any) -> Picture:
        """A pile-up of loops (APA) or of domains, with its main metrics.

        Reads the options "colour_min", "colour_max", "title", "picture_width" and "font".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            pileup_ = _c.checked("pileup", pileup, Pileup)
            opts_ = call.options()
            out_ = Picture._empty()
            call.run(raw.giloop_picture_pileup, ctx_, pileup_, opts_, out_._place())
            return out_

    @staticmethod
    def saddle(
        saddle: _inputs.TableLike,
        metrics: Figures | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Picture:
        """The saddle of `compartments`.

        - `metrics`: None, or those of the same call, whose strength is then shown.

        Reads the options "colour_min", "colour_max", "title", "picture_width" and "font".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            saddle_ = _inputs.as_table(saddle, **options)
            metrics_ = None if metrics is None else _c.checked("metrics", metrics, Figures)
            opts_ = call.options()
            out_ = Picture._empty()
            call.run(raw.giloop_picture_saddle, ctx_, saddle_, metrics_, opts_, out_._place())
            return out_

    @staticmethod
    def curves(kind: Curves = Curves.PR, *, context: Context | None = None, **options: Any) -> Picture:
        """Empty axes for curves of one `kind`. They take up to 24 lines.

        Reads the options "title", "picture_width" and "font".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            kind_ = Curves(kind)
            opts_ = call.options()
            out_ = Picture._empty()
            call.run(raw.giloop_picture_curves, ctx_, kind_, opts_, out_._place())
            return out_

    def add_curve(self, curve: _inputs.TableLike, name: str | None = None, *, context: Context | None = None) -> None:
        """Adds one caller's PR, ROC or recovery curve, from a table of giloop/evaluation.h.

        - `name`: For the legend; may be None.
        - Fails as MISMATCH: The table lacks the columns of this kind of curve.
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            curve_ = _inputs.as_table(curve)
            name_ = None if name is None else _c.text(name)
            call.run(raw.giloop_picture_add_curve, ctx_, picture_, curve_, name_)

    def add_training(self, log_path: _c.Path, name: str | None = None, *, context: Context | None = None) -> None:
        """Adds the loss and validation score of each stage of a training run, from a file whose rows start with the
        stage, epoch, loss and score of giloop_epoch_fn, as giloop-train's log. An epoch that comes again replaces
        the first.

        - `name`: Stands before each stage's name in the legend; may be None.
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            log_path_ = _c.text(log_path)
            name_ = None if name is None else _c.text(name)
            call.run(raw.giloop_picture_add_training, ctx_, picture_, log_path_, name_)

    @staticmethod
    def activation(
        matrix: _inputs.MatrixLike,
        model: _inputs.ModelLike | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> Picture:
        """A region's contacts beside its two class activation maps. Takes what `domain_activation` takes.

        - `model`: None for the bundled SE-FCN.

        Reads the options "region", "blacklist", "resolution", "max_size", "show", "backend", "precision",
        "colour_min", "colour_max", "title", "picture_width" and "font".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            model_ = None if model is None else _inputs.as_model(model, **options)
            matrix_ = _inputs.as_matrix(matrix, **options)
            opts_ = call.options()
            out_ = Picture._empty()
            call.run(raw.giloop_picture_activation, ctx_, model_, matrix_, opts_, out_._place())
            return out_

    def write(self, path: _c.Path, *, context: Context | None = None, **options: Any) -> None:
        """Writes PNG, SVG or PDF, by the ending of `path`. An old file stays whole if this fails.

        Reads the options "picture_format" and "dpi".
        """
        with Call(context, options) as call:
            ctx_ = call.context
            picture_ = self
            opts_ = call.options()
            path_ = _c.text(path)
            call.run(raw.giloop_picture_write, ctx_, picture_, opts_, path_)

    def size(self, *, context: Context | None = None, **options: Any) -> tuple[int, int]:
        """The size in pixels that a PNG would have.

        Reads the options "dpi".

        - Fails as LIMIT: It is over 16384 pixels a side, or 2^26 in all.

        Returns width, height.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            picture_ = self
            opts_ = call.options()
            width_ = _c.Array.empty(np.uint32)
            height_ = _c.Array.empty(np.uint32)
            call.run(raw.giloop_picture_size, ctx_, picture_, opts_, width_, height_)
            return int(width_.values), int(height_.values)

    def rgba(self, width: int, height: int, *, context: Context | None = None) -> NDArray[np.uint8]:
        """Draws the picture as large as it fits, from the top left of a white buffer. The limits are those of a PNG.

        - `rgba`: Receives `height` rows of `width` pixels, from the top: sRGB red, green and blue, and alpha 255.
        """
        with Call(context) as call:
            ctx_ = call.context
            picture_ = self
            width_ = _c.whole("width", width, np.uint32)
            height_ = _c.whole("height", height, np.uint32)
            rgba_ = _c.Array.empty(np.uint8, height_, width_, 4)
            call.run(raw.giloop_picture_rgba, ctx_, picture_, width_, height_, rgba_)
            return rgba_.values


class Figures(_protocols.Named):
    """A list of named figures. Immutable."""

    _free = raw.giloop_figures_free

    @builtins.property
    def names(self) -> list[str]:
        """The name of figure `index`. Later versions may add figures."""
        figures_ = self
        return _c.strings(raw.giloop_figures_name, figures_)

    def value(self, name: str) -> float:
        """NaN if there is no figure of that name."""
        figures_ = self
        name_ = _c.text(name)
        result_ = raw.giloop_figures_value(figures_, name_)
        return float(result_)

    def table(self, *, context: Context | None = None) -> pd.DataFrame:
        """The metrics as one row, with a column for each."""
        with Call(context) as call:
            ctx_ = call.context
            figures_ = self
            out_ = Table._empty()
            call.run(raw.giloop_figures_table, ctx_, figures_, out_._place())
            return out_.frame()


class Table(_protocols.Framed):
    """Immutable; threads may share it. Everything read from it is borrowed while it lives."""

    _free = raw.giloop_table_free

    @builtins.property
    def rows(self) -> int:
        table_ = self
        result_ = raw.giloop_table_rows(table_)
        return int(result_)

    @builtins.property
    def column_names(self) -> list[str]:
        """The name of column `index`. Later versions may add columns at the end."""
        table_ = self
        return _c.strings(raw.giloop_table_column_name, table_)

    def column(self, name: str) -> NDArray[np.float64] | None:
        """A column's `Table.rows` numbers; None if there is none of that name. In a column of words, such as "chrom",
        each number is the index of a word.
        """
        table_ = self
        name_ = _c.text(name)
        result_ = raw.giloop_table_column(table_, name_)
        return None if result_ is None else _c.copied(result_, np.float64, raw.giloop_table_rows(table_))

    def words(self, name: str) -> list[str]:
        """Word `index` of a column of words, and for any other column."""
        table_ = self
        name_ = _c.text(name)
        return _c.strings(raw.giloop_table_word, table_, name_)

    def word_count(self, name: str) -> int:
        """How many words `Table.words` has for a column."""
        table_ = self
        name_ = _c.text(name)
        result_ = raw.giloop_table_word_count(table_, name_)
        return int(result_)

    def column_type(self, name: str) -> ColumnType:
        table_ = self
        name_ = _c.text(name)
        result_ = raw.giloop_table_column_type(table_, name_)
        return ColumnType(result_)

    def read_f64(self, name: str, *, context: Context | None = None) -> NDArray[np.float64]:
        """Copies a column of any type. `count` is the length of `values`, and must be `Table.rows`."""
        with Call(context) as call:
            ctx_ = call.context
            table_ = self
            name_ = _c.text(name)
            count_ = raw.giloop_table_rows(table_)
            values_ = _c.Array.empty(np.float64, raw.giloop_table_rows(table_))
            call.run(raw.giloop_table_read_f64, ctx_, table_, name_, values_, count_)
            return values_.values

    def read_i64(self, name: str, *, context: Context | None = None) -> NDArray[np.int64]:
        """As `Table.read_f64`, for whole numbers and the indices of words.

        - Fails as MISMATCH: The column holds real numbers.
        """
        with Call(context) as call:
            ctx_ = call.context
            table_ = self
            name_ = _c.text(name)
            count_ = raw.giloop_table_rows(table_)
            values_ = _c.Array.empty(np.int64, raw.giloop_table_rows(table_))
            call.run(raw.giloop_table_read_i64, ctx_, table_, name_, values_, count_)
            return values_.values

    def write(self, path: _c.Path, *, context: Context | None = None) -> None:
        """Writes tab-separated text under one header line, which starts with "#". NaN is written as "nan". A path that
        ends in ".gz" is bgzipped, or GILOOP_ERR_UNSUPPORTED in a build without htslib.
        """
        with Call(context) as call:
            ctx_ = call.context
            table_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_table_write, ctx_, table_, path_)


class Genes(_c.Handle):
    """Genes, each with the exons and start sites of all its transcripts. Immutable; threads may share it."""

    _free = raw.giloop_genes_free

    @staticmethod
    def read(path: _c.Path, *, context: Context | None = None) -> Genes:
        """Reads GTF, or BED of 6 or 12 columns; plain or gzipped. Rows of one name and strand that overlap become one
        gene.

        - Fails as FORMAT: A row is malformed, and the message names its line; or the file has no gene.
        """
        with Call(context) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            out_ = Genes._empty()
            call.run(raw.giloop_genes_read, ctx_, path_, out_._place())
            return out_

    def table(self, *, context: Context | None = None) -> pd.DataFrame:
        """A row for each gene, by position: "chrom", "start", "end", "name", "strand" (+, - or .) and its number of
        "exons".
        """
        with Call(context) as call:
            ctx_ = call.context
            genes_ = self
            out_ = Table._empty()
            call.run(raw.giloop_genes_table, ctx_, genes_, out_._place())
            return out_.frame()


class Signal(_c.Handle):
    """A number at each position of a genome, or none. Immutable; threads may share it. The calls that make one leave it
    in `out`, yours to release with `giloop_signal_free()`;
    """

    _free = raw.giloop_signal_free

    @staticmethod
    def open(path: _c.Path, *, context: Context | None = None) -> Signal:
        """Opens bigWig, which must then stay in place, or reads bedGraph, plain or gzipped, into memory. It goes by
        content.

        - Fails as FORMAT: The file is malformed or cut short, or two rows overlap.
        - Fails as UNSUPPORTED: It is bigWig, and this build has no libBigWig.
        """
        with Call(context) as call:
            ctx_ = call.context
            path_ = _c.text(path)
            out_ = Signal._empty()
            call.run(raw.giloop_signal_open, ctx_, path_, out_._place())
            return out_

    @staticmethod
    def from_table(table: _inputs.TableLike, column: str, *, context: Context | None = None) -> Signal:
        """One column of a table that has "chrom", "start" and "end", such as that of `insulation`."""
        with Call(context) as call:
            ctx_ = call.context
            table_ = _inputs.as_table(table)
            column_ = _c.text(column)
            out_ = Signal._empty()
            call.run(raw.giloop_signal_from_table, ctx_, table_, column_, out_._place())
            return out_

    @staticmethod
    def gc_content(genome_path: _c.Path, *, context: Context | None = None) -> Signal:
        """The share of G and C among the known bases of each 5 kb of a genome: FASTA, plain or gzipped, or .2bit."""
        with Call(context) as call:
            ctx_ = call.context
            genome_path_ = _c.text(genome_path)
            out_ = Signal._empty()
            call.run(raw.giloop_signal_gc_content, ctx_, genome_path_, out_._place())
            return out_

    @staticmethod
    def gene_density(genes: _inputs.GenesLike, *, context: Context | None = None) -> Signal:
        """The number of genes that start in each 5 kb."""
        with Call(context) as call:
            ctx_ = call.context
            genes_ = _inputs.as_genes(genes)
            out_ = Signal._empty()
            call.run(raw.giloop_signal_gene_density, ctx_, genes_, out_._place())
            return out_

    def table(self, chrom: str, start: int, end: int, bins: int, *, context: Context | None = None) -> pd.DataFrame:
        """The signal from `start` to `end` in `bins` equal bins, at most 2^24: their "start", "end" and "mean". The
        mean is over the positions that have a value, and NaN if none has.

        - Fails as MISMATCH: The signal has no such chromosome.
        """
        with Call(context) as call:
            ctx_ = call.context
            signal_ = self
            chrom_ = _c.text(chrom)
            start_ = _c.whole("start", start, np.int64)
            end_ = _c.whole("end", end, np.int64)
            bins_ = _c.whole("bins", bins, np.uint32)
            out_ = Table._empty()
            call.run(raw.giloop_signal_table, ctx_, signal_, chrom_, start_, end_, bins_, out_._place())
            return out_.frame()


class Browser(_c.Handle):
    """A map with the models, features and options that it is viewed through."""

    _free = raw.giloop_browser_free

    def __init__(
        self,
        matrix: _inputs.MatrixLike,
        loop_model: _inputs.ModelLike | None = None,
        domain_model: _inputs.ModelLike | None = None,
        features: _inputs.FeaturesLike | None = None,
        *,
        context: Context | None = None,
        **options: Any,
    ) -> None:
        """Reads no contacts. The models, the matrix and the features are borrowed for as long as the browser or one of
        its preparations is in use, and must not change meanwhile.

        - `loop_model`: None for the bundled one.
        - `domain_model`: None for the bundled one.
        - `features`: None to call from the map alone.

        Reads the options "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch", "seed",
        "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr", "backend",
        "precision", "with_domains", "domain_resolution", "caller", "max_size", "max_level" and "strictness". They
        are copied.

        - Fails as MISMATCH: As for `Loops.call` and `Domains.call`.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            loop_model_ = None if loop_model is None else _inputs.as_model(loop_model, **options)
            domain_model_ = None if domain_model is None else _inputs.as_model(domain_model, **options)
            matrix_ = _inputs.as_matrix(matrix, **options)
            features_ = None if features is None else _inputs.as_features(features, **options)
            opts_ = call.options()
            out_ = self._blank(loop_model_, domain_model_, matrix_, features_)
            call.run(raw.giloop_browser_new, ctx_, loop_model_, domain_model_, matrix_, features_, opts_, out_._place())

    @builtins.property
    def resolution(self) -> int:
        """The bin size of its windows, in bp."""
        browser_ = self
        result_ = raw.giloop_browser_resolution(browser_)
        return int(result_)


class Preparation(_c.Handle):
    """What the windows of one chromosome need to know of the whole: its fit, the verdict on its motifs, and its
    domains. Immutable. It holds no contacts.
    """

    _free = raw.giloop_preparation_free

    def __init__(self, browser: Browser, chrom: int | str, *, context: Context | None = None) -> None:
        """Reads the band of the map's chromosome number `chrom`, fits it, checks its motifs, and calls its domains."""
        with Call(context) as call:
            ctx_ = call.context
            browser_ = _c.checked("browser", browser, Browser)
            chrom_ = _inputs.chrom_number(browser_, chrom)
            out_ = self._blank(browser_)
            call.run(raw.giloop_preparation_new, ctx_, browser_, chrom_, out_._place())

    def save(self, path: _c.Path, *, context: Context | None = None) -> None:
        """An old file at `path` stays whole unless the new one is complete."""
        with Call(context) as call:
            ctx_ = call.context
            preparation_ = self
            path_ = _c.text(path)
            call.run(raw.giloop_preparation_save, ctx_, preparation_, path_)

    @staticmethod
    def load(browser: Browser, path: _c.Path, *, context: Context | None = None) -> Preparation:
        """Loads a preparation for `browser`. The .hic file that it was made from is known by its index, so no contacts
        are read; of any other map a few rows are compared.

        - Fails as FORMAT: The file is damaged or of another kind.
        - Fails as MISMATCH: It was made with another map, model, features, options or version of the library. The
          message says which.
        """
        with Call(context) as call:
            ctx_ = call.context
            browser_ = _c.checked("browser", browser, Browser)
            path_ = _c.text(path)
            out_ = Preparation._empty(browser_)
            call.run(raw.giloop_preparation_load, ctx_, browser_, path_, out_._place())
            return out_

    @staticmethod
    def load_memory(browser: Browser, content: bytes, *, context: Context | None = None) -> Preparation:
        """As `Preparation.load`, from a file's bytes, which are not kept."""
        with Call(context) as call:
            ctx_ = call.context
            browser_ = _c.checked("browser", browser, Browser)
            content_ = bytes(memoryview(content))
            size_ = len(content_)
            out_ = Preparation._empty(browser_)
            call.run(raw.giloop_preparation_load_memory, ctx_, browser_, content_, size_, out_._place())
            return out_

    @builtins.property
    def chrom(self) -> int:
        """Its chromosome's number in the map."""
        preparation_ = self
        result_ = raw.giloop_preparation_chrom(preparation_)
        return int(result_)

    @builtins.property
    def depth(self) -> float:
        """As `Matrix.depth`, but without the blacklist's bins. Where it is 0, nothing is scored."""
        preparation_ = self
        result_ = raw.giloop_preparation_depth(preparation_)
        return float(result_)

    @builtins.property
    def doubts_motifs(self) -> bool:
        """1 if the chromosome's loops contradict its motifs, so that it is called from the map alone; else 0."""
        preparation_ = self
        result_ = raw.giloop_preparation_doubts_motifs(preparation_)
        return bool(result_)

    def domains(self, start: int, end: int, *, context: Context | None = None) -> Domains:
        """The domains, boundaries and bins of the track that overlap `start` to `end`, uncut. It reads nothing.

        - Fails as MISMATCH: "with_domains" was 0.
        """
        with Call(context) as call:
            ctx_ = call.context
            preparation_ = self
            start_ = _c.whole("start", start, np.int64)
            end_ = _c.whole("end", end, np.int64)
            out_ = Domains._empty()
            call.run(raw.giloop_preparation_domains, ctx_, preparation_, start_, end_, out_._place())
            return out_


class Window(_c.Handle):
    """A rectangle of one chromosome's map. Immutable; it needs none of the other handles."""

    _free = raw.giloop_window_free

    @staticmethod
    def score(
        preparation: Preparation,
        start1: int,
        end1: int,
        start2: int,
        end2: int,
        *,
        context: Context | None = None,
    ) -> Window:
        """Reads and scores a window. Its rows are the bins that overlap `start1` to `end1`, and its columns those that
        overlap `start2` to `end2`. It may lie on either side of the diagonal, or reach past the chromosome's ends.

        - Fails as MISMATCH: The contacts read are not those that the preparation was made from.
        """
        with Call(context) as call:
            ctx_ = call.context
            preparation_ = _c.checked("preparation", preparation, Preparation)
            start1_ = _c.whole("start1", start1, np.int64)
            end1_ = _c.whole("end1", end1, np.int64)
            start2_ = _c.whole("start2", start2, np.int64)
            end2_ = _c.whole("end2", end2, np.int64)
            out_ = Window._empty()
            call.run(raw.giloop_window_score, ctx_, preparation_, start1_, end1_, start2_, end2_, out_._place())
            return out_

    @staticmethod
    def read(
        preparation: Preparation,
        start1: int,
        end1: int,
        start2: int,
        end2: int,
        *,
        context: Context | None = None,
    ) -> Window:
        """As `Window.score`, but runs no network: it is quicker, and the window has only contacts."""
        with Call(context) as call:
            ctx_ = call.context
            preparation_ = _c.checked("preparation", preparation, Preparation)
            start1_ = _c.whole("start1", start1, np.int64)
            end1_ = _c.whole("end1", end1, np.int64)
            start2_ = _c.whole("start2", start2, np.int64)
            end2_ = _c.whole("end2", end2, np.int64)
            out_ = Window._empty()
            call.run(raw.giloop_window_read, ctx_, preparation_, start1_, end1_, start2_, end2_, out_._place())
            return out_

    @builtins.property
    def rows(self) -> int:
        window_ = self
        result_ = raw.giloop_window_rows(window_)
        return int(result_)

    @builtins.property
    def columns(self) -> int:
        window_ = self
        result_ = raw.giloop_window_columns(window_)
        return int(result_)

    @builtins.property
    def first_row(self) -> int:
        """The bin of the first row; negative if the window starts before the chromosome."""
        window_ = self
        result_ = raw.giloop_window_first_row(window_)
        return int(result_)

    @builtins.property
    def first_column(self) -> int:
        """The bin of the first column."""
        window_ = self
        result_ = raw.giloop_window_first_column(window_)
        return int(result_)

    def contacts(self, kind: Band = Band.COUNTS, *, context: Context | None = None) -> NDArray[np.float32]:
        """Fills `values`, rows x columns and row-major, as `Matrix.band` would. A pixel is NaN where it is missing,
        masked or off the chromosome, or further from the diagonal than both 2 Mb and "max_distance".

        - `kind`: GILOOP_BAND_COUNTS, GILOOP_BAND_BALANCED or GILOOP_BAND_OVER_EXPECTED.
        """
        with Call(context) as call:
            ctx_ = call.context
            window_ = self
            kind_ = Band(kind)
            values_ = _c.Array.empty(np.float32, raw.giloop_window_rows(window_), raw.giloop_window_columns(window_))
            call.run(raw.giloop_window_contacts, ctx_, window_, kind_, values_)
            return values_.values

    def probabilities(self, *, context: Context | None = None) -> NDArray[np.float32]:
        """Fills `values`, rows x columns and row-major, with each pixel's probability of holding a loop. It is NaN
        where the contacts are, and outside "min_distance" to "max_distance".

        - Fails as MISMATCH: The window was only read.
        """
        with Call(context) as call:
            ctx_ = call.context
            window_ = self
            values_ = _c.Array.empty(np.float32, raw.giloop_window_rows(window_), raw.giloop_window_columns(window_))
            call.run(raw.giloop_window_probabilities, ctx_, window_, values_)
            return values_.values

    def loops(self, *, context: Context | None = None, **options: Any) -> Loops:
        """The loops whose summits lie in the window, above the diagonal or below it.

        Reads the options "threshold", "min_ctcf", "min_fold", "max_p_value" and "max_fdr". Those unset are the
        browser's. They need no new window.

        - Fails as MISMATCH: The window was only read.
        """
        with Call(context, options) as call:
            ctx_ = call.context
            window_ = self
            opts_ = call.options()
            out_ = Loops._empty()
            call.run(raw.giloop_window_loops, ctx_, window_, opts_, out_._place())
            return out_


def loops_annotate(
    loops: _inputs.LabelsLike,
    motifs: _inputs.FeaturesLike | None = None,
    peaks: _inputs.DomainsLike | None = None,
    states: _inputs.StatesLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, Figures]:
    """Classes each loop by its anchors. Each annotation may be None, and then has no columns or metrics.

    - `motifs`: Gives "strand1" and "strand2" (+, - or .), those of the CTCF motifs that "motif_choice" picks; and
      "orientation": convergent, tandem, divergent, single_motif or no_motif.
    - `peaks`: As `Domains.read` reads them. Gives the counts "peaks1" and "peaks2"; and "bound": peak_at_both,
      peak_at_one or no_peak.
    - `states`: Gives "state1" and "state2" (P, E or N; a promoter hides an enhancer); and "regulation":
      promoter_promoter, promoter_enhancer, enhancer_enhancer, promoter_none, enhancer_none or none_none.

    Reads the options "resolution", "anchor_reach" and "motif_choice".

    - `table`: A row for each loop, in the list's order. It starts as BEDPE does, with a bin around each anchor's
      middle: "chrom1", "start1", "end1", "chrom2", "start2", "end2", "distance" and "score". On an unknown
      chromosome, words are "unknown" and counts NaN.
    - `metrics`: "loops"; the known ones, as "motif_loops", "peak_loops" and "state_loops"; and each class's share of
      those, under its name.
    - Fails as MISMATCH: An annotation has none of the loops' chromosomes, or no motif is CTCF's.

    Returns table, metrics.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        loops_ = _inputs.as_labels(loops, **options)
        motifs_ = None if motifs is None else _inputs.as_features(motifs, **options)
        peaks_ = None if peaks is None else _inputs.as_domains(peaks, **options)
        states_ = None if states is None else _inputs.as_states(states, **options)
        opts_ = call.options()
        table_ = Table._empty()
        metrics_ = Figures._empty()
        call.run(raw.giloop_loops_annotate, ctx_, loops_, motifs_, peaks_, states_, opts_, table_._place(), metrics_._place())
        return table_.frame(), metrics_


def loops_peak_profile(
    loops: _inputs.LabelsLike,
    peaks: _inputs.DomainsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, Figures]:
    """The density of peaks around the distinct anchors, or sites. What lies before a chromosome's start, or past its
    last site and peak, is not counted as empty.

    Reads the options "resolution", "anchor_reach", "flank" and "step". "flank" is at least twice the reach.

    - `profile`: At most 10,001 bins of "step" bp: the "offset" of each one's middle, its "peaks" for each site, and
      their "enrichment" over the background, which is the outer half of both flanks.
    - `metrics`: "sites"; the share of "sites_with_peak"; the "peaks_per_site" within the reach, the "background" in
      an equal length, and their ratio, the "enrichment".
    - Fails as MISMATCH: The peaks have none of the loops' chromosomes.

    Returns profile, metrics.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        loops_ = _inputs.as_labels(loops, **options)
        peaks_ = _inputs.as_domains(peaks, **options)
        opts_ = call.options()
        profile_ = Table._empty()
        metrics_ = Figures._empty()
        call.run(raw.giloop_loops_peak_profile, ctx_, loops_, peaks_, opts_, profile_._place(), metrics_._place())
        return profile_.frame(), metrics_


def domains_peak_profile(
    domains: _inputs.DomainsLike,
    peaks: _inputs.DomainsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, Figures]:
    """The same around the distinct ends of domains, down to "max_level". Unset, "resolution" is the one that they were
    called at, or else 40 kb.

    Reads the options "resolution", "anchor_reach", "flank", "step" and "max_level".

    Returns profile, metrics.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        domains_ = _inputs.as_domains(domains, **options)
        peaks_ = _inputs.as_domains(peaks, **options)
        opts_ = call.options()
        profile_ = Table._empty()
        metrics_ = Figures._empty()
        call.run(raw.giloop_domains_peak_profile, ctx_, domains_, peaks_, opts_, profile_._place(), metrics_._place())
        return profile_.frame(), metrics_


def compare_loops(
    first: Sequence[_inputs.MatrixLike],
    second: Sequence[_inputs.MatrixLike],
    model: _inputs.ModelLike | None = None,
    features: _inputs.FeaturesLike | None = None,
    loops: _inputs.LabelsLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Compares the contacts within 10 kb of each loop's summit, against those around it. The table starts with BEDPE's
    columns: "chr1", "x1", "x2", "chr2", "y1", "y2", "name", "score", "strand1", "strand2" and "color".

    - `loops`: None to call them on all the maps together, which favours neither group. A list that was called on the
      maps of one group is biased towards that group. Loops that share a pixel count once.
    - `model`: As for `Loops.call`, as is `features`. Both may be None, and are unused with `loops`.

    Reads the options "chrom", "region", "blacklist", "fdr", "resolution", "resolutions", "target", "check_motifs",
    "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr",
    "backend" and "precision". Unset, "resolution" is as loop calling chooses, or with `loops` the nearest to 10 kb;
    and "threshold" for dots is 0.4 times the model's.

    - Fails as FORMAT: A map's values are not raw counts.
    - Fails as MISMATCH: The maps do not fit each other, two replicates are copies, or no loop can be tested.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = None if model is None else _inputs.as_model(model, **options)
        maps_ = _c.Handles(Matrix, [_inputs.as_matrix(each, **options) for each in [*_c.listed("first", first), *_c.listed("second", second)]])
        features_ = None if features is None else _inputs.as_features(features, **options)
        loops_ = None if loops is None else _inputs.as_labels(loops, **options)
        opts_ = call.options()
        first_count_ = len(first)
        second_count_ = len(second)
        out_ = Table._empty()
        call.run(raw.giloop_compare_loops, ctx_, model_, maps_, first_count_, second_count_, features_, loops_, opts_, out_._place())
        return out_.frame()


def compare_boundaries(
    first: Sequence[_inputs.MatrixLike],
    second: Sequence[_inputs.MatrixLike],
    model: _inputs.ModelLike | None = None,
    domains: _inputs.DomainsLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Compares insulation: the contacts beside each boundary, against those that cross it at the same distances, up to
    200 kb. So the counts are those beside it, and a stronger boundary has fewer crossing. The table starts with
    BED's columns: "chrom", "start", "end", "name", "score", "strand", "thickStart", "thickEnd" and "itemRgb".

    - `domains`: None to call them on all the maps together. Each end of a row, unless it is the chromosome's, is a
      boundary; but in a list that was read, a row under 3 bins long, or no longer than 50 kb, is itself one.
    - `model`: As for `Domains.call`. It may be None, and is unused with `domains`.

    Reads the options "chrom", "region", "blacklist", "fdr", "resolution", "seed", "caller", "max_size", "max_level",
    "strictness", "backend" and "precision".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = None if model is None else _inputs.as_model(model, **options)
        maps_ = _c.Handles(Matrix, [_inputs.as_matrix(each, **options) for each in [*_c.listed("first", first), *_c.listed("second", second)]])
        domains_ = None if domains is None else _inputs.as_domains(domains, **options)
        opts_ = call.options()
        first_count_ = len(first)
        second_count_ = len(second)
        out_ = Table._empty()
        call.run(raw.giloop_compare_boundaries, ctx_, model_, maps_, first_count_, second_count_, domains_, opts_, out_._place())
        return out_.frame()


def compare_read(path: _c.Path, *, context: Context | None = None) -> pd.DataFrame:
    """Reads a file that was written from one of these tables, for `Picture.add_changes`. The result has the columns up
    to "name".

    - Fails as FORMAT: The file is another kind of list, or has no rows.
    """
    with Call(context) as call:
        ctx_ = call.context
        path_ = _c.text(path)
        out_ = Table._empty()
        call.run(raw.giloop_compare_read, ctx_, path_, out_._place())
        return out_.frame()


def insulation(matrix: _inputs.MatrixLike, *, context: Context | None = None, **options: Any) -> pd.DataFrame:
    """The diamond insulation score, as cooltools defines it.

    - "insulation": log2 of the mean balanced contacts across the bin, within "insulation_window" to either side,
      over the median of that in its chromosome or region. Boundaries are minima.
    - "boundary_strength": at a local minimum, its prominence; NaN elsewhere.

    Reads the options "chrom", "region", "blacklist", "resolution" and "insulation_window". Unset, "resolution" is
    the nearest to 10 kb.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        matrix_ = _inputs.as_matrix(matrix, **options)
        opts_ = call.options()
        out_ = Table._empty()
        call.run(raw.giloop_insulation, ctx_, matrix_, opts_, out_._place())
        return out_.frame()


def compartments(
    matrix: _inputs.MatrixLike,
    orientation: _inputs.SignalLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, pd.DataFrame, Figures]:
    """The leading eigenvectors of observed over expected, in each chromosome or chosen region by itself.

    - `orientation`: None, or a signal that is higher in the A compartment, such as GC content or gene density.
      Without one, the sign in each chromosome is arbitrary.

    Reads the options "chrom", "region", "blacklist" and "resolution". Unset, "resolution" is the nearest to 100 kb;
    to 25 kb if no chromosome reaches 50 Mb, and to 10 kb if none reaches 10 Mb. It is coarser where one passes 500
    Mb.

    - `track`: None declines it. "E1", "E2" and "E3", each scaled by the root of its eigenvalue and signed to rise
      with `orientation`. "compartment" is E1, unless another follows `orientation` far better.
    - `saddle`: None declines it. Each region's bins are ranked by "compartment" into GILOOP_SADDLE_SIDE equal
      groups, from B to A. There is a row for each pair of groups: their numbers "row" and "column", the
      "over_expected" mean of their "pixels", and the number of those.
    - `metrics`: None declines them. "resolution"; the "bins" that have a value; "strength", the mean of AA and BB
      over that of AB in the saddle's outer fifths, and those means "aa", "bb" and "ab"; and the mean rank
      "correlation" with `orientation`.
    - Fails as MISMATCH: No region has 10 usable bins, or `orientation` has none of the chromosomes.
    - Fails as LIMIT: A chromosome has over 12,500 bins.

    Returns track, saddle, metrics.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        matrix_ = _inputs.as_matrix(matrix, **options)
        orientation_ = None if orientation is None else _inputs.as_signal(orientation, **options)
        opts_ = call.options()
        track_ = Table._empty()
        saddle_ = Table._empty()
        metrics_ = Figures._empty()
        call.run(raw.giloop_compartments, ctx_, matrix_, orientation_, opts_, track_._place(), saddle_._place(), metrics_._place())
        return track_.frame(), saddle_.frame(), metrics_


def version() -> str:
    """The library's version, such as "0.2.0"."""
    result_ = raw.giloop_version()
    return _c.string(result_)


def domain_model_new(*, context: Context | None = None, **options: Any) -> Model:
    """An untrained model.

    Reads the options "preset" and "seed". The presets are compact (the default), se-fcn and se-resnet.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        opts_ = call.options()
        out_ = Model._empty()
        call.run(raw.giloop_domain_model_new, ctx_, opts_, out_._place())
        return out_


def domain_model_train(
    model: Model,
    crops: Crops,
    on_epoch: _c.EpochFn | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> None:
    """Trains a new model, or goes on from a trained one. One seed gives one result on one machine, whatever the thread
    count. After a failure or a cancel the weights are as they were.

    Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
    "checkpoint", "preset", "seed", "backend", "precision" and "narrow_epochs".

    - `on_epoch`: May be None. Its score is the ROC AUC of the validation crops.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = _c.checked("model", model, Model)
        crops_ = _c.checked("crops", crops, Crops)
        opts_ = call.options()
        on_epoch_ = None if on_epoch is None else call.epoch_fn(on_epoch)
        user_ = None
        call.run(raw.giloop_domain_model_train, ctx_, model_, crops_, opts_, on_epoch_, user_)


def domain_model_calibrate(model: Model, crops: Crops, *, context: Context | None = None, **options: Any) -> None:
    """Moves the bias of an se-fcn or se-resnet model until its TPR and TNR on the crops are equal. A short training
    tends to leave it accepting too much.

    Reads the options "backend" and "precision".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = _c.checked("model", model, Model)
        crops_ = _c.checked("crops", crops, Crops)
        opts_ = call.options()
        call.run(raw.giloop_domain_model_calibrate, ctx_, model_, crops_, opts_)


def domain_model_test(
    crops: Crops,
    model: _inputs.ModelLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> Figures:
    """Classifies every crop, as a domain if its probability exceeds a half. The metrics are "domains" and
    "non_domains", and then "precision", "tpr", "tnr", "accuracy", "f1", "roc_auc" and "balanced_accuracy", each
    followed by the ends of its 95% bootstrap interval, as "f1_low" and "f1_high".

    - `model`: None for the bundled one.

    Reads the options "seed", "backend" and "precision".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = None if model is None else _inputs.as_model(model, **options)
        crops_ = _c.checked("crops", crops, Crops)
        opts_ = call.options()
        out_ = Figures._empty()
        call.run(raw.giloop_domain_model_test, ctx_, model_, crops_, opts_, out_._place())
        return out_


def domain_model_bundled(*, context: Context | None = None) -> Model:
    """The model that is compiled into the library, as a start for fine-tuning or to save loading it in every call."""
    with Call(context) as call:
        ctx_ = call.context
        out_ = Model._empty()
        call.run(raw.giloop_domain_model_bundled, ctx_, out_._place())
        return out_


def domain_model_bundled_se_fcn(*, context: Context | None = None) -> Model:
    """The published SE-FCN, trained on human maps and compiled into the library too. It serves the TADL caller and
    activation maps; for finding domains, the other is better and far faster.
    """
    with Call(context) as call:
        ctx_ = call.context
        out_ = Model._empty()
        call.run(raw.giloop_domain_model_bundled_se_fcn, ctx_, out_._place())
        return out_


def domain_activation(
    matrix: _inputs.MatrixLike,
    model: _inputs.ModelLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> NDArray[np.float32]:
    """The class activation maps of one region, by an se-fcn or se-resnet model. The mean of a map, plus the class's
    bias, is the class's logit.

    - `model`: None for the bundled SE-FCN.

    Reads the options "region", "blacklist", "resolution", "max_size", "backend" and "precision". "region" must name
    one region.

    - `maps`: Receives 2 x GILOOP_CROP_SIDE x GILOOP_CROP_SIDE values, row-major: not a domain, and then a domain.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = None if model is None else _inputs.as_model(model, **options)
        matrix_ = _inputs.as_matrix(matrix, **options)
        opts_ = call.options()
        maps_ = _c.Array.empty(np.float32, 2, raw.GILOOP_CROP_SIDE, raw.GILOOP_CROP_SIDE)
        call.run(raw.giloop_domain_activation, ctx_, model_, matrix_, opts_, maps_)
        return maps_.values


def domains_evaluate(
    called: _inputs.DomainsLike,
    reference: _inputs.DomainsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> Figures:
    """Scores any caller's domains on the chromosomes that `called` has rows on. Ends within "tolerance" of each other
    count as one boundary, and each boundary or domain is matched once. The metrics are:

    - "boundaries", "reference_boundaries", and their "precision", "recall" and "f1".
    - "domains", "reference_domains", and "domain_f1", for which both ends must match.

    Reads the options "chrom", "region", "tolerance" and "max_level". "max_level" applies to `called`. Rows count if
    they lie wholly inside the chosen regions.

    - Fails as MISMATCH: The lists share no chromosome.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        called_ = _inputs.as_domains(called, **options)
        reference_ = _inputs.as_domains(reference, **options)
        opts_ = call.options()
        out_ = Figures._empty()
        call.run(raw.giloop_domains_evaluate, ctx_, called_, reference_, opts_, out_._place())
        return out_


def domains_match_peaks(
    called: _inputs.DomainsLike,
    peaks: _inputs.DomainsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> Figures:
    """How the ends of domains agree with peaks, such as those of CTCF, on the chromosomes that `called` has rows on.
    Both are taken to bins: the bin that an end falls in, and that of a peak's middle. The metrics are:

    - "boundary_bins", "peak_bins".
    - "exact_matches": boundary bins with a peak; "exact_precision" and "exact_recall".
    - "extended_matches", "extended_precision", "extended_recall": the same within one bin.

    Reads the options "chrom", "region", "resolution" and "max_level". Unset, "resolution" is the one called at, or
    else 40 kb.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        called_ = _inputs.as_domains(called, **options)
        peaks_ = _inputs.as_domains(peaks, **options)
        opts_ = call.options()
        out_ = Figures._empty()
        call.run(raw.giloop_domains_match_peaks, ctx_, called_, peaks_, opts_, out_._place())
        return out_


def loops_evaluate(
    scored: _inputs.LabelsLike,
    labels: _inputs.LabelsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> Figures:
    """Compares scored rows with labels, pixel by pixel. A pixel that is not listed was never called, so its label is a
    miss; one that is listed twice has its better score. The metrics are:

    - "labels", "scored": distinct pixels of each.
    - "pr_auc": average precision.
    - "best_f1", and the "threshold", "precision" and "recall" that give it.
    - "top", "supported": of the best rows, how many match a label.
    - "roc_auc", and the "pixels" that it is taken over: all within the distances evaluated, in each region or else
      between a chromosome's first and last anchor in either list. Those not listed tie for last.

    Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".

    - Fails as MISMATCH: No label lies in what is evaluated.
    - Fails as FORMAT: A row of `scored` has no score.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        scored_ = _inputs.as_labels(scored, **options)
        labels_ = _inputs.as_labels(labels, **options)
        opts_ = call.options()
        out_ = Figures._empty()
        call.run(raw.giloop_loops_evaluate, ctx_, scored_, labels_, opts_, out_._place())
        return out_


def loops_curve(
    scored: _inputs.LabelsLike,
    labels: _inputs.LabelsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, Figures]:
    """As `loops_evaluate`, with the PR and ROC curves. Rows go from the highest threshold down, and the columns are
    "threshold", "calls", "hits", "precision", "recall", "false_positive_rate" and "f1". Of the thresholds that have
    the same hits, only the first and the last are listed. The ROC curve starts at (0, 0), and goes straight from the
    last row to (1, 1).

    Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".

    Returns curve, metrics.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        scored_ = _inputs.as_labels(scored, **options)
        labels_ = _inputs.as_labels(labels, **options)
        opts_ = call.options()
        curve_ = Table._empty()
        metrics_ = Figures._empty()
        call.run(raw.giloop_loops_curve, ctx_, scored_, labels_, opts_, curve_._place(), metrics_._place())
        return curve_.frame(), metrics_


def loops_match(
    calls: _inputs.LabelsLike,
    reference: _inputs.LabelsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, Figures]:
    """Matches calls with reference loops, such as those of HiCCUPS. Rows of one list in one pixel count once.

    Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". If
    "top" is set, only that many of the best calls count.

    - `recovery`: The recovery curve, which needs scores: a row for each call that matches, and for the last. The
      best "calls", down to the score "threshold", have "matched" reference loops, which is the share "recall" of
      those and "precision" of the calls.
    - `metrics`: "calls", "reference", "matched", "precision", "recall" and "f1".
    - Fails as MISMATCH: No reference loop lies in what is evaluated.

    Returns recovery, metrics.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        calls_ = _inputs.as_labels(calls, **options)
        reference_ = _inputs.as_labels(reference, **options)
        opts_ = call.options()
        recovery_ = Table._empty()
        metrics_ = Figures._empty()
        call.run(raw.giloop_loops_match, ctx_, calls_, reference_, opts_, recovery_._place(), metrics_._place())
        return recovery_.frame(), metrics_


def loops_paired_test(
    first: _inputs.LabelsLike,
    second: _inputs.LabelsLike,
    labels: _inputs.LabelsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, Figures]:
    """Tests two models against each other over parts of the genome. Chromosomes are cut every "part_size" bp, and a
    pixel lies in the part of its left anchor. The chromosomes that either model has rows on are evaluated.

    Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom", "region" and
    "part_size".

    - `parts`: Those that have labels: "chrom", "start", "end", "labels", and the PR-AUC of "first" and "second".
    - `metrics`: Those of `signed_rank_test` on the two PR-AUCs.

    Returns parts, metrics.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        first_ = _inputs.as_labels(first, **options)
        second_ = _inputs.as_labels(second, **options)
        labels_ = _inputs.as_labels(labels, **options)
        opts_ = call.options()
        parts_ = Table._empty()
        metrics_ = Figures._empty()
        call.run(raw.giloop_loops_paired_test, ctx_, first_, second_, labels_, opts_, parts_._place(), metrics_._place())
        return parts_.frame(), metrics_


def runs_paired_test(first: Sequence[Figures], second: Sequence[Figures], *, context: Context | None = None) -> Figures:
    """Tests two models against each other over replicate runs, by `signed_rank_test` on their PR-AUCs.

    - `runs`: The results of `loops_evaluate`: `count` of the first model, and then as many of the second.
    - Fails as MISMATCH: The runs were not all evaluated on the same number of labels.
    """
    with Call(context) as call:
        ctx_ = call.context
        runs_ = _c.Handles(Figures, [each for each in [*_c.listed("first", first), *_c.listed("second", second)]])
        count_ = len(first)
        out_ = Figures._empty()
        _c.require_length("second", second, count_)
        call.run(raw.giloop_runs_paired_test, ctx_, runs_, count_, out_._place())
        return out_


def signed_rank_test(first: ArrayLike, second: ArrayLike, *, context: Context | None = None) -> Figures:
    """Wilcoxon's signed-rank test of `count` pairs of finite numbers, such as two models' PR-AUCs in replicate runs. As
    by SciPy's defaults, equal pairs are dropped and tied differences share their ranks; the p-value is exact up to
    50 pairs, or 13 with ties or equal pairs, and beyond that normal, without a continuity correction. The metrics
    are:

    - "pairs", "first_wins", "second_wins", "first_mean", "second_mean".
    - "statistic": the lesser sum of ranks. "exact": 1 or 0.
    - "p_value", two-sided, and "p_first_greater", one-sided. Both are 1 if no pair differs.
    """
    with Call(context) as call:
        ctx_ = call.context
        first_ = _c.Array.of("first", first, np.float64)
        second_ = _c.Array.of("second", second, np.float64)
        count_ = len(first_)
        out_ = Figures._empty()
        _c.require_length("second", second_, count_)
        call.run(raw.giloop_signed_rank_test, ctx_, count_, first_, second_, out_._place())
        return out_


def loops_overlap(
    a: _inputs.LabelsLike,
    b: _inputs.LabelsLike,
    c: _inputs.LabelsLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> Figures:
    """The counts of a Venn diagram. The loops of `b` are matched with those of `a`, and then those of `c` with those of

    `a` or else with what is left of `b`. The metrics are the totals "a" and "b", and the disjoint parts "only_a",
    "only_b" and "only_ab"; with three lists also "c", "only_c", "only_ac", "only_bc" and "abc".

    - `c`: None for two lists.

    Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". They
    apply to each list.

    - Fails as MISMATCH: A list has rows, but none on a chromosome of `a`.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        a_ = _inputs.as_labels(a, **options)
        b_ = _inputs.as_labels(b, **options)
        c_ = None if c is None else _inputs.as_labels(c, **options)
        opts_ = call.options()
        out_ = Figures._empty()
        call.run(raw.giloop_loops_overlap, ctx_, a_, b_, c_, opts_, out_._place())
        return out_


def loops_select(
    loops: _inputs.LabelsLike,
    without: _inputs.LabelsLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> Labels:
    """A copy of the chosen loops, such as the best 300 of one chromosome.

    - `without`: None, or a second list: only the loops that `loops_overlap` counts as "only_a" are kept.

    Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        loops_ = _inputs.as_labels(loops, **options)
        without_ = None if without is None else _inputs.as_labels(without, **options)
        opts_ = call.options()
        out_ = Labels._empty()
        call.run(raw.giloop_loops_select, ctx_, loops_, without_, opts_, out_._place())
        return out_


def loops_distances(
    loops: _inputs.LabelsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, Figures]:
    """The distribution of the distances between anchors, in bp.

    Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom", "region" and "step".

    - `histogram`: Bins from 0 to "max_distance", at most a million, and a last one without end: "start", "end",
      "loops", their "share" and its "cumulative" sum.
    - `metrics`: "loops", "mean", "minimum", "lower_quartile", "median", "upper_quartile" and "maximum".

    Returns histogram, metrics.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        loops_ = _inputs.as_labels(loops, **options)
        opts_ = call.options()
        histogram_ = Table._empty()
        metrics_ = Figures._empty()
        call.run(raw.giloop_loops_distances, ctx_, loops_, opts_, histogram_._place(), metrics_._place())
        return histogram_.frame(), metrics_


def loop_model_new(
    features: _inputs.FeaturesLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> Model:
    """An untrained model.

    - `features`: What a paper model's nodes will hold; it records their recipe. The other presets ignore it.

    Reads the options "preset", "seed", "resolution" and "graph_depth". Only a paper model has a "resolution" (10 kb
    if unset) and a "graph_depth".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        features_ = None if features is None else _inputs.as_features(features, **options)
        opts_ = call.options()
        out_ = Model._empty()
        call.run(raw.giloop_loop_model_new, ctx_, features_, opts_, out_._place())
        return out_


def loop_model_train(
    model: Model,
    patches: Patches,
    on_epoch: _c.EpochFn | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> None:
    """Trains a new model through all its stages, or fine-tunes a trained one through the last. One seed gives one
    result on one machine, whatever the thread count. After a failure or a cancel, no step of training is kept. The
    model then calls dots by default if any map was added to train them, and otherwise what the labels list.

    Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
    "checkpoint", "preset", "seed", "backend", "precision" and "stage".

    - `on_epoch`: May be None. Its score is the validation PR-AUC.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = _c.checked("model", model, Model)
        patches_ = _c.checked("patches", patches, Patches)
        opts_ = call.options()
        on_epoch_ = None if on_epoch is None else call.epoch_fn(on_epoch)
        user_ = None
        call.run(raw.giloop_loop_model_train, ctx_, model_, patches_, opts_, on_epoch_, user_)


def loop_model_smoothness(
    model: _inputs.ModelLike,
    matrix: _inputs.MatrixLike,
    features: _inputs.FeaturesLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> Figures:
    """The mean average distance (MAD) of a paper model's graph embeddings on a map: the mean cosine distance between
    two nodes after the last graph convolution. The lower it is, the more the graph has smoothed them. Masked bins
    and embeddings of zeros are left out. Unlike in the paper, two nodes that are exactly alike count, at distance 0.
    A model with a "graph_depth" sees a deeper map thinned to that. The metrics are:

    - "mad": over all pairs of nodes, within patches and between them; the paper samples this.
    - "patch_mad": the mean of each patch's own.
    - "patches", "nodes".

    Reads the options "chrom", "region", "blacklist", "resolution", "branch", "max_distance", "seed", "backend" and
    "precision". Unset, "branch" is graph.

    - Fails as MISMATCH: The model or the branch has no graph convolutions, or the map has nothing to embed.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = _inputs.as_model(model, **options)
        matrix_ = _inputs.as_matrix(matrix, **options)
        features_ = None if features is None else _inputs.as_features(features, **options)
        opts_ = call.options()
        out_ = Figures._empty()
        call.run(raw.giloop_loop_model_smoothness, ctx_, model_, matrix_, features_, opts_, out_._place())
        return out_


def loop_model_bundled(*, context: Context | None = None) -> Model:
    """The model that is compiled into the library, as a start for fine-tuning or to save loading it in every call."""
    with Call(context) as call:
        ctx_ = call.context
        out_ = Model._empty()
        call.run(raw.giloop_loop_model_bundled, ctx_, out_._place())
        return out_


def loop_model_quantise(
    model: Model,
    matrix: _inputs.MatrixLike,
    features: _inputs.FeaturesLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> None:
    """Lets a dots or compact model run in 8 bits, as the bundled one does: runs it on a map, and keeps the range of
    each layer's values in the model. Further calls, on other maps, widen the ranges. Training the model, or writing
    to one of its tensors, discards them. After a failure the model is as it was.

    - `features`: None to run on the map alone.

    Reads the options "chrom", "region", "blacklist", "resolution", "check_motifs", "min_distance" and
    "max_distance".

    - Fails as MISMATCH: The model is of another preset, or the map has nothing to score.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = _c.checked("model", model, Model)
        matrix_ = _inputs.as_matrix(matrix, **options)
        features_ = None if features is None else _inputs.as_features(features, **options)
        opts_ = call.options()
        call.run(raw.giloop_loop_model_quantise, ctx_, model_, matrix_, features_, opts_)


def predict(
    matrix: _inputs.MatrixLike,
    model: _inputs.ModelLike | None = None,
    features: _inputs.FeaturesLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> Prediction:
    """As `Loops.call`, at one resolution, but keeps every pixel above "min_score" and every peak.

    Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs",
    "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr",
    "backend", "precision" and "min_score".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        model_ = None if model is None else _inputs.as_model(model, **options)
        matrix_ = _inputs.as_matrix(matrix, **options)
        features_ = None if features is None else _inputs.as_features(features, **options)
        opts_ = call.options()
        out_ = Prediction._empty()
        call.run(raw.giloop_predict, ctx_, model_, matrix_, features_, opts_, out_._place())
        return out_


def depth_as_cis_pairs(depth: float) -> float:
    """Roughly the cis pairs of a human genome sequenced to this depth."""
    depth_ = float(depth)
    result_ = raw.giloop_depth_as_cis_pairs(depth_)
    return float(result_)


def option_names() -> list[str]:
    """The name of option `index`."""
    return _c.strings(raw.giloop_option_name)


def option_help(name: str) -> str | None:
    """One line on option `name`; None if there is none of that name."""
    name_ = _c.text(name)
    result_ = raw.giloop_option_help(name_)
    return None if result_ is None else _c.string(result_)


def option_default(name: str) -> str | None:
    """The default of option `name` as text; "" where it is unset or depends on the input; None for an unknown name."""
    name_ = _c.text(name)
    result_ = raw.giloop_option_default(name_)
    return None if result_ is None else _c.string(result_)


def option_readers(name: str) -> list[str]:
    """The name of function `index` of those that read option `name`."""
    name_ = _c.text(name)
    return _c.strings(raw.giloop_option_reader, name_)


def picture_stretch(
    matrix: _inputs.MatrixLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> tuple[int, int, int]:
    """The number of the chromosome, and the stretch of it in bp, that `Picture.region` would show.

    Reads the options "chrom" and "region".

    Returns chrom, start, end.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        matrix_ = _inputs.as_matrix(matrix, **options)
        opts_ = call.options()
        chrom_ = _c.Array.empty(np.uint32)
        start_ = _c.Array.empty(np.int64)
        end_ = _c.Array.empty(np.int64)
        call.run(raw.giloop_picture_stretch, ctx_, matrix_, opts_, chrom_, start_, end_)
        return int(chrom_.values), int(start_.values), int(end_.values)


def quality_loops(
    matrix: _inputs.MatrixLike,
    loops: _inputs.LoopsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> Figures:
    """Also gives "centre", "z_score" and "p2ll", as `Pileup.loops` does by default.

    - `loops`: Called on `matrix`.

    Reads the options "chrom", "region", "blacklist", "resolution" and "min_distance". Give those of the call that
    found the loops.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        matrix_ = _inputs.as_matrix(matrix, **options)
        loops_ = _inputs.as_loops(loops, **options)
        opts_ = call.options()
        out_ = Figures._empty()
        call.run(raw.giloop_quality_loops, ctx_, matrix_, loops_, opts_, out_._place())
        return out_


def quality_domains(
    matrix: _inputs.MatrixLike,
    domains: _inputs.DomainsLike,
    *,
    context: Context | None = None,
    **options: Any,
) -> Figures:
    """Also gives "strength", as `Pileup.domains` does, of at most 200 evenly spaced domains of up to 2 Mb on each
    sampled chromosome.

    - `domains`: Called on `matrix`.

    Reads the options "chrom", "region" and "blacklist". Give those of the call that found the domains.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        matrix_ = _inputs.as_matrix(matrix, **options)
        domains_ = _inputs.as_domains(domains, **options)
        opts_ = call.options()
        out_ = Figures._empty()
        call.run(raw.giloop_quality_domains, ctx_, matrix_, domains_, opts_, out_._place())
        return out_


def quantify_loops(
    lists: Sequence[_inputs.LabelsLike],
    maps: Sequence[_inputs.MatrixLike],
    list_names: Sequence[_c.Path] | None = None,
    map_names: Sequence[_c.Path] | None = None,
    genes: _inputs.GenesLike | None = None,
    enhancers: _inputs.DomainsLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Counts within 10 kb of each loop's pixel, against a ring out to 50 kb. The table starts as BEDPE does, with a bin
    around each anchor's middle: "chrom1", "start1", "end1", "chrom2", "start2", "end2", "distance" and "score".

    - `genes`: None, or the genes whose start sites are promoters. Adds "genes1" and "genes2", those that start
      within "anchor_reach" of each anchor's middle, separated by commas, or "."; and "regulation", with the words of
      `loops_annotate`.
    - `enhancers`: None, or peaks, as `Domains.read` reads them, that make an anchor without a promoter an enhancer.
      It needs `genes`.

    Reads the options "chrom", "region", "blacklist", "resolution", "tolerance", "min_distance", "max_distance" and
    "anchor_reach".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        lists_ = _c.Handles(Labels, [_inputs.as_labels(each, **options) for each in [*_c.listed("lists", lists)]])
        list_names_ = None if list_names is None else _c.texts("list_names", list_names)
        maps_ = _c.Handles(Matrix, [_inputs.as_matrix(each, **options) for each in [*_c.listed("maps", maps)]])
        map_names_ = None if map_names is None else _c.texts("map_names", map_names)
        genes_ = None if genes is None else _inputs.as_genes(genes, **options)
        enhancers_ = None if enhancers is None else _inputs.as_domains(enhancers, **options)
        opts_ = call.options()
        list_count_ = len(lists)
        map_count_ = len(maps)
        out_ = Table._empty()
        _c.require_length("list_names", list_names_, list_count_)
        _c.require_length("map_names", map_names_, map_count_)
        call.run(raw.giloop_quantify_loops, ctx_, list_count_, lists_, list_names_, map_count_, maps_, map_names_, genes_, enhancers_, opts_, out_._place())
        return out_.frame()


def quantify_domains(
    lists: Sequence[_inputs.DomainsLike],
    maps: Sequence[_inputs.MatrixLike],
    list_names: Sequence[_c.Path] | None = None,
    map_names: Sequence[_c.Path] | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Counts inside each domain, against the contacts that cross one of its ends at the same distances. The table
    starts with "chrom", "start" and "end".

    Reads the options "chrom", "region", "blacklist", "resolution", "tolerance", "min_distance" and "max_distance".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        lists_ = _c.Handles(Domains, [_inputs.as_domains(each, **options) for each in [*_c.listed("lists", lists)]])
        list_names_ = None if list_names is None else _c.texts("list_names", list_names)
        maps_ = _c.Handles(Matrix, [_inputs.as_matrix(each, **options) for each in [*_c.listed("maps", maps)]])
        map_names_ = None if map_names is None else _c.texts("map_names", map_names)
        opts_ = call.options()
        list_count_ = len(lists)
        map_count_ = len(maps)
        out_ = Table._empty()
        _c.require_length("list_names", list_names_, list_count_)
        _c.require_length("map_names", map_names_, map_count_)
        call.run(raw.giloop_quantify_domains, ctx_, list_count_, lists_, list_names_, map_count_, maps_, map_names_, opts_, out_._place())
        return out_.frame()


def quantify_boundaries(
    lists: Sequence[_inputs.DomainsLike],
    maps: Sequence[_inputs.MatrixLike],
    list_names: Sequence[_c.Path] | None = None,
    map_names: Sequence[_c.Path] | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Counts beside each boundary, up to 200 kb apart, against the contacts that cross it at the same distances. Rows
    give boundaries as in `compare_boundaries`. The table starts with "chrom", "start" and "end": a bin around each.

    Reads the options "chrom", "region", "blacklist", "resolution" and "tolerance".
    """
    with Call(context, options) as call:
        ctx_ = call.context
        lists_ = _c.Handles(Domains, [_inputs.as_domains(each, **options) for each in [*_c.listed("lists", lists)]])
        list_names_ = None if list_names is None else _c.texts("list_names", list_names)
        maps_ = _c.Handles(Matrix, [_inputs.as_matrix(each, **options) for each in [*_c.listed("maps", maps)]])
        map_names_ = None if map_names is None else _c.texts("map_names", map_names)
        opts_ = call.options()
        list_count_ = len(lists)
        map_count_ = len(maps)
        out_ = Table._empty()
        _c.require_length("list_names", list_names_, list_count_)
        _c.require_length("map_names", map_names_, map_count_)
        call.run(raw.giloop_quantify_boundaries, ctx_, list_count_, lists_, list_names_, map_count_, maps_, map_names_, opts_, out_._place())
        return out_.frame()


def report_write(
    maps: Sequence[_inputs.MatrixLike],
    folder: _c.Path,
    names: Sequence[_c.Path] | None = None,
    features: _inputs.FeaturesLike | None = None,
    genes: _inputs.GenesLike | None = None,
    orientation: _inputs.SignalLike | None = None,
    *,
    context: Context | None = None,
    **options: Any,
) -> None:
    """Analyses each of up to 24 maps by itself, with the bundled models, and writes into `folder`, which is made if its
    parent exists: NAME.loops.bedpe, NAME.domains.bed, NAME.insulation.bedgraph, NAME.compartments.bedgraph,
    NAME.saddle.tsv and NAME.decay.tsv for each map, and then report.html, which needs no other file. A step that a
    map's bins do not allow is left out, with a warning.

    - `names`: None numbers the maps from 1. In the names of files, bytes other than ASCII letters, digits and "+-._"
      become "_"; the results must differ, and have 1 to 100 bytes.
    - `features`: None, or motifs for calling loops and for the pictures.
    - `genes`: None, or genes for the pictures.
    - `orientation`: None, or as for `compartments`. Without it the density of `genes` serves; without either, the
      signs of later maps follow those of the first.

    Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs",
    "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr",
    "backend", "precision", "caller", "max_size", "max_level", "strictness", "domain_resolution",
    "insulation_window", "compartment_resolution", "title" and "font". "resolution" is that of the loops.

    - Fails as UNSUPPORTED: This build has no cairo.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        maps_ = _c.Handles(Matrix, [_inputs.as_matrix(each, **options) for each in [*_c.listed("maps", maps)]])
        names_ = None if names is None else _c.texts("names", names)
        features_ = None if features is None else _inputs.as_features(features, **options)
        genes_ = None if genes is None else _inputs.as_genes(genes, **options)
        orientation_ = None if orientation is None else _inputs.as_signal(orientation, **options)
        opts_ = call.options()
        folder_ = _c.text(folder)
        map_count_ = len(maps)
        _c.require_length("names", names_, map_count_)
        call.run(raw.giloop_report_write, ctx_, map_count_, maps_, names_, features_, genes_, orientation_, opts_, folder_)


def simulate(*, context: Context | None = None, **options: Any) -> Matrix:
    """A simulated cis map. It holds only its truth: contacts are drawn when they are read, the same ones each time.

    Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
    "chrom_sizes", "contacts", "structures", "replicate" and "dispersion". Unset, there are two chromosomes of 30 and
    20 Mb, in bins of 10 kb.
    """
    with Call(context, options) as call:
        ctx_ = call.context
        opts_ = call.options()
        out_ = Matrix._empty()
        call.run(raw.giloop_simulate, ctx_, opts_, out_._place())
        return out_


def simulate_write_loops(matrix: _inputs.MatrixLike, path: _c.Path, *, context: Context | None = None) -> None:
    """The planted loops as BEDPE, one bin per anchor. Column 8 is the strength: about the enrichment of a 10 kb pixel.

    - Fails as ARGUMENT: The map does not come from `simulate`; likewise below.
    """
    with Call(context) as call:
        ctx_ = call.context
        matrix_ = _inputs.as_matrix(matrix)
        path_ = _c.text(path)
        call.run(raw.giloop_simulate_write_loops, ctx_, matrix_, path_)


def simulate_write_domains(matrix: _inputs.MatrixLike, path: _c.Path, *, context: Context | None = None) -> None:
    """The domains as BED: chrom, start, end, name, enrichment, strand, nesting level (1 is outermost)."""
    with Call(context) as call:
        ctx_ = call.context
        matrix_ = _inputs.as_matrix(matrix)
        path_ = _c.text(path)
        call.run(raw.giloop_simulate_write_domains, ctx_, matrix_, path_)


def simulate_write_motifs(matrix: _inputs.MatrixLike, path: _c.Path, *, context: Context | None = None) -> None:
    """The motifs, at anchors and elsewhere, as BED: chrom, start, end, CTCF, -log10 p, strand."""
    with Call(context) as call:
        ctx_ = call.context
        matrix_ = _inputs.as_matrix(matrix)
        path_ = _c.text(path)
        call.run(raw.giloop_simulate_write_motifs, ctx_, matrix_, path_)


def table_write_track(table: _inputs.TableLike, column: str, path: _c.Path, *, context: Context | None = None) -> None:
    """Writes one column of a table that has "chrom", "start" and "end", without its NaN rows. A path that ends in ".bw"
    or ".bigWig" gets bigWig, and any other bedGraph, which is bgzipped and indexed if the path ends in ".gz".

    - Fails as UNSUPPORTED: This build lacks libBigWig or htslib, and the path asks for it.
    """
    with Call(context) as call:
        ctx_ = call.context
        table_ = _inputs.as_table(table)
        column_ = _c.text(column)
        path_ = _c.text(path)
        call.run(raw.giloop_table_write_track, ctx_, table_, column_, path_)
