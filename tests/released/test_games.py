"""Games, values and records, under the built-in rules and under variants of the released hooks."""

import functools
import json

import attrs
import pytest

import cardrules
from cardrules import SetupError, records, snap, snitchems
from tests.released import games, house
from tests.released.store import load

SETUPS = games.BUILT_IN | games.OUTSIDE
STORED = load("values.json.xz")
RECORDS = load("records.json.xz")


@functools.cache
def played(name):
    return games.play(*SETUPS[name])


@pytest.mark.parametrize("name", load("games.json"))
def test_a_seeded_game_goes_as_it_did(name):
    assert played(name)[0] == load("games.json")[name]


@pytest.mark.parametrize("name", STORED)
def test_stored_values_are_read_equal_and_written_the_same(name):
    values = [  # release 0.1 did not store whether cards went under a stack
        attrs.evolve(value, under=False) if isinstance(value, cardrules.Event) else value
        for value in games.samples(SETUPS[name][0], played(name)[2])
    ]
    assert [
        cardrules.loads(text, variants=house.CLASSES) for text in STORED[name]["json"]
    ] == values
    assert [games.dumps(value) for value in values] == STORED[name]["json"]


@pytest.mark.parametrize("name", STORED)
def test_a_stored_game_is_read_replayed_and_written_the_same(name):
    _, record, steps = played(name)
    read = records.loads(STORED[name]["record"], variants=house.CLASSES)
    assert read == record
    assert records.replay(read) == steps[-1][2]
    assert records.dumps(read) == STORED[name]["record"]


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_file_opens_whole(name, tmp_path):
    stored, path = RECORDS[name], tmp_path / "game.toml"
    path.write_bytes(stored["text"].encode(stored["encoding"]))
    # A person typed that one. No release wrote anything but UTF-8.
    record = records.read(path, encoding="cp1252" if stored["encoding"] == "cp1252" else None)
    assert games.meaning(record) == stored["meaning"]
    assert repr(record.seed) == stored["seed"]
    records.write(record, path)
    assert games.meaning(records.read(path)) == stored["meaning"]
    if stored["written"]:  # a seed beyond 53 bits may come to be written as text
        assert path.read_bytes() == stored["written"].encode()


@pytest.mark.parametrize("game", [snap, snitchems])
@pytest.mark.parametrize("seed", games.SEEDS, ids=ascii)
def test_a_seed_deals_as_it_did(game, seed):
    assert games.deals(game, seed) == load("deals.json.xz")[f"{game.NAME} {seed!r}"]


@pytest.mark.parametrize("name", games.OUTSIDE)
def test_an_outside_variant_breaks_no_invariant_that_it_does_not_waive(name):
    game, setup = SETUPS[name]
    before = game.new(**setup)
    for action, _, after in played(name)[2]:
        assert game.violations(after) + game.step_violations(before, action, after) == ()
        before = after


@pytest.mark.parametrize(
    ("game", "variants"),
    [
        (snap, [house.Jacks(), "slap"]),
        (snap, [house.Jacks(), "owners"]),
        (snap, [house.Hasty(), "tie"]),
        (snitchems, [house.Fifteens(), "groups"]),
        (snitchems, [house.Fifteens(), "any-pairs"]),
    ],
)
def test_variants_that_exclude_each_other_or_replace_one_hook_conflict(game, variants):
    with pytest.raises(SetupError):
        game.new(seed=0, variants=variants)


def test_the_stored_values_are_of_every_released_type():
    types = {json.loads(text)["type"] for stored in STORED.values() for text in stored["json"]}
    released = load("schema.json")["$defs"]
    assert types == {name for name in released if name.startswith(("snap.", "snitchems.", "event"))}
