"""Naming variants, and composing them into a rule set."""

from itertools import combinations, permutations

import attrs
import pytest

from cardrules import SetupError, rule_ids, snap, snitchems
from cardrules.snap.variants import Animals, OnePile, Owners, Slap, Tie
from tests.core.shorthand import SNAP_RULE_SETS, SNITCHEMS_RULE_SETS

SNAP = ("one-pile", "slap", "grab", "tie", "owners", "animals")
SNITCHEMS = ("any-pairs", "free-trail", "groups")
CONFLICTS = ({"slap", "grab"}, {"animals", "one-pile"}, {"animals", "slap"})


def choices(names):
    return [chosen for size in range(len(names) + 1) for chosen in combinations(names, size)]


def new(*variants):
    return snap.new(seed=7, variants=variants)


def test_snap_has_24_rule_sets_and_refuses_just_the_stated_conflicts():
    states = set()
    for chosen in choices(SNAP):
        if any(conflict <= set(chosen) for conflict in CONFLICTS):
            with pytest.raises(SetupError, match="conflict"):
                new(*chosen)
        else:
            states.add(new(*chosen))
    assert len(states) == len(SNAP_RULE_SETS) == 24
    assert states == {new(*chosen) for chosen in SNAP_RULE_SETS}


def test_the_variants_of_snitchems_combine_freely():
    assert len({snitchems.new(seed=7, variants=chosen) for chosen in choices(SNITCHEMS)}) == 8


@pytest.mark.parametrize(
    ("game", "rule_sets"), [(snap, SNAP_RULE_SETS), (snitchems, SNITCHEMS_RULE_SETS)]
)
def test_order_and_repetition_never_matter(game, rule_sets):
    for chosen in rule_sets:
        orders = (*permutations(chosen), chosen * 2)
        [state] = {game.new(seed=7, variants=order) for order in orders}
        ids = [variant.id for variant in state.variants]
        assert ids == sorted(ids)


@pytest.mark.parametrize("conflict", CONFLICTS, ids=lambda names: "+".join(sorted(names)))
def test_a_conflict_names_both_variants_and_the_reason_in_either_order(conflict):
    messages = set()
    for order in permutations([*conflict, "tie"]):
        with pytest.raises(SetupError, match=r"conflict: .*pile") as raised:
            new(*order)
        messages.add(str(raised.value))
    [message] = messages
    assert all(repr(name) in message for name in conflict)


def test_an_included_variant_adds_nothing():
    assert new("slap") == new("one-pile", "slap")
    assert new("animals") == new("animals", "owners")
    assert (new("slap").variants, new("animals").variants) == (
        (OnePile(), Slap()),
        (Animals(), Owners()),
    )


def test_a_variant_is_an_object_a_name_or_a_mapping():
    assert new(Tie()) == new("tie") == new({"name": "tie"}) == new(Tie(within_ms=0))
    assert new(Tie(within_ms=50)) == new({"name": "tie", "within_ms": 50}) != new("tie")
    variant = Animals(names=["ant", "bee"])
    assert new(variant.to_mapping()).variants[0] == variant


@pytest.mark.parametrize("name", ["One-Pile", "one_pile", "ONE PILE", "one' pile", "snap.one-pile"])
def test_names_forgive_case_apostrophes_underscores_and_spaces(name):
    assert new(name).variants == (OnePile(),)


@pytest.mark.parametrize(("game", "names"), [(snap, SNAP), (snitchems, SNITCHEMS)])
def test_a_variants_id_is_its_game_a_dot_and_its_name(game, names):
    assert set(names) <= set(game.variant_names())
    for name in names:
        variant = game.find_variant(name)()
        assert variant.id == f"{game.NAME}.{name}"
        assert variant.id in rule_ids()


@attrs.frozen
class Hush(snap.Variant):
    name = "hush"

    def replace(self, hooks):
        return attrs.evolve(hooks, may_win=lambda seat, match: False)


@attrs.frozen
class Boo(snap.Variant):
    name = "boo"

    def wrap(self, inner):
        return attrs.evolve(inner, words=lambda players: (*inner.words(players), self.name))


@attrs.frozen
class Ahoy(Boo):
    name = "ahoy"


def test_wraps_follow_replacements_in_order_of_id():
    for order in permutations([Boo(), Ahoy(), "animals"]):
        assert new(*order).words == ("cat", "dog", "snap pool", "ahoy", "boo")


@pytest.mark.parametrize(
    ("variants", "cause"),
    [
        (["onepile"], "unknown snap variant 'onepile'. Did you mean 'one-pile'"),
        (["groups"], "unknown snap variant 'groups'"),
        ([snitchems.variants.Groups()], "not a variant of snap"),
        ([{"name": "tie", "within": 5}], "unknown option 'within'. Did you mean 'within_ms'"),
        ([{"name": "tie", "within_ms": -5}], "variant 'tie': within_ms"),
        ([{"within_ms": 5}], "mapping with a 'name'"),
        ([{"name": 5}], "name is a text"),
        ([Tie], "an instance"),
        ([Tie(1), Tie(2)], "'tie' is given twice"),
        ([Hush(), "owners"], "'hush' and 'owners' conflict: both replace the hook may_win"),
    ],
)
def test_bad_variants_are_refused_with_the_cause(variants, cause):
    with pytest.raises(SetupError, match=cause):
        new(*variants)
