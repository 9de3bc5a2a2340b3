"""The host's messages: what each seat may know of a table, as data and in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import attrs

from .._core.actions import Choose, Hidden
from .._core.cards import spell
from .._core.checks import MAX_INT
from .._core.definition import Definition
from .._core.english import SAY
from .._core.race import Result, Shout
from .._core.sentences import Sentence, Templates, say
from .._core.values import Event, Refusal
from ..narration import outcome_sentences, status_sentences, step_sentences
from ._messages import Choice, Judged, Played, Refused, Status, Update
from ._scene import scene
from ._table import MAX_ACTIONS, MAX_UNANSWERED, Table, to_record

MAX_RECAP = 1_000
"""The most actions that a recap tells: the latest."""
_WINNING = (Result.WON, Result.TIED)


class Made(NamedTuple):
    """An action with all its secrets, its events, and the states on either side."""

    before: Any
    action: Any
    events: tuple[Event, ...]
    after: Any


News: TypeAlias = Sequence[Made | tuple[Sentence, ...]]
"""What there is to tell, a line each."""


def recap(table: Table) -> News:
    """The last game's result, and this game so far."""
    game, record = table._definition.game, to_record(table)
    news: list[Made | tuple[Sentence, ...]] = []
    if table._last:
        left = [SAY("host.resigns", seat=seat) for seat in table._last_resigned]
        result = outcome_sentences(table._last, game.view(next(record.positions()), None))
        news += [(SAY("host.recap.last"), *left, *result), (SAY("host.recap.dealt"),)]
    if untold := max(0, len(record.actions) - MAX_RECAP):
        news.append((SAY("host.recap.untold", count=untold),))
    for count, state in islice(enumerate(record.positions()), untold, None):
        leaving = [seat for seat, when in table._resignations if max(when, untold) == count]
        news += [(SAY("host.resigns", seat=seat),) for seat in leaving]
        for action in record.actions[count : count + 1]:
            after, events = game.step(state, action)
            news.append(Made(state, action, events, after))
    return news


def updates(
    table: Table,
    seats: Iterable[int | None],
    news: News,
    templates: Templates | None,
    *,
    past: bool = False,
) -> Iterator[tuple[int | None, Update]]:
    """Each seat's update. What is its own is made from its view, so it can tell no more than that.

    News that is ``past`` is only told, and not given as the actions that were just played.
    """
    definition, names, status, outcome = table._definition, table.names, table.status, table.outcome
    resigned, totals, ended = table.resigned, table.totals, table._ended
    if outcome:
        news = [*news, outcome_sentences(outcome, definition.game.view(table._state, None))]
    elif status is Status.STOPPED:
        news = [*news, (SAY("host.stopped", count=MAX_ACTIONS),)]
    elif status is Status.RESTING:
        news = [*news, (SAY("host.resting", count=MAX_UNANSWERED),)]
    public = _story(table, news, None, templates)
    with_secrets = [one.action.seat for one in public[0] if isinstance(one.action, Hidden)]
    absent = (SAY("host.plays-for", seats=resigned),) if resigned and not ended else ()
    shown: tuple[Sentence, ...] = ()
    lines: tuple[str, ...] = ()
    for seat in seats:
        view = definition.game.view(table._state, seat)
        played, story, details = (
            _story(table, news, seat, templates) if seat in with_secrets else public
        )
        if (own := status_sentences(view) + absent) != shown:  # it is mostly the same for all
            shown, lines = own, tuple([say(one, names, templates) for one in own])
        may_act = not (seat is None or ended or seat in resigned or table._bots[seat])
        legal, choices = _offers(definition, view) if may_act else ((), ())
        update = Update(
            *(table._position, view, legal, () if past else played, story, names),
            choices=choices,
            status=status,
            outcome=outcome,
            last_outcome=table._last,
            totals=totals,
            bots=table._bots,
            resigned=resigned,
            status_lines=lines,
            story_details=details,
            status_details=shown,
        )
        yield (
            seat,
            attrs.evolve(update, scene=scene(update, templates)) if table._scenes else update,
        )


def _story(
    table: Table, news: News, seat: int | None, templates: Templates | None
) -> tuple[tuple[Played, ...], tuple[str, ...], tuple[Sentence, ...]]:
    """The news as a seat may know it: the actions, the lines, and the sentences in those."""
    definition, names = table._definition, table.names
    played, lines, details = [], [], list[Sentence]()
    for item in news:
        if isinstance(item, Made):
            played.append(Played(definition.seen(item.action, item.events, seat), item.events))
            viewer = seat if seat == getattr(item.action, "seat", None) else None
            before = definition.game.view(item.before, viewer)
            told = step_sentences(played[-1].action, item.events, before)
            item = told + _gone_out(definition, before, item.after)
        lines.append(" ".join([say(one, names, templates) for one in item]))
        details += item
    return tuple(played), tuple(lines), tuple(details)


def _gone_out(definition: Definition, before: Any, after: Any) -> tuple[Sentence, ...]:
    """Who is now out of a game that goes on, given a view before an action and the state after."""
    if after.turn is None or after.players < 3:
        return ()
    out = definition.layout(definition.game.view(after, None)).out
    newly = [seat for seat in out if seat not in definition.layout(before).out]
    return tuple(SAY("story.out", seat=seat).under(after.variants) for seat in newly)


def _offers(definition: Definition, view: Any) -> tuple[tuple[Any, ...], tuple[Choice, ...]]:
    legal, choices = [], []
    for offer in definition.offers(view, view.seat):
        if not isinstance(offer, Choose):
            legal.append(offer)
        elif choice := _choice(offer):
            choices.append(choice)
            legal += [offer.action(())] if 0 in offer.sizes else []
        else:
            legal += offer
    return tuple(legal), tuple(choices)


def _choice(offer: Choose[Any]) -> Choice | None:
    """The offer as a choice, if its actions differ only in the cards that their notation lists."""
    sizes = tuple(filter(None, offer.sizes))
    examples = [cards for size in sizes for cards in (offer.cards[:size], offer.cards[-size:])]
    forms = {str(offer.action(cards)).replace(spell(cards), "{cards}") for cards in examples}
    return Choice(forms.pop(), offer.cards, sizes) if len(forms) == 1 else None


# Answers to one seat, as yet unworded


def refused(position: int | None, id: str, /, **values: object) -> Refused:
    """One of the host's own refusals. The sentence's id begins with the rule's."""
    return Refused(position, ".".join(id.split(".")[:2]), "", details=SAY(id, **values))


def details_of(refusal: Refusal) -> Sentence:
    return refusal.details or SAY("host.as-given", rule=refusal.rule, text=refusal.message)


def judged(table: Table, results: Mapping[Shout, Result]) -> dict[int, Judged]:
    """What became of the shouts at the table's position, by seat."""
    race, state, answers = table._definition.race, table._state, {}
    assert race
    times = {shout: _time(table, shout) for shout in results}
    won = [times[shout] for shout in results if results[shout] in _WINNING]
    late = [times[shout] for shout in results if results[shout] is Result.LATE]
    if won:  # a bot that had yet to call was beaten too
        late += [
            _time(table, sent)
            for thought in table._thoughts
            for _, sent in thought._sends
            if isinstance(sent, Shout) and Result.WON in race.judge(state, [sent]).results
        ]
    for shout, result in results.items():
        rule = details = None
        if result not in _WINNING:
            if why := race.why(state, shout, result):
                rule, details = why.rule, details_of(why)
            else:
                rule = f"race.{Result.VOID if result is Result.REFUSED else result}"
                details = SAY(rule, seat=shout.seat, word=shout.word).under(state.variants)
        answers[shout.seat] = Judged(
            *(table._position, shout.word, result),
            rule=rule,
            details=details,
            at_ms=times[shout],
            margin_ms=_margin(result, times[shout], late if result is Result.WON else won),
        )
    return answers


def passed(table: Table, seat: int, word: str, position: int, shout: Shout | None) -> Judged:
    """Answer a call whose position has passed. One that was judged gets its result again."""
    last = {seat: told for seat, told in table._judged if told.position == position}
    if seat in last and last[seat].word == word:
        return last[seat]
    if seat in last:
        details = SAY("race.repeated", seat=seat, word=word)
        return Judged(position, word, Result.REPEATED, rule="race.repeated", details=details)
    late = Judged(position, word, Result.LATE, rule="host.stale")
    late = attrs.evolve(late, details=SAY("host.stale.call", seat=seat, word=word))
    return _behind(table, late, position, _time(table, shout)) if shout else late


def forgiven(table: Table, shout: Shout) -> Judged:
    """Answer a call that would be wrong, in the grace after a race. It was meant for that race."""
    details = SAY("race.late", seat=shout.seat, word=shout.word).under(table._state.variants)
    late = Judged(table._position, shout.word, Result.LATE, rule="race.late", details=details)
    race, grace = table._position - 1, table._grace
    has_raced = any(seat == shout.seat and told.position == race for seat, told in table._judged)
    if grace is None or grace.flipped or has_raced:
        return late
    return _behind(table, late, race, grace.race_ms + _time(table, shout))


def _behind(table: Table, late: Judged, position: int, at_ms: int) -> Judged:
    """The answer with its time, beside that of whoever won the race at a position."""
    won = [
        told.at_ms
        for _, told in table._judged
        if told.position == position and told.result in _WINNING and told.at_ms is not None
    ]
    at_ms = min(at_ms, MAX_INT)
    return attrs.evolve(late, at_ms=at_ms, margin_ms=_margin(Result.LATE, at_ms, won))


def _time(table: Table, shout: Shout) -> int:
    race = table._definition.race
    touched = shout.touch_ms is not None and race and race.needs_touch(table._state)
    return max(0, (shout.touch_ms or 0) if touched else shout.at_ms)


def _margin(result: Result, at_ms: int, rivals: Sequence[int]) -> int | None:
    """How far a shout was ahead of its quickest rival, if that is why it won or lost."""
    if not rivals or result not in (Result.WON, Result.LATE):
        return None
    margin = min(rivals) - at_ms
    return margin if margin == 0 or (margin > 0) == (result is Result.WON) else None


def worded(
    answer: Judged | Refused, seat: int | None, names: Sequence[str], templates: Templates | None
) -> Judged | Refused:
    """An answer with its sentences in words."""
    if answer.details:
        answer = attrs.evolve(answer, message=say(answer.details, names, templates))
    if isinstance(answer, Refused) or answer.at_ms is None:
        return answer
    if (margin := answer.margin_ms) is None:
        timing = SAY("race.time", seat=seat, ms=answer.at_ms)
    else:
        how = "ahead" if margin > 0 else "behind" if margin else "level"
        timing = SAY(f"race.time.{how}", seat=seat, ms=answer.at_ms, margin=abs(margin))
    return attrs.evolve(answer, timing_line=say(timing, names, templates), timing_details=timing)
