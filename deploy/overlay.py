"""`launcher.py` makes this the `meldhall_engine/__init__.py` of a checkout's compiled build.

Every module comes from the checkout, but for those that were compiled. Each process checks for
itself that their sources are as they were then, and otherwise uses none of them.
"""

import json
import sys
from hashlib import sha256
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

_HERE = Path(__file__).parent
_BUILD = json.loads((_HERE / "build.json").read_bytes())
_SOURCE = Path(_BUILD["source"])


class _Libraries:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        library = _BUILD["libraries"].get(name)
        return spec_from_file_location(name, _HERE.parent / library) if library else None


def _is_as_compiled(file: Path, digest: str) -> bool:
    return file.exists() and sha256(file.read_bytes()).hexdigest() == digest


if all(_is_as_compiled(_SOURCE / name, digest) for name, digest in _BUILD["digests"].items()):
    sys.meta_path.insert(0, _Libraries)

__path__ = [str(_SOURCE)]
__file__ = str(_SOURCE / "__init__.py")
if __spec__:
    __spec__.submodule_search_locations = __path__
exec(compile(Path(__file__).read_bytes(), __file__, "exec"))
