"""Fails if a folder of lib/ includes one that comes after it, or if nn/ knows of options or genomics."""

import re
import sys
from pathlib import Path

LIB = Path(__file__).resolve().parents[2] / "lib"
# Folders that share a line do not use each other.
ORDER = [
    "core",
    "io",
    "stats",
    "nn",
    "genome",
    "matrix",
    "models",
    "learn",
    "loops domains",
    "windows",
    "analysis",
    "plot",
]
RANKS = {folder: rank for rank, line in enumerate(ORDER) for folder in line.split()}


def is_allowed(folder, header):
    target = header.split("/")[0]
    if folder == "bindings":
        return target not in RANKS
    if folder == "nn" and header == "core/options.h":
        return False
    return header == "config.h" or target == folder or RANKS[target] < RANKS[folder]


faults = [
    f"{path.relative_to(LIB)} includes {header}"
    for path in sorted(LIB.glob("*/**/*.[ch]"))
    for header in re.findall(r'^#include "(\w+/.*|config.h)"', path.read_text(), re.M)
    if not is_allowed(path.relative_to(LIB).parts[0], header)
]
sys.exit("\n".join(faults) or None)
