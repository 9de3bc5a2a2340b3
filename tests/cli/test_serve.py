"""`cardrules serve --stdio`, as a process."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from cardrules import host, snap
from tests.host.driving import check_schema, flipped

CARDRULES = [sys.executable, "-m", "cardrules"]
SERVE = [*CARDRULES, "serve", "--stdio"]
BUFFERED = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}


def line(kind, **fields):
    return json.dumps({"format": 1, "type": f"room.{kind}", "table": "t", **fields}).encode()


def race(window_ms):
    saved = host.save(flipped("7H 7C", window_ms=window_ms).table)
    shout = json.loads(host.dumps(host.Act(2, snap.Call(1, "snap"), at_ms=300)))
    return [line("resume", saved=saved), line("receive", seat=1, message=shout)]


def serve(lines):
    done = subprocess.run(SERVE, input=b"\n".join(lines), capture_output=True, env=BUFFERED)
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


@pytest.mark.slow
def test_the_node_client_plays_both_games():
    client = Path(__file__).parents[2] / "docs/examples/node_client/play.mjs"
    done = subprocess.run(["node", client, *CARDRULES], capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    endings = [line.split(":")[0] for line in done.stdout.splitlines() if "Cards: Anna" in line]
    assert sorted(endings) == ["snap", "snitchems"]
    assert " takes " in done.stdout and 'calls "snap" and wins' in done.stdout
