"""The host's messages: what each seat may know of a table, as data and in words."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import attrs

from .. import records
from .._core.english import SAY
from .._core.race import Result, Shout
from .._core.sentences import Sentence, Templates, say
from .._core.values import Refusal
from ..narration import outcome_sentences, status_sentences, step_sentences
from ._limits import MAX_ACTIONS, MAX_RECAP, MAX_UNANSWERED
from ._messages import Judged, Played, Refused, Status, Update
from ._table import AnyTable, to_record

Story: TypeAlias = list[tuple[Sentence, ...]]
"""Lines, each of a sentence or a few."""


def play(
    table: AnyTable, state: Any, actions: Iterable[Any]
) -> tuple[Any, list[Played[Any]], Story]:
    """The state after legal actions, and what everybody saw of them."""
    game, played, story = table._game, [], []
    for action in actions:
        before = game.view(state, None)
        state, events = game.step(state, action)
        played.append(Played(action, events))
        story.append(step_sentences(action, events, before))
    return state, played, story


def recap(table: AnyTable) -> Story:
    """The last game's result, and this game so far, as a spectator heard them."""
    story: Story = []
    if table._last:
        result = outcome_sentences(table._last, table._game.view(table._state, None))
        story += [(SAY("host.recap.last"), *result), (SAY("host.recap.dealt"),)]
    record = to_record(table)
    if untold := max(0, len(record.actions) - MAX_RECAP):
        story.append((SAY("host.recap.untold", count=untold),))
    story += play(table, records.replay(record, untold), record.actions[untold:])[2]
    return story + [(SAY("host.resigns", seat=seat),) for seat in table._resigned]


def updates(
    table: AnyTable,
    seats: Iterable[int | None],
    played: Sequence[Played[Any]],
    story: Story,
    templates: Templates | None,
) -> Iterable[tuple[int | None, Update[Any, Any]]]:
    """All that is a seat's own is worked out from its view, so it cannot tell more than that."""
    game, names, status, outcome = table._game, table.names, table.status, table._outcome
    if outcome:
        story = [*story, outcome_sentences(outcome, game.view(table._state, None))]
    elif status is Status.STOPPED:
        story = [*story, (SAY("host.stopped", count=MAX_ACTIONS),)]
    elif status is Status.RESTING:
        story = [*story, (SAY("host.resting", count=MAX_UNANSWERED),)]
    lines = tuple(" ".join([say(one, names, templates) for one in line]) for line in story)
    details = tuple(sentence for line in story for sentence in line)
    ended, resigned, totals = table._ended, table._resigned, table._totals
    absent = [SAY("host.plays-for", seats=resigned)] if resigned and not ended else []
    for seat in seats:
        view = game.view(table._state, seat)
        legal = () if seat is None or ended or seat in resigned else game.legal_actions(view)
        shown = (*status_sentences(view), *absent)
        update = Update(
            *(table._position, view, legal, tuple(played), lines, names),
            status=status,
            outcome=outcome,
            last_outcome=table._last,
            totals=totals,
            status_lines=tuple(say(one, names, templates) for one in shown),
            story_details=details,
            status_details=shown,
        )
        yield seat, update


def refused(position: int | None, id: str, /, **values: object) -> Refused:
    """One of the host's own refusals, as yet unworded. The sentence's id begins with the rule's."""
    return Refused(position, ".".join(id.split(".")[:2]), "", details=SAY(id, **values))


def details_of(refusal: Refusal) -> Sentence:
    return refusal.details or SAY("host.as-given", rule=refusal.rule, text=refusal.message)


def judged(table: AnyTable, shout: Shout, result: Result) -> Judged:
    """The result of a shout at the table's position, with the reason, as yet unworded."""
    answer, race = Judged(table._position, shout.word, result), table._definition.race
    if result in (Result.WON, Result.TIED):
        return answer
    if race and (why := race.why(table._state, shout, result)):
        return attrs.evolve(answer, rule=why.rule, details=details_of(why))
    rule = f"race.{Result.VOID if result is Result.REFUSED else result}"
    details = SAY(rule, seat=shout.seat, word=shout.word).under(table._state.variants)
    return attrs.evolve(answer, rule=rule, details=details)


def passed(table: AnyTable, seat: int, position: int, word: str) -> Judged:
    """Answer a shout whose position has passed. One that was judged gets its result again."""
    before = dict(table._judged).get(seat)
    if before is None or before.position != position:
        details = SAY("host.stale.call", seat=seat, word=word)
        return Judged(position, word, Result.LATE, rule="host.stale", details=details)
    if before.word == word:
        return before
    details = SAY("race.repeated", seat=seat, word=word)
    return Judged(position, word, Result.REPEATED, rule="race.repeated", details=details)
