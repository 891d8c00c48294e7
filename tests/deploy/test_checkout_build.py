"""The `meldhall` command in a checkout. This one's engine is tiny, so that it compiles quickly."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

# A virtual environment of the test's own, as far as the launcher can tell.
START = "import sys; sys.prefix = 'venv'; from meldhall_api.launcher import main; main()"
COPIED = (
    "pyproject.toml",
    "deploy/compiling.py",
    "deploy/overlay.py",
    "api/meldhall_api/launcher.py",
)
ENGINE = {
    "__init__.py": "",
    "compiled.py": 'MODULES = ("compiled", "core.meld")\ndef not_strictly_typed(): pass\n',
    "core/__init__.py": "",
    "core/meld.py": "def marriage() -> int:\n    return 20\n",
    "words.py": "NAME = 'marriage'\n",
}
REPORT = """
from meldhall_engine.core.meld import marriage
from meldhall_engine.words import NAME
print(NAME, marriage(), "plain" if hasattr(marriage, "__code__") else "compiled", flush=True)
"""
# It reports, and then a child does, as a server's workers and solvers are children.
COMMAND = f"""
import os, pathlib, subprocess, sys

def main():
    exec({REPORT!r})
    if edit := os.environ.get("EDIT_MEANWHILE"):
        pathlib.Path("engine/meldhall_engine/core/meld.py").write_text(edit)
    subprocess.run([sys.executable, "-c", {REPORT!r}], check=True)
"""


class Checkout:
    def __init__(self, root):
        self.root = root
        for name in COPIED:
            self.write(name, (ROOT / name).read_text())
        self.write("api/meldhall_api/__init__.py", "")
        self.write("api/meldhall_api/cli.py", COMMAND)
        for name, source in ENGINE.items():
            self.edit(name, source)
        (root / "venv").mkdir()

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def edit(self, name, source):
        self.write(f"engine/meldhall_engine/{name}", source)

    def run(self, *arguments, **environment):
        """What the command and its child ran, and what was said beforehand."""
        paths = os.pathsep.join(str(self.root / each) for each in ("api", "engine"))
        environment |= {"PYTHONPATH": paths, "PYTHONDONTWRITEBYTECODE": "1", "CFLAGS": "-O0"}
        done = subprocess.run(
            [sys.executable, "-c", START, *arguments],
            cwd=self.root,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines(), done.stderr


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def both(report):
    return [report, report]


@pytest.mark.skipif(not shutil.which("cc"), reason="There is no C compiler.")
def test_serving_compiles_once_and_an_edit_is_never_hidden_by_that(checkout):
    for arguments in (["meld"], ["serve", "--help"]):
        assert checkout.run(*arguments) == (both("marriage 20 plain"), "")
    ran, said = checkout.run("serve")
    assert (ran, said.startswith("Compiling the engine")) == (both("marriage 20 compiled"), True)
    for command in ("demo", "meld"):
        assert checkout.run(command) == (both("marriage 20 compiled"), "")
    assert checkout.run("serve", MELDHALL_PLAIN="1") == (both("marriage 20 plain"), "")

    checkout.edit("words.py", "NAME = 'wedding'\n")
    assert checkout.run("serve") == (both("wedding 20 compiled"), "")
    thirty = ENGINE["core/meld.py"].replace("20", "30")
    ran, _ = checkout.run("serve", EDIT_MEANWHILE=thirty)
    assert ran == ["wedding 20 compiled", "wedding 30 plain"]
    assert checkout.run("meld") == (both("wedding 30 plain"), "")

    checkout.edit("core/meld.py", thirty.replace("30", "'forty'"))
    ran, said = checkout.run("serve")
    assert ran == both("wedding forty plain")
    assert "Incompatible return value" in said
    assert "runs as plain Python, since compiling it failed" in said
    checkout.edit("core/meld.py", ENGINE["core/meld.py"])
    assert checkout.run("serve") == (both("wedding 20 compiled"), "")
    assert len([*(checkout.root / "venv/compiled-engines").iterdir()]) == 1


@pytest.mark.skipif(os.name != "posix", reason="CC names the compiler only on POSIX.")
def test_with_no_compiler_it_serves_plain_python_and_says_so_in_one_line(checkout):
    ran, said = checkout.run("serve", CC=str(checkout.root / "no-compiler"))
    assert ran == both("marriage 20 plain")
    (line,) = said.splitlines()
    assert line.startswith("The engine runs as plain Python, since there is no C compiler")
