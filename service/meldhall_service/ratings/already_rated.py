"""Leaving out the games in a club's file that were scored on this server, and rated then."""

from collections import Counter, defaultdict

from meldhall_engine.rating.model import DAY
from meldhall_engine.scores.results import Result
from meldhall_service.ratings.reconciling import day_and_sides, outcome_of
from meldhall_service.ratings.sheet import PastGame
from meldhall_service.spreadsheets.choices import parse_row_ranges
from meldhall_service.spreadsheets.reading import answer, format_row_ranges, rows_in_words
from meldhall_service.spreadsheets.table import Table


def skip_games_scored_here(
    table: Table, games: list[PastGame], live: list[Result], imported: list[Result]
) -> list[PastGame]:
    """Return the games that were not scored here. One with only the same sides is asked about."""
    played: dict[object, list[Result]] = defaultdict(list)
    for result in live:
        if not result.void:
            played[day_and_sides(result)].append(result)
    if not played:
        return games
    earlier = Counter(day_and_sides(result) for result in imported if not result.void)
    kept, rows = parse_row_ranges(table.choices.keep), {row.number: row for row in table.below}
    left = {game.row: game for game in games}
    doubtful = []
    for exactly in (True, False):
        for game in [game for game in left.values() if game.row not in kept]:
            new = game.as_result("", 1)
            day, sides = day_and_sides(new)
            if earlier[day, sides]:
                continue
            # A live game is dated in UTC, and a row by the club's own calendar.
            near = [each for gap in (0, 1, -1) for each in played.get((day + gap, sides), ())]
            same = [each for each in near if not exactly or outcome_of(each) == outcome_of(new)]
            if same:
                played[same[0].at // DAY, sides].remove(same[0])
                if exactly:
                    table.skip(rows[game.row], "This game was scored here, and is rated already.")
                    del left[game.row]
                else:
                    doubtful.append(game.row)
    if doubtful:
        detail = (
            f"The sides in {rows_in_words(doubtful)} had a game scored here at that time."
            " Is it that?"
        )
        answers = [
            answer("Yes, it is rated already", skip=format_row_ranges(doubtful)),
            answer("No, it is another game", keep=format_row_ranges(doubtful)),
        ]
        table.ask("rows", detail, answers, doubtful)
    return list(left.values())
