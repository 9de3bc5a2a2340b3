"""The bridge in a game of Snap, on a clock that the test sets."""

import pytest

from cardrules import records, snap
from docs.playground.bridge.race import GRACE_MS, REACH_MS
from docs.playground.bridge.session import MATCH_PAUSE_MS
from tests.playground.client import Client


def at_a_match(variants=(), rival=None):
    """Seed 19: Anna flips a queen, and so does Ben."""
    client = Client()
    client.new("snap", [None, rival], 19, variants)
    client("resume")
    client.now("flip", seat=0, now_ms=0)
    client.wake() if rival else client.now("flip", seat=1, now_ms=0)
    return client


def results(reply):
    return {call["seat"]: call["result"] for call in reply["calls"]}


def test_snap_waits_to_be_started():
    client = Client()
    client.new("snap", ["easy", "easy"], 1)
    assert (client.scene["running"], client.wake_ms) == (False, None)


def test_the_first_shout_wins_in_whatever_order_they_arrive():
    client = at_a_match()
    client.now("shout", seat=0, word="snap", now_ms=410)
    assert client.now("shout", seat=1, word="snap", now_ms=400) == {"wake_ms": 400 + GRACE_MS}
    assert results(client.wake()) == {0: "late", 1: "won"}


def test_a_shout_at_a_position_that_has_passed_is_late_and_free():
    client = at_a_match()
    moment = client.scene["moment"]
    client.now("shout", seat=0, word="snap", now_ms=400)
    client.wake()
    assert results(client("shout", moment=moment, seat=1, word="snap", now_ms=900)) == {1: "late"}
    assert client.actions()[2:] == ["0: snap"]


def test_a_flip_cannot_rob_a_shout_and_a_void_shout_holds_nothing_up():
    client = at_a_match()
    client.now("shout", seat=1, word="snap pool", now_ms=400)
    assert client.now("flip", seat=0, now_ms=410) == {}
    assert results(client.wake()) == {1: "void"}
    assert client.now("flip", seat=0, now_ms=700)["scene"]["length"] == 3


def test_a_tie_waits_for_its_window():
    client = at_a_match([{"name": "tie", "within_ms": 300}])
    client.now("shout", seat=0, word="snap", now_ms=400)
    client.now("shout", seat=1, word="snap", now_ms=690)
    assert results(client.wake()) == {0: "tied", 1: "tied"}
    assert client.scene["zones"]["pools-0"]["count"] == 2
    client("undo")
    assert client.actions() == ["0: flip", "1: flip"]


@pytest.mark.parametrize("variant", ["slap", "grab"])
def test_the_first_touch_wins_whoever_shouted_first(variant):
    client = at_a_match([variant])
    assert client.scene["touch"] == variant
    assert client.now("shout", seat=0, word="snap", now_ms=300) == {"wake_ms": 300 + REACH_MS}
    client.now("touch", seat=1, now_ms=500)
    client.now("touch", seat=0, now_ms=520)
    assert results(client.wake()) == {0: "late", 1: "won"}


def test_an_animal_may_be_called_after_the_grab():
    client = at_a_match(["grab", "animals"])
    assert [seat["animal"] for seat in client.scene["seats"]] == ["cat", "dog"]
    client.now("touch", seat=0, now_ms=300)
    client.now("shout", seat=0, word="dog", now_ms=800)
    assert results(client.wake()) == {0: "won"}


def test_a_bot_wins_unless_the_person_is_quicker():
    assert results(at_a_match(rival="hard").wake()) == {1: "won"}
    client = at_a_match(rival="hard")
    client.now("shout", seat=0, word="snap", now_ms=client.wake_ms - GRACE_MS - 1)
    assert results(client.wake()) == {0: "won", 1: "late"}


def test_a_match_is_not_covered_before_a_person_can_call():
    client = at_a_match()
    client("pace", pause_ms=100, auto_flip=True)
    assert client.now("wake", now_ms=100) == {"wake_ms": MATCH_PAUSE_MS}
    client.wake()
    assert (client.scene["length"], client.wake_ms) == (3, 100)


def test_a_flip_out_of_turn_is_refused_by_name():
    problem = at_a_match().now("flip", seat=1, now_ms=0)["problem"]
    assert problem["rule"] == "snap.turn" and "Anna" in problem["message"]


@pytest.mark.parametrize("variants", [[], ["slap", "tie", "owners"], ["animals", "grab"]])
def test_bots_play_on_by_the_clock_alone(variants):
    client = Client()
    client.new("snap", ["easy", "medium", "hard"], 2, variants)
    client("resume")
    heard = set()
    while not client.scene["outcome"] and client.scene["length"] < 120:
        heard |= {call["result"] for call in client.wake().get("calls", ())}
    assert "won" in heard
    assert snap.violations(records.replay(client.record())) == ()
