"""The arithmetic of captures."""

from functools import lru_cache

from .._core.cardset import CardSet, from_mask


def adding_to(cards: CardSet, total: int) -> tuple[CardSet, ...]:
    """Every group of one or more of the cards whose values add up to a total of at most 10."""
    if total < 1:
        return ()
    return _groups(cards._mask & ((1 << 4 * total) - 1), total)


@lru_cache(maxsize=1 << 12)
def _groups(mask: int, total: int) -> tuple[CardSet, ...]:
    return tuple(map(from_mask, _masks(mask, total)))


def _masks(mask: int, total: int) -> list[int]:
    found = []
    while mask:
        lowest = mask & -mask
        mask ^= lowest
        value = (lowest.bit_length() + 3) // 4
        if value == total:
            found.append(lowest)
        elif value > total:
            break
        elif 2 * value <= total:  # the cards still to come are worth at least as much
            found += [lowest | rest for rest in _masks(mask, total - value)]
    return found
