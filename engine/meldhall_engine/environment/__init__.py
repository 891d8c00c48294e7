"""A PettingZoo environment over `Simulation`. Only `env` needs PettingZoo to be installed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from meldhall_engine.bots import Bot
from meldhall_engine.core.seats import Seat
from meldhall_engine.environment.observation import FIELDS, as_bot, observe
from meldhall_engine.rules import Rules
from meldhall_engine.text.notation import parse_rules

if TYPE_CHECKING:
    from meldhall_engine.environment.hand_env import HandEnv

__all__ = ["FIELDS", "as_bot", "env", "observe"]


def env(
    rules: Rules | str = "standard",
    opponents: str | Bot | Mapping[Seat, str | Bot] | None = None,
    render_mode: str | None = None,
) -> "HandEnv":
    """Return an environment in which an episode is one hand, and the agents are seats.

    `opponents` is a bot for every seat that is not on North's side, or a bot for each seat named.
    A bot is a house bot's name, or a function like those in `HOUSE_BOTS`.
    """
    try:
        from meldhall_engine.environment.hand_env import HandEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"The environment needs PettingZoo, and {error.name} is not installed."
            " In Meldhall's folder, run: pip install '.[environment]'",
            name=error.name,
        ) from error
    return HandEnv(parse_rules(rules) if isinstance(rules, str) else rules, opponents, render_mode)
