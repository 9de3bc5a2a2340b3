"""Snap's side of the differential test. spec/vectors/snap.md describes requests and replies."""

from tests.spec.snap_answer import answer
from tests.spec.snap_fired import MUST_FIRE, fired
from tests.spec.snap_steer import steer
from tests.spec.snap_vectors import vector_requests

__all__ = ["MUST_FIRE", "answer", "fired", "steer", "vector_requests"]
