"""A tournament's log, with a sentence for each event: who changed what, and when."""

from collections import ChainMap
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from meldhall_engine.chain import Record
from meldhall_engine.core.seats import SEAT_NAMES
from meldhall_engine.game.views import as_datetime
from meldhall_engine.rulings import Ruling
from meldhall_engine.sentences import MatchId, Points, Quoted, Sentence, Who, Wording, joined
from meldhall_engine.text.notation import code_in_words, counted, scores_in_words
from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament import events as ev
from meldhall_service.accounts import players
from meldhall_service.projections.tournament_stream import TOURNAMENTS
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log, texts
from meldhall_service.store.paging import Page, Window
from meldhall_service.tournaments.directing import load_as_director
from meldhall_service.tournaments.names import all_names, names_of_removed, with_names
from meldhall_service.tournaments.score_history import describe_corrections

_OFFICES = {"admin": "The administrator", "system": "Meldhall", "clock": "The clock"}
_PRESENCE = {
    "expected": "is expected",
    "present": "is here",
    "withdrawn": "withdrew",
    "no_show": "did not come",
}
_ROLES = {
    "co_director": " was made a co-director.",
    "scorer": " was made a scorer.",
    None: " no longer helps at the desk.",
}
_FORFEITS = ("abandoned", "no_show")
_ENDINGS = {
    "completed": "The tournament is complete.",
    "too_few_entrants": "The tournament is over: too few entrants are left.",
    "ended_early": "The tournament was ended early.",
}
# For an event that names no person and no match. Each is formatted with the event.
_ABOUT_THE_TOURNAMENT: dict[type, str] = {
    ev.TournamentCreated: "The tournament was created.",
    ev.SeatsChanged: "Some seats changed, so their cards are out of date.",
    ev.StageStarted: "Stage {0.stage} began.",
    ev.StageFinished: "Stage {0.stage} finished.",
    ev.StageUndone: "The start of stage {0.stage} was taken back.",
    ev.MatchesDrawn: "Matches were drawn.",
    ev.DrawDropped: "The rounds to come are to be drawn again.",
    ev.RoundStarted: "Play was opened up to round {0.round}.",
    ev.RoundUndone: "Round {0.round} was taken back.",
    ev.TimeCredited: "The round's clock was put right, after the server was down or asleep.",
    ev.TournamentPaused: "The tournament was paused.",
    ev.TournamentResumed: "The tournament went on.",
    ev.TournamentReopened: "The tournament was reopened.",
}
# For an event that names only its match: the words before the match, and those after it.
_ABOUT_A_MATCH: dict[type, tuple[str, str]] = {
    ev.PlayersCorrected: ("A game of ", " was put in the names of those who played it."),
    ev.MatchCalled: ("", " was called to table {0.table}."),
    ev.GameCalled: ("A game of ", " began."),
    ev.GameStruck: ("A game of ", " was struck out."),
    ev.GameSetAside: ("A score of ", " was set aside, in case of an appeal."),
    ev.GameRestored: ("A score of ", " that had been set aside counts again."),
    ev.TimeCalled: ("Time was called on ", "."),
    ev.OffersSet: ("What the sides offer for the disputed score of ", " changed."),
    ev.RecordAttached: ("A hand record was attached to ", "."),
    ev.MatchRuled: ("A dispute in ", " had a ruling: {0.ruling.type}."),
    ev.MatchDecided: ("", " was decided."),
    ev.MatchReopened: ("", " was reopened."),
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


async def entries(
    ctx: AppContext, caller: Caller, tournament_id: str, window: Window, word: Wording = str
) -> Page[LogEntry]:
    """A page of the log, for the director. People are named, and `word` may word the matches."""
    tournament = await load_as_director(ctx, caller, tournament_id)
    after = min(window.offset, log.END)
    records = await log.read(ctx.db, tournament_id, after, min(after + window.limit + 1, log.END))
    people = {record.actor for record in records}.union(tournament.entered) - _OFFICES.keys()
    people |= {msgspec.json.decode(r.body)["volunteer"] for r in records if r.type == "role_set"}
    names = {id_: player.name for id_, player in (await players.find(ctx, people)).items()}
    names |= await names_of_removed(ctx, tournament) | await all_names(ctx, tournament) | _OFFICES
    substitutions = {
        record.version: msgspec.json.decode(record.body, type=ev.PlayerSubstituted)
        for record in await log.read_events_of_type(
            ctx.db, tournament_id, "player_substituted", after
        )
    }

    corrected = await describe_corrections(ctx, tournament_id, records, names)

    reasons = await texts.fetch(ctx.db, (each.reason for each in tournament.adjustments.values()))

    def text(record: Record) -> str:
        if record.version in corrected:
            return word(corrected[record.version])
        since = [each for version, each in substitutions.items() if version > record.version]
        then = ChainMap(_names_before(since, tournament, names), names)
        said = with_names(describe_event(TOURNAMENTS.decode(record.body), tournament), then)
        return word(said.fill(Quoted, lambda text: reasons.get(text.value, texts.ERASED)))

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


def describe_event(event: ev.Event, tournament: Tournament) -> Sentence:
    """Say what an event did, with its people and its match as fields."""
    its_match = MatchId(getattr(event, "match", ""))
    match event:
        case ev.EntrantAdded():
            return Sentence(Who(event.entrant.id), " entered.")
        case ev.RoleSet():
            return Sentence(Who(event.volunteer), _ROLES[event.role])
        case ev.EntrantRemoved():
            return Sentence(Who(event.entrant), " was removed.")
        case ev.TermsChanged():
            return Sentence(" ".join(_term_change(event, term) for term in event.changed))
        case ev.StageJoined():
            return Sentence(Who(event.entrant), " joined late.")
        case ev.EntrantAmended():
            seed = f"seed {event.seed}" if event.seed else "no seed"
            table = f"keeps table {event.table}" if event.table else "may sit anywhere"
            return Sentence(Who(event.entrant), f" has {seed}, and {table}.")
        case ev.PlayerSubstituted():
            since = f" from round {event.from_round}" if event.from_round else ""
            return Sentence(
                Who(event.joining), " took the place of ", Who(event.leaving), f"{since}."
            )
        case ev.LeavingPlanned() if event.after_round is None:
            return Sentence(Who(event.entrant), " is staying after all.")
        case ev.LeavingPlanned():
            return Sentence(Who(event.entrant), f" leaves after round {event.after_round}.")
        case ev.MatchGivenUp() if event.entrants:
            return Sentence(_people(event.entrants), " left ", its_match, ".")
        case ev.MatchGivenUp():
            return Sentence("Everybody is back at ", its_match, ".")
        case ev.StageRescored():
            others = ", and others go on from it" if event.unseated else ""
            return Sentence(f"The standings of stage {event.stage} were corrected{others}.")
        case ev.TieBroken():
            how = "by lot" if event.lots else "by choice"
            level, chosen = _people(event.level), _people(event.chosen)
            return Sentence("Of ", level, ", who were level, ", chosen, f" went on {how}.")
        case ev.AdjustmentMade() | ev.AdjustmentTakenBack():
            kind = "bonus" if event.points > 0 else "penalty"
            stage = f" in stage {event.stage}" * (len(tournament.setup.stages) > 1)
            what = Sentence(f"{kind} of ", Points(abs(event.points)), stage)
            if isinstance(event, ev.AdjustmentTakenBack):
                return Sentence("The ", what, " for ", Who(event.entrant), " was taken back.")
            return Sentence(Who(event.entrant), " got a ", what, ": ", Quoted(event.reason.id))
        case ev.TournamentPaused() if event.for_clock:
            return Sentence("The round was seated, and its clock was held.")
        case ev.TournamentFinished() if event.after_round is not None:
            return Sentence(
                f"The tournament was ended, with the standings after round {event.after_round}."
            )
        case ev.PresenceSet():
            return Sentence(Who(event.entrant), f" {_PRESENCE[event.presence]}.")
        case ev.ResultReported():
            verb = "was reported as" if event.report.final else "stands at"
            return Sentence(its_match, f" {verb} {scores_in_words(event.report.scores)}.")
        case ev.ResultEntered() | ev.ResultRecorded() if event.result.void:
            return Sentence("The result of ", its_match, " was taken back.")
        case ev.ResultEntered() | ev.ResultRecorded() if event.result.ending in _FORFEITS:
            return Sentence(
                its_match, f" ended in a forfeit, at {scores_in_words(event.result.scores)}."
            )
        case ev.ResultEntered() | ev.ResultRecorded():
            return Sentence(its_match, f" ended {scores_in_words(event.result.scores)}.")
        case ev.GameStruck() if event.blank:
            return Sentence("A game of ", its_match, " was called off, with no score.")
        case ev.MatchRuled(ruling=Ruling(type="forfeit", seat=str(seat))):
            return Sentence(
                "A dispute in ", its_match, f" had a ruling: {SEAT_NAMES[seat]}'s side forfeits."
            )
        case ev.HoldSet():
            return Sentence(
                "A dispute in ", its_match, f" {'is open' if event.held else 'was settled'}."
            )
        case ev.MatchForfeited() if event.absent:
            # Somebody who leaves with no game to play has let no table down.
            if (missed := tournament.matches.get(event.match)) and missed.is_bye:
                return Sentence(_people(event.absent), f" missed round {missed.round}.")
            return Sentence(_people(event.absent), " forfeited ", its_match, ".")
        case ev.MatchForfeited():
            return Sentence("The forfeit of ", its_match, " was taken back.")
        case ev.MatchReseated() if len(seated := list(filter(None, event.sides))) == 1:
            return Sentence(_people(seated[0], " & "), " now has no opponent in ", its_match, ".")
        case ev.MatchReseated():
            sides = (_people(side, " & ") if side else "nobody" for side in event.sides)
            return Sentence(its_match, " is now ", joined(" against ", sides), ".")
        case ev.TournamentFinished():
            return Sentence(_ENDINGS[event.ending])
    if type(event) in _ABOUT_A_MATCH:
        before, after = _ABOUT_A_MATCH[type(event)]
        return Sentence(before, its_match, after.format(event))
    return Sentence(_ABOUT_THE_TOURNAMENT[type(event)].format(event))


def _people(ids: Iterable[str], separator: str = ", ") -> Sentence:
    return joined(separator, map(Who, ids))


def _term_change(event: ev.TermsChanged, term: str) -> str:
    setup = event.setup
    match term:
        case "name":
            return "The tournament was renamed."
        case "date":
            return f"The date is now {setup.date or 'the day of the start'}."
        case "archived":
            return f"The tournament was {'archived' if setup.archived else 'brought back'}."
        case "season":
            return f"The tournament {'was put into a' if setup.season else 'left its'} season."
        case "prizes":
            offered = counted(len(setup.prizes.prizes), "prize")
            return f"The pot or the prizes were changed. The list now has {offered}."
        case "stages":
            plan = (
                each.definition.label
                + (f", {counted(each.rounds, 'round')}" if each.rounds else "")
                for each in setup.stages
            )
            return f"The plan of play is now: {'; then '.join(plan)}."
    return f"The choice of {code_in_words(term)} was changed."
