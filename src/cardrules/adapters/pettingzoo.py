"""Both games as PettingZoo environments. It needs the extra ``pettingzoo``."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, SupportsIndex

from .. import CardRulesError, IllegalAction, SetupError, find_game, snap
from ._extras import needs_extra

with needs_extra("pettingzoo"):
    from pettingzoo import AECEnv, ParallelEnv  # type: ignore[import-untyped]
    from pettingzoo.utils import env_logger, wrappers  # type: ignore[import-untyped]

    from ._environment import Environment

__all__ = ["Environment", "env", "parallel_env"]

_ILLEGAL_REWARD = -1.0


def env(game: str, **setup: Any) -> AECEnv:
    """An AEC environment for ``"snap"`` or ``"snitchems"``, in the classic games' wrappers.

    ``setup`` holds the keywords of :class:`Environment`. A bad value raises
    :class:`~cardrules.SetupError`.
    """
    wrapped = wrappers.TerminateIllegalWrapper(_InTurn(game, **setup), _ILLEGAL_REWARD)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(wrapped))


def parallel_env(game: str, **setup: Any) -> ParallelEnv:
    """A parallel environment for ``"snap"``. It plays the same game as :func:`env`."""
    if find_game(game).NAME != snap.NAME:
        raise SetupError(f"only Snap has a parallel environment: use env({game!r})")
    return _AtOnce(game, **setup)


class _InTurn(Environment, AECEnv):  # type: ignore[misc]
    """The seats are asked one by one. Nothing shows until the last has chosen."""

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._deal(seed)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._chosen: dict[str, Any] = {}
        self._skip_agent_selection = None  # AECEnv's own, left over if an episode was cut short
        self.agent_selection = self._to_act()[0]

    def observe(self, agent: str) -> dict[str, Any]:
        return self._observe(agent)

    def step(self, action: SupportsIndex) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._chosen[agent] = self._choice(agent, action)
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        if len(self._chosen) == len(self._to_act()):
            chosen, self._chosen = self._chosen, {}
            self.rewards, self.terminations, self.truncations, self.infos = self._advance(
                self.agents, chosen
            )
            self._accumulate_rewards()
        self.agent_selection = next((a for a in self._to_act() if a not in self._chosen), agent)
        self._deads_step_first()


class _AtOnce(Environment, ParallelEnv):  # type: ignore[misc]
    """Every seat still in chooses in one step."""

    def __init__(self, game: str, **setup: Any) -> None:
        super().__init__(game, **setup)
        self.agents: list[str] = []

    def reset(
        self, seed: int | None = None, options: object = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        self._deal(seed)
        self.agents = self.possible_agents[:]
        return self._observe_all(), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, SupportsIndex]) -> tuple[dict[str, Any], ...]:
        self._check(actions)
        chosen = {}
        for agent in self.agents:
            with suppress(IllegalAction):
                chosen[agent] = self._choice(agent, actions[agent])
        if len(chosen) == len(self.agents):
            rewards, terminations, truncations, infos = self._advance(self.agents, chosen)
        else:  # as TerminateIllegalWrapper does, which has no parallel form
            env_logger.EnvLogger.warn_on_illegal_move()
            rewards = {agent: 0.0 if agent in chosen else _ILLEGAL_REWARD for agent in self.agents}
            terminations = dict.fromkeys(self.agents, True)
            truncations = dict.fromkeys(self.agents, True)
            infos = {agent: {} for agent in self.agents}
        observations = self._observe_all()
        self.agents = [a for a in self.agents if not (terminations[a] or truncations[a])]
        return observations, rewards, terminations, truncations, infos

    def _check(self, actions: Mapping[str, SupportsIndex]) -> None:
        if not self.agents:
            raise CardRulesError("no episode is under way: call reset() before step()")
        for agent in self.agents:
            if not self.action_space(agent).contains(actions.get(agent)):
                raise IllegalAction(
                    "game.action",
                    f"{agent} needs an action from 0 to {self._episode.size - 1}, "
                    f"not {actions.get(agent)!r}.",
                )

    def _observe_all(self) -> dict[str, Any]:
        return {agent: self._observe(agent) for agent in self.agents}
