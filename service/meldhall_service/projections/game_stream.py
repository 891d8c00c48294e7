"""A game's stream, and what its events bring about elsewhere."""

from meldhall_engine import game as engine
from meldhall_engine.game import Game
from meldhall_engine.game.ending import result_of
from meldhall_engine.game.events import HandOpened
from meldhall_engine.game.log import decode_event
from meldhall_engine.game.setup import is_house
from meldhall_service.projections import conduct_tallies, game_list, jobs, ladder_games, notices
from meldhall_service.store import outbox
from meldhall_service.store.streams import Decider, Effects


def hand_opened_topic(game: str, hand: int) -> str:
    """Name the moment when a hand is over, for a job that is parked until then."""
    return f"{game} hand {hand}"


def _effects(before: Game | None, events: list[engine.Event], game: Game) -> Effects:
    effects, setup = Effects(), game.setup
    if before is None or (before.turn, before.to_act) != (game.turn, game.to_act):
        player = setup.seats[game.to_act] if game.to_act else None
        if player is None or is_house(player):
            effects.writes.append(notices.withdraw_turn(setup.id))
        else:
            effects.writes.append(notices.post(player, setup.id, notices.TURN))
            effects.wakes += [player, notices.topic(player, setup.id)]

    # What happens in a veiled game reaches nothing that is public until it is unveiled.
    unveiled = before is not None and before.veiled and not game.veiled
    scored = before is None or before.scores is not game.scores or before.end is not game.end
    if before is None or unveiled or (scored and not game.veiled):
        effects.writes.append(game_list.upsert(game))
    if before is None and setup.ladder:
        effects.writes += ladder_games.for_new_game(setup)

    for place, event in enumerate(events):
        if isinstance(event, HandOpened):
            if not game.cancelled:
                effects.writes += conduct_tallies.for_hand(engine.fold(before, events[: place + 1]))
            # Few hands have a parked job, so the outbox is left to find one at its next look.
            effects.writes.append(outbox.release(hand_opened_topic(setup.id, event.hand)))

    # A walkover ends in the commit that creates it.
    revised = game.end is not None if before is None else before.revision != game.revision
    if revised and game.cancelled:
        effects.writes.append(conduct_tallies.for_cancelled(game))
    if revised:
        for seat, player in setup.seats.items():
            if game.end and not is_house(player):
                effects.writes.append(notices.post(player, setup.id, seat))
                effects.wakes += [player, notices.topic(player, setup.id)]
    if before and before.end and not game.end:
        effects.jobs.append(jobs.AnnounceDownload(setup.id, before.ended_at))
    if revised and game.veiled:
        effects.jobs.append(jobs.UnveilTwins(setup.id))
    elif revised or unveiled:
        result = result_of(game)
        if setup.ladder:
            effects.writes += [
                ladder_games.for_ended_game(game),
                ladder_games.for_ending_and_winner(game),
            ]
        if setup.tournament and setup.match:
            effects.jobs.append(jobs.AdvanceTournament(setup.tournament, setup.match, result))
        if game.rated:
            effects.jobs.append(jobs.AssessLuck(setup.id))
    return effects


GAMES = Decider[Game, engine.Command, engine.Event](
    noun="game",
    id_prefix="g_",
    decide=engine.decide,
    evolve=engine.evolve,
    decode=decode_event,
    effects=_effects,
    due=engine.due,
)
