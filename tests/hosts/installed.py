"""An installed libgiloop, and the hosts built against it."""

import fcntl
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
HOSTS, BINDINGS = SOURCE / "examples/hosts", SOURCE / "lib/bindings"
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
    os.environ["CMAKE_PREFIX_PATH"] = str(next(root.rglob("giloop-loops")).parents[1])
    # The packages are used where they lie, over that library. tests/packaging/installs installs them as users do.
    os.environ["PYTHONPATH"] = str(BINDINGS / "python")
    os.environ["GILOOP_LIBRARY"] = "libgiloop.so.1"
    os.environ["CARGO_TARGET_DIR"] = str(root.with_name("cargo"))
    # The empty last entry stands for Julia's own depots, which hold the compiled standard library.
    os.environ["JULIA_DEPOT_PATH"] = f"{root.with_name('depot')}:"


def build_cpp(work):
    cmake, _ = tool("cmake"), tool("c++")
    settings = ["-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror", "-DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON"]
    run(cmake, "-S", HOSTS / "cpp", "-B", work / "cpp", "-DCMAKE_BUILD_TYPE=Release", *settings)
    run(cmake, "--build", work / "cpp")
    return [work / "cpp/host"]


def build_rust(_):
    run(tool("cargo"), "build", "--release", "--offline", "--locked", cwd=HOSTS / "rust")
    return [Path(os.environ["CARGO_TARGET_DIR"], "release/host")]


def build_julia(_):
    julia = [tool("julia", "julia"), "--startup-file=no", f"--project={HOSTS / 'julia'}"]
    run(*julia, "-e", "import GILoopHost")
    return [*julia, HOSTS / "julia/host.jl"]


def build_python(_):
    python = python_tool("python3")
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('cooltools'))"
    if subprocess.run([python, "-c", probe]).returncode:
        raise Missing("cooltools is not installed; tests/hosts/install-toolchains installs it")
    return [python, HOSTS / "python/host.py"]


BUILDERS = {"cpp": build_cpp, "rust": build_rust, "julia": build_julia, "python": build_python}


def build_host(language, work):
    """Returns the command that runs it."""
    return BUILDERS[language](work)
