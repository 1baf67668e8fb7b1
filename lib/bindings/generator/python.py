"""Python: ctypes declarations, and a class for each handle."""

from .headers import CType
from .interface import NOTICE, Function, Interface, Role, Spelling, Value, camel, listed

HEAD = f"# {NOTICE}\n# fmt: off\n# ruff: noqa: E501, I001\n"
DTYPES = {"float": "float32", "double": "float64"}
# Handles that `_inputs` makes of other things, such as a path or a DataFrame.
CONVERTED = {"domains", "features", "genes", "labels", "loops", "matrix", "model", "signal", "states", "table"}
SPELLING = Spelling("raw.giloop_{}", "_c.{}", "raw.GILOOP_{}", "{}_")
BASES = {"figures": "_protocols.Named", "picture": "_protocols.Shown", "table": "_protocols.Framed"}


def ctypes_type(ctype: CType, interface: Interface) -> str:
    # A function's own type would not take None.
    if ctype.depth or ctype.base in interface.headers.callbacks:
        return "c.c_char_p" if ctype == CType("char", (True,)) else "c.c_void_p"
    return {"void": "None", "status": "c.c_int32"}.get(ctype.base, f"c.c_{ctype.base.removesuffix('_t')}")


def raw(interface: Interface) -> str:
    headers = interface.headers
    lines = [f'{HEAD}"""The C interface, through ctypes. Nothing here is checked or freed for you."""\n']
    lines += ["import ctypes as c\n\nfrom ._library import declare\n"]
    lines += [f"GILOOP_{constant.name} = {constant.value}" for group in headers.enums for constant in group]
    for declarations, start in (headers.callbacks, "c.CFUNCTYPE("), (headers.functions, 'declare("giloop_{}", '):
        lines.append("")
        for name, declared in declarations.items():
            types = [ctypes_type(ctype, interface) for ctype in [declared.result, *declared.parameters.values()]]
            lines.append(f"giloop_{name} = {start.format(name)}{', '.join(types)})")
    return "\n".join(lines) + "\n"


def dtype(value: Value) -> str:
    return "np." + DTYPES.get(value.ctype.base, value.ctype.base.removesuffix("_t"))


def number_type(value: Value) -> str:
    return "float" if value.meaning in DTYPES else "int" if value.meaning.endswith("_t") else value.meaning


def full_name(function: Function) -> str:
    return ".".join(filter(None, [camel(function.owner), function.verb])).removesuffix(".new")


def docstring(lines: list[str], indent: int) -> list[str]:
    text = "\n".join(lines).replace("\\", "\\\\")
    if not text:
        return []
    quoted = f'"""{text}\n"""' if "\n" in text or text.endswith('"') else f'"""{text}"""'
    return [(" " * indent + line).rstrip() for line in quoted.splitlines()]


class Wrapper:
    """One function. Each parameter's C form is held under its name with an underscore after it."""

    def __init__(self, interface: Interface, function: Function) -> None:
        self.interface, self.function = interface, function
        self.is_init = bool(function.owner) and function.verb == "new"
        handles = [value for value in function.having(Role.HANDLE) if not value.optional]
        self.chrom_source = next((value.name for value in handles if value.meaning in ("matrix", "browser")), "")

    def is_converted(self, value: Value) -> bool:
        return value.meaning in CONVERTED and not (value.mutable or value is self.function.receiver)

    def is_chrom(self, value: Value) -> bool:
        return value.name == "chrom" and bool(self.chrom_source) and self.function.fallible

    def input_type(self, value: Value) -> str:
        handle = f"_inputs.{camel(value.meaning)}Like" if self.is_converted(value) else camel(value.meaning)
        return {
            Role.HANDLE: handle,
            Role.GROUPS: f"Sequence[{handle}]",
            Role.TEXT: "str",
            Role.PATH: "_c.Path",
            Role.TEXTS: "Sequence[_c.Path]",
            Role.NUMBER: "int | str" if self.is_chrom(value) else number_type(value),
            Role.ARRAY: "ArrayLike",
            Role.BYTES: "bytes",
            Role.CALLBACK: f"_c.{camel(value.meaning)}",
        }[value.role]

    def signature(self) -> list[str]:
        function, inputs = self.function, self.function.inputs
        required, optional = ["self"] if function.receiver or self.is_init else [], []
        for value in inputs:
            names = value.groups if value.role is Role.GROUPS else [value.name]
            declared = [f"{name}: {self.input_type(value)}" for name in names]
            if value.optional:
                optional += [f"{text} | None = None" for text in declared]
            elif value.meaning in self.interface.enums:
                optional += [f"{declared[0]} = {value.meaning}.{self.interface.members(value.meaning)[0][0]}"]
            elif value.meaning == "bool":
                optional += [f"{declared[0]} = False"]
            else:
                required += declared
        keywords = ["*", "context: Context | None = None"] * function.fallible
        return required + optional + keywords + ["**options: Any"] * len(function.having(Role.OPTIONS))

    def lengths(self, value: Value) -> str:
        return ", ".join(self.interface.render(length, SPELLING) for length in value.shape)

    def conversion(self, value: Value) -> str:
        name, convert = value.name, f"_inputs.as_{value.meaning}"
        if value is self.function.receiver:
            return "self"
        match value.role:
            case Role.CONTEXT:
                return "call.context"
            case Role.OPTIONS:
                return "call.options()"
            case Role.HANDLE if self.is_converted(value):
                return f"{convert}({name}{', **options' if self.function.having(Role.OPTIONS) else ''})"
            case Role.HANDLE:
                return f'_c.checked("{name}", {name}, {camel(value.meaning)})'
            case Role.GROUPS:
                each = f"{convert}(each, **options)" if self.is_converted(value) else "each"
                joined = ", ".join(f'*_c.listed("{group}", {group})' for group in value.groups)
                return f"_c.Handles({camel(value.meaning)}, [{each} for each in [{joined}]])"
            case Role.TEXT | Role.PATH:
                return f"_c.text({name})"
            case Role.TEXTS:
                return f'_c.texts("{name}", {name})'
            case Role.NUMBER if self.is_chrom(value):
                return f"_inputs.chrom_number({self.chrom_source}_, {name})"
            case Role.NUMBER if value.meaning.endswith("_t"):
                return f'_c.whole("{name}", {name}, {dtype(value)})'
            case Role.NUMBER:
                return f"{number_type(value)}({name})"
            case Role.ARRAY:
                return f'_c.Array.of("{name}", {name}, {dtype(value)})'
            case Role.BYTES:
                return f"bytes(memoryview({name}))"
            case Role.CALLBACK:
                return f"call.{value.meaning}({name})"
            case Role.USER:
                return "None"
            case Role.LENGTH if value.length_of:
                is_group = any(value.length_of in other.groups for other in self.function.having(Role.GROUPS))
                return f"len({value.length_of}{'' if is_group else '_'})"
            case Role.LENGTH:
                return self.lengths(value)
            case Role.NEW_HANDLE:
                kept = ", ".join(
                    f"{other.name}_" for other in self.function.inputs if other.borrowed or other.inherited
                )
                return f"self._blank({kept})" if self.is_init else f"{camel(value.meaning)}._empty({kept})"
            case Role.NEW_NUMBER | Role.NEW_ARRAY:
                return f"_c.Array.empty({', '.join(filter(None, [dtype(value), self.lengths(value)]))})"
        return "_c.Array.empty(np.uintp)"

    def output(self, value: Value) -> tuple[str, str]:
        """Its type, and the expression for it."""
        held, handle = f"{value.name}_", camel(value.meaning)
        match value.role:
            case Role.NEW_HANDLE if value.meaning == "table":
                return "pd.DataFrame", f"{held}.frame()"
            case Role.NEW_HANDLE:
                return handle, held
            case Role.HANDLE:
                return handle, f"{handle}._lent({held}, self)"
            case Role.TEXT:
                return "str", f"_c.string({held})"
            case Role.NUMBER:
                return number_type(value), f"{number_type(value)}({held})"
            case Role.NEW_NUMBER:
                return number_type(value), f"{number_type(value)}({held}.values)"
            case Role.NEW_ARRAY:
                return f"NDArray[{dtype(value)}]", f"{held}.values"
        address = held if value.name == "result" else f"int({held}.values)"
        return f"NDArray[{dtype(value)}]", f"_c.copied({address}, {dtype(value)}, {self.lengths(value)})"

    def statements(self) -> tuple[str, list[str]]:
        """What it returns, and its body."""
        function, body = self.function, []
        for value in function.in_order_of_need():
            guard = f"None if {value.name} is None else " if value.optional else ""
            body.append(f"{value.name}_ = {guard}{self.conversion(value)}")
        for value in function.unchecked_inputs():
            held = value.name + "_" * (value.role is not Role.GROUPS)
            body.append(f'_c.require_length("{value.name}", {held}, {self.lengths(value)})')
        arguments = [f"{value.name}_{'._place()' * (value.role is Role.NEW_HANDLE)}" for value in function.parameters]
        target, outputs = f"raw.giloop_{function.name}", [self.output(value) for value in function.outputs]
        if function.having(Role.INDEX):
            return "list[str]", [*body, f"return _c.strings({', '.join([target, *arguments[:-1]])})"]
        if function.fallible:
            body.append(f"call.run({', '.join([target, *arguments])})")
        else:
            body.append(f"{'result_ = ' * bool(function.result)}{target}({', '.join(arguments)})")
        if self.is_init or not outputs:
            return "None", body
        kinds, values = (", ".join(column) for column in zip(*outputs, strict=True))
        if function.result and function.result.optional:
            return f"{kinds} | None", [*body, f"return None if result_ is None else {values}"]
        return (f"tuple[{kinds}]" if len(outputs) > 1 else kinds), [*body, f"return {values}"]

    def lines(self) -> list[str]:
        function, indent = self.function, 4 if self.function.owner else 0
        returns, body = self.statements()
        if function.fallible:
            call = f"with Call(context{', options' * len(function.having(Role.OPTIONS))}) as call:"
            body = [call, *(f"    {line}" for line in body)]
        if function.receiver:
            decorator = "@builtins.property" * (not function.fallible and not function.inputs)
        else:
            decorator = "@staticmethod" * (bool(function.owner) and not self.is_init)
        prose = self.interface.prose(function.comment, "None", full_name, indent + 7)
        if len(function.outputs) > 1:
            prose += ["", f"Returns {', '.join(value.name for value in function.outputs)}."]
        return [
            *([" " * indent + decorator] if decorator else []),
            listed(
                f"def {'__init__' if self.is_init else function.verb}(", self.signature(), f") -> {returns}:", indent
            ),
            *docstring(prose, indent + 4),
            *(" " * (indent + 4) + line for line in body),
        ]


IMPORTS = """from __future__ import annotations

import builtins
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _c, _inputs, _protocols, raw
from ._calls import Call, Context
"""


def api(interface: Interface) -> str:
    free = [function for function in interface.functions if not function.owner]
    names = [*interface.enums, *map(camel, interface.handles), *(function.verb for function in free)]
    blocks = [f'{HEAD}"""A class for each handle, and the functions that belong to none."""\n\n{IMPORTS}']
    blocks.append(listed("__all__ = [", [f'"{name}"' for name in sorted(names)], "]") + "\n")
    for enum in interface.enums:
        members = [f"    {name} = {constant.value}" for name, constant in interface.members(enum)]
        blocks.append("\n".join([f"class {enum}(IntEnum):", *members, ""]))
    for handle, comment in interface.handles.items():
        lines = [f"class {camel(handle)}({BASES.get(handle, '_c.Handle')}):"]
        lines += docstring(interface.prose(comment, "None", full_name, 7), 4)
        lines += ["", f"    _free = raw.giloop_{handle}_free"]
        for function in interface.functions:
            lines += ["", *Wrapper(interface, function).lines()] if function.owner == handle else []
        blocks.append("\n".join([*lines, ""]))
    blocks += ["\n".join([*Wrapper(interface, function).lines(), ""]) for function in free]
    return "\n\n".join(blocks)
