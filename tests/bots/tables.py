"""Every rule set for the bots to play, bots quick enough for tests, and a host to seat them."""

import pytest
from house_rules.match_by_suit import MatchBySuit
from house_rules.sandwich import Sandwich
from house_rules.sweep import Sweep

from cardrules import bots, host, snap, snitchems, testing

QUICK_SEARCH = bots.Search(iterations=3)
CLUMSY = bots.Reflex(wrong_rate=0.1, miss_rate=0.2)
_LINEUPS = {
    snitchems: [QUICK_SEARCH, "greedy", "random", QUICK_SEARCH],
    snap: [CLUMSY, "hard", "easy", "medium", CLUMSY, "medium"],
}
_HOUSE_RULES = {snitchems: [Sweep()], snap: [MatchBySuit(), Sandwich()]}


def _tables():
    for game, lineup in _LINEUPS.items():
        rule_sets = [*testing.rule_sets(game), *([rule] for rule in _HOUSE_RULES[game])]
        for number, variants in enumerate(rule_sets):
            players = 2 + number % (len(lineup) - 1)
            label = "+".join([game.NAME, *(variant.name for variant in variants)])
            yield pytest.param(game, variants, lineup[:players], id=f"{label}-{players}")


every_table = pytest.mark.parametrize(("game", "variants", "lineup"), list(_tables()))


def play_at(table, lineup, positions, seed=1, **options):
    """Drive a table of bots by a made-up clock. Returns it, with all that the host sent."""
    due, sent, deadline = {}, [], None
    inbox = [(0, seat, host.Join()) for seat in range(len(lineup))]
    while table.state.turn is not None and table.position < positions:
        waiting = [(at[0][0], seat) for seat, at in due.items() if at]
        if inbox:
            now, seat, message = inbox.pop()
            step = host.receive(table, seat, message, now_ms=now)
        elif deadline is not None and (not waiting or deadline <= min(waiting)[0]):
            now = deadline
            step = host.tick(table, now_ms=now)
        else:
            now, seat = min(waiting)  # if nothing waits, the table has stalled
            step = host.receive(table, seat, due[seat].pop(0)[1], now_ms=now)
        table, deadline = step.table, step.deadline_ms
        for mail in step.mail:
            sent.append(mail.message)
            if mail.seat is not None and isinstance(mail.message, host.Update):
                answers = bots.answer(lineup[mail.seat], mail.message, seed=seed, **options)
                due[mail.seat] = [(now + delay, act) for delay, act in answers]
    return table, sent
