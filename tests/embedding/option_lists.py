"""option_lists.py [--check]: writes into each public header which options its calls read, from readers.def."""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
DOCUMENTED = re.compile(
    r"(/\*\*(?:(?!\*/).)*\*/)(\nGILOOP_API [^;(]*?(giloop_\w+)\([^;]*const giloop_options \*opts)", re.S
)
PARAGRAPH = re.compile(r'^ \*  (@param opts +)Reads "[^.]*\.((?:(?!\n \*  @| \*/).)*)( \*/)?', re.M | re.S)


def readers():
    command = ["cc", "-E", "-P", "-xc", "-DGIL_CALL(call,names)=call names", TOP / "lib/core/options/readers.def"]
    rows = [re.findall(r"\w+", line) for line in subprocess.check_output(command, text=True).splitlines()]
    return {row[0]: list(dict.fromkeys(row[1:])) for row in rows if row}


def rewritten(header, options):
    def rewrite(call):
        *others, last = (f'"{name}"' for name in options.pop(call[3]))
        listed = f"{', '.join(others)} and {last}" if others else last
        old = PARAGRAPH.search(call[1])
        if not old:
            sys.exit(f'The comment of {call[3]} needs a line such as: @param opts Reads "seed".')
        words = f"Reads {listed}." + re.sub(r"\s*\n \* +", " ", old[2]) + (old[3] or "").replace(" ", "\0")
        indents = {"initial_indent": f" *  {old[1]}", "subsequent_indent": " *  " + " " * len(old[1])}
        paragraph = textwrap.fill(words, 120, break_on_hyphens=False, **indents).replace("\0", " ")
        return call[1].replace(old[0], paragraph) + call[2]

    return DOCUMENTED.sub(rewrite, header)


options = readers()
for path in sorted((TOP / "include/giloop").glob("*.h")):
    text = rewritten(path.read_text(), options)
    if text != path.read_text():
        if "--check" in sys.argv:
            sys.exit(f"{path.name} is stale. Run tests/embedding/refresh.")
        path.write_text(text)
sys.exit(f"No header documents {', '.join(options)}." if options else None)
