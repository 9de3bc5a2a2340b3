"""Names the rules, rulings and corners of Snitch'ems that a compared game met."""

from collections import Counter

MUST_FIRE = (
    "game.action: refused",
    "game.over: refused",
    "game.seat: refused",
    "snitchems.any-pairs: some of a rank left, in make-and-pair",
    "snitchems.any-pairs: some of a rank left, in pair",
    "snitchems.deal: dealer drawn from the seed",
    "snitchems.deal: from a given deck",
    "snitchems.free-trail: trailed beside a capture",
    "snitchems.groups: further groups",
    "snitchems.groups: further groups with 8s or 10s",
    "snitchems.groups: two further groups or more",
    "snitchems.held: refused",
    "snitchems.last-capture: nothing was left",
    "snitchems.last-capture: swept the table",
    "snitchems.make",
    "snitchems.make-and-pair",
    "snitchems.make-and-pair: 10s",
    "snitchems.make-and-pair: 8s",
    "snitchems.make-and-pair: several 8s or 10s",
    "snitchems.make: 10",
    "snitchems.make: 8",
    "snitchems.make: a group of three or more",
    "snitchems.make: the table's 8s or 10s left by choice",
    "snitchems.must-capture: a smaller catch chosen",
    "snitchems.must-capture: refused",
    "snitchems.next-deal",
    "snitchems.one-capture: a near miss was accepted",
    "snitchems.one-capture: both a pair and a sum",
    "snitchems.one-capture: refused",
    "snitchems.one-capture: table of 10 or more",
    "snitchems.one-capture: 20 legal plays or more",
    "snitchems.pair",
    "snitchems.pair: a prial",
    "snitchems.redeal",
    "snitchems.trail",
    "snitchems.trail: on a cleared table",
    "snitchems.trail: listed in a view",
    "snitchems.turn: refused",
    "snitchems.value: an ace counted 1",
    "snitchems.value: J, Q or K paired",
    "snitchems.win: a draw",
    "snitchems.win: one winner",
)

_VALUES = {"A": 1, **{str(number): number for number in range(2, 11)}}


def _ranks(cards):
    return [card[:-1] for card in cards]


def _pair(rank, taken, left):
    if rank not in _VALUES:
        yield "snitchems.value: J, Q or K paired"
    if len(taken) > 1:
        yield "snitchems.pair: a prial"
    if left[rank]:
        yield "snitchems.any-pairs: some of a rank left, in pair"
    if _VALUES.get(rank, 0) * (len(taken) + 1) in (8, 10):
        yield "snitchems.one-capture: both a pair and a sum"


def _make(rank, taken, left):
    total = sum(_VALUES[each] for each in (rank, *taken))
    yield f"snitchems.make: {total}"
    if "A" in (rank, *taken):
        yield "snitchems.value: an ace counted 1"
    if len(taken) > 2:
        yield "snitchems.make: a group of three or more"
    if left[str(total)]:
        yield "snitchems.make: the table's 8s or 10s left by choice"


def _make_and_pair(rank, taken, left):
    worth = sum(_VALUES[each] for each in (rank, *taken))
    total = 10 if worth % 10 == 0 else 8
    paired = taken.count(str(total))
    further = worth // total - 1 - paired
    if worth % 40 == 0:
        return  # The sum alone does not say which total was made.
    if paired:
        yield f"snitchems.make-and-pair: {total}s"
    if paired > 1:
        yield "snitchems.make-and-pair: several 8s or 10s"
    if paired and left[str(total)]:
        yield "snitchems.any-pairs: some of a rank left, in make-and-pair"
    if further:
        yield "snitchems.groups: further groups" + (" with 8s or 10s" if paired else "")
    if further > 1:
        yield "snitchems.groups: two further groups or more"


_WAYS = {"snitchems.pair": _pair, "snitchems.make": _make}


def _play(action, before, after):
    _, card, _, *taken = action.split()
    rule, legal, table = before["rule"], before["legal"], before["state"]["table"].split()
    yield rule
    if len(table) >= 10:
        yield "snitchems.one-capture: table of 10 or more"
    if len(legal) >= 20:
        yield "snitchems.one-capture: 20 legal plays or more"
    if taken:
        left = Counter(_ranks(set(table).difference(taken)))
        yield from _WAYS.get(rule, _make_and_pair)(card[:-1], _ranks(taken), left)
        if any(other.count(" ") > action.count(" ") for other in legal):
            yield "snitchems.must-capture: a smaller catch chosen"
    elif not table:
        yield "snitchems.trail: on a cleared table"
    elif any("takes" in other for other in legal):
        yield "snitchems.free-trail: trailed beside a capture"
    if after["state"]["stock"] != before["state"]["stock"]:
        yield "snitchems.redeal"
    if after["outcome"]:
        cleared = taken and len(taken) == len(table)
        yield f"snitchems.last-capture: {'nothing was left' if cleared else 'swept the table'}"
        drawn = len(after["outcome"]["winners"]) > 1
        yield f"snitchems.win: {'a draw' if drawn else 'one winner'}"


def fired(request, reply):
    if "deck" in request:
        yield "snitchems.deal: from a given deck"
    elif "dealer" not in request:
        yield "snitchems.deal: dealer drawn from the seed"
    answers = reply["steps"]
    for number, (step, answer) in enumerate(zip(request["steps"], answers, strict=True)):
        for rule in answer["refusals"]:
            yield f"{rule}: refused" if rule else "snitchems.one-capture: a near miss was accepted"
        if any(view["trails"] for view in answer["views"]):
            yield "snitchems.trail: listed in a view"
        if "rematch" in answer:
            yield "snitchems.next-deal"
        if "action" in step:
            yield from _play(step["action"], answer, answers[number + 1])
