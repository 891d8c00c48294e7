"""One hand an episode, through PettingZoo's agent-by-agent interface."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from meldhall_engine.bots import HOUSE_BOTS, Bot
from meldhall_engine.core.seats import SEATS, SIDE_OF, Seat
from meldhall_engine.environment.observation import HIGHEST, SIZE, Observation, observe
from meldhall_engine.game.setup import HOUSE
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules
from meldhall_engine.simulation import ACTIONS, Simulation

_MOST_DEALS = 1000
_SET_BY_RESET = (
    *("hand", "agents", "agent_selection"),
    *("rewards", "terminations", "truncations", "infos"),
)


class HandEnv(AECEnv):  # type: ignore[misc]
    """A PettingZoo environment in which an episode is one hand.

    The agents are the seats that no bot takes. `hand` is the whole state, with every card.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "meldhall_pinochle_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }
    hand: Simulation

    def __init__(
        self,
        rules: Rules,
        opponents: str | Bot | Mapping[Seat, str | Bot] | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise Invalid("unknown_render_mode", f"The render mode is 'ansi', not {render_mode!r}.")
        self.rules = rules
        self.render_mode = render_mode
        self._bots = _seat_bots(rules, opponents)
        self._rng = Random()
        self.possible_agents = [seat for seat in SEATS[rules.players] if seat not in self._bots]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}

    def __getattr__(self, name: str) -> Any:
        early = "Call reset() first. " if name in _SET_BY_RESET else ""
        raise AttributeError(f"{early}The environment has no {name!r}.")

    def observation_space(self, agent: Seat) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: Seat) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal, and deal again if the hand ends before any agent's turn."""
        if seed is not None:
            self._rng = Random(int(seed))
        for _ in range(_MOST_DEALS):
            dealer = self._rng.choice(SEATS[self.rules.players])
            self.hand = Simulation.deal(
                self.rules, self._rng, (options or {}).get("dealer", dealer)
            )
            # Bots draw from their own source, so that the deals do not depend on the play.
            self._bots_rng = Random(self._rng.getrandbits(64))
            self._play_bots()
            if not self.hand.is_over():
                break
        else:
            raise Invalid("no_turn", f"In {_MOST_DEALS} deals, no agent had a turn.")
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[Seat, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.hand.to_act

    def step(self, action: SupportsIndex | None) -> None:
        """Take the agent's action. An illegal one raises `IllegalMove`, and changes nothing."""
        agent, hand = self.agent_selection, self.hand
        if hand.is_over():
            self._was_dead_step(action)
            return
        if action is None:
            raise Invalid("no_action", f"{agent} must act. None is for an agent that is finished.")
        hand.apply(action)
        self._play_bots()
        if not hand.is_over():
            self.agent_selection = hand.to_act
            return
        for agent in self.agents:
            self.rewards[agent] = hand.margin(hand.number_of(agent))
            self.terminations[agent] = True
            self.infos[agent] = {"outcome": hand.outcome, "scores": hand.scores()}
        self._accumulate_rewards()

    def observe(self, agent: Seat) -> Observation:
        return observe(self.hand, agent)

    def render(self) -> str | None:
        """Describe the hand for a person, with every card in sight."""
        if self.render_mode is None:
            return None
        seats = SEATS[self.rules.players]
        view = self.hand.view(seats[0])
        lines = [f"{seat}: {' '.join(self.hand.hand(seat))}" for seat in seats]
        if view.contract:
            lines.append(f"Bid: {view.contract.amount} by {view.contract.seat}")
        if view.trump:
            lines.append(f"Trump: {view.trump}")
        if view.trick:
            lines.append(f"Trick: {' '.join(view.trick)}, led by {view.leader}")
        lines.append(f"To act: {view.to_act}" if view.to_act else f"Scores: {self.hand.scores()}")
        return "\n".join(lines)

    def close(self) -> None:
        """Release nothing, since nothing is held."""

    def _play_bots(self) -> None:
        while (seat := self.hand.to_act) and seat in self._bots:
            self.hand.apply_move(self._bots[seat](self.hand.view(seat), self._bots_rng))


def _observation_space() -> Any:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, HIGHEST, (SIZE,), np.float32),
            "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8),
        }
    )


def _seat_bots(
    rules: Rules, opponents: str | Bot | Mapping[Seat, str | Bot] | None
) -> dict[Seat, Bot]:
    seats, side_of = SEATS[rules.players], SIDE_OF[rules.players]
    if opponents is None:
        return {}
    if not isinstance(opponents, Mapping):
        opponents = {seat: opponents for seat in seats if side_of[seat] != side_of["N"]}
    if not set(opponents) < set(seats):
        why = f"Bots may take some of the seats {', '.join(seats)}, and must leave one."
        raise Invalid("wrong_seats", why)
    return {
        seat: _house_bot(bot) if isinstance(bot, str) else bot for seat, bot in opponents.items()
    }


def _house_bot(name: str) -> Bot:
    bot = HOUSE_BOTS.get(HOUSE + name.removeprefix(HOUSE))
    if bot is None:
        names = ", ".join(each.removeprefix(HOUSE) for each in HOUSE_BOTS)
        raise Invalid("unknown_bot", f"There is no house bot {name!r}. Choose from {names}.")
    return bot
