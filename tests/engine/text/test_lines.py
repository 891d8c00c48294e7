import pytest

from meldhall_engine.refusals import Malformed
from meldhall_engine.text.lines import decode_lines

WESTERN = ["José", "Zoë", "Müller", "O\u2019Brien", "Åsa", "Núñez", "Šimon", "“Bud”", "é", "Ann"]
OTHERS = ["Łukasz", "李明", "Иван", "Nguyễn", "♠A♥K", "🂡"]
FORMS = [
    "{}",
    "Name\n{} Smith",
    "Name,Seed\n{},1\nBob,2",
    "{0} & {0};;;;;;;;",
    "# coding: ascii\n{}",
]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((each, WESTERN + OTHERS) for each in ("utf-8", "utf-8-sig", "utf-16")),
        *((each, WESTERN[:-3]) for each in ("utf-16-le", "utf-16-be")),
        ("cp1252", WESTERN),
    ],
)
def test_a_short_list_of_names_is_not_garbled(encoding, names):
    forms = FORMS[1:3] if encoding.endswith("e") else FORMS
    for text in (form.format(name) for name in names for form in forms):
        assert list(decode_lines([text.encode(encoding)])) == text.split("\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("size", [4, 5, 6, 7, 64])
def test_a_file_streams_though_its_first_accent_comes_late(encoding, size):
    lines = ["Ann Baker"] * 20 + ["Zoë Müller", "Renée"]
    saved = "\r\n".join(lines).encode(encoding)
    chunks = (saved[at : at + size] for at in range(0, len(saved), size))
    assert list(decode_lines(chunks)) == lines


def test_another_encoding_is_refused_with_the_mend():
    with pytest.raises(Malformed, match="Save it as UTF-8"):
        list(decode_lines(["Müller".encode("cp850")]))
