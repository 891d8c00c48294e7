"""Nights online, at one table, on which somebody stops moving or walks out in mid-game."""

from hypothesis import strategies as st

from tests.paper.mishaps import at_tables, resume
from tests.support.servers import eventually

_SIZES = {"round_robin": 3, "swiss": 3, "rotation": 5, "progressive": 5}
# A hand takes some 55 moves, so these are in the first hand and in the second.
_MOVES_BEFORE_GIVING_UP = (12, 64, 64, 64)


@st.composite
def terms(draw):
    format_ = draw(st.sampled_from(list(_SIZES)))
    stage = {"format": format_, "rank_by": "points"}
    stage["bye"] = draw(st.sampled_from(("own_average", "round_average", "win", 0)))
    stage |= {} if format_ == "round_robin" else {"rounds": 3}
    # A round waits for the director, and then its game waits ten seconds for the players.
    return {
        "play": "online",
        "stages": [stage],
        "rules": {"hands": 2},
        "clock": {"move_seconds": 1, "bank_seconds": 0},
        "pause_between_rounds": True,
    }, _SIZES[format_]


def play(hall, rng):
    while hall.overview["status"] != "finished":
        for match in at_tables(hall):
            _play_game(hall, rng, match)
        resume(hall, rng)


def _let_time_run_out(hall, game, turn):
    hall.club.clock.run_until(
        lambda: hall.api.get(game), lambda view: view["turn"] != turn or view["ending"]
    )


def _play_game(hall, rng, match):
    api, path = hall.api, f"{hall.path}/matches/{match.id}"
    game, side = f"/v1/games/{hall.shown[match.id]['games'][0]}", rng.randrange(2)
    eventually(lambda: api.send("GET", game).is_success)
    quitter, after = "NE"[side], rng.choice(_MOVES_BEFORE_GIVING_UP)
    how = ("timing out", "walking out", "playing on")[hall.club.seen["online games"] % 3]
    hall.club.seen["online games"] += 1
    leaver = match.sides[side][0]
    while (view := api.get(game))["phase"] != "over":
        seat, turn = view["to_act"], view["turn"]
        if seat != quitter or turn < after or how == "playing on":
            by = hall.club.members[view["seats"][seat]]
            for move in api.get(game, by)["legal"][:1]:
                api.send("POST", f"{game}/moves", by, json={"turn": turn, "move": move})
        elif how == "walking out":
            hall.send("PUT", f"entrants/{leaver}/presence", {"presence": "withdrawn"})
            hall.paper.leave(leaver)
        else:
            _let_time_run_out(hall, game, turn)
    written, winner = hall.paper.game(match, 1), {"NS": 0, "EW": 1, None: None}[view["winner"]]
    written.write((view["scores"]["NS"], view["scores"]["EW"]), winner)
    if view["ending"] == "abandoned":
        written.walked_out = 1 - winner
        hall.club.seen[f"{how} online"] += 1
    hall.diary.append(f"{match.id}: side {side} {how} after {after} moves, at {written.played}")
    # At least a second passes, so that results are rated in the order of play.
    hall.club.clock.run_until(lambda: api.get(path)["status"] == "done")
    hall.compare()
