"""Rust: the declarations of giloop-sys, and the safe types of giloop."""

from .headers import CType, Declaration
from .interface import NOTICE, Function, Interface, Role, Spelling, Value, camel, listed

SPELLING = Spelling("sys::giloop_{}", "c::{}", "sys::GILOOP_{}", "{}")
SCALARS = {"float": "f32", "double": "f64", "char": "c_char", "void": "c_void"}


def scalar(base: str) -> str:
    if base.endswith("_t"):
        return base.removesuffix("_t").replace("uint", "u").replace("int", "i")
    return SCALARS.get(base, f"giloop_{base}")


def raw_type(ctype: CType) -> str:
    if not ctype.depth:
        return scalar(ctype.base)
    return f"*{'const' if ctype.const[-1] else 'mut'} {raw_type(ctype.target)}"


def raw_signature(start: str, declared: Declaration, end: str, indent: int) -> str:
    result = "" if declared.result == CType("void") else f" -> {raw_type(declared.result)}"
    parameters = [f"{name}: {raw_type(ctype)}" for name, ctype in declared.parameters.items()]
    return listed(start, parameters, f"){result}{end}", indent)


def raw(interface: Interface) -> str:
    headers = interface.headers
    lines = [f"// {NOTICE}\n\nuse std::ffi::{{c_char, c_void}};\n\npub type giloop_status = i32;\n"]
    lines += [f"pub const GILOOP_{each.name}: i32 = {each.value};" for group in headers.enums for each in group]
    lines += ["", *(f"opaque!(giloop_{name});" for name in headers.handles), ""]
    for name, declared in headers.callbacks.items():
        lines.append(raw_signature(f'pub type giloop_{name} = Option<unsafe extern "C" fn(', declared, ">;", 0))
    lines += ["", 'unsafe extern "C" {']
    lines += [raw_signature(f"pub fn giloop_{name}(", each, ";", 4) for name, each in headers.functions.items()]
    return "\n".join([*lines, "}", ""])


def number_type(value: Value) -> str:
    return scalar(value.meaning) if value.meaning == value.ctype.base else value.meaning


def tupled(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"({', '.join(items)})"


class Crate:
    """Each parameter is shadowed by its C form."""

    def __init__(self, interface: Interface) -> None:
        self.interface = interface
        self.borrowers = {
            made.meaning
            for function in interface.functions
            for made in function.having(Role.NEW_HANDLE)
            if borrows(function)
        }

    def verb(self, function: Function) -> str:
        return str(self.interface.notes["rust_names"].get(function.name, function.verb))

    def full_name(self, function: Function) -> str:
        return "::".join(filter(None, [camel(function.owner), self.verb(function)]))

    def doc(self, comment: str, indent: int, more: str = "") -> list[str]:
        lines = self.interface.prose(comment, "`None`", self.full_name, indent + 4) + ["", more] * bool(more)
        escaped = (line.replace("[", "\\[").replace("<", "\\<").replace("*", "\\*") for line in lines)
        return [f"{' ' * indent}/// {line}".rstrip() for line in escaped]

    def handle_type(self, name: str, lifetime: str) -> str:
        return camel(name) + (f"<{lifetime}>" if name in self.borrowers else "")

    def declared(self, value: Value) -> list[str]:
        lifetime = "'a " * value.borrowed
        handle = self.handle_type(value.meaning, "'a" if value.inherited else "'_")
        if value.role is Role.GROUPS:
            return [f"{group}: &[&{handle}]" for group in value.groups]
        kind = {
            Role.HANDLE: f"&{lifetime}{'mut ' * value.mutable}{handle}",
            Role.TEXT: "&str",
            Role.PATH: "&Path" if value.optional else "impl AsRef<Path>",
            Role.TEXTS: "&[&str]" if value.optional else "&[impl AsRef<OsStr>]",
            Role.NUMBER: number_type(value),
            Role.ARRAY: f"&[{number_type(value)}]",
            Role.BYTES: "&[u8]",
            Role.CALLBACK: f"&{lifetime}impl {camel(value.meaning)}"
            if value.borrowed
            else f"&mut {camel(value.meaning)}",
        }[value.role]
        return [f"{value.name}: {f'Option<{kind}>' if value.optional else kind}"]

    def lengths(self, value: Value) -> str:
        return ", ".join(f"{self.interface.render(length, SPELLING)} as u64" for length in value.shape)

    def preparation(self, function: Function, value: Value) -> list[str]:
        """The statements that give a parameter its C form, or give an output its place."""
        name, fails = value.name, "?" if function.fallible else ".unwrap_or_default()"

        def pointer(expression: str) -> str:
            if value.optional:
                return f"let {name} = {name}.as_ref().map_or(null(), |{name}| {expression});"
            return f"let {name} = {expression};"

        checks = []
        for each in function.unchecked_inputs():
            if each.name in value.groups:
                given = each.name if each.optional else f"Some({each.name})"
                checks.append(f'c::require_length("{each.name}", {given}, {self.lengths(each)})?;')
        match value.role:
            case Role.HANDLE | Role.OPTIONS:
                source = "self" if value is function.receiver else "options" if value.role is Role.OPTIONS else name
                return [pointer(f"{source}.raw.{'as_mut_ptr' if value.mutable else 'as_ptr'}()")]
            case Role.GROUPS:
                joined = f"[{', '.join(value.groups)}].concat()" if len(value.groups) > 1 else name
                pointers = f"let {name}: Vec<_> = {joined}.iter().map(|each| each.raw.as_ptr()).collect();"
                return [*checks, pointers, pointer(f"{name}.as_ptr()")]
            case Role.TEXT | Role.PATH:
                if value.optional:
                    return [f"let {name} = {name}.map(c::text).transpose(){fails};", pointer(f"{name}.as_ptr()")]
                source = f"{name}.as_ref()" if value.role is Role.PATH else name
                return [f"let {name} = c::text({source}){fails};", pointer(f"{name}.as_ptr()")]
            case Role.TEXTS:
                texts = f"{name}.map(c::Texts::new).transpose()" if value.optional else f"c::Texts::new({name})"
                return [*checks, f"let {name} = {texts}?;", pointer(f"{name}.as_ptr()")]
            case Role.ARRAY | Role.BYTES:
                cast = ".cast()" * (value.role is Role.BYTES)
                return [*checks, pointer(f"{name}.as_ptr(){cast}")]
            case Role.NUMBER if value.meaning != value.ctype.base:
                return [f"let {name} = {name} as i32;"]
            case Role.CALLBACK if value.borrowed:
                return [f"let ({name}, user) = callbacks::{value.meaning}({name});"]
            case Role.CALLBACK:
                source = name if value.optional else f"Some({name})"
                return [
                    f"let mut held = callbacks::Held::new({source});",
                    f"let ({name}, user) = held.{value.meaning}();",
                ]
            case Role.LENGTH if value.length_of:
                return [f"let {name} = c::count({value.length_of}.len())?;"]
            case Role.LENGTH:
                return [f"let {name} = {self.interface.render(value.shape[0], SPELLING)};"]
            case Role.NEW_HANDLE:
                return [f"let mut {name}_ = Owned::null();"]
            case Role.NEW_NUMBER:
                return [f"let mut {name}_ = Default::default();"]
            case Role.NEW_ARRAY if function.fallible:
                return [f"let mut {name}_ = c::zeros(&[{self.lengths(value)}])?;"]
            case Role.NEW_ARRAY:
                return [f"let mut {name}_ = vec![Default::default(); c::product(&[{self.lengths(value)}])];"]
            case Role.LENT_ARRAY:
                return [f"let mut {name}_ = null();"]
        return []

    def output(self, function: Function, value: Value) -> tuple[str, str]:
        """Its type, and the expression for it."""
        held, handle = "result" if value.name == "result" else f"{value.name}_", camel(value.meaning)
        lender = "'_" if function.receiver else "'static"
        match value.role:
            case Role.NEW_HANDLE:
                return self.handle_type(
                    value.meaning, "'a" if borrows(function) else "'static"
                ), f"{handle}::own({held})"
            case Role.HANDLE:
                return f"Lent<'_, {handle}>", f"Lent::new({handle}::own(Owned::from_lent({held})))"
            case Role.TEXT:
                return f"Cow<{lender}, str>", f"c::string({held})"
            case Role.NUMBER | Role.NEW_NUMBER:
                if value.meaning in self.interface.enums:
                    return f"Option<{value.meaning}>", f"{value.meaning}::from_raw({held})"
                return number_type(value), f"{held} != 0" if value.meaning == "bool" else held
            case Role.NEW_ARRAY:
                return f"Vec<{number_type(value)}>", held
        return f"&[{number_type(value)}]", f"c::slice({held}, &[{self.lengths(value)}])"

    def statements(self, function: Function) -> tuple[str, list[str]]:
        """What it returns, and its body."""
        # Slices are measured before they become pointers.
        ordered = sorted(function.in_order_of_need(), key=lambda value: not value.length_of)
        body = [line for value in ordered for line in self.preparation(function, value)]
        places = {Role.NEW_HANDLE: "{}_.place()", Role.NEW_ARRAY: "{}_.as_mut_ptr()"}
        places |= dict.fromkeys([Role.NEW_NUMBER, Role.LENT_ARRAY], "&mut {}_")
        arguments = [places.get(value.role, "{}").format(value.name) for value in function.parameters]
        call = f"sys::giloop_{function.name}({', '.join(arguments)})"
        outputs = [self.output(function, value) for value in function.outputs]
        kind, made = (tupled([output[part] for output in outputs]) for part in (0, 1))
        if index := function.having(Role.INDEX):
            return f"Vec<{kind}>", [*body, f"c::strings(|{index[0].name}| {call})"]
        if function.fallible:
            if any(not value.borrowed for value in function.having(Role.CALLBACK)):
                body += [f"let outcome = ctx.call(|ctx| {call});", "held.resume();", "outcome?;"]
            else:
                body.append(f"ctx.call(|ctx| {call})?;")
            return f"Result<{kind}>", [*body, f"Ok({made})"]
        if made == "result":
            return kind, [*body, call]
        body.append(f"{'let result = ' * bool(function.result)}{call};")
        if function.result and function.result.optional:
            return f"Option<{kind}>", [*body, f"(!result.is_null()).then(|| {made})"]
        return kind, [*body, made]

    def function(self, function: Function) -> list[str]:
        indent, receiver = 4 if function.owner else 0, function.receiver
        signature = [f"&{'mut ' * receiver.mutable}self"] if receiver else []
        signature += ["ctx: &mut Context"] * function.fallible
        signature += [text for value in function.inputs for text in self.declared(value)]
        signature += ["options: &Options"] * len(function.having(Role.OPTIONS))
        returns, body = self.statements(function)
        names = ", ".join(f"`{value.name}`" for value in function.outputs)
        start = f"pub fn {self.verb(function)}" + ("<'a>(" if borrows(function) else "(")
        return [
            *self.doc(function.comment, indent, f"Returns {names}." * (len(function.outputs) > 1)),
            f'{" " * indent}#[doc(alias = "giloop_{function.name}")]',
            listed(start, signature, f") -> {returns} {{", indent),
            *(" " * indent + line for line in ["    unsafe {", *(f"        {line}" for line in body), "    }", "}"]),
        ]

    def enum(self, name: str) -> str:
        lines = ["enumeration! {", f"    {name} {{"]
        for member, constant in self.interface.members(name):
            lines += [*self.doc(constant.comment, 8), f"        {camel(member)} = sys::GILOOP_{constant.name},"]
        return "\n".join([*lines, "    }", "}"])

    def handle(self, name: str, comment: str) -> str:
        own = self.handle_type(name, "'a")
        lines = ["handle! {", *self.doc(comment, 4), f"    {own}, sys::giloop_{name}, sys::giloop_{name}_free", "}"]
        methods = ["\n".join(self.function(each)) for each in self.interface.functions if each.owner == name]
        return "\n".join([*lines, "", "impl " + self.handle_type(name, "'_") + " {", "\n\n".join(methods), "}"])


def borrows(function: Function) -> bool:
    return any(value.borrowed or value.inherited for value in function.parameters)


IMPORTS = """use crate::c::{self, Lent, Owned, enumeration, handle};
use crate::callbacks::{self, EpochFn, ReadFn};
use crate::{Context, Options, Result, sys};
use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::Path;
use std::ptr::null;"""


def api(interface: Interface) -> str:
    crate = Crate(interface)
    blocks = [f"// {NOTICE}", IMPORTS, *map(crate.enum, interface.enums)]
    blocks += [crate.handle(name, comment) for name, comment in interface.handles.items()]
    blocks += ["\n".join(crate.function(function)) for function in interface.functions if not function.owner]
    return "\n\n".join(blocks) + "\n"
