"""What happens round the games: resigning, resting, totals, recaps and taking back."""

from collections import Counter

import attrs
import pytest
from house_rules.partners import Partners

from cardrules import add_game, find_game, host, records, snap, snitchems
from tests.host.driving import Driver, flipped, results, run, update_for
from tests.plugins.strangers import golf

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
    assert record.resigned == (0,) and host.from_record(record).status == "resigned"
    driver.send(0, host.Rematch(1), 0)
    update = driver.mail[0].message
    assert (update.status, update.outcome, update.totals.wins) == ("playing", None, (0, 1))
    assert update.last_outcome.winners == (1,) and not host.to_record(driver.table).resigned


def test_with_several_left_the_host_plays_for_the_leaver_at_once():
    driver = seated(3)
    play_of_anna = update_for(driver.table, 0).legal[0]
    resign(driver, 0)
    told, moved = (mail.message for mail in driver.mail if mail.seat == 0)
    assert (told.position, told.story, told.legal) == (0, ("Anna resigns.",), ())
    assert (moved.position, moved.played[0].action.seat) == (1, 0)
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
    assert driver.mail[0].message.totals.wins == (1, 0, 0, 0)
    assert host.to_record(driver.table).resigned == (3, 2, 1)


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


def test_a_record_with_every_tag_that_it_may_have_can_be_resigned():
    tags = {f"tag {number}": "text" for number in range(100)}
    driver = Driver(host.from_record(records.Record(snap, seed=1, tags=tags)))
    assert resign(driver, 0) == {} and host.to_record(driver.table).tags == tags


@pytest.mark.parametrize(
    ("game", "players", "variants", "best"),
    [
        ("snitchems", 3, [], max),
        ("snitchems", 4, [Partners()], max),
        ("scopa", 3, [], max),
        ("hearts", 4, ["one-deal"], min),
    ],
)
def test_a_resigned_seat_never_wins_and_the_best_who_stayed_does(game, players, variants, best):
    overruled, bots = 0, dict.fromkeys(range(1, players), "random")
    for secret in range(8):
        table = host.new(game, players=players, variants=variants, bots=bots, secret=secret)
        *_, (_, step) = run(host.receive(table, 0, host.Resign(0), now_ms=0).table)
        outcome = step.mail[-1].message.outcome
        top = best(outcome.scores[1:])
        assert outcome.winners == tuple(seat for seat in bots if outcome.scores[seat] == top)
        assert step.table.totals.wins[0] == 0
        overruled += 0 in find_game(game).outcome(step.table.state).winners
    assert overruled


def test_nobody_wins_a_patience_that_is_resigned():
    add_game(golf.DEFINITION)
    step = host.receive(host.new(golf.DEFINITION.name), 0, host.Resign(0), now_ms=0)
    assert (step.table.status, step.table.outcome.winners) == ("resigned", ())


def test_the_move_for_a_silent_seat_says_nothing_of_the_cards_kept():
    start = snitchems.position(hands=["JD QD KD", "6H QS 3D"], table="7H", turn=0)
    record, timing = records.Record(snitchems, start=start), host.Timing(turn_ms=10)
    drivers = [Driver(host.from_record(record, timing=timing, secret=n)) for n in range(90)]
    trailed = Counter(str(d.tick(10) or d.table.state.table) for d in drivers)
    assert len(trailed) == 3 and min(trailed.values()) > 18


def test_the_step_that_ends_a_game_hands_over_its_record_even_with_a_rematch():
    driver = seated(2, timing=host.Timing(turn_ms=10))
    play(driver, 47)
    step = host.receive(driver.table, 0, host.Rematch(48), now_ms=10)
    assert (step.table.position, len(step.finished.actions)) == (49, 48)
    assert records.replay(step.finished).cards == step.mail[-1].message.last_outcome.cards
    resigned = host.receive(step.table, 1, host.Resign(49), now_ms=10)
    assert resigned.finished.resigned == (1,)
    assert host.receive(resigned.table, 1, host.Join(), now_ms=10).finished is None


def test_a_recap_tells_each_resignation_where_it_happened():
    driver = seated(3)
    before = play(driver, 2)
    resign(driver, 1)
    after = play(driver, 1)
    driver.table = host.resume(host.save(driver.table))
    assert list(update_for(driver.table, 0, recap=True).story) == [*before, "Ben resigns.", *after]
    resign(driver, 2)
    driver.send(0, host.Rematch(driver.table.position), 0)
    last = update_for(host.resume(host.save(driver.table)), 0, recap=True).story[0]
    assert "Ben resigns. Cy resigns. Anna wins." in last


def abandoned(driver, turns):
    for _ in range(turns):
        driver.tick(driver.deadline)


@pytest.mark.parametrize("save", [host.save, host.save_parts])
def test_a_table_that_everybody_left_rests_until_somebody_comes(save):
    driver = seated(2, "snap", timing=host.Timing(turn_ms=100))
    abandoned(driver, 150)
    driver.table = host.resume(save(driver.table))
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
    first, act = driver.table.state, host.Act(0, update_for(driver.table, 0).legal[0])
    driver.send(0, act, 0)
    driver = Driver(host.resume(host.save(host.take_back(driver.table))))
    assert [(mail.message.position, mail.seat) for mail in driver.mail] == [
        (2, 0),
        (2, 1),
        (2, None),
    ]
    assert driver.table.state == first and driver.tick(1) == [] and driver.mail == ()
    assert results(driver.send(0, act, 1)) == {0: "host.stale"}
    assert driver.send(0, attrs.evolve(act, position=2), 1) == []


def test_taking_back_keeps_the_totals_and_the_last_result_and_no_deal_comes_twice():
    driver, seeds = seated(2), set()
    for games in range(1, 5):
        seeds.add(host.to_record(driver.table).seed)
        last = update_for(driver.table, 0).last_outcome
        play(driver)
        driver.table = host.take_back(driver.table, games)
        update = update_for(driver.table, 0)
        assert (update.totals.games, update.last_outcome) == (games - 1, last)
        play(driver)
        assert driver.table.totals.games == games
        driver.send(0, host.Rematch(driver.table.position), 0)
    assert len(seeds) == 4


def test_taking_back_undoes_only_the_resignation_that_ended_the_game():
    driver = seated(3)
    play(driver, 2)
    resign(driver, 1)
    resign(driver, 2)
    table = host.take_back(driver.table, 2)
    assert (table.status, table.resigned, table.totals.games) == ("playing", (1,), 0)


@pytest.mark.parametrize(("players", "bots"), [(2, ()), (2, (1,)), (3, (1, 2))])
def test_taking_back_after_a_resignation_does_not_take_back_the_whole_game(players, bots):
    driver = seated(players)
    play(driver, 2 * players + 1)
    driver.table = host.change(driver.table, bots=dict.fromkeys(bots, "greedy"))
    resign(driver, 0)
    assert len(host.to_record(host.take_back(driver.table)).actions) == 2 * players


def test_a_resignation_stands_if_it_was_a_later_action_that_ended_the_game():
    start = snap.position(stocks=["2C 3C", "4C 5C", ""], piles=["7H", "8H", "7D"], turn=1)
    driver = Driver(host.from_record(records.Record("snap", start=start)))
    resign(driver, 0)
    driver.shout(1, 0)
    driver.tick(1_000)
    assert driver.table.status == "resigned" and host.take_back(driver.table).resigned == (0,)


def test_a_recap_tells_the_last_game_without_the_points_of_this_one():
    driver = seated(2, "scopa")
    play(driver)
    driver.send(0, host.Rematch(driver.table.position), 0)
    told = update_for(driver.table, 0, recap=True).story[0]
    play(driver)
    assert driver.table.outcome and update_for(driver.table, 0, recap=True).story[0] == told


@pytest.mark.parametrize("game", ["snap", "snitchems"])
def test_a_limit_that_is_set_in_mid_turn_leaves_a_whole_turn(game):
    table = host.change(seated(2, game).table, timing=host.Timing(turn_ms=30_000))
    step = host.tick(table, now_ms=600_000)
    assert (step.table.position, step.deadline_ms) == (0, 630_000)
