"""Setting what the server shows beside the sums on paper."""

import csv
import io
from collections import Counter
from copy import deepcopy
from itertools import product

from tests.paper.scorer import FIGURES, claims_to_advance, stage_table
from tests.paper.sheets import is_individual, is_knockout
from tests.support.servers import eventually


def check_matches(night, shown):
    on_paper = {id_: match for stage in night.stages for id_, match in stage.matches.items()}
    assert [match["id"] for match in shown] == list(on_paper)
    for match in shown:
        ours = on_paper[match["id"]]
        games = [game for game in match["results"] if game["scores"] is not None]
        seen = {
            "sides": _tuples(match["sides"]),
            "done": match["status"] == "done",
            "winner": match["winner"],
            "absent": set(match["absent"]),
            "games": [
                _tuples((g["players"], g["played"] or g["scores"], g["scores"], g["winner"]))
                for g in games
            ],
            "reports": [_tuples(g["report"]["scores"]) for g in match["results"] if _waits(g)],
        }
        written = {
            "sides": ours.sides,
            "done": ours.done,
            "winner": ours.winner,
            "absent": set(ours.absent),
            "games": [
                (game.players, game.figure or result[0], *result) for game, *result in ours.finished
            ],
            "reports": [game.report[1] for game in ours.games if game.report],
        }
        if night.is_closed(ours) and not ours.done:
            # It will not be played, so the server may have shut it with no winner.
            del written["done"]
        _agree(match["id"], seen, written)


def _agree(what, shown, on_paper):
    differ = [f"{k} is {shown[k]}, and on paper {v}" for k, v in on_paper.items() if shown[k] != v]
    assert not differ, f"{what}: {'; '.join(differ)}"


def _waits(game):
    return game["report"] and game["report"]["final"] and game["scores"] is None


def check_stage(night, stage, shown):
    table = stage_table(night, stage)
    columns = [*FIGURES, "opponents_strength", "left_out"]
    if is_knockout(stage.terms):
        for flight in {row["flight"] for row in shown}:
            rows = [row for row in shown if row["flight"] == flight]
            above = sum(row["flight"] < flight for row in shown) if flight else 0
            assert all(row["rank"] - above == (row["flight_rank"] or row["rank"]) for row in rows)
            _check_places(stage, flight, {row["entrant"]: row["rank"] - above for row in rows})
    else:
        columns += ["rank", "flight_rank"]
    assert len(shown) == len(table)
    for row in shown:
        ours = table[row["entrant"]]
        _agree(row["entrant"], row, {column: getattr(ours, column) for column in columns})


def _check_places(stage, flight, ranks):
    """Whoever is still in is first, and whoever was beaten later is placed higher."""
    feeds = {source for match in stage.matches.values() for source in match.sources.values()}
    still_in, beaten = set(ranks), {}
    for match in (each for each in stage.matches.values() if stage.flight_of(each) == flight):
        if match.bracket == "third_place":
            still_in -= set(match.entrants)
        for side, entrants in enumerate(match.sides if match.done else ()):
            another_chance = (match.id, False) in feeds and entrants == match.goes_on(False)
            if side != match.winner and not another_chance:
                still_in -= set(entrants)
                if match.winner is not None and match.bracket != "third_place":
                    beaten |= dict.fromkeys(entrants, match.round)
    assert {ranks[entrant] for entrant in still_in} <= {1}
    for entrant, round_ in beaten.items():
        assert ranks[entrant] > 1
        for other, theirs in beaten.items():
            assert (ranks[entrant] < ranks[other]) == (round_ > theirs), (entrant, other)


def check_qualifiers(night, stage):
    """Nobody went on, or to a higher flight, in place of somebody with a better claim."""
    claims, flights = claims_to_advance(night, stage), night.stages[stage.number].terms["flights"]
    sizes = [flight["size"] or len(claims) for flight in flights] or [stage.terms["advance"]]
    passed_over = set(claims)
    for flight, size in enumerate(sizes, 1):
        taken = {entrant for entrant in stage.qualified if (stage.went_to[entrant] or 1) == flight}
        passed_over -= taken
        # One may be left without a partner, or too few for a flight to be held at all.
        spare = 1 if taken or not is_individual(stage.terms) else 3
        assert len(taken) <= size
        assert len(passed_over) <= spare or len(taken) == size
        for entrant, other in product(taken, passed_over):
            assert claims[entrant][0] <= claims[other][1], f"{entrant} went on, and not {other}."


def check_flights_are_apart(stage, shown):
    in_play = [match["table"] for match in shown if match["status"] == "ready"]
    assert len(set(in_play)) == len(in_play)
    for match in shown:
        if match["stage"] == stage.number:
            assert {stage.flights[e] for side in match["sides"] for e in side} <= {match["flight"]}


def check_movement(stage, number):
    """In a round with the same full tables as all before it, everybody moved as the format says.

    It gives the number of flights of which that could be checked.
    """
    checked, format_ = 0, stage.terms["format"]
    for flight in set(stage.flights.values()):
        rounds = [
            sorted(each for each in stage.as_seated.get(n, ()) if stage.flights[each[1]] == flight)
            for n in range(1, number + 1)
        ]
        field = {entrant for entrant in stage.groups if stage.flights[entrant] == flight}
        if number == 1 or any({e for _, *pair in each for e in pair} != field for each in rounds):
            continue
        tables, stayers, movers = zip(*rounds[-2], strict=True)
        if format_ == "mitchell":
            assert rounds[-1] == list(zip(tables, stayers, [movers[-1], *movers[:-1]], strict=True))
        elif format_ == "progressive_partnerships":
            won = {e for m in stage.round(number - 1) for e in m.goes_on(as_winner=True)}
            if len(won) < len(tables):
                continue
            due_at = {}
            for place, (_, *pair) in enumerate(rounds[-2]):
                winner, loser = sorted(pair, key=lambda entrant: entrant not in won)
                due_at |= {winner: tables[max(place - 1, 0)], loser: tables[place or -1]}
            assert {entrant: table for table, *pair in rounds[-1] for entrant in pair} == due_at
        else:
            continue
        checked += 1
    return checked


def check_overall(night, by_stage, shown):
    """The latest stage's table, and under it those who went out before, in their order."""
    stages = night.stages
    scored = any(m.kind in ("played", "cut short") for m in _counted(night, stages[-1]))
    if night.ended and not scored and len(stages) > 1:
        stages = stages[:-1]
    expected = [(row["entrant"], row["rank"], row["points"]) for row in by_stage[len(stages) - 1]]
    for stage in reversed(stages[:-1]):
        out = [row for row in by_stage[stage.number - 1] if row["entrant"] not in stage.qualified]
        first = len(expected) + 1
        expected += [
            (row["entrant"], first + sum(_place(o) < _place(row) for o in out), row["points"])
            for row in out
        ]
    assert sorted((row["entrant"], row["rank"], row["points"]) for row in shown) == sorted(expected)


def _place(row):
    return float("inf") if row["left_out"] else row["rank"]


def _counted(night, stage):
    last = night.counted_rounds
    return [match for match in stage.matches.values() if last is None or match.round <= last]


def check_standings_file(text, shown):
    columns = ("entrant", "rank", *FIGURES)
    written = [[row[column] for column in columns] for row in _rows(text)]
    assert written == [[str(row[column]) for column in columns] for row in shown]


def check_matches_file(night, names, text):
    on_paper = [match for stage in night.stages for match in stage.matches.values()]
    for match, row in zip(on_paper, _rows(text), strict=True):
        for side, score in enumerate(match.totals or ()):
            assert row[f"score {side + 1}"] == str(score), row
            sat_there = {p for game, _, _ in match.finished for p in game.players[side]}
            named = {player for player, name in names.items() if name in row[f"side {side + 1}"]}
            in_play = match.in_play.players if match.in_play else night.chairs(match)
            to_come = set() if match.done and not match.in_play else set(in_play[side])
            assert sat_there <= named <= sat_there | to_come, row
        assert bool(row["score 1"]) == bool(match.totals), row
        wins = not match.bye or is_knockout(match.terms) or match.terms["bye"] == "win"
        winner = row[f"side {match.winner + 1}"] if wins and match.winner is not None else ""
        assert row["winner"] == winner, row


def _rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def check_ratings(api, pool, rated, players):
    """Everybody's count of rated games, and the games themselves of these players."""
    counts = Counter(player for sides, _, _ in rated for side in sides for player in side)

    def counted():
        listed = api.items("/v1/ratings/players", pool=pool)
        return {row["players"][0]: row["games"] for row in listed if row["games"]}

    def history(player):
        games = api.items(f"/v1/ratings/players/{player}/history", pool=pool)
        return Counter(_tuples((game["sides"], game["scores"], game["outcome"])) for game in games)

    eventually(counted, dict(counts).__eq__)
    for player in players:
        theirs = Counter(
            (sides, totals, _outcome(side, totals, winner))
            for sides, totals, winner in rated
            for side, seated in enumerate(sides)
            if player in seated
        )
        eventually(lambda: history(player), theirs.__eq__)  # noqa: B023


def _outcome(side, totals, winner):
    if winner is None:
        return "drew" if totals[side] == max(totals) else "lost"
    return "won" if side == winner else "lost"


def check_walking_out_gains_nothing(night, stage, shown):
    """Against the same night, with the game counted as it stood."""
    rows = {row["entrant"]: row for row in shown}
    for match in stage.matches.values():
        for number, game in enumerate(match.games):
            if game.walked_out is not None and not match.absent and match.terms["best_of"] == 1:
                stood = deepcopy(night)
                same = stood.stages[stage.number - 1]
                same.matches[match.id].games[number].walked_out = None
                table = stage_table(stood, same)
                for entrant in match.sides[game.walked_out] if same.matches[match.id].done else ():
                    assert rows[entrant]["points"] <= table[entrant].points, entrant
                    assert rows[entrant]["wins"] <= table[entrant].wins, entrant


def check_ending_is_a_shorter_night(night, shown):
    """If the night ended between rounds, it is as if no more had been planned."""
    stage = night.stages[-1]
    last = night.counted_rounds or stage.seated
    if all(match.kind not in ("played", "cut short") for match in stage.round(last)):
        if any(stage.flights.values()) and any(match.absent for match in stage.round(last)):
            return False  # Walkovers may have completed the round for one flight alone.
        last -= not all(match.done for match in stage.round(last))
    if is_knockout(stage.terms) or not all(
        m.done for m in stage.matches.values() if m.round <= last
    ):
        return False
    short = deepcopy(night)
    short.ended, short.counted_rounds, same = False, None, short.stages[-1]
    same.matches = {id_: match for id_, match in same.matches.items() if match.round <= last}
    same.seated = last
    check_stage(short, same, shown)
    return True


def _tuples(value):
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value
