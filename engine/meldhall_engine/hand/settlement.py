"""The arithmetic of a hand's score, for `scoring` and `Simulation` alike. A wheel compiles this.

Each list has a figure for every side, and a side is its place in the lists.
"""

from meldhall_engine.rules import Rules


def meld_is_short(rules: Rules, meld: int) -> bool:
    """Whether this is too little meld to score, under rules that have a minimum."""
    return rules.save_meld == "minimum" and meld < rules.save_minimum


def settle_play(
    rules: Rules,
    bid: int,
    bidders: int,
    meld: list[int],
    counters: list[int],
    tricks: list[int],
    bonus: list[int],
) -> tuple[bool, list[int]]:
    """Return whether the bid was made in a hand that was played out, and the scores."""
    earned = [
        _points_earned(rules, _counted(rules, meld[side]), counters[side], tricks[side], extra)
        for side, extra in enumerate(bonus)
    ]
    if earned[bidders] >= bid:
        return True, _rounded(rules, earned)
    if rules.save_meld == "counter_when_set":
        earned = [total if counters[side] else 0 for side, total in enumerate(earned)]
    return False, _rounded(rules, _with_set_penalty(rules, earned, bidders, bid))


def settle_set_outright(
    rules: Rules, bid: int, losers: int, meld: list[int], awarded: list[int]
) -> list[int]:
    """Return the scores when a side is set whatever the tricks: meld, and any points awarded."""
    earned = [_counted(rules, meld[side]) + points for side, points in enumerate(awarded)]
    return _rounded(rules, _with_set_penalty(rules, earned, losers, bid))


def _counted(rules: Rules, meld: int) -> int:
    return 0 if meld_is_short(rules, meld) else meld


def _points_earned(rules: Rules, meld: int, counters: int, tricks: int, bonus: int) -> int:
    """Return a side's trick points, plus its meld if it took enough to save it."""
    points = counters + bonus
    needs: str = rules.save_meld
    if (needs == "counter" and not counters) or (needs == "trick" and not tricks):
        return points
    if needs == "minimum" and points < rules.save_minimum:
        return 0
    return meld + points


def _with_set_penalty(rules: Rules, earned: list[int], losers: int, bid: int) -> list[int]:
    if rules.set_penalty == "minus_bid":
        return [-bid if side == losers else total for side, total in enumerate(earned)]
    return [0 if side == losers else total + bid for side, total in enumerate(earned)]


def _rounded(rules: Rules, scores: list[int]) -> list[int]:
    unit: int = rules.round_to
    return [(score + unit // 2) // unit * unit for score in scores]
