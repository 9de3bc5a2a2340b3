"""Who sits where, and what is refused."""

import subprocess
import sys
from pathlib import Path

import pytest
from house_rules.partners import Partners

from cardrules import records
from cardrules._cli import play
from cardrules._cli.main import main
from tests.cli.play.sitting import Sitting, snap_record, written


@pytest.mark.parametrize(
    ("options", "names", "people"),
    [
        ("", "Player,greedy bot", 1),
        ("Snap --players 3", "Player,easy bot 1,easy bot 2", 1),
        ("snap --people 2", "Player 1,Player 2", 2),
        ("snap --names Anna,Ben --bots HARD,easy", "Anna,Ben,hard bot 1,easy bot 2", 2),
        ("--players 3 --bot search", "Player,search bot 1,search bot 2", 1),
        ("scopa", "Player,search bot", 1),
        ("ratscrew", "Player,easy bot", 1),
    ],
)
def test_the_seats_are_filled_and_come_back_on_resuming(options, names, people):
    for arguments in ([*options.split(), "--save", "game.toml"], ["--resume", "game.toml"]):
        client = Sitting.from_options(*arguments).client
        assert (",".join(client.table.names), client.people) == (names, tuple(range(people)))


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("", "hard bot,Ben,Carla"),
        ("--bots easy", "easy bot,Ben,Carla"),
        ("--people 1", "hard bot 1,Ben,easy bot 2"),
        ("--people 3", "Player 1,Ben,Carla"),
        ("--names X,Y", "hard bot,X,Y"),
    ],
)
def test_seats_can_change_hands_on_resuming(options, names):
    path = written(snap_record(names=["hard bot", "Ben", "Carla"]))
    assert (
        ",".join(Sitting.from_options("--resume", path, *options.split()).client.table.names)
        == names
    )


def test_the_table_is_the_smallest_that_the_rules_allow(monkeypatch):
    monkeypatch.setattr(play, "variant_specs", lambda given: [Partners()])
    game = Sitting.from_options("--names", "Anna,Ben")
    assert game.client.table.names == ("Anna", "Ben", "greedy bot 1", "greedy bot 2")
    assert "Anna and greedy bot 1 have 0" in game.screen()


def test_a_record_is_read_in_the_encoding_given():
    Path("old.toml").write_bytes(records.dumps(snap_record(names=["Вера", "Ben"])).encode("cp1251"))
    game = Sitting.from_options("--resume", "old.toml", "--encoding", "cp1251")
    assert game.client.table.names == ("Вера", "Ben")


def test_a_deal_is_secret_unless_a_seed_is_given():
    one, other = (Sitting.from_options() for _ in range(2))
    assert one.client.record.seed != other.client.record.seed
    assert one.client.record.seed[:8] not in one.screen()
    assert Sitting.from_options("--seed", 7).client.record.seed == "7"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("snip", "Did you mean 'snap'?"),
        ("--bots gredy", "Did you mean 'greedy'?"),
        ("snap --variants slap,grab", "not by both"),
        ("snap --players 7", "2 to 6 players, not 7"),
        ("--people 0", "room for 1 to 2 people, not 0"),
        ("--people 2 --names Anna", "--names gives 1, but the people number 2"),
        (
            "--players 4 --bots random,greedy",
            "--bots gives 2, but the seats left for bots number 3",
        ),
        ("--pace -1", "--pace is from 0 to 10000"),
        ("--encoding cp1251", "--encoding is for the file of --resume"),
        ("--resume missing.toml", "missing.toml: No such file"),
        ("--resume given.toml --seed 1", "--seed cannot go with --resume"),
        ("snitchems --resume given.toml", "holds a game of snap"),
        ("snap --save new.toml", "needs a terminal"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_cause(options, cause, capsys, tmp_path):
    written(snap_record())
    assert main(["play", *options.split()]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["given.toml"]


def test_a_person_cannot_take_a_bots_name(capsys):
    assert main(["play", "--names", "greedy bot"]) == 2
    assert "is a bot's name" in capsys.readouterr().err


def test_without_rich_and_termios_it_says_what_it_needs_and_other_commands_work():
    program = (
        "import sys; sys.modules.update(rich=None, filelock=None, termios=None)\n"
        "from cardrules._cli.main import main\n"
        "sys.exit(main(['variants']) or main(['play']))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 2 and "one-pile" in done.stdout
    assert "pip install 'cardrules[cli]'" in done.stderr
