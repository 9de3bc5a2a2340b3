"""Names the rules, rulings and corners that a game of Snap met, from its request and reply."""

from cardrules import snap
from tests.spec.wire import new_game

MUST_FIRE = (
    *(f"{rule}: refused" for rule in ("game.over", "game.action", "game.seat")),
    *(f"snap.{rule}: refused" for rule in ("out", "turn", "call", "tie")),
    *(f"snap.judge: {result}" for result in snap.Result),
    "snap.judge: several actions",
    "snap.judge: a late shout after a wrong call",
    "snap.judge: equal times",
    "snap.deal",
    "snap.deal: some seats get one more",
    "snap.turn: passes a seat with no cards",
    "snap.flip",
    "snap.flip: while a match shows",
    "snap.recycle",
    "snap.match: pile and pool at once",
    "snap.match: pools do not match each other",
    "snap.call",
    "snap.call: three or more piles",
    "snap.pool-call",
    "snap.pool-call: several pools",
    "snap.pool-call: several piles",
    "snap.newest: a pile match stays open",
    "snap.newest: a pool match stays open",
    "snap.collect: under a stock with cards",
    "snap.wrong",
    "snap.wrong: snap pool",
    "snap.wrong: with no pile",
    "snap.void",
    "snap.out",
    "snap.out: by a wrong call",
    "snap.win",
    "snap.win: pools remain",
    "snap.stalemate",
    "snap.stalemate: a draw",
    "snap.stalemate: one winner",
    "snap.stalemate: three or more seats in",
    "snap.stalemate: a call resets the count",
    "snap.stalemate: a call leaves the count",
    "snap.one-pile: won",
    "snap.one-pile: the last flipper is paid",
    "snap.one-pile: the caller flipped last",
    "snap.one-pile: nobody has flipped",
    "snap.one-pile: the last flipper is out",
    "snap.one-pile: in with no cards",
    "snap.one-pile: nobody left in",
    "snap.slap: no touch",
    "snap.slap: the first shout loses",
    "snap.grab: no touch",
    "snap.grab: the first shout loses",
    "snap.tie",
    "snap.tie: three or more seats",
    "snap.tie: different words",
    "snap.tie: takes a pool",
    "snap.tie: the shared pile",
    "snap.tie: nobody left in",
    "snap.owners: won",
    "snap.owners: void from another seat",
    "snap.owners: a pool match is open to all",
    "snap.animals: won",
    "snap.animals: wrong from an owner",
    "snap.animals: void from another seat",
)


def _rank(zone):
    return zone.partition(" ")[0][:-1]


def _holds(state, seat):
    return bool(state["stocks"][seat] or state["piles"][seat])


def _verdicts(seen):
    return dict(zip(seen["legal"][1:], seen["verdicts"], strict=True))


def _seats_in(seen):
    return {int(action[0]) for action in seen["legal"]}


def _call(text):
    """The seat and the word."""
    return int(text[0]), text[3:].removeprefix("calls ")


def _flip(seen):
    state = seen["state"]
    seat, last = state["turn"], state["last_flipper"]
    yield "snap.flip", True
    yield "snap.flip: while a match shows", seen.get("matches")
    yield "snap.recycle", not state["stocks"][seat]
    passed = last is not None and seat != (last + 1) % len(state["stocks"])
    yield "snap.turn: passes a seat with no cards", passed


def _won(names, seat, word, rank, seen):
    pool = word == "snap pool"
    kind = [match for match in seen["matches"] if bool(match["pools"]) == pool]
    (match,) = (match for match in kind if match["rank"] == rank)
    yield f"snap.newest: a {'pool' if pool else 'pile'} match stays open", len(kind) > 1
    yield "snap.collect: under a stock with cards", seen["state"]["stocks"][seat]
    yield "snap.one-pile: won", "one-pile" in names
    if pool:
        yield "snap.pool-call", True
        yield "snap.pool-call: several pools", len(match["pools"]) > 1
        yield "snap.pool-call: several piles", len(match["owners"]) > 1
        outsider = "owners" in names and seat not in match["owners"]
        yield "snap.owners: a pool match is open to all", outsider
    elif word == "snap":
        yield "snap.call", True
        yield "snap.call: three or more piles", len(match["owners"]) > 2
        yield "snap.owners: won", "owners" in names
    else:
        yield "snap.animals: won", True


def _wrong(names, seat, word, seen, after):
    state = seen["state"]
    last = state["last_flipper"]
    yield "snap.wrong: snap pool", word == "snap pool"
    yield "snap.animals: wrong from an owner", seen["matches"]
    yield "snap.out: by a wrong call", not _holds(after, seat)
    if "one-pile" not in names:
        yield "snap.wrong" if state["piles"][seat] else "snap.wrong: with no pile", True
        effect = "leaves" if after["quiet_flips"] else "resets"
        yield f"snap.stalemate: a call {effect} the count", state["quiet_flips"]
    elif last is None:
        yield "snap.one-pile: nobody has flipped", True
    elif last == seat:
        yield "snap.one-pile: the caller flipped last", True
    else:
        yield f"snap.one-pile: the last flipper is {'paid' if _holds(state, last) else 'out'}", True


def _void(word, seen):
    yield "snap.void", True
    if word != "snap pool" and any(not match["pools"] for match in seen["matches"]):
        yield f"snap.{'owners' if word == 'snap' else 'animals'}: void from another seat", True


def _tie(action, seen):
    words = [_call(text)[1] for text in action.removeprefix("tie ").split(", ")]
    yield "snap.tie", True
    yield "snap.tie: three or more seats", len(words) > 2
    yield "snap.tie: different words", len(set(words)) > 1
    yield "snap.tie: takes a pool", "snap pool" in words
    yield "snap.tie: the shared pile", seen["state"]["shared"]


def _action(names, action, seen, after):
    if action.endswith(": flip"):
        return _flip(seen)
    if action.startswith("tie"):
        return _tie(action, seen)
    seat, word = _call(action)
    kind, _, rank = _verdicts(seen)[action].partition(" ")
    if kind == "wins":
        return _won(names, seat, word, rank, seen)
    return _wrong(names, seat, word, seen, after) if kind == "wrong" else _void(word, seen)


def _position(seen):
    state = seen["state"]
    for rule in seen["refusals"]:
        yield f"{rule}: refused", rule
    ranks = [match["rank"] for match in seen["matches"]]
    yield "snap.match: pile and pool at once", len(set(ranks)) < len(ranks)
    alike = len(set(map(_rank, state["pools"]))) < len(state["pools"])
    yield "snap.match: pools do not match each other", alike and not ranks
    seats = _seats_in(seen)
    yield "snap.out", 0 < len(seats) < len(state["stocks"])
    yield "snap.one-pile: in with no cards", not all(_holds(state, seat) for seat in seats)


def _judging(names, shouts, seen):
    results = seen["results"]
    for result in results:
        yield f"snap.judge: {result}", True
    yield "snap.judge: several actions", len(seen["actions"]) > 1
    yield "snap.judge: a late shout after a wrong call", {"late", "wrong"} <= set(results)
    times = {result: [] for result in ("won", "late", "wrong")}
    verdicts = {_call(text): verdict for text, verdict in _verdicts(seen).items()}
    untouched = False
    for shout, result in zip(shouts, results, strict=True):
        times.setdefault(result, []).append(shout["at_ms"])
        untouched |= result == "void" and verdicts[shout["seat"], shout["word"]] != "void"
    yield "snap.judge: equal times", set(times["won"]) & set(times["late"])
    for name in names & {"slap", "grab"}:
        yield f"snap.{name}: no touch", untouched
        overtaken = any(late < won for late in times["late"] for won in times["won"])
        yield f"snap.{name}: the first shout loses", overtaken


def _end(state, last_action):
    outcome = state["outcome"]
    yield outcome["reason"], True
    if outcome["reason"] == "snap.stalemate":
        yield f"snap.stalemate: {'a draw' if outcome['winners'][1:] else 'one winner'}", True
        yield "snap.stalemate: three or more seats in", sum(map(bool, outcome["cards"])) > 2
    elif any(outcome["cards"]):
        yield "snap.win: pools remain", state["pools"]
    elif last_action.startswith("tie"):
        yield "snap.tie: nobody left in", True
    else:
        yield "snap.one-pile: nobody left in", True


def _candidates(request, reply):
    """Step numbers, each with pairs of a name and whether it was met there."""
    dealt = new_game(snap, request)
    names = {variant.name for variant in dealt.variants}
    steps, replies = request["steps"], reply["steps"]
    uneven = len(set(dealt.stock_sizes)) > 1
    yield 0, [("snap.deal", True), ("snap.deal: some seats get one more", uneven)]
    for number, (step, seen) in enumerate(zip(steps, replies, strict=True)):
        if "try" in step:
            yield number, _position(seen)
        if "shouts" in step:
            yield number, _judging(names, step["shouts"], seen)
        if "action" in step:
            yield number, _action(names, step["action"], seen, replies[number + 1]["state"])
        elif seen["state"]["outcome"]:
            yield number, _end(seen["state"], steps[number - 1]["action"])


def fired_by_step(request, reply):
    """Each name met in a steered game, after the number of the step that met it."""
    for number, candidates in _candidates(request, reply):
        for name, met in candidates:
            if met:
                yield number, name


def fired(request, reply):
    return (name for _, name in fired_by_step(request, reply))
