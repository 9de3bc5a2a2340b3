"""The legal actions of a game of turns, as a person reads and types them."""

from contextlib import suppress
from typing import Any

from rich.text import Text

from .... import Card, FormatError, find_definition, host
from ...._core.cards import parse_cards
from .client import paged
from .look import CARDS, Block, Look, beside, width

_REASON = 20
"""How much room a column keeps for what an action does."""


def spelt(action: Any) -> str:
    """An action's notation, without its seat."""
    return str(action).removeprefix(f"{action.seat}: ")


def _cards(action: Any) -> set[Card]:
    return {CARDS[word] for word in spelt(action).replace(",", " ").split() if word in CARDS}


def numbered(update: host.Update[Any, Any]) -> dict[int, Any]:
    """The legal actions, numbered from 1. Those that use the most cards come first."""
    return dict(enumerate(sorted(update.legal, key=lambda action: -len(_cards(action))), 1))


def read(text: str, update: host.Update[Any, Any], seat: int) -> Any:
    """The action that is typed in the notation, with or without its seat, or as its cards alone."""
    definition = find_definition(update.view.game)
    try:
        cards = parse_cards(text)
    except FormatError:
        cards = ()
    if cards and definition.pick:
        return definition.pick(seat, cards)
    if cards and len(fitting := [one for one in update.legal if _cards(one) == {*cards}]) == 1:
        return fitting[0]
    return definition.game.parse_action(text if ":" in text else f"{seat}: {text}")


def listed(look: Look, update: host.Update[Any, Any], typed: str, page: int, rows: int) -> Block:
    """A page of the actions that use every card typed so far, in at most that many rows."""
    every, wanted = numbered(update), set()
    for word in typed.replace(",", " ").split():
        with suppress(FormatError):
            wanted.add(Card.parse(word))
    moves = [(number, action) for number, action in every.items() if wanted <= _cards(action)]
    if not moves:
        return [Text("No move uses those cards.", "dim")] if every else []

    def reason(action: Any) -> Text:
        sentence = find_definition(update.view.game).reason(update.view, action)
        return look.say(sentence.under(update.view.variants), style="dim") if sentence else Text()

    def column(part: Any) -> Block:
        numbers = [Text(f"{number:{digits}}", "bold cyan") for number, _ in part]
        block = beside([numbers, [look.notation(spelt(action)) for _, action in part]], 2)
        reasons = [reason(action) for _, action in part]
        fuller = beside([block, reasons], 2) if any(reasons) else block
        return fuller if width(fuller) <= look.columns else block

    digits = len(str(len(every)))
    bare = digits + 2 + max(len(spelt(action)) for _, action in moves)
    across, tall = max(1, (look.columns + 2) // (bare + _REASON + 4)), -(-bare // look.columns)
    shown, footer = moves[:], []
    if len(moves) > rows // tall * across:
        shown[:], name = paged(moves, page, max(1, (rows - 1) // tall) * across)
        footer = [look.key("Tab", f"{name}; typing cards narrows it")]
    down = len(shown) if len(shown) <= rows - len(footer) else -(-len(shown) // across)
    lines = beside([column(shown[at : at + down]) for at in range(0, len(shown), down)], 2)
    return [part for line in lines for part in (look.wrap(line) if tall > 1 else [line])] + footer
