"""The faces of the cards and the four suits, as one sheet of SVG symbols.

Ink is `currentColor` and the courts' tints are custom properties, so a page can print in black.
"""

from meldhall_engine.cards import CARDS, SUIT_OF, Card, Suit

_WIDTH, _HEIGHT = 200, 280

# Each fills a square of 100, about the origin.
_SUITS: dict[Suit, str] = {
    "S": "M0-50C12-28 44-14 44 11c0 24-30 30-40 10 1 13 5 22 14 29h-36c9-7 13-16 14-29"
    "-10 20-40 14-40-10C-44-14-12-28 0-50Z",
    "H": "M0 48C-12 24-47 6-47-21c0-30 39-36 47-6 8-30 47-24 47 6C47 6 12 24 0 48Z",
    "D": "M0-50Q17-22 39 0 17 22 0 50-17 22-39 0-17-22 0-50Z",
    "C": "M-18 50c9-7 13-17 14-30A22 22 0 1 1-15-9a22 22 0 1 1 30 0A22 22 0 1 1 4 20"
    "c1 13 5 23 14 30Z",
}

# The top half of a card's pips. The bottom half is the same, turned about.
_PIPS = {
    "9": [(74, 56), (126, 56), (74, 112), (126, 112)],
    "T": [(74, 56), (126, 56), (100, 84), (74, 112), (126, 112)],
}

_PAPER = 'fill="#fff"'
_GOLD, _ROBE = 'fill="var(--card-gold, #e9bd4f)"', 'fill="var(--card-robe, #35639b)"'
_ROBES = f"""
<path {_ROBE} d="M54 140v-14q4-16 30-21h32q26 5 30 21v14Z"/>
<path {_GOLD} d="m84 105 16 24 16-24 9 2-19 33H94l-19-33Z"/>"""
_FACE = f"""
<path {_PAPER} d="M92 98v9l8 12 8-12v-9Z"/>
<path {_PAPER} d="M83 64v18q2 20 17 21 15-1 17-21V64Z"/>
<path fill="none" d="M88 75h8m8 0h8m-12 4-2 8h4"/>
<path stroke-width="3.5" d="M92 78v.5m16-.5v.5"/>"""
_COURTS = {
    "K": f"""{_ROBES}<path {_PAPER} d="M80 62q-8 22-6 36h52q2-14-6-36Z"/>{_FACE}
<path {_PAPER} d="M83 84q5 8 17 6 12 2 17-6 2 24-17 34-19-10-17-34Z"/>
<path fill="none" d="M95 96h10m-5 6v9m-7-10 2 7m12-7-2 7"/>
<path {_GOLD} d="m80 66-6-30 15 13 11-17 11 17 15-13-6 30Z"/><path d="M79 59h42"/>""",
    "Q": f"""{_ROBES}<path {_GOLD} d="M81 60q-12 22-12 50l20-6h22l20 6q0-28-12-50Z"/>{_FACE}
<path fill="currentColor" stroke="none" d="M94 93q6-4 12 0-6 6-12 0Z"/>
<path fill="currentColor" d="m81 66-3-19 12 8 10-13 10 13 12-8-3 19q-19-6-38 0Z"/>
<path stroke-width="7" d="M77 44v.1m23-6v.1m23 6v.1"/>""",
    "J": f"""{_ROBES}<path {_GOLD} d="M81 62q-4 18-9 28 8 6 14 0h28q6 6 14 0-5-10-9-28Z"/>{_FACE}
<path fill="none" d="M95 93q5 3 10 0"/>
<path {_GOLD} d="M108 52q8-20 30-18-4 18-26 22Z"/>
<path fill="currentColor" d="M81 67 73 52q25-12 52 0l-6 15Z"/>""",
}


def sprite() -> str:
    """Draw every card, the back and the four suits as SVG symbols for a page to use."""
    suits = (
        f'<symbol id="{suit}" viewBox="-50 -50 100 100"><path fill="currentColor" d="{path}"/>'
        "</symbol>"
        for suit, path in _SUITS.items()
    )
    symbols = "\n".join((*suits, *map(_draw_face, CARDS), _draw_back()))
    return f'<svg xmlns="http://www.w3.org/2000/svg">\n{symbols}\n</svg>\n'


def _draw_face(card: Card) -> str:
    rank, suit = card[0], SUIT_OF[card]
    half, middle = _draw_corner(rank, suit), ""
    if rank in _COURTS:
        middle = '<rect x="54" y="24" width="92" height="232" rx="4" fill="none" stroke="#888"/>'
        half += (
            '<g stroke="#222" stroke-width="1.6" stroke-linejoin="round" stroke-linecap="round">'
            f"{_COURTS[rank]}</g>"
        )
    elif rank == "A":
        middle = _draw_pip(suit, 100, 140, 96)
    else:
        half += "".join(_draw_pip(suit, x, y, 34) for x, y in _PIPS[rank])
        middle = _draw_pip(suit, 100, 140, 34) * (rank == "9")
    return _card_symbol(card, f'{middle}{half}<g transform="rotate(180 100 140)">{half}</g>')


def _draw_corner(rank: str, suit: Suit) -> str:
    """Draw a card's rank and suit large, since in a fanned hand they are all that shows."""
    index = "10" if rank == "T" else rank
    squeezed = ' textLength="46" lengthAdjust="spacingAndGlyphs"' * (rank == "T")
    return (
        '<text x="29" y="54" text-anchor="middle" font-size="54" font-weight="bold"'
        f' font-family="Arial, Helvetica, sans-serif" fill="currentColor"{squeezed}>{index}'
        f"</text>{_draw_pip(suit, 29, 88, 42)}"
    )


def _draw_pip(suit: Suit, x: int, y: int, size: int) -> str:
    place = f"translate({x} {y}) scale({size / 100})"
    return f'<path fill="currentColor" transform="{place}" d="{_SUITS[suit]}"/>'


def _draw_back() -> str:
    lattice = "".join(
        _draw_pip("D", x, y, 30) for x in range(40, 161, 30) for y in range(40, 241, 40)
    )
    return _card_symbol(
        "back",
        f'<rect x="12" y="12" width="176" height="256" rx="8" {_ROBE}/>'
        f'<g color="#fff" opacity=".3">{lattice}</g>',
    )


def _card_symbol(id_: str, art: str) -> str:
    return (
        f'<symbol id="{id_}" viewBox="0 0 {_WIDTH} {_HEIGHT}"><rect x="1" y="1" rx="14" {_PAPER}'
        f' width="{_WIDTH - 2}" height="{_HEIGHT - 2}" stroke="#666" stroke-width="2"/>'
        f"{art}</symbol>"
    )
