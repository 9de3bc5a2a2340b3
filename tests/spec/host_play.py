"""The Python's side of the comparison of the host with the Lean model.

A request is that of a game of Snap, with a ``timing``. Each of its ``steps`` is one position:

- ``arrivals``: the messages that answer it, before and after it has passed. Each has an ``age``,
  the host's time since the position began. Unless it is a tick it has an ``action``, and a call may
  have ``at_ms`` and ``touch_ms``. Two keys are for the Python alone, and must change nothing: its
  clock first goes back by ``back_ms``, and it is given each time with a ``fraction`` added.
- ``actions``: what came of it when the game was made. Only a report reads this.

The reply gives for each arrival the ``answers`` that went out, the ``deadline`` as an age, and the
``actions`` with which the position has passed, if it has.
"""

from tests.spec.host_fired import MUST_FIRE, fired
from tests.spec.host_steer import Position, steer

__all__ = ["MUST_FIRE", "answer", "fired", "steer"]


def answer(request):
    position = Position.first(request)
    replies = []
    for step in request["steps"]:
        replies.append([position.deliver(arrival) for arrival in step["arrivals"]])
        position = position.following
    return {"steps": replies}
