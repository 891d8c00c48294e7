"""The sampler, against counts of shuffles that are made without it."""

from collections import Counter
from itertools import combinations, product
from math import comb, prod
from random import Random

import pytest
from msgspec.structs import replace
from scipy.stats import chi2_contingency, chisquare

from meldhall_engine import moves
from meldhall_engine.cards import PLACE, in_order
from meldhall_engine.core.seats import CLOCKWISE_FROM, PARTNER, SEATS
from meldhall_engine.game import view
from meldhall_engine.meld import count_meld
from meldhall_engine.presets import choose_rules
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import deck_of
from meldhall_engine.simulation import GO_SET, MISDEAL, PASS, TRUMP, Simulation, dealing
from tests.support.engine.agreement import RULE_SETS, random_action
from tests.support.engine.games import Table
from tests.support.engine.rules_oracle import why_illegal

STANDARD = choose_rules()


def played_until(rules, rng, stop):
    while True:
        hand = Simulation.deal(rules, rng)
        while not hand.is_over():
            if stop(hand):
                return hand
            if (action := random_action(hand, rng)) not in (GO_SET, MISDEAL):
                hand.apply(action)


def plays_in(seen):
    rounds = [(trick.leader, trick.cards) for trick in seen.tricks] + [(seen.leader, seen.trick)]
    for leader, cards in rounds:
        for place, card in enumerate(cards):
            yield CLOCKWISE_FROM[seen.rules.players][leader][place], cards[:place], card


def layouts(cards, sizes):
    if not sizes:
        yield ()
        return
    for share in sorted(set(combinations(cards, sizes[0]))):
        rest = in_order((Counter(cards) - Counter(share)).elements())
        yield from ((share, *others) for others in layouts(rest, sizes[1:]))


def shuffles_of(hands):
    """Count the ways of dealing numbered copies of each card that give these hands."""
    total = 1
    for card in set().union(*hands):
        wanted = [place for place, hand in enumerate(hands) for _ in range(hand[card])]
        owners = product(range(len(hands)), repeat=len(wanted))
        total *= sum(sorted(each) == wanted for each in owners)
    return total


def shuffles_that_fit(seen, others, layout):
    """Wind the hands back to the deal, and give 0 if anything seen could not have happened."""
    rules, bidder = seen.rules, seen.contract.seat
    hands = {seat: Counter(cards) for seat, cards in zip(others, layout, strict=False)}
    for seat, before, card in reversed(list(plays_in(seen))):
        if seat in hands:
            hands[seat][card] += 1
            if why_illegal(rules, seen.trump, before, list(hands[seat].elements()), card):
                return 0
    if any(count_meld(rules, seen.trump, hands[s].elements()) != seen.melds[s] for s in others):
        return 0
    burials = 1
    if seen.widow and seen.seat != bidder:
        buried = Counter(layout[-1])
        hands[bidder] += buried
        burials = prod(comb(hands[bidder][card], times) for card, times in buried.items())
        hands[bidder].subtract(seen.widow)
    elif seen.got:
        partner = hands[PARTNER[seen.seat]]
        if seen.seat == bidder and Counter(seen.gave) - partner:
            return 0
        partner.update(seen.got)
        partner.subtract(seen.gave)
    if any(count < 0 for hand in hands.values() for count in hand.values()):
        return 0
    return burials * shuffles_of([+hand for hand in hands.values()])


def layout_of(drawn, others, with_buried):
    return (*map(drawn.hand, others), *[drawn.buried.cards()] * with_buried)


@pytest.mark.slow
@pytest.mark.parametrize("joining", [True, False], ids=["joined", "rejected"])
@pytest.mark.parametrize("name", ["standard", "odd meld", "auction", "double with pass"])
def test_endings_are_drawn_as_often_as_enumeration_says(name, joining, monkeypatch):
    if not joining:
        monkeypatch.setattr(dealing, "_MOST_WAYS", 0)
        monkeypatch.setattr(dealing, "_MOST_WAYS_FOR_A_PAIR", 0)
    rules, rng = RULE_SETS[name], Random(f"{name} {joining}")
    observed, expected, ruled_out, uneven = [], [], 0, 0
    while len(observed) < 40:
        hand = played_until(rules, rng, lambda hand: (hand.tricks_left, hand.in_trick) == (3, 2))
        for seat in SEATS[rules.players]:
            seen = hand.view(seat)
            others = [other for other in SEATS[rules.players] if other != seat]
            with_buried = bool(seen.widow) and seat != seen.contract.seat
            true = layout_of(hand, others, with_buried)
            every = list(layouts(in_order(sum(true, ())), [len(cards) for cards in true]))
            weights = {each: shuffles_that_fit(seen, others, each) for each in every}
            weights = {each: weight for each, weight in weights.items() if weight}
            assert true in weights
            ruled_out += len(every) - len(weights)
            uneven += len(set(weights.values())) > 1
            total = sum(weights.values())
            draws = min(600, 12 * total // min(weights.values()))
            sampler = hand.sampler_for(seat) if rng.random() < 0.5 else Simulation.sampler(seen)
            drawn = Counter(layout_of(sampler.draw(rng), others, with_buried) for _ in range(draws))
            assert set(drawn) <= set(weights)
            if len(weights) > 1:
                observed += [drawn[each] for each in weights]
                expected += [draws * weight / total for weight in weights.values()]
    assert ruled_out
    assert uneven
    assert chisquare(observed, expected).pvalue > 0.001


def test_before_any_call_the_chances_are_a_shuffles():
    rng = Random(1)
    hand = played_until(STANDARD, rng, lambda hand: not hand.calls and "AS" not in hand.hand("N"))
    sampler = hand.sampler_for("N")
    aces = Counter(sampler.draw(rng).hand("S").count("AS") for _ in range(2100))
    # Two aces among 36 places, 12 of them South's: 24·23, 2·12·24 and 12·11 in 36·35.
    assert chisquare([aces[0], aces[1], aces[2]], [920, 960, 220]).pvalue > 0.001


def test_a_lean_multiplies_the_chances():
    rng = Random(2)
    hand = played_until(STANDARD, rng, lambda hand: not hand.calls and "AS" not in hand.hand("N"))
    sampler = hand.sampler_for("N", {"S": [2] + [1] * 23})
    aces = Counter(sampler.draw(rng).hand("S").count("AS") for _ in range(930))
    # 552 : 576 : 132, times 1 : 2 : 4.
    assert chisquare([aces[0], aces[1], aces[2]], [230, 480, 220]).pvalue > 0.001
    with pytest.raises(Invalid, match="S needs 24 factors"):
        hand.sampler_for("N", {"S": [0] * 24})


@pytest.mark.slow
def test_at_the_first_lead_it_matches_shuffling_until_the_meld_fits():
    rules, rng = choose_rules(pass_cards=0), Random(3)
    hand = played_until(
        rules, rng, lambda h: h.phase == "play" and not any(h.shown(s).once for s in (1, 2, 3))
    )
    unseen = list((Counter(deck_of(rules)) - Counter(hand.hand("N"))).elements())
    trump, sampler = hand.view("N").trump, hand.sampler_for("N")

    def shape(east):
        return sum(card[0] == "K" for card in east) // 2, sum(card[0] == "Q" for card in east) // 2

    shuffled = Counter()
    while shuffled.total() < 400:
        rng.shuffle(unseen)
        if not any(count_meld(rules, trump, unseen[n : n + 12]).total for n in (0, 12, 24)):
            shuffled[shape(unseen[:12])] += 1
    drawn = Counter(shape(sampler.draw(rng).hand("E")) for _ in range(1000))
    common = [each for each in drawn if drawn[each] > 20]
    table = [[counts[each] for each in common] for counts in (shuffled, drawn)]
    assert len(common) > 2
    assert chi2_contingency(table).pvalue > 0.001


@pytest.mark.slow
@pytest.mark.parametrize("name", RULE_SETS)
def test_a_sample_is_a_hand_that_could_have_been_played_and_owes_nothing_to_unseen_cards(name):
    rules, rng = RULE_SETS[name], Random(name)
    seats = SEATS[rules.players]
    at_lead = played_until(rules, rng, lambda hand: hand.phase == "play")
    hand, actions = redealt(at_lead), history(at_lead)[::-1]
    while not hand.is_over():
        if hand.phase != "play" or rng.random() < 0.1:
            seat = rng.choice(seats)
            drawn = hand.sampler_for(seat).draw(rng)
            assert drawn.view(seat) == hand.view(seat)
            replayed = redealt(drawn)
            for action in history(drawn):
                replayed.apply(action)
            assert [*map(replayed.view, seats)] == [*map(drawn.view, seats)]
            again = [each.sampler_for(seat).draw(Random(1)) for each in (hand, drawn)]
            assert [*map(again[0].view, seats)] == [*map(again[1].view, seats)]
        hand.apply(actions.pop() if actions else min(hand.legal_actions()))


def redealt(hand):
    """Undo the play and the packets, and deal the cards as they must have been."""
    seats = SEATS[hand.players]
    dealt = {}
    for number, seat in enumerate(seats):
        seen = hand.view(seat)
        cards = Counter(seen.hand) + Counter(seen.gave)
        cards.update(card for player, _, card in plays_in(seen) if player == seat)
        cards.subtract((*seen.got, *(seen.widow if number == hand.bidder else ())))
        dealt[seat] = cards.elements()
    return Simulation.from_hands(hand.rules, dealt, seats[hand.dealer])


def history(hand):
    calls, actions = redealt(hand), []
    for _, action, amount in hand.calls:
        actions += calls.actions_of(moves.Bid(amount)) if amount else [action]
        calls.apply(actions[-1])
    actions += [TRUMP + hand.suit] if hand.trump else []
    for packet in (hand.passed, hand.returned, hand.buried):
        actions += [PLACE[card] for card in packet.cards()]
    return actions + [play % 24 for play in hand.plays]


@pytest.mark.parametrize("phase", ["auction", "pass", "return", "play"])
def test_a_partners_hand_can_be_held_fixed(phase):
    rng = Random(phase)
    hand = played_until(STANDARD, rng, lambda hand: hand.phase == phase)
    hand.apply(PASS if phase == "auction" else hand.legal_actions()[0])
    for seat, left in ("NE", "ES"):
        sampler = hand.sampler_for_side(seat)
        drawn = [sampler.draw(rng) for _ in range(5)]
        assert all(each.view(PARTNER[seat]) == hand.view(PARTNER[seat]) for each in drawn)
        assert len({each.hand(left) for each in drawn}) > 1


def test_a_view_with_a_proven_renege_is_still_sampled():
    hands = {"E": "AS AS TS TS KS KS", "S": "9S 9S 9H JS JS QS QS"}
    table = Table("standard pass_cards=0", hands=hands, enforcement="table")
    table.call("250 pass pass pass")
    table.move(moves.NameTrump("C"))
    for first in ("AS 9H", "AS 9S"):
        table.play(first)
        for _ in range(2):
            hand = table.view.hand
            table.move(moves.Play(next(card for card in hand if card[1] != "C")))
    seen = view(table.game, "E")
    drawn = Simulation.sample(seen, Random(1)).view("E")
    assert (drawn.hand, drawn.tricks, drawn.melds) == (seen.hand, seen.tricks, seen.melds)
    with pytest.raises(Invalid, match="No deal fits"):
        Simulation.sample(replace(seen, enforcement="strict"), Random(1))


def test_only_a_seat_in_a_hand_under_way_can_be_sampled():
    table = Table()
    with pytest.raises(Invalid, match="nobody has a partner"):
        Simulation.deal(choose_rules("auction"), Random(1)).sampler_for_side("N")
    with pytest.raises(Invalid, match="spectator"):
        Simulation.sampler(view(table.game))
    with pytest.raises(Invalid, match="game is over"):
        Simulation.sampler(replace(table.view, phase="over"))
