"""What is done to a game from outside: a ruling, a pause, time called, a cancel or a restore."""

from msgspec.structs import replace

from meldhall_engine.core.seats import LEFT_OF, Seat
from meldhall_engine.game import events as ev
from meldhall_engine.game import hand_flow
from meldhall_engine.game.clock import SECONDS_TO_RETURN
from meldhall_engine.game.commands import ApplyRuling, Restore
from meldhall_engine.game.ending import game_end, running_totals
from meldhall_engine.game.evolve import evolve, fold
from meldhall_engine.game.state import Game
from meldhall_engine.refusals import Invalid
from meldhall_engine.rulings import Ruling

# More than a game has moves, so that a move meant for a turn that was lost fits no turn to come.
_TURNS_SKIPPED = 100_000


def apply_ruling(game: Game, command: ApplyRuling) -> list[ev.Event]:
    """Apply a ruling in place of its dispute's earlier one, and test again for the end."""
    earlier, ruling = game.rulings.get(command.dispute), command.ruling
    if (earlier and earlier.number >= command.number) or game.cancelled:
        return []
    if not 0 < (ruling.hand or len(game.sheet)) <= len(game.sheet):
        raise Invalid("hand_not_over", "A ruling is about a hand that is over.")
    if ruling.seat and ruling.seat not in game.setup.seats:
        raise Invalid("bad_ruling", f"This game has no seat {ruling.seat}.")
    hand = ruling.hand or _hand_for_whole_game(game, ruling, earlier)
    applied = ev.RulingApplied(command.dispute, command.number, ruling, hand, game.scores)
    *_, (_, _, totals) = running_totals(evolve(game, applied))
    end = game_end(evolve(game, replace(applied, scores=totals)))
    applied = replace(applied, scores=end.scores if end else totals)
    game = evolve(game, applied)
    if game.end is None:
        return [applied, *hand_flow.end_game_mid_hand(game, "ruling")] if end else [applied]
    if end:
        return [applied] if end == game.end else [applied, end]
    if game.setup.twin:
        # Its next deals are no longer secret, so it cannot be played on.
        return [applied, *cancel(game)]
    dealer = game.hand.dealer
    if not applied.voids(game.hand.number):
        dealer = LEFT_OF[game.rules.players][dealer]
    resumed = ev.GameResumed(SECONDS_TO_RETURN)
    return [applied, resumed, *hand_flow.start_hand(game, dealer, command.secret)]


def _hand_for_whole_game(game: Game, ruling: Ruling, earlier: ev.RulingApplied | None) -> int:
    """Choose the hand at which a ruling on the whole game takes effect.

    An appeal is about the game that was disputed, and not about the hands played since.
    """
    voids = ruling.type == "void"
    if earlier and earlier.ruling.hand is None and (earlier.ruling.type == "void" or not voids):
        return earlier.hand
    # Points go on the hand that ended the game, where they can still count.
    return len(game.sheet) if voids or not game.end else game.end.hand


def set_paused(game: Game, paused: bool) -> list[ev.Event]:
    if game.end or paused == game.paused:
        return []
    return [ev.GamePaused() if paused else ev.GameUnpaused()]


def call_time(game: Game) -> list[ev.Event]:
    return [] if game.end or game.time_called_in else [ev.TimeCalled(game.hand.number)]


def unveil(game: Game) -> list[ev.Event]:
    """Open a finished game that was kept from spectators while its twin was played."""
    return [ev.GameUnveiled()] if game.veiled and game.end else []


def abandon(game: Game, seat: Seat | None) -> list[ev.Event]:
    # Only a final's walkover is on a ladder and unrated.
    if game.setup.ladder and not game.setup.rated and game.turn == 0 and not game.end:
        return hand_flow.end_game_mid_hand(game, "no_show", seat)
    if game.setup.tournament is None or seat not in game.setup.seats:
        raise Invalid("cannot_abandon", "Only a seat in a tournament's game can walk out of it.")
    return [] if game.end else hand_flow.end_game_mid_hand(game, "abandoned", seat)


def cancel(game: Game) -> list[ev.Event]:
    if game.end is None:
        return hand_flow.end_game_mid_hand(game, "cancelled")
    cancelled = ev.GameEnded("cancelled", game.end.hand, None, game.scores)
    return [] if game.cancelled else [cancelled]


def restore(game: Game, command: Restore) -> list[ev.Event]:
    """Redeal a game that came out of a backup, from secrets that were not in it.

    The game went on after the backup was taken, and its players remember how.
    """
    # The backup's age is added, so that two restores of one backup do not use the same turns.
    seconds_lost = max(0, command.at - command.backup_at) // 1000
    restored = ev.GameRestored(command.backup_at, game.turn + _TURNS_SKIPPED + seconds_lost)
    if game.setup.twin:
        # Twins stand at different hands, so a new secret could not give them the same deals.
        return [restored, *cancel(game)]
    hand = game.hand
    events: list[ev.Event] = [restored, ev.SecretCommitted(hand.number + 1, command.first_secret)]
    if game.end:
        return events
    events += [
        ev.HandVoided(hand.number, "restored"),
        ev.HandOpened(hand.number, game.secrets[hand.number]),
    ]
    events += hand_flow.start_hand(fold(game, events), hand.dealer, command.secret)
    return [*events, ev.GamePaused()] if game.paused else events
