"""What holds for every format in the registry, and that only the registry names them."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from meldhall_engine.tournament import formats
from meldhall_engine.tournament.formats import FORMATS
from tests.support.engine.tournaments import Night

FOLDER = Path(formats.__file__).parent
ROOT = FOLDER.parents[3]
A_NAME = re.compile(rf"\b(?:{'|'.join(FORMATS)})\b")


def code_of(source):
    """The source without its comments, docstrings and help, which may give examples."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or (isinstance(node, ast.keyword) and node.arg == "help"):
            node.value = ast.Constant("")
    return ast.unparse(tree)


def test_no_code_outside_the_formats_folder_names_a_format():
    named, read = {}, Counter()
    for path in (each for top in ("engine", "service", "api") for each in (ROOT / top).rglob("*")):
        if path.suffix in (".py", ".html", ".js") and not {FOLDER.name, "vendor"} & {*path.parts}:
            read[path.suffix] += 1
            text = path.read_text(encoding="utf-8")
            if A_NAME.search(text) and path.suffix == ".py":
                text = code_of(text)
            if found := A_NAME.findall(text):
                named[str(path.relative_to(ROOT))] = found
    assert (named, len(read)) == ({}, 3)


@pytest.mark.parametrize(
    ("source", "names_one"),
    [
        ('if stage.format == "swiss": pass', True),
        ("from formats.round_robin import draw", True),
        ('say(f"{x} is for single_elimination")', True),
        ('"""As in swiss."""  # or rotation\noption(help="As in swiss.")', False),
    ],
)
def test_the_search_finds_a_name_in_code_and_not_in_an_example(source, names_one):
    assert bool(A_NAME.search(code_of(source))) == names_one


def test_every_file_with_a_format_is_registered():
    files = {p.stem for p in FOLDER.glob("*.py") if "\nFORMAT = " in p.read_text(encoding="utf-8")}
    assert files == set(FORMATS), "List each format's file in _NAMES, in formats/__init__.py."


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("size", [8, 9])
def test_a_format_plays_to_its_end_with_nobody_in_two_places_at_once(name, size):
    night = Night(name, size).finish()
    places = Counter((match.round, each) for match in night.matches for each in match.entrants)
    assert set(places.values()) == {1}
    assert len(night.rows) == size
    idle = [entrant for entrant, row in night.rows.items() if not row.played]
    assert not idle, "These entrants never got a game. Does the draw share out its byes?"
