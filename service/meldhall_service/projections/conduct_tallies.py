"""The `conduct` table. A hand is tallied only as it opens, so no report shows a live one."""

from meldhall_engine.audit.conduct import Fault, count_faults
from meldhall_engine.dispute import Dispute
from meldhall_engine.game import Game
from meldhall_engine.game.setup import is_house
from meldhall_engine.scores.results import Result
from meldhall_service.store.batched_lookups import unnest_sql
from meldhall_service.store.database import DbPool, Write
from meldhall_service.store.ids import could_be_id

# A lost connection costs several timeouts in a row, so a game's timeouts are one occasion.
_ADD = f"""
    INSERT INTO conduct (source, player, fault, tournament, faults, chances, occasions)
    SELECT $1, player, fault, $2, faults + refused, chances, least(faults + refused, 1)
    FROM {unnest_sql("text", "text", "int", "int", first=4)}
            AS hand (player, fault, faults, chances),
        LATERAL (
            SELECT count(*) AS refused FROM refused_cards AS card WHERE fault = 'illegal_cards'
                AND game = $1::text AND card.player = hand.player AND card.hand = $3
        ) AS cards
    ON CONFLICT (source, player, fault) DO UPDATE SET
        faults = conduct.faults + excluded.faults,
        chances = conduct.chances + excluded.chances,
        occasions = CASE WHEN excluded.fault = 'timeouts'
            THEN greatest(conduct.occasions, excluded.occasions)
            ELSE conduct.occasions + excluded.occasions END
"""
_SET_RULINGS = """
    INSERT INTO conduct (source, player, fault, tournament, faults, chances, occasions)
    VALUES ($1, $2, 'rulings', $3, $4, $5, $4)
    ON CONFLICT (source, player, fault) DO UPDATE SET faults = $4, chances = $5, occasions = $4
"""
_FORGET_OTHERS = "DELETE FROM conduct WHERE source = $1 AND player <> ALL($2)"


def for_hand(game: Game) -> list[Write]:
    """The writes that add a finished hand's faults and chances to its players' tallies."""
    setup = game.setup
    totals: dict[tuple[str, Fault], tuple[int, int]] = {}
    for (seat, fault), (faults, chances) in count_faults(game).items():
        # House bots never err, and would make the field look better than it is.
        if not is_house(player := setup.seats[seat]):
            so_far = totals.get((player, fault), (0, 0))
            totals[player, fault] = (so_far[0] + faults, so_far[1] + chances)
    columns = zip(*((*key, *counts) for key, counts in totals.items()), strict=True)
    return [Write(_ADD, (setup.id, setup.tournament, game.hand.number, *columns))] if totals else []


def for_cancelled(game: Game) -> Write:
    return Write("DELETE FROM conduct WHERE source = $1", (game.setup.id,))


def for_real_card_game(tournament: str, result: Result) -> list[Write]:
    """The writes that count a real-card game as one chance of a ruling for each player."""
    people = {player for side in result.sides for player in side if not is_house(player)}
    return [Write(_SET_RULINGS, (result.id, player, tournament, 0, 1)) for player in people]


async def tournament_of_real_card_game(db: DbPool, game: str) -> str | None:
    """The tournament in which this game was played, if that was with real cards."""
    sql = """
        SELECT tournament FROM conduct
        WHERE source = $1 AND NOT EXISTS (SELECT FROM streams WHERE id = $1) LIMIT 1
    """
    return await db.fetchval(sql, game) if could_be_id(game) else None


def for_corrected_players(tournament: str, result: Result) -> list[Write]:
    forget = Write(
        _FORGET_OTHERS, (result.id, [player for side in result.sides for player in side])
    )
    return [forget, *for_real_card_game(tournament, result)]


def for_ruling(dispute: Dispute) -> list[Write]:
    """The writes that count a ruling. All rows are set, so an appeal clears the one before."""
    case, seat = dispute.case, dispute.rulings[-1].ruling.seat
    at_fault = case.seats[seat] if seat else None
    source = f"{case.game} {case.id}"
    return [Write(_FORGET_OTHERS, (source, list(case.seats.values())))] + [
        Write(_SET_RULINGS, (source, player, case.tournament, int(player == at_fault), 0))
        for player in set(case.seats.values())
        if not is_house(player)
    ]
