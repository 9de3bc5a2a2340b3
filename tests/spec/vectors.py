"""Reads the test vectors, checks that they are what the model says today, or writes them."""

import argparse
import json

from tests.spec.differential import play_module
from tests.spec.model import SPEC, Model, json_line

NAMES = ("shuffle", "snitchems", "snap")

# The long seeds put the hashed text on each side of SHA-256's padding and block boundaries.
_SEEDS = ["0", "1", "7", "-1", "2024", "", " ", "Snitch'ems", "ñ♦🂡"] + [
    "x" * length for length in (45, 46, 53, 54, 55, 200)
]


def path(name):
    return SPEC / "vectors" / f"{name}.jsonl"


def read(name):
    """Each ``(request, reply)`` of one file."""
    with path(name).open(encoding="utf-8") as lines:
        return [(vector["request"], vector["reply"]) for vector in map(json.loads, lines)]


def _requests(name):
    if name == "shuffle":
        return [{"seed": seed, "players": 2 + n % 5} for n, seed in enumerate(_SEEDS)]
    return play_module(name).vector_requests()


def _line(model, request):
    reply = model.ask(request)
    if "error" in reply:
        raise SystemExit(f"The model refused a request: {reply['error']}")
    return json_line({"format": 1, "request": request, "reply": reply})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)} (default: all)")
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    if not set(options.names) <= set(NAMES):
        parser.error(f"the names are {', '.join(NAMES)}")
    with Model() as model:
        for name in options.names or NAMES:
            made = "".join(_line(model, request) for request in _requests(name)).encode()
            if options.write:
                path(name).write_bytes(made)
            elif not path(name).exists() or path(name).read_bytes() != made:
                raise SystemExit(
                    f"spec/vectors/{name}.jsonl is out of date. "
                    "Run: python -m tests.spec.vectors --write"
                )
            print(f"spec/vectors/{name}.jsonl is current ({len(made):,} bytes)")


if __name__ == "__main__":
    main()
