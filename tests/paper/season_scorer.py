"""Adding up a season from its nights, as a secretary would, with none of Meldhall's code."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from tests.paper.scorer import stage_table


@dataclass
class Line:
    points: int = 0
    wins: Fraction = Fraction(0)
    place: int | None = None

    def add(self, points, wins, place=None):
        self.points += points
        self.wins += wins
        self.place = min(filter(None, (self.place, place)), default=None)


@dataclass
class Page:
    """One night in the secretary's book. Its lines are by a set of one player, or of two."""

    players: dict
    partnerships: dict
    field: int


def write_up(night, ranks):
    """A finished night's page, or None if nothing was played. `ranks` are its final standings."""
    tables = [(stage, stage_table(night, stage)) for stage in night.stages]
    scored = [any(row.played for row in rows.values()) for _, rows in tables]
    if night.ended and len(tables) > 1 and not scored[-1]:
        tables.pop()
    if not any(scored):
        return None
    whole, sat = defaultdict(Line), defaultdict(list)
    for stage, rows in tables:
        for entrant, row in rows.items():
            if row.by_match or row.points or stage.number > 1:
                whole[entrant].add(row.points, row.wins + Fraction(row.draws, 2))
                matches = sorted(map(stage.matches.get, row.by_match), key=lambda m: m.round)
                sat[entrant] += [(match, *row.by_match[match.id]) for match in matches]
    placed = [entrant for entrant in whole if entrant in ranks]
    for entrant in placed:
        whole[entrant].place = 1 + sum(ranks[other] < ranks[entrant] for other in placed)
    finalists = [whole[e].place for e in placed if e not in night.stages[0].groups]

    page = Page(defaultdict(Line), defaultdict(Line), len(placed))
    for entrant, line in whole.items():
        place = line.place or max(finalists, default=None)
        for chair in range(len(night.players[entrant])):
            _share_out(night, page, entrant, chair, sat[entrant], line, place)
        if (
            len(pair := frozenset(night.players[entrant])) == 2
            and entrant in night.stages[0].groups
        ):
            page.partnerships[pair].add(line.points, line.wins, line.place)
    return page


def _share_out(night, page, entrant, chair, matches, line, place):
    """Everybody gets their own games. The place, and what is left over, are the regular's."""

    def in_chair(match, seated):
        side = next(n for n, each in enumerate(match.sides) if entrant in each)
        return side, seated[side][match.sides[side].index(entrant) + chair]

    finishers, left_over = [], line.points
    for match, points, wins in matches:
        left_over -= points
        seated = match.games[-1].players if match.games else match.chairs or night.chairs(match)
        _, finisher = in_chair(match, seated)
        for game, totals, _ in match.finished:
            side, player = in_chair(match, game.players)
            page.players[frozenset([player])].add(totals[side], 0)
            points -= totals[side]
        page.players[frozenset([finisher])].add(points, wins)
        finishers.append(finisher)
    regular = (
        max(finishers, key=finishers.count) if finishers else night.lineup(entrant, (9, 0))[chair]
    )
    page.players[frozenset([regular])].add(left_over, 0, place)


def season_table(pages, terms, of="players", same_person=None):
    """By team, its rank, its score and its number of nights."""
    nights = defaultdict(list)
    for page in pages:
        lines = defaultdict(Line)
        for team, line in getattr(page, of).items():
            people = frozenset((same_person or {}).get(player, player) for player in team)
            lines[people].add(line.points, line.wins, line.place)
        for team, line in lines.items():
            if terms["rank_by"] != "place_points":
                nights[team].append(line.wins if terms["rank_by"] == "wins" else line.points)
            elif line.place:
                scale = terms.get("place_points") or range(page.field, 0, -1)
                nights[team].append(scale[line.place - 1] if scale[line.place - 1 :] else scale[-1])
    scores = {}
    for team, figures in nights.items():
        counted = sorted(figures)[-(terms.get("best") or len(figures)) :]
        scores[team] = Fraction(sum(counted)) / (
            len(counted) if terms["rank_by"] == "average" else 1
        )
    qualified = [team for team in nights if len(nights[team]) >= (terms.get("minimum") or 0)]
    return {
        team: (
            1 + sum(scores[other] > score for other in qualified) if team in qualified else None,
            score,
            len(nights[team]),
        )
        for team, score in scores.items()
    }
