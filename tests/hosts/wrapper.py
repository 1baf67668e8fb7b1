"""wrapper.py MAP: what the Python host's commands do not reach."""

import gc
import os
import signal
import sys
import unittest

import giloop
import pandas as pd

MAP = sys.argv.pop()


class Wrapper(unittest.TestCase):
    def test_arrays_give_the_files_loops(self):
        pixels = pd.read_csv(MAP, sep="\t", header=None)
        pixels = pixels[pixels[0] == "chr2"]
        context = giloop.Context()
        matrix = context.from_pixels("chr2", pixels[5].max(), 10_000, pixels[1] / 1e4, pixels[4] // 10_000, pixels[6])
        expected = context.loops(context.open(MAP), chrom="chr2")
        self.assertGreater(len(expected), 0)
        self.assertEqual(context.loops(matrix).to_dict("list"), expected.to_dict("list"))

    def test_unfit_arrays_are_refused(self):
        for rows in [0], [0, 0.5], [0, 2**32]:
            with self.assertRaises(ValueError):
                giloop.Context().from_pixels("chr1", 10**6, 10_000, pd.Series(rows), [1, 1], [1, 1])

    def test_a_callbacks_exception_comes_out_and_leaves_the_context_usable(self):
        context = giloop.Context()
        matrix = context.open(MAP)
        context.on_progress = lambda *_: 1 / 0
        with self.assertRaises(ZeroDivisionError):
            context.loops(matrix)
        context.on_progress = None
        self.assertGreater(len(context.loops(matrix)), 0)

    def test_a_forked_child_never_waits_for_its_parents_workers(self):
        context = giloop.Context(2)
        count = len(context.loops(context.open(MAP)))
        if (child := os.fork()) == 0:
            signal.alarm(60)
            try:
                self.assertRaises(RuntimeError, context.open, MAP)
                context = giloop.Context(2)
                gc.collect()
                os._exit(len(context.loops(context.open(MAP))) != count)
            finally:
                os._exit(1)
        self.assertEqual(os.waitpid(child, 0)[1], 0)

    def test_no_loops_make_an_empty_table(self):
        context = giloop.Context()
        self.assertEqual(context.loops(context.open(MAP), chrom="chrM").shape, (0, 6))


unittest.main()
