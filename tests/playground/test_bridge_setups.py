"""The ways into and out of the bridge: the form, records and links, good and bad."""

import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from cardrules import find_game, game_names, records
from docs.playground.bridge import links
from docs.playground.bridge.setups import MAX_ACTIONS, MAX_BYTES
from tests.playground.client import Client

GAMES = Path(__file__).parents[1] / "games"
RECORD = b'game = "snap"\nseed = 1\nactions = []'


def token(data, version=1):
    return f"{version}.{urlsafe_b64encode(zlib.compress(data)).decode()}"


def token2(**changes):
    held = {"bots": [None, None], "at": 0, "setup": RECORD.decode(), "actions": []} | changes
    return token(json.dumps(held).encode(), 2)


@pytest.fixture
def client():
    client = Client()
    client.new("snitchems", [None, "greedy"], 11, ["groups"], names=["<b>Zoë</b>", '"\n'])
    client.act("0: 7S takes 3S")
    return client


def test_the_menu_lists_every_game_and_starts_with_one_of_turns():
    names = [game["name"] for game in Client()("games")["games"]]
    assert sorted(names) == sorted(game_names())
    assert (names[0], names[-1]) == ("snitchems", "broken")
    assert "is broken" in Client()("offer", game="broken")["problem"]["message"]


@pytest.mark.parametrize("name", ["snap", "snitchems", "scopa", "ratscrew", "hearts", "cheat"])
def test_every_variant_can_be_dealt_as_offered_at_every_size_offered(name):
    client = Client()
    offer = client("offer", game=name)
    assert tuple(one["name"] for one in offer["variants"]) == find_game(name).variant_names()
    for variant in [None, *offer["variants"]]:
        chosen = [{"name": variant["name"], **variant["options"]}] if variant else []
        for size in client("sizes", game=name, variants=chosen)["sizes"]:
            client("new", game=name, seats=offer["seats"][:size], variants=chosen, seed="1")
            assert len(client.scene["seats"]) == size and client.scene["help"]
            assert not variant or (variant["about"] and variant["name"] in client.game["variants"])


@pytest.mark.parametrize(
    ("game", "variants", "sizes"),
    [
        ("snap", [], [2, 3, 4, 5, 6]),
        ("snap", ["two-decks"], [2, 3, 4, 5, 6, 7, 8]),
        ("snap", ["two-decks", "animals"], [2, 3, 4, 5, 6]),
        ("snitchems", ["partners"], [4]),
    ],
)
def test_the_variants_decide_the_table_sizes(game, variants, sizes):
    assert Client()("sizes", game=game, variants=variants)["sizes"] == sizes


def test_an_option_with_no_default_is_asked_for_and_a_broken_variant_says_so():
    broken, stakes = sorted(
        Client()("offer", game="twins")["variants"], key=lambda one: one["name"]
    )
    assert "is broken" in broken["about"]
    assert stakes["options"] == {"pence": None, "coin": "penny"}
    assert "pence" in Client()("sizes", game="twins", variants=["stakes"])["problem"]["message"]


def test_a_download_opens_as_the_same_game_with_the_same_seats():
    client, other = Client(), Client()
    client.new("snitchems", ["greedy", None], 11)
    client.advance()
    other.open(client("save")["text"].encode())
    assert (other.record(), other.game["bots"]) == (client.record(), ["greedy", None])
    assert other.scene["zones"] == client.scene["zones"]


@pytest.mark.parametrize("tags", [{}, {"bots": "none, just the family"}])
def test_a_record_that_seats_nobody_shows_no_hand_and_waits(tags):
    client, record = Client(), records.Record("snitchems", seed=11, tags=tags)
    client.open(records.dumps(record).encode())
    for request in ({"verb": "follow", "token": client.token}, {"verb": "resume"}):
        client(**request)  # as after a reload, and after Play
        assert (client.game["bots"], client.game["running"], client.wait()) == (None, False, {})
        assert client.zone("hands[0]")["cards"] == []
    client("reseat", bots=["random", None])
    assert len(client.zone("hands[1]")["cards"]) == 3
    assert client.record() == record


def test_a_file_that_is_not_unicode_is_refused_with_the_cause():
    assert "UTF-8" in Client().open(RECORD + b'\nnames = ["Zo\xeb", "Ben"]')["problem"]["message"]


def test_a_link_holds_the_game_its_bots_and_the_place_on_show(client):
    client.advance()
    client("seek", to=1)
    other = Client()
    other("follow", token=client.token)
    assert other.scene == client.scene
    assert (other.game["at"], other.game["length"], other.token) == (1, 2, client.token)


def test_a_puzzle_keeps_its_start_and_its_tags_in_a_link():
    start = find_game("snitchems").position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    client, record = Client(), records.Record("snitchems", start=start, tags={"event": "Yule"})
    client.open(records.dumps(record).encode())
    assert links.unpack(client.token).record == record
    assert client("rematch", seed="1")["game"]["length"] == 0


def test_a_link_of_version_1_still_opens():
    client = Client()
    client("follow", token="1.eJzLSCxKUdDlSk_MTVWwVVAqzkssUOIqTk1NAfIMuRKTSzLz84qB7OhYAA3MDI0")
    assert client.record() == records.loads(RECORD)
    assert client.game["bots"] == ["hard", None]


def test_the_next_game_passes_the_deal(client):
    client("rematch", seed="11")
    record = client.record()
    assert (record.dealer, record.actions, record.names[0]) == (0, (), "<b>Zoë</b>")


def assert_refused(client, request, cause):
    before = client.record()
    assert cause in request()["problem"]["message"]
    assert client.record() == before
    assert client.wait()["game"]["length"] == 2


@pytest.mark.parametrize(
    ("game", "bots", "variants", "cause"),
    [
        ("snap", [None, None], ["slap", "grab"], "conflict"),
        ("snap", [None, None], [{"name": "tie", "within_ms": 0.5}], "whole number"),
        ("snap", [None, "greedy"], [], "unknown"),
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
        (RECORD[:-1] + b'"0: snap",' * (MAX_ACTIONS + 1) + b"]", "30,000 actions"),
    ],
    ids=["empty", "junk", "illegal", "large", "long"],
)
def test_a_bad_record_is_refused(client, data, cause):
    assert_refused(client, lambda: client.open(data), cause)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("", "this version"),
        ("3.abc", "this version"),
        ("1.é%", "damaged"),
        (token(b"- -\n" + RECORD)[:-8], "cut off"),
        (token(b" " * (3 * MAX_BYTES)), "limit of 1,000,000 bytes"),
        (token(b"- - -\n" + RECORD), "2 seats, not 3"),
        (token(b"- \xff\n" + RECORD), "unknown"),
        (token(b"[" * 100_000, 2), "damaged"),
        (token2(at="3"), "damaged"),
        (token2(bots=[None, 7]), "bot"),
        (token2(bots=[None, ""]), "unknown"),
        (token2(actions=[{}]), "action 1"),
        (token2(actions=["0: flip"] * 2), "is refused"),
        (token2(setup='game = "whist"\nactions = []'), "unknown game"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_is_refused(client, link, cause):
    assert_refused(client, lambda: client("follow", token=link), cause)
