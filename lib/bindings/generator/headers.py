"""The public headers as C has them: declarations, constants and their comments. Names lose their "giloop_"."""

import re
from dataclasses import dataclass, field
from pathlib import Path

COMMENT = r"/\*(?:(?!\*/).)*\*/"
PREPROCESSOR = re.compile(r"^#ifdef __cplusplus\n.*?\n#endif$|^#(?:[^\n]*\\\n)*[^\n]*$", re.M | re.S)
# A declaration, with the comment before it and the one at the end of its line.
STATEMENT = re.compile(rf"(?:({COMMENT})\n)?(\w(?:{COMMENT}|[^;/])*);(?: *(?=/\*\*<)({COMMENT}))?|{COMMENT}", re.S)
# Parameters whose names a binding's language reserves.
KEYWORDS = {"fn": "callback", "bytes": "content"}


@dataclass(frozen=True)
class CType:
    base: str
    # For each level of pointer, innermost first: whether what it points to is const.
    const: tuple[bool, ...] = ()

    @property
    def depth(self) -> int:
        return len(self.const)

    @property
    def target(self) -> "CType":
        return CType(self.base, self.const[:-1])


@dataclass(frozen=True)
class Declaration:
    name: str
    result: CType
    parameters: dict[str, CType]
    comment: str


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    comment: str


@dataclass
class Headers:
    handles: dict[str, str] = field(default_factory=dict)  # With their comments.
    callbacks: dict[str, Declaration] = field(default_factory=dict)
    functions: dict[str, Declaration] = field(default_factory=dict)
    enums: list[list[Constant]] = field(default_factory=list)


def plain(comment: str | None) -> str:
    return re.sub(r"(?m)^ *\*( +|$)", "", re.sub(r"^/\*+<? *|\s*\*/$", "", comment or ""))


def c_type(text: str) -> CType:
    *pointed, _ = text.split("*")
    return CType(re.sub(r"\bconst\b|\*|\s|giloop_", "", text), tuple("const" in part.split() for part in pointed))


def declaration(name: str, result: str, parameters: str, comment: str) -> Declaration:
    named = re.findall(r"([^,]*[ *])(\w+)(?:,|$)", parameters)
    for old, new in KEYWORDS.items():
        comment = re.sub(rf"(@p|@param) {old}\b", rf"\1 {new}", comment)
    return Declaration(name, c_type(result), {KEYWORDS.get(name, name): c_type(kind) for kind, name in named}, comment)


def constants(code: str) -> list[Constant]:
    found = re.findall(rf"GILOOP_(\w+) = (-?\d+),?\s*({COMMENT})?", code, re.S)
    return [Constant(name, int(value), " ".join(plain(comment).split())) for name, value, comment in found]


def read_headers(folder: Path) -> Headers:
    headers = Headers()
    for path in sorted(folder.glob("*.h")):
        for before, statement, after in STATEMENT.findall(PREPROCESSOR.sub("", path.read_text())):
            code, comment = " ".join(statement.split()), plain(before or after)
            if found := re.fullmatch(r"GILOOP_API (.*)giloop_(\w+)\((.*)\)", code):
                headers.functions[found[2]] = declaration(found[2], found[1], found[3], comment)
            elif found := re.fullmatch(r"typedef (.*)\(\*giloop_(\w+)\)\((.*)\)", code):
                headers.callbacks[found[2]] = declaration(found[2], found[1], found[3], comment)
            elif found := re.fullmatch(r"typedef struct giloop_(\w+) giloop_\1", code):
                headers.handles[found[1]] = comment
            elif code.startswith("enum {"):
                headers.enums.append(constants(statement))
            elif code not in ("", "typedef int32_t giloop_status"):
                raise SystemExit(f"{path.name}: the bindings cannot express `{code}`")
    return headers
