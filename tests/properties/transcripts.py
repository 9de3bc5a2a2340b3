"""Print a line for a fixed game, of up to 60 actions, under each rule set.

Before the bar is what may never change: the cards held, and a digest of the deal, the legal actions
in order and the events. After it is a digest of what must only agree between processes: JSON,
reprs, refusals and samples.
"""

from hashlib import sha256
from itertools import combinations

from cardrules import SetupError, dumps, snap, snitchems

NAMES = {
    snitchems: ("any-pairs", "free-trail", "groups"),
    snap: ("animals", "grab", "one-pile", "owners", "slap", "tie"),
}


def rule_sets(game):
    found = set()
    for size in range(len(NAMES[game]) + 1):
        for names in combinations(NAMES[game], size):
            try:
                found.add(tuple(v.name for v in game.new(seed=0, variants=set(names)).variants))
            except SetupError:
                continue
    return sorted(found)


def choose(game, state, luck):
    listed = game.legal_actions(state)
    if game is snitchems or luck[0] < 24:
        return [listed[luck[1] % len(listed)]]
    shouts = [
        snap.Shout(call.seat, call.word, at_ms=luck[place % 32] % 3, touch_ms=luck[call.seat] % 3)
        for place, call in enumerate(listed[1:] if snap.matches(state) else ())
        if snap.verdict(state, call).kind == "wins"
    ]
    return snap.judge(state, shouts).actions or listed[:1]


def line(game, number, names):
    players = 2 + number % (5 if game is snap else 3)
    state = game.new(players=players, variants=names, seed=f"transcript ♠ {number}")
    fixed, loose, count = sha256(), sha256(), 0
    while game.outcome(state) is None and count < 60:
        fixed.update(" ".join(map(str, game.legal_actions(state))).encode())
        for action in choose(game, state, fixed.digest()):
            state, events = game.step(state, action)
            moved = [f"{e.rule} {e.source} {e.target} {e.count} {e.cards}" for e in events]
            fixed.update(" ".join([str(action), *moved]).encode())
            count += 1
            if count % 12 == 0:
                view = game.view(state, 0)
                sample = game.sample_state(view, seed=count)
                refusal = game.why_illegal(state, action)
                loose.update(f"{dumps(view)} {dumps(sample)} {state!r} {refusal}".encode())
    setup = f"{game.NAME} {players} {'+'.join(names) or 'plain'}"
    cards = ",".join(map(str, state.cards))
    return f"{setup} {count} {cards} {fixed.hexdigest()[:16]} | {loose.hexdigest()[:16]}"


def lines():
    return [line(game, *numbered) for game in NAMES for numbered in enumerate(rule_sets(game))]


if __name__ == "__main__":
    print(*lines(), sep="\n")
