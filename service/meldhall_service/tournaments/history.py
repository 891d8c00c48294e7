"""A tournament's log, with a sentence for each event: who changed what, and when."""

from collections import ChainMap
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from meldhall_engine.chain import Record
from meldhall_engine.game.views import as_datetime
from meldhall_engine.rulings import Ruling
from meldhall_engine.seats import SEAT_NAMES
from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament import events as ev
from meldhall_service import players
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.paging import Page, Window
from meldhall_service.store import log
from meldhall_service.tournaments.directing import directed
from meldhall_service.tournaments.names import all_names, put_names
from meldhall_service.tournaments.score_history import corrections, figures
from meldhall_service.tournaments.stream import TOURNAMENTS

_OFFICES = {"admin": "The administrator", "system": "Meldhall", "clock": "The clock"}
_PRESENCE = {
    "expected": "is expected",
    "present": "is here",
    "withdrawn": "withdrew",
    "no_show": "did not come",
}
_FORFEITS = ("abandoned", "no_show")
_ENDINGS = {
    "completed": "The tournament is complete.",
    "too_few_entrants": "The tournament is over: too few entrants are left.",
    "ended_early": "The tournament was ended early.",
}
# A sentence for an event whose own fields say it all. Ids become names afterwards.
_SENTENCES: dict[type, str] = {
    ev.TournamentCreated: "The tournament was created.",
    ev.EntrantAdded: "{0.entrant.id} entered.",
    ev.PlayersCorrected: "A game of {0.match} was put in the names of those who played it.",
    ev.SeatsChanged: "Some seats changed, so their cards are out of date.",
    ev.StageStarted: "Stage {0.stage} began.",
    ev.StageJoined: "{0.entrant} joined late.",
    ev.StageFinished: "Stage {0.stage} finished.",
    ev.StageUndone: "The start of stage {0.stage} was taken back.",
    ev.MatchesDrawn: "Matches were drawn.",
    ev.DrawDropped: "The rounds to come are to be drawn again.",
    ev.RoundStarted: "Play was opened up to round {0.round}.",
    ev.RoundUndone: "Round {0.round} was taken back.",
    ev.MatchCalled: "{0.match} was called to table {0.table}.",
    ev.GameCalled: "A game of {0.match} began.",
    ev.GameStruck: "A game of {0.match} was struck out.",
    ev.GameSetAside: "A score of {0.match} was set aside, in case of an appeal.",
    ev.GameRestored: "A score of {0.match} that had been set aside counts again.",
    ev.TimeCalled: "Time was called on {0.match}.",
    ev.TimeCredited: "The round's clock was put right, after the server was down or asleep.",
    ev.OffersSet: "What the sides offer for the disputed score of {0.match} changed.",
    ev.RecordAttached: "A hand record was attached to {0.match}.",
    ev.MatchRuled: "A dispute in {0.match} had a ruling: {0.ruling.type}.",
    ev.MatchDecided: "{0.match} was decided.",
    ev.MatchReopened: "{0.match} was reopened.",
    ev.TournamentPaused: "The tournament was paused.",
    ev.TournamentResumed: "The tournament went on.",
    ev.TournamentReopened: "The tournament was reopened.",
}


class LogEntry(Struct):
    """`actor` gave the command that led to the event, and `by` is their name."""

    version: int
    at: datetime
    actor: str
    by: str
    type: str
    text: str
    body: dict[str, Any]


async def entries(hall: Hall, caller: Caller, tournament_id: str, window: Window) -> Page[LogEntry]:
    tournament = await directed(hall, caller, tournament_id)
    after = min(window.offset, log.END)
    records = await log.read(
        hall.pool, tournament_id, after, min(after + window.limit + 1, log.END)
    )
    people = {record.actor for record in records}.union(tournament.entered) - _OFFICES.keys()
    names = {id_: player.name for id_, player in (await players.find(hall, people)).items()}
    names |= await all_names(hall, tournament) | _OFFICES
    substitutions = {
        record.version: msgspec.json.decode(record.body, type=ev.PlayerSubstituted)
        for record in await log.read_type(hall.pool, tournament_id, "player_substituted", after)
    }

    corrected = await corrections(hall, tournament_id, records, names)

    def text(record: Record) -> str:
        if record.version in corrected:
            return corrected[record.version]
        since = [each for version, each in substitutions.items() if version > record.version]
        then = ChainMap(_names_before(since, tournament, names), names)
        return put_names(sentence(TOURNAMENTS.decode(record.body), tournament), then)

    return window.of_rows(
        records,
        lambda record: record.version,
        lambda record: LogEntry(
            record.version,
            as_datetime(record.at),
            record.actor,
            names[record.actor],
            record.type,
            text(record),
            msgspec.json.decode(record.body),
        ),
    )


def _names_before(
    substitutions: list[ev.PlayerSubstituted], tournament: Tournament, names: dict[str, str]
) -> dict[str, str]:
    """An entrant that goes by its players' names was called something else until these."""
    lineups: dict[str, list[str]] = {}
    for event in reversed(substitutions):
        entrant = tournament.entrants.get(event.entrant)
        if entrant and not entrant.name:
            lineup = lineups.setdefault(entrant.id, list(entrant.players))
            # A stage that is taken back and begun again forms its entrants afresh.
            if event.joining in lineup:
                lineup[lineup.index(event.joining)] = event.leaving
    return {id_: " & ".join(names.get(p, p) for p in lineup) for id_, lineup in lineups.items()}


def sentence(event: ev.Event, tournament: Tournament) -> str:
    match event:
        case ev.EntrantAmended():
            seed = f"seed {event.seed}" if event.seed else "no seed"
            table = f"keeps table {event.table}" if event.table else "may sit anywhere"
            return f"{event.entrant} has {seed}, and {table}."
        case ev.PlayerSubstituted():
            since = f" from round {event.from_round}" if event.from_round else ""
            return f"{event.joining} took the place of {event.leaving}{since}."
        case ev.LeavingPlanned() if event.after_round is None:
            return f"{event.entrant} is staying after all."
        case ev.LeavingPlanned():
            return f"{event.entrant} leaves after round {event.after_round}."
        case ev.MatchGivenUp() if event.entrants:
            return f"{', '.join(event.entrants)} left {event.match}."
        case ev.MatchGivenUp():
            return f"Everybody is back at {event.match}."
        case ev.StageRescored():
            others = ", and others go on from it" if event.unseated else ""
            return f"The standings of stage {event.stage} were corrected{others}."
        case ev.TieBroken():
            how = "by lot" if event.lots else "by choice"
            level, chosen = ", ".join(event.level), ", ".join(event.chosen)
            return f"Of {level}, who were level, {chosen} went on {how}."
        case ev.TournamentPaused() if event.for_clock:
            return "The round was seated, and its clock was held."
        case ev.TournamentFinished() if event.after_round is not None:
            return f"The tournament was ended, with the standings after round {event.after_round}."
        case ev.PresenceSet():
            return f"{event.entrant} {_PRESENCE[event.presence]}."
        case ev.ResultReported():
            verb = "was reported as" if event.report.final else "stands at"
            return f"{event.match} {verb} {figures(event.report.scores)}."
        case ev.ResultEntered() | ev.ResultRecorded() if event.result.void:
            return f"The result of {event.match} was taken back."
        case ev.ResultEntered() | ev.ResultRecorded() if event.result.ending in _FORFEITS:
            return f"{event.match} ended in a forfeit, at {figures(event.result.scores)}."
        case ev.ResultEntered() | ev.ResultRecorded():
            return f"{event.match} ended {figures(event.result.scores)}."
        case ev.GameStruck() if event.blank:
            return f"A game of {event.match} was called off, with no score."
        case ev.MatchRuled(ruling=Ruling(type="forfeit", seat=str(seat))):
            return f"A dispute in {event.match} had a ruling: {SEAT_NAMES[seat]}'s side forfeits."
        case ev.HoldSet():
            return f"A dispute in {event.match} {'is open' if event.held else 'was settled'}."
        case ev.MatchForfeited() if event.absent:
            # Somebody who leaves with no game to play has let no table down.
            if (missed := tournament.matches.get(event.match)) and missed.is_bye:
                return f"{', '.join(event.absent)} missed round {missed.round}."
            return f"{', '.join(event.absent)} forfeited {event.match}."
        case ev.MatchForfeited():
            return f"The forfeit of {event.match} was taken back."
        case ev.MatchReseated() if len(seated := list(filter(None, event.sides))) == 1:
            return f"{' & '.join(seated[0])} now has no opponent in {event.match}."
        case ev.MatchReseated():
            sides = (" & ".join(side or ["nobody"]) for side in event.sides)
            return f"{event.match} is now {' against '.join(sides)}."
        case ev.TournamentFinished():
            return _ENDINGS[event.ending]
    return _SENTENCES[type(event)].format(event)
