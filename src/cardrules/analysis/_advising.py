"""The best action for a seat, from its view alone, and the reason for it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count, groupby, islice
from math import comb, fsum, inf, sqrt
from random import Random
from time import perf_counter
from typing import Any

import attrs

from .._core.actions import Choose
from .._core.checks import check_count, check_number, check_turn, seat_of
from .._core.definition import Definition
from .._core.english import SAY
from .._core.game import AnyView
from .._core.notation import without_seat
from .._core.sentences import Sentence
from .._core.shuffle import derive
from .._core.values import Outcome
from ._solving import OverBudget, Scoring, Solver, any_action, every_action, game_of_turns

_ITERATIONS = 400
_STEPS = 1_000
_ENDGAME = 50_000
"""The budget for an exact answer, unless the budget is one of steps."""
_WIDTH = 12
"""The most choices of cards that are tried one by one."""
_NEAR, _FAR = 12, 60
"""The least and the most actions by which a trial game is played on."""
_WIN = 100
"""What a win counts for, in points, where the scores do not say who wins."""
MUCH = _WIN / 4
"""A gain this large may be a win's, so it is not told as so many points."""

Gains = Mapping[Any, Sequence[float]]
"""What each action gained in each sampled state."""


@attrs.frozen
class Advice:
    """What one action is expected to bring."""

    action: Any
    """The action."""
    gain: float
    """How much the side's lead is expected to grow, in the game's score, as far as the search
    looks. Where the scores do not say who wins, a win adds 100."""
    uncertainty: float
    """Half the width of the gain's 95% interval: 0 if it is exact, infinite if it is untried."""
    outcome: Outcome | None = None
    """If no card is hidden any more, how the game then ends under perfect play."""

    @property
    def exact(self) -> bool:
        """Whether the game was solved, and not sampled."""
        return self.outcome is not None


def advise(
    view: AnyView,
    *,
    seed: int | str = 0,
    iterations: int | None = None,
    seconds: float | None = None,
    steps: int | None = None,
) -> tuple[Advice, ...]:
    """Rank a seat's legal actions, best first. Of a large choice of cards, only some are given.

    It solves the game if no card is hidden, and otherwise tries the actions on sampled states: at
    most ``iterations`` of them, for at most ``seconds``. With ``steps`` it tries out at most that
    many actions, by the general search even if the game has its own. Without ``seconds``, a
    game's own search has 400 iterations by default, and the general one 1,000 steps.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> best, other = analysis.advise(snitchems.view(state, 0), seed=1)
    >>> str(best.action), best.gain > other.gain, best.exact
    ('0: AS takes 7H 8D', True, False)
    """
    return Adviser(view, seed, iterations, seconds, steps).advise()


def offered(definition: Definition, view: Any) -> tuple[Any, ...]:
    """What is open to the seat of a view, which must have something to choose."""
    offers = definition.offers(view, seat_of(view, definition.view))
    if not offers:
        check_turn(view, definition.view)  # which says why
    return offers


def mean_of(values: Sequence[float]) -> tuple[float, float]:
    """A sample's mean, and half the width of its 95% interval."""
    size, mean = len(values), fsum(values) / len(values)
    if size < 5 and len(set(values)) == 1:  # too few to show that they never differ
        return mean, inf
    variance = fsum((value - mean) ** 2 for value in values) / (size - 1)
    return mean, student(size - 1) * sqrt(variance / size)


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its series in 1 / freedom: within 0.2%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.959964 + 2.372271 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3


class _NotKnown(Exception):
    """The seat does not know all that bears on the rest of the game."""


class Adviser:
    """One decision of one seat, and the budget for it."""

    def __init__(
        self,
        view: Any,
        seed: int | str,
        iterations: int | None = None,
        seconds: float | None = None,
        steps: int | None = None,
    ) -> None:
        self._deadline = None
        if seconds is not None:
            self._deadline = perf_counter() + check_number(seconds, "seconds", 0, 3_600)
        self.definition = definition = game_of_turns(view)
        self.view, self.offers, self._key = view, offered(definition, view), derive(seed)
        self.first = definition.game.sample_state(view, seed=f"{self._key}1")
        self.scoring = Scoring.of(definition, self.first)
        self._own = definition.shortcuts(self.first).lookahead if steps is None else None
        if seconds is None and self._own:
            iterations = _ITERATIONS if iterations is None else iterations
        elif seconds is None and steps is None:
            steps = _STEPS
        self._iterations = None if iterations is None else check_count(iterations, "iterations")
        self._steps, self._spent = inf if steps is None else check_count(steps, "steps"), 0

    @property
    def _left(self) -> float:
        return self._steps - self._spent

    def advise(self) -> tuple[Advice, ...]:
        with suppress(_NotKnown, OverBudget):
            return self._solved()
        listed = [offer for offer in self.offers if not isinstance(offer, Choose)]
        gains = self.gains(listed + self._some_choices())
        ranked = [Advice(action, *mean_of(values)) for action, values in gains.items()]
        ranked.sort(key=lambda advice: -advice.gain)
        return *ranked, *[Advice(one, ranked[-1].gain, inf) for one in listed if one not in gains]

    def gains(self, actions: Sequence[Any]) -> Gains:
        if self._own:
            return self._own(self.samples(), actions, self._key)
        return self._trials(actions)

    def samples(self) -> Iterator[Any]:
        yield self.first
        for drawn in count(2) if self._iterations is None else range(2, self._iterations + 1):
            if self._deadline is not None and perf_counter() >= self._deadline:
                return
            yield self.definition.game.sample_state(self.view, seed=f"{self._key}{drawn}")

    # With no card hidden

    def _solved(self) -> tuple[Advice, ...]:
        state, scoring, seat = self.first, self.scoring, self.view.seat
        if not (budget := int(min(_ENDGAME, self._left / 2))):
            raise OverBudget
        self._require_known(state)
        solver, ends = Solver(scoring, state, budget, self._apply_known), {}
        try:
            for action in solver.likeliest_first(state):
                ends[action] = solver.solve(solver.after(state, action, 0)).outcome
        finally:
            self._spent += solver.spent
        now = scoring.lead(scoring.scores(state), seat)
        worths = {action: scoring.worth(end, seat) for action, end in ends.items()}
        order = sorted(ends, key=worths.__getitem__, reverse=True)
        leads = [worths[action][1] for action in order]
        win = 0 if leads == sorted(leads, reverse=True) else _WIN
        return tuple(
            Advice(action, worths[action][1] - now + win * worths[action][0], 0, ends[action])
            for action in order
        )

    def _require_known(self, state: Any) -> None:
        """The seat's view leaves one place for the unseen cards, and no other secret."""
        definition = self.definition
        view, unknown = definition.game.view(state, self.view.seat), 0
        for zone, cards in definition.layout(view).zones.items():
            hidden = cards if isinstance(cards, int) else sum(card is None for card in cards)
            unknown += min(hidden, 1) if definition.zone_kind(zone).spread else hidden
        if unknown > 1:
            raise _NotKnown
        sample = definition.game.sample_state
        if len({self._luckless(sample(view, seed=seed)) for seed in range(4)}) > 1:
            raise _NotKnown

    def _apply_known(self, state: Any, action: Any) -> Any:
        """Apply an action, if it is made in turn, luck has no part in it, and it hides nothing."""
        game = self.definition.game
        after = game.apply(state, action)
        lucky = self.definition.has_luck and after.luck != state.luck
        if lucky or len(game.to_act(state)) > 1:
            raise _NotKnown
        if after.turn == self.view.seat:
            self._require_known(after)
        return after

    def _luckless(self, state: Any) -> Any:
        return attrs.evolve(state, luck="") if self.definition.has_luck else state

    # With hidden cards

    def _some_choices(self) -> list[Any]:
        """The choices of cards that are worth a trial: all of a few, or some of many."""
        dice, choices = Random(self._key), [one for one in self.offers if isinstance(one, Choose)]
        if sum(comb(len(one.cards), size) for one in choices for size in one.sizes) <= _WIDTH:
            return list(every_action(choices))
        natural = (action for choice in choices for action in _natural(choice))
        drawn = (any_action(choices, dice) for _ in range(_WIDTH // 3))
        return list(dict.fromkeys(chain(natural, drawn)))

    def _trials(self, actions: Sequence[Any]) -> Gains:
        """Play on at random after each action, in one sampled state after another."""
        scoring, seat, outcome = self.scoring, self.view.seat, self.definition.game.outcome
        actions = actions[: int(max(1, min(len(actions), self._left)))]
        # Play to the end if it is near, and the budget allows a few such rounds.
        reach = int(min(_FAR, self._left / len(actions) / 4))
        to_end = reach > _NEAR and outcome(self._round(self.first, actions[:1], "", reach)[0])
        rounds, dearest = [], 0
        for number, sample in enumerate(self.samples()):
            before = self._spent
            states = self._round(sample, actions, str(number), _FAR, _FAR if to_end else _NEAR)
            now = scoring.lead(scoring.scores(sample), seat)
            rounds.append(
                [(scoring.lead(scoring.scores(s), seat) - now, outcome(s)) for s in states]
            )
            if self._left < (dearest := max(dearest, self._spent - before)):
                break
        win = 0 if all(end and self._by_score(end) for row in rounds for _, end in row) else _WIN
        return {
            action: [gain + (win * scoring.result(end, seat) if end else 0) for gain, end in trials]
            for action, trials in zip(actions, zip(*rounds, strict=True), strict=True)
        }

    def _round(
        self, sample: Any, actions: Sequence[Any], luck: str, longest: int, stride: int = _FAR
    ) -> list[Any]:
        """Each action's trial has the same luck and length, so that they differ by merit. They
        stop after any stride in which somebody has scored."""
        definition, scores = self.definition, self.scoring.scores
        states = [definition.game.apply(sample, action) for action in actions]
        dice = [Random(self._key + luck) for _ in actions]
        self._spent += len(actions)
        for depth in range(1, longest):
            playing = [place for place, state in enumerate(states) if state.turn is not None]
            if not playing or len(playing) > self._left:
                break
            if depth % stride == 0 and any(scores(state) != scores(sample) for state in states):
                break
            self._spent += len(playing)
            for place in playing:
                state = states[place]
                offers = definition.offers(state, definition.game.to_act(state)[0])
                states[place] = definition.game.apply(state, any_action(offers, dice[place]))
        return states

    def _by_score(self, end: Outcome) -> bool:
        leads = [self.scoring.lead(end.scores, seat) for seat in range(len(end.scores))]
        return all((lead == max(leads)) == (seat in end.winners) for seat, lead in enumerate(leads))


def _natural(choice: Choose[Any]) -> Iterator[Any]:
    """The choices that a person would think of first: cards of a rank, the highest, the lowest."""
    cards, most = choice.cards, max(choice.sizes)
    ranks = [tuple(alike)[:most] for _, alike in groupby(cards, lambda card: card.rank)]
    for chosen in (*ranks, cards[-most:], cards[:most]):
        if len(chosen) in choice.sizes:
            yield choice.action(chosen)


# The reason


@attrs.frozen
class Hint:
    """The best action, and why. ``str`` gives the reason in English."""

    action: Any
    """The first choice of :func:`advise`."""
    reason: tuple[Sentence, ...]
    """What it does, and how the next best compares. It names no hidden card."""

    def __str__(self) -> str:
        return " ".join(map(str, self.reason))


def hint(view: AnyView, *, seed: int | str = 0, iterations: int | None = None) -> Hint:
    """The action that :func:`advise` ranks first, with the reason in sentences.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> print(analysis.hint(snitchems.view(state, 0)).reason[0])
    It gains 3 cards (makes 8 and pairs).
    """
    adviser = Adviser(view, seed, iterations)
    best, *others = adviser.advise()
    reason = _reason(adviser, best, others[0] if others else None)
    return Hint(best.action, tuple(sentence.under(view.variants) for sentence in reason))


def amount(scoring: Scoring, view: Any, value: float) -> Sentence:
    """So many cards or points. Where cards count against a seat, what it gains is no cards."""
    counts_cards = scoring.definition.layout(view).scores is None and scoring.direction > 0
    unit = "cards" if counts_cards else "points"
    rounded = round(abs(value), 1)
    return SAY(f"analysis.{unit}", count=int(rounded) if rounded == int(rounded) else rounded)


def ending(scoring: Scoring, outcome: Outcome) -> Sentence:
    """An outcome in a few words."""
    kind = "draw" if outcome.is_draw else "win" if outcome.winners else "none"
    sides = sorted(scoring.sides, key=lambda side: side[0] not in outcome.winners)
    scores = " to ".join(str(outcome.scores[side[0]]) for side in sides)
    return SAY(f"analysis.{kind}", winners=outcome.winners, scores=scores)


def _reason(adviser: Adviser, best: Advice, other: Advice | None) -> Iterator[Sentence]:
    definition, view, scoring = adviser.definition, adviser.view, adviser.scoring
    samples = list(
        islice(adviser.samples(), 100 if definition.shortcuts(adviser.first).lookahead else 20)
    )
    now, left = _next_two(adviser, samples, best.action)
    way = definition.reason(view, best.action)
    if now:
        id = "hint.gains" if now > 0 else "hint.costs"
        said = SAY(id, amount=amount(scoring, view, now))
        yield SAY("hint.does.how", does=said, way=way) if way else SAY("hint.does", does=said)
    if other is None:
        yield SAY("hint.only")
        return
    rival = without_seat(other.action)
    if best.outcome and other.outcome:
        yield SAY("hint.exact", ending=ending(scoring, best.outcome))
        if best.gain == other.gain:
            yield SAY("hint.exact.same", other=rival)
        else:
            yield SAY("hint.exact.other", other=rival, ending=ending(scoring, other.outcome))
        return
    other_now, other_left = _next_two(adviser, samples, other.action)
    worse = best.gain - other.gain
    if worse < 0.05 or worse <= min(best.uncertainty, other.uncertainty) / 2:
        yield SAY("hint.close", other=rival)
    elif other_left - left >= 0.2 and other_left - left > (now or 0) - (other_now or 0):
        mine, theirs = amount(scoring, view, left), amount(scoring, view, other_left)
        yield SAY("hint.leaves", other=rival, mine=mine, theirs=theirs)
    elif now is not None and other_now is not None and now > other_now:
        yield SAY("hint.less", other=rival, amount=amount(scoring, view, now - other_now))
    elif worse < MUCH:
        yield SAY("hint.later", other=rival, amount=amount(scoring, view, worse))
    else:
        yield SAY("hint.much", other=rival)


def _next_two(adviser: Adviser, samples: Sequence[Any], action: Any) -> tuple[float | None, float]:
    """What an action scores, if that is certain, and the mean of the most that a reply does."""
    scoring, game, seat = adviser.scoring, adviser.definition.game, action.seat

    def scored(before: Any, after: Any, seat: int) -> float:
        return scoring.direction * (scoring.scores(after)[seat] - scoring.scores(before)[seat])

    seen, replies = [], []
    for sample in samples:
        after = game.apply(sample, action)
        seen.append(game.view(after, None))
        rival, gains = after.turn, [0.0]
        if rival is not None and not any({seat, rival} <= set(side) for side in scoring.sides):
            for reply in islice(every_action(adviser.definition.offers(after, rival)), _WIDTH):
                gains.append(scored(after, game.apply(after, reply), rival))
        replies.append(max(gains))
    sure = seen.count(seen[0]) == len(seen)  # it turns up no hidden card
    return scored(sample, after, seat) if sure else None, mean_of(replies)[0]
