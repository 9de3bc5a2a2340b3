"""A scene draws any game, from the update alone, in any language."""

import json
import random
import re
from collections import Counter
from itertools import combinations

import pytest
from jsonschema import Draft202012Validator
from more_games import cheat, hearts, ratscrew, scopa

from cardrules import add_game, find_game, host, narration, records, snap

NAMES = list("АБВГДЕ")
SETUPS = [
    ("snap", 3, []),
    ("snap", 2, ["slap"]),
    ("snap", 4, ["animals", "grab"]),
    ("snitchems", 3, []),
    ("scopa", 2, []),
    ("ratscrew", 3, []),
    ("hearts", 4, ["one-deal"]),
    ("cheat", 3, []),
]


@pytest.fixture(autouse=True)
def games():
    for game in (cheat, hearts, ratscrew, scopa):
        add_game(game.DEFINITION)


def joined(table, seat=0, **options):
    return host.receive(table, seat, host.Join(), now_ms=0, **options).mail[-1].message


def offered(scene):
    """Every action that a client can make of a scene."""
    actions = [one["action"] for one in scene["actions"]]
    for choice in scene["choices"]:
        picks = (cards for size in choice["sizes"] for cards in combinations(choice["cards"], size))
        actions += [choice["action"].format(cards=" ".join(cards)) for cards in picks]
    return actions


def updates(game, players, variants, moves=60, templates=None):
    """Seat 0's updates, as every seat plays from its scene alone."""
    setup = {"variants": variants, "names": NAMES[:players], "secret": 1, "scenes": True}
    table, chance = host.new(game, **setup), random.Random(1)
    yield joined(table, templates=templates)
    for now in range(10_000, 10_000 * moves, 10_000):
        if (seat := table.state.turn) is None:
            return
        scene = joined(table, seat).scene
        calls = scene["race"]["calls"] if scene["race"] and chance.random() < 0.2 else []
        action = chance.choice([call["action"] for call in calls] or offered(scene))
        first = host.receive(
            table, seat, host.Act(table.position, action), now_ms=now, templates=templates
        )
        later = host.tick(first.table, now_ms=now + 5_000, templates=templates)
        table = later.table
        for mail in (*first.mail, *later.mail):
            if mail.seat == 0 and isinstance(mail.message, host.Update):
                yield mail.message


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_scene_is_plain_data_under_the_schema_and_comes_from_the_update_alone(setup):
    schema = host.schema()
    validator = Draft202012Validator({"$defs": schema["$defs"], "$ref": "#/$defs/scene"})
    for update in updates(*setup, moves=12):
        validator.validate(update.scene)
        assert update.scene.keys() == schema["$defs"]["scene"]["properties"].keys()
        assert json.loads(json.dumps(update.scene)) == update.scene
        assert host.scene(host.loads(update.to_dict() | {"scene": None})) == update.scene


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_scene_offers_just_the_legal_moves_with_their_cards_on_show(setup):
    game = find_game(setup[0])
    for update in updates(*setup, moves=20):
        scene = update.scene
        moves = [str(action) for action in game.legal_actions(update.view, 0)]
        if scene["race"]:
            moves = moves[:1] if update.view.turn == 0 else []
        assert sorted(offered(scene)) == sorted(moves)
        on_show = {card for zone in scene["zones"] for card in zone["cards"]}
        assert {card for one in scene["actions"] for card in one["cards"]} <= on_show


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_movements_lead_from_each_scene_to_the_next(setup):
    def counts(scene):
        return Counter({zone["id"]: zone["count"] for zone in scene["zones"]})

    def merged(counts):  # a row's zones are numbered anew when one goes
        return +sum(
            (Counter({re.sub(r"^pools.*", "", id): n}) for id, n in counts.items()), Counter()
        )

    first, *rest = [update.scene for update in updates(*setup)]
    assert len(rest) > 30
    for before, after in zip([first, *rest], rest, strict=False):
        lying = merged(counts(before))
        for movement in (one for step in after["movements"] for one in step):
            lying.subtract(merged({movement["source"]: movement["count"]}))
            lying.update(merged({movement["target"]: movement["count"]}))
        assert +lying == merged(counts(after))


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_every_word_can_be_translated(setup):
    def texts(data):
        if isinstance(data, dict):
            data = [value for key, value in data.items() if key not in not_words]
        if isinstance(data, list):
            return [text for part in data for text in texts(part)]
        return [data] if isinstance(data, str) else []

    not_words = {"action", "attempts", "bot", "cards", "id", "movements", "shape", "word"}
    not_words |= {"touch_word"}
    templates = dict.fromkeys(narration.english(setup[0], setup[2]), "ж")
    for update in updates(*setup, templates=templates):
        assert set("".join(texts(update.scene))) <= {"ж", *NAMES}


def test_a_label_keeps_its_blanks_in_any_language():
    templates = {"label.play-with": "{cards} と {card}"}
    scene = host.scene(joined(host.new("snitchems")), templates)
    assert scene["labels"]["play-with"] == "{cards} と {card}"
    assert scene["labels"]["play"] == "Play {card}"


def test_a_pass_is_one_choice_and_all_who_have_yet_to_pass_are_deciding():
    table = host.new("hearts", secret=1, names=NAMES[:4], scenes=True)
    [choice] = joined(table).scene["choices"]
    assert (len(choice["cards"]), choice["sizes"]) == (13, [3])
    action = choice["action"].format(cards=" ".join(choice["cards"][:3]))
    table = host.receive(table, 0, host.Act(0, action), now_ms=0).table
    scene = joined(table).scene
    assert [seat["deciding"] for seat in scene["seats"]] == [False, True, True, True]
    assert (scene["prompt"], scene["choices"]) == ("Waiting for Б, В and Г…", [])


def test_a_pick_that_is_not_offered_can_be_written_so_that_the_rules_say_why():
    table = host.new("snitchems", seed="11", scenes=True)
    alone, with_others = joined(table).scene["attempts"]
    for action, rule in [
        (alone.format(card="8S"), "snitchems.must-capture"),
        (with_others.format(card="8S", cards="3S QD"), "snitchems.one-capture"),
    ]:
        assert host.receive(table, 0, host.Act(0, action), now_ms=0).mail[0].message.rule == rule


def test_a_name_is_never_taken_for_a_card():
    record = records.Record("snitchems", seed="11", actions=["0: 7S takes 3S"], names=["AS", "B"])
    step = host.receive(host.from_record(record), 0, host.Join(recap=True), now_ms=0)
    assert host.scene(step.mail[0].message)["story"][0].startswith("AS plays 7♠ ")


def test_a_seat_that_is_out_is_told_so():
    start = snap.position(stocks=["", "2C 3C", None], turn=1)
    scene = host.scene(joined(host.from_record(records.Record("snap", start=start))))
    assert scene["seats"][0]["out"] and scene["prompt"] == "You are out of this game."


def test_the_result_is_apart_from_the_story():
    table = host.new("snitchems", names=["Anna", "Ben"], secret=1, scenes=True)
    scene = host.receive(table, 0, host.Resign(0), now_ms=0).mail[0].message.scene
    assert scene["story"] == ["Anna resigns."] and "Ben wins." in scene["result"]
    assert [(seat["won"], seat["notes"]) for seat in scene["seats"]] == [
        (False, ["resigned"]),
        (True, ["1 win"]),
    ]
