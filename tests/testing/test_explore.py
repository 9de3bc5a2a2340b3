"""``explore`` sees every state once, and finds what random games miss by the shortest way."""

import attrs
import pytest

from cardrules import SetupError, records, snap, snitchems, testing


@attrs.frozen
class Runs(snitchems.Variant):
    """Its author did not think of five sweeps in a row."""

    name = "runs"

    def start_tally(self, players):
        return (0,) * players

    def next_tally(self, tally, before, action):
        swept = action.taken and action.taken == before.table
        worth = {0: 1, 1: 2, 2: 4, 4: 8}[tally[action.seat]] if swept else 0
        return tuple(worth if seat == action.seat else old for seat, old in enumerate(tally))


def reachable(game, state, depth):
    """The states within so many actions, by a walk of every line."""
    after = (game.apply(state, action) for action in game.legal_actions(state) if depth)
    return {state}.union(*(reachable(game, one, depth - 1) for one in after))


def test_it_finds_a_fault_that_random_games_miss_by_the_shortest_way():
    testing.check_variant(Runs())
    dealt = snitchems.new(seed=170, variants=[Runs()])
    with pytest.raises(testing.BrokenInvariant, match="KeyError") as caught:
        testing.explore(dealt)
    record = caught.value.record
    assert record.start == dealt
    reachable(snitchems, dealt, len(record.actions) - 1)  # no shorter line raises
    with pytest.raises(testing.BrokenInvariant, match="KeyError"):
        testing.check_record(records.loads(records.dumps(record), variants=[Runs]))


ENDGAME = snitchems.position(hands=["AS 7D 6C", "6H 2S 3D"], table="7H 8D 4C", stock="")


def test_it_counts_each_state_once_and_says_whether_that_was_all():
    count = len(reachable(snitchems, ENDGAME, 6))
    assert testing.explore(ENDGAME) == (count, True)
    assert testing.explore(ENDGAME, budget=count) == (count, True)
    assert testing.explore(ENDGAME, budget=count - 1) == (count - 1, False)


@attrs.frozen
class FourCards(snap.Variant):
    name = "four-cards"
    ties_are_faults: bool = False

    def replace(self, hooks):
        return attrs.evolve(hooks, pack=hooks.pack[2:6])

    def step_invariants(self):
        def untied(before, action, after):
            return not (self.ties_are_faults and isinstance(action, snap.Tied))

        return {"snap.untied": untied}


def test_it_ends_on_a_game_that_cycles():
    assert testing.explore(snap.new(seed=1, variants=[FourCards()])).complete


def test_it_tries_ties_and_checks_steps():
    dealt = snap.new(deck="AH AS 2C 2D", variants=[FourCards(ties_are_faults=True), "tie"])
    with pytest.raises(testing.BrokenInvariant, match=r"snap\.untied") as caught:
        testing.explore(dealt)
    assert list(map(type, caught.value.record.actions)) == [snap.Flip, snap.Flip, snap.Tied]


def test_a_first_state_that_is_at_fault():
    with pytest.raises(testing.BrokenInvariant, match="conservation"):
        testing.explore(attrs.evolve(ENDGAME, table=0))


@pytest.mark.parametrize("budget", [0, -1, "9", None])
def test_a_bad_budget(budget):
    with pytest.raises(SetupError, match="budget must be"):
        testing.explore(ENDGAME, budget=budget)


def test_a_view_is_not_explored():
    with pytest.raises(TypeError, match="whole state"):
        testing.explore(snitchems.view(snitchems.new(seed=1), 0))
