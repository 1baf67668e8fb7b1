"""reference.py api|exports|stubs: prints what the public headers imply. `refresh` is its only user."""

import re
import sys
import textwrap
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
HEADERS = [path for path in sorted((TOP / "include/giloop").glob("*.h")) if path.name != "giloop.h"]

COMMENT = r"/\*(?:(?!\*/).)*\*/"
PREPROCESSOR = re.compile(r"^#ifdef __cplusplus\n.*?\n#endif$|^#(?:[^\n]*\\\n)*[^\n]*$", re.M | re.S)
# A comment alone, or a declaration with the comment at the end of its line.
PIECE = re.compile(
    rf"(?P<comment>{COMMENT})|(?P<code>\w(?:{COMMENT}|[^;/])*;)(?: *(?P<after>(?=/\*\*<){COMMENT}))?", re.S
)


def pieces(header):
    return list(PIECE.finditer(PREPROCESSOR.sub("", header.read_text())))


def declarations():
    return [re.sub(COMMENT, "", piece["code"], flags=re.S) for h in HEADERS for piece in pieces(h) if piece["code"]]


def name_of(code):
    """The function or type that a declaration names; None for constants."""
    found = re.search(r"\(\*(\w+)\)\(|(\w+)\(|^typedef .*\b(\w+);", re.sub(COMMENT, "", code, flags=re.S))
    return found and found[found.lastindex]


def functions():
    return {name_of(code): code for code in declarations() if code.startswith("GILOOP_API")}


def prose(comment):
    """Markdown for a Doxygen comment."""
    text = re.sub(r"^/\*+<? *(@file\n)?|\s*\*/$", "", comment)
    text = re.sub(r"^ \*( +|$)", "", text, flags=re.M)
    text = re.sub(r"([*<\[|])", r"\\\1", text)
    text = re.sub(r"@p (\w+)", r"`\1`", text)
    text = re.sub(r"@param (\w+) +", r"- `\1`: ", text)
    text = re.sub(r"@retval (\w+) +", r"- Returns `\1`: ", text)
    text = re.sub(r"\b(giloop_\w+)\(\)", r"[`\1()`](#\1)", text)
    text = re.sub(r"\bdoc/([\w-]+\.md)", r"[\1](\1)", text)
    return text if text.startswith("- ") else text.replace("\n- ", "\n\n- ", 1)


def section(header):
    yield f"## {header.name}"
    pending = []
    for piece in pieces(header):
        comment, code = piece["comment"], piece["code"]
        if comment and comment.startswith("/**") and "@file" not in comment:
            pending.append(prose(comment))
        elif comment:
            yield prose(comment)
        else:
            yield f"### {name_of(code) or re.search(r'GILOOP_[A-Z_]+', code)[0]}"
            unmarked = code.replace("GILOOP_API ", "").replace("\n" + " " * len("GILOOP_API "), "\n")
            yield f"```c\n{unmarked if code.startswith('GILOOP_API') else code}\n```"
            yield from pending + ([prose(piece["after"])] if piece["after"] else [])
            pending = []


def api():
    contents = ", ".join(f"[{h.name}](#{h.name.replace('.', '')})" for h in HEADERS)
    blocks = [
        "# API reference",
        "`tests/embedding/refresh` makes this page from the headers in `include/giloop/`. `giloop/giloop.h` includes\n"
        "them all. [Embedding](embedding.md) has the rules that all calls share.",
        textwrap.fill(contents, 120, break_on_hyphens=False),
    ]
    return "\n\n".join(blocks + [block for header in HEADERS for block in section(header)])


def exports():
    """The version script. Earlier nodes are released and stay; the last takes every function that they lack."""
    script = (TOP / "lib/giloop.map").read_text()
    last = list(re.finditer(r"^GILOOP_[\d.]+ \{", script, re.M))[-1]
    released = set(re.findall(r"giloop_\w+", script[: last.start()]))
    names = "".join(f"        {name};\n" for name in sorted(set(functions()) - released))
    local = "" if released else "    local:\n        *;\n"
    return f"{script[: last.end()]}\n    global:\n{names}{local}{script[script.rindex('}') :].rstrip()}"


def stubs():
    """A library with the interface alone, for abidiff. One more function brings the constants before its eyes."""
    constants = re.findall(r"GILOOP_\w+(?= *=)", "".join(c for c in declarations() if c.startswith("enum")))
    return "\n".join(
        [f"#include <giloop/{header.name}>" for header in HEADERS]
        + [f"{code[:-1]} {{}}" for code in functions().values()]
        + [f"enum constants {{{', '.join(f'is_{name} = {name}' for name in sorted(constants))}}};"]
        + ["void constants(enum constants value) {}"]
    )


if __name__ == "__main__":
    print({"api": api, "exports": exports, "stubs": stubs}[sys.argv[1]]())
