"""What the screen found, in sentences, for the command and the page alike."""

from collections.abc import Iterator

from meldhall_engine.cards import SUIT_NAMES
from meldhall_engine.core.seats import SEAT_NAMES
from meldhall_engine.decisions import PlayedHand
from meldhall_engine.decisions.display import ShownDecision
from meldhall_engine.moves import Bid, Give, NameTrump, Play
from meldhall_engine.screen.report_lines import ScreenLine, TellingDecision
from meldhall_engine.text.notation import counted, list_in_words

CAUTION = (
    "A flag is a reason to look at the hands, and proves nothing. The line was drawn by measuring"
    " bots, and no people were measured."
)
NO_CLEARANCE = (
    "The lack of a flag clears nobody. It takes dozens of hands to notice the plainest cheat, and"
    " some ways of cheating are never noticed."
)
KIND_NAMES = {
    "calls": "first calls",
    "packets": "trump and passing",
    "cards": "card play",
    "tricks": "play to single tricks",
    "together": "all decisions",
}


def who_in_words(line: ScreenLine) -> str:
    if line.throwing:
        return f"{line.names[0]} against {line.throwing.name}"
    if line.about == "player":
        return f"{line.names[0]}, with any partner"
    return list_in_words(line.names) if line.names else line.side


def flag_reasons(line: ScreenLine) -> Iterator[str]:
    """Say what lies behind a flag."""
    if throwing := line.throwing:
        yield (
            f"In {counted(line.hands, 'hand')} against {throwing.name}, the cards that"
            f" {line.names[0]} chose gave up {throwing.wasted:.0%} of the points at stake, as far"
            " as the seat could tell. Against others, they gave up"
            f" {throwing.wasted_otherwise:.0%}."
        )
        return
    kind, fit = max(line.evidence.items(), key=lambda each: each[1].beyond)
    yield (
        f"Over {counted(line.hands, 'hand')}, these choices suited the cards that the player could"
        f" not see. In {KIND_NAMES[kind]} the fit is {fit.average:.2f} a hand, where the best"
        f" honest bots have {fit.honest:.2f}: {fit.beyond:.1f} standard errors beyond them."
    )
    if len(line.fits) > 1:
        fits = (f"{n:.2f} for {who}" for who, n in zip(line.names, line.fits, strict=True))
        yield (
            f"By player, the fit in all decisions is {list_in_words(fits)}."
            " One partner alone can raise a partnership's flag."
        )


def unmeasured_rules_warning(line: ScreenLine) -> str:
    return (
        f"Honest play was not measured under the rules of {counted(line.unmeasured, 'hand')},"
        " so at most the first calls count there."
    )


def choice_in_words(decision: TellingDecision) -> str:
    seat, move = SEAT_NAMES[decision.seat], decision.move
    match move:
        case Play():
            return f"{seat} plays {move.card} to trick {decision.trick}"
        case Give():
            return f"{seat} gives {' '.join(move.cards)}"
        case NameTrump():
            return f"{seat} names {SUIT_NAMES[move.suit]}s"
    return f"{seat} {'bids' if isinstance(move, Bid) else 'passes'}"


def worth_in_words(line: ScreenLine, decision: TellingDecision) -> str:
    if line.throwing:
        return f"By what the seat knew, the best card was worth {decision.waste:.0f} points more."
    return (
        f"Against the other choices, it is worth {decision.here:+.0f} points in the true deal, and"
        f" {decision.elsewhere:+.0f} in other deals that fit what the seat knew."
    )


def decision_to_show(
    line: ScreenLine, decision: TellingDecision, hand: PlayedHand
) -> ShownDecision:
    """Pair a flagged decision with its hand, and a note of what it was worth."""
    return ShownDecision(hand, decision.place, notes=(worth_in_words(line, decision),))
