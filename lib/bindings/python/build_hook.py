"""Builds the library and its programs with Meson, and puts them in the wheel."""

import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# It finds the package without importing it, which would take longer than many a run.
LAUNCHER = """#!python
import importlib.util, os, signal, sys

for number in signal.SIGPIPE, signal.SIGXFSZ:  # Python ignores these, and the program would inherit that.
    signal.signal(number, signal.SIG_DFL)
package = os.path.dirname(importlib.util.find_spec("giloop").origin)
os.execv(os.path.join(package, "native/bin/{name}"), sys.argv)
"""


class MesonHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.work = Path(tempfile.mkdtemp(prefix="giloop-"))
        # Under the prefix /usr, the programs get no search path but the one given here. Meson would remove
        # "$ORIGIN/../lib", which it also uses in the build folder.
        search_path = "-Dc_link_args=-Wl,-rpath,$ORIGIN/../../native/lib"
        settings = ["--prefix=/usr", "--libdir=lib", "-Dtests=disabled", search_path]
        subprocess.run(["meson", "setup", self.work / "build", self.root, *settings], check=True)
        subprocess.run(["meson", "install", "-C", self.work / "build", "--strip", "--destdir", self.work], check=True)

        files = {str(self.work / "usr/lib/libgiloop.so.1"): "giloop/native/lib/libgiloop.so.1"}
        for program in (self.work / "usr/bin").iterdir():
            files[str(program)] = f"giloop/native/bin/{program.name}"
            launcher = self.work / program.name
            launcher.write_text(LAUNCHER.format(name=program.name))
            launcher.chmod(0o755)
            build_data["shared_scripts"][str(launcher)] = program.name
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(force_include=files, pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.work)
