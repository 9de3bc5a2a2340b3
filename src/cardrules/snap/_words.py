"""The words that may be called."""

import unicodedata

SNAP = "snap"
SNAP_POOL = "snap pool"
MAX_ANIMAL = 24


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
