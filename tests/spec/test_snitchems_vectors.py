"""The Python against what the Lean model said. No Lean is needed."""

import pytest

from tests.spec import vectors
from tests.spec.disagreement import report
from tests.spec.snitchems_play import answer

GAMES = vectors.read("snitchems")


def name(request):
    return "+".join([str(request["players"]), *request["variants"]])


@pytest.mark.rule(
    "snitchems.deal",
    "snitchems.redeal",
    "snitchems.one-capture",
    "snitchems.must-capture",
    "snitchems.last-capture",
    "snitchems.win",
    "snitchems.next-deal",
)
@pytest.mark.parametrize(("asked", "reply"), GAMES, ids=[name(asked) for asked, _ in GAMES])
def test_the_python_answers_as_the_model_did(asked, reply):
    ours = answer(asked)
    if ours != reply:
        pytest.fail(report(asked, ours, reply), pytrace=False)


def test_the_vectors_cover_every_rule_set_and_table_size():
    assert len({name(asked) for asked, _ in GAMES}) == 8 * 3
