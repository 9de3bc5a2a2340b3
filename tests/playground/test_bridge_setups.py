"""The ways into and out of the bridge: the form, records and links, good and bad."""

import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from cardrules import SetupError, find_game, records
from docs.playground.bridge.setups import MAX_ACTIONS, MAX_BYTES
from tests.playground.client import Client

GAMES = Path(__file__).parents[1] / "games"
RECORD = b'game = "snap"\nseed = 1\nactions = []'


def token(data):
    return f"1.{urlsafe_b64encode(zlib.compress(data)).decode()}"


@pytest.fixture
def client():
    client = Client()
    client.new("snitchems", [None, "greedy"], 11, ["groups"], names=["<b>Zoë</b>", '"\n'])
    client.now("play", card="7S", taken=["3S"])
    return client


@pytest.mark.parametrize("name", ["snap", "snitchems"])
def test_the_menu_offers_what_the_engine_allows(name):
    client, game = Client(), find_game(name)
    offer = client("menu")["menu"][name]
    assert tuple(variant["name"] for variant in offer["variants"]) == game.variant_names()
    for variant in offer["variants"]:
        chosen = [{"name": variant["name"], **variant["options"]}]
        reply = client("new", game=name, seats=offer["seats"], variants=chosen, seed="1")
        assert variant["about"] and variant["name"] in reply["scene"]["variants"]
    with pytest.raises(SetupError):
        game.new(players=len(offer["seats"]) + 1, seed=1)


def test_a_download_opens_as_the_same_game(client):
    other = Client()
    other.open(client("save")["text"].encode())
    assert other.record() == client.record()
    assert other.scene["zones"] == client.scene["zones"]


def test_a_link_holds_the_game_and_its_bots(client):
    other = Client()
    other("follow", token=client("share")["token"])
    assert other.scene | {"moment": 0} == client.scene | {"moment": 0}


def test_a_link_of_version_1_still_opens():
    client = Client()
    client("follow", token="1.eJzLSCxKUdDlSk_MTVWwVVAqzkssUOIqTk1NAfIMuRKTSzLz84qB7OhYAA3MDI0")
    assert client.record() == records.loads(RECORD)
    assert [seat["bot"] for seat in client.scene["seats"]] == ["hard", None]


def test_the_next_game_passes_the_deal(client):
    client("rematch", seed="11")
    record = client.record()
    assert (record.dealer, record.actions, record.names[0]) == (0, (), "<b>Zoë</b>")


def assert_refused(client, request, cause):
    before = client.record()
    assert cause in request()["problem"]["message"]
    assert client.record() == before
    assert client.wake()["scene"]["length"] == 2


@pytest.mark.parametrize(
    ("game", "bots", "variants", "cause"),
    [
        ("snap", [None, None], ["slap", "grab"], "conflict"),
        ("snap", [None, None], [{"name": "tie", "within_ms": 0.5}], "whole number"),
        ("snap", [None, "greedy"], [], "unknown"),
        ("snitchems", [None, None], [], "one person at most"),
    ],
)
def test_a_bad_form_is_refused(client, game, bots, variants, cause):
    assert_refused(client, lambda: client.new(game, bots, 1, variants), cause)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<html>", "not TOML"),
        ((GAMES / "snitchems-must-capture.toml").read_bytes(), "action 1"),
        (b" " * (MAX_BYTES + 1), "1,000,000 bytes"),
        (RECORD[:-1] + b'"0: snap",' * (MAX_ACTIONS + 1) + b"]", "20,000 actions"),
    ],
    ids=["empty", "junk", "illegal", "large", "long"],
)
def test_a_bad_record_is_refused(client, data, cause):
    assert_refused(client, lambda: client.open(data), cause)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("", "this version"),
        ("2.abc", "this version"),
        ("1.é%", "damaged"),
        (token(b"- -\n" + RECORD)[:-8], "cut off"),
        (token(b" " * (3 * MAX_BYTES)), "limit of 1,000,000 bytes"),
        (token(b"- - -\n" + RECORD), "2 seats, not 3"),
        (token(b"- \xff\n" + RECORD), "unknown"),
    ],
    ids=["empty", "later", "junk", "cut", "large", "seats", "bot"],
)
def test_a_bad_link_is_refused(client, link, cause):
    assert_refused(client, lambda: client("follow", token=link), cause)
