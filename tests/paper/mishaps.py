"""What can happen on a night. Each is sent to the server and, unless refused, written on paper.

Each takes the hall and a seeded `Random`, and says whether it could happen at this point.
"""

from tests.paper.scorer import claims_to_advance
from tests.paper.sheets import Adjustment, is_knockout
from tests.support.pages.desk import form_in

_HELD_UP = ("held", "disputed")


def matches_that(hall, test):
    return [match for stage in hall.paper.stages for match in stage.matches.values() if test(match)]


def at_tables(hall):
    shown = hall.shown
    return matches_that(
        hall, lambda m: shown[m.id]["status"] == "ready" and not shown[m.id]["held"]
    )


def number_in_play(match):
    return match.games.index(match.in_play) + 1 if match.in_play else len(match.games) + 1


def member_at(hall, match, number, side):
    known = number <= len(match.games)
    players = match.games[number - 1].players if known else hall.paper.chairs(match)
    return hall.club.members[players[side][0]]


def some_figure(hall, rng):
    """From few values half of the time, so that games and standings come out level."""
    values = rng.choice((range(600, 900, 100), range(-200, 1500, 10)))
    return tuple(rng.choice(values) for _ in range(hall.sides))


def entry(hall, rng, match, number, figure=None):
    """A result's body, with the winner named where level totals need one."""
    figure = figure or some_figure(hall, rng)
    totals = match.games[number - 1].plus_lines(figure) if number <= len(match.games) else figure
    best = [side for side, total in enumerate(totals) if total == max(totals)]
    winner = rng.choice(best) if len(best) > 1 and match.needs_winner else None
    return {"scores": figure, "winner": winner, "game": number, "final": True}


def write(hall, match, body):
    hall.paper.game(match, body["game"]).write(body["scores"], body["winner"])
    match.absent = ()
    hall.corrected_stage = hall.paper.stage_of(match).number


def enter(hall, match, body, by=None):
    path, version = f"matches/{match.id}/result", {"version": hall.shown[match.id]["version"]}
    if hall.send("PUT", path, body | version, by, (*_HELD_UP, "ruled_total")):
        write(hall, match, body)
        return True
    if hall.refusal["code"] == "ruled_total":
        return enter(hall, match, body | {"includes_rulings": False}, by)
    assert any(dispute.waiting for dispute in hall.disputes)
    return False


def score(hall, rng):
    if not (matches := at_tables(hall)):
        return False
    match = rng.choice(matches)
    return enter(hall, match, entry(hall, rng, match, number_in_play(match)))


def score_at_the_desk(hall, rng):
    """The desk's own form, sent twice as by a double click. It may be sent again much later."""
    if not (matches := [match for match in _fresh_games(hall) if not match.games]):
        return False
    match, desk = rng.choice(matches), hall.club.desk
    body = entry(hall, rng, match, 1)
    page = desk.get(f"{hall.path.removeprefix('/v1')}/desk/matches/{match.id}")
    action, fields = form_in(page, match.id)
    row = next(name for name in fields if name.endswith("-seen")).removesuffix("-seen")
    fields |= {f"{row}-{side}": figure for side, figure in enumerate(body["scores"])}
    fields |= {f"{row}-winner": body["winner"], "sure": "yes"}

    def request():
        return desk.post(action, data=fields, follow_redirects=False)

    hall.diary.append(f"At the desk: {match.id} {body}")
    assert [request().status_code for _ in range(2)] == [303, 303]
    hall.repeatable.append((hall.diary[-1], request))
    write(hall, match, body)
    return True


def score_every_table(hall, rng):
    bodies = [(m, entry(hall, rng, m, number_in_play(m))) for m in at_tables(hall)]
    results = [body | {"match": match.id, "includes_rulings": False} for match, body in bodies]
    if not (bodies and hall.send("PUT", "results", {"results": results}, refusals=_HELD_UP)):
        return False
    for match, body in bodies:
        write(hall, match, body)
    return True


def correct(hall, rng):
    """A disputed game is the likeliest to be corrected. A score also takes a forfeit's place."""
    matches = matches_that(hall, lambda m: m.done and not m.bye and not (m.absent and m.games))
    matches += [m for m in matches for game in m.games if game.rulings] * 4
    if not matches:
        return False
    match = rng.choice(matches)
    return enter(hall, match, entry(hall, rng, match, rng.randint(1, len(match.games) or 1)))


def correct_from_the_total(hall, rng):
    """The director copies one side's total, rulings and all, and changes the other's."""
    ruled = [
        (match, number, game, totals)
        for match in matches_that(hall, lambda m: not m.absent)
        for number, (game, totals, _) in enumerate(match.finished, 1)
        if game.figure and totals[0] != game.figure[0] and not match.in_play
    ]
    if not ruled:
        return False
    match, number, game, totals = rng.choice(ruled)
    more = rng.choice((10, 20, 300))
    typed, meant = ((first, *(n + more for n in rest)) for first, *rest in (totals, game.figure))
    body, path = entry(hall, rng, match, number, meant), f"matches/{match.id}/result"
    sent = body | {"scores": typed}
    assert not hall.send("PUT", path, sent, refusals=(*_HELD_UP, "ruled_total"))
    if not hall.send("PUT", path, sent | {"includes_rulings": True}, refusals=_HELD_UP):
        return False
    write(hall, match, body)
    return True


def send_the_tally_again(hall, rng):
    """Every card of the stage, with the figures as they were played. Nothing may change."""
    stage = hall.paper.stages[-1]
    if is_knockout(stage.terms) or stage.terms["best_of"] > 1:
        return False
    cards = {}
    for match in stage.matches.values():
        for game in (game for game in match.games if game.figure and game.walked_out is None):
            for side, figure in zip(match.sides, game.figure, strict=True):
                for entrant in side:
                    cards.setdefault(entrant, [None] * stage.seated)[match.round - 1] = figure
    if cards and not hall.send("PUT", "tally", {"cards": cards}, refusals=["ruled_total"]):
        hall.send("PUT", "tally", {"cards": cards, "includes_rulings": False})
    return bool(cards)


def _fresh_games(hall):
    """Tables whose game in play has had no dispute."""
    disputed = [dispute.game for dispute in hall.disputes]
    return [m for m in at_tables(hall) if not any(game is m.in_play for game in disputed)]


def report(hall, rng):
    """By either side, and perhaps over a report that is there."""
    if not (matches := _fresh_games(hall)):
        return False
    match, side = rng.choice(matches), rng.randrange(hall.sides)
    body = entry(hall, rng, match, number := number_in_play(match)) | {"final": False}
    hall.send("PUT", f"matches/{match.id}/result", body, member_at(hall, match, number, side))
    game = hall.paper.game(match, number)
    if (
        game.report
        and game.report[0] != side
        and game.report[1:] == (body["scores"], body["winner"])
    ):
        write(hall, match, body)
    else:
        if game.report and game.report[0] != side:
            game.displaced = game.report
        game.report, game.running = (side, body["scores"], body["winner"]), None
    return True


def confirm(hall, rng):
    if not (matches := [m for m in _fresh_games(hall) if m.in_play and m.in_play.report]):
        return False
    match = rng.choice(matches)
    (side, scores, winner), number = match.in_play.report, number_in_play(match)
    by = rng.choice((None, member_at(hall, match, number, (side + 1) % hall.sides)))
    hall.send("POST", f"matches/{match.id}/confirm", {"scores": scores}, by)
    write(hall, match, {"scores": scores, "winner": winner, "game": number})
    return True


def keep_a_sheet(hall, rng):
    """One hand of four, typed at the table."""
    if not (matches := [m for m in _fresh_games(hall) if not (m.in_play and m.in_play.report)]):
        return False
    match, bidder = rng.choice(matches), rng.randrange(hall.sides)
    tricks = rng.choice(([160, 90], [40, 210]) if hall.sides == 2 else ([150, 60, 40],))
    meld = [rng.choice((20, 60, 190)) for _ in tricks]
    totals = [one + other for one, other in zip(meld, tricks, strict=True)]
    if totals[bidder] < 250:
        totals[bidder] = -250
    hand, number = (
        {"bidder": bidder, "bid": 250, "meld": meld, "tricks": tricks},
        number_in_play(match),
    )
    by = member_at(hall, match, number, bidder)
    hall.send("PUT", f"matches/{match.id}/result", {"hands": [hand], "game": number}, by)
    hall.paper.game(match, number).running = tuple(totals)
    return True


def forfeit(hall, rng):
    if not (matches := _fresh_games(hall)):
        return False
    match = rng.choice(matches)
    absent = rng.sample(match.entrants, rng.choice((1, 1, 1, 2)))
    hall.send("PUT", f"matches/{match.id}/forfeit", {"absent": absent})
    match.absent, hall.corrected_stage = tuple(absent), hall.paper.stage_of(match).number
    return True


def _here(hall):
    paper = hall.paper
    running = hall.overview["status"] == "running"
    return [e for e in paper.stages[-1].groups if running and e not in paper.away]


def leave(hall, rng):
    """Those with a score at stake are the likeliest to go."""
    paper, stage, here = hall.paper, hall.paper.stages[-1], _here(hall)
    here += [
        e for match in at_tables(hall) if match.in_play for e in match.entrants if e in here
    ] * 4
    if not here:
        return False
    entrant, body = rng.choice(here), {"presence": "withdrawn"}
    table = next((match for match in at_tables(hall) if entrant in match.entrants), None)
    when = rng.choice(("now", "now", "now", "after the match", "after a round"))
    if when == "after a round" and not is_knockout(stage.terms):
        body["after_round"] = stage.seated + rng.choice((-1, 0, 1))
    elif when == "after the match" and table:
        body["after_match"] = True
    path = f"entrants/{entrant}/presence"
    if not hall.send("PUT", path, body, refusals=("played_since", "no_such_round")):
        return False
    paper.leave(entrant, body.get("after_round"))
    if "after_match" in body:
        paper.last_match[entrant] = table.id
    return True


def come_back(hall, rng):
    paper = hall.paper
    gone = [e for e in paper.stages[-1].groups if e in paper.away or e in paper.last_round]
    if not gone or hall.overview["status"] != "running":
        return False
    entrant = rng.choice(gone)
    hall.send("PUT", f"entrants/{entrant}/presence", {"presence": "present"})
    paper.come_back(entrant)
    return True


def arrive_late(hall, rng):
    if not _here(hall) or len(hall.paper.stages) > 1 or len(hall.spare) < 8:
        return False
    players = hall.newcomers()
    added = hall.send("POST", "entrants", {"players": players}, refusals=("no_room", "too_late"))
    if added:
        hall.paper.players[added["id"]] = players
    return bool(added)


def substitute(hall, rng):
    paper, stage = hall.paper, hall.paper.stages[-1]
    fresh = [e for e in _here(hall) if all(e != each[0] for each in paper.substitutions)]
    if not (fresh and hall.spare):
        return False
    entrant = rng.choice(fresh)
    leaving, joining = rng.choice(paper.players[entrant]), hall.spare.pop(0)
    from_round = rng.choice((None, rng.randint(1, min(stage.seated + 1, hall.overview["rounds"]))))
    body = {"leaving": leaving, "joining": joining, "from_round": from_round}
    if not hall.send("POST", f"entrants/{entrant}/substitute", body, refusals=["disputed"]):
        return False
    paper.substitute(entrant, leaving, joining, from_round)
    return True


def adjust(hall, rng):
    """A bonus or penalty, in any stage so far. Some are large enough to change who went on."""
    paper = hall.paper
    stage = rng.choice(paper.stages)
    entrant, points = rng.choice(list(stage.groups)), rng.choice((-2000, -100, -10, 100, 2000))
    is_latest = all(entrant not in later.groups for later in paper.stages[stage.number :])
    body = {"points": points, "reason": "Late"} | (
        {} if is_latest and not paper.ended else {"stage": stage.number}
    )
    made = hall.send("POST", f"entrants/{entrant}/adjustments", body, refusals=["disputed"])
    if made:
        line = Adjustment(made["id"], entrant, paper.players[entrant], stage.number, points)
        paper.adjustments.append(line)
        hall.corrected_stage = stage.number
    return bool(made)


def take_back_an_adjustment(hall, rng):
    if not hall.paper.adjustments:
        return False
    line = rng.choice(hall.paper.adjustments)
    path = f"entrants/{line.entrant}/adjustments/{line.id}"
    if not hall.send("DELETE", path, refusals=["disputed"]):
        return False
    hall.paper.adjustments.remove(line)
    hall.corrected_stage = line.stage
    return True


def undo(hall, rng):
    paper, stage = hall.paper, hall.paper.stages[-1]
    if stage.seated < 2 or paper.ended:
        return False
    number = rng.randint(max(2, stage.seated - 1), stage.seated)
    if not hall.send("POST", "undo", {"round": number}, refusals=["disputed"]):
        return False
    for match in (match for match in stage.matches.values() if match.round >= number):
        assert match.id in hall.voids or not match.finished
        match.rub_out()
    stage.seated, hall.corrected_stage = number - 1, stage.number
    return True


def end_early(hall, rng):
    paper, stage = hall.paper, hall.paper.stages[-1]
    if hall.overview["status"] != "running":
        return False
    leaves_out = stage.seated > 1 and not is_knockout(stage.terms) and rng.random() < 0.3
    paper.ended, paper.counted_rounds = True, stage.seated - 1 if leaves_out else None
    # A table that has written nothing down is called afresh, if the night is taken up again.
    begun = [
        m.id
        for m in stage.matches.values()
        if m.in_play and (m.in_play.running or m.in_play.report)
    ]
    paper.last_match = {entrant: id_ for entrant, id_ in paper.last_match.items() if id_ in begun}
    return hall.send("POST", "end", {"after_round": paper.counted_rounds})


def resume(hall, rng):
    """Seating a round changes nobody's points, so long as it has a table that can be played."""
    paper, before = hall.paper, hall.tables
    if not (paper.ended or hall.overview["paused"]) or hall.overview["ties"]:
        return False
    if not hall.send("POST", "resume", refusals=["not_running"]):
        return False
    was_ended, seated = paper.ended, paper.stages[-1].seated
    paper.ended, paper.counted_rounds = False, None
    hall.compare()
    stage = paper.stages[len(before) - 1]
    playable = not all(match.done for match in stage.round(seated + 1))
    if playable and not was_ended and stage.seated == seated + 1:
        points = [
            {row["entrant"]: row["points"] for row in t[len(before) - 1]}
            for t in (before, hall.tables)
        ]
        assert points[0] == points[1]
        hall.club.seen["a round seated by itself"] += 1
    return True


def settle_a_tie(hall, rng):
    if not (ties := hall.overview["ties"]):
        return False
    claims = claims_to_advance(hall.paper, hall.paper.stages[-1])
    best, worst = zip(*(claims[entrant] for entrant in ties[0]["entrants"]), strict=True)
    assert max(best) <= min(worst), "They are not level."
    chosen = rng.sample(ties[0]["entrants"], ties[0]["places"])
    return hall.send("POST", "tie", rng.choice(({"lots": True}, {"entrants": chosen})))


def send_again(hall, rng):
    """The last request or a much earlier one, with the same key. Paper is not touched."""
    told, request = rng.choice((hall.repeatable[-1], rng.choice(hall.repeatable)))
    reply = request()
    hall.diary.append(f"Again, with {reply.status_code}: {told}")
    assert reply.status_code < 500
    return True


def send_a_stale_score(hall, rng):
    """From a screen that was drawn before the last result came in."""
    if not (matches := matches_that(hall, lambda m: m.done and m.games and not m.absent)):
        return False
    match = rng.choice(matches)
    body = {"scores": (1510, 520, 530)[: hall.sides], "game": 1}
    body["version"] = hall.first_versions[match.id]
    if body["version"] == hall.shown[match.id]["version"]:
        return False
    assert not hall.send("PUT", f"matches/{match.id}/result", body, refusals=["stale"])
    return True
