"""What holds for any game: positions, refusals, catching up, rematches and records."""

import copy
import pickle
from pathlib import Path

import attrs
import pytest
from house_rules.sandwich import Sandwich
from house_rules.sweep import Sweep

from cardrules import (
    HookError,
    IllegalAction,
    SetupError,
    find_game,
    host,
    records,
    snap,
    snitchems,
)
from tests.benchmarks import host_memory
from tests.host.driving import SETUPS, Driver, flipped, results, traffic, update_for


def is_call(action):
    return isinstance(action, snap.Call) or str(action).endswith("slap")


def snitchems_table(**timing):
    return Driver(host.new("snitchems", seed=7, dealer=1, secret=1, timing=host.Timing(**timing)))


def first_play(driver):
    return host.Act(driver.table.position, snitchems.legal_actions(driver.table.state)[0])


def finished(table):
    driver = Driver(table)
    while (turn := driver.table.state.turn) is not None:
        driver.send(turn, first_play(driver), 0)
    return driver


@pytest.mark.parametrize(
    ("name", "players", "variants"),
    [*SETUPS, ("snap", 3, ["one-pile", Sandwich()]), ("snitchems", 2, [Sweep()])],
)
def test_unruly_clients_are_kept_in_step(name, players, variants):
    game, seats = find_game(name), [*range(players), None]
    table = host.new(name, players=players, variants=variants, secret=1)
    state, position, unanswered = table.state, 0, 0
    for before, now, _, message, step in traffic(table, 1, 250):
        updates = [m for m in step.mail if isinstance(m.message, host.Update) and not m.reply]
        assert [mail.seat for mail in updates] == seats * (step.table.position - position)
        for mail in updates[:: len(seats)]:
            position += 1
            assert mail.message.position == position
            for played in mail.message.played:
                state, events = game.step(state, played.action)
                assert events == played.events
            if not mail.message.played:
                state = game.rematch(state, seed=host.to_record(step.table).seed)
        assert state == step.table.state
        for mail in updates[-len(seats) :]:
            assert mail.message.view == game.view(state, mail.seat)
            legal = () if mail.seat is None else game.legal_actions(state, mail.seat)
            assert mail.message.legal == legal
        if not updates and step.mail and before is not table:
            assert (step.table.state, step.table.position) == (before.state, before.position)
        assert step.deadline_ms is None or now < step.deadline_ms <= now + 1_500
        if isinstance(message, host.Act) and is_call(message.action):
            refused = any(m.reply and isinstance(m.message, host.Refused) for m in step.mail)
            unanswered += not refused
        unanswered -= sum(isinstance(mail.message, host.Judged) for mail in step.mail)
        assert unanswered == 0 or step.deadline_ms is not None
    assert position > 40
    assert records.replay(host.to_record(step.table)) == state


def test_a_repeated_or_early_message_changes_nothing_and_is_answered():
    driver = snitchems_table()
    act = first_play(driver)
    assert driver.send(0, act, 10) == []
    table = driver.table
    for seat, message in [(0, act), (1, attrs.evolve(first_play(driver), position=2))]:
        assert results(driver.send(seat, message, 20)) == {seat: "host.stale"}
        assert driver.table is table
        assert [(m.reply, m.message.position) for m in driver.mail] == [(True, message.position)]


@pytest.mark.parametrize(
    ("seat", "message", "rule"),
    [
        (1, host.Act(0, snitchems.Play(0, "AS")), "host.seat"),
        (None, host.Act(0, snitchems.Play(0, "AS")), "host.seat"),
        (1, host.Act(0, snap.Flip(True)), "host.seat"),
        (None, host.Rematch(0), "host.seat"),
        (0, host.Rematch(0), "host.rematch"),
        (0, host.Rematch(1), "host.stale"),
        (1, host.Act(0, snitchems.Play(1, "AS")), "snitchems.turn"),
        (0, host.Act(0, snap.Call(0, "snap")), "game.action"),
        (0, host.Act(0, snap.Tied([snap.Call(0, "snap"), snap.Call(1, "snap")])), "host.tie"),
        (0, host.Act(0, "AS trails"), "snitchems.held"),
        (0, host.Act(0, "1: AS trails"), "host.seat"),
        (0, host.Act(0, "hello"), "host.format"),
        (0, host.Act(0, 7), "host.format"),
        (0, {"type": "host.join", "recap": object()}, "host.format"),
        (0, {"type": "host.act", "position": 0, "action": "x" * 2_000}, "host.format"),
        (0, host.Refused(0, "host.seat", ""), "host.format"),
        (0, None, "host.format"),
        (0, "{", "host.format"),
        (0, b"\xff", "host.format"),
        (0, " " * 2_000 + host.dumps(host.Join()), "host.format"),
    ],
)
def test_refusals_go_to_the_sender_with_a_reason(seat, message, rule):
    driver = snitchems_table()
    table = driver.table
    assert results(driver.send(seat, message, 5)) == {seat: rule}
    [mail] = driver.mail
    assert mail.reply and mail.message.message
    assert driver.table is table


def test_a_join_catches_up_and_tells_nobody_else():
    driver = snitchems_table()
    driver.send(0, first_play(driver), 0)
    for missed in driver.mail:
        driver.send(missed.seat, host.Join(), 50)
        caught_up = attrs.evolve(missed.message, played=(), story=(), story_details=())
        assert driver.mail == (host.Mail(missed.seat, caught_up, reply=True),)


def test_a_rematch_passes_the_deal_and_numbers_go_on():
    driver = finished(host.new("snitchems", players=3, dealer=2, names=["A", "B", "C"]))
    assert "Cards: A has" in update_for(driver.table, None).story[-1]
    driver.send(1, host.Rematch(45), 0)
    table, record = driver.table, host.to_record(driver.table)
    assert (table.position, table.state.dealer, record.actions) == (46, 0, ())
    assert records.replay(record) == table.state and record.names == ("A", "B", "C")
    assert results(driver.send(2, host.Rematch(45), 0)) == {2: "host.stale"}


def test_a_record_does_not_tell_the_next_deal():
    def seeds(**setup):
        driver = finished(host.new("snitchems", **setup))
        first = host.to_record(driver.table).seed
        driver.send(0, host.Rematch(48), 0)
        return first, host.to_record(driver.table).seed

    assert seeds(seed=7)[1] != seeds(seed=7)[1]
    first, second = seeds(secret=1)
    assert seeds(secret=1) == (first, second)
    assert second not in (first, *seeds(seed=first), *seeds(secret=first))
    assert host.new("snap").state != host.new("snap").state


def test_a_seat_that_never_answers_is_played_for():
    driver = snitchems_table(turn_ms=30_000)
    expected = first_play(driver).action
    driver.send(0, host.Join(), 20_000)
    driver.send(0, "junk", 29_999)
    assert (driver.table.position, driver.deadline) == (0, 30_000)
    driver.tick(500_000)  # however late the tick, the next seat gets its whole turn
    assert host.to_record(driver.table).actions == (expected,)
    assert driver.deadline == 530_000
    while driver.deadline is not None:
        driver.tick(driver.deadline)
    assert snitchems.outcome(driver.table.state)


def test_without_a_turn_limit_there_is_no_deadline():
    driver = snitchems_table()
    assert driver.tick(10**12) == [] and (driver.table.position, driver.deadline) == (0, None)


def test_a_clock_that_goes_back_costs_no_time():
    driver = flipped("7H 7C")
    driver.shout(0, 300, at=250)
    driver.tick(-10_000)
    assert driver.deadline == -9_500
    assert results(driver.tick(-9_500)) == {0: "won"}


def test_a_table_opens_from_a_record_and_gives_it_back():
    record = records.read(Path(__file__).parents[1] / "games/snap-three-friends.toml")
    table = host.from_record(record)
    assert host.to_record(table) == record
    assert (table.position, table.state) == (len(record.actions), records.replay(record))
    with pytest.raises(IllegalAction, match="action 1 "):
        host.from_record(records.Record("snap", seed=1, dealer=0, actions=["0: flip"]))


@pytest.mark.slow
def test_the_longest_game_stays_small_then_stops_and_can_be_dealt_again():
    longest = host_memory.long_game(30_000 - 6)
    assert host_memory.bytes_each(host_memory.copied(longest), 5) < 50_000
    driver = Driver(longest)
    driver.flip(0)
    driver.tick(2_000)
    assert results(driver.flip(2_000)) == {driver.table.state.turn: "host.limit"}
    update = update_for(driver.table, 0)
    assert update.legal == () and update.story_details[-1].values == {"count": 30_000}
    assert (update.status, update.outcome, update.totals.games) == ("stopped", None, 0)
    assert len(host.to_record(driver.table).actions) == 29_995
    driver.send(0, host.Rematch(update.position), 2_000)
    assert update_for(driver.table, 0).legal
    with pytest.raises(SetupError, match="at most 30,000 actions"):
        host.from_record(records.Record("snap", seed=1, actions=["0: snap"] * 30_001))


def test_names_give_the_number_of_players():
    assert host.new(snap, names=["A", "B", "C"]).state.players == 3


def test_a_refusal_uses_the_players_names_and_is_data_too():
    table = host.new(snap, names=["Anna", "Ben"], dealer=1)
    [mail] = host.receive(table, 1, host.Act(0, snap.Flip(1)), now_ms=0).mail
    assert mail.message.message == "It is Anna's turn to flip, not Ben's."
    assert mail.message.details.values == {"turn": 0, "seat": 1}


def test_a_hook_that_fails_in_mid_step_loses_nothing():
    driver = flipped("7H 7C", variants=[Fragile()])
    driver.shout(0, 300, at=250)
    before = host.save(driver.table)
    with pytest.raises(HookError, match="fragile"):
        driver.shout(1, 900, at=200)
    assert host.save(driver.table) == before and len(host.to_record(driver.table).actions) == 2
    mended = Driver(host.resume(before, variants=[Mended]))
    assert results(mended.tick(500)) == {0: "won"}


@attrs.frozen
class Mended(snap.Variant):
    name = "fragile"


@attrs.frozen
class Fragile(Mended):
    """It fails when it has to tell of a call, which is after the window has been judged."""

    name = "fragile"

    def wrap(self, inner):
        return attrs.evolve(inner, tell=lambda before, action, events: 1 / 0)


def test_tables_and_steps_are_values():
    driver = flipped("7H 7C")
    driver.shout(0, 300, at=250)
    step = host.tick(driver.table, now_ms=800)
    for twin in (copy.deepcopy(driver.table), pickle.loads(pickle.dumps(driver.table))):
        assert twin == driver.table and hash(twin) == hash(driver.table)
        assert host.tick(twin, now_ms=800) == step
    assert pickle.loads(pickle.dumps(step)) in {step}


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda table: host.receive(table, 2, host.Join(), now_ms=0), "seat from 0 to 1"),
        (lambda table: host.tick(table, now_ms=float("nan")), "now_ms must be a number"),
        (lambda table: host.tick(table.state, now_ms=0), "expected a host.Table"),
        (lambda table: host.save(table.state), "expected a host.Table"),
        (lambda table: host.from_record(table), "expected a records.Record"),
        (lambda table: host.to_record(table.state), "expected a host.Table"),
        (lambda table: host.save_parts(table, since="{}"), "expected a host.Table"),
        (lambda table: host.tick(table, now_ms=0, templates="fr"), "templates must be a mapping"),
        (lambda table: host.dumps(host.Join(), format=3), "writes format 2, not 3"),
        (lambda table: host.from_record(host.to_record(table), position=-1), "position"),
        (lambda table: host.from_record(host.to_record(table), totals=(1, 0)), "host.Totals"),
        (lambda table: host.from_record(host.to_record(table), game=snitchems), "game of snap"),
        (lambda table: host.resume(host.save(table), game=snitchems), "game of snap"),
        (lambda table: host.new("snop"), "Did you mean 'snap'"),
        (lambda table: host.new("snap", timing={}), "host.Timing"),
        (lambda table: host.Timing(window_ms=5_001), "window_ms .* 5,000"),
        (lambda table: host.Timing(react_ms=-1), "react_ms"),
        (lambda table: host.Timing(turn_ms=0), "turn_ms"),
        (lambda table: host.Act(0, snap.Flip(0), at_ms=float("inf")), "milliseconds"),
        (lambda table: host.Totals(-1, (0, 0), (0, 0)), "games"),
        (lambda table: host.Totals(1, (-1, 0), (0, 0)), "wins"),
        (lambda table: host.Totals(1, (1, 0), (float("nan"), 0)), "score"),
        (lambda table: host.change(table, bots={1: "eazy"}), "Did you mean 'easy'"),
        (lambda table: host.change(table, bots={2: "easy"}), "seat from 0 to 1"),
        (lambda table: host.change(table, bots={1: print}), "takes their names"),
        (lambda table: host.change(table, bots=["search"]), "maps seats to names"),
        (lambda table: host.take_back(table), "1 of the 0 actions"),
        (lambda table: host.tick(table, now_ms=0, thoughts=[1]), "host.think"),
    ],
)
def test_a_mistake_of_the_frontend_is_named(mistake, cause):
    with pytest.raises(SetupError, match=cause):
        mistake(host.new("snap"))
