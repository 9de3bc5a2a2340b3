"""The comparison fails when it should. A stand-in answers for the model, so no Lean is needed."""

import random

import pytest

from cardrules import SetupError, host, records
from tests.spec import differential, snitchems_play
from tests.spec.host_steer import RANGES
from tests.spec.wire import any_ms


class Echo:
    """Answers as the Python does, but for what ``tamper`` changes."""

    def __init__(self, tamper=lambda reply: None):
        self.tamper = tamper

    def send(self, request):
        self.request = request

    def receive(self):
        reply = snitchems_play.answer(self.request)
        self.tamper(reply)
        return reply


def failure(model):
    with pytest.raises(SystemExit) as raised:
        differential.run("snitchems", model, steps=1, seed=0)
    return str(raised.value)


def test_a_disagreement_prints_a_record_that_replays_to_it():
    def tamper(reply):
        reply["steps"][9]["state"]["table"] = "no such table"
        reply["steps"][20]["legal"].pop()

    text = failure(Echo(tamper))
    record = records.loads(text)
    assert len(record.actions) == 9
    assert "differ at steps.9.state.table." in text
    assert f'# Python: "{records.replay(record).table}"\n# model:  "no such table"\n' in text


@pytest.mark.parametrize(
    ("tamper", "said"),
    [
        (lambda reply: reply["steps"][3]["legal"].pop(), "differ at steps.3.legal."),
        (lambda reply: reply["steps"][3].pop("views"), "differ at steps.3."),
        (lambda reply: reply["steps"].pop(), "differ at steps."),
        (lambda reply: reply.update(error="why"), "The model refused the request: why"),
    ],
)
def test_a_reply_that_lacks_something_is_a_disagreement(tamper, said):
    text = failure(Echo(tamper))
    assert said in text
    assert records.loads(text).game == "snitchems"


def test_a_run_that_misses_a_corner_fails():
    text = failure(Echo())
    assert "never met" in text
    assert "snitchems.groups: further groups" in text
    assert "some rule sets or table sizes" in text
    assert " 0  snitchems.groups: further groups\n" in text


@pytest.mark.parametrize("name", RANGES)
def test_each_setting_of_the_host_is_drawn_from_its_whole_range(name):
    least, _, most = RANGES[name]
    for outside in (least - 1, most + 1):
        with pytest.raises(SetupError, match=name):
            host.Timing(**{name: outside})
    drawn = [any_ms(random.Random(seed), *RANGES[name]) for seed in range(200)]
    assert {(value - least) * 4 // (most - least) for value in drawn} == {0, 1, 2, 3, 4}
    assert getattr(host.Timing(**{name: max(drawn)}), name) == most
