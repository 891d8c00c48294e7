"""Puts the migrations into the wheel, and the engine's hottest modules as machine code.

An editable install gets neither. It reads the migrations from the checkout, and a compiled module
would hide later edits to its source.
"""

import os
import runpy
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PACKAGE = "meldhall_engine"

_SETUP = """
import os
from mypyc.build import mypycify
from setuptools import setup

extensions = mypycify({sources!r}, debug_level="0", group_name="meldhall_engine.native")
for extension in extensions if os.name == "posix" else ():
    # Otherwise the C compiler may not inline one function into another.
    extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
setup(name="native", packages=[], ext_modules=extensions)
"""


class WheelHook(BuildHookInterface):  # type: ignore[type-arg]
    _scratch: TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        build_data["force_include"]["migrations"] = "meldhall_service/migrations"
        self._scratch = TemporaryDirectory(prefix="meldhall-build-")
        try:
            libraries = _compile(Path(self.root, "engine", _PACKAGE), Path(self._scratch.name))
        except subprocess.CalledProcessError as failure:
            why = "\n".join(failure.stdout.splitlines()[-20:])
            if os.environ.get("MELDHALL_REQUIRE_COMPILED") == "1":
                self.app.abort(f"{why}\nThe engine must be compiled, and that failed.")
            self.app.display_warning(f"{why}\nThe engine was not compiled, and stays plain Python.")
            return
        build_data["force_include"] |= libraries
        build_data |= {"pure_python": False, "infer_tag": True}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()


def _compile(package: Path, scratch: Path) -> dict[str, str]:
    """Compile a copy of the package. Gives each library, and its place in the wheel."""
    shutil.copytree(package, scratch / _PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))
    modules = runpy.run_path(str(package / "compiled.py"))["MODULES"]
    sources = [f"{_PACKAGE}/{module.replace('.', '/')}.py" for module in modules]
    # Modules that stay plain are `make lint`'s business, and their imports are not installed here.
    (scratch / "setup.py").write_text(_SETUP.format(sources=["--follow-imports=skip", *sources]))
    subprocess.run(
        [sys.executable, "setup.py", "--quiet", "build_ext", "--build-lib", "out"],
        cwd=scratch,
        check=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return {
        str(path): path.relative_to(scratch / "out").as_posix()
        for path in (scratch / "out").rglob("*")
        if path.name.endswith(tuple(EXTENSION_SUFFIXES))
    }
