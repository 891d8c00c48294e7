"""The manual's examples are run. In a `console` block, `…` stands for any output."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.servers import ADMIN_TOKEN, served

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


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
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in anchors, path


def test_the_index_lists_every_page():
    listed = re.findall(r"\]\(([^)]+\.md)\)", (DOCS / "README.md").read_text())
    assert {DOCS / path for path in listed} == set(DOCS.rglob("*.md")) - {DOCS / "README.md"}


def test_every_button_that_a_guide_names_is_on_some_page():
    files = [path for kind in ("html", "py") for path in (ROOT / "api").rglob(f"*.{kind}")]
    source = "".join(path.read_text() for path in files)
    guides = " ".join(" ".join(page.read_text().split()) for page in DOCS.glob("guides/*.md"))
    # The pages put numbers into their labels as they are drawn.
    labels = {re.sub(r" \d.*", "", label) for label in re.findall(r"\*\*(.+?)\*\*", guides)}
    assert len(labels) > 50
    built_from_parts = {"Name a referee", "Pass these cards", "Administrator"}
    assert {label for label in labels - built_from_parts if label not in source} == set()


def source_files():
    return [
        path
        for folder in ("engine", "service", "api", "deploy", "migrations", "tests")
        for path in (ROOT / folder).rglob("*")
        if "__pycache__" not in path.parts
    ]


@pytest.mark.parametrize("page", [DOCS / "architecture.md", DOCS / "guides" / "contributor.md"])
def test_the_paths_and_names_given_to_contributors_exist(page):
    quoted = re.findall(r"`([^`\n]+)`", re.sub(r"(?s)```.*?```", "", page.read_text()))
    files = source_files()
    paths = [path.as_posix() + "/" * path.is_dir() for path in [*files, *ROOT.iterdir()]]
    given = {each for each in quoted if re.fullmatch(r"\w[\w/]*(/|\.(py|js|toml|yaml))", each)}
    assert {each for each in given if not any(p.endswith(f"/{each}") for p in paths)} == set()

    code = "".join(path.read_text() for path in files if path.suffix in (".py", ".html"))
    words = set(re.findall(r"\w+", code + (ROOT / "Makefile").read_text()))
    dotted = {each for each in set(quoted) - given if re.fullmatch(r"@?\w[\w.]*(\(\))?", each)}
    assert {name for each in dotted for name in re.findall(r"\w+", each)} - words == set()


@pytest.mark.parametrize("package", ["engine", "engine.tournament", "service", "api"])
def test_the_picture_of_a_package_s_rooms_is_its_import_contract(package):
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    [layers] = [
        each["layers"]
        for each in contracts["contracts"]
        if each.get("containers") == [f"meldhall_{package}"]
    ]
    rows = [set(re.findall(r"\w+", layer)) for layer in layers if layer != "__main__"]
    pictures = blocks(DOCS / "architecture.md", "text")
    assert rows in [[set(line.split()) for line in each.splitlines()] for each in pictures]
