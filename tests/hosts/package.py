"""package.py MAP LABELS HIC: what the Python host's commands do not reach."""

import contextlib
import copy
import gc
import io
import os
import pickle
import signal
import sys
import threading
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import cooler
import giloop
import hictkpy
import numpy as np
import pandas as pd
from pandas.testing import assert_frame_equal

HIC, LABELS, MAP = Path(sys.argv.pop()), sys.argv.pop(), sys.argv.pop()
BEDPE = ["chrom1", "start1", "end1", "chrom2", "start2", "end2"]
SHORT_TRAINING = {"epochs": 2, "epoch_steps": 1, "batch": 1}
MATRIX = giloop.as_matrix(MAP)
LOOPS = giloop.loops(MATRIX, chrom="chr2")
MATRIX.write_cooler(10_000, "map.cool")


class Maps(unittest.TestCase):
    def test_every_kind_of_map_gives_the_files_loops(self):
        clr = cooler.Cooler("map.cool")
        sparse = clr.matrix(balance=False, sparse=True).fetch("chr2")
        dense = sparse.toarray()
        sources = [Path(MAP), ["map.cool"], clr, hictkpy.File("map.cool"), sparse.tocsr(), dense, np.tril(dense)]
        sources += [giloop.Context().from_pixels("chr2", 4_000_000, 10_000, sparse.row, sparse.col, sparse.data)]
        self.assertGreater(len(LOOPS), 5)
        for source in sources:
            with self.subTest(type(source)):
                assert_frame_equal(
                    giloop.loops(source, chrom="chr2", resolution=10_000), LOOPS, check_categorical=False
                )
        assert_frame_equal(giloop.domains(clr), giloop.domains(MAP))

    def test_a_masked_pixel_is_missing(self):
        square = np.ma.masked_equal([[4, 7], [7, 2]], 7)
        self.assertEqual(giloop.as_matrix(square, resolution=10).totals(0, 10)[:2], (2, 6))

    @unittest.skipUnless(HIC.exists(), "needs the shared sample files")
    def test_a_hic_file_comes_from_hictkpy_or_from_the_hosts_bytes(self):
        content, expected = HIC.read_bytes(), giloop.as_matrix(HIC)
        coarsest = expected.resolution(expected.resolution_count - 1)
        self.assertEqual(giloop.as_matrix(hictkpy.File(HIC, coarsest)).default_resolution, coarsest)
        self.assertEqual(giloop.as_matrix(hictkpy.MultiResFile(HIC)).chrom_names, expected.chrom_names)
        supplied = giloop.Matrix.open_callbacks("remote.hic", lambda at, size: content[at : at + size], len(content))
        gc.collect()
        assert_frame_equal(giloop.domains(supplied), giloop.domains(expected))
        with self.assertLogs("giloop"), self.assertRaisesRegex(giloop.Error, "remote.hic"):
            giloop.Matrix.open_callbacks("remote.hic", lambda at, size: b"x", len(content))

    def test_unfit_input_is_refused_by_its_cause(self):
        pixels = giloop.Context().from_pixels
        refusals = [
            (ValueError, "must have 1", lambda: pixels("a", 100, 10, [0], [1, 1], [1, 1])),
            (ValueError, "rows must be whole", lambda: pixels("a", 100, 10, [0, 0.5], [1, 1], [1, 1])),
            (ValueError, "rows must be whole", lambda: pixels("a", 100, 10, [0, 2**32], [1, 1], [1, 1])),
            (ValueError, "square", lambda: giloop.loops(np.ones((2, 3)), resolution=10_000)),
            (ValueError, "resolution", lambda: giloop.loops(np.ones((3, 3)))),
            (ValueError, "null", lambda: giloop.loops("map.cool\0")),
            (ValueError, "bin_bp", lambda: MATRIX.depth(0, -1)),
            (ValueError, "must have 400", lambda: MATRIX.pixels(0, 10_000, 0, [1.0])),
            (ValueError, "not both", lambda: giloop.loops(MATRIX, motifs="a", genome="b")),
            (ValueError, "lacks.*end2", lambda: giloop.as_labels(LOOPS.drop(columns="end2"))),
            (ValueError, "missing.*start1", lambda: giloop.as_labels(LOOPS.assign(start1=np.nan))),
            (TypeError, "a map must be", lambda: giloop.loops(3)),
            (TypeError, "giloop.Browser", lambda: giloop.Preparation(MATRIX, 0)),
            (TypeError, "must be a list", lambda: giloop.compare_loops(MAP, MAP)),
            (TypeError, "cannot be copied", lambda: copy.copy(MATRIX)),
            (giloop.Error, "thresold", lambda: giloop.loops(MATRIX, thresold=0.5)),
            (giloop.Error, "chrZ", lambda: MATRIX.depth("chrZ", 10_000)),
        ]
        for kind, cause, call in refusals:
            with self.subTest(cause), self.assertRaisesRegex(kind, cause):
                call()
        with self.assertRaises(giloop.Error) as caught:
            giloop.loops("absent.cool")
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).status, giloop.Status.IO)


class Tables(unittest.TestCase):
    def test_columns_have_bioframes_names_and_types(self):
        self.assertEqual(list(LOOPS)[:7], [*BEDPE, "score"])
        self.assertEqual((LOOPS.start1.dtype, LOOPS.score.dtype), (np.int64, np.float64))
        self.assertEqual(list(giloop.domains(MATRIX))[:3], ["chrom", "start", "end"])
        thinned = giloop.as_matrix(MAP, thin=0.5)
        self.assertEqual(list(giloop.compare_loops([MATRIX], [thinned], loops=LOOPS))[:6], BEDPE)

    def test_a_dataframe_is_read_as_its_file_is(self):
        random = np.random.default_rng(1)
        starts, widths = random.integers(0, 10**6, (2, 200)), random.integers(1, 9000, (2, 200))
        chroms = random.choice(["chr2", "chr10"], (2, 200))
        columns = [part for n in (0, 1) for part in (chroms[n], starts[n], starts[n] + widths[n])]
        frame = pd.DataFrame(dict(zip(BEDPE, columns, strict=True))).assign(name=".", score=random.random(200).round(4))
        frame.to_csv("random.bedpe", sep="\t", index=False)
        expected = giloop.as_labels("random.bedpe").table()
        assert_frame_equal(giloop.as_labels(frame).table(), expected)
        assert_frame_equal(giloop.as_labels(expected).table(), expected)
        regions = giloop.domains(MATRIX)
        self.assertEqual(giloop.domains_evaluate(regions.iloc[::-1], regions)["domain_f1"], 1)

    def test_motifs_come_as_a_file_a_dataframe_or_a_genome(self):
        starts = [505_000, 995_000]
        hits = pd.DataFrame({"chrom": "chr2", "start": starts, "end": np.add(starts, 19), "name": "CTCF", "score": 8})
        hits["strand"] = ["+", "-"]
        hits.to_csv("hits.bed", sep="\t", header=False, index=False)
        sequence = bytearray(b"A" * 4_000_000)
        sequence[505_000:505_019], sequence[995_000:995_019] = b"TGGCCACCAGGGGGCGCTA", b"TAGCGCCCCCTGGTGGCCA"
        Path("genome.fa").write_bytes(b">chr2\n" + sequence)
        for given in {"motifs": "hits.bed"}, {"motifs": hits.drop(columns="name")}, {"genome": "genome.fa"}:
            found = giloop.loops(MATRIX, chrom="chr2", **given).query("strand1 != 0 and strand2 != 0")
            self.assertEqual(found[["start1", "strand1", "strand2"]].to_numpy().tolist(), [[500_000, 1, -1]])

    def test_lists_of_lists_maps_and_names_must_agree(self):
        Path("genes.bed").write_text("chr2\t505000\t600000\tALPHA\t0\t+\n")
        table = giloop.quantify_loops([LOOPS, LABELS], [MATRIX, "map.cool"], map_names=["a", "b"], genes="genes.bed")
        self.assertEqual(list(table.count_a), list(table.count_b))
        self.assertEqual(set(table.genes1), {"ALPHA", "."})
        self.assertRaisesRegex(ValueError, "map_names", giloop.quantify_loops, [LOOPS], [MATRIX], map_names=["a", "b"])
        runs = [giloop.loops_evaluate(LOOPS.head(count), LABELS) for count in (1, 2)]
        self.assertEqual(giloop.runs_paired_test(runs[:1], runs[1:])["second_wins"], 1)
        self.assertRaisesRegex(ValueError, "second", giloop.runs_paired_test, runs, runs[1:])

    def test_a_signal_comes_as_a_dataframe_or_a_file(self):
        track = giloop.insulation(MATRIX, chrom="chr2")
        giloop.table_write_track(track, "insulation", "insulation.bedgraph")
        for source in track[["chrom", "start", "end", "insulation"]], "insulation.bedgraph":
            means = giloop.as_signal(source).table("chr2", 0, 4_000_000, 400)["mean"]
            np.testing.assert_allclose(means, track.insulation, rtol=1e-4)
        self.assertRaisesRegex(ValueError, "one column", giloop.as_signal, track)

    def test_a_result_goes_back_in_unless_it_was_changed(self):
        curve, figures = giloop.loops_curve(LOOPS, LABELS)
        self.assertEqual(dict(figures)["best_f1"], curve.f1.max())
        picture = giloop.Picture.curves()
        picture.add_curve(curve)
        self.assertEqual(picture._repr_png_()[:4], b"\x89PNG")
        self.assertEqual(giloop.quality_loops(MATRIX, LOOPS, chrom="chr2")["calls"], len(LOOPS))
        curve.loc[0, "recall"] = -1
        for changed in curve, curve.head(1):
            self.assertRaisesRegex(ValueError, "not changed", picture.add_curve, changed)


class Shapes(unittest.TestCase):
    """Every binding sizes its arrays by interface.toml."""

    def test_each_call_fills_exactly_the_arrays_that_it_is_given(self):
        buffers = []

        def guarded(dtype, *shape):
            size = int(np.prod(shape)) * np.dtype(dtype).itemsize
            buffers.append((np.full(size + 64, 0xA5, np.uint8), size, np.dtype(dtype).itemsize))
            return giloop._c.Array(buffers[-1][0][:size].view(dtype).reshape(shape))

        regions, found = giloop.Domains.call(MATRIX), giloop.as_loops(LOOPS)
        features = giloop.Features.from_hits(["chr2"], [0, 0], [5000, 9000], [7, 8], [0, 1])
        window = giloop.Window.score(giloop.Preparation(giloop.Browser(MATRIX), "chr2"), 0, 70_000, 200_000, 230_000)
        crops, model, table = giloop.Crops(), giloop.loop_model_bundled(), giloop.as_table(LOOPS)
        crops.add(MATRIX, regions)
        tensor, picture = model.tensor_names[0], giloop.Picture.curves()
        calls = [
            lambda: crops.get(0),
            lambda: features.hits("chr2"),
            lambda: features.table("chr2", 10_000, 3),
            lambda: found.column("score"),
            lambda: found.as_labels().arrays,
            lambda: giloop.domain_activation(MATRIX, region="chr2:1M-2M"),
            lambda: giloop.picture_stretch(MATRIX, chrom="chr2"),
            lambda: MATRIX.balance_ice(30_000, True),
            lambda: MATRIX.balance_kr("chr2", 30_000),
            lambda: MATRIX.band("chr2", 30_000, 7),
            lambda: MATRIX.counts("chr2", 10_000, 5, 3, 9, 4),
            lambda: MATRIX.totals("chr2", 10_000),
            lambda: model.read_tensor(tensor, model.tensor_shape(tensor).prod()),
            lambda: picture.rgba(30, 20),
            lambda: picture.size(),
            lambda: regions.column("score", giloop.DomainTable.TRACK),
            lambda: (table.read_f64("score"), table.read_i64("start1")),
            lambda: (window.contacts(), window.probabilities()),
        ]
        for number, call in enumerate(calls):
            buffers.clear()
            with self.subTest(number), mock.patch.object(giloop._c.Array, "empty", guarded):
                call()
                self.assertTrue(buffers)
                for buffer, size, item in buffers:
                    self.assertTrue((buffer[size - item : size] != 0xA5).any(), "the last value was not written")
                    self.assertTrue((buffer[size:] == 0xA5).all(), "the call wrote past the end")

    def test_lent_arrays_agree_with_their_tables(self):
        pixels, prediction = MATRIX.pixels("chr10", 10_000, 3), giloop.predict(MATRIX, chrom="chr2")
        np.testing.assert_equal(pixels.table().to_numpy().T, [pixels.rows, pixels.columns, pixels.values])
        np.testing.assert_equal(prediction.table(0).to_numpy().T, prediction.pixels(0))
        figures = giloop.Pileup.loops(MATRIX, LOOPS).figures
        gc.collect()
        self.assertEqual(giloop.Pileup.loops(MATRIX, LOOPS).values[10, 10], figures["centre"])


class Calls(unittest.TestCase):
    def test_a_model_trains_through_a_patch_set(self):
        model, epochs = giloop.loop_model_bundled(), []
        patches = giloop.Patches(model)
        patches.add(cooler.Cooler("map.cool"), labels=LOOPS, validation="none")
        giloop.loop_model_train(model, patches, epochs.append, **SHORT_TRAINING)
        self.assertEqual([epoch.number for epoch in epochs], [1, 2])
        giloop.loop_model_train(model, patches, **SHORT_TRAINING)
        model.save("tuned.giloop")
        self.assertNotEqual(list(giloop.loops(MATRIX, "tuned.giloop", chrom="chr2").score), list(LOOPS.score))

    def test_warnings_blame_the_callers_line(self):
        with self.assertWarnsRegex(giloop.InputWarning, "short") as caught:
            self.assertEqual(giloop.loops(MATRIX, chrom="chrM").shape, (0, LOOPS.shape[1]))
        self.assertEqual(caught.filename, __file__)
        with self.assertWarnsRegex(giloop.InputWarning, '"threshold" has no effect'):
            giloop.domains(MATRIX, threshold=0.9)
        with warnings.catch_warnings(action="error"):
            giloop.loops(MAP, chrom=["chr2", "chr10"], threshold=0.9, pool=False, region=None)

    def test_a_long_call_shows_a_bar_in_a_notebook_and_none_in_a_log(self):
        for modules, expected in ({}, False), ({"ipykernel": mock.Mock()}, True):
            late = mock.patch("giloop._reports.time", monotonic=iter(range(0, 10**9, 2)).__next__)
            with late, mock.patch.dict(sys.modules, modules), contextlib.redirect_stderr(io.StringIO()) as shown:
                giloop.loops(MATRIX)
            self.assertEqual("%|" in shown.getvalue(), expected, shown.getvalue())

    def test_a_callbacks_exception_comes_out_and_leaves_the_context_usable(self):
        context = giloop.Context()
        self.assertEqual(context.open(MAP).chrom_names, MATRIX.chrom_names)
        context.on_progress = lambda *_: 1 / 0
        self.assertRaises(ZeroDivisionError, context.loops, MATRIX)
        context.on_progress = lambda *_: context.domains(MATRIX)
        self.assertRaisesRegex(RuntimeError, "its own context", context.loops, MATRIX)
        context.on_progress = lambda *_: context.cancel()
        self.assertRaisesRegex(giloop.Error, "cancel", context.loops, MATRIX)
        context.on_progress = None
        assert_frame_equal(context.loops(MATRIX, chrom="chr2"), LOOPS)

    def test_ctrl_c_or_another_signals_exception_stops_a_call(self):
        def time_out(*_):
            raise TimeoutError

        patches = giloop.Patches(model := giloop.loop_model_bundled())
        patches.add(MATRIX, labels=LABELS, validation="none")
        endless = SHORT_TRAINING | {"epochs": 10_000, "patience": 10_000}
        cases = (signal.SIGINT, signal.default_int_handler, KeyboardInterrupt), (signal.SIGUSR1, time_out, TimeoutError)
        for number, handler, raised in cases:
            signal.signal(number, handler)
            threading.Timer(0.2, os.kill, [os.getpid(), number]).start()
            self.assertRaises(raised, giloop.loop_model_train, model, patches, **endless)
            self.assertIs(signal.getsignal(number), handler)

    def test_threads_call_at_once_with_or_without_one_context(self):
        with ThreadPoolExecutor(3) as pool:
            contexts = [None, None, *[giloop.Context(1)] * 2]
            for found in pool.map(lambda context: giloop.loops(MATRIX, chrom="chr2", context=context), contexts):
                assert_frame_equal(found, LOOPS)

    def test_a_forked_child_never_waits_for_its_parents_workers(self):
        if (child := os.fork()) == 0:
            signal.alarm(60)
            try:
                os._exit(not giloop.loops(MAP, chrom="chr2").equals(LOOPS))
            finally:
                os._exit(1)
        self.assertEqual(os.waitpid(child, 0)[1], 0)


unittest.main()
