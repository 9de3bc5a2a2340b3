"""The how-to's chat bot. Each message gets a new copy of the module, and a new connection."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import attrs
import pytest
from more_games import cheat, hearts, scopa

import cardrules
from cardrules import host, records
from tests.host.driving import flipped

BOT = Path(__file__).parents[2] / "docs/examples/chat_bot.py"
CODE = compile(BOT.read_text("utf-8"), BOT, "exec")
START = 1_800_000_000_000


class Chat:
    def __init__(self, path, name="kitchen"):
        self.path, self.name, self.now, self.heard, self.moves = path, name, START, [], {}
        self.call("due", 0)

    def call(self, function, *arguments):
        exec(CODE, bot := {})
        with closing(bot["connect"](self.path)) as db:
            db.execute("PRAGMA synchronous = OFF")
            return bot[function](db, *arguments)

    def say(self, user, text, at=None):
        self.now = self.now if at is None else START + at
        posts = self.call("hear", self.name, user, text, self.now)
        self.heard += [text for to, text in posts if to is None]
        for name in {to for to, text in posts if "Stock:" in text}:
            self.moves[name] = [text for to, text in posts if to == name and text[0] == "#"]
        return posts

    def wait(self, ms):
        self.now += ms
        return self.say(None, "") if self.name in self.call("due", self.now) else []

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
    with closing(sqlite3.connect(chat.path)) as db:
        kept = [records.loads(text) for [text] in db.execute("SELECT record FROM games")]
    assert kept[0] == host.to_record(table) and [one.resigned for one in kept] == [(), (0,)]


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
    assert (chat.table().position, len(chat.heard), chat.call("due", chat.now)) == (1, 1, [])
    assert other.table().position == 0


def test_an_outage_costs_nobody_a_turn(chat):
    chat.say("Anna", "deal snitchems Anna Ben")
    chat.call("stop_clocks")
    assert chat.wait(3_600_000) == [] and chat.wait(119_999) == [] and chat.wait(1) != []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_database(tmp_path):
    (path := tmp_path / "chats.db").touch()
    path.chmod(0o644)
    exec(CODE, bot := {})
    with closing(bot["connect"](path)):
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 3


def test_a_name_may_be_typed_with_other_capitals_or_as_a_mention(chat):
    assert {to for to, _ in chat.say("Anna", "deal snap anna @ben")} == {"Anna", "ben"}
    assert {to for to, _ in chat.say("Ben", "resign")} == {"Anna", "Ben", None}
    assert chat.table().resigned == (1,)


def test_a_seat_is_not_shared_with_a_user_whose_name_has_other_capitals(chat):
    chat.say("Anna", "deal snitchems Anna Ben")
    assert chat.say("anna", "resign") == [("anna", "A spectator can only watch.")]


def test_no_deal_locks_the_chat(chat):
    chat.say("Anna", "deal snap Ana Bne Crala")
    chat.say("Anna", "deal snap Anna Ben Crala")
    assert "not over" in chat.say("Carla", "deal snap Carla Dan", at=599_999)[0][1]
    chat.say("Carla", "deal snap Carla Dan", at=600_000)
    assert chat.table().names == ("Carla", "Dan")


def test_an_old_command_does_not_hit_the_next_deal(chat):
    chat.say("Anna", "deal snap Anna Ben")
    chat.say("Anna", "deal snap Anna Ben")
    before = chat.table()
    for command in ("#0 flip", "#0 snap", "#0 resign"):
        for user in ("Anna", "Ben"):
            assert [to for to, _ in chat.say(user, command)] == [user]
    assert chat.table() == before


@pytest.mark.parametrize("game", [hearts, cheat], ids=["hearts", "cheat"])
def test_bots_play_and_cards_chosen_in_secret_stay_secret(chat, game):
    cardrules.add_game(game.DEFINITION)
    posts = chat.say("Anna", f"deal {game.DEFINITION.name} Anna bot Ben Bot:random")
    assert chat.table().names == ("Anna", "Bot 1", "Ben", "Bot 2")
    chosen = set()
    for _ in range(30):
        assert {to for to, _ in posts} <= {"Anna", "Ben", None}
        choices = [(to, re.match(r'Choose (\d).* of (.+), .*"(.+)"', text)) for to, text in posts]
        if asked := next(((to, match) for to, match in choices if match), None):
            user, (size, cards, command) = asked[0], asked[1].groups()
            cards, position = cards.split()[: int(size)], chat.table().position
            posts = chat.say(user, command.replace("CARDS", " ".join(cards)))
            assert chat.table().position == position + 1
            assert not any(card in text for to, text in posts if to is None for card in cards)
            chosen.add(user)
        else:
            posts = chat.wait(120_000)
    assert chosen == {"Anna", "Ben"}
    assert all(any(line.startswith(bot) for line in chat.heard) for bot in ("Bot 1", "Bot 2"))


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
    [
        ("look", 'Say "deal'),
        ("deal chess A B", "unknown game"),
        ("deal snap A", "2 seats"),
        ("deal snap Al al", "once"),
        ("deal snap A bot:clever", "easy"),
    ],
)
def test_a_mistake_before_the_first_deal(chat, text, answer):
    [(_, told)] = chat.say("Anna", text)
    assert answer in told
