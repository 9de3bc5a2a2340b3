"""Importing this registers ``python_snitchems``. It needs the extra ``openspiel``."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from .. import DECK, IllegalAction, SetupError, snitchems
from ._extras import needs_extra
from ._history import History
from ._numbering import Numbering
from ._payoffs import payoff
from ._text import spell

with needs_extra("openspiel"):
    import pyspiel  # type: ignore[import-not-found]

    from ._observer import Observer

__all__ = ["SnitchemsGame", "SnitchemsState"]

_DEFAULTS: dict[str, Any] = {"players": 2, "variants": ""}
_TYPE = pyspiel.GameType(
    short_name="python_snitchems",
    long_name="Python Snitch'ems",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    provides_factored_observation_string=True,
    parameter_specification=_DEFAULTS,
)


class SnitchemsGame(pyspiel.Game):  # type: ignore[misc]
    """What ``pyspiel.load_game("python_snitchems")`` returns."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        names = params["variants"].split("+") if params["variants"] else []
        players = snitchems.new(players=params["players"], deck=DECK).players
        dealt = snitchems.new(players=players, variants=names, dealer=players - 1, deck=DECK)
        self._start = History(dealt)
        self._numbering = Numbering.of(dealt)
        info = pyspiel.GameInfo(
            num_distinct_actions=self._numbering.size,
            max_chance_outcomes=len(DECK),
            num_players=players,
            min_utility=payoff(0, (1,), players),
            max_utility=payoff(0, (0,), players),
            utility_sum=0.0,
            max_game_length=len(DECK) - len(dealt.table),
        )
        # One spelling for each rule set, and none that a game string could not hold.
        params["variants"] = "+".join(variant.name for variant in dealt.variants)
        super().__init__(_TYPE, info, params)

    def new_initial_state(self) -> SnitchemsState:
        return SnitchemsState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(DECK)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, Mapping):  # from C++, when no type was asked for
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("an observer takes no parameters, and sees one hand at most")
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self._start.state, kind.public_info, private, kind.perfect_recall)

    def __reduce__(self) -> tuple[object, ...]:
        return SnitchemsGame, (self.get_parameters(),)  # OpenSpiel's own drops the attributes


class SnitchemsState(pyspiel.State):  # type: ignore[misc]
    """A state of :class:`SnitchemsGame`. These methods are beside OpenSpiel's own."""

    def __init__(self, game: SnitchemsGame) -> None:
        super().__init__(game)
        self._history = game._start
        self._numbering = game._numbering

    def view(self, player: int) -> snitchems.View | None:
        """The engine's view for a seat, as a bot takes it; ``None`` while cards are being dealt."""
        return None if self._history.dealing else self._history.view(player)

    def choices(self) -> dict[int, snitchems.Play]:
        """The engine's play for each legal action of the player to move."""
        return {} if self._history.dealing else self._numbering.choices(self._history.state)

    def number(self, play: snitchems.Play) -> int:
        """The action that makes an engine's play now, or :class:`~cardrules.IllegalAction`."""
        if self._history.dealing:
            raise IllegalAction("snitchems.turn", "The cards are still being dealt.")
        return self._numbering.number(self._history.state, play)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SnitchemsState:
        """A state, with a whole history, that the player cannot tell from this one.

        It depends only on the player's information state and on one number from ``sampler``.
        """
        state: SnitchemsState = self.get_game().new_initial_state()
        deck = self._history.resampled_deck(player, Random(sampler()))
        state._history = History(state._history.state, undealt=deck)  # so no deal is done twice
        cards, plays = iter(deck), iter(self._history.plays)
        for _ in range(self.move_number()):
            dealing = state._history.dealing
            state.apply_action(next(cards) if dealing else state.number(next(plays)))
        return state

    def current_player(self) -> int:
        if self._history.dealing:
            return int(pyspiel.PlayerId.CHANCE)
        turn = self._history.state.turn
        return int(pyspiel.PlayerId.TERMINAL) if turn is None else turn

    def is_terminal(self) -> bool:
        return self._history.state.turn is None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if not self._history.dealing:
            return []
        chance = 1 / len(self._history.undealt)
        return [(card, chance) for card in sorted(self._history.undealt)]

    def returns(self) -> list[float]:
        state = self._history.state
        outcome = snitchems.outcome(state)
        if outcome is None:
            return [0.0] * state.players
        return [payoff(seat, outcome.winners, state.players) for seat in range(state.players)]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.choices())

    def _apply_action(self, action: int) -> None:
        history = self._history
        if history.dealing and action in history.undealt:
            self._history = history.deal(action)
        elif play := self.choices().get(action):
            self._history = history.play(play)
        else:
            raise IllegalAction("game.action", f"{action} is not one of the legal actions.")

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"deal {DECK[action]}"
        return self._numbering.name(action)

    def __str__(self) -> str:
        history = self._history
        dealt = spell(DECK[card] for card in history.dealt)
        return "\n".join([f"deck: {dealt}", *map(str, history.plays)])

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), self.history())

    def __deepcopy__(self, memo: object) -> SnitchemsState:
        state: SnitchemsState = self.clone()
        return state


def _replayed(game: SnitchemsGame, actions: list[int]) -> SnitchemsState:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


pyspiel.register_game(_TYPE, SnitchemsGame)
