"""`cardrules serve`, as a process."""

import errno
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from subprocess import PIPE

import pytest

from cardrules import host, snap
from cardrules._cli import serve as command
from cardrules._cli.main import main
from cardrules.host import _room
from tests.host.driving import check_schema, flipped

CARDRULES = [sys.executable, "-m", "cardrules"]
SERVE = [*CARDRULES, "serve"]
BUFFERED = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}


def line(kind, **fields):
    return json.dumps({"type": f"room.{kind}", "table": "t", **fields}).encode()


def race(window_ms):
    saved = host.save(flipped("7H 7C", window_ms=window_ms).table)
    shout = json.loads(host.dumps(host.Act(2, snap.Call(1, "snap"), at_ms=300)))
    return [line("resume", saved=saved, keep_clock=False), line("receive", seat=1, message=shout)]


def serve(lines, *options):
    done = subprocess.run(
        [*SERVE, *options], input=b"\n".join(lines), capture_output=True, env=BUFFERED
    )
    assert (done.returncode, done.stderr) == (0, b"")
    answers = list(map(json.loads, done.stdout.splitlines()))
    for answer in answers:
        check_schema(answer)
    return answers


def test_each_bad_line_gets_one_error_and_the_process_goes_on():
    limit = host.Room.MAX_LINE
    bad = {
        b"junk": "not JSON",
        b"": "empty",
        b'"\xff"': "not JSON",
        b"\x00\x00\x00": "not JSON",
        b"[1]": "expected an object",
        b"9" * 5_000: "too many digits",
        b"[" * 100_000: "nested deeper",
        b"x" * (limit + 1): "longer than the limit",
        b"y" * (2 * limit + 2): "longer than the limit",
        line("opne"): "Did you mean 'room.open'",
        line("open", game=7): "game: expected a text",
        line("save"): "no table",
    }
    longest = line("open", game="snap").ljust(limit)
    answers = serve([*bad, longest, line("save") + b"\r"])
    assert [answer["line"] for answer in answers] == list(range(1, len(bad) + 3))
    for answer, cause in zip(answers, bad.values(), strict=False):
        assert answer["type"] == "room.error" and cause in answer["message"]
    assert [answer["type"] for answer in answers[-2:]] == ["room.mail", "room.saved"]


def test_a_saved_table_keeps_unix_time():
    table = host.new("snitchems", timing=host.Timing(turn_ms=600_000))
    saved = host.save(host.tick(table, now_ms=time.time() * 1000 - 700_000).table)
    join = line("receive", seat=0, message={"type": "host.join"})
    for keys, position in [({}, 1), ({"keep_clock": False}, 0)]:
        [mail] = serve([line("resume", saved=saved, **keys), join])[-1]["mail"]
        assert mail["message"]["position"] == position


def test_the_end_of_input_closes_an_open_window():
    assert serve(race(5_000))[-1]["mail"][0]["message"]["result"] == "won"


@pytest.mark.parametrize("ending", ["closed output", "interrupt"])
def test_a_deadline_comes_unasked_and_the_process_ends_quietly_with_its_input_open(ending):
    if ending == "interrupt" and os.name == "nt":
        pytest.skip("Windows cannot send SIGINT")
    with subprocess.Popen(
        SERVE,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        bufsize=0,
        env=BUFFERED,
        # A shell starts a background job with SIGINT ignored, and children inherit that.
        preexec_fn=None
        if os.name == "nt"
        else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        server.stdin.write(b"\n".join([*race(20), b""]))
        answers = [json.loads(server.stdout.readline()) for _ in range(3)]
        assert [answer["line"] for answer in answers] == [1, 2, None]
        assert answers[2]["mail"][0]["message"]["result"] == "won"
        if ending == "interrupt":
            server.send_signal(signal.SIGINT)
        else:
            server.stdout.close()
            server.stdin.write(b"junk\n")
        assert server.wait(60) == (130 if ending == "interrupt" else 0)
        assert server.stderr.read() == b""


def test_templates_are_served_and_a_client_may_name_the_format(tmp_path, capsys):
    words = tmp_path / "fr.json"
    words.write_text('{"host.resigns": "{seat:Name} abandonne déjà."}', "utf-8-sig")
    resign = line("receive", seat=0, message=host.dumps(host.Resign(0)))
    lines = [line("open", game="snitchems", names=["Zoë", "Ben"]), resign]
    update = serve(lines, "--stdio", "--format", "2", "--templates", words)[1]["mail"][0]["message"]
    assert (update["status"], update["story"][0]) == ("resigned", "Zoë abandonne déjà.")
    words.write_text('{"host.resigns": 7}')
    assert main(["serve", "--templates", str(words)]) == 2
    assert "expected a text" in capsys.readouterr().err


@pytest.fixture
def pipe(monkeypatch):
    """The end of standard input that a test writes to."""
    read_end, write_end = os.pipe()
    others = set(threading.enumerate())
    with open(read_end) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        with open(write_end, "wb", buffering=0) as stream:
            yield stream
        # A reader that outlived the descriptor would read from whatever takes its number next.
        for reader in set(threading.enumerate()) - others:
            reader.join(60)
            assert not reader.is_alive()


def test_a_shout_that_waits_behind_slow_lines_is_timed_by_its_arrival(pipe, monkeypatch, capsys):
    """The clock is the test's: the quicker shout arrives at 103, and is not read until 5,000."""
    clock, stamped = [0], threading.Semaphore(0)
    put, feed = command._Inbox._put, host.Room.feed
    quicker = line(
        "receive", seat=0, message=host.dumps(host.Act(2, snap.Call(0, "snap"), at_ms=9))
    )

    def noted_put(*arguments):
        put(*arguments)
        stamped.release()

    def slow_feed(room, text, now_ms):
        if text == line("save") and not pipe.closed:
            clock[0] = 103
            pipe.write(b"\n".join([*[line("save")] * 3, quicker, b""]))
            pipe.close()
            assert all(stamped.acquire(timeout=60) for _ in range(8))
            clock[0] = 5_000
        return feed(room, text, now_ms=now_ms)

    monkeypatch.setattr(command, "_now", lambda: clock[0])
    monkeypatch.setattr(command._Inbox, "_put", noted_put)
    monkeypatch.setattr(host.Room, "feed", slow_feed)
    pipe.write(b"\n".join([*race(500), line("save"), b""]))
    assert main(["serve"]) == 0
    mail = json.loads(capsys.readouterr().out.splitlines()[-1])["mail"]
    assert [entry["message"]["result"] for entry in mail[:2]] == ["won", "late"]


def test_a_bots_thinking_changes_no_race_at_another_table(pipe, monkeypatch):
    """The bot is held in mid-thought until the race has been judged."""
    judged, think, results = threading.Event(), _room.think, []
    others = [
        line("receive", seat=seat, message=host.Act(2, "snap", at_ms=at_ms).to_dict())
        for seat, at_ms in [(2, 400), (0, 200)]
    ]

    def slowly(table):
        pipe.write(b"\n".join([*race(5_000), *others, b""]))
        results.append("after the race" if judged.wait(60) else "before the race")
        pipe.close()
        return think(table)

    def write(lines):
        told = [mail["message"] for text in lines for mail in json.loads(text)["mail"]]
        if found := [one["result"] for one in told if "result" in one]:
            results.append(found)
            judged.set()

    monkeypatch.setattr(_room, "think", slowly)
    monkeypatch.setattr(command, "_write", write)
    slow = {"game": "snitchems", "bots": {0: "greedy", 1: "greedy"}, "timing": {"pause_ms": 500}}
    pipe.write(line("open", table="slow", **slow) + b"\n")
    assert main(["serve"]) == 0
    assert results == [["won", "late", "late"], "after the race"]


def test_a_pipe_closed_as_on_windows_ends_it_quietly(pipe, monkeypatch, capsys):
    def closed(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(command, "print", closed, raising=False)
    pipe.write(b"junk\n")
    pipe.close()
    assert (main(["serve"]), capsys.readouterr().err) == (0, "")


@pytest.mark.slow
def test_the_node_client_plays_both_games():
    client = Path(__file__).parents[2] / "docs/examples/node_client/play.mjs"
    done = subprocess.run(["node", client, *CARDRULES], capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    endings = [line.split(":")[0] for line in done.stdout.splitlines() if "Cards: Anna" in line]
    assert sorted(endings) == ["snap", "snitchems"]
    assert "Robot plays " in done.stdout and 'Anna calls "snap"' in done.stdout
    assert "snitchems: Anna's hand: " in done.stdout
