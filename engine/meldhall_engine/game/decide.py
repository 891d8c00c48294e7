"""Deciding a command on a game: the events that it causes, or a refusal."""

from meldhall_engine.core.seats import SEAT_NAMES, SIDE_OF, Seat
from meldhall_engine.deal import cut, hash_entropy, shared_hand_secret
from meldhall_engine.game import alerts, hand_flow, interventions
from meldhall_engine.game import events as ev
from meldhall_engine.game.clock import TIMEOUTS_TO_FORFEIT, Clock
from meldhall_engine.game.commands import (
    Abandon,
    Accept,
    ApplyRuling,
    CallTime,
    Cancel,
    Command,
    Create,
    LogRemark,
    MakeMove,
    NoteBackup,
    NoteDevices,
    Restore,
    SetPaused,
    Tick,
    Unveil,
)
from meldhall_engine.game.evolve import fold
from meldhall_engine.game.legal import legal_moves
from meldhall_engine.game.setup import check_setup, is_house
from meldhall_engine.game.state import Game
from meldhall_engine.game.turns import take_turn
from meldhall_engine.game.visibility import may_see
from meldhall_engine.hand.auction import has_spoken
from meldhall_engine.refusals import Conflict, Forbidden, NotFound


def decide(game: Game | None, command: Command) -> list[ev.Event]:
    """Return the events that a command causes, or raise a `Refusal`."""
    if isinstance(command, MakeMove) and game is not None:
        return _handle_make_move(game, command)
    if isinstance(command, Create):
        # A tournament's jobs may run twice, and ask for the same game again.
        return [] if game else _handle_create(command)
    if game is None:
        raise NotFound("unknown_game", "There is no such game.")
    match command:
        case Tick():
            return _handle_tick(game, command)
        case Accept():
            return _handle_accept(game, command)
        case Cancel():
            return interventions.cancel(game)
        case Abandon():
            return interventions.abandon(game, command.seat)
        case SetPaused():
            return interventions.set_paused(game, command.paused)
        case CallTime():
            return interventions.call_time(game)
        case Unveil():
            return interventions.unveil(game)
        case ApplyRuling():
            return interventions.apply_ruling(game, command)
        case LogRemark():
            return _handle_log_remark(game, command.remark)
        case Restore():
            return interventions.restore(game, command)
        case NoteDevices():
            return alerts.note_devices(game, command)
        case NoteBackup():
            return alerts.note_backup(game)
    raise TypeError(f"{command!r} is not a command for a game")


def due(game: Game) -> int | None:
    """Return when the game next needs the server: at once for a house bot, else at the deadline."""
    if game.to_act is None:
        return None
    if is_house(game.setup.seats[game.to_act]):
        return 0
    return game.clock.deadline(game.to_act) if game.clock else None


def _handle_create(command: Create) -> list[ev.Event]:
    setup = command.setup
    check_setup(setup)
    events: list[ev.Event] = [ev.GameCreated(setup, ev.RULES_REVISION)]
    first_secret = command.first_secret
    if setup.twin:
        events.append(ev.DealsShared(command.first_secret))
        first_secret = shared_hand_secret(command.first_secret, 1)
    events.append(ev.SecretCommitted(1, first_secret))
    dealer = setup.first_dealer
    if dealer is None:
        rounds, dealer = cut(setup.rules, first_secret)
        events.append(ev.CutDrawn(rounds, dealer))
    return events + hand_flow.start_hand(fold(None, events), dealer, command.secret)


def _handle_make_move(game: Game, command: MakeMove) -> list[ev.Event]:
    seat, move = command.seat, command.move
    if seat != game.to_act or command.turn != game.turn:
        raise _out_of_turn(game, command)
    if not (move.entropy or command.outages):
        return take_turn(game, seat, move, command.secret)
    events = _credit_outages(game, command)
    if move.entropy and not game.setup.twin:
        events.append(ev.EntropyAdded(seat, hash_entropy(move.entropy)))
    return events + take_turn(fold(game, events), seat, move, command.secret)


def _out_of_turn(game: Game, command: MakeMove) -> Conflict:
    if game.paused:
        return Conflict("paused", "The tournament has paused this game.")
    if game.to_act is None:
        return Conflict("game_over", "The game is over.")
    if command.turn != game.turn:
        return Conflict("wrong_turn", f"The game is at turn {game.turn}, not {command.turn}.")
    return Conflict("not_your_turn", f"It is {SEAT_NAMES[game.to_act]}'s turn.")


def _credit_outages(game: Game, command: MakeMove | Tick) -> list[ev.Event]:
    if game.clock and (owed := game.clock.owed_for(command.outages, command.at)):
        return [ev.ClockCredited(owed.milliseconds, owed.until)]
    return []


def _handle_tick(game: Game, command: Tick) -> list[ev.Event]:
    """Move for a seat that is out of time, or forfeit it after too many timeouts."""
    seat, clock = game.to_act, game.clock
    if seat is None or clock is None or is_house(game.setup.seats[seat]):
        return []
    if credited := _credit_outages(game, command):
        return credited
    if command.at < clock.deadline(seat):
        return []
    if clock.timeouts[seat] + 1 < TIMEOUTS_TO_FORFEIT:
        return [ev.TimedOut(seat), *take_turn(game, seat, legal_moves(game)[0], command.secret)]
    return [ev.TimedOut(seat), *_forfeit_on_time(game, clock, seat)]


def _forfeit_on_time(game: Game, clock: Clock, seat: Seat) -> list[ev.Event]:
    """End the game against a seat that keeps timing out: as a no-show if it never moved."""
    missing = [each for each, moves in clock.moves.items() if 0 < moves == clock.timeouts[each]]
    if seat not in missing:
        return hand_flow.end_game_mid_hand(game, "abandoned", seat)
    side_of = SIDE_OF[game.rules.players]
    nobody_came = set(map(side_of.get, missing)) == set(side_of.values())
    return hand_flow.end_game_mid_hand(game, "no_show", None if nobody_came else seat)


def _handle_accept(game: Game, command: Accept) -> list[ev.Event]:
    seats = game.setup.seats_of(command.actor)
    if not seats:
        raise Forbidden("not_seated", "You have no seat in this game.")
    waiting = [seat for seat in seats if seat in game.must_accept]
    # Otherwise a player could wait to see how the game starts.
    hand = game.hand
    spoke = any(has_spoken(hand.calls, seat) for seat in waiting)
    if waiting and (spoke or hand.trump or game.sheet):
        raise Conflict("too_late", "A game can be accepted only before your first move in it.")
    return [ev.SeatAccepted(seat) for seat in waiting]


def _handle_log_remark(game: Game, remark: ev.RemarkMade) -> list[ev.Event]:
    # Even a sealed event would tell the partner that something was said, and when.
    if not may_see(game, (), remark):
        raise Conflict("hand_not_over", "A remark is held back until its hand is over.")
    return [] if remark.text.id in game.remarks else [remark]
