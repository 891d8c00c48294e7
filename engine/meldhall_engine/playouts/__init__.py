"""Playing a `Simulation` out quickly, each seat going by rules of thumb and what it has seen."""

from meldhall_engine.playouts.policy import Policy

__all__ = ["Policy"]
