"""No source or template looks inside a sentence of ours. A sentence has fields for that.

This finds the direct ways of doing so. It does not follow a sentence into another variable.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
_SENTENCE = (
    r"(?:\.detail\b|\[.detail.\]|\b(?:finding|found|entry|effect)\.text\b"
    r"|\bnotice\b|\bstr\((?:refusal|error)\))"
)
_READING = re.compile(
    "|".join(
        (
            rf"{_SENTENCE}\.(?:r?partition|r?split|replace|r?find|index|\w+swith|remove\w+fix)\(",
            rf"{_SENTENCE}\|replace\(",
            rf"\.(?:sub|split|search|match|fullmatch|findall|finditer)\(.*{_SENTENCE}",
            rf"[\"'] (?:not )?in [\w.]*{_SENTENCE}",
        )
    )
)


@pytest.mark.parametrize(
    "line",
    [
        'cause = refusal.detail.partition(": ")[2]',
        'refusal.detail = re.sub(r"(\\d+)0", r"\\1", refusal.detail)',
        "named = _MENTION.finditer(clash.detail)",
        'if "in dispute" in problem["detail"]:',
        'if "too low" in str(refusal):',
        "finding.text.partition(NOTE)",
        '{{ box(autofocus=notice.startswith("Entered")) }}',
    ],
)
def test_the_check_knows_a_sentence_being_read(line):
    assert _READING.search(line)


def test_no_code_reads_a_sentence_of_ours():
    files = [
        path
        for package in ("engine", "service", "api")
        for path in (ROOT / package).glob("meldhall_*/**/*")
        if path.suffix in (".py", ".html")
    ]
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in files
        for line in path.read_text(encoding="utf-8").splitlines()
        if _READING.search(line)
    ]
    assert files
    assert found == []
