"""What to say of a game of Snitch'ems: a step, a play, a false catch, and the rules in brief.

Every total and value is taken from the rules in play.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._core.cards import Card, Rank
from .._core.old_hooks import Authors, true_help
from .._core.sentences import Sentence
from .._core.values import Event
from ._actions import Explanation, Play
from ._hooks import Hooks
from ._sentences import SAY

if TYPE_CHECKING:
    from ._state import Public, View

MAKES = ("snitchems.make", "snitchems.make-and-pair")
"""The ids of the rules by which a card makes a total."""
_HELP = {
    "snitchems.help.pair": ("captures",),
    "snitchems.help.pairings": ("captures", "pairings"),
    "snitchems.help.make": ("captures",),
    "snitchems.help.make-and-pair": ("captures",),
    "snitchems.help.values": ("captures",),
    "snitchems.help.trail": ("forbids_trail",),
    "snitchems.help.last-capture": (),
    "snitchems.help.win": ("scores", "ending", "sides"),
}
"""Each line of the help, with the hooks that it is about."""


def in_brief(view: View) -> tuple[Sentence, ...]:
    hooks, authors = view.hooks, _rewriters(view)
    values = set(map(hooks.value, hooks.pack))
    pairable, unusual = [total for total in hooks.totals if total in values], _unusual_values(hooks)
    worth_saying = {
        "snitchems.help.make": hooks.totals,
        "snitchems.help.make-and-pair": pairable,
        "snitchems.help.values": hooks.totals and unusual,
    }
    topics = {id: about for id, about in _HELP.items() if worth_saying.get(id, True)}
    lines = true_help(SAY, topics, authors, totals=hooks.totals, pairable=pairable, values=unusual)
    if "snitchems.help.win" in [line.id for line in lines] or "ending" in authors:
        return lines
    return (*lines, SAY("snitchems.help.score"))


def _rewriters(public: Public) -> Authors:
    """Who may have made a standard sentence false. A built-in variant takes no capture away."""
    authors = {hook: one for hook, one in public._rules.authors.items() if hook != "captures"}
    return {**authors, **public._rules.outsiders}


def _unusual_values(hooks: Hooks) -> list[Sentence]:
    """What each card counts that does not count the number printed on it."""
    named: dict[int | None, list[Card | Rank]] = {}
    for rank in Rank:
        values = {card: hooks.value(card) for card in hooks.pack if card.rank == rank}
        alike = len(set(values.values())) == 1
        for card, value in list(values.items())[: 1 if alike else None]:
            if str(value) != str(rank):
                named.setdefault(value, []).append(rank if alike else card)
    return [
        SAY("snitchems.value" if value else "snitchems.value.none", cards=cards, value=value)
        for value, cards in named.items()
    ]


def tell(before: View, play: Play, events: Sequence[Event]) -> tuple[Sentence, ...]:
    """The standard account of a step."""
    return account(before.hooks, before._explanation(play), play, events)


def account(
    hooks: Hooks, capture: Explanation | None, play: Play, events: Sequence[Event]
) -> tuple[Sentence, ...]:
    way, facts = _way(hooks, play.card, capture) if capture else ("", {})
    id = f"snitchems.took{way}" if play.taken else "snitchems.trailed"
    played, last = SAY(id, seat=play.seat, card=play.card, taken=play.taken, **facts), events[-1]
    if last.rule == "snitchems.redeal":
        return played, SAY("snitchems.redealt", count=last.count)
    if last.rule == "snitchems.last-capture":
        return played, SAY("snitchems.swept", seat=last.target.index, cards=last.cards)
    return (played,)


def reason(view: View, play: Play) -> Sentence | None:
    """A few words on what a legal play does."""
    capture = view._explanation(play)
    way, facts = _way(view.hooks, play.card, capture) if capture else ("", {})
    return SAY(f"snitchems.reason{way}", **facts).under(view.variants) if way else None


def _way(hooks: Hooks, card: Card, capture: Explanation) -> tuple[str, dict[str, int]]:
    """The end of the id of a capture's sentence, and its facts. A variant's own way has none."""
    if capture.rule == "snitchems.pair":
        return ".pair", {}
    first, *others = filter(None, capture.groups)
    values = [hooks.value(one) or 0 for one in (card, *first)]
    total = sum(values)
    if capture.rule not in MAKES or not all(values) or total not in hooks.totals:
        return "", {}
    paired = [group for group in others if all(hooks.value(one) == total for one in group)]
    facts = {"total": total, "groups": 1 + len(others) - len(paired)}
    return ".make-and-pair" if paired else ".make", facts


def no_capture(public: Public, play: Play) -> Sentence:
    """Why a card cannot take these table cards."""
    rules, facts = public._rules, {"card": play.card, "taken": play.taken}
    for catch, capture in rules.captures(play.card, public.table._mask):
        *_, alike = filter(None, capture.groups)
        if (
            _way(rules.hooks, play.card, capture)[0].endswith("pair")
            and alike == public.table.of_rank(alike[0].rank)
            and alike & play.taken
            and catch == play.taken | alike
        ):
            id = "snitchems.one-capture.both" if len(alike) == 2 else "snitchems.one-capture.all"
            return SAY(id, **facts, alike=alike)
    topic = {"snitchems.one-capture": ("captures",)} if rules.hooks.totals else {}
    standard = true_help(SAY, topic, _rewriters(public), **facts, totals=rules.hooks.totals)
    return standard[0] if standard else SAY("snitchems.one-capture.other", **facts)
