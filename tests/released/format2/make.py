"""Write ``data/format2`` with release 0.2: ``python tests/released/format2/make.py CHECKOUT``.

CHECKOUT is a clean checkout of that release. Run this only to pin more, and keep only what is new.
"""

import base64
import json
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from unittest import mock

RELEASE = "13988d9"

if __name__ != "__main__" or len(sys.argv) != 2:
    sys.exit(__doc__)
CHECKOUT = Path(sys.argv[1]).resolve()
if not subprocess.check_output(["git", "-C", CHECKOUT, "rev-parse", "HEAD"]).startswith(
    RELEASE.encode()
):
    sys.exit(f"{CHECKOUT} is not a checkout of {RELEASE}")
EXAMPLES = [CHECKOUT / "docs/examples" / name for name in ("", "house_rules", "more_games")]
OTHERS = [CHECKOUT / "docs/examples/multiplayer", CHECKOUT / "docs/playground"]
sys.path[:1] = map(str, [CHECKOUT / "src", *EXAMPLES, *OTHERS, Path(__file__).resolve().parents[3]])

import bridge  # noqa: E402
import chat_bot  # noqa: E402
import store as server_store  # noqa: E402
from cardrules._cli.commands.play import saving, session  # noqa: E402

import cardrules  # noqa: E402
from cardrules import DECK, host, records, snap, snitchems  # noqa: E402
from tests.released import reports  # noqa: E402
from tests.released.format2 import meaning, toolkits  # noqa: E402
from tests.released.store import pick, save  # noqa: E402

UNIX_MS = 1_790_000_000_000
NAMES = ("Zoë", 'Ben "B"', "Вера", "Dev “D”", "健", "F")
TAGS = {"event": "Zoë’s “cup”", "date": "2026-09-01", "two words": "a\nb", "round": "3"}
SETUPS = {
    "snitchems": ("snitchems", 2, []),
    "snitchems-groups": ("snitchems", 3, ["groups", "any-pairs", "free-trail"]),
    "snitchems-partners": ("snitchems", 4, ["partners", "sweep"]),
    "snitchems-fifteen": ("snitchems", 2, ["fifteen", "no-courts"]),
    "snitchems-prial": ("snitchems", 3, ["prial"]),
    "snap": ("snap", 2, []),
    "snap-tie": ("snap", 3, ["slap", {"name": "tie", "within_ms": 50}]),
    "snap-animals": ("snap", 4, ["animals", "grab"]),
    "snap-irish": ("snap", 3, ["irish"]),
    "snap-slapjack": ("snap", 3, ["slapjack"]),
    "snap-two-decks": ("snap", 3, ["two-decks", "pay-all"]),
    "snap-short-deck": ("snap", 2, ["short-deck", "owners"]),
    "snap-hasty": ("snap", 3, ["hasty"]),
    "scopa": ("scopa", 2, []),
    "scopa-3": ("scopa", 3, []),
    "scopa-4": ("scopa", 4, []),
    "ratscrew": ("ratscrew", 2, []),
    "ratscrew-4": ("ratscrew", 4, []),
    "ratscrew-beggar": ("ratscrew", 3, ["beggar"]),
    "higher-lower": ("higher-lower", 3, []),
}
TYPED = {
    "a Snitch'ems start": """\
game = "snitchems"
names = ["Anna", "Ben"]
actions = ["Anna: 2C takes 5C 3D"]

[start]
table = "5C 3D KS"
hands = ["8H 2C", "6H QS"]
turn = "Anna"
""",
    "a Snap start": """\
game = "snap"
actions = ["1: snap"]

[start]
stocks = ["2C 3C", "?"]
piles = ["7H", "7D"]
turn = 0
""",
    "a resignation by name": """\
game = "snap"
names = ["Anna", "Ben", "Cy"]
seed = 7
actions = []

[tags]
resigned = "Cy"
date = 2026-09-01
""",
}
MESSAGES = {}


class Sitting:
    """A table with its clock, and players who choose by chance."""

    def __init__(self, name, table):
        self.table, self.random, self.now, self.deadline = table, Random(name), UNIX_MS, None
        self.name, self.definition = name, cardrules.find_definition(table.state.game)
        self.send(None, host.Join(recap=True))

    def keep(self, step, *sent):
        self.table, self.deadline = step.table, step.deadline_ms
        for message in (*sent, *(mail.message for mail in step.mail[:1] + step.mail[-1:])):
            kind = [getattr(message, key, "") for key in ("status", "result", "rule")]
            kind += [len(getattr(message, "played", ())), bool(getattr(message, "at_ms", 0))]
            key = " ".join(map(str, [self.definition.name, type(message).__name__, *kind]))
            if key not in MESSAGES:
                text = host.dumps(message, format=2)
                MESSAGES[key] = {"text": text, "meaning": meaning.of_message(message)}

    def send(self, seat, message):
        self.keep(host.receive(self.table, seat, message, now_ms=self.now), message)

    def settle(self):
        while self.table._window:
            self.now = self.deadline
            self.keep(host.tick(self.table, now_ms=self.now))

    def legal(self, calls):
        race, state = self.definition.race, self.table.state
        return [
            action
            for action in self.definition.game.legal_actions(state)
            if bool(race and race.word(action)) == calls
            and getattr(action, "seat", None) not in (None, *self.table._resigned)
        ]

    @property
    def contested(self):
        return self.definition.race and self.definition.race.contested(self.table.state)

    def act(self, action, **times):
        self.send(action.seat, host.Act(self.table.position, action, **times))

    def shout(self):
        for _ in range(2):
            at_ms = pick(self.random, (60, 80, 110))
            self.act(pick(self.random, self.legal(True)), at_ms=at_ms, touch_ms=at_ms + 5)

    def play(self, moves, *, until=lambda: False, calls=True):
        for _ in range(moves):
            if self.table._ended or until():
                break
            self.now += 1_120
            chance = 0.9 if self.contested else 0.02
            if calls and self.legal(True) and self.random.random() < chance:
                self.shout()
            elif self.legal(False):
                self.act(pick(self.random, self.legal(False)))
            else:
                self.keep(host.tick(self.table, now_ms=self.now))
            self.settle()
        return self

    def resign(self, *seats):
        for seat in seats:
            self.send(seat, host.Resign(self.table.position))
        return self

    def finish(self):
        return self.play(2_500).resign(*range(self.table.state.players))

    def rematch(self):
        self.send(0, host.Rematch(self.table.position))
        return self


def record_of(name, **more):
    game, players, variants = SETUPS[name]
    variants = cardrules.find_definition(game).variants.resolve(variants, meaning.CLASSES)
    setup = {"seed": name, "names": NAMES[:players]} | more
    return records.Record(game, players=players, variants=variants, **setup)


def sit(name, record=None, **timing):
    table = host.from_record(record or record_of(name), secret=name, timing=host.Timing(**timing))
    return Sitting(name, table)


def tables():
    """Each table's name, and the sitting at that moment."""
    for name, (_, players, _) in SETUPS.items():
        at = sit(name)
        yield f"{name} dealt", at
        yield f"{name} midway", at.play(13)
        middle = at.table.state
        if at.definition.race and at.play(300, until=lambda at=at: at.contested).contested:
            if moves := at.legal(False):
                at.now += 100
                at.act(moves[0])
                yield f"{name} with a flip waiting", at
            at.now += 120
            at.shout()
            yield f"{name} with shouts waiting", at
            at.settle()
        yield f"{name} finished", at.finish()
        yield f"{name} in its second game", at.rematch().play(5)
        yield f"{name} after a resignation", at.resign(players - 1).play(4)
        yield f"{name} resigned", at.resign(*range(players))
        yield f"{name} in its third game", at.rematch().play(2)
        start = records.Record(middle.game, start=middle, names=NAMES[:players], tags=TAGS)
        yield f"{name} from a start", sit(name, start).play(6)
    for name in ("snap", "ratscrew"):
        for number in range(99):
            at = sit(f"{name} {number}", record_of(name, seed=number, names=()))
            if not at.play(1_100, calls=name != "snap").table._ended:
                yield f"{name} of more than 1,024 actions", at
                break
    yield "a deck", sit("snitchems", record_of("snitchems", seed=None, deck=DECK, dealer=1)).play(3)
    yield "a big seed", sit("snap", record_of("snap", seed=2**64 + 1)).play(3)
    made_up = snitchems.position(table="5C 3D KS", hands=["8H 2C", "6H QS"], turn=0)
    yield "a made-up table", sit("made up", records.Record("snitchems", start=made_up)).play(1)
    for name in ("snitchems", "scopa", "snap"):
        at = sit(name, turn_ms=30_000).play(3)
        at.now += 4_000
        at.keep(host.tick(at.table, now_ms=at.now + 30_000))
        yield f"{name} timed", at
    at = sit("snap", turn_ms=10)
    while at.deadline:
        at.keep(host.tick(at.table, now_ms=at.deadline))
    yield f"snap left alone until {at.table.status}", at


def stored_table(table):
    found = {"saved": host.save(table), "parts": host.save_parts(table), "clock_ms": table._now}
    return found | {"meaning": meaning.of_table(meaning.opened(found["saved"]))}


def stored_record(text):
    record = records.loads(text, variants=meaning.CLASSES)
    return {"text": text, "meaning": meaning.of_record(record)}


def room_saves():
    """A room's clock began near 0 under ``cardrules serve``, but its caller could give any."""
    for clock, now_ms in (("its own clock", 5_000), ("Unix time", UNIX_MS)):
        for game in ("snap", "snitchems"):
            room = host.Room(format=2)

            def ask(kind, after_ms, room=room, now_ms=now_ms, **body):
                line = json.dumps({"format": 2, "type": f"room.{kind}", "table": "t"} | body)
                return json.loads(room.feed(line, now_ms=now_ms + after_ms))

            ask("open", 0, game=game, names=NAMES[:2], secret="room", timing={"turn_ms": 30_000})
            join = {"format": 2, "type": "host.join"}
            seat = ask("receive", 0, seat=None, message=join)["mail"][0]["message"]["view"]["turn"]
            action = ask("receive", 9, seat=seat, message=join)["mail"][0]["message"]["legal"][0]
            act = {"format": 2, "type": "host.act", "position": 0, "action": action}
            assert ask("receive", 700, seat=seat, message=act)["type"] == "room.mail"
            saved = ask("save", 900)["saved"]
            found = {"saved": saved, "clock_ms": json.loads(saved)["clock_ms"]}
            found["meaning"] = meaning.of_table(meaning.opened(saved))
            yield f"{game} from a room with {clock}", found


def values(record):
    game, state, found = cardrules.find_game(record.game), records.replay(record, 0), {}
    for number, action in enumerate(record.actions, 1):
        state, events = game.step(state, action)
        found[type(action), len(str(action))] = "action", action
        found |= {event.rule: ("event", event) for event in events}
        if number in (1, 9, 20, len(record.actions) // 2, len(record.actions)):
            found[number] = "state", state
            found |= {(number, seat): ("view", game.view(state, seat)) for seat in (1, None)}
    return [
        {"kind": kind, "text": cardrules.dumps(value), "meaning": meaning.OF_VALUE[kind](value)}
        for kind, value in found.values()
    ]


def terminal_files(folder):
    """What ``cardrules play`` leaves: after a kill, with moves appended, and after quitting."""
    for name, bot in (("snitchems", "greedy"), ("snap", "easy"), ("scopa", "random")):
        record = record_of(name, names=["Анна", f"{bot} bot"], tags={"event": "lunch"})
        game = session.Session(record, {1: bot}, seed="7", pace_ms=0)
        saver = saving.Saver(game, path := folder / f"{name}.toml", None)
        for _ in range(12):
            game.now += 2_000
            while game.advance():
                saver.keep_up()
            if game.updates[0].view.turn == 0:
                game.send(0, host.Act(game.position, game.updates[0].legal[0]))
                saver.keep_up()
        yield f"{name} from a killed terminal", path.read_text("utf-8")
        saver.finish_game()
        yield f"{name} from the terminal", path.read_text("utf-8")


def playground(played):
    """Links, downloads, and the entries of ``localStorage`` and ``sessionStorage``."""
    for number, (name, bots, at) in enumerate(
        [
            ("snitchems midway", [None, "search"], 13),
            ("snitchems-groups finished", ["greedy", None, "random"], 20),
            ("snitchems from a start", ["greedy", None], 6),
            ("snap-tie finished", [None, None, "hard"], 40),
            ("snap-animals after a resignation", [None, "easy", "medium", None], 0),
            ("snap of more than 1,024 actions", ["easy", None], 1_050),
            ("a deck", [None, "greedy"], 3),
            ("a big seed", [None, "medium"], 3),
            ("scopa midway", [None, "random"], 13),
            ("scopa from a start", [None, "random"], 2),
            ("ratscrew from a start", [None, "easy"], 6),
            ("higher-lower midway", [None, "random", None], 13),
        ]
    ):
        sitting = bridge.setups.seated(played[name], bots, at)
        token = bridge.links.pack(bridge.timeline.Timeline(sitting.record, sitting.at), bots)
        page = bridge.Bridge()
        assert page.follow(token)["token"] == token
        key = f"cardrules.playground.{4_000_000_000 + number}-{17 + number}"
        label = f"{name}: {', '.join(sitting.record.names)}; {len(sitting.record.actions)} moves"
        entry = {"key": key, "token": token, "label": label, "time": UNIX_MS + number}
        text = json.dumps(entry, separators=(",", ":"), ensure_ascii=False)
        yield (
            name,
            {
                "link": f"table.html#game={token}",
                "download": page.save()["text"],
                "localStorage": {key: text},
                "sessionStorage": {"cardrules.playground": text},
                "bots": bots,
                "at": sitting.at,
                "meaning": meaning.of_record(sitting.record),
            },
        )


def server_database(path, kept):
    store, found = server_store.Store(path), {}
    names = ["snap midway", "snitchems in its second game", "snap of more than 1,024 actions"]
    names += ["snap-tie with shouts waiting", "snitchems timed", "snitchems resigned"]
    for name in [*names, "scopa midway", "ratscrew midway"]:
        table, title = kept[name], "first" if name == names[0] else name
        seats = [*range(table.state.players), None]
        store.add(title, table, tokens := [f"made-up-{len(found)}-{seat}" for seat in seats])
        with mock.patch.object(server_store, "now_ms", lambda table=table: table._now + 1):
            text = host.dumps(host.Join())
            if name == names[0]:
                text = host.dumps(host.Act(table.position, snap.Flip(table.state.turn)))
            store.step(title, table.state.turn, text)
        loaded = meaning.opened(host.save_parts(store.load(title)))
        found[title] = {"tokens": tokens, "meaning": meaning.of_table(loaded)}
    store.db.close()
    return {"file": base64.b64encode(path.read_bytes()).decode(), "tables": found}


def chat_database(path):
    db, found = sqlite3.connect(path), {}
    db.executescript(chat_bot.SCHEMA)
    for chat, game in enumerate(("snitchems", "snap", "scopa", "ratscrew", "snitchems")):

        def say(user, text, after_ms, chat=chat):
            chat_bot.hear(db, f"chat {chat}", user, text, UNIX_MS + after_ms)
            query = "SELECT number, text FROM parts WHERE chat = ?"
            return meaning.opened(dict(db.execute(query, [f"chat {chat}"])))

        with mock.patch("secrets.token_bytes", lambda size, chat=chat: bytes([chat]) * size):
            table = say("Anna", f"deal {game} Anna Вера", 0)
        for number in range(1, 8):
            action = cardrules.find_game(game).legal_actions(table.state)[0]
            table = say(table.names[action.seat], str(action).partition(": ")[2], 5_000 * number)
        if chat == 4:
            table = say("Anna", "resign", 40_000)
        found[f"chat {chat}"] = meaning.of_table(table)
    db.close()
    return {"file": base64.b64encode(path.read_bytes()).decode(), "tables": found}


def main(folder):
    for module in (cardrules, bridge, chat_bot, server_store, meaning.scopa, meaning.sweep):
        assert Path(module.__file__).is_relative_to(CHECKOUT)
    meaning.add_games()
    kept = {name: at.table for name, at in tables()}
    played = {name: host.to_record(table) for name, table in kept.items()}
    saves = {name: stored_table(table) for name, table in kept.items()}
    save("format2/tables.json.xz", saves | dict(room_saves()))
    texts = {name: records.dumps(record) for name, record in played.items()}
    texts |= dict(terminal_files(folder)) | TYPED
    files = {name: stored_record(text) for name, text in texts.items()}
    save("format2/records.json.xz", files)
    save("format2/values.json.xz", {name: values(played[f"{name} finished"]) for name in SETUPS})
    save("format2/messages.json.xz", MESSAGES)
    save("format2/schema.json.xz", host.schema(format=2))
    save("format2/playground.json.xz", dict(playground(played)))
    save("format2/server.json.xz", server_database(folder / "table.db", kept))
    save("format2/chat.json.xz", chat_database(folder / "chat.db"))
    printed = {
        run: {kind: reports.printed(run, f"--{kind}") for kind in ("json", "csv")}
        for run in reports.RUNS
    }
    save("format2/simulate.json.xz", printed)
    numbers = {name: toolkits.pettingzoo_game(name) for name in toolkits.PETTINGZOO}
    numbers |= {name: toolkits.openspiel_game(name) for name in toolkits.OPENSPIEL}
    save("format2/adapters.json.xz", numbers)


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary))
