"""What the files in ``format1/`` hold. They never change: every release must read them."""

from pathlib import Path

from house_rules.sweep import Sweep

from cardrules import DECK, Event, Zone, records, snap, snitchems
from cardrules.records import Record
from cardrules.snap.variants import Animals, Tie
from tests.core.shorthand import play

FOLDER = Path(__file__).with_name("format1")
GAMES = Path(__file__).parents[1] / "games"

_ANIMALS = snap.position(
    stocks=["2C 3C", None, ""],
    piles=["7H 4D", "7C", "KD"],
    pools=["7D 5S", "9S"],
    dealer=2,
    last_flipper=1,
    variants=[Animals(names=["chat", "bébé", "sea lion"]), Tie(within_ms=50), "grab"],
)
_SLAP = snap.position(
    players=4, shared="7H 2C 9D", last_flipper=3, quiet_flips=3, variants=["slap"]
)
_NOBODY_IN = play(
    snap.position(stocks=["", "", ""], piles=["7H", "", "7C"], pools=["KS"], variants=["tie"]),
    "tie 0: snap, 2: snap",
)
_STALEMATE = records.replay(records.read(GAMES / "snap-stalemate.toml"))
_TRAILED = play(
    snitchems.position(
        hands=["AS KD 6C", "6H QS JD", "2C 2D 9S"],
        table="7H 8D",
        turn=0,
        variants=["any-pairs", "free-trail", "groups", Sweep(points=2)],
    ),
    "0: AS takes 7H 8D",
    "1: QS trails",
)
_OVER = snitchems.position(hands=["", ""], captured=[DECK[:22], DECK[22:]])

VALUES = {
    "event-seen": Event("snap.collect", Zone("pools", 1), Zone("stocks", 0), 2, DECK[5:3:-1]),
    "event-unseen": Event("snitchems.redeal", Zone("stock"), Zone("hands", 1), 3),
    "snap-flip": snap.Flip(2),
    "snap-call": snap.Call(1, "bébé"),
    "snap-tied": snap.Tied([snap.Call(0, "snap"), snap.Call(2, "snap pool")]),
    "snap-state-dealt": snap.new(seed=7),
    "snap-state-animals": _ANIMALS,
    "snap-state-slap": _SLAP,
    "snap-state-nobody-in": _NOBODY_IN,
    "snap-view-animals": snap.view(_ANIMALS, 1),
    "snap-view-slap": snap.view(_SLAP, 0),
    "snap-view-stalemate": snap.view(_STALEMATE, None),
    "snitchems-capture": snitchems.Play(1, "AS", "7H 8D"),
    "snitchems-trail": snitchems.Play(0, "10D"),
    "snitchems-state-dealt": snitchems.new(seed=7),
    "snitchems-state-trailed": _TRAILED,
    "snitchems-state-over": _OVER,
    "snitchems-view-trailed": snitchems.view(_TRAILED, 2),
    "snitchems-view-over": snitchems.view(_OVER, None),
}

RECORDS = {
    "snap-seed": Record("snap", seed=7, dealer=1, actions=["0: flip", "1: snap", "0: snap pool"]),
    "snap-deck": Record(
        "snap",
        players=3,
        deck=DECK,
        variants=_ANIMALS.variants,
        names=["Zoë", 'Ben "B\\" O’Neil', "\x1b[2J"],
        actions=["1: flip", "2: flip", "tie 1: calls sea lion, 2: calls bébé", "0: calls chat"],
    ),
    "snitchems-seed": Record("snitchems", players=4, seed="Sheffield 1797"),
    "snitchems-deck": Record(
        "snitchems",
        dealer=1,
        deck=DECK[::-1],
        variants=["any-pairs", "free-trail", Sweep(points=2)],
        actions=["0: KS trails", "1: QS takes QC", "0: KH takes KS"],
    ),
}
