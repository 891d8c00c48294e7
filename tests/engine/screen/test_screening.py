from msgspec.structs import replace

from meldhall_engine.screen.screening import Screening, SeatedHand
from tests.support.engine.screen import made_up


def seats(*players):
    return dict(zip("NESW", players, strict=True))


TABLE = seats("Ann", "Bob", "Cy", "Di")


def screened(hands):
    screening = Screening()
    for line, (players, weighed) in enumerate(hands, 1):
        screening.add(SeatedHand("file", line, players, weighed))
    return screening.lines()


def test_a_partnership_is_followed_from_side_to_side_and_its_opponents_are_left_alone():
    turned = seats("Bob", "cy", "Di", "Ann")
    hands = [(TABLE, made_up(n, "NS")) for n in range(20)]
    cheats, honest = screened(hands + [(turned, made_up(n, "EW")) for n in range(20, 30)])
    assert (cheats.names, cheats.side, cheats.hands) == (["Ann", "Cy"], "NS", 30)
    assert (cheats.flagged, cheats.fits, len(cheats.decisions)) == (True, [3, 3], 5)
    assert (honest.names, honest.flagged, honest.decisions) == (["Bob", "Di"], False, [])


def test_records_with_no_names_are_grouped_by_side():
    lines = screened((seats("", "", "", ""), made_up(n, "EW")) for n in range(30))
    assert [(each.side, each.flagged, each.players) for each in lines] == [
        ("NS", False, []),
        ("EW", True, []),
    ]


def test_a_hand_counts_once_however_often_it_is_given():
    first, _ = screened((TABLE, made_up(n % 3, "NS")) for n in range(90))
    assert (first.hands, first.flagged) == (3, False)


def test_under_rules_that_were_not_measured_only_calls_count():
    first, _ = screened((TABLE, made_up(n, "NS", measured=False)) for n in range(90))
    assert (first.flagged, first.unmeasured, list(first.evidence)) == (False, 90, ["calls"])


def test_a_cheat_whose_partners_change_is_flagged_alone():
    hands = [(seats("Ann", "Bob", f"p{n % 20}", "Di"), made_up(n, "N")) for n in range(80)]
    assert [(each.about, each.names) for each in screened(hands) if each.flagged] == [
        ("player", ["Ann"])
    ]


def test_thrown_games_name_the_player_and_the_opponent():
    def hand(number):
        rival = ("Bob", "Di", "Ed")[number // 8 % 3]
        return seats("Ann", rival, "Cy", rival), made_up(number, "", 0.7 if rival == "Di" else 0.2)

    (line,) = (each for each in screened(map(hand, range(240))) if each.flagged)
    assert (line.about, line.names, line.hands) == ("throwing", ["Ann"], 80)
    throwing = line.throwing
    assert (throwing.name, throwing.wasted, throwing.wasted_otherwise) == ("Di", 0.7, 0.2)


def test_playing_idly_against_a_house_bot_is_not_throwing_games():
    def hand(number):
        rival = ("Bob", "house:random", "Ed")[number // 8 % 3]
        waste = 0.7 if rival == "house:random" else 0.2
        return seats("Ann", rival, "Cy", rival), made_up(number, "", waste)

    assert not any(each.flagged for each in screened(map(hand, range(240))))


def test_a_fit_that_comes_of_shunning_the_obvious_card_raises_no_flag():
    def hand(number, waste):
        weighed = made_up(number)
        for seat in "NS":
            weighed.seats[seat] = replace(weighed.seats[seat], fits=(0, 0, 0.16, 0), waste=waste)
        return TABLE, weighed

    assert screened(hand(n, waste=15) for n in range(1000))[0].flagged
    assert not screened(hand(n, waste=58) for n in range(1000))[0].flagged
