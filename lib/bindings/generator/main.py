"""Writes every generated file, or checks them."""

import re
import sys
import tomllib
from pathlib import Path

from . import cpp, julia, python, rust
from .headers import read_headers
from .interface import Interface

BINDINGS = Path(__file__).resolve().parents[1]
TOP = BINDINGS.parents[1]
# For each language: its raw declarations, and where the layer above them lies.
LANGUAGES = {
    "Python": ("python/giloop/raw.py", "python/giloop/*.py"),
    "Rust": ("rust/giloop-sys/src/declarations.rs", "rust/giloop/src/*.rs"),
    "Julia": ("julia/src/raw.jl", "julia/src/*.jl"),
}


def generated(interface: Interface) -> dict[str, str]:
    return {
        "cpp/handles.hpp": cpp.handles(interface),
        "julia/src/api.jl": julia.api(interface),
        "julia/src/raw.jl": julia.raw(interface),
        "python/giloop/_api.py": python.api(interface),
        "python/giloop/raw.py": python.raw(interface),
        "rust/giloop-sys/src/declarations.rs": rust.raw(interface),
        "rust/giloop/src/api.rs": rust.api(interface),
    }


def unreached(interface: Interface) -> list[str]:
    """C++ needs no such check: Context::call() and make() take any function."""
    faults = []
    for language, (raw, pattern) in LANGUAGES.items():
        code = "".join(path.read_text() for path in BINDINGS.glob(pattern) if path != BINDINGS / raw)
        used = set(re.findall(r"\b(?:raw\.|sys::|Raw\.)giloop_(\w+)", code))
        faults += [f"{language} does not reach giloop_{name}" for name in interface.headers.functions.keys() - used]
    return sorted(faults)


def other_versions() -> list[str]:
    def version(name: str) -> list[str]:
        return re.findall(r"""\bversion(?: =|:) ["']([\d.]+)""", (TOP / name).read_text())[:1]

    manifests = ["Project.toml", "lib/bindings/conda/recipe.yaml", "lib/bindings/rust/Cargo.toml"]
    return [
        f"{name} has another version than meson.build" for name in manifests if version(name) != version("meson.build")
    ]


def main(check: bool) -> str | None:
    notes = tomllib.loads((BINDINGS / "interface.toml").read_text())
    interface = Interface(read_headers(TOP / "include/giloop"), notes)
    faults = []
    for name, text in generated(interface).items():
        path = BINDINGS / name
        if path.exists() and path.read_text() == text:
            continue
        if check:
            faults.append(f"lib/bindings/{name} is stale: run lib/bindings/generate")
        else:
            path.write_text(text)
    return "\n".join(faults + unreached(interface) + other_versions()) or None


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit("usage: generate [--check]")
    sys.exit(main(check=bool(sys.argv[1:])))
