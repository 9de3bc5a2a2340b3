import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import BrokenExecutor
from itertools import count

import pytest
from house_rules.partners import Partners
from house_rules.two_decks import TwoDecks

from cardrules import host, simulate
from cardrules._cli import simulate as command
from cardrules._cli.main import main
from cardrules.simulate._workers import _batch

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and signals")
WITHOUT_RICH = (
    "import signal, sys; sys.modules['rich'] = None\n"
    "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    "from cardrules._cli.main import main; sys.exit(main())"
)


@pytest.fixture
def run(capsys):
    def run(line, status=0):
        assert main(["simulate", "--workers", "1", *line.split()]) == status
        return capsys.readouterr()

    return run


def test_json_is_the_functions_summary(run):
    data = json.loads(run("snitchems --bots greedy,random --games 20 --seed 1 --json").out)
    summary = simulate.run("snitchems", ["greedy", "random"], games=20, seed=1, workers=1)
    assert data == summary.to_mapping() | {"interrupted": False, "versus": []}
    assert data["games"] == sum(data["wins"]) + data["draws"] == 20


def test_csv_has_the_figures_of_the_json(run):
    line = "snap --players 3 --games 6 --variants slap --versus one-pile tie:within_ms=50"
    rows = list(csv.DictReader(io.StringIO(run(f"{line} --csv").out)))
    first = json.loads(run(f"{line} --json").out)
    data = {"one-pile slap": first, "one-pile tie:within_ms=50": first["versus"][0]}
    assert len(rows) == 2 * (2 * 3 * 3 + 4)
    for row in rows:
        holder = data[row["variants"]]
        if row["by"]:
            holder = holder[f"by_{row['by']}"][int(row["index"])]
        assert holder[row["measure"]] == {key: float(row[key]) for key in ("value", "low", "high")}
        if row["measure"] == "win_rate":
            assert int(row["count"]) == holder["wins"]


def test_the_table_gives_bots_places_and_lengths(run):
    out = run("snap --bots easy,hard --games 10 --seed x --variants animals --versus").out
    summary = simulate.run("snap", ["easy", "hard"], variants=["animals"], games=10, seed="x")
    assert out.startswith("snap, animals owners: 10 games, seed x\n")
    assert "\nsnap, standard rules: 10 games" in out
    assert re.search(rf"\nhard +{summary.wins[1]} +{summary.by_bot[1].win_rate.value:.1%} \(", out)
    assert re.search(rf"\ndealer +{summary.by_place[1].wins} ", out)
    assert f"median {summary.length_percentile(50)}," in out
    assert "\nstalemates" in out and "apped" not in out


def test_the_flags_time_the_races(run):
    data = json.loads(run("snap --games 2 --window-ms 0 --react-ms 600 --pause-ms 9 --json").out)
    timing = host.Timing(window_ms=0, react_ms=600)
    summary = simulate.run("snap", ["medium"] * 2, games=2, timing=timing, pause_ms=9)
    assert data == summary.to_mapping() | {"interrupted": False, "versus": []}
    assert summary.length != simulate.run("snap", ["medium"] * 2, games=2).length


def test_sides_and_scores_are_shown(capsys):
    summary = simulate.run("snitchems", ["greedy"] * 4, variants=[Partners()], games=40, workers=1)
    command.print_tables([summary])
    out, score = capsys.readouterr().out, summary.by_place[0].score
    assert "\nSides: first and third; second and dealer. " in out and "stalemates" not in out
    assert re.search(rf"cards +score\nfirst .* {score.value:.1f} \({score.low:.1f}-[\d.]+\)\n", out)
    command.print_csv([summary])
    assert f",score,place,0,first,,{score.value},{score.low}," in capsys.readouterr().out


def test_every_place_at_a_large_table_has_a_name(capsys):
    command.print_tables([simulate.run("snap", ["hard"] * 8, variants=[TwoDecks()], games=1)])
    assert re.search(r"\nseventh .*\ndealer ", capsys.readouterr().out)


def test_a_worker_that_dies_leaves_the_results_so_far(run, monkeypatch):
    def dying(plan, deals):
        if deals.start:
            raise BrokenExecutor
        return _batch(plan, deals)

    first = json.loads(run("snitchems --games 2 --json").out)
    monkeypatch.setattr("cardrules.simulate._workers._batch", dying)
    out, err = run("snitchems --json", status=2)
    assert json.loads(out) == first | {"interrupted": True}
    assert err == "cardrules: a worker process died after 2 of 1,000 games\n"


def test_capped_games_are_reported_as_such(run):
    out = run("snap --games 4 --max-steps 10").out
    assert re.search(r"\ncapped +4 +100.0%", out) and "step cap of 10" in out
    data = json.loads(run("snap --games 4 --max-steps 10 --json").out)
    assert (data["capped"], data["wins"], data["draws"]) == (4, [0, 0], 0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("snitchems --bots serch,greedy", "unknown snitchems bot 'serch'. Did you mean 'search'?"),
        ("snap --bots greedy,easy", "Known: easy, hard, medium"),
        ("snitchems --bots search", "give one bot for each player"),
        ("snitchems --bots ,", "no bots given"),
        ("snap --bots easy,easy --players 3", "3 players need 3 bots, but --bots names 2"),
        ("snap --players 99999999999", "2 to 6 players"),
        ("snap --versus slap,grab", "conflict"),
        ("snap --games 0", "games must be"),
        ("snap --workers 0", "workers must be"),
        ("snap --max-steps 0", "max_steps must be"),
        ("snap --window-ms 99999", "window_ms"),
        ("snap --pause-ms -1", "pause_ms must be"),
        ("poker", "unknown game"),
    ],
)
def test_bad_input_gets_one_line(run, line, message):
    out, err = run(line, status=2)
    assert out == "" and message in err and err.count("\n") == 1


def test_a_seed_stays_text(run):
    assert "seed \\x1b[2J\n" in run("snitchems --games 1 --seed \x1b[2J").out
    assert json.loads(run("snitchems --games 1 --seed 007 --json").out)["seed"] == "007"


def test_without_a_terminal_progress_is_a_line_now_and_then(run, monkeypatch):
    monkeypatch.setattr(command, "monotonic", count(0, 4).__next__)
    out, err = run("snitchems --games 4 --json")
    assert err == "2 of 4 games, 0:00:08 left\n" and json.loads(out)["games"] == 4


@pytest.mark.parametrize("form", ["", "--csv", "--json"])
def test_an_interrupt_before_the_first_result_prints_no_figures(run, monkeypatch, form):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("cardrules.simulate._workers._batch", interrupt)
    out, err = run(f"snap {form}", status=130)
    assert "snap" in out and "nan" not in out.lower()
    assert err == "cardrules: interrupted after 0 of 1,000 games\n"


def under_way(workers):
    """Start a long simulation with a terminal for stderr, and wait until it has some results."""
    ours, theirs = os.openpty()
    arguments = f"simulate snitchems --games 100000000 --workers {workers} --json".split()
    process = subprocess.Popen(
        [sys.executable, "-c", WITHOUT_RICH, *arguments],
        stdout=subprocess.PIPE,
        stderr=theirs,
        start_new_session=True,
    )
    os.close(theirs)
    shown = b""
    while not re.search(rb"\r\[ +\] [1-9][\d,]* of 100,000,000 games", shown):
        shown += os.read(ours, 1024)
    return process, ours


def rest_of(terminal):
    with open(terminal, "rb", buffering=0) as file:
        shown = b""
        try:
            while more := file.read(1024):
                shown += more
        except OSError:  # how Linux says that the other end is closed
            pass
    return shown.decode()


@posix_only
@pytest.mark.parametrize(
    ("workers", "whole_group"),
    [(2, True), *(pytest.param(n, False, marks=pytest.mark.slow) for n in (1, 2))],
)
def test_an_interrupt_prints_the_results_so_far(workers, whole_group):
    process, terminal = under_way(workers)
    (os.killpg if whole_group else os.kill)(process.pid, signal.SIGINT)
    data = json.loads(process.communicate(timeout=60)[0])
    assert process.returncode == 130
    so_far = simulate.run("snitchems", ["greedy"] * 2, games=data["games"], workers=1)
    assert data == so_far.to_mapping() | {"interrupted": True, "versus": []}
    shown = rest_of(terminal)
    assert "Traceback" not in shown
    assert shown.endswith(
        f" \rcardrules: interrupted after {so_far.games:,} of 100,000,000 games\r\n"
    )


@posix_only
@pytest.mark.slow
def test_workers_do_not_outlive_a_killed_command():
    process, terminal = under_way(2)
    process.kill()
    assert process.communicate(timeout=60)[0] == b""  # each worker holds the pipe open
    os.close(terminal)
