"""Any game as a PettingZoo environment. It needs the extra ``pettingzoo``."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property
from operator import attrgetter, index
from typing import Any, SupportsIndex

from .. import Card, CardRulesError, Game, IllegalAction, SetupError, Variant, find_definition
from .._core.checks import check_count
from .._core.errors import show
from . import _needs_extra
from ._encoding import FlatParts, Picking, encoding_of
from ._episode import Episode

with _needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import logger, spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv, ParallelEnv  # type: ignore[import-untyped]
    from pettingzoo.utils import env_logger, wrappers  # type: ignore[import-untyped]

__all__ = ["Environment", "env", "parallel_env"]

_RENDER_MODES = ("ansi", "human")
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


class Environment:
    """The methods of every environment, beside PettingZoo's own.

    ``players``, ``variants``, ``dealer``, ``seed`` and ``deck`` are those of the game's ``new``.
    With ``wait_for_end``, a seat that has lost waits for the end of the game to be terminated.
    """

    def __init__(
        self,
        game: str | Game[Any, Any, Any],
        *,
        players: int | None = None,
        variants: Iterable[Variant | str | Mapping[str, object]] = (),
        dealer: int | None = None,
        seed: int | str | None = None,
        deck: str | Iterable[Card | str] | None = None,
        max_cycles: int = 10_000,
        render_mode: str | None = None,
        wait_for_end: bool = False,
    ) -> None:
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise SetupError(f"render_mode is 'ansi', 'human' or None, not {show(render_mode)}")
        self.max_cycles = check_count(max_cycles, "max_cycles", most=2**64)
        self.render_mode, self._wait_for_end = render_mode, wait_for_end
        definition = find_definition(game)
        dealt = definition.game.new(
            players=min(definition.players) if players is None else players,
            variants=variants,
            dealer=dealer,
            seed=secrets.randbits(64) if seed is None and deck is None else seed,
            deck=deck,
        )
        self._seed, self._deals, self._dealer = seed, 0, dealer
        self._fixed_deal = None if deck is None else dealt
        self._encoding = encoding = encoding_of(definition, dealt.players, dealt.variants)
        self._episode = Episode(encoding, dealt, wait_for_end)

        self.metadata = {
            "name": f"{definition.name.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": definition.race is not None,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(dealt.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(encoding.size) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_box(encoding.observation),
                action_mask=spaces.Box(0, 1, (encoding.size,), np.int8),
            )
            for agent in self._seats
        }
        self._whole = FlatParts({**encoding.observation.parts, **encoding.planes.hidden})

    def view(self, agent: str) -> Any:
        """The engine's view for the agent's seat, as a bot takes it."""
        return self._episode.view(self._seats[agent])

    def choices(self, agent: str) -> dict[int, Any]:
        """The engine's action for each number in the agent's mask. ``None`` is a wait.

        A number that leaves a choice of several cards unfinished has the cards picked by then.
        """
        found = sorted(self._episode.choices(self._seats[agent]).items())
        return {number: one.cards if isinstance(one, Picking) else one for number, one in found}

    def number(self, action: Any) -> int:
        """The number that makes an engine's action now, or :class:`~cardrules.IllegalAction`.

        For a choice of several cards it is the next pick, so ask again until the action is made.
        """
        picking = self._episode.picking.get(getattr(action, "seat", -1))
        return self._encoding.number(self._episode.state, action, picking)

    def parts(self, observation: Mapping[str, Any] | NDArray[np.float32]) -> dict[str, Any]:
        """An observation's array, or the one from :meth:`state`, cut into its named pieces."""
        flat = observation["observation"] if isinstance(observation, Mapping) else observation
        whole = len(flat) == self._whole.size
        return (self._whole if whole else self._encoding.observation).split(flat)

    def state(self) -> NDArray[np.float32]:
        """The whole game, for centralised training: seat 0's observation, and every hidden card."""
        flat = np.zeros(self._whole.size, np.float32)
        out: Any = flat.data
        self._encoding.write(self._episode.view(0), 0, out)
        self._encoding.planes.write_hidden(self._episode.state, out, self._whole.at)
        return flat

    @cached_property
    def state_space(self) -> spaces.Box:
        """The space of :meth:`state`."""
        return _box(self._whole)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def render(self) -> str | None:
        """The last cycle and the table, as a spectator sees them; printed in mode ``human``."""
        if self.render_mode == "ansi":
            return self._episode.picture()
        if self.render_mode == "human":
            print(self._episode.picture(), end="\n\n")
        else:
            logger.warn("render() needs an environment made with render_mode='ansi' or 'human'")
        return None

    def close(self) -> None:
        pass

    def _deal(self, seed: int | str | None) -> None:
        """Start the game of this seed, or else the next in the run of the last seed given.

        With no seed at all, each game's is drawn when it starts, so that copies differ.
        """
        dealt, encoding = self._fixed_deal, self._encoding
        if dealt is None:
            first, deals = (self._seed, self._deals) if seed is None else (seed, 0)
            of_run = f"{first}/{deals}" if deals else first
            seed = secrets.randbits(64) if first is None else of_run
            dealt = encoding.game.new(
                players=encoding.players, variants=encoding.variants, dealer=self._dealer, seed=seed
            )
            self._seed, self._deals = first, deals + 1
        self._episode = Episode(encoding, dealt, self._wait_for_end)
        self.agents = self.possible_agents[:]
        if self.render_mode == "human":
            self.render()

    def _observe(self, agent: str) -> dict[str, Any]:
        seat, episode, encoding = self._seats[agent], self._episode, self._encoding
        flat = np.zeros(encoding.observation.size, np.float32)
        out: Any = flat.data  # a memoryview takes single numbers faster than its array does
        encoding.write(encoding.game.view(episode.state, seat), seat, out)
        if not encoding.race and len(episode.asked) > 1:
            for other in episode.asked:
                out[encoding.observation.at["turn"] + (other - seat) % encoding.players] = 1.0
        if seat in episode.picking:
            for card in episode.picking[seat].cards:
                out[encoding.observation.at["picked"] + card._index] += 1
        mask = np.zeros(encoding.size, np.int8)
        for number in episode.choices(seat):
            mask[number] = 1
        return {"observation": flat, "action_mask": mask}

    def _advance(self, chosen: Mapping[int, Any]) -> dict[str, dict[str, Any]]:
        """Play a cycle, and give the agents' infos."""
        results, infos = self._episode.advance(chosen), {}
        for agent in self.agents:
            seat = self._seats[agent]
            infos[agent] = {"result": results[seat]} if seat in results else {}
        if self.render_mode == "human":
            self.render()
        return infos

    def _endings(self) -> tuple[dict[str, float], dict[str, bool], dict[str, bool]]:
        """The agents' rewards, terminations and truncations."""
        episode = self._episode
        capped = episode.cycles >= self.max_cycles
        done = {agent: self._seats[agent] not in episode.playing for agent in self.agents}
        rewards = {a: episode.reward(self._seats[a]) if done[a] else 0.0 for a in done}
        return rewards, done, {agent: capped and not done[agent] for agent in done}


def _box(shape: FlatParts) -> spaces.Box:
    low, high = np.zeros((2, shape.size), np.float32)
    lows, highs = shape.split(low), shape.split(high)
    for name, part in shape.parts.items():
        lows[name][:], highs[name][:] = part.low, part.high
    return spaces.Box(low, high)


class _InTurn(Environment, AECEnv):  # type: ignore[misc]
    """The seats are asked one by one. Nothing shows until the last has chosen."""

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._deal(seed)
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
            choice = episode.choices(seat)[index(action)]
        except (KeyError, TypeError):
            raise IllegalAction(
                "game.action", f"{show(action)} is not in {agent}'s mask."
            ) from None
        if isinstance(choice, Picking):
            episode.pick(seat, choice)
            return
        chosen[seat] = choice
        # An agent's one reward comes as it leaves, so there is none to clear here.
        if len(chosen) < len(episode.asked):
            self.agent_selection = self.possible_agents[episode.asked[len(chosen)]]
            return
        self._chosen, self.infos = {}, self._advance(chosen)
        if episode.asked:
            self.agent_selection = self.possible_agents[episode.asked[0]]
        if len(episode.playing) < len(self.agents) or episode.cycles >= self.max_cycles:
            self.rewards, self.terminations, self.truncations = self._endings()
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
        if not (observe and self._has_reset):
            return super().last(observe)
        bare, agent = self._bare, self._bare.agent_selection
        reward, info = bare._cumulative_rewards[agent], bare.infos[agent]
        return bare._observe(agent), reward, bare.terminations[agent], bare.truncations[agent], info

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
        self.agents = []

    def reset(
        self, seed: int | None = None, options: object = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        self._deal(seed)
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
            infos = self._advance(chosen)
            rewards, terminations, truncations = self._endings()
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
