"""Who wins which prize, against sums worked out by hand."""

import random
from fractions import Fraction

import pytest

from meldhall_engine import tournament as t
from meldhall_engine.rulings import Ruling
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.tournament.commands import Adjust
from meldhall_engine.tournament.prize_list import Prize, PrizeList, checked_prizes
from meldhall_engine.tournament.prizes.awards import TaggedEntrants, award_prizes
from meldhall_engine.tournament.prizes.pot import prize_values
from meldhall_engine.tournament.setup import Flight
from tests.support.engine.tournaments import Night, refused

LADIES = TextRef("x_ladies", "")
TOP_THREE = (Prize(place=1, share=5000), Prize(place=2, share=3000), Prize(place=3, share=2000))
HIGH_GAME = Prize(kind="high_game", cents=500)
RULES = "standard hands=4"


def one_round(*scores, size=None, rounds=1, **stage):
    """Entrants 1, 2 and so on score these, and no tie is broken."""
    terms = t.Stage(format="mitchell", rounds=rounds, tie_breaks=(), **stage)
    night = Night(terms, size or len(scores), rules=RULES)
    for table in range(len(scores) // 2):
        night.score(f"s1r1m{table + 1}", *scores[2 * table : 2 * table + 2])
    return night


def payout(night, *prizes, tagged=None, person=str, **pot):
    night.do(t.ChangeTerms({"prizes": PrizeList(prizes=checked_prizes(prizes), **pot)}))
    assert night.replayed() == night.state
    return award_prizes(night.state, {LADIES.id: tagged}, person)


def paid(*arguments, **options):
    """For each award, what each of its winners gets."""
    awards = payout(*arguments, **options).awards
    return [{each.entrant: cents for each, cents in award.winners} for award in awards]


def high_scores(night, **prize):
    (award,) = payout(night, Prize(**{"kind": "high_game"} | prize)).awards
    return {each.entrant: each.score for each, _ in award.winners}


def test_two_level_for_second_share_second_and_third():
    night = one_round(900, 700, 700, 600)
    # 50% of $100.01 is $50.005, which takes the odd cent. $30 and $20 make $25 each.
    assert paid(night, *TOP_THREE, pot=10_001) == [{"1": 5001}, {"2": 2500, "3": 2500}]


def test_three_level_for_the_last_prize_share_it_and_the_better_seeds_get_the_odd_cents():
    night = one_round(900, 500, 800, 500, 500, 400)
    assert paid(night, *TOP_THREE, pot=10_000)[2] == {"2": 667, "4": 667, "5": 666}


def test_fixed_sums_come_out_first_and_the_fee_is_for_each_player():
    night = one_round(900, 700, 800, 600)
    # 8 players at $3, and $1.50 more, is $25.50. Less $5 that is $20.50 to share.
    result = payout(night, HIGH_GAME, *TOP_THREE, fee=300, pot=150)
    assert (result.players, result.pot, result.paid) == (8, 2550, 2550)
    assert [award.cents for award in result.awards] == [1025, 615, 410, 500]


def test_fixed_sums_beyond_the_pot_are_paid_and_leave_the_shares_nothing():
    assert prize_values([TOP_THREE[0], HIGH_GAME], 300) == [0, 500]


def test_any_shares_add_up_to_the_pot_and_each_is_within_a_cent_of_its_exact_value():
    chance = random.Random(1)
    for _ in range(300):
        cuts = [0, *sorted(chance.sample(range(1, 10_000), chance.randint(0, 9))), 10_000]
        shares = [cuts[n + 1] - cuts[n] for n in range(len(cuts) - 1)]
        pot = chance.randint(0, 50_000)
        values = prize_values([Prize(share=share) for share in shares], pot)
        assert sum(values) == pot
        assert all(
            abs(v - Fraction(pot * s, 10_000)) < 1 for v, s in zip(values, shares, strict=True)
        )


def test_a_prize_that_nobody_qualifies_for_is_not_paid_and_changes_no_other():
    night = one_round(900, 700)
    result = payout(
        night, *TOP_THREE, Prize(tag=LADIES, cents=1000), pot=11_000, tagged=TaggedEntrants((), ())
    )
    assert [(each.cents, len(each.winners)) for each in result.awards] == [
        *((5000, 1), (3000, 1), (2000, 0), (1000, 0))
    ]
    assert result.paid == 8000


def test_nobody_wins_before_there_is_a_result():
    for night in (Night("mitchell", 4, start=False), Night("mitchell", 5)):
        assert paid(night, *TOP_THREE, HIGH_GAME, pot=900) == [{}] * 4


def test_a_tag_s_prize_takes_both_partners_unless_one_is_said_to_be_enough():
    night, tagged = one_round(900, 800, 700, 600), TaggedEntrants({"4"}, {"2", "4"})
    both, either = Prize(tag=LADIES, cents=1), Prize(tag=LADIES, either_partner=True, cents=2)
    assert paid(night, both, either, tagged=tagged) == [{"4": 1}, {"2": 2}]


def test_one_entrant_takes_several_prizes_unless_there_is_to_be_one_each():
    night, tagged = one_round(900, 800, 700, 600), TaggedEntrants({"1", "3"}, ())
    prizes = (HIGH_GAME, Prize(tag=LADIES, cents=700), Prize(cents=900))
    assert paid(night, *prizes, tagged=tagged) == [{"1": 900}, {"1": 700}, {"1": 500}]
    assert paid(night, *prizes, tagged=tagged, one_each=True) == [
        {"1": 900},
        {"3": 700},
        {"2": 500},
    ]


def test_two_records_of_one_person_pay_one_fee_and_take_one_prize():
    night, same = one_round(900, 800, 700, 600), lambda id_: {"2a": "1a"}.get(id_, id_)
    result = payout(night, *TOP_THREE[:2], fee=100, one_each=True, person=same)
    assert (result.pot, [each.winners[0][0].entrant for each in result.awards]) == (700, ["1", "3"])


def test_a_correction_a_ruling_and_an_adjustment_each_move_the_prizes():
    night, prizes = one_round(900, 800, 700, 600), (Prize(cents=1000), HIGH_GAME)
    night.score("s1r1m2", 950, 600)
    assert paid(night, *prizes) == [{"3": 1000}, {"3": 500}]
    ruling = Ruling(type="adjust", points={"NS": -100})
    night.do(t.ApplyRuling("s1r1m2", night["s1r1m2"].legs[0].id, "d", 1, ruling))
    assert paid(night, *prizes) == [{"1": 1000}, {"1": 500}]
    # A bonus counts in the standings, and is no part of any game.
    night.do(Adjust("j", "4", 400, LADIES))
    assert paid(night, *prizes) == [{"4": 1000}, {"1": 500}]


def test_a_bye_or_a_walkover_can_win_a_place_and_never_the_high_game_or_round():
    night = one_round(900, 800, size=5, bye=1200)
    night.do(t.Forfeit("s1r1m2", ("4",)))
    assert paid(night, Prize(cents=1000)) == [{"3": 500, "5": 500}]
    assert high_scores(night) == high_scores(night, kind="high_round") == {"1": 900}
    assert high_scores(night, place=3) == {}


def test_an_abandoned_game_is_no_high_game():
    night = Night(t.Stage(format="mitchell", rounds=1), 4, play="online")
    night.record("s1r1m1", 1400, 300, winner=0, ending="abandoned", absent=1)
    night.record("s1r1m2", 700, 600, winner=0)
    assert high_scores(night) == high_scores(night, kind="high_round") == {"3": 700}


def test_the_average_for_an_unfinished_game_and_a_round_left_out_are_no_high_game():
    night = one_round(900, 800, 700, 600, rounds=2)
    (other,) = (match for match in night.ready if "1" not in match.entrants)
    night.score(other.id, *(1000 if "3" in side else 500 for side in other.sides))
    night.do(t.End())
    assert high_scores(night) == {"3": 1000}
    assert high_scores(night, round=1) == {"1": 900}
    assert high_scores(night, round=2, place=3) == {}
    night.resume()
    night.do(t.End(1))
    assert high_scores(night) == {"1": 900}


def test_a_high_round_is_the_total_of_a_match_s_games():
    night = Night(t.Stage(format="single_elimination", best_of=3), 2, rules=RULES)
    for game, scores in enumerate([(500, 1100), (800, 700), (800, 100)], 1):
        night.score("s1r1m1", *scores, game=game)
    assert high_scores(night) == {"2": 1100}
    assert high_scores(night, kind="high_round") == {"1": 2100}


def test_partners_for_one_game_share_its_prize():
    night = Night(t.Stage(format="rotation", rounds=1), 4, rules=RULES)
    night.score("s1r1m1", 600, 900)
    assert paid(night, HIGH_GAME) == [dict.fromkeys(night["s1r1m1"].sides[1], 250)]


def test_beaten_semi_finalists_share_third_and_fourth():
    night = Night("single_elimination", 4).finish()
    prizes = (Prize(place=n, cents=cents) for n, cents in enumerate((4000, 2000, 1000, 500), 1))
    assert paid(night, *prizes) == [{"1": 4000}, {"2": 2000}, {"3": 750, "4": 750}]


def test_the_winners_of_groups_with_no_final_are_level():
    night = Night(t.Stage(format="round_robin", groups=2), 4).finish()
    assert paid(night, *TOP_THREE, pot=1000) == [{"1": 400, "2": 400}, {"3": 100, "4": 100}]


def test_each_flight_has_its_own_places():
    flights = (Flight(size=2),) * 2
    night = Night(
        [t.Stage(format="round_robin"), t.Stage(format="single_elimination", flights=flights)], 4
    ).finish()
    prizes = (
        Prize(flight=2, cents=10),
        Prize(flight=1, place=2, cents=20),
        Prize(flight=1, cents=30),
    )
    assert paid(night, *prizes) == [{"1": 30}, {"2": 20}, {"3": 10}]


def test_house_bots_and_those_who_never_came_pay_no_fee_and_take_no_prize():
    night = Night(t.Stage(format="round_robin"), 2, play="online", start=False)
    night.do(t.Enter((t.Entrant("3", ("house:steady",) * 2), night.entrant("4"))))
    night.withdraw("4")
    night.do(t.Start())
    night.finish(lambda match: max((0, 1), key=match.sides.__getitem__))
    assert night.ranks == {"3": 1, "2": 2, "1": 3}
    assert paid(night, *TOP_THREE, fee=100) == [{"2": 200}, {"1": 120}, {}]


@pytest.mark.parametrize(
    ("code", "prizes"),
    [
        ("over_the_pot", [*TOP_THREE, Prize(place=4, share=1)]),
        ("prize_twice", [Prize(cents=1), Prize(cents=2)]),
        ("bad_prize", [Prize(cents=1, share=1)]),
        ("bad_prize", [Prize(round=1)]),
        ("bad_prize", [Prize(either_partner=True)]),
    ],
)
def test_prizes_that_cannot_be_given_are_refused(code, prizes):
    with refused(code):
        checked_prizes(prizes)
