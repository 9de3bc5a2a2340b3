"""The bridge in a game of Snitch'ems, and moving back and forth through a game."""

import json
import re
from pathlib import Path

import pytest

from cardrules import bots, find_game, records
from tests.playground.client import Client

GAMES = Path(__file__).parents[1] / "games"


@pytest.fixture
def client():
    """Anna is to play, with AS 7S 8S. On the table are 3S 6D 10H QD."""
    client = Client()
    client.new("snitchems", [None, "greedy"], 11)
    return client


@pytest.mark.parametrize("bots", [[None, "random"], ["random", "random", None], ["random"] * 4])
@pytest.mark.parametrize("game", ["snitchems", "scopa"])
def test_a_whole_game_names_no_card_that_the_viewer_may_not_know(game, bots):
    client = Client()
    replies = [client.new(game, bots, 3)]
    while not client.scene["outcome"]:
        replies.append(client.advance())
    record, viewer = client.record(), bots.index(None) if None in bots else None
    for count, reply in enumerate(replies):
        state = records.replay(record, count)
        hidden = [*state.stock]
        hidden += [card for seat, hand in enumerate(state.hands) if seat != viewer for card in hand]
        del reply["token"]
        text = json.dumps(reply, ensure_ascii=False).translate(str.maketrans("♣♦♥♠", "CDHS"))
        named = set(re.findall(r"\w+", text))
        assert named >= set(map(str, state.table))
        assert not named & set(map(str, hidden))
    winners = [seat for seat, told in enumerate(client.scene["seats"]) if told["winner"]]
    assert tuple(winners) == find_game(game).outcome(state).winners
    assert client.wake_ms is None and not client.scene["running"]


def test_the_legal_plays_come_with_their_reasons(client):
    assert [(play["cards"], play["why"]) for play in client.scene["plays"][:2]] == [
        (["AS", "3S", "6D"], "makes 10"),
        (["AS", "3S", "6D", "10H"], "makes 10 and pairs"),
    ]


def test_a_capture_is_shown_and_then_taken(client):
    shown, taken = client.now("play", cards=["7S", "3S"])["beats"]
    assert shown["moves"] == [{"from": "hands-0", "to": "card shown", "cards": ["7S"]}]
    assert shown["lit"] == ["3S"]
    assert taken["zones"]["captured-0"]["cards"] == [None, None]


def test_a_refusal_gives_its_rule_and_changes_nothing(client):
    problem = client.now("play", cards=["8S"])["problem"]
    assert problem["href"] == "rules/snitchems.html#snitchems.must-capture"
    assert "8♠ cannot be trailed" in problem["message"]
    assert client.now("play", cards=["7S", "3S"])["scene"]["length"] == 1


def test_a_rule_that_is_in_no_rulebook_links_to_the_rules_in_play():
    client = Client()
    client.new("scopa", [None, "random"], 11)
    card = client.scene["plays"][0]["cards"][0]
    problem = client.now("play", cards=[card, *client.scene["zones"]["table"]["cards"]])["problem"]
    assert (problem["rule"], problem["href"]) == ("scopa.take", "#pg-help")


def test_a_request_about_a_moment_that_has_passed_is_dropped(client):
    moment = client.scene["moment"]
    client.advance()
    assert client("play", moment=moment, cards=["7S"], now_ms=0) == {}
    assert client("wake", moment=moment, now_ms=10**6) == {}
    client("undo")
    assert client("play", moment=moment, cards=["7S", "3S"], now_ms=0) == {}
    assert client.scene["at"] == 0


def test_a_game_with_no_picking_offers_its_actions_to_each_person_in_turn():
    client = Client()
    client.new("higher-lower", [None, None], 11)
    for seat in (0, 1):
        offered = [(play["action"], play["label"], play["cards"]) for play in client.scene["plays"]]
        assert offered == [(f"{seat}: {word}", word, None) for word in ("higher", "lower")]
        client.advance()


def test_sides_and_their_scores_are_shown():
    client = Client()
    client.new("snitchems", [None, *["greedy"] * 3], 11, ["partners"])
    seats = client.scene["seats"]
    assert [seat["side"] for seat in seats] == [0, 1, 0, 1] and seats[0]["allies"] == ["Carla"]
    assert client.scene["status"] == ["Scores: Anna and Carla have 0, Ben and Dev have 0."]


def test_a_name_is_never_taken_for_a_card_or_a_seat():
    client = Client()
    client.new("snitchems", [None, "greedy"], 11, names=["AS Seat 1", "Ben"])
    assert client.advance()["scene"]["log"][0].startswith("AS Seat 1 plays A♠ ")


def test_undo_takes_back_the_persons_play_and_the_answer_and_redo_brings_them_back(client):
    for _ in range(4):
        client.advance()
    played = client.actions()
    for verb, at in [("undo", 2), ("undo", 0), ("undo", 0), ("redo", 2), ("redo", 4), ("redo", 4)]:
        client(verb)
        assert (client.scene["at"], client.actions()) == (at, played)
        assert client.scene["running"] and client.scene["plays"]


def test_looking_back_loses_nothing_until_play_goes_on_from_there(client):
    for _ in range(4):
        client.advance()
    played = client.actions()
    client("seek", to=-5)
    client("step", by=1)
    assert (client.scene["at"], client.scene["running"], client.wake_ms) == (1, False, None)
    assert client.now("wake", now_ms=10**6) == {}
    client("resume")
    assert client.actions() == played
    client.wait()
    assert client.actions() == played[:2]


def played_out(game, players, variants=()):
    lineup = bots.bot_names(game)[:1] * players
    record = bots.play_game(game, lineup, seed=1, variants=variants, max_steps=150)
    return records.dumps(record).encode()


@pytest.mark.parametrize(
    "source",
    [
        *("snitchems-whole-game", "snap-animals-tie", "snap-one-pile"),
        *(("scopa", 3), ("ratscrew", 3), ("twins", 2), ("higher-lower", 2)),
        *(("snap", 8, ["two-decks"]), ("snap", 4, ["pay-all"]), ("snap", 3, ["irish"])),
    ],
    ids=str,
)
def test_the_beats_of_each_step_lead_to_the_next_scene(source):
    def occupied(zones):
        pools = [zone for key, zone in zones.items() if key.startswith("pools") and zone["count"]]
        return pools, {key: zone for key, zone in zones.items() if not key.startswith("pools")}

    client = Client()
    is_file = isinstance(source, str)
    client.open((GAMES / f"{source}.toml").read_bytes() if is_file else played_out(*source))
    client("reseat", bots=[None, *(seat["bot"] for seat in client.scene["seats"][1:])])
    client("seek", to=0)
    assert client.scene["length"] > 5
    for _ in range(client.scene["length"]):
        zones = client.scene["zones"]
        for beat in client("step", by=1)["beats"]:
            zones |= beat["zones"]
        assert occupied(zones) == occupied(client.scene["zones"])
