"""Julia: a `ccall` for each function, and a checked function of the same name above it."""

from .headers import CType, Declaration
from .interface import NOTICE, Function, Interface, Role, Spelling, Value, camel, listed

SPELLING = Spelling("Raw.giloop_{}", "count_{}", "Raw.GILOOP_{}", "{}_")
SCALARS = {"float": "Float32", "double": "Float64", "void": "Cvoid", "status": "Int32", "bool": "Bool"}
# Base has the first name.
HANDLE_NAMES = {"matrix": "ContactMap"}
# Handles that inputs.jl makes of other things, such as a path or a table.
CONVERTED = {"domains", "features", "genes", "labels", "matrix", "model", "signal", "states", "table"}


def scalar(base: str) -> str:
    return SCALARS.get(base, base.removesuffix("_t").replace("uint", "UInt").replace("int", "Int"))


def raw_type(ctype: CType, interface: Interface) -> str:
    if ctype == CType("char", (True,)):
        return "Cstring"
    if ctype.base in interface.headers.callbacks:
        return "Ptr{Cvoid}"
    if not ctype.depth:
        return scalar(ctype.base)
    return (
        "Ptr{Cvoid}"
        if ctype.base in interface.headers.handles and ctype.depth == 1
        else (f"Ptr{{{raw_type(ctype.target, interface)}}}")
    )


def safe(name: str) -> str:
    return "stop" if name == "end" else name


def raw_function(declared: Declaration, interface: Interface) -> str:
    names = [safe(name) for name in declared.parameters]
    typed = [f"{safe(name)}::{raw_type(ctype, interface)}" for name, ctype in declared.parameters.items()]
    # Other threads may collect garbage during a long call.
    start = f"@ccall {'gc_safe=true ' * (declared.result.base == 'status')}library.giloop_{declared.name}("
    call = listed(start, typed, f")::{raw_type(declared.result, interface)}", 4)
    return f"giloop_{declared.name}({', '.join(names)}) =\n{call}"


def raw(interface: Interface) -> str:
    headers = interface.headers
    lines = [f"# {NOTICE}", "", '"The C interface. Nothing here is checked or freed for you."', "module Raw", ""]
    lines += ['library::String = ""', ""]
    lines += [f"const GILOOP_{each.name} = Int32({each.value})" for group in headers.enums for each in group]
    lines += ["", *(raw_function(declared, interface) for declared in headers.functions.values())]
    return "\n".join([*lines, "", "end", ""])


def handle_type(name: str) -> str:
    return HANDLE_NAMES.get(name, camel(name))


def full_name(function: Function) -> str:
    return function.name + "s" * len(function.having(Role.INDEX))


def docstring(lines: list[str]) -> list[str]:
    return ['"""', *(line.replace("\\", "\\\\").replace("$", "\\$") for line in lines), '"""'] if lines else []


class Wrapper:
    """One function. Each parameter's C form is held under its name with an underscore after it."""

    def __init__(self, interface: Interface, function: Function) -> None:
        self.interface, self.function = interface, function
        handles = [value for value in function.having(Role.HANDLE) if not value.optional and function.fallible]
        self.chrom_source = next((value.name for value in handles if value.meaning in ("matrix", "browser")), "")

    def is_converted(self, value: Value) -> bool:
        return value.meaning in CONVERTED and not value.mutable and self.function.fallible

    def signature(self) -> str:
        function, required, keywords = self.function, [], []
        for value in [*filter(None, [function.receiver]), *function.inputs]:
            name = safe(value.name)
            if value.optional:
                keywords.append(f"{name}=nothing")
            elif value.meaning in self.interface.enums:
                keywords.append(f"{name}::{value.meaning}={self.interface.enums[value.meaning][0].name}")
            elif value.meaning == "bool":
                keywords.append(f"{name}::Bool=false")
            elif value.role is Role.HANDLE and not self.is_converted(value):
                required.append(f"{name}::{handle_type(value.meaning)}")
            else:
                required += (
                    [f"{group}::AbstractVector" for group in value.groups] if value.role is Role.GROUPS else [name]
                )
        keywords += ["context::Context=default_context()"] * function.fallible
        keywords += ["options..."] * len(function.having(Role.OPTIONS))
        return f"{full_name(function)}({', '.join(required)}{'; ' * bool(keywords)}{', '.join(keywords)})"

    def lengths(self, value: Value) -> str:
        return ", ".join(self.interface.render(length, SPELLING) for length in value.shape)

    def conversion(self, value: Value) -> str:
        name, number = safe(value.name), scalar(value.ctype.base)
        passed_on = "; context" + ", options..." * len(self.function.having(Role.OPTIONS))
        converted = (
            f"as_{value.meaning}({{}}{passed_on})"
            if self.is_converted(value)
            else f"{{}}::{handle_type(value.meaning)}"
        )
        match value.role:
            case Role.CONTEXT:
                return "context"
            case Role.OPTIONS:
                return "make_options(context, options)"
            case Role.HANDLE:
                return converted.format(name)
            case Role.GROUPS:
                joined = ", ".join(f"{group}..." for group in value.groups)
                return f"Handle[{converted.format('each')} for each in ({joined},)]"
            case Role.TEXT | Role.PATH:
                return f"String({name})"
            case Role.TEXTS:
                return f"String[String(each) for each in {name}]"
            case Role.NUMBER if name == "chrom" and self.chrom_source:
                return f"chrom_number({self.chrom_source}_, {name}; context)"
            case Role.NUMBER:
                return f"{number}({name})"
            case Role.ARRAY:
                return f"row_major({number}, {name})"
            case Role.BYTES:
                return f"row_major(UInt8, {name})"
            case Role.CALLBACK:
                return f"{value.meaning}(user_)"
            case Role.USER:
                return f"Callback({self.function.having(Role.CALLBACK)[0].name}, context)"
            case Role.LENGTH if value.length_of:
                is_group = any(value.length_of in other.groups for other in self.function.having(Role.GROUPS))
                return f"length({value.length_of}{'' if is_group else '_'})"
            case Role.LENGTH:
                return self.lengths(value)
            case Role.NEW_HANDLE:
                inputs = [other for other in self.function.inputs if other.borrowed or other.inherited]
                kept = ["user_" if other.role is Role.CALLBACK else f"{other.name}_" for other in inputs]
                return f"{handle_type(value.meaning)}({', '.join(['undef', *kept])})"
            case Role.NEW_NUMBER:
                return f"Ref{{{number}}}()"
            case Role.NEW_ARRAY:
                return f"blank({number}, {self.lengths(value)})"
        return f"Ref{{Ptr{{{number}}}}}()"

    def output(self, value: Value) -> str:
        held = f"{value.name}_"
        match value.role:
            case Role.NEW_HANDLE:
                return f"columns({held})" if value.meaning == "table" else held
            case Role.HANDLE:
                return f"lent({handle_type(value.meaning)}, {held}, {self.function.parameters[0].name}_)"
            case Role.TEXT:
                return f"unsafe_string({held})"
            case Role.NUMBER | Role.NEW_NUMBER:
                number = "Int" if value.meaning.endswith("_t") else scalar(value.meaning)
                return f"{number}({held}{'[]' * (value.role is Role.NEW_NUMBER)})"
            case Role.NEW_ARRAY:
                return f"column_major({held})"
        return f"copied({held}{'[]' * (value.name != 'result')}, {self.lengths(value)})"

    def statements(self) -> list[str]:
        function, body = self.function, []
        for value in sorted(function.in_order_of_need(), key=lambda value: value.role is not Role.USER):
            guard = f"isnothing({value.name}) ? C_NULL : " if value.optional else ""
            body.append(f"{value.name}_ = {guard}{self.conversion(value)}")
        for value in function.unchecked_inputs():
            held = value.name + "_" * (value.role is not Role.GROUPS)
            body.append(f"require_length(:{value.name}, {held}, {self.lengths(value)})")
        places = {Role.NEW_HANDLE: "Place({}_)"}
        arguments = [places.get(value.role, "{}_").format(value.name) for value in function.parameters]
        target, outputs = f"Raw.giloop_{function.name}", function.outputs
        if function.having(Role.INDEX):
            return [*body, f"return strings({', '.join([target, *arguments[:-1]])})"]
        if function.fallible:
            body.append(f"check({', '.join([target, *arguments])})")
        else:
            body.append(f"{'result_ = ' * bool(function.result)}{target}({', '.join(arguments)})")
        if function.result and function.result.optional:
            body.append("result_ == C_NULL && return nothing")
        named = f"(; {', '.join(f'{safe(value.name)}={self.output(value)}' for value in outputs)})"
        returned = "nothing" if not outputs else self.output(outputs[0]) if len(outputs) == 1 else named
        if any(value.role in (Role.TEXT, Role.LENT_ARRAY) for value in outputs) and function.receiver:
            returned = f"GC.@preserve {function.receiver.name}_ {returned}"
        return [*body, f"return {returned}"]

    def lines(self) -> list[str]:
        prose = self.interface.prose(self.function.comment, "`nothing`", full_name, 0)
        return [
            *docstring([f"    {self.signature()}", *[""] * bool(prose), *prose]),
            f"function {self.signature()}",
            *(f"    {line}" for line in self.statements()),
            "end",
        ]


def api(interface: Interface) -> str:
    blocks = [f"# {NOTICE}"]
    enums = {name: members for name, members in interface.enums.items() if name != "Status"}
    for name, members in enums.items():
        blocks.append("\n".join([f"@enum {name}::Int32 begin", *(f"    {m.name} = {m.value}" for m in members), "end"]))
    for name, comment in interface.handles.items():
        lines = docstring(interface.prose(comment, "`nothing`", full_name, 0))
        lines += [f"const {handle_type(name)} = Handle{{:{name}}}"]
        blocks.append("\n".join([*lines, f"free(handle::{handle_type(name)}) = Raw.giloop_{name}_free(handle)"]))
    blocks += ["\n".join(Wrapper(interface, function).lines()) for function in interface.functions]
    names = [*enums, *map(handle_type, interface.handles), *map(full_name, interface.functions)]
    names += [constant.name for members in enums.values() for constant in members]
    # A name of one word would clash with other packages', or with a program's own.
    blocks.append("\n".join(f"{'export' if '_' in name else 'public'} {name}" for name in sorted(names)))
    return "\n\n".join(blocks) + "\n"
