"""Plays of Snitch'ems as a person types and reads them."""

from contextlib import suppress

from rich.text import Text

from .... import Card, FormatError, snitchems
from .look import Block, Look, beside


def numbered(view: snitchems.View) -> dict[int, snitchems.Play]:
    """The legal plays, numbered from 1, with the largest catches first."""
    plays = sorted(snitchems.legal_actions(view), key=lambda play: -len(play.taken))
    return dict(enumerate(plays, 1))


def read(text: str, seat: int) -> snitchems.Play:
    """Read a play in the notation. The seat and the verb may be left out: ``AS 7H 8D``, ``KD``."""
    if "takes" not in text.lower() and "trails" not in text.lower():
        card, *taken = text.replace(",", " ").split() or [text]
        return snitchems.Play(seat, card, " ".join(taken))
    return snitchems.parse_action(text if ":" in text else f"{seat}: {text}")


def _narrowed(plays: dict[int, snitchems.Play], typed: str) -> dict[int, snitchems.Play]:
    """The plays that use every card typed so far."""
    cards = set()
    for word in typed.replace(",", " ").split():
        with suppress(FormatError):
            cards.add(Card.parse(word))
    return {number: play for number, play in plays.items() if cards <= {play.card, *play.taken}}


def spelt(play: snitchems.Play) -> str:
    return str(play).partition(": ")[2]


def listed(look: Look, view: snitchems.View, typed: str, page: int, rows: int) -> Block:
    """A page of the plays that fit what is typed, in at most that many rows."""
    every = numbered(view)
    plays = list(_narrowed(every, typed).items())
    if not plays:
        return [Text("No move uses those cards.", "dim")] if every else []

    digits = len(str(len(every)))
    longest = max((spelt(play) for _, play in plays), key=len)
    bare = digits + 2 + len(longest)
    full = bare + len("  makes 10, plus 10s")
    across, tall = max(1, (look.columns + 2) // (full + 2)), -(-bare // look.columns)

    def column(part: list[tuple[int, snitchems.Play]]) -> Block:
        numbers = [Text(f"{number:{digits}}", "bold cyan") for number, _ in part]
        moves = [look.sentence(spelt(play)) for _, play in part]
        reasons = [Text(_reason(view, play), "dim") for _, play in part]
        return beside([numbers, moves, reasons][: 3 if full <= look.columns else 2], 2)

    footer = []
    if len(plays) > rows // tall * across:
        size = max(1, (rows - 1) // tall) * across
        pages = -(-len(plays) // size)
        plays = plays[page % pages * size :][:size]
        footer = [look.key("Tab", f"page {page % pages + 1} of {pages}; typing cards narrows it")]
    down = len(plays) if len(plays) <= rows - len(footer) else -(-len(plays) // across)
    lines = beside([column(plays[at : at + down]) for at in range(0, len(plays), down)], 2)
    return [part for line in lines for part in (look.wrap(line) if tall > 1 else [line])] + footer


def _reason(view: snitchems.View, play: snitchems.Play) -> str:
    """Why a legal play captures, in a word or two."""
    why = snitchems.explain(view, play)
    if why.rule == "snitchems.pair":
        return "pairs"
    if why.rule in ("snitchems.make", "snitchems.make-and-pair"):
        total = play.card.rank + sum(card.rank for card in why.groups[0])
        return f"makes {total}" + f", plus {total}s" * (len(why.groups) > 1)
    return why.rule.partition(".")[2] if play.taken else ""
