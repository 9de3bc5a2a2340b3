"""The files in ``data``, which ``make.py`` wrote with the released code. Never edit one."""

import functools
import json
import lzma
from hashlib import sha256
from pathlib import Path

DATA = Path(__file__).with_name("data")


@functools.cache
def load(name):
    data = (DATA / name).read_bytes()
    return json.loads(lzma.decompress(data) if name.endswith(".xz") else data)


def save(name, value):
    """Write a mapping as JSON, an entry a line."""
    rows = ",\n".join(f"{json.dumps(key)}: {json.dumps(item)}" for key, item in value.items())
    data = f"{{\n{rows}\n}}\n".encode()
    (DATA / name).write_bytes(lzma.compress(data) if name.endswith(".xz") else data)


class Digests:
    """A running digest for each aspect of a game, so that a failure says which one changed."""

    def __init__(self):
        self._hashes = {}

    def add(self, aspect, *values):
        running = self._hashes.setdefault(aspect, sha256())
        for value in values:
            running.update(value if isinstance(value, bytes) else json.dumps(value).encode())

    def result(self):
        return {aspect: running.hexdigest()[:12] for aspect, running in self._hashes.items()}


def pick(random, items):
    """Python keeps the sequence of ``random()`` across versions, but not that of ``choice``."""
    return items[int(random.random() * len(items))]
