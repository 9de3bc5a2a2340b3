"""No byte that is sent depends on anything hidden from its addressee."""

import json
import random
import re

import attrs
import pytest

from cardrules import DECK, host, snitchems
from cardrules._core.registry import find_definition
from cardrules._core.shuffle import shuffle
from tests.host.driving import SETUPS, replayed, traffic

RACES = ("snap", "ratscrew")


def pack_of(table):
    return find_definition(table.state.game).pack_of(table.state)


def sent_to(seat, step):
    return [host.dumps(mail.message) for mail in step.mail if mail.seat == seat]


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_the_seed_and_the_secret_change_no_byte(game, players, variants):
    setup = {"players": players, "variants": variants, "dealer": 0}
    table = host.new(game, **setup, seed="s3cret", secret=1)
    twin = host.new(game, **setup, deck=shuffle("s3cret", players, pack_of(table))[0], secret=2)
    for _, now, seat, message, step in traffic(table, 2, 40, extras=0.03):
        if isinstance(message, host.Rematch):
            break
        if isinstance(message, host.Resign) and game not in RACES and players > 2:
            break  # the secret draws a leaver's moves
        other = replayed(twin, now, seat, message)
        assert (step.mail, step.deadline_ms) == (other.mail, other.deadline_ms)
        twin = other.table
    assert step.table.position > 5


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize("seed", range(3))
def test_rearranging_the_hidden_cards_of_snitchems_changes_no_byte(seat, seed):
    """Through the first deal, with every card probed by a play at every position."""
    rng = random.Random(seed)
    deck = rng.sample(DECK, len(DECK))
    table = host.new("snitchems", deck=deck, dealer=1)
    for _ in range(5):
        play = rng.choice(snitchems.legal_actions(table.state))
        act = host.Act(table.position, play)
        step = host.receive(table, play.seat, act, now_ms=0)
        view = snitchems.view(step.table.state, seat)
        sample = snitchems.sample_state(view, seed=seed)
        swaps = dict(zip(hidden(step.table.state, seat), hidden(sample, seat), strict=True))
        record = attrs.evolve(host.to_record(table), deck=[swaps.get(c, c) for c in deck])
        twin = host.from_record(record)
        assert twin.state != table.state
        assert sent_to(seat, step) == sent_to(seat, host.receive(twin, play.seat, act, now_ms=0))
        for message in (host.Join(recap=True), host.Resign(table.position)):
            one, other = (host.receive(t, seat, message, now_ms=0) for t in (table, twin))
            assert sent_to(seat, one) == sent_to(seat, other)
        for card in DECK:
            for actor in (0, 1):
                probe = host.Act(table.position, snitchems.Play(actor, card))
                one, other = (host.receive(t, seat, probe, now_ms=0) for t in (table, twin))
                assert sent_to(seat, one) == sent_to(seat, other)
        table = step.table


def hidden(state, seat):
    hands = [hand for other, hand in enumerate(state.hands) if other != seat]
    return [card for zone in (*hands, state.stock) for card in zone]


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_no_message_names_a_seed_or_a_card_not_yet_shown(game, players, variants):
    table, shown = host.new(game, players=players, variants=variants, secret=3), set()
    for before, _, _, _, step in traffic(table, 3, 90, extras=0.02):
        saved, state = json.loads(host.save(step.table)), step.table.state
        if game in RACES:
            shown |= {c for m in step.mail if isinstance(m.message, host.Update) for c in ups(m)}
        for mail in step.mail:
            text = host.dumps(mail.message)
            assert saved["seed"] not in text and saved["secret"] not in text
            if before.status == "playing":
                unseen = set(DECK) - shown if game in RACES else hidden(state, mail.seat)
                assert set(re.findall(r"\w+", text)).isdisjoint(map(str, unseen))
    assert step.table.position > 20


def ups(mail):
    events = (event for played in mail.message.played for event in played.events)
    return [card for event in events for card in event.cards]


def test_a_table_prints_no_secret():
    assert repr(host.new("snitchems", seed="s3cret")) == "<host.Table of snitchems at position 0>"
