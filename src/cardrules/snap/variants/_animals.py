from collections.abc import Iterable
from types import MappingProxyType

import attrs

from cardrules import SetupError, kit
from cardrules.kit import rule

from .._actions import MAX_ANIMAL, SNAP_POOL, Call, Kind, Match, Verdict, is_animal
from .._rules import pool_call, void_or_wrong
from .._state import PILES, Board, Hooks, Variant
from ._owners import Owners

ANIMALS = ("cat", "dog", "cow", "pig", "duck", "sheep")
NOISES = ("meow", "woof", "moo", "oink", "quack", "baa")


def _names(names: Iterable[str] | None) -> tuple[str, ...]:
    given = [] if names is None else kit.check_list(names, "names", kit.MAX_PLAYERS)
    for name in given:
        if not is_animal(kit.to_word(name)) or "!" in name:
            raise SetupError(
                f"{kit.show(name)} cannot be an animal: use 1 to {MAX_ANIMAL} letters, spaces or "
                "hyphens, and neither 'snap' nor 'snap pool'"
            )
    words = tuple(map(kit.to_word, given))
    if len({word.casefold() for word in words}) < len(words):
        raise SetupError(f"the animals must differ by more than case: {kit.show(given)}")
    return words


def _noises(noises: bool) -> bool:
    if not isinstance(noises, bool):
        raise SetupError(f"noises is true or false, not {kit.show(noises)}")
    return noises


@rule("snap.animals")
@attrs.frozen
class Animals(Variant):
    """An owner in a match wins another owner's pile by calling that seat's animal."""

    name = "animals"
    includes = (Owners(),)
    excludes = MappingProxyType(
        {"one-pile": "an animal names a seat's own pile, and with one shared pile there are none"}
    )

    names: tuple[str, ...] = attrs.field(default=(), converter=_names)
    """The animals by seat, kept in lower case. By default cat, dog, cow, pig, duck and sheep."""
    noises: bool = attrs.field(default=False, converter=_noises)
    """Without ``names``, call meow, woof, moo, oink, quack and baa instead."""

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, words=self._words, seat_words=self._animals, verdict=verdict)

    def _words(self, players: int) -> tuple[str, ...]:
        return *self._animals(players), SNAP_POOL

    def _animals(self, players: int) -> tuple[str, ...]:
        animals = self.names or (NOISES if self.noises else ANIMALS)
        if len(animals) < players:
            raise SetupError(
                f"variant 'animals' has {len(animals)} names for {players} players: "
                "give it one for each in 'names'"
            )
        return animals[:players]


def verdict(board: Board, matches: tuple[Match, ...], call: Call) -> Verdict:
    """An owner's call of another owner's animal wins that pile; of any other animal, is wrong."""
    if call.word == SNAP_POOL:
        return pool_call(board, matches, call.seat)
    named = board.words.index(call.word)
    own = [match for match in matches if not match.pools and board.hooks.may_win(call.seat, match)]
    for match in own:
        if named != call.seat and named in match.owners:
            return Verdict(Kind.WINS, match, PILES[named : named + 1])
    return Verdict(Kind.WRONG) if own else void_or_wrong(matches)
