"""A table saved at any moment plays on alike, and a damaged one is refused."""

import json

import pytest
from house_rules.sweep import Sweep

from cardrules import FormatError, host, records, snap, snitchems
from tests.host.driving import (
    HOUSE,
    SETUPS,
    Driver,
    check_schema,
    flipped,
    mutations,
    replayed,
    results,
    traffic,
)

FORMAT_1 = """{"format": 1, "type": "host.table", "game": "snap", "players": 3, "dealer": 2,
"variants": [{"name": "tie", "within_ms": 20}], "seed": 7, "deck": null, "names": ["A", "B", "C"],
"actions": ["0: flip", "1: flip", "0: snap"],
"secret": "00000000000000000000000000000000000000000000000000000000000000ff",
"timing": {"window_ms": 500, "react_ms": 1000, "turn_ms": null}, "position": 3, "age_ms": 400,
"window": {"closes_ms": 820, "shouts": [{"seat": 1, "word": "snap", "at_ms": 280,
"touch_ms": null}], "flip": true}, "judged": [{"seat": 0, "message": {"format": 1,
"type": "host.judged", "position": 2, "word": "snap", "result": "wrong"}}]}"""


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_a_table_saved_at_any_moment_plays_on_alike_by_another_clock(game, players, variants):
    timing = host.Timing(turn_ms=900)
    table = host.new(game, players=players, variants=variants, timing=timing, secret=4)
    changed_at, windows, offset = 0, 0, 10**9
    for before, now, seat, message, step in traffic(host.tick(table, now_ms=0).table, 4, 60):
        text = host.save(before)
        resumed = host.resume(text, variants=HOUSE)
        assert resumed == before and host.save(resumed) == text
        resumed = host.resume(text, variants=HOUSE, keep_clock=False)
        resumed = host.tick(resumed, now_ms=offset + changed_at).table
        other = replayed(resumed, offset + now, seat, message)
        assert (other.table.state, other.mail) == (step.table.state, step.mail)
        assert other.deadline_ms == (step.deadline_ms and offset + step.deadline_ms)
        changed_at = changed_at if step.table is before else now
        windows += json.loads(text)["window"] is not None
    assert windows or game != "snap"


def test_an_open_window_keeps_the_time_that_it_had_left():
    driver = flipped("7H 7C")
    driver.shout(0, 400, at=350)
    driver = Driver(host.resume(host.save(driver.table)))
    assert driver.deadline == 500
    driver.shout(1, 300, at=300)
    assert results(driver.tick(500)) == {0: "late", 1: "won"}


def test_format_1_stays_readable():
    driver = Driver(host.resume(FORMAT_1))
    assert host.resume(host.save(driver.table)) == driver.table
    assert driver.deadline == 420
    assert results(driver.shout(0, 0, position=2)) == {0: "wrong"}
    assert results(driver.tick(420)) == {1: "wrong", 2: "host.stale"}


def test_a_long_game_and_odd_names_come_back_whole():
    animals = snap.variants.Animals(names=["кот", "sea lion"])
    actions = ["0: calls кот", "1: calls sea lion"] * 600
    names = ['"\n</script>', "Zoë"]
    record = records.Record("snap", seed=10**900, variants=[animals], names=names, actions=actions)
    assert host.to_record(host.resume(host.save(host.from_record(record)))) == record


def test_a_variant_that_is_not_installed_is_handed_over():
    table = host.new("snitchems", variants=[Sweep(points=3)])
    assert host.resume(host.save(table), variants=[Sweep]) == table


def window(*shouts, closes_ms=820, flip=False):
    shouts = [{"seat": seat, "word": word, "at_ms": 1, "touch_ms": None} for seat, word in shouts]
    return {"closes_ms": closes_ms, "shouts": shouts, "flip": flip}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "later release"),
        ({"type": "snap.state"}, "Known: host.table"),
        ({"postion": 1}, "Did you mean 'position'"),
        ({"secret": "ff"}, "64 hexadecimal"),
        ({"players": 7}, "2 to 6"),
        ({"variants": [{"name": "os.path"}]}, "unknown snap variant"),
        ({"actions": ["1: flip"]}, r"action 1 .*snap\.turn"),
        ({"actions": ["flip"]}, "action 1"),
        ({"timing": {"window_ms": 10**6}}, "window_ms"),
        ({"position": 2}, "has not passed"),
        ({"game": "snitchems", "variants": [], "actions": []}, "only a race"),
        ({"window": window()}, "a flip or shouts"),
        ({"window": window((1, "snap"), (1, "snap"))}, "one shout from each"),
        ({"window": window((1, "cat"))}, "refused"),
        ({"window": window((2, "snap"))}, "would not wait"),
        ({"window": window((1, "snap"), closes_ms=921)}, "0 to 920"),
    ],
)
def test_damage_is_refused_with_its_cause(change, cause):
    with pytest.raises(FormatError, match=cause):
        host.resume(json.dumps(json.loads(FORMAT_1) | change))


@pytest.mark.parametrize("form", ["format 1", "whole", "parts"])
def test_any_damage_is_refused_or_leaves_a_table_that_works(form):
    table, refused = host.resume(FORMAT_1), 0
    text = {"format 1": FORMAT_1, "whole": host.save(table), "parts": host.save_parts(table)[0]}
    for data in mutations(json.loads(text[form])):
        try:
            driver = Driver(host.resume(json.dumps(data)))
        except FormatError:
            refused += 1
        else:
            driver.tick(10_000)
            assert host.resume(host.save(driver.table)) == driver.table
    assert refused > 250


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_a_table_stored_between_any_two_messages_is_unchanged(game, players, variants, monkeypatch):
    for module in ("_log", "_saving"):
        monkeypatch.setattr(f"cardrules.host.{module}.PAGE", 4)
    timing = host.Timing(turn_ms=900)
    table = host.new(game, players=players, variants=variants, timing=timing, secret=6)
    text, parts = host.save(table), host.save_parts(table)
    for _, now, seat, message, step in traffic(table, 6, 60, extras=0.06):
        whole, pieced = (host.resume(saved, variants=HOUSE) for saved in (text, parts))
        one, other = (replayed(stored, now, seat, message) for stored in (whole, pieced))
        for each in (one, other):
            assert (each.table, each.deadline_ms) == (step.table, step.deadline_ms)
            assert each.mail == step.mail
        if one.table != whole:
            text = host.save(one.table)
        parts |= host.save_parts(other.table, since=pieced)
    assert len(parts) > 1 and host.to_record(other.table) == host.to_record(step.table)
    for saved in (text, parts[0]):
        check_schema(json.loads(saved))


def test_the_first_of_three_shouts_wins_though_the_table_is_stored_between_them():
    text, answers = host.save(host.from_record(host.to_record(flipped("7H 7C", 4).table))), []
    shouts = [
        (at, host.Act(2, snap.Call(seat, "snap"))) for seat, at in enumerate([300, 30e3, 60e3])
    ]
    for at, message in [(0, host.Join()), *shouts]:
        table = host.resume(text)
        seat = message.action.seat if at else None
        step = host.receive(table, seat, message, now_ms=1_700_000_000_000 + int(at))
        assert at or step.table != table
        text = host.save(step.table)
        answers += [(m.seat, m.message) for m in step.mail if isinstance(m.message, host.Judged)]
    assert results(answers) == {0: "won", 1: "late", 2: "late"}


def test_a_save_with_no_clock_resumes_alike_either_way():
    for keep_clock in (False, True):
        table = host.resume(FORMAT_1, keep_clock=keep_clock)
        assert host.tick(table, now_ms=10**12).deadline_ms == 10**12 + 420


@pytest.mark.parametrize(("clock_ms", "left"), [(86_400_000, 420), (1_700_000_000_000, 320)])
def test_an_older_save_resumes_stopped_unless_its_clock_was_unix_time(clock_ms, left):
    saved, now = json.loads(FORMAT_1) | {"format": 2, "clock_ms": clock_ms}, 1_700_000_000_100
    assert host.tick(host.resume(json.dumps(saved)), now_ms=now).deadline_ms == now + left


def test_a_clock_that_goes_back_loses_nothing_at_a_table_that_is_loaded_each_time():
    text = host.save(host.new("snitchems", timing=host.Timing(turn_ms=30_000)))
    for now, position in [(9e6, 0), (5e6, 0), (5e6 + 29_999, 0), (5e6 + 30_000, 1)]:
        step = host.tick(table := host.resume(text), now_ms=now)
        text = text if step.table == table else host.save(step.table)
        assert step.table.position == position


def test_a_message_that_was_overtaken_on_its_way_to_the_store_shortens_no_race():
    driver = flipped("7H 7C", 4)
    driver.shout(0, 700, at=600)
    driver.shout(1, 300, at=280)
    assert driver.tick(1_199) == [] and driver.deadline == 1_200


def test_a_table_past_the_largest_position_to_open_at_is_saved_and_read():
    table = host.from_record(records.Record("snap", seed=1, dealer=1), position=2**52 - 1)
    table = host.receive(table, 0, host.Act(table.position, "flip"), now_ms=0).table
    assert host.resume(host.save(table)).position == 2**52


def idle_game(length):
    return host.from_record(records.Record("snap", seed=1, actions=["0: snap"] * length))


def test_a_step_stores_a_snapshot_of_bounded_size_and_each_page_once():
    table = host.tick(idle_game(5_119), now_ms=0).table
    parts = host.save_parts(table)
    assert sorted(parts) == list(range(10)) and host.save_parts(table, since=table) == {}
    for written in ([0, 10], [0]):
        act = host.Act(table.position, snap.Flip(table.state.turn))
        before, table = table, host.receive(table, table.state.turn, act, now_ms=0).table
        changed = host.save_parts(table, since=before)
        assert sorted(changed) == written and len(changed[0]) < 2_000
        parts |= changed
    assert host.resume(parts) == host.resume(json.loads(json.dumps(parts))) == table
    parts |= host.save_parts(idle_game(600), since=table)
    assert [number for number, part in parts.items() if part] == [0, 1]
    assert len(host.to_record(host.resume(parts)).actions) == 600


def test_parts_that_do_not_belong_together_are_refused():
    parts = host.save_parts(idle_game(600))
    other = records.Record("snap", seed=1, actions=["1: snap"] * 600)
    for damaged, cause in [
        ({0: parts[0]}, "part 1 .* missing"),
        ({1: parts[1]}, "part 0 .* missing"),
        (parts | {1: "?"}, "part 1 .* damaged"),
        (parts | {1: host.save_parts(host.from_record(other))[1]}, "not saved together"),
        (parts | {0: parts[0].replace('"0: snap"', '"1: snap"', 1)}, "damaged"),
    ]:
        with pytest.raises(FormatError, match=cause):
            host.resume(damaged)


@pytest.mark.parametrize("seed", [2**53 + 1, -(2**53) - 1, 2**53 - 1])
def test_a_save_means_the_same_to_a_reader_that_has_only_doubles(seed):
    def as_double(digits):
        return int(float(digits))

    table = host.new("snap", seed=seed)
    assert host.resume(json.dumps(json.loads(host.save(table), parse_int=as_double))) == table


@pytest.mark.parametrize("save", [host.save, host.save_parts])
def test_a_puzzle_with_tags_is_hosted_saved_and_dealt_again(save):
    start = snitchems.position(hands=["AS", "QS"], table="7H", turn=0)
    record = records.Record(snitchems, start=start, tags={"event": "Zoë's puzzle"})
    table = host.resume(save(host.from_record(record)))
    assert (table.state, host.to_record(table)) == (start, record)
    for message in (host.Resign(0), host.Rematch(1)):
        table = host.resume(save(host.receive(table, 0, message, now_ms=0).table))
    again = host.to_record(table)
    assert (again.start, dict(again.tags), records.replay(again)) == (None, {}, table.state)
