"""The bridge in games with a race, on a clock that the test sets."""

import pytest

from cardrules import bots, host
from docs.playground.bridge.clients import HEARD_MS, MATCH_MS, REACH_MS
from tests.playground.client import Client


def at_a_match(variants=(), rivals=(None,), game="snap"):
    """Seed 19: Anna flips a queen, and so does Ben."""
    client = Client()
    client.new(game, [None, *rivals], 19, variants)
    client("resume")
    client.now("move", seat=0)
    client.wait() if rivals[0] else client.now("move", seat=1)
    assert client.scene["length"] == 2
    return client


def results(reply):
    return {call["seat"]: call["result"] for call in reply["calls"] if call["result"]}


def test_a_race_waits_to_be_started():
    client = Client()
    client.new("snap", ["easy", "easy"], 1)
    assert (client.scene["running"], client.wake_ms) == (False, None)


def test_the_first_shout_wins_in_whatever_order_they_arrive():
    client = at_a_match()
    assert client.now("shout", 410, seat=0, word="snap") == {"wake_ms": 410 + HEARD_MS}
    assert results(client.now("shout", 400, seat=1, word="snap")) == {0: "late", 1: "won"}


def test_a_shout_at_a_position_that_has_passed_is_late_and_free():
    client = at_a_match()
    moment = client.scene["moment"]
    client.now("shout", 400, seat=0, word="snap")
    client.wait()
    assert results(client("shout", moment=moment, seat=1, word="snap", now_ms=900)) == {1: "late"}
    assert client.actions()[2:] == ["0: snap"]


def test_a_person_cannot_cover_a_match_before_a_bot_has_shouted():
    client = at_a_match(rivals=["hard"])
    assert "scene" not in client.now("move", 1, seat=0)
    assert results(client.wait()) == {1: "won"}
    assert client.actions()[2:] == ["1: snap"]


@pytest.mark.parametrize("variants", [[], ["slap"], ["grab"]])
def test_a_match_that_nobody_calls_is_covered_once_all_have_had_time(variants):
    client = at_a_match(variants)
    client("pace", pause_ms=100, auto_move=True)
    client.wait()
    assert (client.scene["length"], client.woken_ms) == (3, MATCH_MS)
    client.wait()
    assert (client.scene["length"], client.woken_ms) == (4, 100)


def test_a_void_shout_says_why_and_holds_nothing_up():
    client = at_a_match()
    reply = client.now("shout", 400, seat=1, word="snap pool")
    assert (results(reply), reply["problem"]["rule"]) == ({1: "void"}, "snap.void")
    assert client.wake_ms is None


def test_a_tie_waits_for_its_window():
    client = at_a_match([{"name": "tie", "within_ms": 300}])
    client.now("shout", 400, seat=0, word="snap")
    assert results(client.now("shout", 690, seat=1, word="snap")) == {0: "tied", 1: "tied"}
    assert client.scene["zones"]["pools-0"]["count"] == 2
    assert client("undo")["scene"]["at"] == 2


@pytest.mark.parametrize(("variant", "slapped"), [("slap", "shared"), ("grab", None)])
def test_the_first_touch_wins_whoever_shouted_first(variant, slapped):
    client = at_a_match([variant])
    assert (client.scene["race"]["touch"], client.scene["race"]["slapped"]) == (True, slapped)
    assert client.now("shout", 300, seat=0, word="snap") == {"wake_ms": 300 + REACH_MS}
    client.now("touch", 500, seat=1)
    reply = client.now("touch", 520, seat=0)
    assert results(reply) == {0: "late", 1: "won"} and "problem" not in reply


def test_a_word_whose_touch_never_comes_is_explained():
    client = at_a_match(["slap"])
    client.now("shout", 300, seat=0, word="snap")
    assert client.wait()["problem"] == {
        "message": "Anna called with no hand on the pile, which wins nothing.",
        "rule": "snap.slap",
        "href": "rules/snap.html#snap.slap",
    }


def test_an_animal_may_be_called_after_the_grab_and_a_later_grab():
    client = at_a_match(["grab", "animals"])
    assert [seat["note"] for seat in client.scene["seats"]] == ["cat", "dog"]
    client.now("touch", 300, seat=0)
    client.now("shout", 310, seat=1, word="cat")
    client.now("touch", 320, seat=1)
    assert results(client.now("shout", 890, seat=0, word="dog")) == {0: "won", 1: "late"}


def test_a_grab_whose_word_never_comes_is_explained():
    client = at_a_match(["grab", "animals"])
    client.now("touch", 300, seat=0)
    assert "word" in client.wait()["problem"]["message"]
    assert client.scene["length"] == 2


def test_a_bot_wins_unless_the_person_is_quicker():
    client = at_a_match(rivals=["hard"])
    shouts_ms = client.now("wake")["wake_ms"]
    assert client.now("wake", shouts_ms)["calls"] == [{"seat": 1, "word": "snap", "result": None}]
    reply = client.now("shout", shouts_ms - 1, seat=0, word="snap")
    assert results(reply) == {0: "won", 1: "late"}


def test_where_silence_counts_the_race_is_decided_with_no_shout():
    client = at_a_match(["irish"])
    assert client.scene["status"] == ["Spoken: 2."]
    assert client.wait()["scene"]["log"][-1] == "Anna is slowest, and picks up 2 cards."


def test_a_touch_on_the_pile_says_a_strangers_word():
    client = at_a_match(game="ratscrew")
    assert (client.scene["race"]["touch"], client.scene["race"]["slapped"]) == (False, "pile")
    client.now("touch", 300, seat=1)
    assert results(client.wait()) == {1: "won"}


def test_a_second_flip_is_refused_by_name_even_while_the_first_is_in_the_air():
    client = Client()
    client.new("snap", [None, None], 19)
    moment = client("resume")["scene"]["moment"]
    client.now("move", seat=0)
    for again in (moment, client.scene["moment"]):
        problem = client("move", moment=again, seat=0, now_ms=50)["problem"]
        assert problem["message"] == "It is Ben's turn to flip, not Anna's."
    assert client.actions() == ["0: flip"]


@pytest.mark.parametrize(
    ("game", "variants"),
    [
        *(("snap", chosen) for chosen in ([], ["slap", "tie"], ["animals", "grab"], ["irish"])),
        ("ratscrew", []),
        ("ratscrew", ["beggar"]),
    ],
)
def test_bots_play_the_game_that_they_would_at_any_hosts_table(game, variants):
    lineup, client = ["easy", "medium", "hard"], Client()
    client.new(game, lineup, 2, variants)
    window_ms = HEARD_MS + REACH_MS * ("grab" in variants)
    timing = host.Timing(window_ms=window_ms, react_ms=MATCH_MS - window_ms)
    table, now = host.from_record(client.record(), timing=timing), 0
    client("resume")
    while not client.scene["outcome"] and table.position < 60:
        client.wait()
        table, now = next_position(table, lineup, now)
    assert client.record() == host.to_record(table)
    assert len(client.actions()) > 30


def next_position(table, lineup, now):
    """One position at a plain server for bots, with no delay on its lines."""
    sent, step, position = [], None, table.position
    for seat, bot in enumerate(lineup):
        step = host.receive(table, seat, host.Join(), now_ms=now)
        answer = bots.answer(bot, step.mail[0].message, seed="2")
        sent += [(now + delay, seat, act) for delay, act in answer]
        table = step.table
    for at, seat, act in sorted(sent, key=lambda one: one[0]):
        if step.table.position != position or at >= (step.deadline_ms or at + 1):
            break
        step, now = host.receive(step.table, seat, act, now_ms=at), at
    if step.table.position == position:
        step, now = host.tick(step.table, now_ms=step.deadline_ms), step.deadline_ms
    return step.table, now
