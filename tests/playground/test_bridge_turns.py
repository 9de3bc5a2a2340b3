"""The bridge in a game of Snitch'ems, and moving back and forth through a game."""

import json
import re
from pathlib import Path

import pytest

from cardrules import records, snitchems
from tests.playground.client import Client

GAMES = Path(__file__).parents[1] / "games"


@pytest.fixture
def client():
    """Anna is to play, with AS 7S 8S. On the table are 3S 6D 10H QD."""
    client = Client()
    client.new("snitchems", [None, "greedy"], 11)
    return client


def advance(client):
    if client.wake_ms is not None:
        return client.wake()
    play = client.scene["plays"][0]
    return client.now("play", card=play["card"], taken=play["taken"])


@pytest.mark.parametrize("bots", [[None, "greedy"], ["random", "greedy", None], ["random"] * 4])
def test_a_whole_game_names_no_card_that_the_viewer_may_not_know(bots):
    client = Client()
    replies = [client.new("snitchems", bots, 3)]
    while not client.scene["outcome"]:
        replies.append(advance(client))
    record, viewer = client.record(), bots.index(None) if None in bots else None
    for count, reply in enumerate(replies):
        state = records.replay(record, count)
        hidden = [*state.stock]
        hidden += [card for seat, hand in enumerate(state.hands) if seat != viewer for card in hand]
        text = json.dumps(reply, ensure_ascii=False).translate(str.maketrans("♣♦♥♠", "CDHS"))
        named = set(re.findall(r"\w+", text))
        assert named >= set(map(str, state.table))
        assert not named & set(map(str, hidden))
    winners = [seat for seat, told in enumerate(client.scene["seats"]) if told["winner"]]
    assert tuple(winners) == snitchems.outcome(state).winners
    assert client.wake_ms is None and not client.scene["running"]


def test_the_legal_plays_come_with_their_reasons(client):
    assert client.scene["plays"][:2] == [
        {"card": "AS", "taken": ["3S", "6D"], "why": "makes 10"},
        {"card": "AS", "taken": ["3S", "6D", "10H"], "why": "makes 10 and pairs"},
    ]


def test_a_capture_is_shown_and_then_taken(client):
    shown, taken = client.now("play", card="7S", taken=["3S"])["beats"]
    assert shown["moves"] == [{"from": "hands-0", "to": "shown", "cards": ["7S"]}]
    assert shown["lit"] == ["3S"]
    assert taken["zones"]["captured-0"] == {"count": 2, "cards": [None, None]}


def test_a_refusal_gives_its_rule_and_changes_nothing(client):
    problem = client.now("play", card="8S", taken=[])["problem"]
    assert problem["rule"] == "snitchems.must-capture"
    assert "8♠ cannot be trailed" in problem["message"]
    assert client.now("play", card="7S", taken=["3S"])["scene"]["length"] == 1


def test_a_request_about_a_moment_that_has_passed_is_dropped(client):
    moment = client.scene["moment"]
    advance(client)
    assert client("play", moment=moment, card="7S", taken=[]) == {}
    assert client("wake", moment=moment, now_ms=10**6) == {}
    assert len(client.actions()) == 1


def test_a_name_is_never_taken_for_a_card_or_a_seat():
    client = Client()
    client.new("snitchems", [None, "greedy"], 11, names=["AS Seat 1", "Ben"])
    assert advance(client)["scene"]["log"][0].startswith("AS Seat 1 plays A♠ ")


def test_undo_takes_back_the_persons_play_and_the_answer(client):
    for _ in range(4):
        advance(client)
    played = client.actions()
    client("undo")
    assert client.actions() == played[:2]
    assert client.scene["running"] and client.scene["plays"]


def test_looking_back_loses_nothing_until_play_goes_on_from_there(client):
    for _ in range(4):
        advance(client)
    played = client.actions()
    client("seek", to=-5)
    client("step", by=1)
    assert (client.scene["at"], client.scene["running"], client.wake_ms) == (1, False, None)
    assert client.now("wake", now_ms=10**6) == {}
    assert client.actions() == played
    client("resume")
    assert client.actions() == played[:1]
    client.wake()
    assert client.actions() == played[:2]


@pytest.mark.parametrize("name", ["snitchems-whole-game", "snap-animals-tie", "snap-one-pile"])
def test_the_beats_of_each_step_lead_to_the_next_scene(name):
    def occupied(zones):
        pools = [zone for key, zone in zones.items() if key.startswith("pools") and zone["count"]]
        return pools, {key: zone for key, zone in zones.items() if not key.startswith("pools")}

    client = Client()
    length = client.open((GAMES / f"{name}.toml").read_bytes())["scene"]["length"]
    client("seek", to=0)
    for _ in range(length):
        zones = client.scene["zones"]
        for beat in client("step", by=1)["beats"]:
            zones |= beat["zones"]
        assert occupied(zones) == occupied(client.scene["zones"])
    assert client.scene["outcome"]
