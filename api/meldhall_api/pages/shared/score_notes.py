"""Why a side scored less in a hand than its meld and tricks add up to."""

from meldhall_engine.hand.scoring import Outcome
from meldhall_engine.hand.settlement import meld_is_short
from meldhall_engine.rules import Rules
from meldhall_engine.text.notation import points_as_written


def why_points_uncounted(
    rules: Rules, outcome: Outcome, bid: int, is_bidder: bool, meld: int, tricks: int, score: int
) -> str:
    """Say why some of a side's points did not count.

    Empty if all of it counted, and for bidders who are set, since the outcome says so.
    """
    if is_bidder and outcome != "made":
        return ""
    played_out, least = outcome in ("made", "set"), -points_as_written(rules, -rules.save_minimum)
    if rules.save_meld == "minimum" and played_out and tricks < rules.save_minimum:
        return f"under {least} in tricks, so no meld or tricks count" if meld or tricks else ""
    if meld_is_short(rules, meld):
        return f"meld under {least} does not count" if meld else ""
    from_set = bid if outcome == "set" and rules.set_penalty == "bid_to_opponents" else 0
    if played_out and 2 * (meld + tricks + from_set - score) > rules.round_to:
        lost = "meld does not count" if meld else "nothing counts"
        return f"no {'trick' if rules.save_meld == 'trick' else 'counter'} won, so {lost}"
    return ""
