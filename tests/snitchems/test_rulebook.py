"""The rulebook is the engine: play follows each of its functions, and the generator equals it."""

import random

import pytest

from cardrules import DECK, CardSet, Ending, snitchems
from cardrules._core.game import RULES
from cardrules.snitchems import _generator, _rules, _setup
from tests.core.shorthand import SNITCHEMS_RULE_SETS, deck_from, legal, random_steps, refusal
from tests.snitchems.shorthand import by_the_book, catches, changing

# Each is run in the rulebook's own namespace, in place of the function of that name.
OTHER_RULES = {
    "deal": lambda hooks, deck, players, dealer: (
        redeal(deck[4:], players, dealer, 3)[0],  # noqa: F821
        CardSet(deck[:4]),
        deck[10:],
    ),
    "redeal": lambda stock, players, dealer, hand_size: (
        (CardSet(stock[0:6:2]), CardSet(stock[1:6:2])),
        stock[6:],
    ),
    "turn": lambda hand_sizes, dealer: (
        hand_sizes.index(max(hand_sizes)) if any(hand_sizes) else None
    ),
    "value": lambda card: 1,
    "pair": lambda hooks, card, table: (),
    "make": lambda hooks, card, table: (),
    "make_and_pair": lambda hooks, total, group, table: (),
    "may_trail": lambda hooks, card, hand, can_capture: True,
    "out_of_turn": lambda public, play: None,
    "held": lambda hand, table, play: None,
    "one_capture": lambda public, play: None,
    "trail": lambda public, hand, card: None,
    "last_capture": lambda last_capturer: 1 - last_capturer,
    "win": lambda rules, scores: Ending((scores.index(min(scores)),), "snitchems.win"),
}
ATTEMPTS = ["0: KD trails", "1: QS trails", "0: 2C trails", "0: AS takes 8D"]


def forget():
    _setup.CATALOG._rule_set.cache_clear()
    _generator.progress.cache_clear()


def transcript():
    """Whole games with every list of plays, and some refusals."""
    forget()
    seen = []
    for seed in range(3):
        steps = list(random_steps(snitchems.new(seed=seed, dealer=0), seed))
        end = steps[-1][2]
        seen += [(before.hands, before.table, legal(before)) for before, _, _ in steps]
        seen += [snitchems.outcome(end), snitchems.rematch(end, seed=0).dealer]
    state = snitchems.new(deck=deck_from("AS KD 6C 6H QS 3D 7H 8D JC JD"), dealer=1)
    return seen + [refusal(state, attempt) for attempt in ATTEMPTS]


def test_every_marked_function_is_tried():
    marked = [part for parts in RULES.values() for part in parts]
    assert {one.__name__ for one in marked if one.__module__ == _rules.__name__} == set(OTHER_RULES)


@pytest.fixture
def rewrite(monkeypatch):
    yield lambda name, other: monkeypatch.setattr(getattr(_rules, name), "__code__", other.__code__)
    monkeypatch.undo()
    forget()


@pytest.mark.parametrize("name", OTHER_RULES)
def test_changing_a_rules_function_changes_play(name, rewrite):
    standard = transcript()
    assert transcript() == standard
    rewrite(name, OTHER_RULES[name])
    assert transcript() != standard


def test_mandatory_capture_governs_both_the_list_and_the_refusal(rewrite):
    rewrite("may_trail", OTHER_RULES["may_trail"])
    forget()
    state = snitchems.position(hands=["AS KD", "6H QS"], table="7H", turn=0)
    assert legal(state) == ["0: AS trails", "0: AS takes 7H", "0: KD trails"]
    assert refusal(state, "0: KD trails") is None


def test_value_governs_the_tables_cards_too(rewrite):
    assert catches("6H", table="2C") == {"2C"}
    rewrite("value", lambda card: None if card.rank == 2 else card.rank)
    forget()
    assert catches("6H", table="2C") == set()


def any_rules(rng):
    """Values, totals, a pack and a duty to capture, each either standard or drawn at random."""
    by_rank = {rank: rng.choice([None, rank, rank, rng.randint(1, 9)]) for rank in range(1, 14)}
    by_card = {card: rng.choice([None, card.rank, rng.randint(1, 9)]) for card in DECK}
    hooks = {
        "value": rng.choice([lambda card: by_rank[card.rank]] * 2 + [by_card.get]),
        "totals": rng.sample(range(2, 16), rng.randint(0, 3)),
        "pack": rng.sample(DECK, 40),
        "forbids_trail": lambda card, able: card == able or card.suit != able.suit,
        "pairings": lambda alike: [alike, CardSet(alike[-1:])] if "H" in str(alike) else [],
    }
    return changing(**{name: hook for name, hook in hooks.items() if rng.random() < 0.6})


@pytest.mark.parametrize("seed", range(64))
def test_the_generator_equals_the_rulebook_under_any_rules(seed):
    rng = random.Random(seed)
    built_in = SNITCHEMS_RULE_SETS[seed % 8] if seed >= 24 else ()
    variants = [any_rules(rng), *built_in] if seed < 56 else built_in
    pack = snitchems.new(seed=0, variants=variants).hooks.pack
    for _ in range(12):
        cards = rng.sample(pack, rng.randint(6, 12))
        state = snitchems.position(
            hands=[cards[:3], cards[3:6]], table=cards[6:], variants=variants
        )
        plays = snitchems.legal_actions(state)
        assert [(play, snitchems.explain(state, play)) for play in plays] == by_the_book(state)
        for play in plays:  # and the invariants, by their own arithmetic, need no waiver
            after = snitchems.apply(state, play)
            assert snitchems.step_violations(state, play, after) + snitchems.violations(after) == ()


@pytest.mark.parametrize(
    ("players", "hand", "table"), [(2, 3, 4), (3, 3, 7), (5, 2, 2), (2, 13, 0)]
)
def test_the_remembered_deals_are_the_rulebooks(players, hand, table):
    rule = changing(
        table_sizes=[players], dealt_to_hand=lambda _: hand, dealt_to_table=lambda _: table
    )
    deck = tuple(random.Random(players).sample(DECK, 52))
    for dealer in range(players):
        start = snitchems.new(players=players, dealer=dealer, deck=deck, variants=[rule])
        dealt = _rules.deal(start.hooks, deck, players, dealer)
        assert (start.hands, start.table, start.stock) == dealt
        *_, (_, _, second) = random_steps(start, 0, limit=players * hand)
        assert (second.hands, second.stock) == _rules.redeal(start.stock, players, dealer, hand)
