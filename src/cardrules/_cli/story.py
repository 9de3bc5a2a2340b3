"""A record told move by move."""

from collections.abc import Iterator, Sequence

from .. import find_game, narration, records, snap, snitchems

_TITLES = {"snap": "Snap", "snitchems": "Snitch'ems"}


def story(record: records.Record) -> Iterator[str]:
    """The lines that tell the game, up to its first illegal action."""
    game, state = find_game(record.game), records.replay(record, 0)
    names = [
        name or f"Seat {seat}" for seat, name in enumerate(record.names or [""] * state.players)
    ]
    variants = ", ".join(variant.name for variant in record.variants)
    yield from (f"{key}: {text}" for key, text in record.tags.items())
    yield (
        f"{_TITLES[record.game]} for {record.players}{variants and f' ({variants})'}"
        f"{'' if record.seed is None else f', seed {record.seed}'}. {names[state.dealer]} deals."
    )
    yield from _cards_dealt(state, names)
    for number, action in enumerate(record.actions, 1):
        if game.why_illegal(state, action):
            return
        before, (state, events) = state, game.step(state, action)
        yield f"{number:4}. {narration.tell(action, events, names)}"
        if isinstance(state, snitchems.State) and state.stock_size < before.stock_size:
            yield from _cards_dealt(state, names)
        if isinstance(state, snap.State) and state.turn is not None:
            for seat in sorted({*snap.to_act(before)} - {*snap.to_act(state)}):
                yield f"      {names[seat]} is out."
    if outcome := game.outcome(state):
        yield narration.tell_outcome(outcome, names)
    else:
        counts = ", ".join(f"{name} has {n}" for name, n in zip(names, state.cards, strict=True))
        yield f"The game is not over: {names[state.turn]} is next. Cards: {counts}."


def _cards_dealt(state: object, names: Sequence[str]) -> Iterator[str]:
    if isinstance(state, snitchems.State):
        hands = [f"{name} holds {hand}." for name, hand in zip(names, state.hands, strict=True)]
        yield f"      {' '.join(hands)} Table: {state.table or 'empty'}."
