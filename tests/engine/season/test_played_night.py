"""What a finished tournament brings to its season, against sums done by hand."""

from meldhall_engine import tournament as t
from meldhall_engine.season.played_night import games_played, night_scores
from tests.support.engine.tournaments import Night


def table(night, ranking="players"):
    """By team: points, wins and place."""
    scores = night_scores(night.state).of(ranking)
    return {" ".join(each.team): (each.points, each.wins, each.place) for each in scores}


def give(night, game=None, **points):
    """Score the match in play between these entrants, who are named as e1."""
    match = night.match_of(next(iter(points))[1:])
    night.score(match.id, *(points[f"e{side[0]}"] for side in match.sides), game=game)


def two_teams(**stage):
    terms = t.Stage(format="round_robin", cycles=2, rank_by="points", **stage)
    return Night(terms, 2, rules="standard,hands=4")


def test_a_night_counts_once_it_is_over_and_not_while_it_is_reopened():
    night = two_teams()
    give(night, e1=900, e2=600)
    assert night_scores(night.state) is None
    give(night, e1=700, e2=700)
    assert table(night, "partnerships") == {"1a 1b": (1600, 1.5, 1), "2a 2b": (1300, 0.5, 2)}
    assert table(night)["2b"] == (1300, 0.5, 2)
    night.do(t.UndoRound(2, confirm=True))
    assert night_scores(night.state) is None


def test_a_night_that_ends_with_nothing_played_is_no_night():
    night = two_teams()
    night.do(t.End())
    assert (night.state.status, night_scores(night.state)) == ("finished", None)


def test_a_substitute_gets_their_own_games_and_the_partnership_gets_them_all():
    night = two_teams()
    give(night, e1=900, e2=600)
    night.do(t.Substitute("1", "1b", "sub"))
    give(night, e1=500, e2=700)
    players = table(night)
    assert (players["1a"], players["1b"], players["sub"]) == (
        (1400, 1, 1),
        (900, 1, 1),
        (500, 0, None),
    )
    assert table(night, "partnerships")["1a 1b"] == (1400, 1, 1)


def test_a_substitute_who_played_the_whole_night_takes_it_all():
    night = two_teams()
    give(night, e1=900, e2=600)
    give(night, e1=500, e2=700)
    night.do(t.Substitute("1", "1b", "sub", from_round=1))
    assert table(night)["sub"] == (1400, 1, 1)
    assert "1b" not in table(night)
    assert all(("1a", "sub") in game.sides for game in games_played(night.state))


def test_a_sit_out_that_is_taken_back_and_seated_again_is_the_substitutes():
    night = Night(t.Stage(format="mitchell", rounds=2, bye=500), 5, rules="standard,hands=4")
    night.play_round()
    (entrant,) = next(match.entrants for match in night.round(2) if match.is_bye)
    first_game = night.rows[entrant].points
    night.do(t.Substitute(entrant, f"{entrant}b", "sub"))
    night.do(t.UndoRound(2, confirm=True))
    night.resume()
    players = table(night.finish())
    assert (players[f"{entrant}b"][0], players["sub"][0]) == (first_game, 500)


def test_a_chair_that_changes_hands_within_a_match_is_shared_game_by_game():
    night = Night(t.Stage(best_of=3), 2, rules="standard,hands=4")
    give(night, 1, e1=900, e2=600)
    night.do(t.Substitute("1", "1b", "sub"))
    give(night, 2, e1=800, e2=700)
    assert (table(night)["1b"][:2], table(night)["sub"][:2]) == ((900, 0), (800, 1))


def test_somebody_who_never_came_has_no_night_and_is_not_in_the_field():
    night = Night("single_elimination", 4, rules="standard,hands=4")
    night.withdraw("4")
    give(night, e2=900, e3=600)
    give(night, e1=500, e2=800)
    assert table(night, "partnerships") == {
        "2a 2b": (1700, 2, 1),
        "1a 1b": (500, 1, 2),
        "3a 3b": (600, 0, 3),
    }
    assert night_scores(night.state).field == 3


def test_a_finalists_night_has_the_points_of_both_stages_and_the_place_of_the_last():
    stages = [t.Stage(format="rotation", rounds=1, advance=4), t.Stage()]
    night = Night(stages, 4, rules="standard,hands=4")
    (first,) = night.ready
    night.score(first.id, 900, 600)
    (final,) = night.ready
    night.score(final.id, 500, 800)
    winners = night.state.players_of(final.sides[1])
    for side, points in zip(first.sides, (900, 600), strict=True):
        for player in night.state.players_of(side):
            won = player in winners
            expected = (points + (800 if won else 500), (points == 900) + won, 1 if won else 2)
            assert table(night)[player] == expected
    assert table(night, "partnerships") == {}
