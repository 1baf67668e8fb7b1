#!/usr/bin/env python3
"""run.py TEST BUILD: one host, or the workflow, against an installed libgiloop. Exit status 77 is a skip."""

import os
import sys
import tempfile
from pathlib import Path

import languages
import workflow
from installed import Missing, install

TESTS = {
    "cpp": languages.test_cpp,
    "rust": languages.test_rust,
    "rust_hic": languages.test_rust_hic,
    "julia": languages.test_julia,
    "python": languages.test_python,
    "notebook": languages.test_notebook,
    "workflow": workflow.test_workflow,
}

try:
    if sys.argv[1] == "skip":
        raise Missing("hosts cannot load a sanitised or cross-built library")
    install(Path(sys.argv[2]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        TESTS[sys.argv[1]](Path(folder))
except Missing as reason:
    print(f"skipped: {reason}")
    sys.exit(77)
