"""Chooses the test vectors of Snap: steered games, cut short and with few questions."""

import itertools
import random

from tests.spec.snap_answer import answer
from tests.spec.snap_fired import MUST_FIRE, fired_by_step
from tests.spec.snap_steer import RULE_SETS, steer


def _cut(request, kept, last):
    """The game as far as step ``last``, with the questions of the steps ``kept`` only."""
    steps = []
    for number, step in enumerate(request["steps"][: last + 1]):
        if number in kept:
            steps.append(dict(step))
        else:
            steps.append({"show": ["state"]} if number - 1 in kept or number == last else {})
            if "action" in step:
                steps[-1]["action"] = step["action"]
    steps[-1].pop("action", None)
    return {**request, "steps": steps}


def vector_requests():
    """A game of each rule set, then more until every name of ``MUST_FIRE`` has been met."""
    wanted = set(MUST_FIRE)
    for number in itertools.count():
        each_rule_set = number < len(RULE_SETS)
        if not (each_rule_set or wanted):
            return
        request = steer(number, random.Random(f"snap/vectors/{number}"))
        steps = request["steps"]
        kept = set()
        for step, name in fired_by_step(request, answer(request)):
            if name in wanted and step < 600:
                wanted.remove(name)
                kept.add(step)
        last = max(kept, default=-1) + 1
        if each_rule_set:
            kept.update([step for step in range(len(steps)) if "shouts" in steps[step]][:2])
            last = max(last, max(kept, default=0) + 1, 60)
        if kept or each_rule_set:
            yield _cut(request, kept, min(last, len(steps) - 1))
