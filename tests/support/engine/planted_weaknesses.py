"""Bots with one weakness each, and their matches against their whole selves."""

from collections import Counter
from functools import partial

from meldhall_api.cli.bots.match_loading import review_mirrored_games
from meldhall_api.local_match.contenders import HouseBot
from meldhall_api.local_match.rounds import MatchPlan, play_round
from meldhall_engine.bots import random, steady
from meldhall_engine.comparison.report import ReportTally
from meldhall_engine.comparison.saved_games import group_games_by_deal
from meldhall_engine.comparison.statistics import MatchStatistics
from meldhall_engine.decisions import read_hands
from meldhall_engine.moves import Bid, Give, NameTrump, Pass
from meldhall_engine.playouts import Policy
from meldhall_engine.simulation import Simulation
from meldhall_engine.text.notation import parse_rules


def never_bids(view, rng):
    return Pass() if view.phase == "auction" else None


def overbids(view, rng):
    if view.bid_range and view.bid_range.min <= view.rules.min_bid * 1.4:
        return Bid(view.bid_range.min)
    return None


def names_shortest_suit(view, rng):
    suits = [move for move in view.legal if isinstance(move, NameTrump)]
    lengths = Counter(card[1] for card in view.hand)
    return min(suits, key=lambda move: lengths[move.suit], default=None)


def names_one_trump_in_three_at_random(view, rng):
    suits = [move for move in view.legal if isinstance(move, NameTrump)]
    return rng.choice(suits) if suits and rng.random() < 1 / 3 else None


def gives_one_packet_in_three_at_random(view, rng):
    return random.choose(view, rng) if view.give_count and rng.random() < 1 / 3 else None


def never_passes_trump(view, rng):
    if view.phase != "pass":
        return None
    cards = sorted(view.hand, key=lambda card: (card[1] == view.trump, "ATKQJ9".index(card[0])))
    return Give(tuple(cards[: view.give_count]))


def plays_one_card_in_three_at_random(view, rng):
    return random.choose(view, rng) if view.phase == "play" and rng.random() < 1 / 3 else None


def follows_with_its_highest_card(view, rng):
    return min(view.legal, key=lambda move: "ATKQJ9".index(move.card[0])) if view.trick else None


WEAKNESSES = {
    never_bids: "bidding",
    overbids: "bidding",
    names_shortest_suit: "trump",
    names_one_trump_in_three_at_random: "trump",
    gives_one_packet_in_three_at_random: "passing",
    never_passes_trump: "passing",
    plays_one_card_in_three_at_random: "play",
    follows_with_its_highest_card: "play",
}


def weakened(base, weaknesses, view, rng):
    moves = (weakness(view, rng) for weakness in weaknesses)
    return next(filter(None, moves), None) or base(view, rng)


def quick(view, rng):
    """The playout policy as a bot: stronger than `steady`, and unlike it in every phase."""
    sim, policy = Simulation.sample(view, rng), Policy(view.rules)
    start, actions = sim.copy(), []
    for _ in range(view.give_count or 1):
        actions.append(policy.choose(sim))
        sim.step(actions[-1])
    return start.move_of(*actions)


def match_with(*weaknesses, hands, seed=1, rules="standard", base=steady.choose, report=True):
    """Play a weakened bot against its whole self. Give the tallies, and the saved games."""
    plan = MatchPlan(("weak", "whole"), parse_rules(rules), seed, not report, "whole")
    bots = HouseBot("weak", partial(weakened, base, weaknesses)), HouseBot("whole", base)
    points, tally, saved = MatchStatistics(), ReportTally(0), b""
    while points.hands < hands:
        (played,) = play_round(plan, bots, bots[1] if report else None, points.sets + 1)
        points.add(played.outcomes)
        saved += played.saved
        if report:
            tally.add(played.review)
    return points, tally.report() if report else None, saved.decode().splitlines()


def report_on_file(lines, stand_in=steady.choose):
    tally = ReportTally(0)
    for games in group_games_by_deal(read_hands(lines), "weak"):
        tally.add(review_mirrored_games(games, "weak", HouseBot("stand-in", stand_in), 0))
    return tally.report()
