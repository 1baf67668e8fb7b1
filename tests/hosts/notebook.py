"""notebook.py NOTEBOOK: runs its cells without a kernel, and checks what they leave."""

import sys

import matplotlib
import nbformat
import numpy as np

matplotlib.use("agg")
notebook = nbformat.read(sys.argv[1], as_version=4)
nbformat.validate(notebook)
names = {}
for cell in notebook.cells:
    if cell.cell_type == "code":
        exec(cell.source, names)

giloop, pileup = names["giloop"], names["pileup"]
giloop.simulate_write_loops(names["simulated"], "planted.bedpe")
_, match = giloop.loops_match(names["loops"], "planted.bedpe")
assert match["matched"] > 20 and match["precision"] > 0.8, match
assert np.unravel_index(np.argmax(pileup), pileup.shape) == (10, 10) and pileup[10, 10] > 2, pileup
assert names["picture"]._repr_png_().startswith(b"\x89PNG")
names["plt"].savefig("pileup.png")
