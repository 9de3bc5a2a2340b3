"""A user's program with bots. It must pass ``mypy --strict``."""

from itertools import islice
from typing import Any, assert_type

from cardrules import AnyView, bots, snap, snitchems


def first(view: snitchems.View, *, seed: int | str) -> snitchems.Play:
    return snitchems.legal_actions(view)[0]


def quiet(view: snap.View, *, seed: int | str) -> snap.Shout | None:
    return None


def deaf(view: object, *, seed: int | str) -> None:
    return None


def idle(view: AnyView, *, seed: int | str) -> None:
    return None


# Given the module, the types are exact.
fishers: list[str | bots.Bot[snitchems.View, snitchems.Play]] = [first, bots.MonteCarlo(steps=1)]
for play, fished in bots.play_out(snitchems.new(seed=1), fishers, seed=1, game=snitchems):
    assert_type(play, snitchems.Play)
    assert_type(fished, snitchems.State)
steps = bots.play_out(
    snap.new(players=3, seed=1), [quiet, bots.Reflex(), "easy"], seed=1, game=snap
)
for action, snapped in islice(steps, 9):
    assert_type(action, snap.Action)
    assert_type(snapped, snap.State)
seeing: bots.Bot[snap.View] = bots.find_bot(snap, "hard")
bots.play_game(snap, [seeing, quiet, bots.Reflex(), "easy"], seed=1, max_steps=9)
bots.play_game(snap, [bots.Reflex(), "easy"], seed=1, max_steps=9)
bots.play_game(snap, [deaf, idle], seed=1, max_steps=9)
bots.play_game(snap, ["easy", "hard"], seed=1, max_steps=9)
bots.play_game(snitchems, [first, bots.Search(iterations=1), "greedy"], seed=1)
view = snitchems.view(snitchems.new(seed=1, dealer=1), 0)
assert_type(bots.find_bot(snitchems, "greedy")(view, seed=1), snitchems.Play)

# Given a name, a bare Bot suits any game.
bare: bots.Bot = bots.find_bot("snap", "hard")
mixed: dict[str, list[str | bots.Bot]] = {"snap": [bare, quiet], "snitchems": [first, "greedy"]}
for name, lineup in mixed.items():
    bots.play_game(name, lineup, seed=1, max_steps=9)
bots.play_game(snap, [bare, bare], seed=1, max_steps=9)
bots.play_game("snap", [deaf, idle, quiet, bots.Reflex()], seed=1, max_steps=9)
bots.play_game("snitchems", [lambda view, seed: snitchems.legal_actions(view)[0], "greedy"], seed=1)
assert_type(bots.find_bot("snitchems", "greedy")(view, seed=1), Any)
flip, after = next(bots.play_out(snap.new(seed=1, dealer=1), [bare, quiet], seed=1))
print(flip.seat, after.turn)
