"""Write ``data`` with the released code: ``python tests/released/make.py CHECKOUT``.

CHECKOUT is a clean checkout of the released commit. The extras ``test``, ``pettingzoo`` and
``openspiel`` must be installed. Run this only to pin more: what is pinned must come out the same.
"""

import json
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

RELEASE = "a586133"


def use_checkout(checkout):
    def git(*arguments):
        return subprocess.check_output(["git", "-C", checkout, *arguments], text=True)

    if not git("rev-parse", "HEAD").startswith(RELEASE) or git("status", "--porcelain", "-uno"):
        sys.exit(f"{checkout} is not a clean checkout of {RELEASE}")
    sys.path[:1] = map(str, [checkout / "src", checkout, Path(__file__).resolve().parents[2]])


if __name__ != "__main__" or len(sys.argv) != 2:
    sys.exit(__doc__)
CHECKOUT = Path(sys.argv[1]).resolve()
use_checkout(CHECKOUT)

import cardrules  # noqa: E402
from cardrules import DECK, bots, host, records, snap, snitchems  # noqa: E402
from docs.playground.bridge import links  # noqa: E402
from tests.released import games, house, reports, talks, toolkits  # noqa: E402
from tests.released.store import DATA, pick, save  # noqa: E402

NAMES = ("Zoë", 'Ben "B"', "Вера", "Dev", "健", "F")
TYPED = """\
# Typed by Zoë
game = "Snitch'ems"
names = ["Zoë", "Ben"]
variants = ["free-trail"]
seed = 7
actions = []
"""
TABLES = {
    "snitchems": {"game": "snitchems", "names": NAMES[:2]},
    "snitchems-outside": {
        "game": "snitchems",
        "players": 3,
        "variants": ["groups", "sweep"],
        "seed": 7,
    },
    "snitchems-timed": {
        "game": "snitchems",
        "players": 4,
        "deck": [str(card) for card in DECK],
        "dealer": 2,
        "timing": {"turn_ms": 700},
    },
    "snap": {"game": "snap", "players": 3, "names": NAMES[:3], "seed": "a"},
    "snap-slap-tie": {
        "game": "snap",
        "variants": ["slap", {"name": "tie", "within_ms": 50}],
        "timing": {"window_ms": 200, "react_ms": 600},
    },
    "snap-animals": {
        "game": "snap",
        "players": 4,
        "variants": ["animals", "grab"],
        "timing": {"turn_ms": 900},
    },
    "snap-outside": {
        "game": "snap",
        "variants": ["match-by-suit", "sandwich"],
        "timing": {"window_ms": 0},
    },
}


def played():
    digests, values = {}, {}
    for name, (game, setup) in (games.BUILT_IN | games.OUTSIDE).items():
        digests[name], record, steps = games.play(game, setup)
        texts = [cardrules.dumps(value) for value in games.samples(game, steps)]
        values[name] = {"json": texts, "record": records.dumps(record)}
    return digests, values


def bot_record(game, lineup, seed, steps, variants=()):
    names = NAMES[: len(lineup)]
    return bots.play_game(game, lineup, seed=seed, variants=variants, names=names, max_steps=steps)


def record_files():
    def stored(text, encoding="utf-8"):
        record = records.loads(text.encode(encoding))
        big = isinstance(record.seed, int) and abs(record.seed) >= 2**53
        return {
            "text": text,
            "encoding": encoding,
            "seed": repr(record.seed),
            "meaning": games.meaning(record),
            "written": None if big else records.dumps(record),
        }

    files = {
        f"seed {seed!a}": stored(records.dumps(bot_record("snitchems", ["greedy"] * 3, seed, 9)))
        for seed in games.SEEDS
    }
    deck = records.Record("snap", deck=DECK[::-1], dealer=1, actions=["0: flip", "1: snap"])
    files["deck"] = stored(records.dumps(deck))
    files["bots"] = stored(records.dumps(bot_record("snap", ["hard", "easy"], 3, 2_000)))
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        files[f"typed in {encoding}"] = stored(TYPED.replace("\n", "\r\n"), encoding)
    for path in sorted((CHECKOUT / "tests/games").glob("*.toml")):
        if path.stem != "snitchems-must-capture":  # which is illegal on purpose
            files[path.stem] = stored(path.read_text("utf-8"))
    return files


class Talk:
    """Clients of one table, who now and then send what is late, repeated or wrong."""

    def __init__(self, name, now_ms):
        self.room, self.random, self.now_ms = talks.new_room(), Random(name), now_ms
        self.lines, self.updates = [], {}

    def say(self, line):
        out = talks.say(self.room, self.now_ms, line)
        self.lines.append([self.now_ms, line, out, self.room.deadline_ms])
        for mail in (mail for each in out for mail in json.loads(each).get("mail", ())):
            if mail["message"]["type"] == "host.update":
                self.updates[mail["seat"]] = mail["message"]
        return out

    def ask(self, kind, **body):
        line = json.dumps({"format": 1, "type": f"room.{kind}", "table": "t"} | body)
        return json.loads(self.say(line)[0])

    def send(self, seat, kind, **body):
        self.ask("receive", seat=seat, message={"format": 1, "type": f"host.{kind}"} | body)

    def join(self):
        self.send(None, "join")
        for seat in range(self.updates[None]["view"]["players"]):
            self.send(seat, "join")

    def wait(self, ms):
        until = self.now_ms + ms
        while (deadline := self.room.deadline_ms) is not None and deadline <= until:
            self.now_ms = deadline
            self.say(None)
        self.now_ms = until

    def move(self):
        """Let time pass, and have a seat act. At a match, another may shout just as soon."""
        random = self.random
        self.wait(pick(random, (40, 120, 120, 450, 1_100)))
        view, position = self.updates[None]["view"], self.updates[None]["position"]
        if view["outcome"]:
            self.send(0, "rematch", position=position)
            return
        shouts = "matches" in view and random.random() < (0.75 if view["matches"] else 0.06)
        seat = pick(random, range(view["players"])) if shouts else view["turn"]
        legal = [a for a in self.updates[seat]["legal"] if (a["type"] == "snap.call") == shouts]
        if not legal:
            return
        body = {"position": position, "action": pick(random, legal + legal[:1] * 2)}
        if shouts and random.random() < 0.8:
            body |= {
                "at_ms": pick(random, (30, 60, 400)),
                "touch_ms": pick(random, (None, 90, 100, 100)),
            }
        self.send(seat, "act", **body)
        if random.random() < (0.3 if shouts else 0.08):
            self.send(seat, "act", **body)
        if shouts and view["matches"] and random.random() < 0.5:
            other = (seat + 1) % view["players"]
            self.send(other, "act", **body | {"action": body["action"] | {"seat": other}})

    def blunder(self):
        position, turn = self.updates[None]["position"], self.updates[None]["view"]["turn"]
        act = {"position": position, "action": self.updates[turn]["legal"][0]}
        tie = json.loads(cardrules.dumps(snap.Tied([snap.Call(0, "snap"), snap.Call(1, "snap")])))
        self.send(None, "act", **act)
        self.send(int(not turn), "act", **act)
        self.send(
            int(not turn), "act", position=position, action=act["action"] | {"seat": int(not turn)}
        )
        self.send(turn, "act", **act | {"position": position + 1})
        self.send(turn, "act", position=position, action=tie)
        self.send(turn, "rematch", position=position)
        self.ask("receive", seat=0, message="{")
        self.ask("receive", seat=0, message=host.dumps(host.Join()))
        self.ask("receive", seat=9, message="{")
        self.ask("open", game="snap")
        self.ask("save", table="other")
        self.say("not JSON")


def conversations():
    """Conversations from the opening of a table, and from each save that was made on the way."""
    found, saves = {}, {}
    for name, setup in TABLES.items():
        talk = Talk(name, 5_000)
        talk.ask("open", secret=name, **setup)
        talk.join()
        talk.blunder()
        for number in range(60 if setup["game"] == "snitchems" else 110):
            talk.move()
            view, moment = talk.updates[None]["view"], None
            if view["outcome"]:
                moment = "finished"
            elif view.get("matches") and (
                window := json.loads(talk.ask("save")["saved"])["window"]
            ):
                moment = "with shouts waiting" if window["shouts"] else "with a flip waiting"
            elif number > 25:
                moment = "midway"
            if moment and f"{name} {moment}" not in saves:
                saves[f"{name} {moment}"] = talk.ask("save")["saved"]
        talk.ask("close")
        found[name] = talk.lines
    for name, record in {
        "snap between bots": bot_record("snap", ["hard", "easy"], 3, 2_000),
        "snitchems between bots": bot_record("snitchems", ["greedy", "random"], 3, 20),
        "a big seed": bot_record("snap", ["hard", "easy"], 2**64 + 1, 20),
    }.items():
        saves[name] = host.save(host.from_record(record, secret=name))
    for name, saved in saves.items():
        talk = Talk(name, 77)
        talk.ask("resume", saved=saved)
        talk.join()
        for _ in range(5):
            talk.move()
        talk.wait(2_000)
        found[f"resuming {name}"] = talk.lines
    return found, saves


def playground_links():
    found = {}
    for name, lineup, record in [
        ("snitchems", [None, "search"], bot_record("snitchems", ["random"] * 2, "7", 11)),
        ("finished", ["greedy"] * 3, bot_record("snitchems", ["greedy"] * 3, "b", 99, ["groups"])),
        ("snap", [None, None, "hard"], bot_record("snap", ["easy"] * 3, "c", 80, ["slap", "tie"])),
        ("deck", ["easy", None], records.Record("snap", deck=DECK, variants=["animals"])),
        ("a big seed", [None, "medium"], bot_record("snap", ["easy"] * 2, 2**64 + 1, 9)),
    ]:
        link = f"table.html#game={links.pack(record, lineup)}"
        found[name] = {"link": link, "bots": lineup, "meaning": games.meaning(record)}
    return found


def server_table(saved):
    """Have the example server write ``table.json``, and give what each link is then shown."""
    server = runpy.run_path(str(CHECKOUT / "docs/examples/multiplayer/server.py"))["Server"]
    table, seats = host.resume(saved), (0, 1, 2, None)
    server(table, [f"made-up-token-of-{seat}" for seat in seats], DATA / "table.json")
    (DATA / "table.json").chmod(0o644)
    steps = (host.receive(table, seat, host.Join(), now_ms=0) for seat in seats)
    return {"updates": [host.dumps(step.mail[0].message) for step in steps]}


def main():
    assert Path(cardrules.__file__).is_relative_to(CHECKOUT)
    assert Path(links.__file__).is_relative_to(CHECKOUT)
    save("schema.json", host.schema())

    digests, values = played()
    save("games.json", digests)
    save("values.json.xz", values)
    save("records.json.xz", record_files())
    save(
        "deals.json.xz",
        {f"{g.NAME} {s!r}": games.deals(g, s) for g in (snap, snitchems) for s in games.SEEDS},
    )

    lines, saves = conversations()
    save("talks.json.xz", lines)
    tables = {}
    for name, saved in saves.items():
        meaning = talks.table_meaning(host.resume(saved, variants=house.CLASSES))
        tables[name] = {"saved": saved, "meaning": meaning}
    save("tables.json.xz", tables)
    save("server.json", server_table(saves["snap midway"]))
    save("links.json.xz", playground_links())
    save(
        "simulate.json.xz",
        {
            run: {kind: reports.printed(run, f"--{kind}") for kind in ("json", "csv")}
            for run in reports.RUNS
        },
    )

    save(
        "pettingzoo.json",
        {" ".join(each): toolkits.pettingzoo_game(*each) for each in toolkits.FORMS},
    )
    spiel = {}
    for name in toolkits.OPENSPIEL:
        history = toolkits.openspiel_history(name)
        spiel[name] = {"history": history, "digests": toolkits.openspiel_game(name, history)}
    save("openspiel.json", spiel)


main()
