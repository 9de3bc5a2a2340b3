"""A game told in plain English, from public facts alone. The wording may change.

Names are used as given: escape the sentences for the terminal or page that they go to.
"""

from collections.abc import Sequence

from . import Event, Outcome, Zone, snap, snitchems

__all__ = ["tell", "tell_outcome"]

_WAYS = {
    "snitchems.pair": " by pairing",
    "snitchems.make": " by making {total}",
    "snitchems.make-and-pair": " by making and pairing",
}


def tell(
    action: snap.Action | snitchems.Action, events: Sequence[Event], names: Sequence[str] = ()
) -> str:
    """What happened in one step, given its action and events. ``names`` are by seat.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> play = snitchems.Play(0, "AS", "7H")
    >>> narration.tell(play, snitchems.step(state, play)[1], ["Anna", "Ben"])
    'Anna plays AS and takes 7H by making 8.'
    """
    match action:
        case snitchems.Play():
            return " ".join(_play(action, events, names))
        case snap.Flip(seat):
            recycled = "turns the pile over and " if len(events) > 1 else ""
            return f"{_name(seat, names)} {recycled}flips {events[-1].cards[0]}."
        case snap.Call(seat, word):
            return f'{_name(seat, names)} calls "{word}"{_result(events, names)}.'
        case snap.Tied(calls):
            callers = _listed([_name(call.seat, names) for call in calls])
            return f"{callers} call at the same time: a new pool takes {_total(events)}."


def tell_outcome(outcome: Outcome, names: Sequence[str] = ()) -> str:
    """Who won, and each seat's cards.

    >>> narration.tell_outcome(Outcome((1,), "snitchems.win", (22, 30), (22, 30)), ["Anna", "Ben"])
    'Ben wins. Cards: Anna has 22, Ben has 30.'
    """
    winners = _listed([_name(seat, names) for seat in outcome.winners])
    parts = ["Stalemate: no match can show again."] if outcome.reason == "snap.stalemate" else []
    parts.append(f"{winners} {'wins' if len(outcome.winners) == 1 else 'draw'}.")
    tables = {"Cards": outcome.cards}
    if outcome.scores != outcome.cards:
        tables["Scores"] = outcome.scores
    for title, counts in tables.items():
        each = ", ".join(f"{_name(seat, names)} has {count}" for seat, count in enumerate(counts))
        parts.append(f"{title}: {each}.")
    return " ".join(parts)


def _play(play: snitchems.Play, events: Sequence[Event], names: Sequence[str]) -> list[str]:
    who = _name(play.seat, names)
    total = play.card.rank + sum(card.rank for card in play.taken)
    way = _WAYS.get(events[0].rule, "").format(total=total)
    done = f"plays {play.card} and takes {play.taken}{way}" if play.taken else f"trails {play.card}"
    sentences = [f"{who} {done}."]
    last = events[-1]
    if last.rule == "snitchems.redeal":
        sentences.append("Each player is dealt three more cards.")
    elif last.rule == "snitchems.last-capture":
        left = " ".join(map(str, last.cards))
        sentences.append(f"{_name(last.target.index, names)} captured last, and takes {left}.")
    return sentences


def _result(events: Sequence[Event], names: Sequence[str]) -> str:
    if not events:
        return ", but nothing moves"
    if events[0].rule == "snap.wrong":
        return f" wrongly, and loses {_total(events)} to {_place(events[0].target, names)}"
    return f" and wins {_total(events)}"


def _place(zone: Zone, names: Sequence[str]) -> str:
    return "a pool" if zone.name == "pools" else _name(zone.index, names)


def _total(events: Sequence[Event]) -> str:
    count = sum(event.count for event in events)
    return f"{count} card{'s' * (count != 1)}"


def _name(seat: int | None, names: Sequence[str]) -> str:
    return (names[seat] if seat is not None and seat < len(names) else "") or f"Seat {seat}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
