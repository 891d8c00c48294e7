"""Reading hand records, one hand at a time. What is unclear is asked about or refused."""

import re
from collections.abc import Iterable, Iterator

from meldhall_engine.presets import PRESETS
from meldhall_engine.records import tokens, trick_lines, words
from meldhall_engine.records.parser import MOST_TITLE_LINES, HandParser
from meldhall_engine.records.record import BadRecord, HandRecord
from meldhall_engine.rules import Rules
from meldhall_engine.text.lines import decode_lines, split_lines

# In one hand, without its comment lines. The fullest record has about 1,500 characters.
LONGEST_RECORD = 100_000
MOST_LINES = 500

_NUMBER_SIGN = re.compile(r"(?:TRICK *+)?#([0-9][^#]*)", re.IGNORECASE)
_LONGEST_HEADING = 100


def read_record(text: str | bytes, rules: Rules = PRESETS["standard"]) -> HandRecord:
    """Read exactly one hand. `rules` apply unless the record names its own."""
    lines = split_lines(text) if isinstance(text, str) else decode_lines([text])
    hands = read_records(lines, rules)
    first = next(hands)
    if isinstance(first, BadRecord):
        raise first
    if second := next(hands, None):
        line = second.line if isinstance(second, BadRecord) else second.lines[""]
        raise BadRecord(line, "This is a second hand. Send one hand at a time.")
    return first


def read_records(
    lines: Iterable[str], rules: Rules = PRESETS["standard"]
) -> Iterator[HandRecord | BadRecord]:
    """Yield each hand, or what is wrong with it: a bad hand does not hide those after it."""
    titles: list[tuple[int, str]] = []
    hands = 0
    for typed, is_last in _split_at_dashes(lines):
        if isinstance(typed, BadRecord):
            hand: HandRecord | BadRecord = typed
        else:
            sheet = HandParser(titles + typed)
            hand = sheet.read(rules)
            # Dashes under a title only underline it.
            underlined = not (
                is_last or (hands and len(typed) > 1) or len(titles) > MOST_TITLE_LINES
            )
            if not sheet.has_begun and (underlined or (hands and not titles + typed)):
                titles += typed
                continue
        yield hand
        titles, hands = [], hands + 1


def _split_at_dashes(
    lines: Iterable[str],
) -> Iterator[tuple[list[tuple[int, str]] | BadRecord, bool]]:
    """Yield the numbered lines up to each line of dashes, and whether the input ends."""
    typed: list[tuple[int, str]] = []
    room, too_long, after_dashes = LONGEST_RECORD, None, False
    for number, line in enumerate(lines, 1):
        line = words.normalise(line[: LONGEST_RECORD + 1])
        if line.startswith("--") and not line.strip("- \t"):
            if not after_dashes and not (typed and _is_a_heading(typed[-1][1])):
                yield too_long or typed, False
                typed, room, too_long, after_dashes = [], LONGEST_RECORD, None, True
            continue
        if "#" in line and not too_long:
            line = _drop_if_comment(line)
        if line and not too_long:
            typed.append((number, line))
            room, after_dashes = room - len(line), False
            if room < 0 or len(typed) > MOST_LINES:
                cause = f"A hand has at most {LONGEST_RECORD:,} characters and {MOST_LINES} lines."
                too_long = BadRecord(number, f"{cause} Put a line of --- between two hands.")
    yield too_long or typed, True


def _drop_if_comment(line: str) -> str:
    """Return a line that has a `#`, or nothing if it is a comment.

    `#5 E: KD QD` is a trick and `# N E S W` a heading. Without them the rest is misread.
    """
    if match := _NUMBER_SIGN.match(line):
        trick = f"Trick {match[1]}"
        _, found, _, strange = trick_lines.scan_trick_line(
            " ".join(trick[:_LONGEST_HEADING].upper().split())
        )
        cards = len(tokens.values(found, "card"))
        if cards >= max(2, len(strange)) or (not strange and (cards or line[0] != "#")):
            return trick
    return line if line[0] != "#" or _is_a_heading(line) else ""


def _is_a_heading(line: str) -> bool:
    return (
        len(line) < _LONGEST_HEADING
        and ":" not in line
        and bool(trick_lines.read_seat_columns(line.upper()))
    )
