"""The wheel that users install. With MELDHALL_REQUIRE_COMPILED=1, as in CI, it must be compiled."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from filelock import FileLock

from meldhall_engine.compiled import MODULES
from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

ON_BOTH_BUILDS = [
    "tests/engine/solver",
    "tests/engine/test_tricks.py",
    "tests/engine/test_meld.py",
    "tests/engine/hand/test_scoring.py",
    "tests/engine/game",
    "tests/engine/bots/test_steady.py",
    "tests/service/upkeep/test_stored_logs.py",
]


def build(folder, **environment):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    return subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )


def python(site, *arguments, cwd=None):
    environment = os.environ | {"PYTHONPATH": str(site), "COLUMNS": "120"}
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=cwd or site.parent,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The wheel, unpacked. It is built once for all of pytest's workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "wheel"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "site").exists():
            built = build(folder)
            assert built.returncode == 0, built.stderr
            (wheel,) = folder.glob("*.whl")
            zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


def test_the_demo_runs_from_a_wheel_outside_the_checkout_and_catches_the_cheat(site):
    assert (site / "meldhall_client/py.typed").exists()
    bracket, rest = python(site, "-m", "meldhall_api", "demo", "--exit").split("Champions: ")
    assert [line.split()[0] for line in bracket.splitlines()[4:11]] == list("1111223")
    assert rest.count(" & ") == 8
    assert rest.count("Renege caught by replay: ") == rest.count("replay: Renegades 1") == 1
    assert "while holding" in rest


def test_the_compiled_engine_passes_the_tests_that_the_plain_one_does(site, tmp_path):
    if not os.environ.get("MELDHALL_REQUIRE_COMPILED") and any(site.parent.glob("*-any.whl")):
        pytest.skip("There is no C compiler.")
    assert python(site, "-m", "meldhall_api", "--version").endswith(" (compiled with mypyc)\n")
    files = "from importlib import import_module as load; " + "; ".join(
        f"print(load('meldhall_engine.{name}').__file__)" for name in MODULES
    )
    assert {Path(file).suffix for file in python(site, "-c", files).splitlines()} <= {".so", ".pyd"}
    options = ["-q", "-p", "no:cacheprovider", "--basetemp", tmp_path / "tests"]
    python(site, "-m", "pytest", *options, *ON_BOTH_BUILDS, cwd=ROOT)
    assert not [*ROOT.glob("engine/**/*.so"), *ROOT.glob("engine/**/*.pyd")]


@pytest.mark.skipif(os.name != "posix", reason="CC names the compiler only on POSIX.")
def test_without_a_c_compiler_the_wheel_is_plain_python_unless_that_is_ruled_out(tmp_path):
    missing = str(tmp_path / "no-compiler")
    refused = build(tmp_path, CC=missing, MELDHALL_REQUIRE_COMPILED="1")
    assert (refused.returncode, "must be compiled" in refused.stderr) == (1, True)
    assert "stays plain Python" in build(tmp_path, CC=missing, MELDHALL_REQUIRE_COMPILED="").stderr
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert "plain Python" in python(tmp_path / "site", "-m", "meldhall_api", "--version")
