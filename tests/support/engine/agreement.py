"""Random hands played in `Simulation` and in the decider side by side."""

from msgspec.structs import replace

from meldhall_engine import moves
from meldhall_engine.cards import PLACE
from meldhall_engine.core.holding import unpack
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import Create, MakeMove, Setup, decide, fold, legal_moves, view
from meldhall_engine.presets import PRESETS, choose_rules
from meldhall_engine.simulation import BID, GO_SET, PASS, Simulation

# Between them and the presets, these set every option that bears on a hand in every way.
HOUSE_RULES = {
    "stuck low": choose_rules(stuck_bid=200, misdeal_nines=5, counters="old", save_meld="trick"),
    "marriage and pass": choose_rules(
        trump_needs_marriage=True, pass_cards=3, must_beat="trump_only", counters="fives"
    ),
    "low ceiling": choose_rules(
        max_bid=300, bid_step=5, min_raise=10, big_bids_above=270, big_bid_step=15, pass_cards=12
    ),
    "odd meld": choose_rules(
        "hayward",
        run_adds_marriage=True,
        pass_cards=0,
        meld={"run": [30, 30], "jacks_around": [0, 40], "dix": 0, "pinochle": [40, 40]},
    ),
    "three with all": choose_rules(
        "auction",
        misdeal_nines=5,
        trump_needs_marriage=True,
        bid_or_bunch=True,
        save_meld="minimum",
        save_minimum=40,
        set_penalty="bid_to_opponents",
    ),
    "double with pass": choose_rules(
        "double-deck", pass_cards=3, bigamous_marriages=True, run_extras=True, round_to=5
    ),
}
RULE_SETS = PRESETS | HOUSE_RULES


def random_action(hand, rng):
    """Any legal action, weighted so that most hands are played out and many bids are made."""
    legal = hand.legal_actions()
    if PASS in legal and rng.random() < 0.6:
        return PASS
    if BID in legal and rng.random() < 0.1 and hand.allows(jump := BID + rng.randrange(1, 9)):
        return jump
    action = rng.choice(legal)
    return rng.choice(legal) if action == GO_SET else action


def play_both(rules, rng, watch=None):
    """Play a hand in both and return its outcome. `watch` sees both before each move."""
    setup = Setup(id="simulation", rules=rules, seats={seat: seat for seat in SEATS[rules.players]})
    game = fold(None, decide(None, Create(setup, rng.randbytes(8).hex(), "next")))
    dealt = {seat: unpack(holding) for seat, holding in game.holdings.items()}
    hand = Simulation.from_hands(rules, dealt, game.hand.dealer)
    while not game.sheet:
        assert (hand.to_act, hand.phase) == (game.to_act, game.phase)
        if watch:
            watch(hand, game)
        legal = legal_moves(game)
        if isinstance(legal[0], moves.Give):
            held, given = list(unpack(game.holdings[game.to_act])), []
            for _ in legal[0].cards:
                assert hand.legal_actions() == sorted({PLACE[card] for card in held})
                given.append(held.pop(rng.randrange(len(held))))
                hand.apply(PLACE[given[-1]])
            move = moves.Give(tuple(given))
        else:
            listed = [hand.move_of(action) for action in hand.legal_actions()]
            assert (len(listed), set(listed)) == (len(legal), set(legal))
            action = random_action(hand, rng)
            move = hand.move_of(action)
            assert hand.actions_of(move) == [action]
            hand.apply(action)
        game = fold(game, decide(game, MakeMove(game.to_act, game.turn, move, "later")))
    line, scored = game.sheet[0], hand.hand_score()
    assert hand.is_over()
    assert (hand.outcome, scored.sides if scored else {}) == (line.outcome, line.sides)
    assert hand.scores() == game.scores
    return line.outcome


def check_views(hand, game):
    for seat in SEATS[game.rules.players]:
        assert hand.view(seat) == view(game, seat)


def check_sample(hand, game, rng):
    """A sample from a seat's view must give that seat the very same view."""
    seen = view(game, rng.choice(SEATS[game.rules.players]))
    assert Simulation.sample(seen, rng).view(seen.seat) == replace(seen, game="simulation")
