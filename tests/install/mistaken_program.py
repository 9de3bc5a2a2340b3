"""Mistakes that the types must catch. Each line that has one names mypy's code for it."""

import attrs

from cardrules import Card, Game, bots, records, simulate, snap, snitchems


@attrs.frozen
class Mistaken(snap.Variant):
    name = "mistaken"

    def replace(self, hooks: snap.Hooks) -> snap.Hooks:
        def two_cards(one: Card, other: Card) -> bool:
            return one.suit == other.suit

        def text(board: snap.Board) -> str:
            return "none"

        hooks = attrs.evolve(hooks, match_key=two_cards)  # wrong: arg-type
        hooks = attrs.evolve(hooks, pile_matches=text)  # wrong: arg-type
        return attrs.evolve(hooks, match_kee=hooks.match_key)  # wrong: call-arg

    def wrap(self, inner: snitchems.Hooks) -> snap.Hooks:  # wrong: override
        raise NotImplementedError


snap.apply(snap.new(seed=1), snitchems.Play(0, "AS"))  # wrong: arg-type
snap.apply(snap.view(snap.new(seed=1), 0), snap.Flip(0))  # wrong: arg-type
snitchems.outcome(records.replay(records.read("a.toml"), game=snap))  # wrong: arg-type
game: Game[snap.State, snap.View, snap.Action] = snitchems  # wrong: assignment


def quiet(view: snap.View, *, seed: int | str) -> snap.Shout | None:
    return None


bots.play_game(snitchems, [quiet, "greedy"], seed=1)  # wrong: list-item
bots.play_out(snitchems.new(seed=1), [quiet, "greedy"], seed=1, game=snitchems)  # wrong: list-item
simulate.run(snitchems, [bots.Reflex(), "greedy"])  # wrong: list-item
