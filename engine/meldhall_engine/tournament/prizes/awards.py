"""Giving out the prizes. Like the standings, they are worked out and never stored."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

from meldhall_engine.game.setup import is_house
from meldhall_engine.tournament.prize_list import Prize, PrizeCategory, PrizeKind
from meldhall_engine.tournament.prizes.contenders import (
    Contender,
    Ranking,
    by_high_score,
    by_place,
    eligible_people_by_entrant,
    played_out_scores,
)
from meldhall_engine.tournament.prizes.pot import prize_values, split_evenly
from meldhall_engine.tournament.ranking.counting import counted_matches
from meldhall_engine.tournament.ranking.standings import standings
from meldhall_engine.tournament.state import Tournament


class TaggedEntrants(NamedTuple):
    """The entrants in which every player has some tag, and those in which at least one has."""

    wholly: Collection[str]
    partly: Collection[str]


class Award(NamedTuple):
    """A prize, or several that a tie has pooled, and each winner's cents. It may have no winner."""

    prizes: list[Prize]
    cents: int
    winners: list[tuple[Contender, int]]


class Payout(NamedTuple):
    """A tournament's pot and all its awards. `players` is how many pay the fee."""

    players: int
    pot: int
    awards: list[Award]

    @property
    def paid(self) -> int:
        return sum(award.cents for award in self.awards if award.winners)


def award_prizes(
    tournament: Tournament, tagged: Mapping[str, TaggedEntrants], person: Callable[[str], str] = str
) -> Payout:
    """Give out the tournament's prizes as things stand.

    `tagged` goes by the id of a tag's text, and `person` maps a merged record to its person.
    """
    offer = tournament.setup.prizes
    people = {
        id_: set(map(person, each)) for id_, each in eligible_people_by_entrant(tournament).items()
    }
    players = len(set(map(person, _paying_players(tournament, people))))
    pot = offer.pot + offer.fee * players
    values = dict(zip(offer.prizes, prize_values(offer.prizes, pot), strict=True))
    table = standings(tournament) if has_results(tournament) else []
    awards: list[Award] = []
    have_won: set[str] = set()
    scores = cache(lambda kind: list(played_out_scores(tournament, kind)))

    @cache
    def ranking(kind: PrizeKind, round_: int | None) -> Ranking:
        return (
            by_place(table) if kind == "place" else by_high_score(tournament, scores(kind), round_)
        )

    def still_in(contest: PrizeCategory) -> Iterator[list[Contender]]:
        """Yield each level only when it is reached, since those above may have won by then."""
        running = set(people)
        if contest.tag:
            holders = tagged[contest.tag.id]
            running &= set(holders.partly if contest.either_partner else holders.wholly)
        if contest.flight:
            running &= {row.entrant for row in table if row.flight == contest.flight}
        for level in ranking(contest.kind, contest.round):
            entered = (each for each in level if each.entrant in running)
            yield [each for each in entered if have_won.isdisjoint(people[each.entrant])]

    for contest, prizes in groupby(offer.prizes, lambda prize: prize.contest):
        left, reached = list(prizes), 0
        for level in still_in(contest):
            reached += len(level)
            if pooled := [prize for prize in left if prize.place <= reached]:
                cents = sum(map(values.__getitem__, pooled))
                shares = split_evenly(cents, len(level))
                awards.append(Award(pooled, cents, list(zip(level, shares, strict=True))))
                if offer.one_each:
                    have_won.update(*(people[each.entrant] for each in level))
                if not (left := left[len(pooled) :]):
                    break
        awards += (Award([prize], values[prize], []) for prize in left)
    return Payout(players, pot, awards)


def has_results(tournament: Tournament) -> bool:
    """Whether anything has been won yet, by play or by a walkover in a knockout that is over."""
    played = any(counted_matches(tournament, stage).has_results for stage in tournament.stages)
    return played or (tournament.ending == "completed" and tournament.stage.terms.is_knockout)


def _paying_players(tournament: Tournament, taking_part: Collection[str]) -> Iterator[str]:
    """Yield the players who entered and took part. A substitute plays on the fee already paid."""
    for entrant in map(tournament.entrant, taking_part):
        if entrant.stage == 1:
            first = tournament.starters.get(entrant.id) or entrant.players
            yield from (player for player in first if not is_house(player))
