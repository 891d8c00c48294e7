"""Which modules a wheel compiles with mypyc. The build hook reads this file, and compiles it too.

They hold no msgspec Struct, since compiling one drops its tag without a word.
"""

MODULES = (
    "bots.expert.dealing",
    "cards",
    "compiled",
    "deal",
    "game.dealing",
    "game.decide",
    "game.ending",
    "game.evolve",
    "game.legal",
    "game.seeing",
    "game.state",
    "game.turns",
    "holding",
    "kernel",
    "piles",
    "seats",
    "solver.habits",
    "solver.search",
    "solver.table",
)


def is_compiled() -> bool:
    """Whether this installation runs them as machine code. It is all of them or none."""
    return not hasattr(is_compiled, "__code__")


def describe_build() -> str:
    return "compiled with mypyc" if is_compiled() else "plain Python"
