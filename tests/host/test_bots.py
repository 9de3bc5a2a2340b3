"""Bots that the host seats."""

import pickle

import attrs
import pytest
from more_games import ratscrew, scopa

from cardrules import IllegalAction, add_game, bots, host, records
from tests.host.driving import Driver, flipped, results, run, update_for


def with_a_bot(bot, definition=scopa.DEFINITION):
    """A table at which seat 1 is this bot, and is to act."""
    add_game(attrs.evolve(definition, bots={"mine": bot}, default_bot=None))
    return host.new(definition.name, dealer=0, bots={1: "mine"}, secret=1)


def test_a_bot_sees_only_its_view_and_never_thinks_inside_receive():
    views = []

    def spy(view, *, seed):
        views.append(view)
        return scopa.GAME.legal_actions(view)[0]

    table = with_a_bot(spy)
    step = host.receive(table, 0, host.Join(), now_ms=0)
    assert step.deadline_ms == 1_000
    step = host.receive(step.table, 0, host.Join(), now_ms=5_000)
    assert (views, step.table.position, step.deadline_ms) == ([], 0, 5_000)
    step = host.tick(step.table, now_ms=5_000)
    assert (views, step.table.position) == ([scopa.GAME.view(table.state, 1)], 1)
    assert step.deadline_ms is None


def test_a_bot_that_breaks_the_rules_is_named():
    driver = Driver(with_a_bot(lambda view, seed: "pass"))
    with pytest.raises(IllegalAction, match="bot in seat 1 returned 'pass'"):
        driver.tick(1_000)


@pytest.mark.parametrize(
    ("game", "players", "bot"),
    [
        ("snitchems", 2, "greedy"),
        ("snap", 3, "easy"),
        ("ratscrew", 2, "hard"),
        ("hearts", 4, "random"),
        ("cheat", 3, "careful"),
    ],
)
def test_a_service_that_keeps_nothing_in_memory_plays_the_same_game(game, players, bot):
    table = host.new(game, players=players, bots=dict.fromkeys(range(players), bot), secret=3)
    parts = host.save_parts(table)
    for now, step in run(table, 45):
        stored = host.resume(parts)
        assert host.tick(stored, now_ms=now) == step
        parts |= host.save_parts(step.table, since=stored)
    assert step.table.position > 30 and pickle.loads(pickle.dumps(step.table)) == step.table


def test_bots_move_at_the_tables_pace_and_are_never_out_of_time():
    timing = host.Timing(pause_ms=700, turn_ms=10)
    table = host.new("snitchems", bots={0: "greedy", 1: "greedy"}, timing=timing, secret=1)
    times, steps = zip(*run(table), strict=True)
    assert times == tuple(range(0, 49 * 700, 700)) and steps[-1].table.status == "over"


def test_thoughts_can_be_made_elsewhere_and_stale_ones_are_ignored():
    driver = Driver(host.new("snitchems", dealer=0, bots={1: "greedy"}, secret=1))
    table = driver.table
    thoughts = pickle.loads(pickle.dumps(host.think(table)))
    assert host.tick(table, now_ms=1_000, thoughts=()).table.position == 0
    early = host.tick(table, now_ms=10, thoughts=thoughts)
    assert (early.table.thinking, early.table.position, early.deadline_ms) == (False, 0, 1_000)
    moved = host.tick(early.table, now_ms=1_000, thoughts=()).table
    assert moved.state == host.tick(table, now_ms=1_000).table.state
    for other in (host.take_back(moved), host.change(table, bots={1: "random"})):
        other = host.tick(other, now_ms=1_000, thoughts=thoughts).table
        assert host.tick(other, now_ms=9_000, thoughts=thoughts).table.thinking


def racing(at_ms, **timing):
    """A match at Ratscrew, for which the bot in seat 1 slaps after ``at_ms``."""
    reflex = bots.Reflex(reaction_ms=at_ms, spread=0, miss_rate=0, wrong_rate=0)
    with_a_bot(reflex, ratscrew.DEFINITION)
    driver = flipped("7H 7C", 3, game="ratscrew", **timing)
    driver.table = host.change(driver.table, bots={1: "mine"})
    return driver


@pytest.mark.parametrize("window_ms", [1, 500])
@pytest.mark.parametrize(("person_ms", "result"), [(599, "won"), (601, "late")])
@pytest.mark.parametrize("ticked", [True, False])
def test_the_quicker_of_a_bot_and_a_person_wins_however_late_the_tick(
    window_ms, person_ms, result, ticked
):
    driver = racing(600, window_ms=window_ms)
    if ticked:
        driver.tick(0)
    arrival = person_ms + window_ms - 1
    answers = driver.send(0, host.Act(2, "slap", at_ms=person_ms), arrival) + driver.tick(9_000)
    [told] = [answer for seat, answer in answers if seat == 0]
    assert (told.result, told.margin_ms) == (result, 600 - person_ms)


def test_a_seat_is_handed_to_a_bot_and_back_with_its_whole_turn():
    driver = Driver(host.new("snitchems", dealer=1, timing=host.Timing(turn_ms=5_000), secret=1))
    act = host.Act(0, update_for(driver.table, 0).legal[0])
    driver.table = host.change(driver.table, bots={0: "greedy"})
    driver.tick(100)
    assert [mail.message.bots for mail in driver.mail] == [("greedy", None)] * 3
    assert driver.mail[0].message.legal == ()
    assert results(driver.send(0, act, 200)) == {0: "host.seat"}
    driver.table = host.change(driver.table, bots={0: None})
    driver.tick(900)
    assert driver.deadline == 5_900 and driver.send(0, act, 1_000) == []


def test_a_shorter_timing_in_mid_race_leaves_a_table_that_can_be_saved():
    driver = flipped("7H 7C")
    driver.shout(0, 300)
    table = host.resume(host.save(host.change(driver.table, timing=host.Timing(window_ms=50))))
    assert host.tick(table, now_ms=300).deadline_ms == 350


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_taking_back_goes_past_the_bots_replies(actions):
    driver = Driver(host.new("snitchems", players=3, dealer=2, bots={1: "greedy", 2: "random"}))
    first = driver.table.state
    driver.send(0, host.Act(0, update_for(driver.table, 0).legal[0]), 0)
    driver.tick(1_000)
    driver.tick(2_000)
    assert host.take_back(driver.table, actions).state == first


@pytest.mark.parametrize("has_had_people", [True, False])
def test_bots_do_not_keep_a_table_from_resting_once_its_people_have_left(has_had_people):
    record = records.Record("ratscrew", variants=["beggar"], seed=1)
    table = host.from_record(record, bots={0: None if has_had_people else "easy", 1: "easy"})
    table = host.resume(host.save(host.change(table, bots={0: "easy"})))
    *_, (_, step) = run(table, 210)
    assert (step.table.status, step.table.position) == (
        ("resting", 200) if has_had_people else ("playing", 209)
    )


def test_a_racing_bot_never_makes_a_call_that_is_not_open_to_it():
    class NotInTurn(ratscrew.Ratscrew):
        def callers(self, s):
            return [seat for seat in s.seats_in if seat != s.turn]

    table = with_a_bot(bots.Reflex(wrong_rate=1), NotInTurn().definition())
    *_, (_, step) = run(table, 2)
    assert list(map(str, host.to_record(step.table).actions)) == ["1: flip"]
