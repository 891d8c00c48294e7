"""Which modules a wheel compiles with mypyc. The build hook reads this file, and compiles it too.

They hold no msgspec Struct, since compiling one drops its tag without a word.
"""

MODULES = (
    "cards",
    "compiled",
    "core.holding",
    "core.kernel",
    "core.multiset",
    "core.piles",
    "core.seats",
    "deal",
    "game.build_view",
    "game.decide",
    "game.ending",
    "game.evolve",
    "game.hand_flow",
    "game.legal",
    "game.state",
    "game.turns",
    "luck.auctions",
    "hand.settlement",
    "hand.turn_rules",
    "playouts.bidding",
    "playouts.packets",
    "playouts.playing",
    "playouts.policy",
    "playouts.ranks",
    "screen.open_trick",
    "simulation.actions",
    "simulation.dealing",
    "simulation.inference",
    "simulation.melding",
    "simulation.position",
    "simulation.simulation",
    "solver.heuristics",
    "solver.search",
    "solver.table",
)


def is_compiled() -> bool:
    """Whether this installation runs the listed modules as machine code (all do, or none)."""
    return not hasattr(is_compiled, "__code__")


def describe_build() -> str:
    return "compiled with mypyc" if is_compiled() else "plain Python"
