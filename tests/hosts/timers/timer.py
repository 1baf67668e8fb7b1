"""As timer.c."""

import sys
import time

import giloop

for line in sys.stdin:
    job, path = line.rstrip("\n").split(" ", 1)
    source = giloop.as_matrix(path).pixels(0, 10_000, 0) if job == "pixels" else path
    call = {"loops": giloop.loops, "domains": giloop.domains, "pixels": giloop.Pixels.table}[job]
    start = time.perf_counter()
    table = call(source)
    print(time.perf_counter() - start, len(table), flush=True)
    del table
