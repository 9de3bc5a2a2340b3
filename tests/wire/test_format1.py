"""Files of format 1, as the first release wrote them. Add samples; never edit one."""

import json

import pytest
from house_rules.sweep import Sweep

import cardrules
from cardrules import records
from cardrules._core.registry import BUILT_IN, find_definition
from cardrules._wire.values import types_of
from tests.released import games
from tests.wire.samples import FOLDER, RECORDS, VALUES


@pytest.mark.parametrize("name", VALUES)
def test_stored_json_is_read_and_is_still_what_is_written(name):
    text, value = (FOLDER / f"{name}.json").read_text("utf-8"), VALUES[name]
    assert cardrules.loads(text, type(value), variants=[Sweep]) == value
    assert json.loads(games.dumps(value)) == json.loads(text)


@pytest.mark.parametrize("name", RECORDS)
def test_a_stored_record_is_read_and_replays(name):
    record = records.read(FOLDER / f"{name}.toml", variants=[Sweep])
    assert record == RECORDS[name]
    assert (
        records.replay(record).cards
        == {
            "snap-seed": (25, 26),
            "snap-deck": (17, 17, 16),
            "snitchems-seed": (0, 0, 0, 0),
            "snitchems-deck": (2, 2),
        }[name]
    )


def test_every_type_has_a_sample_and_every_sample_is_tested():
    types = {json.loads(path.read_bytes())["type"] for path in FOLDER.glob("*.json")}
    assert types == set(
        {"event", *(name for game in BUILT_IN for name in types_of(find_definition(game)))}
    )
    assert {path.stem for path in FOLDER.iterdir()} == {*VALUES, *RECORDS}
