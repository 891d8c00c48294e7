"""The solver: best play with every hand open."""

from meldhall_engine.solver.solver import Solver, Value

__all__ = ["Solver", "Value"]
