import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import attrs
import pytest
from house_rules.irish import Irish
from house_rules.partners import Partners
from more_games import scopa

from cardrules import DECK, analysis, bots, host, records, snap, snitchems
from cardrules._cli.main import main
from cardrules._cli.story import story
from cardrules._core import registry as games

GAMES = Path(__file__).parents[1] / "games"
FRIENDS, ILLEGAL = GAMES / "snap-three-friends.toml", GAMES / "snitchems-must-capture.toml"


@pytest.fixture
def replay(capsys):
    def run(path, *options):
        status = main(["replay", str(path), *options])
        return status, *capsys.readouterr()

    return run


def in_a_process(path, *, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **variables):
    """Output is buffered, as it is for a user, unless the variables say otherwise."""
    command = [sys.executable, "-m", "cardrules", "replay", path]
    environment = os.environ | {"PYTHONUNBUFFERED": ""} | variables
    return subprocess.run(command, stdout=stdout, stderr=stderr, env=environment)


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.toml")), ids=lambda path: path.stem)
def test_a_record_gives_the_result_in_its_comment(replay, path):
    [expected] = re.findall("# Expected: (.*)", path.read_text("utf-8"))
    status, out, err = replay(path, "--json")
    if refused := re.fullmatch(r"(action \d+) is refused by (\S+)", expected):
        assert (status, out) == (1, "")
        assert f"{refused[1]} " in err and refused[2] in err
    else:
        assert (status, err) == (0, "")
        assert json.loads(out).items() >= tomllib.loads(f"it = {{{expected}}}")["it"].items()
        numbers = re.findall(r"^ *(\d+)\. ", replay(path)[1], re.MULTILINE)
        assert list(map(int, numbers)) == list(range(1, len(records.read(path).actions) + 1))


def test_a_game_is_told_move_by_move_by_name(replay):
    status, out, err = replay(FRIENDS)
    assert (status, err) == (0, "")
    assert "Carla deals" in out
    assert "8. Ben flips 9H." in out
    assert '9. Anna calls "snap" and wins 5 cards.' in out
    assert "not over" in out.splitlines()[-1]


def test_a_finished_game_ends_with_who_went_out_and_who_won(replay):
    out = replay(GAMES / "snap-one-pile.toml")[1]
    assert "Seat 1 is out." in out
    assert out.splitlines()[-1].startswith("Seat 3 wins.")


def test_the_story_stops_at_an_illegal_action(replay, tmp_path):
    record = records.Record("snap", deck=DECK, actions=["1: flip", "1: flip", "0: flip"])
    records.write(record, path := tmp_path / "game.toml")
    status, out, err = replay(path)
    assert status == 1
    assert out.splitlines()[-1].endswith("1. Seat 1 flips AC.")
    assert "action 2 " in err and "snap.turn" in err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("players = 3", "players = 7", "2 to 6 players"),
        ("dealer = 2", "dealer = true", "dealer must be a seat"),
        ("dealer = 2", "deeler = 2", "Did you mean 'dealer'"),
        ("dealer = 2", "format = 99", "format 1, not 99"),
        ("dealer = 2", 'variants = ["slapp"]', "Did you mean 'slap'"),
        ("dealer = 2", 'variants = ["slap", "animals"]', "conflict"),
        ("7D QC", "QC QC", "repeated: QC; missing: 7D"),
        ('"0: snap"', '"0: AS takes 7H"', "action 9"),
        ("\n]", "", "cut off"),
        (FRIENDS.read_text("utf-8"), "", "empty"),
    ],
    ids=lambda text: text[:24],
)
@pytest.mark.parametrize("options", [[], ["--json"]], ids=["story", "json"])
def test_a_bad_file_gets_one_line_and_status_2(replay, tmp_path, old, new, cause, options):
    text = FRIENDS.read_text("utf-8").replace(old, new)
    (path := tmp_path / "game.toml").write_text(text)
    status, out, err = replay(path, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert str(path) in err and cause in err
    assert (path.read_text(), list(tmp_path.iterdir())) == (text, [path])


def test_a_file_that_is_not_unicode_is_refused_until_its_encoding_is_named(replay, tmp_path):
    text = FRIENDS.read_text("utf-8").replace("Carla", "Вера")
    (path := tmp_path / "game.toml").write_bytes(text.encode("cp1251"))
    status, out, err = replay(path)
    assert (status, out, err.count("\n")) == (2, "", 1) and "--encoding" in err
    status, out, err = replay(path, "--encoding", "cp1251")
    assert (status, err) == (0, "") and "Вера deals" in out


def test_tags_head_the_story(replay, tmp_path):
    record = records.Record("snap", seed=7, tags={"event": "Final\x1b", "place": "Bath"})
    records.write(record, path := tmp_path / "game.toml")
    assert replay(path)[1].splitlines()[:2] == ["event: Final\\x1b", "place: Bath"]
    assert json.loads(replay(path, "--json")[1])["tags"] == record.tags


def test_a_start_is_shown_whole(replay, tmp_path):
    start = snitchems.position(hands=["AS", "6H"], table="7H 8D", stock="", last_capturer=1, turn=0)
    record = records.Record(snitchems, start=start, names=["Anna", "Ben"])
    records.write(record, path := tmp_path / "puzzle.toml")
    assert [line.strip() for line in replay(path)[1].splitlines()[:-1]] == [
        "Snitch'ems for 2, from a made-up position. Ben dealt.",
        "Anna holds AS.",
        "Ben holds 6H.",
        f"Captured, Ben: {start.captured[1]}.",
        "Table: 7H 8D.",
    ]


def test_variants_tell_it_their_way():
    actions = ["1: flip", "0: flip", "1: snap"]
    lines = list(story(records.Record(snap, deck=DECK, variants=[Irish()], actions=actions)))
    assert lines[2:4] == [
        "   2. Seat 0 flips AD. Spoken: 2.",
        "   3. Seat 1 is slowest, and picks up 2 cards.",
    ]


def test_sides_are_told_and_win_together(replay, monkeypatch):
    setup = {"players": 4, "variants": [Partners()], "seed": 1}
    state, actions = snitchems.new(**setup), []
    for _ in range(48):
        actions.append(snitchems.legal_actions(state)[0])
        state = snitchems.apply(state, actions[-1])
    record = records.Record(snitchems, names=list("ABCD"), actions=actions, **setup)
    monkeypatch.setattr(records, "read", lambda path, encoding: record)
    first, *_, last = replay("game.toml")[1].splitlines()
    assert first.endswith("A and C play together. B and D play together.")
    assert re.match("(A and C|B and D) win together", last)
    assert json.loads(replay("game.toml", "--json")[1])["sides"] == [[0, 2], [1, 3]]


def test_a_strangers_game_is_told_with_every_deal_and_its_scores(monkeypatch):
    monkeypatch.setitem(games._loaded, "scopa", scopa.DEFINITION)
    state, actions = scopa.GAME.new(seed=1), []
    for _ in range(36):
        actions.append(scopa.GAME.legal_actions(state)[0])
        state = scopa.GAME.apply(state, actions[-1])
    first, *lines, last = story(records.Record(scopa.GAME, seed=1, actions=actions))
    assert first == "Scopa for 2, seed 1. Seat 0 deals."
    assert sum(" holds " in line for line in lines) == 6
    assert last.endswith("Scores: Seat 0 has {}, Seat 1 has {}.".format(*scopa.GAME.scores(state)))


def test_a_file_that_will_not_open_gets_one_line_and_status_2(replay, tmp_path):
    for path in (tmp_path / "missing.toml", tmp_path, tmp_path / "a\x1b[2J\nb"):
        status, out, err = replay(path)
        assert (status, out) == (2, "")
        assert str(tmp_path) in err and err[:-1].isprintable()


def test_names_and_seeds_reach_the_terminal_without_control_codes(replay, tmp_path):
    names = ["\x1b]0;title\x07Ann\r\n\x9b2J", "\u202eBen\u2028\x00\x7f\b"]
    record = records.Record("snitchems", seed="\x1b[31m", names=names)
    records.write(record, path := tmp_path / "game.toml")
    status, out, _ = replay(path)
    assert status == 0
    assert out.count("\n") == 3 and out.replace("\n", "").isprintable()
    assert "Ann" in out and "Ben" in out


def test_output_survives_a_console_that_is_not_utf_8(tmp_path):
    record = records.Record(
        "snap", deck=DECK, names=["Zoë", "猫"], actions=["1: flip", "0: calls 猫"]
    )
    records.write(record, path := tmp_path / "game.toml")
    done = in_a_process(path, stderr=subprocess.STDOUT, PYTHONIOENCODING="cp1252")
    first, flip, refusal = done.stdout.decode("cp1252").splitlines()  # the refusal comes last
    assert done.returncode == 1
    assert "Zoë deals" in first and "flips AC" in flip and "snap.call" in refusal


@pytest.mark.parametrize(
    ("path", "unbuffered", "status"), [(FRIENDS, "", 0), (ILLEGAL, "", 1), (ILLEGAL, "1", 1)]
)
def test_a_closed_pipe_changes_neither_the_status_nor_the_message(path, unbuffered, status):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        done = in_a_process(path, stdout=closed, PYTHONUNBUFFERED=unbuffered)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, status)


def test_the_status_survives_when_the_message_goes_to_a_closed_pipe(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        assert in_a_process(tmp_path / "missing.toml", stdout=closed, stderr=closed).returncode == 2


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_cannot_be_written_gets_one_line_and_status_2():
    with open("/dev/full", "wb") as full:
        done = in_a_process(FRIENDS, stdout=full)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


@pytest.mark.parametrize(
    ("leavers", "winners", "ending"),
    [
        ([1], [], "Ben resigns.\nThe game is not over: Anna is next."),
        ([1, 0], [2], "Ben resigns. Anna resigns.\nCy wins."),
    ],
)
def test_a_resigned_game_ends_as_it_did_at_the_host(replay, tmp_path, leavers, winners, ending):
    table = host.new("snitchems", names=["Anna", "Ben", "Cy"], dealer=2, seed=1)
    for seat in leavers:
        table = host.receive(table, seat, host.Resign(0), now_ms=0).table
    records.write(host.to_record(table), path := tmp_path / "game.toml")
    assert ending in replay(path)[1]
    result = json.loads(replay(path, "--json")[1])
    assert (result["over"], result["winners"]) == (bool(winners), winners)


@pytest.mark.parametrize("players", [2, 3])
def test_a_seat_that_resigned_is_not_credited_with_the_win(replay, tmp_path, players):
    record = bots.play_game("snitchems", ["greedy"] + ["random"] * (players - 1), seed=1)
    [winner] = snitchems.outcome(records.replay(record)).winners
    records.write(attrs.evolve(record, resigned=[winner]), path := tmp_path / "game.toml")
    result = json.loads(replay(path, "--json")[1])
    assert result["resigned"] == [winner] and result["winners"] and winner not in result["winners"]
    assert f"Seat {winner} wins" not in replay(path)[1]


def test_a_review_is_told_by_name_and_a_race_is_refused_with_the_reason(replay, tmp_path):
    start = snitchems.position(hands=["AS KD", "6H QS"], table="7H 8D", stock="", turn=0)
    record = records.Record(
        snitchems, start=start, names=["Anna", "Ben"], actions=["0: AS takes 7H"]
    )
    records.write(record, path := tmp_path / "game.toml")
    assert replay(path, "--review") == (0, f"{analysis.review(record)}\n", "")
    status, out, err = replay(FRIENDS, "--review")
    assert (status, out) == (2, "") and "race" in err
