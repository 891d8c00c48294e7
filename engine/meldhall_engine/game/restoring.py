"""A game that has come out of a backup. It went on after that, and its players remember how."""

from meldhall_engine.game import events as ev
from meldhall_engine.game import hand_flow, interventions
from meldhall_engine.game.commands import Restore
from meldhall_engine.game.evolve import fold
from meldhall_engine.game.state import Game

# More than a game has moves, so that a move meant for a turn that was lost fits no turn to come.
_TURNS_SKIPPED = 100_000


def restore(game: Game, command: Restore) -> list[ev.Event]:
    """No card is dealt from a secret that was in the backup."""
    # The backup's age is added, so that two restores of one backup do not use the same turns.
    seconds_lost = max(0, command.at - command.backup_at) // 1000
    restored = ev.GameRestored(command.backup_at, game.turn + _TURNS_SKIPPED + seconds_lost)
    if game.setup.twin:
        # Twins stand at different hands, so a new secret could not give them the same deals.
        return [restored, *interventions.cancel(game)]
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
