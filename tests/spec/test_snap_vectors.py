"""The Python gives the replies that the Lean model gave for Snap."""

import pytest

from cardrules import snap
from tests.spec import vectors
from tests.spec.disagreement import report
from tests.spec.snap_answer import answer
from tests.spec.wire import new_game

VECTORS = vectors.read("snap")


@pytest.mark.parametrize("number", range(len(VECTORS)))
def test_the_python_agrees_with_the_model(number):
    request, model = VECTORS[number]
    python = answer(request)
    assert python == model, report(request, python, model)


def test_the_vectors_cover_every_rule_set_and_table_size():
    states = [new_game(snap, request) for request, _ in VECTORS]
    assert len({tuple(map(type, state.variants)) for state in states}) == 24
    assert {state.players for state in states} == {2, 3, 4, 5, 6}
