"""What each parameter means to a binding, from its C type, the headers' conventions and interface.toml."""

import os
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from .headers import Constant, CType, Declaration, Headers

NUMBERS = {"uint8_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "float", "double"}
WIDTH = 120


class Role(Enum):
    CONTEXT = auto()
    OPTIONS = auto()
    HANDLE = auto()
    GROUPS = auto()  # One or more lists of handles, joined.
    TEXT = auto()
    PATH = auto()
    TEXTS = auto()
    NUMBER = auto()
    ARRAY = auto()
    BYTES = auto()
    CALLBACK = auto()
    # The binding supplies these.
    USER = auto()
    LENGTH = auto()
    INDEX = auto()  # Counts up until the function gives NULL.
    # And returns these.
    NEW_HANDLE = auto()
    NEW_NUMBER = auto()
    NEW_ARRAY = auto()
    LENT_ARRAY = auto()


OUTPUTS = {Role.NEW_HANDLE, Role.NEW_NUMBER, Role.NEW_ARRAY, Role.LENT_ARRAY}
UNSEEN = OUTPUTS | {Role.CONTEXT, Role.OPTIONS, Role.USER, Role.LENGTH, Role.INDEX}


@dataclass(frozen=True)
class Spelling:
    """A language's format for each kind of name in a length."""

    library: str
    helper: str
    constant: str
    parameter: str


@dataclass
class Value:
    """A parameter, or what a function returns."""

    name: str
    ctype: CType
    role: Role
    meaning: str  # The handle, callback, enum or C number; or "bool".
    shape: list[str] = field(default_factory=list)
    optional: bool = False
    borrowed: bool = False
    inherited: bool = False
    # A LENGTH is that of this input, or else `shape`.
    length_of: str = ""
    # The lists that a GROUPS joins, if there are several. `shape` has their counts.
    parts: list[str] = field(default_factory=list)

    @property
    def mutable(self) -> bool:
        return self.ctype.const == (False,)

    @property
    def groups(self) -> list[str]:
        return self.parts or [self.name]


@dataclass
class Function:
    name: str
    comment: str
    parameters: list[Value]
    fallible: bool
    result: Value | None
    owner: str = ""  # The handle whose method or constructor it is.
    receiver: Value | None = None

    @property
    def verb(self) -> str:
        name = self.name.removeprefix(f"{self.owner}_")
        return name + "s" if self.having(Role.INDEX) else name

    @property
    def inputs(self) -> list[Value]:
        return [value for value in self.parameters if value.role not in UNSEEN and value is not self.receiver]

    @property
    def outputs(self) -> list[Value]:
        is_length = any(value.shape == ["result"] for value in self.parameters)
        return ([self.result] if self.result and not is_length else []) + self.having(*OUTPUTS)

    def having(self, *roles: Role) -> list[Value]:
        return [value for value in self.parameters if value.role in roles]

    def in_order_of_need(self) -> list[Value]:
        """Inputs, then the lengths that they give, and then the outputs that those size."""
        known = [value for value in self.parameters if value.role is not Role.INDEX]
        return sorted(known, key=lambda value: (value.role in OUTPUTS, value.role is Role.LENGTH))

    def unchecked_inputs(self) -> list[Value]:
        """The arrays that must be as long as another one, or as [shapes] says."""
        measured = {value.length_of for value in self.parameters}
        each = self.having(Role.ARRAY, Role.TEXTS) + [
            replace(value, name=group, shape=[count], parts=[])
            for value in self.having(Role.GROUPS)
            for group, count in zip(value.groups, value.shape, strict=True)
        ]
        return [value for value in each if value.name not in measured]


class Interface:
    def __init__(self, headers: Headers, notes: dict[str, Any]) -> None:
        self.headers, self.notes = headers, notes
        by_first = {group[0].name: group for group in headers.enums}
        self.enums = {name: by_first[first] for first, name in notes["enums"].items()}
        self.handles = {name: text for name, text in headers.handles.items() if name not in ("context", "options")}
        self.functions = [
            self._describe(declaration)
            for name, declaration in headers.functions.items()
            if not name.startswith(tuple(notes["handwritten"])) and not name.endswith("_free")
        ]
        for section in "shapes", "groups", "optional", "types", "borrows", "inherits":
            if unknown := set(notes[section]) - set(headers.functions):
                raise SystemExit(f"interface.toml: [{section}] names {sorted(unknown)}, which the headers lack")

    def members(self, enum: str) -> list[tuple[str, Constant]]:
        """Each constant's name, without the words that it shares with the others."""
        names = [constant.name for constant in self.enums[enum]]
        shared = "".join(os.path.commonprefix(names).rpartition("_")[:2])
        return [(re.sub(rf"^({shared}|ERR_|EMPTY_)", "", each.name), each) for each in self.enums[enum]]

    def render(self, length: str, spelling: Spelling) -> str:
        """A length from [shapes], in one language."""

        def spell(found: re.Match[str]) -> str:
            name, bracket = found.groups()
            if bracket:
                return (spelling.library if name in self.headers.functions else spelling.helper).format(name) + "("
            return (spelling.constant if name.isupper() else spelling.parameter).format(name)

        return re.sub(r"([A-Za-z]\w*)(\()?", spell, length)

    def prose(self, comment: str, null: str, name_of: Callable[[Function], str], indent: int) -> list[str]:
        """The lines of a header's comment, less what it says of freeing, and in a language's own names."""
        names = {function.name: name_of(function) for function in self.functions}
        text = re.sub(r"\n(?![@-])", " ", comment)
        text = re.sub(r"(Yours to release|Release it|Borrowed|NULL on failure|@param user)[^.\n]*\.", "", text)
        text = re.sub(r"(, counting from 0)?; NULL past the last", "", text)
        text = re.sub(r"@param opts +Reads", "Reads the options", text)
        text = re.sub(r"@param (\w+) *", r"- `\1`: ", re.sub(r"(?m)^@param \w+ *$", "", text))
        text = re.sub(r"@retval GILOOP_(?:ERR_)?(\w+) +", r"- Fails as \1: ", re.sub(r"@p (\w+)", r"`\1`", text))
        text = re.sub(r"giloop_(\w+)\(\)", lambda found: f"`{names.get(found[1], found[0])}`", text)
        lines: list[str] = []
        for paragraph in filter(str.strip, text.replace("NULL", null).splitlines()):
            is_item = paragraph.startswith("- ")
            if lines and not (is_item and lines[-1].startswith(("- ", "  "))):
                lines.append("")
            lines += textwrap.wrap(" ".join(paragraph.split()), WIDTH - indent, subsequent_indent="  " * is_item)
        return lines

    def _describe(self, declared: Declaration) -> Function:
        parameters = [self._classify(declared, name, ctype) for name, ctype in declared.parameters.items()]
        fallible = declared.result.base == "status"
        returns = not fallible and declared.result != CType("void")
        result = self._classify(declared, "result", declared.result) if returns else None
        function = Function(declared.name, declared.comment, parameters, fallible, result)
        if result and result.role is Role.TEXT and parameters and parameters[-1].ctype == CType("uint32_t"):
            parameters[-1].role = Role.INDEX
        _tie_lengths(function)

        noun = max((name for name in self.handles if declared.name.startswith(f"{name}_")), key=len, default="")
        if declared.name not in self.notes["functions"]["names"]:
            handles, made = function.having(Role.HANDLE), function.having(Role.NEW_HANDLE)
            if handles and handles[0].meaning == noun and not handles[0].optional:
                function.owner, function.receiver = noun, handles[0]
            elif made and made[0].meaning == noun:
                function.owner = noun
        return function

    def _classify(self, declared: Declaration, name: str, ctype: CType) -> Value:
        def missing(section: str) -> SystemExit:
            return SystemExit(f"interface.toml: [{section}] needs an entry for {declared.name}.{name}")

        shapes = self.notes["shapes"].get(declared.name, {})
        role = self._role(name, ctype)
        shape = shapes.get(name, shapes.get("*") if role in OUTPUTS else None)
        if shape is None and role in (Role.NEW_ARRAY, Role.LENT_ARRAY):
            raise missing("shapes")
        groups = self.notes["groups"].get(declared.name, {}).get(name, {})
        before = list(declared.parameters)[: list(declared.parameters).index(name)] if role is Role.GROUPS else []
        if role is Role.GROUPS and not groups and not (before and before[-1].endswith("count")):
            raise missing("groups")
        if shape == []:
            role = Role.NEW_NUMBER
        meaning = self.notes["types"].get(declared.name, {}).get(name)
        if not meaning and ctype.base == "int32_t":
            raise missing("types")

        said = re.search(rf"@param {name} +((?:(?!\n@).)*)", declared.comment, re.S)
        optional = bool(said and re.search(r"^NULL|[.;] NULL (for|to)|[Mm]ay be NULL", " ".join(said[1].split())))
        if name == "result":
            optional = ctype.depth > 0 and "NULL" in declared.comment
        optional_too, borrowed, inherited = (
            name in self.notes[section].get(declared.name, []) for section in ("optional", "borrows", "inherits")
        )
        optional = (optional or optional_too) and (role not in OUTPUTS or name == "result")
        shape = shape or list(groups.values())
        return Value(name, ctype, role, meaning or ctype.base, shape, optional, borrowed, inherited, parts=list(groups))

    def _role(self, name: str, ctype: CType) -> Role:
        base, is_handle = ctype.base, ctype.base in self.handles
        if base in ("context", "options"):
            return Role[base.upper()]
        if base in self.headers.callbacks:
            return Role.CALLBACK
        match base, ctype.const:
            case _, (_,) if is_handle:
                return Role.HANDLE
            case _, (True, True) if is_handle:
                return Role.GROUPS
            case _, (False, False) if is_handle:
                return Role.NEW_HANDLE
            case "char", (True,):
                return Role.PATH if name.endswith(("path", "folder")) else Role.TEXT
            case "char", (True, True):
                return Role.TEXTS
            case "void", (is_const,):
                return Role.BYTES if is_const else Role.USER
            case _, () if base in NUMBERS:
                return Role.NUMBER
            case _, (True,) if base in NUMBERS:
                return Role.LENT_ARRAY if name == "result" else Role.ARRAY
            case _, (False,) if base in NUMBERS:
                return Role.NEW_ARRAY
            case _, (True, False) if base in NUMBERS:
                return Role.LENT_ARRAY
        raise SystemExit(f"the bindings cannot express the parameter `{name}`, of {ctype}")


def _tie_lengths(function: Function) -> None:
    """An input's length is the nearest count before it, or else the first after it. The binding works counts out."""
    parameters = function.parameters
    counts = {value.name: value for value in function.having(Role.NUMBER) if re.search("(count|^size)$", value.name)}
    for value in function.having(Role.GROUPS, Role.TEXTS, Role.ARRAY, Role.BYTES):
        if not value.shape:
            at = parameters.index(value)
            nearest = [other.name for other in parameters[at::-1] + parameters[at:] if other.name in counts]
            if not nearest:
                raise SystemExit(f"interface.toml: [shapes] needs an entry for {function.name}.{value.name}")
            value.shape = nearest[:1]
        sources = value.groups if value.role is Role.GROUPS else [value.name]
        for length, source in zip(value.shape, sources, strict=False):
            if (count := counts.get(length)) and count.role is Role.NUMBER and not value.optional:
                count.role, count.length_of = Role.LENGTH, source
    for value in function.having(Role.NEW_ARRAY):
        if (count := counts.get("count")) and count.role is Role.NUMBER and value.shape != ["count"]:
            count.role, count.shape = Role.LENGTH, value.shape


def camel(name: str) -> str:
    return name.title().replace("_", "")


def listed(start: str, items: list[str], end: str, indent: int = 0) -> str:
    """A call or a signature, on one line if it fits."""
    margin = " " * indent
    if len(line := f"{margin}{start}{', '.join(items)}{end}") <= WIDTH:
        return line
    return "\n".join([margin + start, *(f"{margin}    {item}," for item in items), margin + end])


NOTICE = "Made by lib/bindings/generate from the C headers. Do not edit."
