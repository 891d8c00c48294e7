"""A bot's games in files: writing a match's, and sorting out those that are read back."""

from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from meldhall_engine.comparison.mirror import A, MirroredGame
from meldhall_engine.core.seats import SIDE_OF, Seat
from meldhall_engine.decisions import PlayedHand
from meldhall_engine.records import write_record
from meldhall_engine.records.from_log import records_of
from meldhall_engine.refusals import Invalid
from meldhall_engine.text.notation import list_in_words

Game = list[PlayedHand]

_MOST_LISTED = 8


def seating(table: MirroredGame, names: Sequence[str]) -> dict[Seat, str]:
    side_of = SIDE_OF[table.game.rules.players]
    return {seat: names[table.bots[side]] for seat, side in side_of.items()}


def saved_line(table: MirroredGame, names: Sequence[str]) -> bytes:
    """Write a finished game as a line like those of `meldhall bot records`."""
    end = table.game.end
    assert end is not None
    records = (replace(record, players="") for record in records_of(table.events()))
    line = {
        "game": table.game.setup.id,
        "player": names[A],
        "seats": seating(table, names),
        "scores": end.scores,
        "winner": end.winner,
        "ending": end.ending,
        "hands": [write_record(record) for record in records],
    }
    return msgspec.json.encode(line) + b"\n"


def find_player(hands: Sequence[PlayedHand], asked: str | None) -> str:
    """Return the player with this id or name; or with none, the one whose games these are."""
    names = {hand.seats[seat]: hand.name_of(seat) for hand in hands for seat in hand.seats}
    names.pop("", None)
    if not names:
        advice = "Add a line such as North: Ann to each, and name that player with --player."
        raise Invalid("no_players", f"These hands do not say who played. {advice}")
    sat = Counter(player for hand in hands for player in {*hand.seats.values()} if player)
    if asked is not None:
        found = [asked] if asked in names else [p for p in names if _is_called(names[p], asked)]
    else:
        found = list(dict.fromkeys(hand.subject for hand in hands if hand.subject in names))
        found = found or [player for player in names if sat[player] == len(hands)]
    if len(found) == 1:
        return found[0]
    choices = found or [player for player, _ in sat.most_common()]
    shown = [f"{names[p]!r}" if names[p] == p else f"{names[p]!r} ({p})" for p in choices]
    more = [f"{len(shown) - _MOST_LISTED} more"] if len(shown) > _MOST_LISTED else []
    problem = "These are not one player's games."
    if asked is not None:
        problem = f"{'Several players are' if found else 'Nobody here is'} called {asked!r}."
    among = list_in_words([*shown[:_MOST_LISTED], *more])
    raise Invalid("which_player", f"{problem} Choose with --player among {among}.")


def _is_called(name: str, asked: str) -> bool:
    """A ladder's bot has its version after its name, which may be left off."""
    return asked.casefold() in (name.casefold(), name.casefold().rpartition(" ")[0])


def group_games_by_deal(hands: Iterable[PlayedHand], player: str) -> list[list[Game]]:
    """Group a player's finished hands into games, and the games that share deals into sets.

    A hand that is there twice, as in downloads that overlap, counts once.
    """
    sets: dict[object, list[Game]] = {}
    game: Game = []
    seen = set[object]()
    for hand in hands:
        side_of = SIDE_OF[hand.rules.players]
        sides = {side_of[seat] for seat in hand.setup.seats_of(player)}
        deal = tuple(sorted(hand.deal.items()))
        key = hand.setup.id, hand.number, deal, hand.moves, tuple(sorted(hand.seats.items()))
        if hand.result is None or not sides or sides == {*side_of.values()} or key in seen:
            continue
        seen.add(key)
        if not (game and _follows(hand, game[-1])):
            sets.setdefault(deal, []).append(game := [])
        game.append(hand)
    return list(sets.values())


def _follows(hand: PlayedHand, last: PlayedHand) -> bool:
    same_table = (hand.setup.id, hand.seats, hand.rules) == (last.setup.id, last.seats, last.rules)
    return same_table and hand.number > last.number
