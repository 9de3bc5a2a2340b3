"""A game as the token of a URL: ``1.``, then its bots and its record, deflated, in base64url."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cardrules import FormatError, records

from . import setups

_VERSION = "1"
_PERSON = "-"


def pack(record: records.Record, bots: setups.Bots) -> str:
    text = f"{' '.join(bot or _PERSON for bot in bots)}\n{records.dumps(record)}"
    return f"{_VERSION}.{urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip('=')}"


def unpack(token: str) -> tuple[records.Record, setups.Bots]:
    version, _, packed = token.partition(".")
    if version != _VERSION:
        raise FormatError("it is not a link that this version of the playground can read")
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(urlsafe_b64decode(packed + "=="), setups.MAX_BYTES)
    except (ValueError, zlib.error):
        data = b""
    if len(data) == setups.MAX_BYTES:
        raise FormatError(f"it holds more than the limit of {setups.MAX_BYTES:,} bytes")
    if not inflater.eof:
        raise FormatError("it is damaged or cut off")
    seats, _, text = data.partition(b"\n")
    record = setups.read(text)
    bots = [None if bot == _PERSON else bot for bot in seats.decode(errors="replace").split()]
    return record, setups.checked_bots(record, bots)
