"""An installed libgiloop, and the hosts built against it outside the source tree."""

import fcntl
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
TOOLCHAINS = SOURCE / "build/toolchains"


class Missing(Exception):
    """This machine lacks something that a host needs."""


def run(*command, **settings):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, **settings)
    assert result.returncode == 0, f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}"
    return result


def tool(name, toolchain=None):
    found = (toolchain and shutil.which(name, path=TOOLCHAINS / toolchain / "bin")) or shutil.which(name)
    if not found:
        raise Missing(f"{name} is not installed; tests/hosts/install-toolchains installs it")
    return found


def python_tool(name):
    # The venv is installed uncompiled, and its first use compiles the little that is needed.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    return tool(name, "python")


def install(build):
    """Installs under the build folder, unless that copy is current, and points the environment at it."""
    root = build / "tests/hosts/root"
    plan = json.loads((build / "meson-info/intro-installed.json").read_text())
    files = [file for path in map(Path, plan) for file in [path, *sorted(path.rglob("*"))]]
    state = "".join(f"{file} {file.stat().st_mtime_ns}\n" for file in files if file.is_file())
    with open(root.with_suffix(".state"), "a+") as installed_state:
        fcntl.flock(installed_state, fcntl.LOCK_EX)
        installed_state.seek(0)
        if installed_state.read() != state or not root.exists():
            installed_state.truncate(0)
            shutil.rmtree(root, ignore_errors=True)
            run("meson", "install", "-C", build, "--no-rebuild", "--destdir", root)
            for package in root.rglob("giloop.pc"):
                package.write_text(re.sub("^prefix=", lambda _: f"prefix={root}", package.read_text()))
            installed_state.write(state)
    folders = {"PATH": "giloop-loops", "LD_LIBRARY_PATH": "libgiloop.so.1", "PKG_CONFIG_PATH": "giloop.pc"}
    for variable, name in folders.items():
        folder = str(next(root.rglob(name)).parent)
        os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))


def build_cpp(folder):
    cmake, _ = tool("cmake"), tool("c++")
    warnings = "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror"
    run(cmake, "-S", folder, "-B", folder / "build", "-DCMAKE_BUILD_TYPE=Release", warnings)
    run(cmake, "--build", folder / "build")
    return [folder / "build/host"]


def build_rust(folder):
    run(tool("cargo"), "build", "--release", "--offline", "--locked", "--target-dir", "target", cwd=folder)
    return [folder / "target/release/host"]


def build_julia(folder):
    # The empty last entry stands for Julia's own depots, which hold the compiled standard library.
    os.environ["JULIA_DEPOT_PATH"] = f"{folder / 'depot'}:"
    julia = [tool("julia", "julia"), "--startup-file=no", f"--project={folder}"]
    run(*julia, "-e", "import GILoop")
    return [*julia, folder / "host.jl"]


def build_python(folder):
    python = python_tool("python3")
    if subprocess.run([python, "-c", "import pandas"], capture_output=True).returncode:
        raise Missing("pandas is not installed; tests/hosts/install-toolchains installs it")
    return [python, folder / "host.py"]


BUILDERS = {"cpp": build_cpp, "rust": build_rust, "julia": build_julia, "python": build_python}


def build_host(language, work):
    """Builds a copy in work/LANGUAGE, and returns the command that runs it."""
    leftovers = shutil.ignore_patterns("build", "target", "__pycache__")
    shutil.copytree(SOURCE / "examples/hosts" / language, work / language, ignore=leftovers)
    return BUILDERS[language](work / language)
