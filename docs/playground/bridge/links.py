"""A game as a token, for a URL or the browser's storage: a version, a dot, and deflated base64url.

Version 2 holds JSON: the ``bots`` or null, the place ``at``, the ``setup`` as a record with no
actions, and the ``actions``. Version 1, which is only read, holds a line of bots and then a record.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import attrs

from cardrules import FormatError, records

from . import setups

_DAMAGED = "it is damaged or cut off"


def pack(sitting: setups.Sitting) -> str:
    record, bots, at = sitting
    setup = records.dumps(attrs.evolve(record, actions=()))
    held = {"bots": bots, "at": at, "setup": setup, "actions": [*map(str, record.actions)]}
    data = json.dumps(held, separators=(",", ":")).encode()
    return f"2.{urlsafe_b64encode(zlib.compress(data)).decode().rstrip('=')}"


def unpack(token: str) -> setups.Sitting:
    version, _, packed = token.partition(".")
    if version not in ("1", "2"):
        raise FormatError("it is not in a form that this version of the playground can read")
    data = _inflated(packed)
    if version == "1":
        line, _, text = data.partition(b"\n")
        return setups.seated(setups.read(text), setups.read_bots(line.decode(errors="replace")))
    try:
        held = json.loads(data)
    except (ValueError, RecursionError):
        held = None
    match held:
        case {"bots": [*_] | None as bots, "at": int(at), "setup": str(setup), "actions": [*made]}:
            record = setups.read(setup.encode(errors="replace"))
            return setups.seated(setups.checked(attrs.evolve(record, actions=made)), bots, at)
    raise FormatError(_DAMAGED)


def _inflated(packed: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(urlsafe_b64decode(packed + "=="), setups.MAX_BYTES)
    except (ValueError, zlib.error):
        data = b""
    if len(data) == setups.MAX_BYTES:
        raise FormatError(f"it holds more than the limit of {setups.MAX_BYTES:,} bytes")
    if not inflater.eof:
        raise FormatError(_DAMAGED)
    return data
