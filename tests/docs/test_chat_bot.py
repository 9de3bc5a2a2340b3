"""The how-to's chat bot. Each message gets a new copy of the module, and a new connection."""

import runpy
import sqlite3
from contextlib import closing
from pathlib import Path

import attrs
import pytest
from more_games import scopa

import cardrules
from cardrules import host, records
from tests.host.driving import flipped

BOT = Path(__file__).parents[2] / "docs/examples/chat_bot.py"
CODE = compile(BOT.read_text("utf-8"), BOT, "exec")
START = 1_800_000_000_000


class Chat:
    def __init__(self, path, name="kitchen"):
        self.path, self.name, self.now, self.heard, self.moves = path, name, START, [], {}
        with closing(sqlite3.connect(path)) as db:
            db.executescript(runpy.run_path(str(BOT))["SCHEMA"])

    def call(self, function, *arguments):
        exec(CODE, bot := {})
        with closing(sqlite3.connect(self.path)) as db:
            db.execute("PRAGMA synchronous = OFF")
            return bot[function](db, *arguments, self.now)

    def say(self, user, text, at=None):
        self.now = self.now if at is None else START + at
        posts = self.call("hear", self.name, user, text)
        self.heard += [text for to, text in posts if to is None]
        for name in {to for to, text in posts if "Stock:" in text}:
            self.moves[name] = [text for to, text in posts if to == name and text[0] == "#"]
        return posts

    def wait(self, ms):
        self.now += ms
        return self.say(None, "") if self.name in self.call("due") else []

    def table(self):
        with closing(sqlite3.connect(self.path)) as db:
            parts = db.execute("SELECT number, text FROM parts WHERE chat = ?", [self.name])
            return host.resume(dict(parts))

    def set_table(self, table):
        with closing(sqlite3.connect(self.path)) as db, db:
            for part in host.save_parts(table).items():
                db.execute("REPLACE INTO parts VALUES (?, ?, ?)", [self.name, *part])


@pytest.fixture
def chat(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", bytes)  # fixes every deal
    return Chat(tmp_path / "chats.db")


@pytest.mark.parametrize("game", ["snap", "snitchems", "scopa"])
def test_a_whole_game_a_rematch_and_a_resignation(chat, game):
    cardrules.add_game(scopa.DEFINITION)
    chat.say("Zoë", f"deal {game} Zoë Ben")
    for _ in range(2_000):
        if (state := chat.table().state).turn is None:
            break
        if game == "snap" and cardrules.snap.matches(state):
            chat.say("Zoë", "snap")
            chat.wait(1_000)
        else:
            name = ("Zoë", "Ben")[state.turn]
            chat.say(name, chat.moves[name][0])
    table = chat.table()
    assert table.status == "over" and records.replay(host.to_record(table)) == table.state
    assert "Cards: Zoë has" in chat.heard[-1]
    assert not any("seat" in line.lower() for line in chat.heard)

    chat.say("Ben", "rematch")
    assert chat.table().state.dealer != table.state.dealer and any(chat.moves.values())
    chat.say("Zoë", "resign")
    assert chat.heard[-2] == "Zoë resigns." and chat.heard[-1].startswith("Ben wins.")
    chat.say("Zoë", "rematch")
    assert chat.table().status == "playing"
    assert "Ben wins." in chat.say("Carla", "look")[0][1]


@pytest.mark.parametrize("timer", [True, False])
def test_of_shouts_at_300_ms_30_s_and_60_s_the_first_wins(chat, timer):
    names = ["Anna", "Ben", "Carla"]
    record = attrs.evolve(host.to_record(flipped("7H 7C").table), names=names)
    chat.set_table(host.from_record(record))
    chat.say("Anna", "look", at=0)
    assert chat.say("Ben", "#2 snap", at=300) == []
    if timer:
        assert chat.wait(499) == [] and chat.wait(1) != []
    for name, at in [("Anna", 30_000), ("Carla", 60_000)]:
        to, told = chat.say(name, "#2 snap", at=at)[-1]
        assert to == name and told.startswith(f"{name} was too late")
    assert chat.heard == ['Ben calls "snap" and wins 2 cards.']


def test_a_turn_runs_out_in_its_own_chat(chat):
    other = Chat(chat.path, "garden")
    chat.say("Anna", "deal snitchems Anna Ben", at=0)
    other.say("Carla", "deal snap Carla Dan", at=60_000)
    assert chat.wait(119_999) == [] and chat.wait(1) != []
    assert (chat.table().position, len(chat.heard), chat.call("due")) == (1, 1, [])
    assert other.table().position == 0


def test_a_command_may_begin_with_the_capital_that_a_phone_gives_it(chat):
    chat.say("Anna", "Deal snap Anna Ben")
    chat.say("Anna", "Resign")
    assert chat.heard[0] == "Anna resigns."


def test_a_hand_is_told_to_its_holder_alone(chat):
    posts = chat.say("Anna", "deal snitchems Anna Ben") + chat.say("Carla", "look")
    hidden = {to: text.count("Hand: 3 cards.") for to, text in posts if "Hand" in text}
    assert hidden == {"Anna": 1, "Ben": 1, "Carla": 2}


@pytest.mark.parametrize(
    ("user", "text", "answer"),
    [
        ("Anna", "", 'Say "deal'),
        ("Anna", "good evening", 'Say "deal'),
        ("Anna", "#" + "9" * 5_000 + " flip", 'Say "deal'),
        ("Anna", "#7 flip", "position 7"),
        ("Anna", "rematch", "not over"),
        ("Carla", "deal snap Carla Dan", "not over"),
        ("Carla", "flip", "spectator"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_answered_in_private_and_changes_nothing(chat, user, text, answer):
    chat.say("Anna", "deal snap Anna Ben")
    before = chat.table()
    [(to, told)] = chat.say(user, text)
    assert to == user and answer in told and chat.table() == before


@pytest.mark.parametrize(
    ("text", "answer"),
    [("look", 'Say "deal'), ("deal chess A B", "unknown game"), ("deal snap A", "2 seats")],
)
def test_a_mistake_before_the_first_deal(chat, text, answer):
    [(_, told)] = chat.say("Anna", text)
    assert answer in told
