"""Fitting the rounds that are drawn, and have not started, to the field as it now is."""

from collections import defaultdict
from collections.abc import Iterable

from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.draws.draw import draw_rounds
from meldhall_engine.tournament.evolve import evolve
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.pending import PendingEvents


def redraw(pending: PendingEvents, *, afresh: bool = False) -> None:
    """Draw the rounds that have not started again, for the field as it now is.

    With real cards, people may hold the old draw on paper. It is kept to, unless `afresh`.
    """
    tournament, stage = pending.tournament, pending.tournament.stage
    if stage.terms.is_knockout:
        return
    # Where all play all, meetings are owed whoever leaves, so a new draw would gain nothing.
    on_paper = tournament.setup.play == "cards" or stage.terms.definition.all_play_all
    old = [tournament.round(stage, n) for n in range(stage.started + 1, len(stage.rounds) + 1)]
    dropped, new = ev.DrawDropped(stage.number), []
    if stage.terms.definition.drawn == "ahead" and stage.started != stage.planned:
        keep_to = old if on_paper and not afresh else []
        new = draw_rounds(evolve(tournament, dropped), keep_to)
    before = [match for matches in old for match in matches]
    if [(m.id, m.sides, m.table) for m in before] == [(m.id, m.sides, m.table) for m in new]:
        return
    if old:
        pending.add(dropped)
    if new:
        pending.add(ev.MatchesDrawn(stage.number, tuple(new)))
        if old:
            record_outdated_cards(pending, before, new)


def fit_draw_to_length(pending: PendingEvents) -> None:
    """Drop or add rounds at the end of the draw. The rounds that stay keep every seat."""
    tournament, stage = pending.tournament, pending.tournament.stage
    length = stage.terms.rounds or stage.length
    if length < len(stage.rounds):
        kept = tuple(
            Pairing(*(getattr(match, name) for name in Pairing.__struct_fields__))
            for number in range(stage.started + 1, length + 1)
            for match in tournament.round(stage, number)
        )
        pending.add(ev.DrawDropped(stage.number))
        if kept:
            pending.add(ev.MatchesDrawn(stage.number, kept))
    elif length > len(stage.rounds) and not stage.terms.pairs_by_results:
        more = tuple(draw_rounds(tournament))
        if more:
            pending.add(ev.MatchesDrawn(stage.number, more))


def record_outdated_cards(
    pending: PendingEvents, before: Iterable[Pairing], after: Iterable[Pairing]
) -> None:
    """Record whose printed cards are now wrong."""
    tournament = pending.tournament
    if tournament.setup.play != "cards":
        return
    individual = tournament.stage.terms.is_individual

    def cards(pairings: Iterable[Pairing]) -> dict[tuple[str, int], object]:
        return {
            (entrant, each.round): (each.table, seat, side if individual else each.sides)
            for each in pairings
            for seat, side in enumerate(each.sides)
            for entrant in side or ()
        }

    old, moved = cards(before), defaultdict(list)
    for (entrant, number), card in cards(after).items():
        if card != old.get((entrant, number)) and not tournament.is_away(entrant):
            moved[entrant].append(number)
    if moved:
        pending.add(ev.SeatsChanged({entrant: tuple(rounds) for entrant, rounds in moved.items()}))
