"""The pages' scripts and styles use only what iOS 15 and Chrome 90 have."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs.node import find_node

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
STATIC = "api/meldhall_api/pages/static"


@pytest.fixture(scope="module")
def lint():
    """`lint(tool, *arguments)` gives the exit status and the report."""
    path = os.pathsep.join((str(Path(find_node()).parent), os.environ["PATH"]))
    env = os.environ | {"PATH": path}
    wanted, installed = HERE / "package-lock.json", HERE / "node_modules" / "installed.json"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        subprocess.run([shutil.which("npm", path=path), "ci"], cwd=HERE, env=env, check=True)
        shutil.copy(wanted, installed)

    def run(tool, *arguments, text=None):
        program = shutil.which(tool, path=HERE / "node_modules" / ".bin")
        command = [program, "--config", HERE / f"{tool}.config.js", *arguments]
        done = subprocess.run(
            command, cwd=ROOT, env=env, input=text, capture_output=True, text=True, check=False
        )
        return done.returncode, done.stdout + done.stderr

    return run


def test_every_script_runs_on_an_old_phone(lint):
    assert lint("eslint", STATIC) == (0, "")


def test_every_style_sheet_works_on_an_old_phone(lint):
    assert lint("stylelint", f"{STATIC}/**/*.css") == (0, "")


@pytest.mark.parametrize("folder", [STATIC, f"{STATIC}/vendor"])
def test_a_script_that_is_too_new_is_refused(lint, folder):
    lines = {
        "AbortSignal.timeout": "fetch('/', { signal: AbortSignal.timeout(5) });",
        "requestSubmit": "box.form.requestSubmit();",
        "showModal": "document.getElementById('a').showModal();",
        "submitter": "const { submitter } = event;",
        "structuredClone": "structuredClone(box);",
        "findLast": "boxes.findLast(isBlank);",
        "lookbehind": "/(?<=a)b/.test(text);",
    }
    script = "\n".join(lines.values())
    status, report = lint("eslint", "--stdin", f"--stdin-filename={folder}/new.js", text=script)
    assert (status, [name for name in lines if name not in report]) == (1, [])


def test_a_style_that_is_too_new_is_refused(lint):
    status, report = lint("stylelint", text="a:has(b) { height: 100dvh; translate: 1px; }")
    assert status == 2
    assert [name for name in ('":has"', '"dvh"', '"translate"') if name not in report] == []


def test_the_linters_can_be_installed_from_any_registry():
    assert '"resolved"' not in (HERE / "package-lock.json").read_text()
