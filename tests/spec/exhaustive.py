"""Compares the Python with the Lean model in every case, where the cases can be counted.

- ``captures``: a request has ``tables``, each a hand and a table. The reply gives the catches of
  each card in the hand, as bit masks.
- ``deals`` and ``packs``: a request has a deal and ``walk``, which for Snap lists the actions to
  try. The model writes a line for each state that it reaches, nearest first, and then ``null``.
  ``next`` numbers the states that follow, in the order in which they were first reached.
"""

import argparse
import itertools
import random
from collections import Counter
from operator import attrgetter

import attrs

from cardrules import DECK, CardSet, find_game, snap, snitchems
from tests.spec import snap_answer, snitchems_play
from tests.spec.disagreement import report
from tests.spec.model import Model, in_parallel
from tests.spec.snap_steer import RULE_SETS
from tests.spec.snitchems_steering import SETUPS
from tests.spec.wire import cards_text, new_game, outcome_json, refusing_rule

_OF_RANK = {rank: DECK[4 * rank - 4 : 4 * rank] for rank in range(1, 14)}
_BATCH = 200


# Captures


def _can_trail(rank, table):
    sums = {0}
    for other in table:
        sums |= {total + other for total in sums}
    return rank not in table and not (sums - {0}) & {8 - rank, 10 - rank}


def tables(dealt):
    """The ranks from ace to 10 of every table that can follow a deal of so many cards.

    A trail adds a card that has no catch. A capture is allowed to take any card away.
    """
    deals = itertools.combinations_with_replacement(range(1, 11), dealt)
    found = {table for table in deals if max(Counter(table).values()) <= 4}
    todo = list(found)
    for table in todo:
        trails = {tuple(sorted((*table, rank))) for rank in range(1, 11) if _can_trail(rank, table)}
        new = (trails | {table[:n] + table[n + 1 :] for n in range(len(table))}) - found
        found |= new
        todo += new
    return sorted(found)


def lay(ranks, rng):
    """A hand with a card of every rank that is left, and a table of these and some court cards.

    The suits are drawn at random.
    """
    counts = Counter(ranks) + Counter({rng.randint(11, 13): rng.randint(0, 4)})
    hand, table = [], []
    for rank, cards in _OF_RANK.items():
        cards = rng.sample(cards, 4)
        table += cards[: counts[rank]]
        hand += cards[counts[rank] :][:1]
    return CardSet(hand), CardSet(table)


def python_catches(state, hand, table):
    """For each card, what the generator lists, and what the rulebook lets it take: as bit masks."""
    hooks, listed = state.hooks, {card: [] for card in hand}
    for play in state._rules.plays(0, hand._mask, table._mask):
        listed[play.card].append(play.taken._mask)
    ruled = [{each.taken._mask for each in hooks.captures(hooks, card, table)} for card in hand]
    return zip(hand, listed.values(), ruled, strict=True)


def _spelt(masks):
    return [
        cards_text(card for n, card in enumerate(DECK) if mask >> n & 1) for mask in sorted(masks)
    ]


def compare_captures(model, variants, laid):
    """Counts the plays on which the generator, the rulebook and the model agree."""
    state = snitchems.new(variants=variants, seed=0)
    texts = [[cards_text(hand), cards_text(table)] for hand, table in laid]
    model.send({"game": "snitchems", "variants": variants, "tables": texts})
    found = [python_catches(state, hand, table) for hand, table in laid]
    count = 0
    for (hand, table), ours, theirs in zip(texts, found, model.receive(), strict=True):
        for (card, listed, ruled), allowed in zip(ours, map(set, theirs), strict=True):
            count += len(listed)
            if sorted(listed) != sorted(allowed) or ruled != allowed - {0}:
                raise SystemExit(
                    f"The catches of {card} differ under {variants}. An empty one is a trail.\n"
                    f"hand:      {hand}\ntable:     {table}\n"
                    f"generator: {_spelt(listed)}\n"
                    f"rulebook:  {_spelt(ruled)}\n"
                    f"model:     {_spelt(allowed)}"
                )
    return count


def _captures_job(some):
    counts = Counter(tables=len(some))
    with Model() as model:
        for start in range(0, len(some), _BATCH):
            laid = [lay(ranks, random.Random(str(ranks))) for ranks in some[start : start + _BATCH]]
            for variants in _SNITCHEMS_RULES:
                counts["plays"] += compare_captures(model, variants, laid)
    return counts


_SNITCHEMS_RULES = [variants for players, variants in SETUPS if players == 2]


def captures(everything):
    found = tables(7 if everything else 4)
    jobs = [found[start : start + 2_000] for start in range(0, len(found), 2_000)]
    counts = sum(in_parallel(_captures_job, jobs), Counter())
    print(
        f"captures: {counts['plays']:,} plays agree, on all {counts['tables']:,} tables for "
        f"{'2, 3 or 4' if everything else '2 or 4'} players, "
        f"under {len(_SNITCHEMS_RULES)} rule sets"
    )


# Walks


def _look_snitchems(state, _):
    steps = [(play, snitchems.apply(state, play)) for play in snitchems.legal_actions(state)]
    plays = [
        {
            "action": str(play),
            "rule": snitchems.explain(state, play).rule,
            "state": snitchems_play.state_json(after),
            "outcome": outcome_json(snitchems.outcome(after)),
        }
        for play, after in steps
    ]
    return {"plays": plays}, steps


def _look_snap(state, actions):
    seen = {
        name: snap_answer.SHOW[name](state) for name in ("state", "legal", "verdicts", "matches")
    }
    seen["refusals"] = [refusing_rule(snap, state, action) for action in actions]
    accepted = [action for action, rule in zip(actions, seen["refusals"], strict=True) if not rule]
    return seen, [(action, snap.apply(state, action)) for action in accepted]


# What to say of a state, and what makes two states one.
_WALKS = {
    "snitchems": (_look_snitchems, attrgetter("hands", "table", "stock_size", "last_capturer")),
    "snap": (_look_snap, lambda state: state),
}


def walk(request, start):
    """The Python's line for each state, with the way there as ``(the way before, an action)``."""
    look, key = _WALKS[request["game"]]
    actions = list(map(find_game(request["game"]).parse_action, request["walk"]))
    todo, numbers = [(start, None)], {key(start): 0}
    for state, way in todo:
        seen, steps = look(state, actions)
        seen["next"] = []
        for action, after in steps:
            seen["next"].append(numbers.setdefault(key(after), len(todo)))
            if len(numbers) > len(todo):
                todo.append((after, (way, action)))
        yield seen, way


def compare_walk(model, request):
    """Counts what both agree on. Exits with the shortest record to a difference."""
    model.send(request)
    counts = Counter(walks=1)
    for seen, way in walk(request, new_game(find_game(request["game"]), request)):
        if seen != (theirs := model.receive()):
            steps = [{"try": request["walk"]}]
            while way:
                way, action = way
                steps.insert(0, {"action": str(action)})
            agreed = [None] * (len(steps) - 1)
            theirs = theirs if "error" in theirs else {"steps": [*agreed, theirs]}
            raise SystemExit(
                report({**request, "steps": steps}, {"steps": [*agreed, seen]}, theirs)
            )
        counts.update(states=1, steps=len(seen["next"]), tried=len(request["walk"]))
    if model.receive() is not None:
        raise SystemExit(f"The model reaches more states than the Python: {request}")
    return counts


def _walk_job(request):
    with Model() as model:
        return compare_walk(model, request)


def deals(everything):
    """Every line of play. Under ``free-trail`` a deal for three or four has too many."""
    setups = [(2, variants) for variants in _SNITCHEMS_RULES] * (3 if everything else 1)
    if everything:
        setups += [each for each in SETUPS if each[0] > 2 and "free-trail" not in each[1]]
    requests = [
        {"game": "snitchems", "players": players, "variants": rules, "seed": str(seed), "walk": []}
        for seed, (players, rules) in enumerate(setups)
    ]
    counts = sum(in_parallel(_walk_job, requests), Counter())
    print(
        f"deals: {counts['steps']:,} plays agree, from all {counts['states']:,} states of "
        f"{counts['walks']} deals"
    )


@attrs.frozen
class Pack(snap.Variant):
    """Play with just these cards."""

    name = "pack"
    cards: str

    def replace(self, hooks):
        return attrs.evolve(hooks, pack=list(CardSet(self.cards)))


def small_snap(variants, players, deck):
    """A request that tries every flip and call, and under ``tie`` every tie of different seats."""
    request = {"game": "snap", "players": players, "variants": variants, "deck": deck, "dealer": 0}
    request |= {"house_rule": "tests.spec.exhaustive:Pack", "options": {"cards": deck}}
    words = new_game(snap, request).words
    calls = [[snap.Call(seat, word) for word in words] for seat in range(players)]
    ties = [
        snap.Tied(each)
        for size in range(2, players + 1)
        for seats in itertools.combinations(calls, size)
        for each in itertools.product(*seats)
    ]
    flips = map(snap.Flip, range(players))
    actions = [*flips, *itertools.chain(*calls), *(ties if "tie" in variants else ties[:1])]
    return {**request, "walk": list(map(str, actions))}


def packs(everything):
    """Every action at every state of a small game of Snap, for each rule set."""
    sizes = [(2, "AC AD 2C 2D AH"), (3, "AC AD 2C 2D")] if everything else [(2, "AC AD 2C 2D")]
    for players, deck in sizes:
        requests = [small_snap(variants, players, deck) for variants in RULE_SETS]
        counts = sum(in_parallel(_walk_job, requests), Counter())
        print(
            f"packs: {counts['tried']:,} actions agree ({counts['steps']:,} of them legal), at all "
            f"{counts['states']:,} states of {deck} for {players} seats, "
            f"under {counts['walks']} rule sets",
            flush=True,
        )


def main():
    parts = {part.__name__: part for part in (captures, deals, packs)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--all", action="store_true", help="the larger sizes")
    options = parser.parse_args()
    parts[options.part](options.all)


if __name__ == "__main__":
    main()
