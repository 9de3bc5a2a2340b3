"""What PettingZoo's two kinds of environment share: setup, seeds, spaces and the end of a game."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import logger, spaces

from .. import Card, IllegalAction, SetupError, Variant, find_game, snap, snitchems
from . import _episodes, _features
from ._payoffs import payoff

RENDER_MODES = ("ansi", "human")


class Environment:
    """The methods of every environment, beside PettingZoo's own."""

    def __init__(
        self,
        game: str,
        *,
        players: int = 2,
        variants: Iterable[Variant | str | Mapping[str, object]] = (),
        dealer: int | None = None,
        seed: int | str | None = None,
        deck: str | Iterable[Card | str] | None = None,
        max_cycles: int = 10_000,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(max_cycles, int | np.integer) or max_cycles < 1:
            raise SetupError(f"max_cycles is a whole number from 1 up, not {max_cycles!r}")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise SetupError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.max_cycles, self.render_mode = int(max_cycles), render_mode
        self._seed = secrets.randbits(64) if seed is None and deck is None else seed
        self._deals = 0
        dealt = find_game(game).new(
            players=players, variants=variants, dealer=dealer, seed=self._seed, deck=deck
        )
        self._dealer = dealer
        self._fixed_deal = None if deck is None else dealt
        self._episode = _episodes.start(dealt)

        self.metadata = {
            "name": f"{dealt.game}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": dealt.game == snap.NAME,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(dealt.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(self._episode.size) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}

    def view(self, agent: str) -> snap.View | snitchems.View:
        """The engine's view for the agent's seat, as a bot takes it."""
        view: snap.View | snitchems.View = self._episode.view(self._seats[agent])
        return view

    def choices(self, agent: str) -> dict[int, snap.Action | snitchems.Action | None]:
        """The engine's action for each number in the agent's mask. ``None`` is a wait."""
        return dict(sorted(self._episode.choices(self.view(agent)).items()))

    def number(self, action: snap.Action | snitchems.Action | None) -> int:
        """The number that makes an engine's action now, or :class:`~cardrules.IllegalAction`."""
        return self._episode.number(action)

    def parts(self, observation: Mapping[str, Any]) -> dict[str, Any]:
        """The array of an observation, cut into its named pieces."""
        return _features.split(self._episode.layout, observation["observation"])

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

    def _new_observation_space(self) -> spaces.Dict:
        layout = self._episode.layout
        low, high = _features.blank(layout), _features.blank(layout)
        lows, highs = _features.split(layout, low), _features.split(layout, high)
        for name, part in layout.items():
            lows[name][:], highs[name][:] = part.low, part.high
        mask = spaces.Box(0, 1, (self._episode.size,), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})

    def _deal(self, seed: int | str | None) -> None:
        """Start the game of this seed, or else the next in the run of the last seed given."""
        dealt = self._fixed_deal
        if dealt is None:
            first, deals = (self._seed, self._deals) if seed is None else (seed, 0)
            last = self._episode.state
            dealt = self._episode.game.new(
                players=last.players,
                variants=last.variants,
                dealer=self._dealer,
                seed=f"{first}/{deals}" if deals else first,
            )
            self._seed, self._deals = first, deals + 1
        self._episode = _episodes.start(dealt)
        self._show()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        mask = np.zeros(self._episode.size, np.int8)
        for number in self._episode.choices(view):
            mask[number] = 1
        features = self._episode.features(view, self._seats[agent])
        return {"observation": features, "action_mask": mask}

    def _to_act(self) -> list[str]:
        return [self.possible_agents[s] for s in self._episode.game.to_act(self._episode.state)]

    def _choice(self, agent: str, number: SupportsIndex) -> _episodes.Action | None:
        try:
            return self._episode.choices(self.view(agent))[operator.index(number)]
        except (KeyError, TypeError):
            raise IllegalAction("game.action", f"{number!r} is not in {agent}'s mask.") from None

    def _advance(
        self, agents: Iterable[str], chosen: Mapping[str, _episodes.Action | None]
    ) -> tuple[dict[str, float], dict[str, bool], dict[str, bool], dict[str, dict[str, Any]]]:
        """Play a cycle. Give these agents' rewards, terminations, truncations and infos."""
        episode = self._episode
        results = episode.advance({self._seats[agent]: chosen[agent] for agent in chosen})
        outcome = episode.game.outcome(episode.state)
        winners = outcome.winners if outcome else ()
        rewards, terminations, truncations, infos = {}, {}, {}, {}
        for agent in agents:
            seat = self._seats[agent]
            terminations[agent] = done = not episode.is_in(seat)
            truncations[agent] = not done and episode.cycles >= self.max_cycles
            rewards[agent] = payoff(seat, winners, len(self._seats)) if done else 0.0
            infos[agent] = {"result": results[seat]} if seat in results else {}
        self._show()
        return rewards, terminations, truncations, infos
