"""What happens round the games: resigning, resting, totals, recaps and taking back."""

import attrs
import pytest
from house_rules.partners import Partners

from cardrules import find_game, host, records, snap, snitchems
from tests.host.driving import Driver, flipped, results, update_for

NAMES = ["Anna", "Ben", "Cy", "Di"]


def seated(players, game="snitchems", **setup):
    return Driver(host.new(game, names=NAMES[:players], dealer=players - 1, secret=1, **setup))


def resign(driver, seat, now=0):
    return results(driver.send(seat, host.Resign(driver.table.position), now))


def play(driver, most=100):
    """Make first legal moves until the game ends. Give what a spectator heard."""
    heard = []
    for _ in range(most):
        if driver.table.status != "playing":
            break
        state = driver.table.state
        action = find_game(state.game).legal_actions(state, state.turn)[0]
        assert driver.send(state.turn, host.Act(driver.table.position, action), 0) == []
        heard += [line for mail in driver.mail if mail.seat is None for line in mail.message.story]
    return heard


@pytest.mark.parametrize("game", ["snap", "snitchems", "scopa", "ratscrew"])
def test_the_last_seat_left_wins_and_a_rematch_may_follow(game):
    driver = seated(2, game, timing=host.Timing(turn_ms=5))
    act = host.Act(1, update_for(driver.table, 0).legal[0])
    assert resign(driver, 0) == {} and driver.deadline is None
    for update in (mail.message for mail in driver.mail):
        assert (update.position, update.status, update.legal) == (1, "resigned", ())
        assert (update.outcome.winners, update.outcome.reason) == ((1,), "host.resigned")
        assert update.story[0] == "Anna resigns." and update.story[1].startswith("Ben wins.")
    assert results(driver.send(0, act, 0)) == {0: "game.over"}
    assert resign(driver, 1) == {1: "game.over"}
    record = records.loads(records.dumps(host.to_record(driver.table)))
    assert record.tags == {"resigned": "0"} and host.from_record(record).status == "resigned"
    driver.send(0, host.Rematch(1), 0)
    update = driver.mail[0].message
    assert (update.status, update.outcome, update.totals.wins) == ("playing", None, (0, 1))
    assert update.last_outcome.winners == (1,) and not host.to_record(driver.table).tags


def test_with_several_left_the_host_plays_for_the_leaver_at_once():
    driver = seated(3)
    play_of_anna = update_for(driver.table, 0).legal[0]
    resign(driver, 0)
    told, moved = (mail.message for mail in driver.mail if mail.seat == 0)
    assert (told.position, told.story, told.legal) == (0, ("Anna resigns.",), ())
    assert (moved.position, moved.played[0].action) == (1, play_of_anna)
    assert moved.status_lines[-1] == "The host plays for Anna."
    assert resign(driver, 0) == {0: "host.resigned"}
    assert results(driver.send(0, host.Act(1, play_of_anna), 0)) == {0: "host.resigned"}
    play(driver)
    assert driver.table.status == "over" and len(host.to_record(driver.table).actions) == 45


def test_a_side_plays_on_until_both_partners_have_left():
    driver = seated(4, variants=[Partners()])
    for seat, status in [(3, "playing"), (2, "playing"), (1, "resigned")]:
        resign(driver, seat)
        assert driver.table.status == status
    assert driver.mail[0].message.totals.wins == (1, 0, 1, 0)
    assert host.to_record(driver.table).tags["resigned"] == "3, 2, 1"


def test_a_seat_that_is_out_is_not_one_of_those_left():
    start = snap.position(piles=["7H", "8C", ""], stocks=["2C", None, ""])
    driver = Driver(host.from_record(records.Record(snap, start=start)))
    resign(driver, 1)
    assert driver.mail[0].message.outcome.winners == (0,)


def test_a_resignation_spoils_no_race_and_leaves_nobody_unanswered():
    driver = flipped("7H 7C", 3)
    driver.shout(0, 300, at=280)
    resign(driver, 2, 350)
    assert (driver.table.position, driver.deadline) == (2, 800)
    racing = driver.table
    driver.shout(1, 400, at=270)
    assert results(driver.tick(800)) == {0: "late", 1: "won"}
    driver.table = racing
    assert resign(driver, 1, 400) == {0: "late"}
    assert (driver.table.status, driver.deadline) == ("resigned", None)


def test_a_leavers_flip_waits_for_the_race_as_anybodys_does():
    driver = flipped("7H 7C", 3)
    resign(driver, 2, 100)
    assert (driver.table.position, driver.deadline) == (2, 1_500)


def test_a_spectator_or_a_stale_message_cannot_resign():
    driver = seated(2)
    assert resign(driver, None) == {None: "host.seat"}
    assert results(driver.send(0, host.Resign(1), 0)) == {0: "host.stale"}


@pytest.mark.parametrize(("tag", "status"), [("Ben", "resigned"), ("never", "playing")])
def test_a_tag_that_somebody_typed_is_kept(tag, status):
    record = records.Record(snap, seed=1, names=NAMES[:2], tags={"resigned": tag})
    table = host.from_record(record)
    assert (table.status, host.to_record(table)) == (status, record)


def abandoned(driver, turns):
    for _ in range(turns):
        driver.tick(driver.deadline)


@pytest.mark.parametrize("save", [host.save, host.save_parts])
def test_a_table_that_everybody_left_rests_until_somebody_comes(save):
    driver = seated(2, "snap", timing=host.Timing(turn_ms=100))
    abandoned(driver, 150)
    driver.table = host.resume(save(driver.table), keep_clock=True)
    abandoned(driver, 50)
    update = driver.mail[-1].message
    assert (update.position, update.status, driver.deadline) == (200, "resting", None)
    assert "rests" in update.story[-1]
    driver = Driver(host.resume(save(driver.table)))
    assert driver.tick(10**9) == [] and (driver.table.position, driver.deadline) == (200, None)
    driver.send(None, host.Join(), 10**9)
    assert {mail.message.status for mail in driver.mail} == {"playing"}
    assert 10**9 < driver.deadline <= 10**9 + 1_500


def test_one_answered_turn_starts_the_count_again():
    driver = seated(2, "snap", timing=host.Timing(turn_ms=100, react_ms=0, window_ms=0))
    abandoned(driver, 199)
    driver.flip(driver.deadline - 1)
    abandoned(driver, 199)
    assert (driver.table.position, driver.table.status) == (399, "playing")


def test_totals_add_up_the_games_and_a_draw_is_nobodys_win():
    driver, outcomes = seated(2), []
    while len(outcomes) < 60 and not any(outcome.is_draw for outcome in outcomes):
        play(driver)
        outcomes.append(snitchems.outcome(driver.table.state))
        wins = tuple(sum(outcome.winners == (seat,) for outcome in outcomes) for seat in (0, 1))
        scores = tuple(sum(outcome.scores[seat] for outcome in outcomes) for seat in (0, 1))
        totals = host.Totals(len(outcomes), wins, scores)
        assert driver.mail[0].message.totals == totals
        driver.send(0, host.Rematch(driver.table.position), 0)
        assert driver.mail[0].message.totals == totals
    assert sum(totals.wins) == totals.games - 1 > 0


def test_one_who_missed_the_end_and_the_rematch_is_told_both():
    driver = seated(3)
    result = play(driver)[-1]
    driver.send(0, host.Rematch(driver.table.position), 0)
    heard = play(driver, 5)
    driver.table = host.resume(host.save(driver.table))
    assert update_for(driver.table, 1).story == ()
    first, second, *rest = update_for(driver.table, 1, recap=True).story
    assert first.endswith(result) and "new game" in second and rest == heard


def test_a_recap_of_a_long_game_tells_the_latest_actions():
    record = records.Record(snap, seed=1, dealer=1, actions=["0: snap"] * 1_200 + ["0: flip"])
    story = update_for(host.from_record(record), None, recap=True).story
    assert len(story) == 1_001 and "201 earlier" in story[0] and "flips" in story[-1]


def test_a_move_taken_back_cannot_be_made_again_by_its_old_message():
    driver = seated(2)
    act = host.Act(0, update_for(driver.table, 0).legal[0])
    driver.send(0, act, 0)
    record, totals = (
        attrs.evolve(host.to_record(driver.table), actions=()),
        host.Totals(1, (1, 0), (30, 22)),
    )
    driver = Driver(host.from_record(record, position=2, totals=totals))
    assert results(driver.send(0, act, 0)) == {0: "host.stale"}
    driver.send(0, attrs.evolve(act, position=2), 0)
    assert (driver.table.position, driver.mail[0].message.totals) == (3, totals)
