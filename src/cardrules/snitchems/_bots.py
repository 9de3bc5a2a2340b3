"""What bots and analysis know of Snitch'ems: the greedy play, and how to look ahead."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import chain, islice
from random import Random
from typing import Any

import attrs

from cardrules.kit import Shortcuts, check_turn, fractions

from . import Play, State, View, apply, legal_actions, outcome, sample_state
from ._generator import _counts
from ._state import Public, running_scores

_A_CARD = 1e-6  # where scores are level, as under a hook that keeps them for the end
_A_WIN = 100
_FIRST_WIDTH, _LATER_WIDTH = 12, 4
_IN_HAND = 0.2
"""The extra weight of points scored at once. A few samples may miss the one card that would spoil
a large prize left for later."""
_OF_CARDS = {"pairings", "captures", "forbids_trail", "value"}
"""The hooks that are asked about cards, and so may tell suits apart."""
_OF_SETUP = {"pack", "table_sizes", "dealt_to_hand", "dealt_to_table", "totals", "sides"}
_NOT_SCORING = {*_OF_CARDS, *_OF_SETUP, "tell", "status"}


# What a play is worth


def _by_cards(position: Public) -> bool:
    """Whether the most cards win, so that the best play for now is simply the largest."""
    return _NOT_SCORING.issuperset(position._rules.changed_by)


def _lead(scores: Sequence[float], seat: int) -> float:
    """How far a seat is ahead of the others, summed over them. Partners have one score."""
    return len(scores) * scores[seat] - sum(scores)


def _cards(state: State) -> tuple[int, ...]:
    return state._rules.side_scores(state.cards)


def _lead_in_cards(state: State, seat: int) -> float:
    return _lead(_cards(state) if state._rules.sides else state.cards, seat)


def _lead_in_score(state: State, seat: int) -> float:
    """The lead by the scores of the rules in play, or in cards while they have none to give."""
    in_cards, scores, end = _lead_in_cards(state, seat), running_scores(state), outcome(state)
    worth = in_cards if scores is None else _lead(scores, seat) + _A_CARD * in_cards
    if state.hooks.lowest_wins:
        worth = -worth
    if end and state._rules.may_end_early:  # its winner need not have the best score
        sides = len({state._rules.side(winner) for winner in end.winners})
        shares = [(one in end.winners) / sides for one in range(state.players)]
        worth += _A_WIN * _lead(shares, seat)
    return worth


def _size(play: Play) -> int:
    return play.taken._mask.bit_count()


def _gains_in_cards(position: Public, plays: Sequence[Play]) -> Sequence[float]:
    return [play.taken._mask.bit_count() for play in plays]


def _gains_in_score(state: State, plays: Sequence[Play]) -> Sequence[float]:
    return [_lead_in_score(apply(state, play), play.seat) for play in plays]


def _best(plays: Sequence[Play], gains: Sequence[float], luck: float) -> Play:
    """One of the plays that gain the most."""
    most = max(gains)
    best = [play for play, gain in zip(plays, gains, strict=True) if gain == most]
    return best[int(luck * len(best))]


def _luck(view: View, seed: int | str) -> float:
    check_turn(view, View)
    return fractions(seed, view.stock_size, view.hand_sizes)[0]


@attrs.frozen
class AnyPlay:
    """Makes any legal play, each as likely as another."""

    def __call__(self, view: View, *, seed: int | str) -> Play:
        luck, plays = _luck(view, seed), legal_actions(view)
        return plays[int(luck * len(plays))]


@attrs.frozen
class Greedy:
    """Scores as much as it can at once, and leaves the rest to chance."""

    def __call__(self, view: View, *, seed: int | str) -> Play:
        luck, plays = _luck(view, seed), legal_actions(view)
        if _by_cards(view):
            return _best(plays, _gains_in_cards(view, plays), luck)
        # A score goes by what is public, so any state that gives the view will do.
        return _best(plays, _gains_in_score(sample_state(view, seed=0), plays), luck)


# Looking ahead


class _Line:
    """What followed one of the seat's choices, in the samples that came to it."""

    __slots__ = ("choices", "ends")

    def __init__(self) -> None:
        self.ends: dict[int, float] = {}
        self.choices: dict[Hashable, list[_Line]] = {}

    def best_ends(self) -> dict[int, float]:
        """Each sample's standing, if each later choice is the best for those that share it."""
        ends = dict(self.ends)
        for lines in self.choices.values():
            best = max(map(_Line.best_ends, lines), key=lambda found: sum(found.values()))
            ends |= best
        return ends


def _lookahead(
    samples: Iterator[State], plays: Sequence[Play], seed: str
) -> dict[Play, list[float]]:
    """What each play gains in each sample, by the end of the deal.

    The seat tries all its own choices, and the others score the most that they can. Samples in
    which the seat has seen the same plays share a later choice, which is made once for all of
    them. So no plan depends on a card that the seat will not have seen by then.
    """
    first, seat, dice = next(samples), plays[0].seat, Random(seed)
    by_cards, stock_size = _by_cards(first), first.stock_size
    standing = _lead_in_cards if by_cards else _lead_in_score
    gains = _gains_in_cards if by_cards else _gains_in_score
    groups = list(_alike(plays, gains(first, plays), _FIRST_WIDTH).values())
    lines = [_Line() for _ in groups]

    def guess(state: State, legal: Sequence[Play]) -> Play:
        return legal[0] if len(legal) == 1 else _best(legal, gains(state, legal), luck)

    def follow(state: State, line: _Line, number: int) -> None:
        seen: list[Hashable] = []
        while state.stock_size == stock_size and (legal := legal_actions(state)):
            if len(legal) > 1 and state.turn == seat and state.hand_sizes[seat] > 1:
                options = _alike(legal, gains(state, legal), _LATER_WIDTH)
                if (key := (*seen, *options)) not in line.choices:
                    line.choices[key] = [_Line() for _ in options]
                for alike, later in zip(options.values(), line.choices[key], strict=True):
                    follow(apply(state, alike[0]), later, number)
                return
            play = guess(state, legal)
            seen.append((play.card.rank, _size(play)))
            state = apply(state, play)
        reply = state if outcome(state) else apply(state, guess(state, legal_actions(state)))
        line.ends[number] = (standing(state, seat) + standing(reply, seat)) / 2

    # With no real choice, a rough figure will do.
    for number, sample in enumerate(chain([first], islice(samples, None if lines[1:] else 19))):
        luck = dice.random()
        for alike, line in zip(groups, lines, strict=True):
            follow(apply(sample, alike[0]), line, number)
    now, rivals = standing(first, seat), first.players - len(first._rules.side(seat))
    found = {}
    for alike, line in zip(groups, lines, strict=True):
        at_once = 0 if by_cards else standing(apply(first, alike[0]), seat) - now
        ends = sorted(line.best_ends().items())
        for play in alike:
            found[play] = [(end - now + _IN_HAND * at_once) / rivals for _, end in ends]
    return found


def _alike(plays: Sequence[Play], gains: Sequence[float], width: int) -> dict[Hashable, list[Play]]:
    """The plays that gain most, in groups that are alike in their ranks and their gain."""
    found: dict[Hashable, list[Play]] = {}
    for play, gain in sorted(zip(plays, gains, strict=True), key=lambda p: -p[1]):
        key = gain, play.card.rank, *[card.rank for card in play.taken]
        if key in found or len(found) < width:
            found.setdefault(key, []).append(play)
    return found


# What matters of a state


def _in_play(state: State) -> Hashable:
    return state._progress.stock_size, state._last_capturer, state._table, state._hands


def _ranks_in_play(state: State) -> Hashable:
    hands = map(_counts, state._hands)
    return state._progress.stock_size, state._last_capturer, _counts(state._table), *hands


def _all_that_changes(state: State) -> Hashable:
    return _in_play(state), state._captured, state._trails, state._tallies


def shortcuts(state: State) -> Shortcuts:
    """If a score or an ending is a variant's, anything may matter. Otherwise the cards already
    captured only add up, and the built-in rules take no notice of suits."""
    promise = (lambda play: -_size(play)) if state.hooks.lowest_wins else _size
    whole = Shortcuts(key=_all_that_changes, promise=promise, lookahead=_lookahead)
    if not {*_NOT_SCORING, "lowest_wins"}.issuperset(state._rules.changed_by):
        return whole
    suitless = _OF_CARDS.isdisjoint(state._rules.outsiders)
    return attrs.evolve(whole, key=_ranks_in_play if suitless else _in_play, banked=_cards)


BOTS: Mapping[str, str | Callable[..., Any]] = {
    "random": AnyPlay(),
    "greedy": Greedy(),
    "search": "search",
}
