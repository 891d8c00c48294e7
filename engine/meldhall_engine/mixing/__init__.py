"""Schedules for individuals, whose partners and opponents change each round."""

from meldhall_engine.mixing.scheduler import Table, full_length, schedule

__all__ = ["Table", "full_length", "schedule"]
