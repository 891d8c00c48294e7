"""The manual's examples are run. In a `console` block, `…` stands for any output."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import ADMIN_TOKEN, served

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def api(database):
    with served(database, open_signup=True) as api:
        yield api


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pages_with("python")
def test_python_examples_run(page):
    for block in blocks(page, "python"):
        assert "assert" in block
        exec(block, {})


@pages_with("console")
def test_shell_examples_print_what_the_page_says(page, api, tmp_path):
    token = tmp_path / ".local/share/meldhall/admin.token"
    token.parent.mkdir(parents=True)
    token.write_text(ADMIN_TOKEN)
    session = "".join(blocks(page, "console")).replace("http://127.0.0.1:8000", api.url)
    steps = re.findall(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", session, re.M)
    script = "".join(command.replace("\n> ", "\n") + "echo ---step---\n" for command, _ in steps)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"HOME": str(tmp_path), "PATH": path, "COLUMNS": "100", "no_proxy": "*"}
    done = subprocess.run(
        ["sh", "-c", script], cwd=tmp_path, env=env, capture_output=True, text=True, check=False
    )
    assert done.stderr == ""
    for (command, expected), printed in zip(
        steps, done.stdout.split("---step---\n")[:-1], strict=True
    ):
        pattern = ".*".join(re.escape("".join(part.split())) for part in expected.split("…"))
        assert re.fullmatch(pattern, "".join(printed.split())), (command, printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
