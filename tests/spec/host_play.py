"""The Python's side of the comparison of the host's window with the Lean model.

A request is that of a game of Snap, with a ``timing``. Each of its ``steps`` is one position:

- ``arrivals``: the messages that answer it. Each has an ``age``, the host's time since the position
  began. Unless it is a tick it has an ``action``, and a call may have ``at_ms`` and ``touch_ms``.
- ``actions``: what came of it when the game was made. Only a report reads this.

The reply gives for each arrival the ``answers`` that went out, the ``deadline`` as an age, and
whether the position has ``passed``. Then the clock runs on to any deadline, and it gives the
``answers`` that went out at that, and the ``actions`` with which the position ended.
"""

from tests.spec.host_fired import MUST_FIRE, fired
from tests.spec.host_race import Race
from tests.spec.host_steer import steer

__all__ = ["MUST_FIRE", "answer", "fired", "steer"]


def answer(request):
    race = Race.first(request)
    replies = []
    for step in request["steps"]:
        arrivals = [race.deliver(arrival) for arrival in step["arrivals"]]
        answers = race.run_on()
        replies.append({"arrivals": arrivals, "answers": answers, "actions": race.actions})
        race = race.following
    return {"steps": replies}
