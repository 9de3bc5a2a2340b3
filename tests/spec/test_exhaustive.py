"""The exhaustive comparisons miss no case, and fail when they should. No Lean is needed."""

import random

import pytest

from cardrules import CardSet, records, snap, snitchems
from tests.spec import exhaustive
from tests.spec.wire import new_game


class Replies:
    """Stands in for the model, and gives these lines."""

    def __init__(self, lines):
        self.lines = iter(lines)

    def send(self, request):
        pass

    def receive(self):
        return next(self.lines)


def numbers(cards):
    return tuple(sorted(int(card.rank) for card in cards if card.rank <= 10))


def test_the_tables_of_real_games_are_among_those_that_are_counted():
    counted = {4: set(exhaustive.tables(4)), 7: set(exhaustive.tables(7))}
    assert [len(tables) for tables in counted.values()] == [4_779, 40_081]
    rng = random.Random(0)
    for seed in range(60):
        state = snitchems.new(players=2 + seed % 3, variants=["any-pairs", "free-trail"], seed=seed)
        tables = counted[len(state.table)]
        while plays := snitchems.legal_actions(state):
            assert numbers(state.table) in tables
            fewest = min(plays, key=lambda play: (len(play.taken), rng.random()))
            state = snitchems.apply(state, fewest)


@pytest.mark.parametrize("variants", [[], ["any-pairs", "free-trail", "groups"]])
def test_suits_do_not_matter_to_the_generator_or_the_rulebook(variants):
    def by_rank(hand, table):
        def ranks(masks):
            return sorted([n // 4 for n in range(52) if mask >> n & 1] for mask in masks)

        found = exhaustive.python_catches(state, hand, table)
        return [(ranks(listed), ranks(ruled)) for card, listed, ruled in found if card.rank <= 10]

    state, rng = snitchems.new(variants=variants, seed=0), random.Random(0)
    for ranks in rng.sample(exhaustive.tables(4), 150):
        one, other = exhaustive.lay(ranks, rng), exhaustive.lay(ranks, rng)
        assert numbers(one[1]) == numbers(other[1]) == ranks
        assert by_rank(*one) == by_rank(*other)


def test_a_catch_that_the_model_lacks_is_a_disagreement():
    laid, seven, eight = [(CardSet("AS"), CardSet("7C 8C"))], 1 << 24, 1 << 28
    assert exhaustive.compare_captures(Replies([[[[seven, seven | eight]]]]), [], laid) == 2
    with pytest.raises(SystemExit, match=r"generator: \['7C', '7C 8C'\]\n.*\nmodel: +\['7C'\]"):
        exhaustive.compare_captures(Replies([[[[seven]]]]), [], laid)


def test_a_walk_fails_at_its_last_state_with_the_way_there():
    request = exhaustive.small_snap(["tie"], 2, "AC AD 2C")
    start = new_game(snap, request)
    lines = [seen for seen, _ in exhaustive.walk(request, start)]
    assert exhaustive.compare_walk(Replies([*lines, None]), request)["states"] == len(lines) > 20
    with pytest.raises(SystemExit, match="more states than the Python"):
        exhaustive.compare_walk(Replies([*lines, lines[0]]), request)

    with pytest.raises(SystemExit, match=r"differ at steps\.\d+\.next") as raised:
        exhaustive.compare_walk(Replies([*lines[:-1], {**lines[-1], "next": [-1]}]), request)
    reached = records.replay(records.loads(str(raised.value), variants=[exhaustive.Pack]))
    assert exhaustive.snap_answer.SHOW["state"](reached) == lines[-1]["state"]
