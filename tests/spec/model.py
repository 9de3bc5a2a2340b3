"""The compiled Lean model, as a process that answers each line of JSON with another."""

import gc
import json
import subprocess
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

SPEC = Path(__file__).resolve().parents[2] / "spec"
PROGRAM = SPEC / ".lake" / "build" / "bin" / "model"


def json_line(value):
    return json.dumps(value, separators=(",", ":")) + "\n"


def in_parallel(function, jobs):
    """The results in order, from a process on each core."""
    # Replies are large, and hold no cycles to look for.
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=[100_000]) as pool:
        yield from pool.map(function, jobs)


class Model:
    """Use it in a ``with`` statement. The model works between ``send`` and ``receive``."""

    def __enter__(self):
        if not PROGRAM.exists():
            raise SystemExit("The Lean model is not built. Run spec/check.")
        self._process = subprocess.Popen(
            [PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.communicate()

    def send(self, request):
        self._process.stdin.write(json_line(request))
        self._process.stdin.flush()

    def receive(self):
        line = self._process.stdout.readline()
        if not line:
            raise SystemExit(
                f"The Lean model stopped with status {self._process.wait()}. "
                "If Lean has moved since it was built, delete spec/.lake and run spec/check."
            )
        return json.loads(line)

    def ask(self, request):
        self.send(request)
        return self.receive()
