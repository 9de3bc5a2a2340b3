"""Snitch'ems in English: a step, a play, a false catch, and the rules in brief.

Every total and value is taken from the rules in play.
"""

from collections.abc import Sequence

from cardrules import Card, Event, Rank, Sentence, kit

from ._actions import Explanation, Play
from ._state import Hooks, Public, SnitchemsRules, View

SAY = kit.Sentences(
    {
        # Moves
        "snitchems.trailed": "{seat:Name} trails {card:cards}.",
        "snitchems.took": "{seat:Name} plays {card:cards} and takes {taken:cards}.",
        "snitchems.took.pair": "{seat:Name} plays {card:cards} and takes {taken:cards} by pairing.",
        "snitchems.took.make": (
            "{seat:Name} plays {card:cards} and takes {taken:cards} by making {total}"
            "{groups:| in # groups}."
        ),
        "snitchems.took.make-and-pair": (
            "{seat:Name} plays {card:cards} and takes {taken:cards} by making {total}"
            "{groups:| in # groups} and pairing."
        ),
        "snitchems.redealt": "Each player is dealt {count:# more card|# more cards}.",
        "snitchems.swept": "{seat:Name} captured last, and takes {cards:cards}.",
        # What a capture does, in a few words
        "snitchems.reason.pair": "pairs",
        "snitchems.reason.make": "makes {total}{groups:| in # groups}",
        "snitchems.reason.make-and-pair": "makes {total}{groups:| in # groups} and pairs",
        # Refusals
        "snitchems.turn": "It is {turn:name}'s turn, not {seat:name}'s.",
        "snitchems.held.hand": "{card:cards} is not in the hand of {seat:name}.",
        "snitchems.held.table": "The table does not hold {cards:cards}.",
        "snitchems.one-capture": (
            "{card:cards} cannot take {taken:cards}: that is not one capture by pairing, "
            "or by making {totals:or} with the card played."
        ),
        "snitchems.one-capture.both": (
            "{card:cards} cannot take just {taken:cards}: pairing takes both of {alike:cards}."
        ),
        "snitchems.one-capture.all": (
            "{card:cards} cannot take just {taken:cards}: pairing takes all of {alike:cards}."
        ),
        "snitchems.one-capture.other": "{card:cards} cannot take {taken:cards} under these rules.",
        "snitchems.must-capture": (
            "{card:cards} cannot be trailed: a capture must be made, and {able:cards} can take "
            "{catch:cards}."
        ),
        # The table
        "snitchems.zone.hands": "hand",
        "snitchems.zone.captured": "captured",
        "snitchems.zone.stock": "stock",
        "snitchems.zone.table": "table",
        "snitchems.to-act": "to play",
        # The rules in brief
        "snitchems.help.pair": "Play a card. It can pair: take table cards of its own rank.",
        "snitchems.help.pairings": "Pairing takes all the cards of that rank.",
        "snitchems.help.make": "Or it can take cards that, with it, add up to {totals:or}.",
        "snitchems.help.make-and-pair": (
            "When you make {pairable:or}, you may also pair the table's cards of that value."
        ),
        "snitchems.help.values": "In a sum, {values:and}.",
        "snitchems.value": "{cards:and} {cards:counts|count} {value}",
        "snitchems.value.none": "{cards:and} {cards:has|have} no value",
        "snitchems.help.trail": "If any of your cards can capture, you must capture.",
        "snitchems.help.last-capture": (
            "After the last card, whoever captured last takes what is left on the table."
        ),
        "snitchems.help.win": "Most cards wins.",
        "snitchems.help.fewest": "Fewest cards wins.",
        "snitchems.help.score": "The highest score wins.",
        "snitchems.help.lowest": "The lowest score wins.",
    }
)

MAKES = ("snitchems.make", "snitchems.make-and-pair")
"""The ids of the rules by which a card makes a total."""


def in_brief(rules: SnitchemsRules, captures_kept: bool) -> tuple[Sentence, ...]:
    """The lines of the help that are true, given whether every standard capture is in play."""
    hooks = rules.hooks
    values = set(map(hooks.value, rules.pack))
    pairable, unusual = [total for total in hooks.totals if total in values], _unusual_values(hooks)
    of_captures = {
        "snitchems.help.pair": True,
        "snitchems.help.pairings": _true_of(rules, "snitchems.help.pairings")
        and rules.keeps("snitchems.help.pairings", "pairings"),
        "snitchems.help.make": hooks.totals,
        "snitchems.help.make-and-pair": pairable,
        "snitchems.help.values": hooks.totals and unusual,
    }
    ids = [id for id, apt in of_captures.items() if apt and (captures_kept or _true_of(rules, id))]
    if rules.keeps("snitchems.help.trail", "forbids_trail"):
        ids.append("snitchems.help.trail")
    ids.append("snitchems.help.last-capture")
    by_cards, by_score = ("fewest", "lowest") if rules.lowest_wins else ("win", "score")
    if rules.keeps(f"snitchems.help.{by_cards}", "scores", "ending", "sides"):
        ids.append(f"snitchems.help.{by_cards}")
    elif not rules.may_end_early:
        ids.append(f"snitchems.help.{by_score}")
    return tuple(SAY(id, totals=hooks.totals, pairable=pairable, values=unusual) for id in ids)


def _true_of(rules: SnitchemsRules, id: str) -> bool:
    """Whether a sentence about captures can be said. A built-in variant takes no capture away."""
    return "captures" not in rules.outsiders or id in rules.outsiders["captures"].sentences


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
    if rules.hooks.totals and _true_of(rules, "snitchems.one-capture"):
        return SAY("snitchems.one-capture", **facts, totals=rules.hooks.totals)
    return SAY("snitchems.one-capture.other", **facts)
