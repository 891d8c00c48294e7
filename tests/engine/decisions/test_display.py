import pytest

from meldhall_engine.decisions import hands_of_log
from meldhall_engine.decisions.display import ShownDecision, decision_text
from meldhall_engine.moves import Bid, Play
from meldhall_engine.presets import PRESETS
from tests.support.engine.games import Table
from tests.support.engine.hand_records import dealt_hand


def test_a_card_is_shown_with_what_its_seat_knew_and_then_what_followed():
    decision = ShownDecision(dealt_hand(), 13, notes=("It costs 10.",), other=Play("QC"))
    known, followed = decision_text(decision).split("What it could not see")
    assert "Contract  South at 250, in clubs" in known
    assert "Trick 2   S:9C  W:AC\n    Holds     AS TS KS JS   TH   TD KD   TC TC JC 9C" in known
    assert "North (Ann) plays JC, where expert plays QC.\n  It costs 10." in known
    assert "West      TS QS JS   KH   AD AD TD   KC QC JC" in followed
    assert "Trick 2   S:9C  W:AC  N:JC  E:AC  won by W" in followed
    assert followed.endswith("The bid is made. Score: NS 340, EW 170.")
    assert decision_text(decision, what_followed=False) == known.rstrip()


def test_figures_are_in_the_scale_of_the_table():
    hand = dealt_hand("standard, scale=tens")
    assert "South bids 25, where expert bids 30." in decision_text(
        ShownDecision(hand, 0, other=Bid(300))
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_every_move_of_every_preset_can_be_shown(preset):
    table = Table(f"{preset}, hands=1")
    table.move(table.legal[1])
    table.until(lambda game: game.sheet)
    (hand,) = hands_of_log(table.events)
    said = {decision_text(ShownDecision(hand, place)) for place in range(len(hand.moves))}
    assert len(said) == len(hand.moves)
