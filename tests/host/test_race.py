"""Races over lines of unequal speed."""

from itertools import permutations

import pytest
from house_rules.irish import Irish
from more_games import ratscrew

from cardrules import bots, host, records, snap
from tests.benchmarks import host_fairness
from tests.host.driving import Driver, flipped, results

MATCH, NO_MATCH = "7H 7C", "7H 8C"


@pytest.mark.rule("snap.judge")
@pytest.mark.parametrize("players", range(2, 7))
def test_in_every_order_of_arrival_the_quickest_wins_once_and_all_are_told(players):
    driver = flipped(MATCH, players)
    start = driver.table
    for order in permutations(range(players)):
        driver.table, answers = start, []
        for place, seat in enumerate(order):
            answers += driver.shout(seat, 400 + place, at=300 - seat)
        assert len(answers) == players
        assert results(answers) == dict.fromkeys(order, "late") | {players - 1: "won"}
        assert [p.action for p in driver.mail[-1].message.played] == [
            snap.Call(players - 1, "snap")
        ]


def test_the_window_is_silent_and_later_shouts_do_not_lengthen_it():
    driver = flipped(MATCH)
    for seat, now, at in [(0, 320, 300), (1, 779, 280)]:
        driver.shout(seat, now, at)
        assert (driver.mail, driver.deadline) == ((), 820)
    assert driver.tick(819) == []
    assert results(driver.tick(820)) == {0: "late", 1: "won"}
    assert driver.deadline is None


def test_a_late_call_never_counts_against_the_next_position():
    driver = flipped(MATCH + " KD")
    driver.shout(0, 300, at=280)
    # No tick came, and still the window has closed. Now a call by seat 2 would be wrong.
    assert results(driver.shout(2, 800, at=10, position=3)) == {0: "won", 2: "late"}
    assert len(driver.table.state.piles[2]) == 1 and driver.deadline is None


def test_a_shout_cannot_be_made_ahead_of_its_position():
    assert results(flipped("7H").shout(0, 0, at=0, position=2)) == {0: "host.stale"}


def test_a_shout_cannot_be_bettered_and_its_result_can_be_asked_for_again():
    driver = flipped(MATCH)
    driver.shout(0, 400, at=350)
    driver.shout(1, 400, at=300)
    assert results(driver.shout(0, 410, at=1)) == {0: "repeated"}
    assert results(driver.tick(900)) == {0: "late", 1: "won"}
    driver.flip(1_000)
    table = driver.table
    assert results(driver.shout(1, 5_000, at=300, position=2)) == {1: "won"}
    assert results(driver.shout(1, 5_000, word="snap pool", position=2)) == {1: "repeated"}
    assert results(driver.shout(1, 5_000, position=3)) == {1: "late"}
    assert driver.table is table


def test_a_quick_flip_cannot_rob_a_slow_line():
    driver = flipped(MATCH)
    assert driver.flip(1) == [] and driver.deadline == 1_500
    assert results(driver.flip(2)) == {2: "host.repeated"}
    driver.shout(0, 1_499, at=999)
    assert results(driver.tick(driver.deadline)) == {0: "won", 2: "host.stale"}
    assert driver.table.state.piles[2] == ()


def test_a_slow_flip_still_waits_for_shouts_on_their_way():
    driver = flipped(MATCH)
    driver.flip(4_000)
    assert driver.deadline == 4_500
    assert driver.tick(4_500) == [] and driver.table.state.last_flipper == 2


def test_a_flip_is_made_at_once_when_no_match_shows():
    driver = flipped(NO_MATCH)
    driver.flip(0)
    assert (driver.table.position, driver.deadline) == (3, None)


def test_the_host_flips_for_an_absent_seat_no_sooner_than_the_seat_could():
    assert flipped(NO_MATCH, turn_ms=100).deadline == 100
    driver = flipped(MATCH, turn_ms=100)
    assert driver.deadline == 1_500
    driver.tick(1_500)
    assert driver.table.state.last_flipper == 2


@pytest.mark.rule("snap.wrong")
def test_everybody_who_calls_wrongly_pays():
    driver = flipped(NO_MATCH)
    driver.shout(0, 300, at=280)
    driver.flip(310)
    driver.shout(1, 700, at=300)
    assert results(driver.tick(800)) == {0: "wrong", 1: "wrong", 2: "host.stale"}
    assert len(driver.table.state.pools) == 2 and driver.table.position == 3


@pytest.mark.parametrize(
    ("cards", "word", "result"),
    [(MATCH, "snap pool", "void"), (NO_MATCH, "snap", "wrong"), (MATCH, "cat", "snap.call")],
)
def test_free_calls_cannot_hold_up_the_game(cards, word, result):
    driver = flipped(cards)
    table = driver.table
    for now in range(0, 2_000, 100):
        assert results(driver.shout(2, now, word=word)) == {2: result}
        assert driver.table is table and driver.deadline is None


@pytest.mark.rule("snap.slap", "snap.grab")
@pytest.mark.parametrize("variant", ["slap", "grab"])
def test_the_first_touch_wins(variant):
    driver = flipped(MATCH, variants=[variant])
    assert results(driver.shout(2, 100, at=90)) == {2: "void"}
    driver.shout(0, 450, at=200, touch=430)
    driver.shout(1, 460, at=440, touch=420)
    assert results(driver.shout(2, 470)) == {0: "late", 1: "won", 2: "late"}


def test_a_call_without_times_is_timed_by_its_arrival():
    for rival, winner in [(399, 1), (401, 0)]:
        driver = flipped(MATCH, players=2, variants=["slap"])
        driver.shout(0, 400)
        assert results(driver.shout(1, 600, touch=rival))[winner] == "won"


@pytest.mark.rule("snap.tie")
def test_the_window_waits_for_a_tie_within_a_bound():
    driver = flipped(MATCH, variants=[snap.variants.Tie(within_ms=100)])
    driver.shout(0, 310, at=300)
    driver.shout(1, 900, at=400)
    assert results(driver.tick(910)) == {0: "tied", 1: "tied"}
    driver = flipped(MATCH, variants=[snap.variants.Tie(within_ms=10**9)])
    driver.shout(0, 0, at=0)
    assert driver.deadline == 1_500


@pytest.mark.parametrize("variants", [[], ["slap"]])
@pytest.mark.parametrize(("behind", "result"), [(479, "won"), (481, "late")])
def test_a_lie_gains_the_window_less_the_liars_own_round_trip(variants, behind, result):
    driver = flipped(MATCH, variants=variants)
    driver.shout(0, 300 + 100, at=300, touch=300)
    driver.shout(1, 300 + behind + 20, at=0, touch=0)
    assert results(driver.tick(900))[1] == result


def test_with_no_window_the_first_to_arrive_wins_at_once():
    driver = flipped(MATCH, window_ms=0)
    assert results(driver.shout(0, 300, at=300)) == {0: "won"}


@pytest.mark.parametrize(("players", "hasty"), [(2, False), (6, False), (2, True)])
def test_twenty_milliseconds_win_the_race(players, hasty):
    fair, first_to_arrive = host_fairness.shares(300, players, hasty)
    assert fair >= 0.99 and first_to_arrive < 0.65


def test_the_simulation_can_fail():
    assert host_fairness.shares(100, 2, window_ms=0)[0] < 0.7


def test_a_seat_that_is_out_is_told_so():
    driver = flipped("2C 3D 4H", variants=["one-pile"], window_ms=0)
    for second in range(20):
        [(_, refused)] = driver.shout(0, 1_000 * second)
    assert isinstance(refused, host.Refused) and refused.rule == "snap.out"


def slap(driver, seat, now, at):
    act = host.Act(driver.table.position, ratscrew.Move(seat, "slap"), at_ms=at)
    return driver.send(seat, act, now)


def test_the_quickest_slap_wins_at_ratscrew_in_every_order_of_arrival():
    for order in permutations(range(3)):
        driver, answers = flipped(MATCH, 4, game="ratscrew"), []
        driver.send(2, host.Act(2, ratscrew.Move(2, "flip")), 1)
        for place, seat in enumerate(order):
            answers += slap(driver, seat, 320 + 200 * place, 300 - seat)
        assert answers == [] and driver.deadline == 820
        answers = driver.tick(820)
        assert [(seat, told.rule) for seat, told in answers] == [
            *[(0, "race.late"), (1, "race.late"), (2, None)],
            (2, "host.stale"),
        ]
        assert answers[0][1].message == "Seat 0 was too late, which costs nothing."
        assert driver.table.state.cards == (12, 12, 15, 13)


def test_a_game_without_slaps_never_waits():
    driver = flipped(MATCH, 2, ["beggar"], game="ratscrew")
    assert results(slap(driver, 1, 0, 0)) == {1: "ratscrew.slap"}
    driver.send(0, host.Act(2, ratscrew.Move(0, "flip")), 0)
    assert (driver.table.position, driver.deadline) == (3, None)


def taker(driver):
    [played] = driver.mail[-1].message.played
    assert driver.table.state.shared == ()
    return played.action.seat


@pytest.mark.parametrize("window_ms", [0, 1, 500])
class TestWhereSilenceCounts:
    def test_the_race_is_decided_though_nobody_slaps(self, window_ms):
        driver = flipped(MATCH, 3, [Irish()], window_ms=window_ms)
        assert driver.deadline == 1_000 + window_ms
        driver.tick(driver.deadline)
        assert (taker(driver), driver.deadline) == (2, None)

    def test_it_waits_for_the_silent_and_no_flip_ends_or_lengthens_it(self, window_ms):
        driver = flipped(MATCH, 3, [Irish()], window_ms=window_ms)
        for seat, now in [(2, 100), (1, 900)]:
            assert driver.shout(seat, now) == [] and driver.deadline == 1_000 + window_ms
        assert driver.flip(999) == [] and driver.deadline == 1_000 + window_ms
        driver.table = host.resume(host.save(driver.table), variants=[Irish])
        driver.tick(driver.deadline)
        assert taker(driver) == 0

    def test_it_ends_with_the_last_slap(self, window_ms):
        driver = flipped(MATCH, 3, [Irish()], window_ms=window_ms)
        for seat, now in [(2, 100), (0, 700), (1, 950)]:
            answers = driver.shout(seat, now)
        assert taker(driver) == 1 and results(answers)[1] == "late"


@pytest.mark.parametrize(("within_ms", "gap"), [(0, 0), (0, 1), (80, 79), (80, 80), (80, 81)])
def test_at_one_machine_a_window_of_1_gives_the_judges_ties(within_ms, gap):
    driver = flipped(MATCH, 3, [{"name": "tie", "within_ms": within_ms}], window_ms=1)
    answers = driver.shout(0, 300) + driver.shout(1, 300 + gap, position=2) + driver.tick(999)
    tied = gap <= within_ms
    assert results(answers) == ({0: "tied", 1: "tied"} if tied else {0: "won", 1: "late"})


def test_a_call_that_wins_nothing_says_why():
    driver = flipped(MATCH, 3, ["slap"])
    [(_, void)] = driver.shout(0, 300, at=250)
    assert (void.result, void.rule, void.details.id) == ("void", "snap.slap", "snap.void.touch")
    driver.shout(0, 310)
    driver.shout(1, 320)
    [(_, won), (_, late)] = driver.tick(900)
    assert (won.rule, won.message, late.rule) == (None, "", "snap.judge")
    assert "too late" in late.message
    [(_, again)] = driver.shout(1, 950, position=2)
    assert (again.rule, again.message) == (late.rule, late.message)
    [(_, passed)] = driver.shout(2, 950, position=2)
    assert (passed.result, passed.rule) == ("late", "host.stale") and "too late" in passed.message


def test_a_time_claimed_before_it_has_come_does_not_shut_out_a_quicker_call():
    driver = flipped(MATCH)
    driver.shout(0, 0, at=933)
    driver.table = host.resume(host.save(driver.table))
    assert driver.shout(1, 560, at=550) == []
    assert results(driver.tick(driver.deadline)) == {0: "late", 1: "won"}


@pytest.mark.parametrize("first", [100, 10**12])
def test_no_claims_hold_a_window_open_for_more_than_react_ms_longer(first):
    driver = flipped(MATCH, 4, ["slap"])
    for seat, now, claim in [(0, 100, first), (1, 590, 10**12), (2, 1_500, 10**13)]:
        driver.shout(seat, now, at=now, touch=claim)
        driver.table = host.resume(host.save(driver.table))
    assert driver.deadline == 100 + 500 + 1_000


def won_by_seat_1():
    """At 800 ms seat 1 has won a match, and seat 2 still has a pile to lose."""
    driver = flipped(MATCH + " KD")
    driver.shout(1, 300, at=280)
    assert results(driver.tick(800)) == {1: "won"}
    driver.table = host.resume(host.save(driver.table))
    return driver


@pytest.mark.parametrize("seat", [1, 2])
def test_for_a_moment_after_a_race_a_wrong_call_is_only_late(seat):
    driver = won_by_seat_1()
    state = driver.table.state
    for now in (1_450, 1_500, 1_799):
        assert results(driver.shout(seat, now)) == {seat: "late"}
    assert results(driver.shout(seat, 2_200, at=990)) == {seat: "late"}  # over a slow line
    assert (driver.table.state, driver.deadline) == (state, None)
    assert results(driver.shout(seat, 2_300, at=0) + driver.tick(2_800)) == {seat: "wrong"}


def test_once_a_card_is_flipped_each_seat_is_forgiven_once_and_not_for_long():
    driver = won_by_seat_1()
    driver.flip(1_000)
    flipped_once = driver.table
    assert results(driver.shout(2, 1_100) + driver.shout(0, 1_100)) == {2: "late", 0: "late"}
    driver.table = host.resume(host.save(driver.table))
    assert results(driver.shout(2, 1_300) + driver.tick(1_800)) == {2: "wrong"}
    driver.table = flipped_once
    assert results(driver.shout(2, 1_800) + driver.tick(2_300)) == {2: "wrong"}


@pytest.mark.parametrize("pause_ms", [100, 300, 1_000])
@pytest.mark.parametrize(("game", "variants"), [("snap", []), ("snap", ["one-pile"])])
def test_a_bot_that_calls_blindly_at_every_position_still_loses(game, variants, pause_ms):
    def blind(view, *, seed):
        return snap.Shout(view.seat, "snap", at_ms=50, touch_ms=50)

    options = {"variants": variants, "pause_ms": pause_ms, "max_steps": 1_500}
    games = [bots.play_game(game, [blind, "medium"], seed=seed, **options) for seed in range(12)]
    cards = [records.replay(record).cards for record in games]
    assert sum(blinds < others for blinds, others in cards) >= 11


def test_each_caller_is_told_their_time_and_the_margin():
    driver = flipped(MATCH + " KD QD", 4)
    driver.shout(0, 450, at=420)
    driver.shout(1, 500, at=390)
    told = dict(
        driver.tick(950) + driver.shout(2, 990, at=700, position=4) + driver.shout(3, 1_000)
    )
    assert [(told[seat].at_ms, told[seat].margin_ms) for seat in range(4)] == [
        *[(420, -30), (390, 30), (700, -310), (1_000, -610)]
    ]
    assert told[0].timing_line == "Seat 0 called in 420 ms, 30 ms behind."
    assert told[1].timing_line == "Seat 1 called in 390 ms, 30 ms ahead."


def test_everybody_hears_that_a_seat_is_out():
    start = snap.position(piles=["7H", "7C", "2D"], stocks=["", None, "3D"], turn=1)
    driver = Driver(host.from_record(records.Record(snap, start=start)))
    driver.shout(1, 300)
    driver.tick(800)
    assert driver.mail[-1].message.story[0].endswith("Seat 0 is out.")
