"""What stored things mean, as plain data that names no class and no private field.

``make.py`` ran this with the release, and the tests run it with today's code. When an interface
changes, change how a value is fetched here, never what comes out.
"""

import json

import higher_lower
from house_rules import (
    fifteen,
    irish,
    no_courts,
    partners,
    pay_all,
    prial,
    short_deck,
    slapjack,
    sweep,
    two_decks,
)
from more_games import ratscrew, scopa

import cardrules
from cardrules import Card, CardSet, host, records
from tests.released import house

CLASSES = (
    *(fifteen.Fifteen, no_courts.NoCourts, partners.Partners, prial.Prial, sweep.Sweep),
    *(irish.Irish, pay_all.PayAll, short_deck.ShortDeck, slapjack.Slapjack, two_decks.TwoDecks),
    house.Hasty,
)
ZONES = {
    "snap": ("stocks", "piles", "pools", "shared"),
    "snitchems": ("hands", "captured", "table", "stock"),
    "scopa": ("hands", "captured", "table", "stock"),
    "ratscrew": ("stocks", "pile"),
    "higher-lower": ("stock", "pile"),
}


def add_games():
    for module in (scopa, ratscrew, higher_lower):
        cardrules.add_game(module.DEFINITION)


def spelled(cards):
    """A zone's cards as a text, or a list of texts for a row of zones."""
    if isinstance(cards, int):
        return cards
    if isinstance(cards, CardSet) or all(isinstance(card, Card) for card in cards):
        return " ".join(map(str, cards))
    return list(map(spelled, cards))


def of_outcome(outcome):
    return outcome and {
        "winners": list(outcome.winners),
        "reason": outcome.reason,
        "scores": list(outcome.scores),
    }


def of_position(position):
    game = cardrules.find_game(position.game)
    return {
        "game": position.game,
        "players": position.players,
        "dealer": position.dealer,
        "variants": [variant.name for variant in position.variants],
        "turn": position.turn,
        "legal": sorted(map(str, game.legal_actions(position))),
        "outcome": of_outcome(game.outcome(position)),
    }


def of_view(view):
    layout = cardrules.find_definition(view.game).layout(view)
    zones = {str(zone): spelled(cards) for zone, cards in layout.zones.items() if cards}
    scores = layout.scores and list(layout.scores)
    return of_position(view) | {"seat": view.seat, "zones": zones, "scores": scores}


def of_state(state):
    seen = of_view(cardrules.find_game(state.game).view(state, None))
    zones = {name: spelled(getattr(state, name)) for name in ZONES[state.game]}
    return of_position(state) | {"zones": zones, "scores": seen["scores"]}


def of_event(event):
    return [event.rule, str(event.source), str(event.target), event.count, spelled(event.cards)]


OF_VALUE = {"state": of_state, "view": of_view, "action": str, "event": of_event}


def of_record(record):
    tags = dict(record.tags)
    listed = [who.strip() for who in tags.pop("resigned", "").split(",") if who]
    resigned = [int(who) if who.isdigit() else record.names.index(who) for who in listed]
    resigned += getattr(record, "resigned", ())  # the release, which also runs this, had only a tag
    return {
        "seed": None if record.seed is None else str(record.seed),
        "deck": record.deck and spelled(record.deck),
        "names": list(record.names),
        "tags": tags,
        "resigned": resigned,
        "actions": [str(action) for action in record.actions],
        "first": of_state(records.replay(record, 0)),
        "last": of_state(records.replay(record)),
    }


def of_update(update):
    totals = update.totals
    return {
        "position": update.position,
        "names": list(update.names),
        "status": str(update.status),
        "outcome": of_outcome(update.outcome),
        "last_outcome": of_outcome(update.last_outcome),
        "totals": [totals.games, list(totals.wins), list(totals.scores)],
        "view": of_view(update.view),
    }


def of_message(message):
    match message:
        case host.Update():
            played = [[str(one.action), *map(of_event, one.events)] for one in message.played]
            legal = [str(action) for action in message.legal]
            told = {"played": played, "legal": legal, "story": list(message.story)}
            return of_update(message) | told
        case host.Judged():
            return [message.position, message.word, str(message.result), message.rule]
        case host.Refused():
            return [message.position, message.rule, message.message]
        case host.Act():
            return [message.position, str(message.action), message.at_ms, message.touch_ms]
        case host.Join():
            return ["join", message.recap]
    return [type(message).__name__.lower(), message.position]


def of_table(table):
    """A table whose clock is stopped: how it stands, and what it does next unasked or rematched."""
    joined = host.receive(table, None, host.Join(), now_ms=0)
    update, timing = joined.mail[-1].message, table.timing
    found = of_update(update) | {
        "record": of_record(host.to_record(table)),
        "state": of_state(table.state),
        "timing": [timing.window_ms, timing.react_ms, timing.turn_ms],
        "waits_ms": joined.deadline_ms,
    }
    if update.outcome:
        dealt = host.receive(joined.table, 0, host.Rematch(update.position), now_ms=0)
        found["next deal"] = of_state(dealt.table.state)
    elif joined.deadline_ms is not None and timing.turn_ms is None:
        closed = host.tick(joined.table, now_ms=joined.deadline_ms).table
        found["then"] = [str(action) for action in host.to_record(closed).actions[-4:]]
    return json.loads(json.dumps(found))


def opened(saved):
    """A saved text, or its parts as JSON gives them back, with the clock stopped."""
    if isinstance(saved, dict):
        saved = {int(number): part for number, part in saved.items()}
    return host.resume(saved, variants=CLASSES, keep_clock=False)
