"""A game of Snitch'ems in which no card has a place until it is dealt.

The engine fixes the whole deck at the start. Here its undealt cards are stand-ins that nobody is
shown: once chance has chosen the cards of a deal, the engine deals it again from those.
"""

from __future__ import annotations

from random import Random

import attrs

from .. import DECK, Card, CardSet, snitchems
from ..snitchems import Play, State, View

_PLACES = {card: place for place, card in enumerate(DECK)}


@attrs.frozen
class History:
    """All that has happened. The last seat deals, so that seat 0 plays first."""

    state: State
    before: State | None = None
    """The state before the last play."""
    dealt: tuple[int, ...] = ()
    """The cards dealt so far, by their places in ``DECK``."""
    undealt: tuple[int, ...] = tuple(range(len(DECK)))
    """The others, in the order of the stand-ins."""
    plays: tuple[Play, ...] = ()
    laid: CardSet = attrs.Factory(CardSet)
    """The first table."""
    hands: tuple[tuple[CardSet, ...], ...] = ()
    """The hands of each finished deal."""

    def __deepcopy__(self, memo: object) -> History:
        return self  # which makes OpenSpiel's clone cost the same at any point of a game

    @property
    def dealing(self) -> bool:
        return len(self.dealt) + self.state.stock_size < len(DECK)

    def view(self, seat: int | None) -> View | None:
        """A deal is picked up once it is complete. Before the first, there is nothing to see."""
        if not self.hands:
            return None
        return snitchems.view(self.state, None if self.dealing else seat)

    def play(self, play: Play) -> History:
        after, plays = snitchems.apply(self.state, play), (*self.plays, play)
        return History(after, self.state, self.dealt, self.undealt, plays, self.laid, self.hands)

    def deal(self, card: int) -> History:
        place = self.undealt.index(card)
        dealt, left = (*self.dealt, card), self.undealt[:place] + self.undealt[place + 1 :]
        history = History(self.state, self.before, dealt, left, self.plays, self.laid, self.hands)
        if history.dealing:
            return history
        state = history._dealt_again()
        laid = self.laid or state.table
        return History(state, None, dealt, left, self.plays, laid, (*self.hands, state.hands))

    def _dealt_again(self) -> State:
        old = self.before or self.state
        deck = tuple([DECK[card] for card in self.dealt + self.undealt])
        stock = deck[-old.stock_size :]
        if self.plays and stock == old.stock:
            return self.state
        if self.plays and not any(map(old.tally, old.variants)):
            state, plays = _with_stock(old, stock), self.plays[-1:]
        else:  # a position cannot hold a tally, so play the whole game again
            state = snitchems.new(
                players=old.players, variants=old.variants, dealer=old.dealer, deck=deck
            )
            plays = self.plays
        for play in plays:
            state = snitchems.apply(state, play)
        return state

    def resampled_deck(self, seat: int, rng: Random) -> tuple[int, ...]:
        """A deck from which the same plays would have shown the seat just what it has seen.

        It depends on what the seat knows and on ``rng`` alone.
        """
        view = self.view(seat)
        if view is None:
            packets = [CardSet(DECK)]
        else:
            sample = snitchems.sample_state(view, seed=rng.getrandbits(64))
            # Every card of an earlier deal has been played, so only the last holds secrets.
            if self.dealing:
                deals = [*self.hands, sample.hands]
            else:
                played = CardSet(play.card for play in self.plays)
                hands = zip(self.hands[-1], sample.hands, strict=True)
                deals = [*self.hands[:-1], tuple(hand & played | held for hand, held in hands)]
            packets = [*deals[0], self.laid, *(hand for deal in deals[1:] for hand in deal)]
        deck: list[int] = []
        for packet in packets:
            deck += rng.sample([_PLACES[card] for card in packet], len(packet))
        return (*deck, *sorted(set(range(len(DECK))).difference(deck)))


def _with_stock(state: State, stock: tuple[Card, ...]) -> State:
    """The state with another stock. It forgets its trails, as the next deal would."""
    return snitchems.position(
        hands=state.hands,
        table=state.table,
        captured=state.captured,
        stock=stock,
        dealer=state.dealer,
        variants=state.variants,
        last_capturer=state.last_capturer,
    )
