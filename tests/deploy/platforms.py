"""`make check-platforms`: what one machine can show about installing on others. It downloads."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
from uv import find_uv_bin

from tests.support.paths import ROOT
from tests.support.programs.conda import conda_program
from tests.support.servers import eventually

UV = find_uv_bin()
SYSTEMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def run(*command, cwd=ROOT, **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module", params=["as uv run resolves", "pinned"])
def lock(request, tmp_path_factory):
    """What is needed to build and run the project, resolved once for every system."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    hook = project["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]
    to_build = "\n".join([*project["build-system"]["requires"], *hook["dependencies"]])
    pins = ["--constraints", "constraints.txt"] if request.param == "pinned" else []
    file = tmp_path_factory.mktemp("lock") / "pylock.toml"
    options = ["--universal", "--python-version", "3.11", "--output-file", file, *pins]
    run(UV, "pip", "compile", "pyproject.toml", "-", *options, input=to_build)
    return file


def install_wheels(lock, system, python):
    target = ["--python-platform", system, "--python-version", python, "--python", sys.executable]
    pretend = ["--dry-run", "--offline", "--only-binary", ":all:", "--target", lock.parent / "none"]
    return run(UV, "pip", "install", "--requirements", lock, *target, *pretend, cwd=lock.parent)


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dependency_has_a_wheel(lock, system, python):
    assert "asyncpg" in install_wheels(lock, system, python)


def test_a_missing_wheel_would_be_noticed(lock):
    with pytest.raises(AssertionError, match=r"no binary distribution|wheel"):
        install_wheels(lock, "riscv64-unknown-linux", "3.11")


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_the_source_is_well_typed_for(platform):
    installed = ["engine", "service", "api", "migrations", "deploy"]
    cache = f".mypy_cache/{platform}"
    run(sys.executable, "-m", "mypy", "--platform", platform, "--cache-dir", cache, *installed)


def test_the_workflows_pass_actionlint():
    run(conda_program("actionlint", "actionlint", "1"), *ROOT.glob(".github/workflows/*.yml"))


@pytest.fixture
def download(tmp_path):
    """The project's folder as somebody who has just unpacked it has it."""
    ignored = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "tests", "uv.lock")
    return shutil.copytree(ROOT, tmp_path / "meldhall-main", ignore=ignored)


def test_the_readme_s_command_serves_and_opens_a_browser_with_no_make_or_compiler(
    download, tmp_path
):
    first_block = (ROOT / "README.md").read_text().split("```sh\n")[1]
    command = shlex.split(first_block.splitlines()[0], comments=True)
    (path := tmp_path / "bin").mkdir()
    (path / "uv").symlink_to(UV)
    (path / "python3").symlink_to(Path(sys.executable).resolve())
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    env = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    env |= {"PATH": str(path), "BROWSER": str(browser)}
    env |= {"MELDHALL_PORT": "0", "MELDHALL_DATA": str(tmp_path / "club")}
    with subprocess.Popen(command, cwd=download, env=env, stdin=subprocess.DEVNULL) as server:
        try:
            opened = tmp_path / "opened"
            opened.touch()
            link = eventually(lambda: opened.read_text() or server.poll() is not None, seconds=600)
            signed_in = httpx.post(
                link.strip(), headers={"Sec-Fetch-Site": "same-origin"}, trust_env=False
            )
            assert (signed_in.status_code, signed_in.headers["location"]) == (303, "/")
        finally:
            server.terminate()
    assert server.returncode == 0


def test_the_demo_runs_on_the_oldest_versions_that_are_declared(download):
    oldest = ["--resolution", "lowest-direct", "--python", sys.executable]
    run(UV, "venv", "--python", sys.executable, cwd=download)
    run(UV, "pip", "install", *oldest[:2], "--editable", ".", "--python", ".venv", cwd=download)
    assert "Champions: " in run(download / ".venv/bin/meldhall", "demo", "--exit")


def test_a_client_generated_from_the_description_works(api, tmp_path):
    # In an environment of its own, since it wants an older httpx.
    tool = [
        UV,
        "tool",
        "run",
        "--python",
        sys.executable,
        "--from",
        "openapi-python-client==0.29.1",
    ]
    (config := tmp_path / "config.yaml").write_text("post_hooks: []\n")
    options = ["--path", "openapi.yaml", "--meta", "none", "--config", config]
    run(*tool, "openapi-python-client", "generate", *options, "--output-path", tmp_path / "made")

    described = re.findall(r"operationId: (\w+)", (ROOT / "openapi.yaml").read_text())
    assert set(described) - {file.stem for file in tmp_path.glob("made/api/*/*.py")} == set()
    table = api.table()
    token = table.players["N"].token
    script = f"""
from made import AuthenticatedClient
from made.api.games import get_game
client = AuthenticatedClient({api.url!r}, {token!r}, httpx_args={{"trust_env": False}})
print(len(get_game.sync({table.id!r}, client=client).hand))
"""
    assert run(*tool, "python", "-c", script, cwd=tmp_path).split()[0] == "12"
