"""The start of the `meldhall` command. In a checkout, it puts a compiled engine in place first.

A wheel is compiled as it is built. A checkout's builds are kept in its virtual environment, each
named for the sources that went into it. Nothing here may import the engine.
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

_ROOT = Path(__file__).parents[2]
# These run for long enough to be worth the wait. Other commands use a build if there is one.
_WORTH_COMPILING = (["serve"], ["demo"])
# A server that is still running may need an earlier one, and so may the branch that was left.
_BUILDS_KEPT = 3


def main() -> None:
    if (_ROOT / "deploy/overlay.py").exists() and os.environ.get("MELDHALL_PLAIN") != "1":
        may_compile = sys.argv[1:2] in _WORTH_COMPILING and not {"-h", "--help"} & {*sys.argv}
        try:
            use_compiled_engine(
                _ROOT, Path(sys.prefix, "compiled-engines"), may_compile=may_compile
            )
        except KeyboardInterrupt:
            sys.exit("\nAborted!")

    from meldhall_api import cli

    cli.main()


def use_compiled_engine(root: Path, builds: Path, *, may_compile: bool) -> None:
    """Have this process and its children import the compiled engine, if there can be one."""
    checkout = _Checkout(root)
    build = builds / checkout.name_for(checkout.digests(checkout.engine))
    if may_compile and not build.exists():
        try:
            build = checkout.compile_into(builds) or build
        except subprocess.CalledProcessError as failure:
            print(*failure.stdout.splitlines()[-20:], sep="\n", file=sys.stderr)
            _stay_plain("compiling it failed, as shown above")
        except OSError as error:
            _stay_plain(f"its build could not be written ({error})")
    if build.exists():
        sys.path.insert(0, str(build))
        paths = (str(build), os.environ.get("PYTHONPATH"))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def _stay_plain(why: str) -> None:
    words = "All works, but the solver and `expert` are slower."
    print(f"The engine runs as plain Python, since {why}. {words}", file=sys.stderr)


class _Checkout:
    def __init__(self, root: Path) -> None:
        self.engine = root / "engine/meldhall_engine"
        self._overlay, self._recipe = root / "deploy/overlay.py", root / "deploy/compiling.py"
        self._compiling = runpy.run_path(str(self._recipe))

    def digests(self, package: Path) -> dict[str, str]:
        names = self._compiling["sources_in"](package)
        return {name: sha256((package / name).read_bytes()).hexdigest() for name in names}

    def name_for(self, digests: dict[str, str]) -> str:
        recipe = (self._overlay.read_bytes(), self._recipe.read_bytes())
        return sha256(repr((digests, recipe, self.engine, sys.version)).encode()).hexdigest()[:16]

    def compile_into(self, builds: Path) -> Path | None:
        if not (find_spec("mypyc") and find_spec("setuptools")):
            _stay_plain("mypy and setuptools, which compile it, are not installed")
            return None
        builds.mkdir(exist_ok=True)
        with TemporaryDirectory(prefix="unfinished-", dir=builds) as folder:
            if not self._compiling["has_compiler"](scratch := Path(folder)):
                _stay_plain("there is no C compiler with Python's headers")
                return None
            skip = "MELDHALL_PLAIN=1 skips this."
            print(f"Compiling the engine, once. It takes a few minutes. {skip}", file=sys.stderr)
            libraries = self._compiling["compile_copy"](self.engine, scratch).values()
            # Of the copy that was compiled, since the checkout may have been edited meanwhile.
            digests = self.digests(scratch / self.engine.name)
            by_module = {each.partition(".")[0].replace("/", "."): each for each in libraries}
            facts = {"source": str(self.engine), "digests": digests, "libraries": by_module}
            package = scratch / "out" / self.engine.name
            (package / "build.json").write_text(json.dumps(facts))
            shutil.copy(self._overlay, package / "__init__.py")
            build = builds / self.name_for(digests)
            if not build.exists():
                package.parent.rename(build)
        for old in sorted(builds.iterdir(), key=os.path.getmtime)[:-_BUILDS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
        return build
