"""The machinery of variants, as an outside game meets it."""

from collections.abc import Callable

import attrs
import pytest

import cardrules
from cardrules import DECK, Ending, HookError, SetupError, kit


@attrs.frozen
class Hooks:
    bonus: Callable[[int], int] = lambda seat: 0
    table_sizes: tuple[int, ...] = (3, 4)
    sides: Callable = lambda players: ()
    lowest_wins: bool = False


@attrs.frozen
class House(cardrules.Variant):
    game, name = "war", "house"
    changes: tuple = ()

    def wrap(self, inner):
        return attrs.evolve(inner, **dict(self.changes))


@attrs.frozen
class Counting(cardrules.Variant):
    game, name = "war", "counting"
    waives = ("war.small",)

    def start_tally(self, players):
        return (0,)

    def next_tally(self, tally, before, action):
        return (tally[0] + action,)

    def state_invariants(self):
        return {"war.never": lambda state: False}

    def step_invariants(self):
        return {"war.grows": lambda before, action, after: after > before}


def small(state):
    """It stays small."""
    return state < 10


WAR = kit.Catalog(
    "war",
    title="War",
    hooks=Hooks(),
    answers={"bonus": lambda answer, seat: kit.answers.whole_number(answer, 0, 9, "a digit")},
    state_invariants={"war.small": small},
)


def rules(players=None, **changes):
    return WAR.rules([House(tuple(changes.items()))], players)


def test_a_game_without_hooks_has_sizes_a_pack_tallies_and_invariants():
    catalog = kit.Catalog("war", players=[2], pack=DECK[:8], state_invariants={"war.small": small})
    plain, deck, _ = catalog.set_up(seed=1)
    assert (plain.players, plain.hooks, sorted(deck)) == (2, None, list(DECK[:8]))
    assert (plain.violations(3), plain.violations(30)) == ((), ("war.small",))
    with pytest.raises(SetupError, match=r"it breaks war.small \(It stays small\)"):
        plain.require(plain.violations(30))

    counting = catalog.rules([Counting()])
    assert counting.violations(30) == ("war.never",)
    assert counting.step_violations(2, 0, 1) == ("war.grows",)
    tallies = counting.next_tallies(counting.first_tallies, None, 5)
    assert tallies == (("counting", (5,)),)
    assert counting.tallies_fit(tallies) and not plain.tallies_fit(tallies)


def test_the_table_sizes_are_those_of_the_hooks_in_play():
    assert (WAR.players, WAR.rules().players, rules(table_sizes=(5,)).players) == ((3, 4), 3, 5)
    with pytest.raises(SetupError, match="War under 'house' is for 5 players, not 3"):
        rules(3, table_sizes=(5,))


def test_an_answer_is_checked_and_blamed():
    assert rules(bonus=lambda seat: 9).hooks.bonus(0) == 9
    with pytest.raises(HookError, match="'house' is broken: its bonus gave 10, not a digit"):
        rules(bonus=lambda seat: 10).hooks.bonus(0)


def test_sides_add_their_scores_and_the_lowest_may_win():
    def sides(players):
        return (0, 2), (1, 3)

    high, low = rules(4, sides=sides), rules(4, sides=sides, lowest_wins=True)
    assert (high.leaders([1, 2, 9, 3]), low.leaders([1, 2, 9, 3])) == ((0, 2), (1, 3))
    end = low.outcome(Ending((1,), "war.win"), (0,) * 4, [1, 2, 9, 3])
    assert (end.winners, end.scores, end.is_draw) == ((1, 3), (10, 5, 10, 5), False)
