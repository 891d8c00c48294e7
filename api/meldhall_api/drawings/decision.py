"""A decision as HTML that steps through its hand, move by move.

Radio buttons do the stepping, so it needs no script, and works in a saved file as on the server.
"""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

from markupsafe import Markup

from meldhall_engine.cards import Card
from meldhall_engine.core.holding import unpack
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, Seat
from meldhall_engine.decisions.display import (
    ShownDecision,
    choices_in_words,
    hand_in_words,
    move_in_words,
    public_facts,
    result_in_words,
    seat_in_words,
)
from meldhall_engine.game import Game, View, view
from meldhall_engine.moves import Give, Move, Play

_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_join = Markup().join

_PAGE = Markup("""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><style>{style}</style></head>
<body class="decisions"><main><h1>{title}</h1>{intro}{decisions}</main></body></html>
""")
_DECISION = Markup("""<section class="decision"><h2>{title}</h2><p>{choices}</p>{notes}
<input type="checkbox" class="open-hands" id="{key}-open" autocomplete="off">
<label for="{key}-open">Show what {seat} could not see</label>
<div class="steps" role="radiogroup" aria-label="The moves of the hand">{steps}</div></section>
""")
_STEP = Markup("""<input type="radio" name="{key}" id="{key}-{place}" aria-label="{label}"{checked}>
<div class="step"><div class="stepper">{buttons}</div><p class="said">{label}: {said}</p>
<table>{seats}</table><dl>{facts}</dl></div>""")


def decisions_page(
    title: str, decisions: Sequence[ShownDecision], intro: Iterable[str] = ()
) -> str:
    """Return a page that needs no other file. A paragraph of several lines keeps its layout."""
    style = (files("meldhall_api") / "pages" / "static" / "decision.css").read_text("utf-8")
    return _PAGE.format(
        title=title,
        style=Markup(style),
        intro=_join(Markup("<pre>{}</pre>" if "\n" in p else "<p>{}</p>").format(p) for p in intro),
        decisions=_join(decision_html(each, f"d{n}") for n, each in enumerate(decisions, 1)),
    )


def decision_html(decision: ShownDecision, key: str) -> Markup:
    """Return a fragment for a page that links `decision.css`. It holds every card of the hand."""
    states = list(decision.hand.states())
    seat = states[decision.place].to_act
    assert seat is not None
    return _DECISION.format(
        key=key,
        title=decision.title or f"From {hand_in_words(decision.hand)}",
        choices=choices_in_words(decision, view(states[decision.place], seat)),
        notes=_join(Markup("<p>{}</p>").format(note) for note in decision.notes),
        seat=SEAT_NAMES[seat],
        steps=_join(_step(decision, key, seat, n, game) for n, game in enumerate(states)),
    )


def _step(decision: ShownDecision, key: str, decider: Seat, place: int, game: Game) -> Markup:
    """Draw the table as it stood before one move, or at the end of the hand."""
    moves, seen = decision.hand.moves, view(game, decider)
    move = moves[place] if place < len(moves) else None
    other = decision.other if place == decision.place else None
    targets = {"Deal": 0, "Back": place - 1, "Next": place + 1, "Decision": decision.place}
    return _STEP.format(
        key=key,
        place=place,
        label=f"Move {place + 1} of {len(moves)}" if move else "The end",
        checked=" checked" if place == decision.place else "",
        buttons=_join(
            Markup('<label for="{}-{}">{}</label>').format(key, to, name)
            if to != place and 0 <= to <= len(moves)
            else Markup("<span>{}</span>").format(name)
            for name, to in targets.items()
        ),
        said=_said(decision, decider, place, game),
        seats=_join(_seat_rows(decision, game, seen, move, other)),
        facts=_join(Markup("<dt>{}</dt><dd>{}</dd>").format(*row) for row in public_facts(seen)),
    )


def _said(decision: ShownDecision, decider: Seat, place: int, game: Game) -> Markup:
    hand, mover = decision.hand, game.to_act
    if mover is None or place == len(hand.moves):
        return Markup("{}").format(result_in_words(hand))
    seen, move = view(game, mover), hand.moves[place]
    if place == decision.place:
        return Markup("<strong>{}</strong>").format(choices_in_words(decision, seen))
    said = f"{SEAT_NAMES[mover]} {move_in_words(seen, move)}."
    if isinstance(move, Give) and not _shares_packets(game, decider, mover):
        closed = f"{SEAT_NAMES[mover]} gives {len(move.cards)} cards."
        return _either(Markup("{}").format(closed), Markup("{}").format(said))
    return Markup("{}").format(said)


def _shares_packets(game: Game, one: Seat, other: Seat) -> bool:
    order = CLOCKWISE_FROM[game.rules.players][one]
    return other == one or (game.rules.players == 4 and other == order[2])


def _seat_rows(
    decision: ShownDecision, game: Game, seen: View, move: Move | None, other: Move | None
) -> Iterator[Markup]:
    # Until the next lead, the trick that has just been won stays on the table.
    last = seen.tricks[-1] if seen.tricks and not seen.trick else None
    leader, cards = (last.leader, last.cards) if last else (seen.leader, seen.trick)
    order = CLOCKWISE_FROM[game.rules.players][leader or "N"]
    on_table = dict(zip(order, cards, strict=False))
    trick = f"Trick {len(seen.tricks) + (not last)}" if seen.melds else ""
    yield Markup("<tr><th>Seat<th>{}<th>Holds").format(trick)
    for seat in SEATS[game.rules.players]:
        held, acting = unpack(game.holdings[seat]), seat == game.to_act
        shown = _cards(held, _cards_of(move) if acting else (), _cards_of(other) if acting else ())
        if seat != seen.seat:
            shown = _either(Markup("{} unseen").format(len(held)), shown)
        yield Markup("<tr{}><th>{}<td>{}{}<td>{}").format(
            Markup(' class="acting"') if acting else "",
            seat_in_words(decision.hand, seat),
            _cards([on_table[seat]] if seat in on_table else [], (), ()),
            " won" if last and last.winner == seat else " led" if cards and leader == seat else "",
            shown,
        )


def _either(closed: Markup, opened: Markup) -> Markup:
    return Markup('<span class="closed">{}</span><span class="open">{}</span>').format(
        closed, opened
    )


def _cards_of(move: Move | None) -> tuple[Card, ...]:
    return (move.card,) if isinstance(move, Play) else move.cards if isinstance(move, Give) else ()


def _cards(cards: Sequence[Card], chosen: Sequence[Card], other: Sequence[Card]) -> Markup:
    """Draw cards, raising those that were chosen and underlining the other player's."""
    drawn = []
    for place, card in enumerate(cards):
        copy = cards[:place].count(card)
        marks = (" chosen" if copy < chosen.count(card) else "") + (
            " other" if copy < other.count(card) else ""
        )
        face = card[0].replace("T", "10") + _SYMBOLS[card[1]]
        drawn.append(f'<b class="{card[1]}{marks}">{face}</b>')
    return Markup("".join(drawn))
