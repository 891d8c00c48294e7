"""Disputes on a night, in the same form as the other mishaps."""

from dataclasses import dataclass, field, replace

from tests.paper.mishaps import entry, matches_that, member_at, write
from tests.paper.sheets import Game, Match, Ruling

# South throws a heart at trick 6, and shows a diamond at trick 10. The tricks from the
# sixth on go to the other side, which takes 50 from the offenders' 340 and adds it to the 170.
_RENEGE = """Dealer: {E}\nContract: {S} 250\nTrump: C\nMeld: {NS} 200, {EW} 60
1. {S}: AH JH AH JH\n2. {S}: 9C AC JC AC\n3. {W}: TS AS 9S KS\n4. {N}: TH TH KH KH
5. {N}: KD 9D JD AD\n6. {W}: AD TD JD 9H\n7. {W}: KC TC 9S KC\n8. {N}: 9C QD QC JC
9. {S}: QS JS KS AS\n10. {E}: 9D QD TD TC\n11. {N}: JS KD 9H QS\n12. {W}: QC TS QH QH
Score: {NS} 340, {EW} 170
"""
_SEATS = ("N", "E", "S", "W", "NS", "EW")
_HANDS = {
    "South's": (_RENEGE.format(**{seat: seat for seat in _SEATS}), (-50, 50)),
    "West's": (
        _RENEGE.format(**dict(zip(_SEATS, ("E", "S", "W", "N", "EW", "NS"), strict=True))),
        (50, -50),
    ),
}


@dataclass
class Dispute:
    path: str
    match: Match
    game: Game
    side: int
    hand: int | None
    # The figure when it was filed, or last appealed.
    figure: tuple
    waiting: bool = True
    judged: int = 0
    appealed_by: list = field(default_factory=list)

    @property
    def number(self):
        return 1 + next(n for n, game in enumerate(self.match.games) if game is self.game)


def _live(hall):
    games = [game for match in matches_that(hall, bool) for game in match.games]
    return [each for each in hall.disputes if any(game is each.game for game in games)]


def _figure(game):
    return game.figure or (game.report and game.report[1])


def _side_names(hall):
    return ("NS", "EW") if hall.sides == 2 else ("N", "E", "S")


def dispute(hall, rng):
    games = [
        (match, number, game)
        for match in matches_that(hall, bool)
        for number, game in enumerate(match.games, 1)
        if _figure(game) and not game.void
    ]
    games += [each for each in games if each[2].rulings or each[2].report] * 3
    if not games:
        return False
    (match, number, game), side = rng.choice(games), rng.randrange(hall.sides)
    body = {"complaint": "That cannot be right.", "game": number, "hand": rng.choice((None, 1, 2))}
    by, path = member_at(hall, match, number, side), f"matches/{match.id}/disputes"
    if filed := hall.send("POST", path, body, by, ["already_disputed"]):
        path = f"/v1/disputes/{filed['id']}"
        pinned = any(each.game is game and each.waiting for each in hall.disputes)
        if game.displaced and game.report[0] == side != game.displaced[0] and not pinned:
            game.report, game.displaced = game.displaced, game.report
        hall.disputes.append(Dispute(path, match, game, side, body["hand"], _figure(game)))
    return bool(filed)


def rule(hall, rng):
    if not (waiting := [each for each in _live(hall) if each.waiting]):
        return False
    case, club = rng.choice(waiting), hall.club
    game, judge = case.game, (club.director, hall.api.admin, club.referee, None)[case.judged]
    if judge is club.referee:
        hall.send("PUT", f"{case.path}/referee", {"player": judge.id})
    ruling, body = _some_ruling(hall, rng, case)
    path = f"{case.path}/rulings"
    # Points in place of a void go on the first figure, whatever the replay came to.
    lifts_a_void = game.void and game.void is game.rulings.get(case.path)
    if not hall.send("POST", path, body, judge, ["figure_changed"]):
        assert case.figure != _figure(game)
        hall.send("POST", path, body | {"played": _figure(game)}, judge)
    elif ruling.type in ("adjust", "penalty") and not lifts_a_void:
        assert case.figure == _figure(game), "The judge was not told of a correction."
    if game.report:
        game.write(*game.report[1:])
    overturned = case.judged and ruling.type == "stands"
    last = game.rulings.get(case.path)
    if not last or replace(last, replay=None) != ruling:
        hall.paper.before_a_new_ruling(case.path)
    game.rule(case.path, ruling)
    case.waiting, case.judged = False, case.judged + 1
    hall.corrected_stage = hall.paper.stage_of(case.match).number
    club.seen["a ruling overturned" if overturned else f"a ruling of {ruling.type}"] += 1
    return True


def _some_ruling(hall, rng, case):
    kinds = ["stands"] * (1 + 4 * bool(case.judged)) + ["adjust"] * 4 + ["forfeit"]
    kinds += ["penalty"] * 3 * (hall.sides == 2)
    others = [each for each in hall.disputes if each.game is case.game and each is not case]
    kinds += ["void"] * (case.hand is None and not others)
    if any(line.type == "forfeit" for line in case.game.lines):
        kinds.remove("forfeit")
    kind, side = rng.choice(kinds), rng.randrange(hall.sides)
    body = {"type": kind, "reason": "So it seems."}
    if kind == "adjust":
        points = [0] * hall.sides
        points[side] = rng.choice((-500, -100, -25, 100, 400))
        return Ruling(kind, points), body | {"points": {_side_names(hall)[side]: points[side]}}
    if kind == "penalty":
        hand = rng.choice(list(_HANDS))
        text, points = _HANDS[hand]
        record = hall.send("POST", f"matches/{case.match.id}/records?game={case.number}", text)
        return Ruling(kind, points, hand=hand), body | {"record": record["id"]}
    if kind == "forfeit":
        return Ruling(kind, side=side), body | {"seat": "NES"[side]}
    return Ruling(kind), body


def appeal(hall, rng):
    ruled = [each for each in _live(hall) if not each.waiting and 0 < each.judged < 3]
    if not ruled:
        return False
    case = rng.choice(ruled)
    side = rng.choice(
        [side for side in range(hall.sides) if side not in case.appealed_by] or [None]
    )
    if side is None:
        return False
    by = member_at(hall, case.match, case.number, side)
    hall.send("POST", f"{case.path}/appeals", {"grounds": "Look again."}, by)
    case.appealed_by.append(side)
    case.waiting, case.figure = True, _figure(case.game)
    return True


def drop_a_dispute(hall, rng):
    if not (waiting := [each for each in _live(hall) if each.waiting]):
        return False
    case = rng.choice(waiting)
    by = member_at(hall, case.match, case.number, (case.side, *case.appealed_by)[-1])
    hall.send("POST", f"{case.path}/withdrawal", {}, by)
    case.waiting = False
    return True


def report_against_a_dispute(hall, rng):
    """One side's new figure changes nothing. Every side's does."""
    pinned = [each for each in _live(hall) if each.waiting and not each.game.rulings]
    pinned = [
        each for each in pinned if not (each.match.absent or hall.shown[each.match.id]["held"])
    ]
    if not pinned:
        return False
    case, agreed = rng.choice(pinned), rng.random() < 0.5
    # It differs from every figure before it, so that no side has offered it already.
    figure = (1600 + 10 * len(hall.diary), 400, 300)[: hall.sides]
    body = entry(hall, rng, case.match, case.number, figure) | {"final": False}
    for side in range(hall.sides) if agreed else [case.side]:
        by, path = member_at(hall, case.match, case.number, side), f"matches/{case.match.id}/result"
        if not hall.send("PUT", path, body, by, ["needs_director"]):
            return False
    if agreed:
        write(hall, case.match, body)
    return True
