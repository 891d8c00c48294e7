"""A match's figures, in words and as JSON."""

from collections.abc import Sequence

from meldhall_api.cli.bots.report_output import interval_in_words, lay_out_columns, points_cells
from meldhall_engine.comparison.statistics import MatchStatistics

Tallies = Sequence[MatchStatistics]


def tally_as_json(tally: MatchStatistics) -> dict[str, object]:
    return {
        "hands": tally.hands,
        "games": tally.games,
        "win_rate": tally.win_rate,
        "win_rate_interval": tally.win_rate_interval,
        "points_per_hand": tally.points_per_hand,
        "points_per_hand_interval": tally.points_interval,
        "sequential": tally.sequential,
        "stronger": None if tally.stronger is None else "ab"[tally.stronger],
    }


def gap_to_leader_as_json(tally: MatchStatistics, tallies: Tallies) -> dict[str, object]:
    """Say how one of several versions stands against the one that scored most."""
    leader = _leader(tallies)
    behind = leader.lead_over(tally)
    return {
        "behind_leader": behind.points_per_hand,
        "behind_leader_interval": behind.points_interval,
        "best": tally is leader and _is_clear(tallies),
    }


def _leader(tallies: Tallies) -> MatchStatistics:
    return max(tallies, key=lambda tally: tally.points_per_hand)


def _is_clear(tallies: Tallies) -> bool:
    leader = _leader(tallies)
    leads = (leader.lead_over(tally).points_interval for tally in tallies if tally is not leader)
    return all(lead and lead[0] > 0 for lead in leads)


def match_in_words(names: Sequence[str], seed: int, tallies: Tallies) -> str:
    if len(tallies) > 1:
        return _versions_in_words(names, seed, tallies)
    (a, b), (tally,) = names, tallies
    verdict = "These games do not show which is stronger."
    if tally.stronger is not None:
        verdict = f"{names[tally.stronger]} is stronger."
    points = interval_in_words(tally.points_interval)
    wins = interval_in_words(tally.win_rate_interval, ".1%")
    return (
        f"{a} against {b}: {tally.hands:,} hands in {tally.games:,} games, with seed {seed}.\n"
        f"Points a hand: {tally.points_per_hand:+.1f} ({points})\n"
        f"Games won: {tally.win_rate:.1%} ({wins})\n{verdict}"
    )


def _versions_in_words(names: Sequence[str], seed: int, tallies: Tallies) -> str:
    leader = _leader(tallies)
    ranked = sorted(zip(names, tallies, strict=False), key=lambda each: -each[1].points_per_hand)
    rows = [
        (
            name,
            f"{tally.win_rate:.1%}",
            *points_cells(tally),
            *(("", "") if tally is leader else points_cells(leader.lead_over(tally))),
        )
        for name, tally in ranked
    ]
    heads = "", "Won", "Points a hand", "95% interval", "Behind first", "95% interval"
    verdict = "These games do not show which version is best."
    if _is_clear(tallies):
        verdict = f"{ranked[0][0]} does best against {names[-1]}."
    return (
        f"{len(tallies)} versions against {names[-1]}: {leader.games:,} games each, on the same"
        f" deals, with seed {seed}.\n{lay_out_columns([heads, *rows])}\n{verdict}"
    )
