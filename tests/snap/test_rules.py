"""An example of each rule and ruling of Snap."""

import pytest

from cardrules import DECK, Outcome, Zone, snap
from tests.core.shorthand import deck_from, events, legal, play, refusal, spell, spell_each
from tests.snap.shorthand import verdict


@pytest.mark.rule("snap.deal")
def test_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    state = snap.new(players=3, dealer=1, deck=DECK)  # AC AD AH AS 2C 2D ...
    assert [spell(stock[:2]) for stock in state.stocks] == ["AD 2C", "AH 2D", "AC AS"]
    assert state.stock_sizes == (17, 17, 18)
    assert spell_each(state.piles) == ["", "", ""]


@pytest.mark.parametrize("players", range(2, 7))
def test_the_deal_from_every_seat(players):
    for dealer in range(players):
        stocks = [[] for _ in range(players)]
        for number, card in enumerate(DECK):
            stocks[(dealer + 1 + number) % players].append(card)
        state = snap.new(players=players, dealer=dealer, deck=DECK)
        assert list(map(list, state.stocks)) == stocks


@pytest.mark.rule("snap.turn")
def test_the_dealers_left_flips_first_and_the_turn_goes_left():
    state = snap.new(players=3, dealer=1, seed=7)
    assert (state.turn, state.last_flipper) == (2, None)
    assert refusal(state, "1: flip") == "snap.turn"
    assert play(state, "2: flip").turn == 0
    assert refusal(play(state, "2: flip"), "2: flip") == "snap.turn"


@pytest.mark.rule("snap.turn")
def test_the_turn_skips_a_seat_without_cards():
    state = snap.position(stocks=[None, "", None], turn=0)
    assert play(state, "0: flip").turn == 2


@pytest.mark.rule("snap.turn")
def test_a_call_does_not_change_whose_turn_it_is():
    state = snap.position(piles=["2D", "7H", "7C"], last_flipper=1)
    assert state.turn == play(state, "0: snap").turn == 2


@pytest.mark.rule("snap.flip")
def test_the_top_of_the_stock_goes_face_up_on_the_seats_own_pile():
    state = snap.position(stocks=["JH 2C", None], piles=["7D", "QC"], turn=0)
    after = play(state, "0: flip")
    assert spell(after.stocks[0]) == "2C"
    assert spell_each(after.piles) == ["JH 7D", "QC"]
    assert events(state, "0: flip") == ["snap.flip: JH stocks[0] -> piles[0]"]


@pytest.mark.rule("snap.flip")
def test_a_match_can_be_called_until_a_flip_covers_it():
    state = snap.position(stocks=["2C", "3C", None], piles=["KD", "7H", "7C"], turn=0)
    assert verdict(play(state, "0: flip"), "0: snap") == "wins"
    assert verdict(play(state, "0: flip", "1: flip"), "0: snap") == "wrong"


@pytest.mark.rule("snap.recycle")
def test_an_empty_stock_is_refilled_by_turning_the_pile_over():
    state = snap.position(stocks=["", None], piles=["4C 3C 2C", "KD"], turn=0)
    after = play(state, "0: flip")
    assert (spell(after.piles[0]), spell(after.stocks[0])) == ("2C", "3C 4C")
    assert events(state, "0: flip") == [
        "snap.recycle: 4C 3C 2C piles[0] -> stocks[0]",
        "snap.flip: 2C stocks[0] -> piles[0]",
    ]


@pytest.mark.rule("snap.recycle")
def test_the_pile_stays_face_up_until_its_seat_must_flip():
    state = snap.position(stocks=["7H", "7C", None], piles=["2C", "", ""], turn=0)
    state = play(state, "0: flip", "1: flip")
    assert (spell(state.stocks[0]), spell(state.piles[0])) == ("", "7H 2C")
    assert verdict(state, "2: snap") == "wins"


@pytest.mark.rule("snap.match")
def test_a_pile_match_is_a_rank_on_top_of_two_or_more_piles():
    [match] = snap.matches(snap.position(piles=["7H 2C", "KH", "7C"], last_flipper=2))
    assert (spell(match.cards), match.owners, match.pools) == ("7C 7H", (0, 2), ())
    assert match.piles == (Zone("piles", 0), Zone("piles", 2))


@pytest.mark.rule("snap.match")
def test_only_top_cards_of_one_rank_match():
    assert snap.matches(snap.position(piles=["2C 7H", "7C"])) == ()
    assert snap.matches(snap.position(piles=["7H 7D", "8H"])) == ()
    assert snap.matches(snap.position(piles=["7H", "8H"], pools=["2C 7D"])) == ()


@pytest.mark.rule("snap.match")
def test_a_pool_match_is_a_rank_on_top_of_a_pile_and_of_a_pool():
    [match] = snap.matches(snap.position(piles=["KD", "7H 3C"], pools=["2C", "7C 5D"]))
    assert (spell(match.cards), match.owners) == ("7H 7C", (1,))
    assert (match.piles, match.pools) == ((Zone("piles", 1),), (Zone("pools", 1),))


@pytest.mark.rule("snap.match")
def test_pools_do_not_match_each_other():
    state = snap.position(piles=["KD", "2C"], pools=["7H", "7C"])
    assert snap.matches(state) == ()
    assert verdict(state, "0: snap pool") == "wrong"


@pytest.mark.rule("snap.call")
def test_any_seat_may_call_snap_and_win_the_matching_piles():
    state = snap.position(stocks=["2C", None, None], piles=["KD", "7H", "7C 3S"], turn=1)
    after = play(state, "0: snap")
    assert spell(after.stocks[0]) == "2C 7H 3S 7C"
    assert spell_each(after.piles) == ["KD", "", ""]


@pytest.mark.rule("snap.call")
def test_snap_wins_every_pile_of_that_rank_and_no_pool():
    after = play(snap.position(piles=["7H", "7C", "KD", "7S"], pools=["7D"]), "2: snap")
    assert spell_each(after.piles) == ["", "", "KD", ""]
    assert spell_each(after.pools) == ["7D"]


@pytest.mark.rule("snap.call")
def test_the_calls_are_snap_and_snap_pool():
    state = snap.position(turn=1)
    assert legal(state) == ["1: flip", "0: snap", "0: snap pool", "1: snap", "1: snap pool"]
    assert refusal(state, "0: calls cat") == "snap.call"


@pytest.mark.rule("snap.pool-call")
def test_snap_pool_wins_every_pile_and_every_pool_of_that_rank():
    state = snap.position(piles=["7H", "KD", "7C"], pools=["7D 2C", "9S", "7S"])
    after = play(state, "1: snap pool")
    assert spell_each(after.piles) == ["", "KD", ""]
    assert spell_each(after.pools) == ["9S"]
    assert after.cards[1] == state.cards[1] + 5


@pytest.mark.rule("snap.newest")
@pytest.mark.parametrize(
    ("last_flipper", "left"),
    [(0, "KD KS"), (1, "7H 7C"), (2, "7H 7C"), (3, "KD KS")],
)
def test_a_call_wins_the_rank_turned_up_last_and_the_other_stays_open(last_flipper, left):
    state = snap.position(piles=["7H", "KD", "KS", "7C"], last_flipper=last_flipper)
    after = play(state, "0: snap")
    assert spell(card for pile in after.piles for card in pile) == left
    assert verdict(after, "1: snap") == "wins"


@pytest.mark.rule("snap.newest")
def test_the_newest_is_found_going_anticlockwise_from_the_last_flipper():
    state = snap.position(piles=["7H", "2C", "KD"], pools=["KS", "7C"], last_flipper=1)
    assert spell_each(play(state, "1: snap pool").pools) == ["KS"]


@pytest.mark.rule("snap.collect")
def test_pools_go_under_the_stock_first_then_piles_and_each_is_turned_over():
    state = snap.position(
        stocks=[None, "AS", None], piles=["7H 2H", "", "7C 2C"], pools=["7D 2D", "7S 2S"], turn=0
    )
    assert spell(play(state, "1: snap pool").stocks[1]) == "AS 2D 7D 2S 7S 2H 7H 2C 7C"


@pytest.mark.rule("snap.wrong")
@pytest.mark.parametrize("call", ["0: snap", "0: snap pool"])
def test_a_wrong_call_turns_the_callers_pile_into_a_new_pool(call):
    state = snap.position(piles=["7H 2C", "KD"], pools=["9S"])
    assert verdict(state, call) == "wrong"
    assert spell_each(play(state, call).piles) == ["", "KD"]
    assert spell_each(play(state, call).pools) == ["9S", "7H 2C"]


@pytest.mark.rule("snap.wrong")
def test_a_wrong_call_with_no_pile_costs_nothing():
    state = snap.position(piles=["", "KD"], turn=0)
    assert verdict(state, "0: snap") == "wrong"
    assert snap.step(state, snap.Call(0, "snap")) == (state, ())


@pytest.mark.rule("snap.void")
def test_the_other_word_is_void_and_nothing_moves():
    pile_match = snap.position(piles=["7H", "7C"])
    assert verdict(pile_match, "0: snap pool") == "void"
    assert play(pile_match, "0: snap pool") == pile_match
    pool_match = snap.position(piles=["7H", "KD"], pools=["7C"])
    assert verdict(pool_match, "0: snap") == "void"
    assert play(pool_match, "0: snap") == pool_match


@pytest.mark.rule("snap.out")
def test_a_seat_with_no_cards_is_out_at_once_and_may_no_longer_call():
    state = snap.position(stocks=[None, "", None], piles=["7H", "7C", "KD"], turn=1)
    assert snap.to_act(state) == (0, 1, 2)
    after = play(state, "0: snap")
    assert (snap.to_act(after), after.turn) == ((0, 2), 2)
    assert refusal(after, "1: snap") == refusal(after, "1: flip") == "snap.out"


@pytest.mark.rule("snap.win")
def test_the_last_seat_in_wins():
    state = play(snap.position(stocks=["", None], piles=["7H", "7C"]), "1: snap")
    assert snap.outcome(state) == Outcome((1,), "snap.win", cards=(0, 52), scores=(0, 52))
    assert (state.turn, snap.to_act(state), legal(state)) == (None, (), [])


@pytest.mark.rule("snap.win")
def test_the_last_seat_in_wins_even_if_pools_remain():
    state = play(snap.position(stocks=["", None], piles=["7H 2C", "KD"]), "0: snap")
    assert spell_each(state.pools) == ["7H 2C"]
    assert snap.outcome(state) == Outcome((1,), "snap.win", cards=(0, 50), scores=(0, 50))


@pytest.mark.rule("snap.stalemate")
def test_stalemate_comes_at_k_times_one_more_than_the_lcm_and_most_cards_wins():
    state = snap.position(stocks=["2C 3C 4C 5C", "6D 7D 8D 9D 10D JD", ""], pools=["KS"], turn=0)
    state = play(state, *["0: flip", "1: flip"] * 12, "0: flip")  # 2 × (lcm(4, 6) + 1) = 26
    assert snap.outcome(state) is None
    outcome = snap.outcome(play(state, "1: flip"))
    assert outcome == Outcome((1,), "snap.stalemate", cards=(4, 6, 0), scores=(4, 6, 0))


@pytest.mark.rule("snap.stalemate")
def test_a_stalemate_with_equal_most_cards_is_a_draw():
    state = snap.position(stocks=["2C 3C", "4D", "5H 6H"], pools=["KS"], turn=0)
    state = play(state, *["0: flip", "1: flip", "2: flip"] * 3)  # 3 × (lcm(2, 1, 2) + 1)
    assert snap.outcome(state).winners == (0, 2)


@pytest.mark.rule("snap.stalemate")
def test_a_flip_that_leaves_a_match_showing_puts_the_count_back():
    state = snap.position(stocks=["7C", "2C", None], piles=["", "", "7H"], turn=0, quiet_flips=5)
    assert play(state, "0: flip").quiet_flips == 0
    assert play(state, "0: flip", "1: flip").quiet_flips == 0  # the sevens still show


@pytest.mark.rule("snap.stalemate")
def test_only_a_call_that_moves_cards_puts_the_count_back():
    state = snap.position(stocks=["2C", None], piles=["", "7H"], turn=0, quiet_flips=5)
    assert play(state, "0: flip").quiet_flips == 6
    assert play(state, "0: snap").quiet_flips == 5  # wrong, with no pile to lose
    assert play(state, "1: snap").quiet_flips == 0


@pytest.mark.parametrize(
    ("sizes", "bound"),
    [((1, 1), 4), ((26, 26), 54), ((25, 26), 1302), ((18, 17, 17), 921), ((5, 0, 5, 5), 18)],
)
def test_the_bound_of_stalemate(sizes, bound):
    cards = iter(DECK)
    stocks = [[next(cards) for _ in range(size)] for size in sizes]
    pools = [rest] if (rest := list(cards)) else []

    def outcome(count):
        state = snap.position(stocks=stocks, pools=pools, last_flipper=0, quiet_flips=count)
        return snap.outcome(state)

    assert outcome(bound - 1) is None
    assert outcome(bound).reason == outcome(bound + 1).reason == "snap.stalemate"


def test_the_worked_example():
    state = snap.new(players=3, dealer=2, deck=deck_from("7D QC 4S JH 2C 9C 5S 9H"))
    state = play(state, *["0: flip", "1: flip", "2: flip"] * 2, "0: flip", "1: flip", "0: snap")
    assert spell_each(state.piles) == ["5S JH 7D", "", ""]
    assert spell(state.stocks[0][-5:]) == "QC 2C 9H 4S 9C"
    assert state.turn == 2


@pytest.mark.rule("game.over")
def test_nothing_may_be_done_once_a_game_of_snap_is_over():
    state = play(snap.position(stocks=["", None], piles=["7H", "7C"]), "1: snap")
    assert refusal(state, "1: flip") == refusal(state, "1: snap") == "game.over"


@pytest.mark.rule("game.action")
def test_a_tie_is_no_action_without_the_variant():
    state = snap.position(piles=["7H", "7C"])
    assert refusal(state, "tie 0: snap, 1: snap") == "game.action"


@pytest.mark.rule("game.seat")
def test_a_seat_that_was_not_dealt_in_may_not_flip_or_call():
    state = snap.new(players=3, seed=7)
    assert refusal(state, "3: flip") == refusal(state, "3: snap") == "game.seat"
