"""A table saved at any moment plays on alike, and a damaged one is refused."""

import json

import pytest
from house_rules.sweep import Sweep

from cardrules import FormatError, host, records, snap
from tests.host.driving import SETUPS, Driver, flipped, mutations, replayed, results, traffic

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
    for before, now, seat, message, step in traffic(host.tick(table, now_ms=0).table, 4, 90):
        text = host.save(before)
        resumed = host.resume(text)
        assert resumed == before and host.save(resumed) == text
        resumed = host.tick(resumed, now_ms=offset + changed_at).table
        other = replayed(resumed, offset + now, seat, message)
        assert (other.table, other.mail) == (step.table, step.mail)
        assert other.deadline_ms == (step.deadline_ms and offset + step.deadline_ms)
        changed_at = changed_at if step.table is before else now
        windows += json.loads(text)["window"] is not None
    assert windows or game == "snitchems"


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


def test_any_damage_is_refused_or_leaves_a_table_that_works():
    refused = 0
    for data in mutations(json.loads(FORMAT_1)):
        try:
            driver = Driver(host.resume(json.dumps(data)))
        except FormatError:
            refused += 1
        else:
            driver.tick(10_000)
            assert host.resume(host.save(driver.table)) == driver.table
    assert refused > 250
