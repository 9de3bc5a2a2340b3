"""The words that may be called."""

import unicodedata
from functools import lru_cache

SNAP = "snap"
SNAP_POOL = "snap pool"
MAX_ANIMAL = 24
_MAX_WORD = 200


def to_word(word: str) -> str:
    """The one spelling of a word: lower case, single spaces, no exclamation mark.

    What is no short text is kept, for the rules to refuse.
    """
    return _spelling(word) if isinstance(word, str) and len(word) <= _MAX_WORD else word


@lru_cache(maxsize=256)
def _spelling(word: str) -> str:
    return unicodedata.normalize("NFC", " ".join(word.lower().split()).rstrip("! "))


def is_animal(word: object) -> bool:
    """Whether a word is 1 to 24 letters, spaces or hyphens, and not one of the two calls.

    Combining marks count as letters: many alphabets write their vowels with them.
    """
    return (
        isinstance(word, str)
        and 1 <= len(word) <= MAX_ANIMAL
        and word not in (SNAP, SNAP_POOL)
        and all(sign in " -" or unicodedata.category(sign)[0] in "LM" for sign in word)
    )
