"""The bridge during a game: the host's table, moving back and forth, hints and reviews."""

import json
import re
from pathlib import Path

import pytest

from cardrules import analysis, bots, find_definition, records
from docs.playground.bridge import links
from tests.playground.client import Client


@pytest.fixture
def client():
    """Anna is to play, with AS 7S 8S. On the table are 3S 6D 10H QD."""
    client = Client()
    client.new("snitchems", [None, "greedy"], 11)
    return client


def play(client, moves):
    replies = [client.advance() for _ in range(moves) if not client.game["over"]]
    return client.actions(), replies


def cards_named(reply):
    text = json.dumps(reply | {"token": ""}, ensure_ascii=False)
    return set(re.findall(r"\w+", text.translate(str.maketrans("♣♦♥♠", "CDHS"))))


def test_the_bridge_is_small():
    folder = Path(links.__file__).parent
    assert sum(len(path.read_bytes().splitlines()) for path in folder.glob("*.py")) < 541


@pytest.mark.parametrize("seating", [[None, "random"], ["random", "random", None], ["random"] * 4])
@pytest.mark.parametrize("game", ["snitchems", "scopa"])
def test_a_whole_game_names_no_card_that_the_viewer_may_not_know(game, seating):
    client = Client()
    replies = [client.new(game, seating, 3), *play(client, 60)[1]]
    viewer = seating.index(None) if None in seating else None
    for count, state in enumerate(client.record().positions()):
        hidden = [*state.stock]
        hidden += [card for seat, hand in enumerate(state.hands) if seat != viewer for card in hand]
        for reply in (replies[count], client("seek", to=count)):
            reply["mail"][0]["message"]["scene"]["attempts"] = None
            named = cards_named(reply)
            assert named >= set(map(str, state.table))
            assert not named & set(map(str, hidden))
    assert client.game["finished"] and not client.game["running"] and client.scene["result"]


def test_a_message_for_an_earlier_table_is_dropped(client):
    table, act = client.game["table"], {"type": "host.act", "position": 0, "action": "7S takes 3S"}
    client.advance()
    client("undo")
    assert client("send", table=table, seat=0, message=act, now_ms=0) == {}
    assert client("tick", table=table, now_ms=10**6) == {}


def test_undo_goes_back_past_the_bots_reply_and_redo_brings_both_back(client):
    played, _ = play(client, 4)
    for verb, at in [("undo", 2), ("undo", 0), ("redo", 2), ("redo", 4), ("redo", 4)]:
        client(verb)
        assert (client.game["at"], client.game["length"]) == (at, 4)
        assert client.game["running"] and client.scene["actions"]
    assert client.actions() == played


@pytest.mark.parametrize(("verb", "given", "kept"), [("undo", {}, 2), ("seek", {"to": 1}, 4)])
def test_a_download_opens_at_the_position_that_was_on_the_table(client, verb, given, kept):
    played, _ = play(client, 4)
    client(verb, **given)
    other = Client()
    other.open(client("save")["text"].encode())
    assert other.scene["zones"] == client.scene["zones"]
    assert (other.actions(), other.record().tags) == (played[:kept], {})


@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_playing_on_as_recorded_keeps_the_rest_and_any_other_move_starts_a_copy(client, bot):
    client("reseat", bots=[None, bot])
    played, _ = play(client, 48)
    client("seek", to=5)
    assert (client.game["running"], client.wait()) == (False, {})
    client("resume")
    assert not client.wait()["copy"] and not client.act(played[6])["copy"]
    assert (client.game["at"], client.game["finished"], client.actions()) == (7, True, played)

    client("seek", to=0)
    client("resume")
    other = next(one["action"] for one in client.scene["actions"] if one["action"] != played[0])
    assert client.act(other)["copy"]
    assert (client.actions(), client.game["finished"]) == ([other], False)
    assert not client.wait()["copy"]


def test_a_game_that_was_resigned_can_be_stepped_through_and_played_on():
    record = records.Record("snitchems", seed=11, actions=["0: 7S takes 3S"], resigned=[1])
    client = Client()
    client.open(records.dumps(record).encode())
    client("reseat", bots=[None, "greedy"])
    assert client.game["over"] and client.scene["seats"][0]["won"]
    client("seek", to=0)
    assert not client.game["over"] and client.record() == record


def test_a_step_forward_moves_the_cards_and_tells_that_move_alone(client):
    _, (_, live) = play(client, 2)
    client("seek", to=1)
    stepped = client("step", by=1)["mail"][0]["message"]["scene"]
    assert stepped == live["mail"][0]["message"]["scene"]
    assert stepped["movements"] and stepped["story"][0].startswith("Ben ")


def test_a_race_waits_to_be_started_and_keeps_the_pace_chosen():
    client = Client()
    client.new("snap", [None, "easy"], 1)
    assert (client.game["running"], client.wait()) == (False, {})
    client("pace", pause_ms=300, auto_move=True)
    client("resume")
    assert [(client.wait()["game"]["at"], client.now) for _ in range(2)] == [(1, 300), (2, 600)]
    client("pace", pause_ms=900, auto_move=True)
    assert (client.wait()["game"]["at"], client.now) == (3, 1_500)


@pytest.mark.parametrize("variants", [[], ["slap"], ["grab"]])
def test_a_match_that_nobody_calls_is_covered_once_all_have_had_time(variants):
    client = Client()
    client.new("snap", [None, None], 19, variants)
    client("pace", pause_ms=100, auto_move=True)
    client("resume")
    times = [client.wait() and client.now for _ in range(4)]
    assert times == [100, 200, 200 + 1_650, 300 + 1_650]


def test_a_grab_waits_for_its_word():
    client = Client()
    client.new("snap", [None, None], 19, ["animals", "grab"])
    client("resume")
    for action in ("0: flip", "1: flip"):
        client.act(action)
    client.now += 400
    client.act("0: calls dog", at_ms=400, touch_ms=400)
    client.now += 500
    client.act("1: calls cat", at_ms=900, touch_ms=300)
    client.wait()
    assert client.actions()[2:] == ["1: calls cat"]


@pytest.mark.parametrize(("game", "players"), [("snitchems", 2), ("hearts", 4), ("cheat", 3)])
def test_a_hint_is_legal_gives_its_reason_and_names_no_hidden_card(game, players):
    client = Client()
    client.new(game, [None] * players, 11)
    seat = client.game["deciding"][0]
    hint, state = client("hint", seat=seat), records.replay(client.record())
    rules = find_definition(game).game
    assert hint["reason"] and not rules.why_illegal(state, rules.parse_action(hint["action"]))
    others = {str(card) for one in {*range(players)} - {seat} for card in state.hands[one]}
    assert not cards_named(hint) & others


def test_a_review_gives_the_course_and_each_turning_point_with_a_better_play(client):
    record = bots.play_game("snitchems", ["random", "greedy"], seed=7, names=["Anna", "Ben"])
    client.open(records.dumps(record).encode())
    client("reseat", bots=["random", None])
    review = client("review", token=client.token)
    final = analysis.solve(records.replay(record)).scores
    assert (review["name"], len(review["so_far"])) == ("Ben", 49)
    assert review["outlook"][-1] == review["so_far"][-1] == final[1] - final[0]
    assert client("review", token=client.token, rough=True)["so_far"] == review["so_far"]
    turning = [move for move in review["moves"] if move["turning"]]
    assert turning
    for move in turning:
        client("seek", to=move["number"] - 1, seat=move["seat"])
        assert move["better"].split()[1] in client.zone(f"hands[{move['seat']}]")["cards"]
        assert move["better"] != str(record.actions[move["number"] - 1]) and move["told"]
