"""A bracket as SVG: sections one below another, and a column a round.

It can go inline in a page that forbids inline styles: there are only presentation attributes, which
the page's style sheet overrides by class, and no ids. Nothing is told by colour.
"""

from collections import defaultdict
from collections.abc import Iterator

from meldhall_api.drawings.svg_text import escape_xml, shortened
from meldhall_service.tournaments.bracket import (
    BracketMatch,
    BracketSection,
    BracketSide,
    BracketView,
)

_MARGIN = 24
_TITLE_SIZE, _TEXT_SIZE, _SMALL_SIZE = 20, 12, 10
_TITLE_HEIGHT = 48
_HEADINGS_HEIGHT = 64

# A match is a box with a row a side, and a caption above it. A row has a seed, a name and a score.
_ROW = 22
_SEED_WIDTH, _NAME_WIDTH, _SCORE_WIDTH = 34, 190, 50
_BOX_WIDTH = _SEED_WIDTH + _NAME_WIDTH + _SCORE_WIDTH
_PADDING = 6
_GUTTER = 32
_ACROSS, _DOWN = _BOX_WIDTH + _GUTTER, 2 * _ROW + 24

_FAINT = 'fill="#555"'
_BOLD = 'font-weight="bold"'
_LINE = 'fill="none" stroke="#000"'


def draw(bracket: BracketView) -> str:
    """Draw a whole bracket as an SVG document."""
    columns = max(2, *(len(section.rounds) for section in bracket.sections))
    width, height = 2 * _MARGIN + columns * _ACROSS - _GUTTER, _TITLE_HEIGHT
    parts = [_draw_title(bracket, width - 2 * _MARGIN)]
    for section in bracket.sections:
        parts += _svg_group(
            f"section {section.kind}", _MARGIN, height, _draw_section(bracket, section)
        )
        height += _HEADINGS_HEIGHT + len(section.rounds[0].matches) * _DOWN
    name = escape_xml(f"Bracket of {bracket.name}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="bracket" role="img" aria-label="{name}"'
        f' width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' font-family="Helvetica, Arial, sans-serif" font-size="{_TEXT_SIZE}">'
        f'<title>{name}</title><rect class="paper" width="100%" height="100%" fill="#fff"/>'
        f"{''.join(parts)}</svg>\n"
    )


def _draw_title(bracket: BracketView, width: int) -> str:
    terms = f" (best of {bracket.best_of})" if bracket.best_of > 1 else ""
    name = shortened(bracket.name, width / _TITLE_SIZE - len(terms) / 2)
    return _svg_text("title", _MARGIN, 36, name + terms, f'font-size="{_TITLE_SIZE}"', _BOLD)


def _draw_section(bracket: BracketView, section: BracketSection) -> Iterator[str]:
    yield _svg_text("section-title", 0, 18, section.title, 'font-size="15"', _BOLD)
    # By match, the tops of those whose winners come to it. It sits midway between them.
    feeders: dict[str | None, list[int]] = defaultdict(list)
    for column, round_ in enumerate(section.rounds):
        left = column * _ACROSS
        yield _svg_text("round-title", left, 40, round_.title, _BOLD)
        for place, match in enumerate(round_.matches):
            tops = feeders[match.id]
            top = sum(tops) // len(tops) if tops else _HEADINGS_HEIGHT + place * _DOWN
            feeders[match.winner_to].append(top)
            for earlier in tops:
                route = f"M{left - _GUTTER} {earlier + _ROW}h{_GUTTER // 2}V{top + _ROW}H{left}"
                yield f'<path class="link" d="{route}" {_LINE}/>'
            yield from _svg_group(f"match {match.status}", left, top, _draw_match(bracket, match))


def _draw_match(bracket: BracketView, match: BracketMatch) -> Iterator[str]:
    playing = match.status == "ready"
    caption = f"Match {match.number}" + (f" · at table {match.table}" if playing else "")
    if any(side.ruled for side in match.sides):
        points = (f"{side.ruled // bracket.unit:+}" if side.ruled else "0" for side in match.sides)
        caption += f" · ruling: {' and '.join(points)}"
    unit = bracket.unit if bracket.best_of == 1 else 1
    yield _svg_text("caption", 0, -4, caption, f'font-size="{_SMALL_SIZE}"', _FAINT)
    for row, side in enumerate(match.sides):
        yield from _svg_group(
            f"side {side.kind}{' won' * side.won}", 0, row * _ROW, _draw_side(side, unit)
        )
    yield f'<path class="divider" d="M0 {_ROW}h{_BOX_WIDTH}" stroke="#999"/>'
    outline = f'{_LINE} stroke-width="{2 if playing else 1}"'
    if any(side.kind == "bye" for side in match.sides):
        outline += ' stroke-dasharray="3"'
    yield f'<rect class="box" width="{_BOX_WIDTH}" height="{2 * _ROW}" {outline}/>'


def _draw_side(side: BracketSide, unit: int) -> Iterator[str]:
    baseline, to_right = _ROW - 7, 'text-anchor="end"'
    if side.name is None:
        yield _svg_text("label", _SEED_WIDTH, baseline, side.label, 'font-style="italic"', _FAINT)
        return
    name = shortened(side.name, _NAME_WIDTH / _TEXT_SIZE)
    if name != side.name:
        yield f"<title>{escape_xml(side.name)}</title>"
    weight = [_BOLD] if side.won else []
    if side.won:
        yield f'<rect class="band" width="{_BOX_WIDTH}" height="{_ROW}" fill="#e8e8e8"/>'
    small = f'font-size="{_SMALL_SIZE}"'
    yield _svg_text("seed", _SEED_WIDTH - _PADDING, baseline, side.seed, small, to_right, _FAINT)
    yield _svg_text("name", _SEED_WIDTH, baseline, name, *weight)
    score = "forfeit" if side.forfeited else side.score and side.score // unit
    if score is not None:
        yield _svg_text("score", _BOX_WIDTH - _PADDING, baseline, score, to_right, *weight)


def _svg_group(classes: str, x: int, y: int, parts: Iterator[str]) -> Iterator[str]:
    yield f'<g class="{classes}" transform="translate({x} {y})">'
    yield from parts
    yield "</g>"


def _svg_text(class_: str, x: int, y: int, words: object, *looks: str) -> str:
    attributes = " ".join((f'class="{class_}" x="{x}" y="{y}"', *looks))
    return f"<text {attributes}>{escape_xml(str(words))}</text>"
