"""What to say of a game of Snitch'ems: a step, a legal play, and the rules in brief."""

from collections.abc import Iterator, Sequence

from .._core.sentences import Sentence
from .._core.values import Event
from ._actions import Play
from ._queries import explain
from ._rules import TOTALS
from ._sentences import SAY
from ._state import View


def in_brief(view: View) -> tuple[Sentence, ...]:
    return tuple(SAY(f"snitchems.help.{id}", totals=TOTALS) for id in ("capture", "trail", "win"))


def tell(before: View | None, play: Play, events: Sequence[Event]) -> Iterator[Sentence]:
    took = events[0].rule.replace(".", ".took.")
    id = (
        "snitchems.trailed"
        if not play.taken
        else took
        if took in SAY.templates
        else "snitchems.took"
    )
    total = play.card.rank + sum(card.rank for card in play.taken)
    yield SAY(id, seat=play.seat, card=play.card, taken=play.taken, total=total)
    last = events[-1]
    if last.rule == "snitchems.redeal":
        yield SAY("snitchems.redealt", count=last.count)
    elif last.rule == "snitchems.last-capture":
        yield SAY("snitchems.swept", seat=last.target.index, cards=last.cards)


def reason(view: View, play: Play) -> Sentence | None:
    why = explain(view, play)
    id = why.rule.replace(".", ".reason.")
    if id not in SAY.templates:
        return None
    return SAY(id, total=play.card.rank + sum(card.rank for card in why.groups[0]))
