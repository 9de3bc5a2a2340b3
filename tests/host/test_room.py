"""Many tables behind JSON lines."""

import json
import random
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path

import pytest

from cardrules import host, records, snap, snitchems
from tests.host.driving import Faulty, check_schema, flipped, mutations


def line(kind, table="t", **fields):
    return {"format": 2, "type": f"room.{kind}", "table": table, **fields}


def post(seat, message, table="t"):
    return line("receive", table, seat=seat, message=json.loads(host.dumps(message)))


def ask(room, request, now=0):
    answer = json.loads(room.feed(json.dumps(request), now_ms=now))
    check_schema(answer)
    if answer["type"] != "room.error":
        check_schema(request)
    return answer


def with_open_window(room, table, now):
    ask(room, line("resume", table, saved=host.save(flipped("7H 7C").table)))
    assert ask(room, post(0, host.Act(2, snap.Call(0, "snap")), table), now)["mail"] == []


OPEN = line(
    "open",
    game="snap",
    players=3,
    dealer=2,
    variants=["slap", {"name": "tie", "within_ms": 9}],
    names=["A", "B", "C"],
    timing={"window_ms": 100},
    seed=7,
    secret="x",
)


def test_a_table_is_opened_played_saved_closed_and_resumed():
    room = host.Room()
    assert ask(room, OPEN) == line("mail", line=1, mail=[], finished=None)
    mail = ask(room, post(0, host.Act(0, snap.Flip(0))))["mail"]
    assert [entry["seat"] for entry in mail] == [0, 1, 2, None]
    saved = ask(room, line("save"))
    assert records.loads(saved["record"]).actions == (snap.Flip(0),)
    assert "already open" in ask(room, OPEN)["message"]
    ask(room, line("close"))
    assert "no table named 't'" in ask(room, line("save"))["message"]
    ask(room, line("resume", saved=saved["saved"]))
    [joined] = ask(room, post(1, host.Join()))["mail"]
    assert joined["reply"] and joined["message"]["view"] == mail[1]["message"]["view"]


def test_each_table_keeps_its_own_deadline():
    room = host.Room()
    for table, now in [("a", 0), ("b", 100), ("c", 200), ("d", 300)]:
        with_open_window(room, table, now)
    ask(room, line("close", "d"))
    assert room.deadline_ms == 500 and room.tick(now_ms=499) == []
    answers = list(map(json.loads, room.tick(now_ms=600)))
    assert [(answer["table"], answer["line"]) for answer in answers] == [("a", None), ("b", None)]
    check_schema(answers[0])
    assert room.deadline_ms == 700


def test_finishing_closes_windows_and_plays_for_nobody():
    room = host.Room()
    ask(room, line("open", "idle", game="snitchems", timing={"turn_ms": 5}))
    ask(room, post(0, host.Join(), "idle"))
    with_open_window(room, "race", 0)
    [answer] = map(json.loads, room.finish())
    assert (answer["table"], answer["mail"][0]["message"]["result"]) == ("race", "won")


def test_a_clients_text_can_be_handed_on_unread():
    room = host.Room()
    ask(room, OPEN)
    for text, kind in [("junk", "host.refused"), (host.dumps(host.Join()), "host.update")]:
        [mail] = ask(room, line("receive", seat=None, message=text))["mail"]
        assert mail["message"]["type"] == kind


@pytest.mark.parametrize("good", [OPEN, post(0, host.Join()), line("resume", "u", saved="{}")])
def test_any_damaged_line_gets_an_error_of_our_own_and_changes_nothing(good):
    errors = 0
    for request in mutations(good):
        room = host.Room()
        ask(room, OPEN | {"table": "u" if good is OPEN else "t"})
        before = dict(room._tables)
        answer = json.loads(room.feed(json.dumps(request), now_ms=0))
        if answer["type"] == "room.error":
            errors += 1
            assert "Error" not in answer["message"] and answer["line"] == 2
            assert room._tables == before
    assert errors > 40


def test_the_number_of_tables_and_their_names_are_limited(monkeypatch):
    monkeypatch.setattr("cardrules.host._room.MAX_TABLES", 30)
    room = host.Room()
    assert "200 characters" in ask(room, line("open", "t" * 201, game="snap"))["message"]
    for number in range(30):
        room.feed(json.dumps(line("open", str(number), game="snitchems")), now_ms=0)
    assert "30 tables" in ask(room, OPEN)["message"]
    ask(room, line("close", "29"))
    assert ask(room, OPEN)["type"] == "room.mail"


def test_a_faulty_variant_spares_the_other_tables():
    room = host.Room(variants=[Faulty])
    ask(room, line("open", game="snap", dealer=1, variants=["faulty"], timing={"turn_ms": 5}))
    ask(room, post(0, host.Join()))
    assert "ZeroDivisionError" in ask(room, post(0, host.Act(0, snap.Flip(0))))["message"]
    with_open_window(room, "sound", 0)
    kinds = [json.loads(answer)["type"] for answer in room.tick(now_ms=500)]
    assert kinds == ["room.error", "room.mail"] and room.deadline_ms is None


def test_the_conversation_in_the_manual_works():
    page = Path(__file__).parents[2] / "docs/howto/another-language.md"
    lines = [text for text in page.read_text("utf-8").splitlines() if text.startswith('{"')]
    room = host.Room(format=2)
    mail = [ask(room, json.loads(text))["mail"] for text in lines]
    assert [[entry["message"]["position"] for entry in each] for each in mail] == [[], [0], [1] * 3]


@pytest.mark.parametrize("keep_clock", [None, False])
def test_time_runs_on_in_a_resumed_table_unless_its_clock_is_stopped(keep_clock):
    driver, room = flipped("7H 7C"), host.Room()
    driver.shout(0, 400)
    answer = ask(room, line("resume", saved=host.save(driver.table), keep_clock=keep_clock), 9_000)
    if keep_clock is False:
        assert (answer["mail"], room.deadline_ms) == ([], 9_500)
        answer = json.loads(room.tick(now_ms=9_500)[0])
    assert answer["mail"][0]["message"]["result"] == "won"


def test_a_room_seats_bots_takes_back_and_hands_over_the_finished_game():
    room = host.Room()
    ask(room, line("open", game="snitchems", dealer=1, bots={"1": "greedy"}, scenes=True))
    update = ask(room, post(0, host.Join()))["mail"][0]["message"]
    assert update["bots"] == [None, "greedy"] and update["scene"]["actions"]
    ask(room, post(0, host.Act(0, update["scene"]["actions"][0]["action"])), 50)
    [reply] = map(json.loads, room.tick(now_ms=1_050))
    assert reply["mail"][0]["message"]["position"] == 2
    again = ask(room, line("take_back"), 2_000)["mail"][0]["message"]
    assert (again["position"], again["view"]) == (3, update["view"])
    ask(room, line("change", bots={"0": "random"}), 2_000)
    lines = [json.loads(text) for _ in range(48) for text in room.tick(now_ms=room.deadline_ms)]
    *earlier, last = (answer["finished"] for answer in lines)
    assert not any(earlier) and records.replay(records.loads(last)).turn is None
    assert "a bot's seat" in ask(room, line("change", bots={"x": "random"}))["message"]


def test_a_bot_that_thinks_long_changes_no_race_at_another_table():
    class Slow(Executor):
        def submit(self, think, table):
            self.future, self.work = Future(), partial(think, table)
            return self.future

    room = host.Room(executor=(slow := Slow()))
    ask(room, line("open", "slow", game="snitchems", dealer=0, bots={"1": "search"}))
    ask(room, post(0, host.Join(), "slow"))
    with_open_window(room, "race", 900)
    assert room.tick(now_ms=1_000) == []
    ask(room, post(1, host.Act(2, snap.Call(1, "snap"), at_ms=850), "race"), 1_100)
    [judged] = map(json.loads, room.tick(now_ms=1_400))
    assert [mail["message"]["result"] for mail in judged["mail"][:2]] == ["late", "won"]
    slow.future.set_result(slow.work())
    [moved] = map(json.loads, room.tick(now_ms=room.deadline_ms))
    assert (moved["table"], moved["mail"][0]["message"]["position"]) == ("slow", 1)


def test_names_give_the_players_and_generated_clients_are_understood():
    room, nulls = host.Room(), dict.fromkeys(["players", "variants", "deck", "secret"])
    timing = {"window_ms": None, "react_ms": 5.0, "turn_ms": None}
    request = line("open", game="snap", names=["A", "B", "C"], dealer=2.0, seed=7.0, timing=timing)
    assert ask(room, request | nulls | {"format": 1.0})["type"] == "room.mail"
    assert len(ask(room, post(0.0, host.Act(0, snap.Flip(0))))["mail"]) == 4
    table = host.resume(ask(room, line("save"))["saved"])
    assert table.timing == host.Timing(react_ms=5)
    assert table.state == snap.apply(snap.new(players=3, dealer=2, seed=7), snap.Flip(0))


def test_null_for_a_variants_option_is_its_default():
    room, tie = host.Room(), {"name": "tie", "within_ms": None}
    assert "unknown option" in ask(room, OPEN | {"variants": [tie | {"ms": None}]})["message"]
    assert ask(room, OPEN | {"variants": [tie]})["type"] == "room.mail"
    assert host.resume(ask(room, line("save"))["saved"]).state.variants == (snap.variants.Tie(),)


def test_a_room_reads_either_format_writes_2_and_speaks_the_words_that_it_is_given():
    room = host.Room(templates={"host.resigns": "{seat:Name} abandonne."})
    assert "later release" in ask(room, OPEN | {"format": 3})["message"]
    assert ask(room, OPEN | {"format": 1})["format"] == 2
    update = ask(room, post(1, host.Resign(0)) | {"format": 2})["mail"][0]["message"]
    assert (update["story"], update["status"]) == (["B abandonne."], "playing")


def test_deadlines_come_in_order_however_often_they_change():
    room, rng, due = host.Room(), random.Random(1), {}
    for name in "abcdefgh":
        ask(room, line("open", name, game="snitchems", timing={"turn_ms": 10_000}))
    for now in range(300):
        name = rng.choice("abcdefgh")
        table = room._tables[name]
        if table.state.turn is not None:
            act = host.Act(table.position, snitchems.legal_actions(table.state)[0])
            room.feed(json.dumps(post(table.state.turn, act, name)), now_ms=now)
            due[name] = now + 10_000
        if room._tables[name].state.turn is None:
            due.pop(name, None)
        assert room.deadline_ms == min(due.values()) and len(room._deadlines._heap) <= 16
    ticked = [json.loads(text)["table"] for text in room.tick(now_ms=10_300)]
    assert ticked == sorted(due, key=due.get)


def test_a_change_of_one_time_leaves_the_others():
    room = host.Room()
    ask(room, line("open", game="snap", timing={"turn_ms": 30_000, "window_ms": 200}))
    for change, turn_ms in [({"pause_ms": 5}, 30_000), ({"turn_ms": None}, None)]:
        ask(room, line("change", timing=change))
        timing = host.resume(ask(room, line("save"))["saved"]).timing
        assert timing == host.Timing(turn_ms=turn_ms, window_ms=200, pause_ms=5)


def test_a_bot_whose_turn_comes_by_a_timeout_thinks_on_the_executor_too():
    class Idle(Executor):
        def submit(self, think, table):
            return Future()

    room, timing = host.Room(executor=Idle()), {"turn_ms": 100, "pause_ms": 0}
    ask(room, line("open", game="snitchems", dealer=1, bots={"1": "search"}, timing=timing))
    ask(room, post(0, host.Join()))
    [answer] = map(json.loads, room.tick(now_ms=100))
    assert {mail["message"]["position"] for mail in answer["mail"]} == {1}
