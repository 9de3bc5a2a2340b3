"""Snitch'ems' own questions, in its notation."""

import attrs

from cardrules import DECK, CardSet, snitchems
from cardrules.snitchems import Explanation, Play, _rules


def changing(**hooks):
    """A variant with these hooks."""

    @attrs.frozen
    class Changed(snitchems.Variant):
        name = "changed"

        def wrap(self, inner):
            return attrs.evolve(inner, **hooks)

    return Changed()


def catches(card, *, table, variants=()):
    """All that the card may take from the table."""
    spare = (CardSet(DECK) - CardSet(f"{card} {table}"))[-1]
    state = snitchems.position(hands=[card, [spare]], table=table, turn=0, variants=variants)
    return {str(play.taken) for play in snitchems.legal_actions(state) if play.taken}


def explained(state, play):
    """The rule that allows the play, then the groups of cards that show why."""
    explanation = snitchems.explain(state, snitchems.parse_action(play))
    return [explanation.rule, *map(str, explanation.groups)]


def by_the_book(state):
    """Each legal play with its explanation, from the rulebook's functions and no cache."""
    hooks, hand, table = state.hooks, state.hands[state.turn], state.table
    found = {}
    for card in hand:
        if _rules.may_trail(
            hooks, card, hand, lambda held: any(hooks.captures(hooks, held, table))
        ):
            found[Play(state.turn, card)] = Explanation("snitchems.trail", ())
        for capture in hooks.captures(hooks, card, table):
            found.setdefault(Play(state.turn, card, capture.taken), capture)
    return sorted(found.items(), key=lambda item: (item[0].card, tuple(item[0].taken)))
