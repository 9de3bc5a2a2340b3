"""A hook's bad answer, or its exception, is an error that names the variant and the hook."""

import math

import attrs
import pytest

from cardrules import DECK, CardSet, Ending, HookError, narration, snitchems
from cardrules.snitchems import Explanation, Play
from tests.core.shorthand import Integer, legal
from tests.snitchems.shorthand import changing

VALUES = ("lowest_wins", "pack", "table_sizes", "totals")
BAD = {
    "pairings": [None, "KC", ["KC"], [CardSet()], [CardSet("7H")]],
    "captures": [
        None,
        [None],
        [CardSet("KC")],
        [Explanation(None, (CardSet("KC"),))],
        [Explanation("own", CardSet("KC"))],
        [Explanation("own", ())],
        [Explanation("own", (CardSet("KC KH"),))],
    ],
    "forbids_trail": [],
    "scores": [None, 7, (1,), (1, 2, 3), (math.nan, 0), (math.inf, 0), ("1", "2")],
    "lowest_wins": [1, None],
    "pack": [None, 52, ["joker"], [*DECK[:-1], DECK[0]]],
    "table_sizes": [None, 2, [1, 2], [2, 17], [2.5]],
    "dealt_to_hand": [None, 0, 53, 3.0, True],
    "dealt_to_table": [None, -1, 21, "4"],
    "value": [0, -1, 1_001, 1.5, "1"],
    "totals": [None, 15, [1], [1_001], [7.5]],
    "ending": [None, 0, Ending((), "own"), Ending((2,), "own"), Ending((0,), None)],
    "sides": [None, [(0, 1)], [(0,), (0,)], [(0,), (2,)]],
    "tell": [None, "Well played.", ["Well played."]],
    "status": [None, ["Your turn."]],
}


def ask_every_hook(variant):
    state = snitchems.position(hands=["", "KD"], table="KC 7H", stock="", variants=[variant])
    view, play = snitchems.view(state, None), snitchems.legal_actions(state)[0]
    narration.status_sentences(view)
    narration.tell(play, snitchems.step(state, play)[1], before=view)


def test_every_hook_is_tried():
    assert list(BAD) == [field.name for field in attrs.fields(snitchems.Hooks)]
    ask_every_hook(changing())


@pytest.mark.parametrize(("hook", "answer"), [(h, a) for h in BAD for a in BAD[h]], ids=repr)
def test_a_bad_answer(hook, answer):
    with pytest.raises(HookError, match=f"'changed' is broken: its {hook} gave .*, not "):
        ask_every_hook(changing(**{hook: answer if hook in VALUES else lambda *_: answer}))


@pytest.mark.parametrize("hook", VALUES)
def test_a_function_where_a_value_belongs(hook):
    with pytest.raises(HookError, match=f"its {hook} gave <function .*, not "):
        ask_every_hook(changing(**{hook: lambda: ()}))


@pytest.mark.parametrize("hook", [hook for hook in BAD if hook not in VALUES])
def test_a_hook_that_raises(hook):
    with pytest.raises(HookError, match=f"its {hook} raised ZeroDivisionError") as caught:
        ask_every_hook(changing(**{hook: lambda *_: 1 / 0}))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_captures_that_raise_half_way():
    def captures(hooks, card, table):
        yield Explanation("own", (table,))
        raise KeyError(card)

    with pytest.raises(HookError, match="its captures raised KeyError"):
        ask_every_hook(changing(captures=captures))


def test_answers_may_be_any_integers_iterables_and_floats():
    rule = changing(
        value=lambda card: Integer(int(card.rank)),
        totals={Integer(20)},
        pairings=lambda alike: iter([alike]),
        scores=lambda view: [cards / 2 for cards in view.cards],
    )
    state = snitchems.position(hands=["", "KD"], table="KC 7H", stock="", variants=[rule])
    assert legal(state) == ["1: KD takes 7H", "1: KD takes KC"]
    assert snitchems.outcome(snitchems.apply(state, Play(1, "KD", "7H"))).scores == (0, 26.0)
