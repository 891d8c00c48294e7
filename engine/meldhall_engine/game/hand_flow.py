"""The steps of a hand that are nobody's move: dealing, showing the meld, scoring and opening it."""

from meldhall_engine.core.seats import LEFT_OF, SEATS, SIDE_OF, Seat, Side
from meldhall_engine.deal import deal, shared_hand_secret
from meldhall_engine.game import events as ev
from meldhall_engine.game.ending import game_end
from meldhall_engine.game.evolve import evolve, fold
from meldhall_engine.game.legal import trump_choices
from meldhall_engine.game.state import Game
from meldhall_engine.hand.auction import final_contract
from meldhall_engine.hand.reneges import RecalledTrick, Renege, find_reneges, reneges_after_call
from meldhall_engine.hand.scoring import (
    Offence,
    Unplayed,
    meld_by_side,
    score_hand,
    score_unplayed,
)
from meldhall_engine.hand.settlement import meld_is_short
from meldhall_engine.meld import MeldCount, meld_of


def start_hand(game: Game, dealer: Seat, secret: str) -> list[ev.Event]:
    """Deal from the secret committed earlier, and commit to `secret` for the hand after."""
    number = game.hand.number + 1
    if game.shared_secret is not None:
        secret = shared_hand_secret(game.shared_secret, number + 1)
    hands, widow = deal(game.rules, dealer, game.secrets[number], game.entropy)
    events: list[ev.Event] = [
        ev.HandStarted(number, dealer, ev.RULES_REVISION),
        ev.SecretCommitted(number + 1, secret),
    ]
    events += [ev.CardsDealt(number, seat, cards) for seat, cards in hands.items()]
    if widow:
        events.append(ev.CardsDealt(number, None, widow))
    return events


def close_auction(game: Game, secret: str) -> list[ev.Event]:
    """Award the contract and any widow, or throw the hand in if nobody bid."""
    contract = final_contract(game.rules, game.hand.dealer, game.hand.calls)
    if contract is None:
        return void_hand(game, "no_bid", secret)
    events: list[ev.Event] = [ev.AuctionWon(contract.seat, contract.amount)]
    if game.hand.widow:
        events.append(ev.WidowTaken(contract.seat, game.hand.widow))
    game = fold(game, events)
    if not trump_choices(game, contract.seat):
        events += set_without_play(game, "no_marriage", secret)
    return events


def show_meld(game: Game, secret: str) -> list[ev.Event]:
    """Show every hand's meld, and set the bidders if theirs is under the minimum."""
    shown = ev.MeldShown(_count_melds(game))
    if game.rules.save_meld != "minimum":
        return [shown]
    game = evolve(game, shown)
    bidders = SIDE_OF[game.rules.players][game.leader]
    if meld_is_short(game.rules, _meld_points(game)[bidders]):
        return [shown, *set_without_play(game, "short_meld", secret)]
    return [shown]


def set_without_play(game: Game, why: Unplayed, secret: str) -> list[ev.Event]:
    assert game.hand.contract is not None
    score = score_unplayed(game.rules, game.hand.contract, _meld_points(game), why)
    return _close_hand(game, [ev.HandScored(game.hand.number, score.outcome, score.sides)], secret)


def score_play(game: Game, secret: str, caller: Seat | None = None) -> list[ev.Event]:
    """Score a hand whose tricks are all played, or that `caller` stopped by calling a renege."""
    hand = game.hand
    reneges = _find_reneges(game)
    if caller:
        reneges = reneges_after_call(game.rules, reneges, caller, len(game.tricks) + 1)
    score = score_hand(
        game.rules,
        hand.terms[0],
        _meld_points(game),
        game.tricks,
        buried=hand.packets[0].cards if hand.widow else (),
        offence=Offence(reneges[0].seat, reneges[0].trick) if reneges else None,
    )
    found = [ev.RenegeFound(hand.number, renege) for renege in reneges]
    scored = ev.HandScored(hand.number, score.outcome, score.sides)
    return _close_hand(game, [*found, scored], secret)


def void_hand(game: Game, reason: ev.Voided, secret: str) -> list[ev.Event]:
    """End the hand with no score."""
    return _close_hand(game, [ev.HandVoided(game.hand.number, reason)], secret)


def end_game_mid_hand(
    game: Game, reason: ev.Voided, forfeited_by: Seat | None = None
) -> list[ev.Event]:
    """End the game in mid-hand, so no secret is needed. The hand is opened, and not scored."""
    found = [ev.RenegeFound(game.hand.number, renege) for renege in _find_reneges(game)]
    return _close_hand(game, [*found, ev.HandVoided(game.hand.number, reason, forfeited_by)], "")


def _close_hand(game: Game, events: list[ev.Event], secret: str) -> list[ev.Event]:
    """Open a finished hand to everybody, then end the game or deal the next."""
    events = [*events, ev.HandOpened(game.hand.number, game.secrets[game.hand.number])]
    game = fold(game, events)
    if end := game_end(game):
        return [*events, end]
    dealer = game.hand.dealer
    # A misdeal may be called in only one of two twins, and their dealers must stay in step.
    if game.sheet[-1].outcome != "misdeal" or game.setup.twin:
        dealer = LEFT_OF[game.rules.players][dealer]
    return events + start_hand(game, dealer, secret)


def _count_melds(game: Game) -> dict[Seat, MeldCount]:
    rules, trump = game.rules, game.hand.trump
    return {seat: meld_of(rules, trump, game.holdings[seat]) for seat in SEATS[rules.players]}


def _meld_points(game: Game) -> dict[Side, int]:
    melds = game.hand.melds or _count_melds(game)
    return meld_by_side(game.rules, {seat: meld.total for seat, meld in melds.items()})


def _find_reneges(game: Game) -> list[Renege]:
    if game.setup.enforcement == "strict" or not game.play_has_begun:
        return []
    rounds = [RecalledTrick(trick.leader, trick.cards) for trick in game.tricks]
    rounds.append(RecalledTrick(game.leader, game.trick))
    return find_reneges(game.rules, game.hand.terms[1], rounds, game.holdings)
