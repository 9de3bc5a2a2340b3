"""A fixed number for each play of Snitch'ems.

``_catches.txt`` lists each rank with every catch, by ranks, that it can make on a reachable
table. A play's number is four times its place in that list, plus the suit of the card played.

The suit played is the player's choice, and must be: were it always the lowest held, playing 7S
would tell everybody that the hand has no other 7. The table is public, so taking the lowest
suits from it tells nothing.
"""

from functools import cache, lru_cache
from importlib.resources import files

import attrs

from .. import CardRulesError, CardSet, IllegalAction, Suit, snitchems
from ..snitchems import Play, State, View, variants

SPARE = 1024
"""How many numbers are added for the plays of an outside variant."""

_RANKS = " A23456789TJQK"
_SUITS = {suit: place for place, suit in enumerate(Suit)}
_BUILT_IN = (variants.AnyPairs, variants.FreeTrail, variants.Groups)


@cache
def _entries(section: str) -> list[str]:
    """Each entry, such as ``A78``, from the top of the list to the end of a section."""
    found = []
    text = files(__package__).joinpath("_catches.txt").read_text("ascii")
    for part in text.split("\n[")[1:]:
        name, _, lines = part.partition("]\n")
        for rank, *catches in map(str.split, lines.splitlines()):
            found += [rank[0] + catch for catch in catches]
        if name == section:
            break
    return found


@cache
def _places(section: str) -> dict[str, int]:
    return {entry: place for place, entry in enumerate(_entries(section))}


@lru_cache(maxsize=1 << 12)
def _ranks(catch: CardSet) -> str:
    return "".join([_RANKS[card.rank] for card in catch]) or "-"


@attrs.frozen
class Numbering:
    """The action space of one rule set and number of players."""

    section: str
    spare: int

    def __deepcopy__(self, memo: object) -> "Numbering":
        return self

    @staticmethod
    def of(state: State) -> "Numbering":
        section = "standard"
        if variants.Groups() in state.variants:
            section = "groups, 3 players" if state.players == 3 else "groups"
        built_in = all(type(variant) in _BUILT_IN for variant in state.variants)
        return Numbering(section, 0 if built_in else SPARE)

    @property
    def size(self) -> int:
        return len(_SUITS) * len(_entries(self.section)) + self.spare

    def choices(self, position: State | View) -> dict[int, Play]:
        """The legal plays by number. Of those that share one, the first has the lowest suits.

        An outside variant may allow other catches, or care about suits, so under one each play
        left over gets a spare number.
        """
        found: dict[int, Play] = {}
        left_over = []
        for play in snitchems.legal_actions(position):
            number = self._fixed(play)
            if number is not None and number not in found:
                found[number] = play
            elif number is None or self.spare:
                left_over.append(play)
        if len(left_over) > self.spare:
            raise CardRulesError(
                f"the action space is too small for these variants: {len(left_over):,} legal "
                f"plays have no number of their own, and {self.spare:,} numbers are spare"
            )
        if left_over:
            found.update(enumerate(left_over, self.size - self.spare))
        return found

    def number(self, position: State | View, play: Play) -> int:
        """The number that makes a legal play, up to the suits of its catch."""
        if refusal := snitchems.why_illegal(position, play):
            raise IllegalAction(refusal.rule, refusal.message)
        number = self._fixed(play)
        if self.spare or number is None:
            return next(key for key, listed in self.choices(position).items() if listed == play)
        return number

    def name(self, number: int) -> str:
        """What a number means in every position, such as ``AS takes 7 8``."""
        place, suit = divmod(number, len(_SUITS))
        if not 0 <= number < self.size:
            raise IllegalAction("game.action", f"There is no action {number}.")
        if number >= self.size - self.spare:
            return f"spare {number - self.size + self.spare}"
        played, *catch = (symbol.replace("T", "10") for symbol in _entries(self.section)[place])
        done = "trails" if catch == ["-"] else f"takes {' '.join(catch)}"
        return f"{played}{list(Suit)[suit]} {done}"

    def _fixed(self, play: Play) -> int | None:
        place = _places(self.section).get(_RANKS[play.card.rank] + _ranks(play.taken))
        return None if place is None else len(_SUITS) * place + _SUITS[play.card.suit]
