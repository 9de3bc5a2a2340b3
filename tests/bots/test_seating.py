import pytest

from cardrules import DECK, SetupError, bots, host, records, snap
from tests.bots.tables import every_table, play_at


def check_play(game, variants, lineup, positions, **deal):
    table = host.new(game.NAME, players=len(lineup), variants=variants, **deal)
    table, sent = play_at(table, lineup, positions)
    assert records.replay(host.to_record(table)) == table.state
    assert {m.rule for m in sent if isinstance(m, host.Refused)} <= {"host.stale"}
    return table, sent


@every_table
def test_bots_fill_every_seat(game, variants, lineup):
    table, sent = check_play(game, variants, lineup, 48, deck=DECK)  # rich in matches
    assert game.outcome(table.state) or table.position >= 48
    assert game is not snap or any(isinstance(m, host.Judged) and m.result == "won" for m in sent)


@pytest.mark.slow
@every_table
def test_bots_finish_a_game_at_the_host(game, variants, lineup):
    table, _ = check_play(game, variants, lineup, bots.MAX_STEPS, seed=1)
    assert game.outcome(table.state)


def update_at_a_match(variants, seat):
    record = records.Record(
        "snap", deck=DECK, dealer=1, variants=variants, actions=["0: flip", "1: flip"]
    )
    return host.receive(host.from_record(record), seat, host.Join(), now_ms=0).mail[0].message


@pytest.mark.parametrize(("variants", "due"), [([], 400), (["grab"], 500), (["slap"], 500)])
def test_a_shout_is_sent_when_it_is_complete_and_before_the_flip(variants, due):
    bot = bots.Reflex(reaction_ms=400, reach_ms=100, spread=0, miss_rate=0)
    shout = due, host.Act(2, snap.Call(0, "snap"), at_ms=400, touch_ms=500)
    flip, update = host.Act(2, snap.Flip(0)), update_at_a_match(variants, 0)
    assert bots.answer(bot, update, seed=1) == (shout, (1_000, flip))
    assert bots.answer(bot, update, seed=1, pause_ms=0) == (shout, (due, flip))


def test_a_seat_with_nothing_to_do_sends_nothing():
    table = host.new("snitchems", seed=1, dealer=1)
    for seat in (1, None):
        update = host.receive(table, seat, host.Join(), now_ms=0).mail[0].message
        assert bots.answer("greedy", update, seed=1) == ()
    assert bots.answer("hard", update_at_a_match([], None), seed=1) == ()


def test_bad_arguments_are_refused():
    update = update_at_a_match([], 0)
    with pytest.raises(SetupError, match=r"answers a host\.Update"):
        bots.answer("hard", update.view, seed=1)
    with pytest.raises(SetupError, match="unknown snap bot"):
        bots.answer("greedy", update, seed=1)
    with pytest.raises(SetupError, match="pause_ms"):
        bots.answer("hard", update, seed=1, pause_ms=-1)
