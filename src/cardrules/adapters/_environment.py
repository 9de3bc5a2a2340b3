"""What PettingZoo's two kinds of environment share: setup, seeds, spaces and the end of a game."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from .. import Card, Game, SetupError, Variant, find_definition
from .._core.checks import check_count
from .._core.errors import show
from ._encoding import FlatParts, encoding_of
from ._episode import Episode

RENDER_MODES = ("ansi", "human")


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
        if render_mode is not None and render_mode not in RENDER_MODES:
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
            "render_modes": list(RENDER_MODES),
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
        """The engine's action for each number in the agent's mask. ``None`` is a wait."""
        return dict(sorted(self._episode.choices(self._seats[agent]).items()))

    def number(self, action: Any) -> int:
        """The number that makes an engine's action now, or :class:`~cardrules.IllegalAction`."""
        return self._encoding.number(self._episode.state, action)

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
        if self.render_mode == "human":
            self.render()

    def _observe(self, agent: str) -> dict[str, Any]:
        seat, episode, encoding = self._seats[agent], self._episode, self._encoding
        flat = np.zeros(encoding.observation.size, np.float32)
        out: Any = flat.data  # a memoryview takes single numbers faster than its array does
        encoding.write(encoding.game.view(episode.state, seat), seat, out)
        mask = np.zeros(encoding.size, np.int8)
        for number in episode.choices(seat):
            mask[number] = 1
        return {"observation": flat, "action_mask": mask}

    def _advance(
        self, agents: Iterable[str], chosen: Mapping[int, Any]
    ) -> tuple[dict[str, float], dict[str, bool], dict[str, bool], dict[str, dict[str, Any]]]:
        """Play a cycle. Give these agents' rewards, terminations, truncations and infos."""
        episode = self._episode
        results = episode.advance(chosen)
        capped = episode.cycles >= self.max_cycles
        rewards, terminations, truncations, infos = {}, {}, {}, {}
        for agent in agents:
            seat = self._seats[agent]
            terminations[agent] = done = seat not in episode.playing
            truncations[agent] = capped and not done
            rewards[agent] = episode.reward(seat) if done else 0.0
            infos[agent] = {"result": results[seat]} if results else {}
        if self.render_mode == "human":
            self.render()
        return rewards, terminations, truncations, infos


def _box(shape: FlatParts) -> spaces.Box:
    low, high = np.zeros((2, shape.size), np.float32)
    lows, highs = shape.split(low), shape.split(high)
    for name, part in shape.parts.items():
        lows[name][:], highs[name][:] = part.low, part.high
    return spaces.Box(low, high)
