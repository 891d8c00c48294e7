"""A rule set in words, for a sheet that players keep beside them.

Each sentence is given only under the options that make it true.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import asdict, replace

from meldhall_engine.cards import Card
from meldhall_engine.game.ending import EXTRA_HANDS
from meldhall_engine.notation import counted, figure
from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import Rules, deck_of, hand_size
from meldhall_engine.scoring import CARD_POINTS, all_trick_points, last_trick_bonus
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


class MeldLine(NamedTuple):
    """`values` are as the table writes them, for once, twice and so on."""

    name: str
    what: str
    example: tuple[Card, ...]
    values: tuple[int, ...]


class HouseRules(NamedTuple):
    """The sentences and melds that are not the preset's, and those of its own that are gone."""

    changed: set[str | MeldLine]
    dropped: list[str]


def house_rules(rules: Rules, tournament: Setup | None = None) -> HouseRules:
    """How long a game is, and how its figures are written, are not rules of play."""

    def said(under: Rules) -> list[str]:
        return [each for chapter in chapters(under, tournament).values() for each in chapter]

    usual = replace(PRESETS[rules.preset], hands=rules.hands, scale=rules.scale)
    ours, theirs = said(rules), said(usual)
    melds, usual_melds = meld_lines(rules), meld_lines(usual)
    # An option that only takes sentences away leaves nothing on the sheet to be marked.
    silent = set()
    for name in Rules.__struct_fields__:
        without = set(said(replace(rules, **{name: getattr(usual, name)})))
        if without > set(ours):
            silent |= without - set(ours)
    dropped = [each for each in theirs if each in silent]
    scoring = {meld.name for meld in melds}
    dropped += [f"{meld.name} scores." for meld in usual_melds if meld.name not in scoring]
    changed = set[str | MeldLine]([*ours, *melds]).difference(theirs, usual_melds)
    return HouseRules(changed, dropped)


def meld_lines(rules: Rules) -> list[MeldLine]:
    """Only melds that this deck can make, and that are worth something."""
    lines = []
    for name, values in asdict(rules.meld).items():
        possible = values[: deck_of(rules).count(_MELDS[name][2][0])]
        if any(possible):
            lines.append(MeldLine(*_MELDS[name], tuple(figure(rules, each) for each in possible)))
    return lines


def chapters(rules: Rules, tournament: Setup | None = None) -> dict[str, list[str]]:
    """Sentences under headings, in the order of a hand."""
    strict = tournament and (tournament.play, tournament.enforcement) == ("online", "strict")
    return {
        "The deal": list(_deal(rules)),
        "Bidding": list(_bidding(rules)),
        "Trump": list(_trump(rules)),
        "Meld": list(_meld(rules)),
        "Play": list(_play(rules)),
        "Scoring": list(_scoring(rules)),
        "Reneges": ["The table refuses a card that breaks a rule of play."]
        if strict
        else list(_reneges(rules, bool(tournament and tournament.play == "online"))),
        "Winning": list(_winning(rules, tournament)),
    }


def _points(rules: Rules, points: int) -> str:
    return f"{figure(rules, points):,}"


def _at_least(rules: Rules, points: int) -> str:
    """In tens, a score that has to reach 1,005 has to reach 101."""
    return f"{-figure(rules, -points):,}"


def _either(words: list[str]) -> str:
    return " or ".join(", ".join(words).rsplit(", ", 1))


def _side(rules: Rules) -> str:
    return "side" if rules.players == 4 else "player"


def _bidder(rules: Rules) -> str:
    return "bidding side" if rules.players == 4 else "bidder"


def _others(rules: Rules) -> str:
    return "the other side" if rules.players == 4 else "each other player"


def _deal(rules: Rules) -> Iterator[str]:
    yield (
        "Four play, and partners sit opposite." if rules.players == 4 else "Three play, each alone."
    )
    copies, ranks = "two", "ace, ten, king, queen, jack and nine"
    if rules.deck == "double":
        copies, ranks = "four", "ace, ten, king, queen and jack"
    yield (
        f"The deck has {len(deck_of(rules))} cards: {copies} each of the {ranks} in every suit,"
        " which rank in that order."
    )
    host = "Unless the host names the first dealer, cut" if rules.first_dealer == "host" else "Cut"
    yield f"{host} for the deal: the highest card deals. The deal then passes to the left."
    uneven = " as far as that goes" if hand_size(rules) % rules.packet else ""
    widow = " Three more go face down, as the widow." if rules.players == 3 else ""
    yield f"Each player gets {hand_size(rules)} cards, {rules.packet} at a time{uneven}.{widow}"
    if rules.misdeal_nines:
        yield (
            f"A player with at least {rules.misdeal_nines} nines may show them at their first turn."
            " The same dealer then deals again."
        )


def _bidding(rules: Rules) -> Iterator[str]:
    def in_steps(step: int) -> str:
        return (
            "any whole number"
            if figure(rules, step) == 1
            else f"a multiple of {_points(rules, step)}"
        )

    yield "The player on the dealer's left speaks first. Whoever passes is out of the bidding."
    lowest, big = _points(rules, rules.min_bid), rules.big_bids_above
    steps = in_steps(rules.big_bid_step if 0 < big < rules.min_bid else rules.bid_step)
    if rules.min_bid <= big < rules.max_bid:
        steps += f" up to {_points(rules, big)}, and above that {in_steps(rules.big_bid_step)}"
    yield f"Bids run from {lowest} to {_points(rules, rules.max_bid)}. A bid is {steps}."
    yield f"Each bid must top the last by at least {_at_least(rules, rules.min_raise)}."
    if rules.bid_or_bunch:
        yield "Until there is a bid, a player may say “bunch”, and stays in if somebody then bids."
    if rules.all_pass == "dealer_stuck":
        yield f"If nobody else bids, the dealer must take the bid at {lowest}."
    else:
        yield "If nobody bids, the hand is thrown in and the next player deals."


def _trump(rules: Rules) -> Iterator[str]:
    widow = "shows the widow, takes it and " if rules.players == 3 else ""
    yield f"The highest bidder {widow}names trump."
    if rules.trump_needs_marriage:
        yield (
            "It must be a suit in which the bidder holds a marriage. A bidder with none is set"
            f" without play, and {_others(rules)} counts meld with no trump."
        )
    if rules.players == 3:
        yield (
            "The bidder buries three cards. They cannot be melded, and count as"
            " the bidder's tricks."
        )
    elif rules.pass_cards:
        yield (
            f"Partner passes the bidder {counted(rules.pass_cards, 'card')}, and gets as many back."
        )
    else:
        yield "No cards are passed."


def _meld(rules: Rules) -> Iterator[str]:
    yield "One card may serve in a run or marriage, in an around and in a pinochle, all at once."
    if any(rules.meld.run) and any(rules.meld.royal_marriage):
        counts = "also count" if rules.run_adds_marriage else "do not also count"
        yield f"The king and queen in a run {counts} as a royal marriage."
        if not rules.run_extras:
            yield "Beside a run, it takes both a spare king and a spare queen to make a marriage."
        elif rules.bigamous_marriages:
            yield (
                "Beside a single run, a spare king or queen of trump is a royal"
                " marriage, once only."
            )
        else:
            yield "Beside a single run, each spare king or queen of trump is a royal marriage."
    if rules.bigamous_marriages:
        yield (
            "In a suit with no run, two kings and a queen, or a king and two"
            " queens, are two marriages."
        )
    if rules.save_meld == "minimum":
        yield (
            f"A {_side(rules)} with less than {_at_least(rules, rules.save_minimum)} in meld scores"
            f" none of it. A {_bidder(rules)} with less is set without play."
        )


def _play(rules: Rules) -> Iterator[str]:
    if rules.go_set:
        yield (
            "After the meld, the bidder may go set instead of leading."
            f" No tricks are played, and {_others(rules)} counts meld."
        )
    yield "The bidder leads first, and after that the winner of each trick."
    yield (
        "The highest trump wins a trick, or with none the highest card of the suit led."
        " Of two equal cards, the first wins."
    )
    partner = ", even your partner's" if rules.players == 4 else ""
    yield "You must follow suit if you can."
    if rules.must_beat == "trump_only":
        yield (
            f"When trump is led, you must beat the best card if you can{partner}."
            " In other suits you need only follow."
        )
    elif rules.head_after_trump:
        yield (
            f"In following, you must beat the best card of that suit if you can{partner}."
            " This holds when the trick has been trumped, too."
        )
    else:
        yield (
            f"In following, you must beat the best card if you can{partner}."
            " Once a trick has been trumped, any card of the suit led will do."
        )
    yield "If you cannot follow, you must trump if you can, and beat any trump played if you can."
    yield "Table talk is allowed." if rules.table_talk else "Remarks wait until the hand is over."


def _scoring(rules: Rules) -> Iterator[str]:
    side, bidder, worth = _side(rules), _bidder(rules), CARD_POINTS[rules.counters]
    counters = "; ".join(
        f"{_points(rules, points)} for each {_either([_RANKS[card] for card in cards])}"
        for points, cards in groupby(_RANKS, worth.__getitem__)
        if points
    )
    bonus, in_all = _points(rules, last_trick_bonus(rules)), _points(rules, all_trick_points(rules))
    yield f"Counters won in tricks score {counters}. The last trick adds {bonus}, making {in_all}."
    yield f"A {side} scores meld and tricks. If these fall short of the bid, the {bidder} is set."
    if rules.set_penalty == "minus_bid":
        yield f"A {side} that is set scores no meld or tricks, and loses the amount of the bid."
    else:
        yield (
            f"A {side} that is set scores nothing, and {_others(rules)} adds the amount of the bid."
        )
    yield {
        "always": f"A {side} does not need to win a trick to keep meld.",
        "counter_when_set": f"When the bid is set in play, a defending {side} that won no counter"
        " scores no meld or tricks.",
        "counter": f"When a hand is played out, a {side} must win a counter to keep any meld.",
        "trick": f"When a hand is played out, a {side} must win a trick to keep any meld.",
        "minimum": f"When a hand is played out, a {side} with less than"
        f" {_at_least(rules, rules.save_minimum)} in tricks scores no meld or tricks.",
    }[rules.save_meld]
    if figure(rules, rules.round_to) > 1:
        yield (
            f"Once the bid has been tested, a hand's scores are rounded to the nearest"
            f" {_points(rules, rules.round_to)}, halves upward."
        )
    if rules.scale == "tens":
        yield "Figures are written without their last zero, here and on the score sheet."


def _reneges(rules: Rules, online: bool) -> Iterator[str]:
    yield (
        "A card that breaks a rule of play is a renege. So is calling one when"
        " no opponent has reneged."
    )
    if online:
        yield "The table finds every renege when the hand ends, even if nobody called it."
    every_point = f"meld and all {_points(rules, all_trick_points(rules))} trick points"
    if rules.renege_penalty == "remaining_tricks":
        yield "The trick of the renege and all after it go to the other side."
    elif rules.players == 4:
        yield f"The side that reneges is set, whoever bid. The other side counts {every_point}."
    else:
        yield (
            f"The player who reneges is set, whoever bid. An innocent bidder counts {every_point},"
            " and an innocent defender only meld."
        )
    yield "Only the first renege in a hand is penalised."


def _winning(rules: Rules, tournament: Setup | None) -> Iterator[str]:
    best = "higher" if rules.players == 4 else "highest"
    thrown_in = rules.all_pass == "redeal" or rules.misdeal_nines
    if rules.hands:
        void = ", not counting any thrown in" if thrown_in else ""
        yield f"A game is {counted(rules.hands, 'hand')}{void}. The {best} total wins."
    else:
        yield f"The first {_side(rules)} to reach {_at_least(rules, rules.target)} wins."
        if rules.players == 4:
            yield "If both sides reach it in the same hand, the bidding side wins."
        else:
            yield (
                "If several reach it in one hand, the bidder wins if among them,"
                " or else the highest."
            )
    if thrown_in or not rules.hands:
        deals = counted(rules.hand_limit, "deal")
        yield f"If the game is not over after {deals}, the {best} total wins."
    if tournament is None:
        return
    if any(stage.round_seconds for stage in tournament.stages):
        yield (
            f"When time is called, finish the hand. Then the {best} total wins, if nobody has yet."
        )
    ties_broken = any(stage.needs_winner for stage in tournament.stages)
    if ties_broken and tournament.play == "online" and rules.players == 4:
        yield (
            f"Where a match needs a winner and the totals are level, up to {EXTRA_HANDS} more hands"
            " are played. After that the better seed wins."
        )
