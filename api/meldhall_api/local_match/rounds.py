"""One round of a match: every version plays the same mirrored deals against the last bot."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_api.local_match.contenders import Contender, LocalBot, play_game
from meldhall_engine.comparison.mirror import A, B, GameOutcome, MirroredGame, mirrored_tables
from meldhall_engine.comparison.phases import StandIn
from meldhall_engine.comparison.report import GameReview, review_game
from meldhall_engine.comparison.saved_games import saved_line, seating
from meldhall_engine.decisions import hands_of_log
from meldhall_engine.rules import Rules


class MatchPlan(NamedTuple):
    """What a match plays. `bots` are as the user named them, and the last is the opponent."""

    bots: tuple[str, ...]
    rules: Rules
    seed: int
    save: bool = False
    # With no stand-in, there is no report.
    stand_in: str | None = None
    worst: int = 0

    @property
    def labels(self) -> list[str]:
        """The bots' names, with a number after any that is there twice."""
        return [
            f"{name} ({count + 1})" if (count := self.bots[:place].count(name)) else name
            for place, name in enumerate(self.bots)
        ]


class VersionRoundResult(NamedTuple):
    """One version's games on one round's deals."""

    outcomes: list[GameOutcome]
    saved: bytes
    review: GameReview | None


def play_round(
    plan: MatchPlan, contenders: Sequence[Contender], stand_in: LocalBot | None, number: int
) -> list[VersionRoundResult]:
    """Play and review a round. The result depends on nothing that was played before it."""
    played = []
    for version, contender in enumerate(contenders[:-1]):
        tables = mirrored_tables(plan.rules, plan.seed, number, version)
        tables = [play_game(table, (contender, contenders[-1])) for table in tables]
        names = plan.labels[version], plan.labels[-1]
        played.append(
            VersionRoundResult(
                [table.outcome() for table in tables],
                b"".join(saved_line(table, names) for table in tables if plan.save),
                _review(plan, version, tables, stand_in) if stand_in else None,
            )
        )
    return played


def _review(
    plan: MatchPlan, version: int, tables: list[MirroredGame], stand_in: LocalBot
) -> GameReview:
    review, names = GameReview(), (plan.labels[version], plan.labels[-1])
    sat_as = [bot for bot, place in ((A, version), (B, -1)) if plan.bots[place] == plan.stand_in]
    for table in tables:
        setup = replace(table.game.setup, seats=seating(table, names))
        hands = [replace(hand, setup=setup) for hand in hands_of_log(table.events())]
        known = [seat for bot in sat_as for seat in table.seats_of(bot)]
        review.add(
            review_game(hands, table.seats_of(A), StandIn(stand_in.stand_in, known), plan.worst)
        )
    return review
