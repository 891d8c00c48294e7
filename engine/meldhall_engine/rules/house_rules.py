"""Every house rule: its default, its limits, its words, and what it cannot go with.

Validation, the API, the form, the text notation and the rules sheet are all made from this file.
To add a rule, give `Rules` a field with its description, and change the function that it bears on.

Games store `Rules` whole. A new rule must default to the behaviour from before it existed, and no
default may change, or stored games would be read differently. A client that is already installed
refuses a rule that it does not know, so a new one defaults to `UNSET`, which is never written.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from meldhall_engine.cards import CARDS, Card
from meldhall_engine.rules.description import HouseRule, house_rules_of
from meldhall_engine.sentences import OptionName, Sentence

Points = Annotated[int, Meta(ge=0, le=100_000)]
MeldValues = Annotated[tuple[Points, ...], Meta(min_length=1, max_length=4)]


class MeldTable(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What each meld is worth when held once, twice, and so on."""

    run: MeldValues = (150, 300)
    royal_marriage: MeldValues = (40, 80)
    marriage: MeldValues = (20, 40)
    dix: MeldValues = (10, 20)
    aces_around: MeldValues = (100, 200)
    kings_around: MeldValues = (80, 160)
    queens_around: MeldValues = (60, 120)
    jacks_around: MeldValues = (40, 80)
    pinochle: MeldValues = (40, 300)


# The rules sheet's sentences for those rules whose wording depends on other rules.


def _say_packet(rules: "Rules") -> Iterator[str]:
    uneven = " as far as that goes" if hand_size(rules) % rules.packet else ""
    widow = " Three more go face down, as the widow." if widow_size(rules) else ""
    yield "Each player gets {hand_size} cards, {packet} at a time" + f"{uneven}.{widow}"


def _say_bids(rules: "Rules") -> Iterator[str]:
    big = rules.big_bids_above
    steps = "{big_bid_step:step}" if 0 < big < rules.min_bid else "{bid_step:step}"
    if rules.min_bid <= big < rules.max_bid:
        steps += " up to {big_bids_above:points}, and above that {big_bid_step:step}"
    yield "Bids run from {min_bid:points} to {max_bid:points}. A bid is " + f"{steps}."


def _say_pass(rules: "Rules") -> Iterator[str]:
    if widow_size(rules):
        yield (
            "The bidder buries three cards. They cannot be melded, and count as"
            " the bidder's tricks."
        )
    elif rules.pass_cards:
        yield "Partner passes the bidder {pass_cards:card}, and gets as many back."
    else:
        yield "No cards are passed."


def _runs_and_marriages_score(rules: "Rules") -> bool:
    return any(rules.meld.run) and any(rules.meld.royal_marriage)


def _say_run_extras(rules: "Rules") -> Iterator[str]:
    if not _runs_and_marriages_score(rules):
        return
    if not rules.run_extras:
        yield "Beside a run, it takes both a spare king and a spare queen to make a marriage."
    elif rules.bigamous_marriages:
        yield "Beside a single run, a spare king or queen of trump is a royal marriage, once only."
    else:
        yield "Beside a single run, each spare king or queen of trump is a royal marriage."


def _say_run_adds_marriage(rules: "Rules") -> Iterator[str]:
    if _runs_and_marriages_score(rules):
        counts = "also count" if rules.run_adds_marriage else "do not also count"
        yield f"The king and queen in a run {counts} as a royal marriage."


def _say_must_beat(rules: "Rules") -> Iterator[str]:
    partner = ", even your partner's" if rules.players == 4 else ""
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


def _say_renege_penalty(rules: "Rules") -> Iterator[str]:
    if rules.renege_penalty == "remaining_tricks":
        yield "The trick of the renege and all after it go to the other side."
    elif rules.players == 4:
        yield (
            "The side that reneges is set, whoever bid. The other side counts meld and all"
            " {trick_points:points} trick points."
        )
    else:
        yield (
            "The player who reneges is set, whoever bid. An innocent bidder counts meld and all"
            " {trick_points:points} trick points, and an innocent defender only meld."
        )


def _say_rounding(rules: "Rules") -> Iterator[str]:
    if rules.round_to > (10 if rules.scale == "tens" else 1):
        yield (
            "Once the bid has been tested, a hand's scores are rounded to the nearest"
            " {round_to:points}, halves upward."
        )


def _say_save_minimum(rules: "Rules") -> Iterator[str]:
    if rules.save_meld == "minimum":
        yield (
            "A {side} with less than {save_minimum:at_least} in meld scores none of it."
            " A {bidder} with less is set without play."
        )


def _say_target(rules: "Rules") -> Iterator[str]:
    if rules.hands:
        return
    yield "The first {side} to reach {target:at_least} wins."
    if rules.players == 4:
        yield "If both sides reach it in the same hand, the bidding side wins."
    else:
        yield "If several reach it in one hand, the bidder wins if among them, or else the highest."


def _may_throw_in(rules: "Rules") -> bool:
    """Return whether a hand can be thrown in, because all pass or for a misdeal."""
    return rules.all_pass == "redeal" or rules.misdeal_nines > 0


def _say_hands(rules: "Rules") -> Iterator[str]:
    if rules.hands:
        void = ", not counting any thrown in" if _may_throw_in(rules) else ""
        yield "A game is {hands:hand}" + void + ". The {best} total wins."


def _say_hand_limit(rules: "Rules") -> Iterator[str]:
    if _may_throw_in(rules) or not rules.hands:
        yield "If the game is not over after {hand_limit:deal}, the {best} total wins."


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """Every option of a game, and the preset that they started from."""

    preset: str = "standard"

    players: Annotated[
        Literal[3, 4],
        HouseRule(
            help="Four play as two partnerships; three play alone, with a widow.",
            label="Three players",
            section=None,
            answers={3: "Yes", 4: "No"},
            sheet={3: "Three play, each alone.", 4: "Four play, and partners sit opposite."},
        ).meta,
    ] = 4
    deck: Annotated[
        Literal["single", "double"],
        HouseRule(
            help="Single is two of each card (48); double is four of each, without nines (80).",
            label="The deck",
            section=None,
            answers={"single": "Single", "double": "Double"},
            sheet={
                "single": "The deck has 48 cards: two each of the ace, ten, king, queen, jack and"
                " nine in every suit, which rank in that order.",
                "double": "The deck has 80 cards: four each of the ace, ten, king, queen and jack"
                " in every suit, which rank in that order.",
            },
        ).meta,
    ] = "single"
    first_dealer: Annotated[
        Literal["cut", "host"],
        HouseRule(
            help="The first dealer wins a cut, or the host may name one.",
            label="First dealer",
            section="The deal",
            answers={"cut": "Wins a cut", "host": "Is named by the host"},
            sheet={
                "cut": "Cut for the deal: the highest card deals."
                " The deal then passes to the left.",
                "host": "Unless the host names the first dealer, cut for the deal: the highest card"
                " deals. The deal then passes to the left.",
            },
            about_a_hand=False,
        ).meta,
    ] = "cut"
    packet: Annotated[
        Literal[3, 4],
        HouseRule(
            help="Cards are dealt this many at a time.",
            label="Cards dealt at a time",
            section="The deal",
            answers={3: "Three", 4: "Four"},
            sheet=_say_packet,
        ).meta,
    ] = 4
    misdeal_nines: Annotated[
        int,
        HouseRule(
            help="A player with this many nines may void the deal; 0 turns that off.",
            label="Nines for a misdeal",
            section="The deal",
            hint="5 or more; 0 for no misdeals.",
            limits=(0, 8),
            sheet="A player with at least {misdeal_nines} nines may show them at their first turn."
            " The same dealer then deals again.",
        ).meta,
    ] = 0

    min_bid: Annotated[
        int,
        HouseRule(
            help="The lowest bid.",
            label="Lowest bid",
            section="Bidding",
            limits=(1, 100_000),
            sheet=_say_bids,
        ).meta,
    ] = 250
    max_bid: Annotated[
        int,
        HouseRule(
            help="The highest bid.",
            label="Highest bid",
            section="Bidding",
            limits=(1, 100_000),
            sheet=None,
        ).meta,
    ] = 2000
    bid_step: Annotated[
        int,
        HouseRule(
            help="A bid is a multiple of this.",
            label="Bids go in steps of",
            section="Bidding",
            limits=(1, 1000),
            sheet=None,
        ).meta,
    ] = 10
    min_raise: Annotated[
        int,
        HouseRule(
            help="A bid tops the last by at least this.",
            label="Smallest raise",
            section="Bidding",
            limits=(1, 1000),
            sheet="Each bid must top the last by at least {min_raise:at_least}.",
        ).meta,
    ] = 10
    big_bids_above: Annotated[
        int,
        HouseRule(
            help="Bids above this go by big_bid_step instead; 0 turns that off.",
            label="Big bids start above",
            section="Bidding",
            hint="0 if all bids are alike.",
            limits=(0, 100_000),
            sheet=None,
        ).meta,
    ] = 0
    big_bid_step: Annotated[
        int,
        HouseRule(
            help="A bid above big_bids_above is a multiple of this.",
            label="Big bids go in steps of",
            section="Bidding",
            limits=(1, 1000),
            sheet=None,
        ).meta,
    ] = 5
    all_pass: Annotated[
        Literal["dealer_stuck", "redeal"],
        HouseRule(
            help="With no bid, the dealer is stuck with the contract, or the next dealer deals.",
            label="If nobody bids",
            section="Bidding",
            answers={"dealer_stuck": "The dealer is stuck", "redeal": "Deal again"},
            sheet={
                "dealer_stuck": "If nobody else bids, the dealer must take the bid at"
                " {stuck_at:points}.",
                "redeal": "If nobody bids, the hand is thrown in and the next player deals.",
            },
        ).meta,
    ] = "dealer_stuck"
    stuck_bid: (
        Annotated[
            int,
            HouseRule(
                help="A stuck dealer's bid, if it is below min_bid; 0 turns that off.",
                label="A stuck dealer's bid",
                section="Bidding",
                hint="0 for the lowest bid.",
                limits=(0, 100_000),
                sheet=None,
            ).meta,
        ]
        | UnsetType
    ) = UNSET
    bid_or_bunch: Annotated[
        bool,
        HouseRule(
            help="Before any bid, a player may say bunch: a pass unless somebody then bids.",
            label="A player may say “bid or bunch”",
            section="Bidding",
            sheet="Until there is a bid, a player may say “bunch”, and stays in if somebody then"
            " bids.",
        ).meta,
    ] = False
    trump_needs_marriage: Annotated[
        bool,
        HouseRule(
            help="Trump must be a suit in which the bidder holds a marriage.",
            label="Naming trump takes a marriage in it",
            section="Bidding",
            sheet="It must be a suit in which the bidder holds a marriage. A bidder with none is"
            " set without play, and {others} counts meld with no trump.",
        ).meta,
    ] = False
    pass_cards: Annotated[
        int,
        HouseRule(
            help="The bidder's partner passes this many cards and gets as many back.",
            label="Cards that partners pass",
            section="Bidding",
            limits=(0, 100),
            sheet=_say_pass,
        ).meta,
    ] = 4

    meld: Annotated[
        MeldTable,
        HouseRule(
            help="What each meld is worth, once and in multiples.",
            label="What a meld is worth",
            section=None,
            sheet=None,
        ).meta,
    ] = MeldTable()
    bigamous_marriages: Annotated[
        bool,
        HouseRule(
            help="K K Q or K Q Q of a suit counts as two marriages.",
            label="King, king, queen is two marriages",
            section="Meld",
            sheet="In a suit with no run, two kings and a queen, or a king and two queens, are two"
            " marriages.",
        ).meta,
    ] = False
    run_extras: Annotated[
        bool,
        HouseRule(
            help="Beside a single run, each spare king or queen of trump is a royal marriage.",
            label="A spare king or queen with a run scores",
            section="Meld",
            sheet=_say_run_extras,
        ).meta,
    ] = False
    run_adds_marriage: Annotated[
        bool,
        HouseRule(
            help="The king and queen inside a run also count as a royal marriage.",
            label="The marriage inside a run scores too",
            section="Meld",
            sheet=_say_run_adds_marriage,
        ).meta,
    ] = False
    go_set: Annotated[
        bool,
        HouseRule(
            help="After the meld, the bidder may concede instead of leading.",
            label="The bidder may give up after the meld",
            section="Meld",
            sheet="After the meld, the bidder may go set instead of leading."
            " No tricks are played, and {others} counts meld.",
        ).meta,
    ] = False

    must_beat: Annotated[
        Literal["always", "trump_only"],
        HouseRule(
            help="A player must beat the best card if able: in every suit, or only in trump.",
            label="Beat the trick if able",
            section="Play",
            answers={"always": "In any suit", "trump_only": "Only in trump"},
            sheet=_say_must_beat,
        ).meta,
    ] = "always"
    head_after_trump: Annotated[
        bool,
        HouseRule(
            help="A player must go higher in the suit led even when the trick is trumped.",
            label="Go higher even after a trump",
            section="Play",
            sheet=None,
        ).meta,
    ] = False
    renege_penalty: Annotated[
        Literal["remaining_tricks", "set"],
        HouseRule(
            help="A renege gives that trick and the rest to the other side, or sets the offenders.",
            label="A renege",
            section="Play",
            answers={"remaining_tricks": "Loses the tricks left", "set": "Sets the offenders"},
            sheet=_say_renege_penalty,
        ).meta,
    ] = "remaining_tricks"
    table_talk: Annotated[
        bool,
        HouseRule(
            help="Remarks are heard at once; otherwise they are held until the hand is over.",
            label="Table talk is allowed",
            section="Play",
            sheet={True: "Table talk is allowed.", False: "Remarks wait until the hand is over."},
            about_a_hand=False,
        ).meta,
    ] = False

    counters: Annotated[
        Literal["simple", "old", "fives", "ones"],
        HouseRule(
            help="What cards won in tricks are worth: simple (A, T, K 10 each), old (11, 10, 4, 3,"
            " 2), fives (A, T 10; K, Q 5) or ones (A, T, K 1 each, and 2 for the last trick).",
            label="Cards won in tricks",
            section="Scoring",
            answers={
                "simple": "Ace, ten, king: 10 each",
                "old": "11, 10, 4, 3, 2",
                "fives": "Ace, ten 10; king, queen 5",
                "ones": "Ace, ten, king: 1 each",
            },
            sheet="Counters won in tricks score {counter_values}."
            " The last trick adds {last_trick:points}, making {trick_points:points}.",
        ).meta,
    ] = "simple"
    round_to: Annotated[
        int,
        HouseRule(
            help="A hand's totals are rounded to this, after the bid is tested.",
            label="Round a hand's totals to",
            section="Scoring",
            limits=(1, 100),
            sheet=_say_rounding,
        ).meta,
    ] = 1
    set_penalty: Annotated[
        Literal["minus_bid", "bid_to_opponents"],
        HouseRule(
            help="Set bidders lose the bid, or score nothing while their opponents add it.",
            label="When the bidders are set",
            section="Scoring",
            answers={"minus_bid": "They lose the bid", "bid_to_opponents": "Opponents add the bid"},
            sheet={
                "minus_bid": "A {side} that is set scores no meld or tricks, and loses the amount"
                " of the bid.",
                "bid_to_opponents": "A {side} that is set scores nothing, and {others} adds the"
                " amount of the bid.",
            },
        ).meta,
    ] = "minus_bid"
    save_meld: Annotated[
        Literal["always", "counter_when_set", "counter", "trick", "minimum"],
        HouseRule(
            help="What a side must take to keep its meld: nothing, a counter when defending a set"
            " bid, a counter, a trick, or save_minimum in both meld and tricks.",
            label="To keep its meld, a side needs",
            section="Scoring",
            answers={
                "always": "Nothing",
                "counter_when_set": "A counter, against a set bid",
                "counter": "A counter",
                "trick": "A trick",
                "minimum": "The minimum",
            },
            sheet={
                "always": "A {side} does not need to win a trick to keep meld.",
                "counter_when_set": "When the bid is set in play, a defending {side} that won no"
                " counter scores no meld or tricks.",
                "counter": "When a hand is played out, a {side} must win a counter to keep any"
                " meld.",
                "trick": "When a hand is played out, a {side} must win a trick to keep any meld.",
                "minimum": "When a hand is played out, a {side} with less than"
                " {save_minimum:at_least} in tricks scores no meld or tricks.",
            },
        ).meta,
    ] = "counter_when_set"
    save_minimum: Annotated[
        int,
        HouseRule(
            help="The meld and trick points needed when save_meld is minimum.",
            label="The minimum to keep meld",
            section="Scoring",
            limits=(0, 1000),
            sheet=_say_save_minimum,
        ).meta,
    ] = 20
    target: Annotated[
        int,
        HouseRule(
            help="The score that ends the game.",
            label="Score that ends a game",
            section="Scoring",
            hint="If the hands are not counted.",
            limits=(1, 100_000),
            sheet=_say_target,
            about_a_hand=False,
        ).meta,
    ] = 1500
    hands: Annotated[
        int,
        HouseRule(
            help="The game is exactly this many scored hands; 0 plays to the target.",
            label="Hands in a game",
            section=None,
            hint="Blank to play to the winning score.",
            limits=(0, 200),
            sheet=_say_hands,
            about_a_hand=False,
        ).meta,
    ] = 0
    hand_limit: Annotated[
        int,
        HouseRule(
            help="After this many deals the higher total wins, so every game ends.",
            label="Most deals in a game",
            section="Scoring",
            limits=(1, 200),
            sheet=_say_hand_limit,
            about_a_hand=False,
        ).meta,
    ] = 60
    scale: Annotated[
        Literal["full", "tens"],
        HouseRule(
            help="With tens, people read and type figures without the last zero.",
            label="Scores are written",
            section="Scoring",
            answers={"full": "In full", "tens": "Without the last zero"},
            sheet={
                "tens": "Figures are written without their last zero, here and on the score sheet."
            },
        ).meta,
    ] = "full"


HOUSE_RULES = house_rules_of(Rules)


def conflicts(rules: Rules) -> Iterator[Sentence]:
    """Say which of these rules cannot go together, and why."""

    def shown(name: str) -> OptionName:
        return OptionName(name, getattr(rules, name))

    def clash(first: str, second: str, why: str) -> Sentence:
        return Sentence(shown(first), " cannot go with ", shown(second), f": {why}.")

    if rules.min_bid > rules.max_bid:
        yield clash("min_bid", "max_bid", "no bid would be possible")
    step = "big_bid_step" if 0 < rules.big_bids_above < rules.min_bid else "bid_step"
    if rules.min_bid % getattr(rules, step):
        yield clash("min_bid", step, "it is not a multiple")
    if rules.stuck_bid and rules.stuck_bid > rules.min_bid:
        yield clash("stuck_bid", "min_bid", "a stuck dealer bids no more than the lowest bid")
    if rules.stuck_bid and rules.all_pass == "redeal":
        yield clash("stuck_bid", "all_pass", "the dealer is never stuck")
    if rules.pass_cards > hand_size(rules):
        yield clash("pass_cards", "deck", f"a hand has only {hand_size(rules)} cards")
    if 0 < rules.misdeal_nines < 5:
        yield Sentence(OptionName("misdeal_nines"), " is 0 (off) or at least 5.")
    if rules.misdeal_nines and rules.deck == "double":
        yield clash("misdeal_nines", "deck", "that deck has no nines")
    if rules.hands > rules.hand_limit:
        yield clash("hands", "hand_limit", "the game would stop short")
    if rules.head_after_trump and rules.must_beat == "trump_only":
        yield clash("head_after_trump", "must_beat", "a side suit would only need following")
    if rules.players == 3:
        if rules.deck == "double":
            yield clash("players", "deck", "three hands are dealt from a single deck")
        if rules.pass_cards:
            yield clash("players", "pass_cards", "the bidder has no partner")
        if rules.renege_penalty == "remaining_tricks":
            yield clash("players", "renege_penalty", "there is no one side to get the tricks")

    table = asdict(rules.meld)
    copies = deck_of(rules).count("AS")
    if short := [name for name, values in table.items() if len(values) < copies]:
        yield Sentence(shown("deck"), f" needs {copies} values in meld for {', '.join(short)}.")
    for name, values in table.items():
        if sorted(values) != list(values):
            why = f" cannot be worth less when it is held more often: {values}."
            yield Sentence("The meld ", OptionName(name), why)

    if rules.scale == "tens":
        if rules.counters != "simple":
            yield clash("scale", "counters", "not every score would end in zero")
        if rules.bid_step % 10:
            yield clash("scale", "bid_step", "not every bid would end in zero")
        if rules.stuck_bid and rules.stuck_bid % 10:
            yield clash("scale", "stuck_bid", "not every bid would end in zero")
        if rules.big_bids_above and rules.big_bid_step % 10:
            yield clash("scale", "big_bid_step", "not every bid would end in zero")
        if rules.round_to != 1 and rules.round_to % 10:
            yield clash("scale", "round_to", "not every score would end in zero")
        if any(value % 10 for values in table.values() for value in values):
            yield Sentence(shown("scale"), " needs every value in meld to end in zero.")


_DECKS: dict[str, tuple[Card, ...]] = {
    "single": tuple(card for card in CARDS for _ in range(2)),
    "double": tuple(card for card in CARDS if card[0] != "9" for _ in range(4)),
}


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return _DECKS[rules.deck]


def widow_size(rules: Rules) -> int:
    return 3 if rules.players == 3 else 0


def hand_size(rules: Rules) -> int:
    return (len(deck_of(rules)) - widow_size(rules)) // rules.players
