"""Importing this registers every known game that fits OpenSpiel, such as ``python_snitchems``.

It needs the extra ``openspiel``.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from random import Random
from typing import Any, ClassVar
from urllib.parse import quote, unquote

from .. import DECK, CardRulesError, Game, IllegalAction, SetupError, Variant, find_definition
from .._core.cards import MAX_TEXT, spell
from .._core.catalog import variant_classes
from .._core.definition import Definition
from .._core.errors import show
from .._core.notation import without_seat
from .._core.registry import working_definitions
from .._core.variants import changed_options
from . import _needs_extra
from ._encoding import encoding_of

with _needs_extra("openspiel"):
    import pyspiel  # type: ignore[import-not-found]

    from ._history import History, Observer

__all__ = ["CardGame", "CardState", "register"]

_CHANCE, _TERMINAL = -1, -4  # those of pyspiel.PlayerId
_ATTEMPTS = 200
_classes: dict[str, type[CardGame]] = {}


def register(game: str | Game[Any, Any, Any], variants: Iterable[type[Variant]] = ()) -> str:
    """Register a game, given its name or its module, and return its name in OpenSpiel.

    Call it for a game from :func:`~cardrules.add_game`, or so that game strings can name the
    classes in ``variants``, which need not be installed. If the game does not fit,
    :class:`~cardrules.SetupError` says why.
    """
    definition, classes = find_definition(game), variant_classes(variants)
    History.start(encoding_of(definition, min(definition.players), ()))
    name = definition.name
    if name not in _classes:
        title = f"{name.title().replace('-', '')}Game"
        _classes[name] = type(title, (CardGame,), {"_name": name, "__module__": __name__})
    _classes[name]._variants = (*dict.fromkeys([*classes, *_classes[name]._variants]),)
    pyspiel.register_game(_game_type(definition), _classes[name])
    return _short_name(definition)


def _short_name(definition: Definition) -> str:
    return f"python_{definition.name.replace('-', '_')}"


def _defaults(definition: Definition) -> dict[str, Any]:
    return {"players": min(definition.players), "variants": ""}


def _game_type(definition: Definition, *more_sizes: int) -> Any:
    return pyspiel.GameType(
        short_name=_short_name(definition),
        long_name=f"Python {definition.title}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=max([*definition.players, *more_sizes]),
        min_num_players=min([*definition.players, *more_sizes]),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        provides_factored_observation_string=True,
        parameter_specification=_defaults(definition),
    )


class CardGame(pyspiel.Game):  # type: ignore[misc]
    """What ``pyspiel.load_game`` returns. Each registered game has a subclass."""

    _name: ClassVar[str]
    _variants: ClassVar[tuple[type[Variant], ...]] = ()

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        definition = find_definition(self._name)
        params = {**_defaults(definition), **(params or {})}
        variants = definition.variants.resolve(_read_variants(params["variants"]), self._variants)
        dealt = definition.game.new(players=params["players"], variants=variants, seed=0)
        encoding = encoding_of(definition, dealt.players, dealt.variants)
        self._start = History.start(encoding)
        self._recall = Observer(encoding, public=True, private=True, recall=True)
        seats = range(dealt.players)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.size,
            max_chance_outcomes=len(DECK),
            num_players=dealt.players,
            min_utility=min(map(encoding.loss, seats)),
            max_utility=max(encoding.reward(seat, [seat]) for seat in seats),
            utility_sum=0.0,
            max_game_length=encoding.learning.longest_game,
        )
        params["variants"] = _write_variants(dealt.variants)
        super().__init__(_game_type(definition, dealt.players), info, params)

    def new_initial_state(self) -> CardState:
        return CardState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self._start.undealt)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, Mapping):  # from C++, when no type was asked for
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("an observer takes no parameters, and sees one hand at most")
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self._start.encoding, kind.public_info, private, kind.perfect_recall)

    def __reduce__(self) -> tuple[object, ...]:
        variants = tuple(map(type, self._start.encoding.variants))
        return _loaded, (self._name, variants, self.get_parameters())  # OpenSpiel's drops fields


class CardState(pyspiel.State):  # type: ignore[misc]
    """A state of a :class:`CardGame`. These methods are beside OpenSpiel's own."""

    def __init__(self, game: CardGame) -> None:
        super().__init__(game)
        self._history = game._start

    def view(self, player: int) -> Any:
        """The engine's view for a seat, as a bot takes it; ``None`` while cards are being dealt."""
        return None if self._history.due else self._history.view(player)

    def choices(self) -> dict[int, Any]:
        """The engine's action for each legal action of the player to move."""
        return dict(self._history.choices())

    def number(self, play: Any) -> int:
        """The number that makes an engine's action now, or :class:`~cardrules.IllegalAction`."""
        history = self._history
        if history.due:
            raise IllegalAction(f"{history.state.game}.turn", "The cards are still being dealt.")
        return history.encoding.number(history.state, play)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> CardState:
        """A state, with a whole history, that the player cannot tell from this one.

        It depends only on the player's information state and on one number from ``sampler``.
        """
        history, rng = self._history, Random(sampler())
        for _ in range(_ATTEMPTS):
            state: CardState = self.get_game().new_initial_state()
            cards, actions = iter(history.resampled_deck(player, rng)), iter(history.actions)
            with suppress(IllegalAction):  # if the sample does not allow an earlier action
                for _ in range(self.move_number()):
                    due = state._history.due
                    state.apply_action(next(cards) if due else state.number(next(actions)))
                return state
        raise CardRulesError(
            f"none of {_ATTEMPTS} states from sample_state allows the actions made so far"
        )

    def current_player(self) -> int:
        history = self._history
        if history.due:
            return _CHANCE
        turn: int | None = history.state.turn
        return _TERMINAL if turn is None else turn

    def is_terminal(self) -> bool:
        return not self._history.due and self._history.state.turn is None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self._history.undealt if self._history.due else ()
        chance = 1 / (len(cards) or 1)
        return [(card, chance) for card in cards]

    def returns(self) -> list[float]:
        encoding = self._history.encoding
        if not self.is_terminal():
            return [0.0] * encoding.players
        outcome: Any = encoding.game.outcome(self._history.state)
        return [encoding.reward(seat, outcome.winners) for seat in range(encoding.players)]

    # OpenSpiel has these three, but its way leads through C++ and back, several times a call.

    def is_chance_node(self) -> bool:
        return self._history.due > 0

    def legal_actions(self, player: int | None = None) -> list[int]:
        if player is None or player == self.current_player():
            history = self._history
            return list(history.undealt) if history.due else sorted(history.choices())
        return super().legal_actions(player)  # type: ignore[no-any-return]

    def information_state_tensor(self, player: int | None = None) -> list[float]:
        history = self._history
        seat = self.current_player() if player is None else player
        if not 0 <= seat < history.encoding.players:
            return super().information_state_tensor(seat)  # type: ignore[no-any-return]
        observer = self.get_game()._recall
        tensor = [0.0] * observer.whole.size
        observer.write(history, seat, tensor)
        return tensor

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._history.choices())

    def _apply_action(self, action: int) -> None:
        history = self._history
        if history.due and action in history.undealt:
            self._history = history.deal(action)
        elif action in (choices := history.choices()):
            self._history = history.act(choices[action])
        else:
            raise IllegalAction("game.action", f"{action} is not one of the legal actions.")

    def _action_to_string(self, player: int, action: int) -> str:
        history = self._history
        names = history.encoding.learning.names
        if not 0 <= action < (len(DECK) if player == _CHANCE else history.encoding.size):
            raise IllegalAction("game.action", f"There is no action {action}.")
        if player == _CHANCE:
            return f"deal {DECK[action]}"
        if action < len(names):
            return names[action]
        if names:
            return f"spare {action - len(names)}"
        if player == self.current_player() and action in history.choices():
            return without_seat(history.choices()[action])
        return f"action {action}"

    def __str__(self) -> str:
        history = self._history
        dealt = spell(DECK[card] for card in history.dealt) or "-"
        return "\n".join([f"deck: {dealt}", *map(str, history.actions)])

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), self.history())

    def __deepcopy__(self, memo: object) -> CardState:
        state: CardState = self.clone()
        return state


def _loaded(name: str, variants: tuple[type[Variant], ...], params: dict[str, Any]) -> CardGame:
    register(name, variants)  # in a new process, they may not be known yet
    return _classes[name](params)


def _replayed(game: CardGame, actions: list[int]) -> CardState:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


# A game string keeps "(", ")", "," and "=" for itself. So variants are joined by "+", each with
# any options in brackets: free-trail+prial[points:50].

_VARIANT = re.compile(r"([^\[\]]+)(?:\[(.*)\])?")
_WORD = re.compile(r"[^\[\];:]+")
_NOT_TEXT = re.compile(r"true|false|null|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE]-?[0-9]+)?")


def _read_variants(text: object) -> list[dict[str, object]]:
    """Each variant's name and options, or ``SetupError``."""
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise SetupError(f"variants is a text of up to {MAX_TEXT:,} characters, not {show(text)}")
    return [_read(one.strip()) for one in text.split("+")] if text.strip() else []


def _read(text: str) -> dict[str, object]:
    try:
        if match := _VARIANT.fullmatch(text):
            options = _WORD.sub(_as_json, match[2] or "").replace(";", ",")
            return {**json.loads(f"{{{options}}}"), "name": match[1].strip()}
    except (ValueError, RecursionError):
        pass
    raise SetupError(
        f"cannot read the variant {show(text)}: write name, or name[option:1;other:[a;b]]"
    )


def _as_json(match: re.Match[str]) -> str:
    word = match[0].strip()
    if not word or _NOT_TEXT.fullmatch(word):
        return word
    return json.dumps(unquote(word.strip('"'))).replace(";", r"\u003b")


def _write_variants(variants: Iterable[Variant]) -> str:
    """One spelling for each rule set. An option at its default is left out."""
    written = []
    for variant in variants:
        changed = changed_options(variant).items()
        options = ";".join(f"{_write(key)}:{_write(value)}" for key, value in changed)
        written.append(f"{variant.name}[{options}]" if options else variant.name)
    return "+".join(written)


def _write(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{';'.join(map(_write, value))}]"
    if not isinstance(value, str):
        return json.dumps(value).replace("e+", "e")
    word = quote(value, safe="")
    return f'"{word}"' if not word or _NOT_TEXT.fullmatch(word) else word


for _definition in working_definitions():
    with suppress(Exception):  # a game that does not fit, or a broken one, must not stop the others
        register(_definition.name)
