"""A game told from public facts alone, in English or in a program's own words.

Each function that words something takes ``names`` by seat, and ``templates`` that overrule the
English. The wording may change. Names are used as given: escape the result for the terminal or
page that it goes to.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, cast

from ._core.actions import Hidden
from ._core.english import SAY
from ._core.errors import IllegalAction, SetupError, show
from ._core.game import AnyState, AnyView, Game
from ._core.notation import without_seat
from ._core.registry import definition_of, find_definition
from ._core.reprs import summary_of
from ._core.sentences import Piece, Sentence, Templates, pieces, say, seat_name, templates_of
from ._core.values import Event, Outcome, Refusal, side_of
from ._core.variants import Variant, VariantSpec

__all__ = [
    "Piece",
    "Templates",
    "english",
    "help_sentences",
    "outcome_sentences",
    "pieces",
    "say",
    "seat_name",
    "status_sentences",
    "step_sentences",
    "tell",
    "tell_outcome",
    "tell_refusal",
    "tell_step",
]


def tell_step(
    state: AnyState,
    action: object,
    names: Sequence[str] = (),
    *,
    seat: int | None = None,
    templates: Templates | None = None,
) -> str:
    """What happens when an action is made in a state, in the words of the rules in play.

    It is told to a spectator, or to ``seat``. An illegal action raises, as in ``step``.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> narration.tell_step(state, snitchems.Play(0, "AS", "7H"), ["Anna", "Ben"])
    'Anna plays AS and takes 7H by making 8.'
    """
    game = find_definition(state.game).game
    _, events = game.step(state, action)
    return tell(action, events, names, before=game.view(state, seat), templates=templates)


def tell(
    action: object,
    events: Sequence[Event],
    names: Sequence[str] = (),
    *,
    before: AnyView | None = None,
    templates: Templates | None = None,
) -> str:
    """As :func:`tell_step`, for a client that has a step's events and the view ``before`` it.

    Without that view the variants in play are unknown, so the words are the standard game's.
    """
    return " ".join(say(one, names, templates) for one in step_sentences(action, events, before))


def tell_outcome(
    outcome: Outcome,
    names: Sequence[str] = (),
    *,
    view: AnyView | None = None,
    templates: Templates | None = None,
) -> str:
    """Who won, and each seat's cards. Given the last ``view``, the variants have their say.

    >>> narration.tell_outcome(Outcome((1,), "snitchems.win", (22, 30), (22, 30)), ["Anna", "Ben"])
    'Ben wins. Cards: Anna has 22, Ben has 30.'
    """
    return " ".join(say(one, names, templates) for one in outcome_sentences(outcome, view))


def tell_refusal(
    refusal: Refusal | IllegalAction,
    names: Sequence[str] = (),
    *,
    templates: Templates | None = None,
) -> str:
    """Why an action was refused.

    >>> refusal = snap.why_illegal(snap.new(seed=7, dealer=1), snap.Flip(1))
    >>> narration.tell_refusal(refusal, ["Anna", "Ben"])
    "It is Anna's turn to flip, not Ben's."
    """
    return say(refusal.details, names, templates) if refusal.details else refusal.message


def step_sentences(
    action: object, events: Sequence[Event], before: AnyView | None = None
) -> tuple[Sentence, ...]:
    """What :func:`tell` says, as data."""
    definition = find_definition(before.game) if before else definition_of(action)
    if definition is None:
        raise SetupError(f"{show(action)} is not an action of any known game")
    action = definition.seen(action, events, before.seat if before else None)
    if tell := definition.tell_hidden if isinstance(action, Hidden) else definition.tell:
        return _worded(tell(before, cast(Any, action), events), before)
    told = SAY("game.move", seat=getattr(action, "seat", ()), action=without_seat(action))
    return _worded([told], before)


def outcome_sentences(outcome: Outcome, view: AnyView | None = None) -> tuple[Sentence, ...]:
    """What :func:`tell_outcome` says, as data."""
    known = dict(templates_of(view.variants) if view else {})
    with suppress(SetupError):
        game = view.game if view else outcome.reason.partition(".")[0]
        known = {**find_definition(game).sentences.templates, **known}
    why, winners = f"{outcome.reason}.result", outcome.winners
    told = list(find_definition(view.game).tell_end(view)) if view and view.turn is None else []
    if why in known:
        told.append(Sentence(why, {"winners": winners}, known[why]))
    kind = "draw" if outcome.is_draw else {0: "none", 1: "win"}.get(len(winners), "side")
    told.append(SAY(f"result.{kind}", winners=winners))
    if any(outcome.cards):
        each = [SAY("result.each", seat=seat, count=n) for seat, n in enumerate(outcome.cards)]
        told.append(SAY("result.cards", each=each))
    if outcome.scores != outcome.cards:
        told.append(_scores(outcome.scores, outcome.sides))
    return _worded(told, view)


def status_sentences(view: AnyView) -> tuple[Sentence, ...]:
    """What to keep on show during play: the rules' own lines, and any scores that are not cards."""
    layout = find_definition(view.game).layout(view)
    scores = [] if layout.scores is None else [_scores(layout.scores, layout.sides)]
    return _worded([*layout.status, *scores], view)


def help_sentences(view: AnyView) -> tuple[Sentence, ...]:
    """The rules in play, in brief: the game's lines, and then each variant's."""
    told = _worded([*find_definition(view.game).help(view), *map(_line, view.variants)], view)
    return tuple(sentence for sentence in told if sentence.english)


def english(
    game: str | Game[Any, Any, Any], variants: Iterable[VariantSpec] = ()
) -> dict[str, str]:
    """Every template that a game can use under these variants, by id: the table to translate.

    >>> narration.english("snap")["snap.turn"]
    "It is {turn:name}'s turn to flip, not {seat:name}'s."
    """
    definition = find_definition(game)
    chosen = definition.variants.resolve(variants)
    lines = {line.id: line.english for line in map(_line, chosen)}
    own = {**definition.captions().templates, **definition.sentences.templates}
    found = {**SAY.templates, **own, **lines, **templates_of(chosen)}
    return {id: template for id, template in found.items() if template}


def _line(variant: Variant) -> Sentence:
    about = summary_of(variant)
    options = {key: value for key, value in variant.to_mapping().items() if key != "name"}
    return Sentence(f"{variant.id}.help", options, about.replace("{", "{{").replace("}", "}}"))


def _scores(scores: Sequence[int], sides: tuple[tuple[int, ...], ...]) -> Sentence:
    each = [
        SAY("result.each-side", seats=side, count=scores[side[0]])
        if len(side) > 1
        else SAY("result.each", seat=side[0], count=scores[side[0]])
        for side in dict.fromkeys(side_of(seat, sides) for seat in range(len(scores)))
    ]
    return SAY("result.scores", each=each)


def _worded(sentences: Iterable[Sentence], view: AnyView | None) -> tuple[Sentence, ...]:
    variants = view.variants if view else ()
    return tuple([one.under(variants) for one in sentences] if variants else sentences)
