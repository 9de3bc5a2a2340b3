"""Any game as a PettingZoo environment. It needs the extra ``pettingzoo``."""

from __future__ import annotations

from collections.abc import Mapping
from operator import attrgetter, index
from typing import Any, SupportsIndex

from .. import CardRulesError, Game, IllegalAction, SetupError, find_definition
from .._core.errors import show
from . import _needs_extra

with _needs_extra("pettingzoo"):
    import numpy as np
    from pettingzoo import AECEnv, ParallelEnv  # type: ignore[import-untyped]
    from pettingzoo.utils import env_logger, wrappers  # type: ignore[import-untyped]

    from ._environment import Environment

__all__ = ["Environment", "env", "parallel_env"]

_ILLEGAL_REWARD = -1.0
_PLAIN_NUMBERS = (int, np.int64)


def env(game: str | Game[Any, Any, Any], **setup: Any) -> AECEnv:
    """An AEC environment, given a game's name or module, in the classic games' wrappers.

    ``setup`` holds the keywords of :class:`Environment`. A bad value raises
    :class:`~cardrules.SetupError`.
    """
    return _Wrapped(_InTurn(game, **setup))


def parallel_env(game: str | Game[Any, Any, Any], **setup: Any) -> ParallelEnv:
    """A parallel environment for a game with a race. It plays the same game as :func:`env`."""
    definition = find_definition(game)
    if definition.race is None:
        raise SetupError(
            f"only a game with a race has a parallel environment: use env({definition.name!r})"
        )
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
        self._chosen: dict[int, Any] = {}
        self._skip_agent_selection = None  # AECEnv's own, left over if an episode was cut short
        self.agent_selection = self.possible_agents[self._episode.asked[0]]

    observe = Environment._observe

    def step(self, action: SupportsIndex) -> None:
        agent, episode, chosen = self.agent_selection, self._episode, self._chosen
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        seat = self._seats[agent]
        try:
            chosen[seat] = episode.choices(seat)[index(action)]
        except (KeyError, TypeError):
            raise IllegalAction(
                "game.action", f"{show(action)} is not in {agent}'s mask."
            ) from None
        # An agent's one reward comes as it leaves, so there is none to clear here.
        if len(chosen) < len(episode.asked):
            self.agent_selection = self.possible_agents[episode.asked[len(chosen)]]
            return
        self._chosen = {}
        self.rewards, self.terminations, self.truncations, self.infos = self._advance(
            self.agents, chosen
        )
        if episode.asked:
            self.agent_selection = self.possible_agents[episode.asked[0]]
        if len(episode.playing) < len(self.agents) or episode.cycles >= self.max_cycles:
            self._accumulate_rewards()
            self._deads_step_first()


def _forwarded(name: str) -> Any:
    return property(attrgetter(f"_bare.{name}"), lambda self, new: setattr(self._bare, name, new))


class _Wrapped(wrappers.OrderEnforcingWrapper):  # type: ignore[misc]
    """The three wrappers of the classic games, with a short way through.

    Each wrapper looks up every attribute in the next, which would take longer than the game does.
    So what they would only pass on goes straight to the environment, and all else through them.
    """

    agents = _forwarded("agents")
    agent_selection = _forwarded("agent_selection")
    rewards = _forwarded("rewards")
    terminations = _forwarded("terminations")
    truncations = _forwarded("truncations")
    infos = _forwarded("infos")

    def __init__(self, bare: _InTurn) -> None:
        self._bare = bare
        illegal_loses = wrappers.TerminateIllegalWrapper(bare, _ILLEGAL_REWARD)
        super().__init__(wrappers.AssertOutOfBoundsWrapper(illegal_loses))

    def observe(self, agent: str) -> Any:
        return self._bare.observe(agent) if self._has_reset else super().observe(agent)

    def last(self, observe: bool = True) -> Any:
        return self._bare.last(observe) if self._has_reset else super().last(observe)

    def step(self, action: Any) -> None:
        bare = self._bare
        if (
            type(action) in _PLAIN_NUMBERS
            and self._has_reset
            and bare.agents
            and action in bare._episode.choices(bare._seats[bare.agent_selection])
        ):
            self._has_updated = True
            bare.step(action)
        else:
            super().step(action)

    def __str__(self) -> str:
        return str(self.env)


class _AtOnce(Environment, ParallelEnv):  # type: ignore[misc]
    """Every seat still playing chooses in one step."""

    def __init__(self, game: str | Game[Any, Any, Any], **setup: Any) -> None:
        super().__init__(game, **setup)
        self.agents: list[str] = []

    def reset(
        self, seed: int | None = None, options: object = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        self._deal(seed)
        self.agents = self.possible_agents[:]
        return self._observe_all(), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, SupportsIndex]) -> tuple[dict[str, Any], ...]:
        if not self.agents:
            raise CardRulesError("no episode is under way: call reset() before step()")
        chosen, offenders = {}, []
        for agent in self.agents:
            seat, number = self._seats[agent], self._checked(agent, actions.get(agent))
            if number in (choices := self._episode.choices(seat)):
                chosen[seat] = choices[number]
            else:
                offenders.append(agent)
        if offenders:  # as TerminateIllegalWrapper does, which has no parallel form
            env_logger.EnvLogger.warn_on_illegal_move()
            rewards = dict.fromkeys(self.agents, 0.0) | dict.fromkeys(offenders, _ILLEGAL_REWARD)
            terminations = dict.fromkeys(self.agents, True)
            truncations = dict.fromkeys(self.agents, True)
            infos: dict[str, Any] = {agent: {} for agent in self.agents}
        else:
            rewards, terminations, truncations, infos = self._advance(self.agents, chosen)
        observations = self._observe_all()
        self.agents = [a for a in self.agents if not (terminations[a] or truncations[a])]
        return observations, rewards, terminations, truncations, infos

    def _checked(self, agent: str, action: Any) -> int:
        size = self._encoding.size
        plain = type(action) in _PLAIN_NUMBERS
        if not (0 <= action < size if plain else self.action_space(agent).contains(action)):
            raise IllegalAction(
                "game.action", f"{agent} needs an action from 0 to {size - 1}, not {show(action)}."
            )
        return index(action)

    def _observe_all(self) -> dict[str, Any]:
        return {agent: self._observe(agent) for agent in self.agents}
