"""Questions about one hand of cards."""

import click

from meldhall_api.cli.shared.options import json_option, rules_option
from meldhall_api.cli.shared.output import print_json, print_table
from meldhall_engine.cards import Card, check_deck_has, in_order, parse_cards, parse_suit
from meldhall_engine.core.holding import pack
from meldhall_engine.meld import count_meld
from meldhall_engine.refusals import Malformed
from meldhall_engine.rules import Rules, deck_of, hand_size, widow_size
from meldhall_engine.text.notation import code_in_words, parse_rules, points_as_written
from meldhall_engine.tricks import explain, fault

_trump_option = click.option("--trump", required=True, help="S, H, D or C.")
_cards_argument = click.argument("cards", nargs=-1, required=True)


@click.command()
@rules_option
@_trump_option
@json_option
@_cards_argument
def meld(rules_text: str, trump: str, as_json: bool, cards: tuple[str, ...]) -> None:
    """Count the meld in a hand.

    \b
    Examples:
      meldhall meld --trump S AS TS KS QS JS JD
      meldhall meld --rules hayward --trump H KC KC QC 9H --json
    """
    rules = parse_rules(rules_text)
    counted = count_meld(rules, parse_suit(trump), _read_hand(rules, cards))
    if as_json:
        print_json(counted)
        return
    rows = [
        (
            code_in_words(found.name) + (f" x{found.times}" if found.times > 1 else ""),
            " ".join(found.cards),
            points_as_written(rules, found.points),
        )
        for found in counted.melds
    ]
    print_table(
        None,
        ("Meld", "Cards", ">Points"),
        [*rows, ("total", "", points_as_written(rules, counted.total))],
    )


@click.command()
@rules_option
@_trump_option
@click.option("--trick", default="", help="The cards on the trick so far, the lead first.")
@json_option
@_cards_argument
def legal(rules_text: str, trump: str, trick: str, as_json: bool, cards: tuple[str, ...]) -> None:
    """Say which cards of a hand may be played, and why not the others.

    \b
    Examples:
      meldhall legal --trump D --trick "KS" AS QS JH
      meldhall legal --rules hayward --trump S --trick "KH 9S" 9H AH --json
    """
    rules, suit, played = parse_rules(rules_text), parse_suit(trump), parse_cards(trick)
    hand = _read_hand(rules, cards)
    check_deck_has((*played, *hand), deck_of(rules))
    if len(played) >= rules.players:
        raise Malformed("full_trick", f"A trick has {rules.players} cards, so this one is over.")
    faults = {card: fault(rules, suit, played, pack(hand), card) for card in in_order(hand)}
    if as_json:
        allowed = [card for card, wrong in faults.items() if not wrong]
        illegal = [
            {"card": card, "reason": wrong.reason, "text": explain(wrong, played)}
            for card, wrong in faults.items()
            if wrong
        ]
        print_json({"legal": allowed, "illegal": illegal})
        return
    rows = [(c, "no", explain(f, played)) if f else (c, "yes", "") for c, f in faults.items()]
    print_table(None, ("Card", "Legal", "Why not"), rows)


def _read_hand(rules: Rules, words: tuple[str, ...]) -> tuple[Card, ...]:
    hand = parse_cards(" ".join(words))
    check_deck_has(hand, deck_of(rules))
    most = hand_size(rules) + rules.pass_cards + widow_size(rules)
    if not 0 < len(hand) <= most:
        raise Malformed("hand_size", f"A hand has from 1 to {most} cards, not {len(hand)}.")
    return hand
