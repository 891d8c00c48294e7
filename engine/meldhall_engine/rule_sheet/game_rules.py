"""A rule set in words, for a sheet that players keep beside them.

A house rule's sentences are in its description. This puts them in order and fills in their blanks.
"""

from collections.abc import Iterator
from itertools import groupby
from string import Formatter
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from meldhall_engine.cards import Card
from meldhall_engine.hand.scoring import CARD_POINTS, all_trick_points, last_trick_bonus
from meldhall_engine.hand.turn_rules import stuck_bid_amount
from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import Rules, deck_of, hand_size, widow_size
from meldhall_engine.rules.description import HouseRule
from meldhall_engine.rules.house_rules import HOUSE_RULES
from meldhall_engine.scores.limits import EXTRA_HANDS
from meldhall_engine.text.notation import counted, list_in_words, points_as_written
from meldhall_engine.tournament import Setup

_RANKS: dict[Card, str] = {"AS": "ace", "TS": "ten", "KS": "king", "QS": "queen", "JS": "jack"}
# The examples have hearts as trump.
_MELDS: dict[str, tuple[str, str, tuple[Card, ...]]] = {
    "run": ("Run", "Ace to jack of trump", ("AH", "TH", "KH", "QH", "JH")),
    "royal_marriage": ("Royal marriage", "King and queen of trump", ("KH", "QH")),
    "marriage": ("Marriage", "King and queen of another suit", ("KC", "QC")),
    "dix": ("Dix", "Nine of trump", ("9H",)),
    "aces_around": ("Aces around", "An ace of each suit", ("AS", "AH", "AC", "AD")),
    "kings_around": ("Kings around", "A king of each suit", ("KS", "KH", "KC", "KD")),
    "queens_around": ("Queens around", "A queen of each suit", ("QS", "QH", "QC", "QD")),
    "jacks_around": ("Jacks around", "A jack of each suit", ("JS", "JH", "JC", "JD")),
    "pinochle": ("Pinochle", "Queen of spades and jack of diamonds", ("QS", "JD")),
}
_FOUND_ONLINE = "The table finds every renege when the hand ends, even if nobody called it."


class MeldLine(NamedTuple):
    """A row of the meld chart. `values` are as the table writes them, for once, twice and so on."""

    name: str
    what: str
    example: tuple[Card, ...]
    values: tuple[int, ...]


class ChangesFromPreset(NamedTuple):
    """The sentences and melds that are not the preset's, and those of its own that are gone."""

    changed: set[str | MeldLine]
    dropped: list[str]


def changes_from_preset(rules: Rules, tournament: Setup | None = None) -> ChangesFromPreset:
    """Find where the sheet differs from its preset's, apart from a game's length and scale."""

    def said(under: Rules) -> list[str]:
        return [each for chapter in chapters(under, tournament).values() for each in chapter]

    usual = replace(PRESETS[rules.preset], hands=rules.hands, scale=rules.scale)
    ours, theirs = said(rules), said(usual)
    melds, usual_melds = meld_lines(rules), meld_lines(usual)
    # An option that only takes sentences away leaves nothing on the sheet to be marked.
    silent = set()
    for name in HOUSE_RULES:
        without = set(said(replace(rules, **{name: getattr(usual, name)})))
        if without > set(ours):
            silent |= without - set(ours)
    dropped = [each for each in theirs if each in silent]
    scoring = {meld.name for meld in melds}
    dropped += [f"{meld.name} scores." for meld in usual_melds if meld.name not in scoring]
    changed = set[str | MeldLine]([*ours, *melds]).difference(theirs, usual_melds)
    return ChangesFromPreset(changed, dropped)


def meld_lines(rules: Rules) -> list[MeldLine]:
    """List the melds that this deck can make, and that are worth something."""
    lines = []
    for name, values in asdict(rules.meld).items():
        possible = values[: deck_of(rules).count(_MELDS[name][2][0])]
        if any(possible):
            lines.append(
                MeldLine(*_MELDS[name], tuple(points_as_written(rules, each) for each in possible))
            )
    return lines


def chapters(rules: Rules, tournament: Setup | None = None) -> dict[str, list[str]]:
    """Give the sheet's sentences under their headings, in the order of a hand."""
    outline = _outline(rules, tournament)
    placed = {
        part.name for parts in outline.values() for part in parts if not isinstance(part, str)
    }
    for rule in HOUSE_RULES.values():
        if rule.section and rule.name not in placed:
            outline[rule.section].append(rule)
    if tournament and (tournament.play, tournament.enforcement) == ("online", "strict"):
        outline["Reneges"] = ["The table refuses a card that breaks a rule of play."]
    blanks = _Blanks(rules)
    return {
        heading: [
            blanks.fill(sentence)
            for part in parts
            for sentence in ([part] if isinstance(part, str) else part.sentences(rules))
        ]
        for heading, parts in outline.items()
    }


def _outline(rules: Rules, tournament: Setup | None) -> dict[str, list[str | HouseRule]]:
    """List what holds in every game, with the house rules that must be said in among it.

    Any other house rule is said at the end of its section.
    """
    rule = HOUSE_RULES
    widow = "shows the widow, takes it and " if widow_size(rules) else ""
    online = tournament is not None and tournament.play == "online"
    return {
        "The deal": [rule["players"], rule["deck"]],
        "Bidding": [
            "The player on the dealer's left speaks first. Whoever passes is out of the bidding.",
            rule["min_bid"],
            rule["min_raise"],
            rule["bid_or_bunch"],
        ],
        "Trump": [
            f"The highest bidder {widow}names trump.",
            rule["trump_needs_marriage"],
            rule["pass_cards"],
        ],
        "Meld": [
            "One card may serve in a run or marriage, in an around and in a pinochle, all at once.",
            rule["run_adds_marriage"],
            rule["run_extras"],
            rule["bigamous_marriages"],
            rule["save_minimum"],
        ],
        "Play": [
            rule["go_set"],
            "The bidder leads first, and after that the winner of each trick.",
            "The highest trump wins a trick, or with none the highest card of the suit led."
            " Of two equal cards, the first wins.",
            "You must follow suit if you can.",
            rule["must_beat"],
            "If you cannot follow, you must trump if you can,"
            " and beat any trump played if you can.",
        ],
        "Scoring": [
            rule["counters"],
            "A {side} scores meld and tricks. If these fall short of the bid, the {bidder} is set.",
            rule["set_penalty"],
            rule["save_meld"],
        ],
        "Reneges": [
            "A card that breaks a rule of play is a renege. So is calling one when"
            " no opponent has reneged.",
            *([_FOUND_ONLINE] if online else []),
            rule["renege_penalty"],
            "Only the first renege in a hand is penalised.",
        ],
        "Winning": [
            rule["hands"],
            rule["target"],
            rule["hand_limit"],
            *(_say_tournament_endings(rules, tournament) if tournament else ()),
        ],
    }


def _say_tournament_endings(rules: Rules, tournament: Setup) -> Iterator[str]:
    """Say how a tournament's time limit or need for a winner ends a game."""
    if any(stage.round_seconds for stage in tournament.stages):
        yield "When time is called, finish the hand. Then the {best} total wins, if nobody has yet."
    ties_broken = any(stage.needs_winner for stage in tournament.stages)
    if ties_broken and tournament.play == "online" and rules.players == 4:
        yield (
            f"Where a match needs a winner and the totals are level, up to {EXTRA_HANDS} more hands"
            " are played. After that the better seed wins."
        )


class _Blanks(Formatter):
    """Fills in the blanks of the sheet's sentences, for one rule set.

    A blank names a house rule, or one of the words and figures below. After a colon may come
    `points`, `at_least` or `step`, for a figure as the table writes it, or a noun to count.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, four = rules, rules.players == 4
        self._values = {name: rule.value_in(rules) for name, rule in HOUSE_RULES.items()} | {
            "side": "side" if four else "player",
            "bidder": "bidding side" if four else "bidder",
            "others": "the other side" if four else "each other player",
            "best": "higher" if four else "highest",
            "hand_size": hand_size(rules),
            "stuck_at": stuck_bid_amount(rules),
            "counter_values": _say_counter_values(rules),
            "last_trick": last_trick_bonus(rules),
            "trick_points": all_trick_points(rules),
        }

    def fill(self, sentence: str) -> str:
        return self.vformat(sentence, (), self._values)

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "":
                return str(value)
            case "points":
                return f"{points_as_written(self._rules, value):,}"
            case "at_least":
                # In tens, a score that has to reach 1,005 has to reach 101.
                return f"{-points_as_written(self._rules, -value):,}"
            case "step":
                step = points_as_written(self._rules, value)
                return "any whole number" if step == 1 else f"a multiple of {step:,}"
        return counted(value, format_spec)


def _say_counter_values(rules: Rules) -> str:
    """Say what each rank of card is worth in a trick."""
    return "; ".join(
        f"{points_as_written(rules, points)} for each "
        + list_in_words((_RANKS[card] for card in cards), "or")
        for points, cards in groupby(_RANKS, CARD_POINTS[rules.counters].__getitem__)
        if points
    )
