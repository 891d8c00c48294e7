"""Puts the migrations into the wheel, and the engine's hottest modules as machine code.

An editable install gets neither. It reads the migrations from the checkout, and `launcher.py`
compiles its engine when that is wanted.
"""

import os
import runpy
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WheelHook(BuildHookInterface):  # type: ignore[type-arg]
    _scratch: TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        build_data["force_include"]["migrations"] = "meldhall_service/migrations"
        self._scratch = TemporaryDirectory(prefix="meldhall-build-")
        # The hook is loaded by its path, so it cannot import its neighbour.
        compile_copy = runpy.run_path(str(Path(self.root, "deploy/compiling.py")))["compile_copy"]
        engine = Path(self.root, "engine/meldhall_engine")
        try:
            libraries = compile_copy(engine, Path(self._scratch.name))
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
