"""Compiling the engine's hottest modules with mypyc, for a wheel or for a checkout."""

import runpy
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

PACKAGE = "meldhall_engine"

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
_EMPTY_EXTENSION = "#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return NULL; }\n"
_TRIAL = """
from setuptools import Extension, setup

setup(name="trial", packages=[], ext_modules=[Extension("trial", ["trial.c"])])
"""


def sources_in(package: Path) -> list[str]:
    """The files that are compiled, from the package's folder."""
    modules = runpy.run_path(str(package / "compiled.py"))["MODULES"]
    return [f"{module.replace('.', '/')}.py" for module in modules]


def has_compiler(scratch: Path) -> bool:
    """Whether an empty extension builds. mypyc would work for a long time before it found out."""
    try:
        if sys.platform == "darwin":
            # Without Apple's tools, running `cc` opens a window that offers to install them.
            subprocess.run(["/usr/bin/xcode-select", "-p"], check=True, capture_output=True)
        (scratch / "trial.c").write_text(_EMPTY_EXTENSION)
        _build(_TRIAL, scratch, "trial")
    except subprocess.CalledProcessError:
        return False
    return True


def compile_copy(package: Path, scratch: Path) -> dict[str, str]:
    """Compile a copy of the package, in `scratch`. Gives each library, and its place in a wheel."""
    shutil.copytree(package, scratch / PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))
    sources = [f"{PACKAGE}/{source}" for source in sources_in(scratch / PACKAGE)]
    # Or mypy would look in the folders above, and take the project's strict settings.
    (scratch / "mypy.ini").write_text("[mypy]\n")
    # Modules that stay plain are `make lint`'s business, and their imports are not installed here.
    _build(_SETUP.format(sources=["--follow-imports=skip", *sources]), scratch, "out")
    return {
        str(path): path.relative_to(scratch / "out").as_posix()
        for path in (scratch / "out").rglob("*")
        if path.name.endswith(tuple(EXTENSION_SUFFIXES))
    }


def _build(setup: str, scratch: Path, into: str) -> None:
    (scratch / "setup.py").write_text(setup)
    subprocess.run(
        [sys.executable, "setup.py", "--quiet", "build_ext", "--build-lib", into],
        cwd=scratch,
        check=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
