"""A look back over a game: what was luck, and what was play."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import sub
from typing import Any

import attrs

from .._core.english import SAY
from .._core.errors import SetupError, show
from .._core.notation import without_seat
from .._core.resigning import outcome_with
from .._core.sentences import Sentence, say
from .._core.shuffle import derive
from ..records import Record
from ._advising import MUCH, Adviser, amount, ending, mean_of
from ._solving import OverBudget, Scoring, Solution, Solver, every_action, game_of_turns

_SLIGHT = 0.5
"""A sampled loss of less than this is no mistake, however sure it is."""
_TURNING_POINTS = 3
"""How many of the worst mistakes stand in for the turning points, without hindsight."""


@attrs.frozen
class Hindsight:
    """One move, judged with all cards open."""

    best: Any
    """A perfect action: the one that was made, if none was better."""
    loss: float
    """How much smaller the side's final lead became."""
    before: Solution = attrs.field(repr=False)
    """Perfect play from before the move."""
    after: Solution = attrs.field(repr=False)
    """Perfect play from after it."""


@attrs.frozen
class ReviewedMove:
    """One move, judged by what its player could know, and in hindsight."""

    number: int
    """Its place in the record, from 1. ``records.replay(record, number - 1)`` is before it."""
    action: Any
    """The action that was made."""
    best: Any
    """What :func:`advise` ranks first: the action that was made, if none did better."""
    loss: float
    """How much less the action was expected to gain than the best."""
    uncertainty: float
    """Half the width of the loss's 95% interval."""
    exact: bool
    """Whether the loss is known for certain."""
    hindsight: Hindsight | None = None
    """``None`` if the game was too large to solve."""
    sentences: tuple[Sentence, ...] = attrs.field(default=(), repr=False)
    """What there is to say of a mistake or a turning point; otherwise nothing."""

    @property
    def mistake(self) -> bool:
        """Whether the player could have known better: the loss is beyond the uncertainty."""
        return self.loss > (0 if self.exact else max(self.uncertainty, _SLIGHT))

    @property
    def better(self) -> Any:
        """The action to show in its place: hindsight's if it changed the result, or the advice."""
        return self.hindsight.best if self.hindsight and _turned(self) else self.best


@attrs.frozen
class Leads:
    """How a game stood at one moment: each seat's lead over the other sides."""

    so_far: tuple[float, ...]
    """By the scores so far."""
    outlook: tuple[float, ...] | None
    """At the end of perfect open play from here; ``None`` without hindsight."""


@attrs.frozen
class Review:
    """A game, looked back on. ``str`` tells it in English."""

    moves: tuple[ReviewedMove, ...] = attrs.field(repr=False)
    """Each action, judged."""
    deal: Solution | None = attrs.field(repr=False)
    """What the deal was worth: perfect open play from the start. ``None`` without hindsight."""
    turning_points: tuple[ReviewedMove, ...]
    """The moves that changed who would win. Without hindsight, the three worst mistakes."""
    course: tuple[Leads, ...] = attrs.field(repr=False)
    """For a chart: ``course[n]`` is how the game stood after ``n`` actions."""
    paragraphs: tuple[tuple[Sentence, ...], ...] = attrs.field(repr=False)
    """The telling: first the deal, then each mistake and turning point, and last the sum."""
    names: tuple[str, ...] = attrs.field(repr=False)
    """The players' names, from the record."""

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves whose players could have known better."""
        return tuple(move for move in self.moves if move.mistake)

    def __str__(self) -> str:
        return "\n".join(" ".join(say(one, self.names) for one in told) for told in self.paragraphs)


def review(
    record: Record, *, seed: int | str = 0, iterations: int | None = None, budget: int = 100_000
) -> Review:
    """Judge each move of a game twice: by what its player could know, and in hindsight.

    ``iterations`` is as for :func:`advise`, and ``budget`` as for :func:`solve`. If the game
    cannot be solved within it, the review does without hindsight.

    >>> record = bots.play_game("snitchems", ["greedy", "random"], seed=7, names=["Anna", "Ben"])
    >>> print(analysis.review(record, iterations=20).paragraphs[0][0])
    With all cards open and perfect play, this deal is a draw (26 to 26).
    """
    if not isinstance(record, Record):
        raise SetupError(f"review takes a records.Record, not {show(record)}")
    definition, states = game_of_turns(record), list(record.positions())
    scoring, actions = Scoring.of(definition, states[0]), record.actions
    solver, deal, hindsights = Solver(scoring, states[0], budget), None, []
    with suppress(OverBudget):
        first = solver.solve(states[0])
        deal, hindsights = first, list(_hindsights(scoring, solver, states, actions, first))
    moves = []
    for made, action in enumerate(actions):
        view = definition.game.view(states[made], action.seat)
        known = _known(scoring, view, action, derive(seed, made), iterations)
        move = ReviewedMove(made + 1, action, *known, hindsights[made] if deal else None)
        moves.append(attrs.evolve(move, sentences=tuple(_tell_move(scoring, view, move))))
    if deal:
        turning = [move for move in moves if _turned(move)]
    else:
        worst = sorted((move for move in moves if move.mistake), key=lambda move: -move.loss)
        turning = sorted(worst[:_TURNING_POINTS], key=lambda move: move.number)

    def leads(scores: Sequence[float]) -> tuple[float, ...]:
        return tuple(scoring.lead(scores, seat) for seat in range(record.players))

    solutions = [deal, *[move.hindsight.after if move.hindsight else None for move in moves]]
    course = [
        Leads(leads(scoring.scores(state)), leads(solution.scores) if solution else None)
        for state, solution in zip(states, solutions, strict=True)
    ]
    paragraphs = _tell(scoring, states[-1], record.resigned, deal, moves)
    worded = tuple(tuple(one.under(record.variants) for one in told) for told in paragraphs)
    return Review(tuple(moves), deal, tuple(turning), tuple(course), worded, record.names)


def _known(
    scoring: Scoring, view: Any, action: Any, seed: str, iterations: int | None
) -> tuple[Any, float, float, bool]:
    """The best action by a view, the loss of the one made, its uncertainty, and if it is exact."""
    if all(one == action for one in every_action(scoring.definition.offers(view, action.seat))):
        return action, 0, 0, True
    ranked = Adviser(view, seed, iterations).advise()
    best = ranked[0]
    if best.exact:
        loss = best.gain - next(advice.gain for advice in ranked if advice.action == action)
        return best.action if loss else action, loss, 0, True
    if best.action == action:
        return action, 0, 0, False
    # The first search flatters its favourite, which it chose for doing well. So try the two anew.
    gains = Adviser(view, f"{seed}:again", iterations).gains([best.action, action])
    loss, uncertainty = mean_of(list(map(sub, gains[best.action], gains[action])))
    return best.action if loss > 0 else action, max(loss, 0), uncertainty, False


def _hindsights(
    scoring: Scoring, solver: Solver, states: Sequence[Any], actions: Sequence[Any], deal: Solution
) -> Iterator[Hindsight]:
    after, reached = deal, states[0]
    for state, action in zip(states, actions, strict=False):
        solver.spent = 0
        before = after if state == reached else solver.solve(state)  # a record can change the luck
        best, reached = before.line[0], solver.after(state, action, 0)
        after = solver.solve(reached)
        could, did = (scoring.worth(one.outcome, action.seat) for one in (before, after))
        # Of several seats that decide at once, the line knows only the first one's best.
        if could > did and best.seat == action.seat:
            yield Hindsight(best, could[1] - did[1], before, after)
        else:
            yield Hindsight(action, 0, before, after)


def _turned(move: ReviewedMove) -> bool:
    hindsight = move.hindsight
    return hindsight is not None and hindsight.before.winners != hindsight.after.winners


def _tell_move(scoring: Scoring, view: Any, move: ReviewedMove) -> Iterator[Sentence]:
    if not (move.mistake or _turned(move)):
        return
    seat, hindsight = move.action.seat, move.hindsight
    yield SAY("review.move", number=move.number, seat=seat, action=without_seat(move.action))
    if move.mistake:
        loss, best = amount(scoring, view, move.loss), without_seat(move.best)
        kind = ".much" if move.loss >= MUCH else ".exact" if move.exact else ""
        yield SAY(f"review.mistake{kind}", best=best, loss=loss)
    if hindsight and _turned(move):
        before, after = (ending(scoring, s.outcome) for s in (hindsight.before, hindsight.after))
        yield SAY("review.turn", before=before, after=after)
        if hindsight.best not in (move.action, move.best if move.mistake else None):
            id = "review.hindsight" if move.mistake else "review.unlucky"
            yield SAY(id, best=without_seat(hindsight.best))


def _tell(
    scoring: Scoring,
    last: Any,
    resigned: Sequence[int],
    deal: Solution | None,
    moves: Sequence[ReviewedMove],
) -> Iterator[Sequence[Sentence]]:
    game = scoring.definition.game
    yield [
        SAY("review.deal", ending=ending(scoring, deal.outcome)) if deal else SAY("review.large")
    ]
    yield from (move.sentences for move in moves if move.sentences)
    told = [SAY("host.resigns", seat=seat) for seat in resigned]
    if outcome := outcome_with(scoring.definition, last, resigned):
        told.append(SAY("review.end", ending=ending(scoring, outcome)))
    for seat in range(last.players):
        own = [move for move in moves if move.action.seat == seat]
        mistakes = sum(move.mistake for move in own)
        lost = sum(move.hindsight.loss for move in own if move.hindsight)
        said = amount(scoring, game.view(last, None), lost)
        id = "review.seat.lost" if lost > 0 else "review.seat"
        told.append(SAY(id, seat=seat, mistakes=mistakes, amount=said))
    yield told
