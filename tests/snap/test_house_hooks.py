"""The hooks that set the table, end the game, form sides and speak, and Snap's definition."""

import attrs
import pytest

import cardrules
from cardrules import (
    DECK,
    Ending,
    HookError,
    SetupError,
    Zone,
    find_definition,
    narration,
    snap,
)
from cardrules.snap import Move, Result
from cardrules.testing import _promises as promises
from tests.core.shorthand import events, play
from tests.snap.shorthand import judged, shout
from tests.snap.test_answers import changing

SNAP = find_definition(snap)
NAMES = ["Anna", "Ben", "Carla", "Dev"]
PARTNERS = changing(sides=lambda players: ((0, 2), (1, 3)))


def test_a_pack_that_does_not_deal_out_is_refused():
    assert snap.new(players=3, seed=1, variants=[changing(pack=DECK[:3])]).cards == (1, 1, 1)
    with pytest.raises(SetupError, match="a pack of 3 does not deal out to 4 players"):
        snap.new(players=4, seed=1, variants=[changing(pack=DECK[:3])])


def test_a_side_wins_when_it_alone_is_in():
    state = snap.position(stocks=[None, "", None, ""], variants=[PARTNERS])
    outcome = snap.outcome(state)
    assert (outcome.winners, outcome.scores, outcome.is_draw) == ((0, 2), (52, 0, 52, 0), False)
    assert snap.outcome(snap.position(stocks=["", "", None, ""], variants=[PARTNERS])).winners == (
        0,
        2,
    )
    assert snap.outcome(snap.position(stocks=[None, None, "", ""], variants=[PARTNERS])) is None
    assert cardrules.loads(cardrules.dumps(state), variants=[PARTNERS]) == state


def test_a_side_wins_though_one_of_its_three_is_out():
    threes = changing(sides=lambda players: ((0, 2, 4), (1, 3, 5)))
    state = snap.position(stocks=[None, "", None, "", "", ""], variants=[threes])
    assert snap.outcome(state).winners == (0, 2, 4)


def test_in_a_stalemate_a_side_adds_its_cards():
    stocks = [DECK[:20], DECK[20:35], DECK[35:37], DECK[37:]]
    state = snap.position(stocks=stocks, quiet_flips=999, variants=[PARTNERS])
    assert (snap.outcome(state).winners, snap.outcome(state).reason) == ((1, 3), "snap.stalemate")


def test_a_variant_ends_the_game_and_says_why():
    @attrs.frozen
    class FirstToThirty(snap.Variant):
        name = "thirty"
        sentences = {"snap.thirty.result": "{winners:Name} got to 30."}  # noqa: RUF012

        def wrap(self, inner):
            def ending(board, matches, usual):
                return Ending((0,), self.id) if board.cards[0] >= 30 else usual

            return attrs.evolve(inner, ending=ending)

    state = snap.position(piles=["7H", "7C 2C 3C 4C 5C 6C 8C 9C"], variants=[FirstToThirty()])
    end = play(state, "0: snap")
    told = narration.tell_outcome(snap.outcome(end), NAMES, view=snap.view(end, None))
    assert (state.turn, end.turn) == (1, None)
    assert told.startswith("Anna got to 30. Anna wins.")


def test_a_taker_that_names_nobody_for_silence_keeps_nobody_waiting():
    second = changing(taker=lambda board, shouts, silent: shouts[1].seat if shouts[1:] else None)
    state = snap.position(piles=["7H", "7C", "2D"], variants=[second])
    shouts = shout(0, "snap", 3), shout(1, "snap", 2), shout(2, "snap", 1)
    assert judged(state, *shouts) == (["1: snap"], ["late", "won", "late"])
    assert judged(state, shouts[0]) == (["0: snap"], ["won"])
    assert not SNAP.race.waits_for_all(state)
    assert list(promises.judge(SNAP, state)) == []


def test_a_taker_gets_the_silent_seats_in_from_the_flippers_left():
    asked = []
    first = changing(taker=lambda board, shouts, silent: asked.append(silent) or 1)
    piles = ["7H", "7C", "", "2D", "3D"]
    state = snap.position(
        stocks=[None, None, "", None, None], piles=piles, last_flipper=3, variants=[first]
    )
    assert judged(state, shout(1, "snap", 5), shout(0, "snap pool", 1)) == (
        ["1: snap"],
        ["won", "void"],
    )
    assert asked[0] == (4, 0, 3)


def test_a_race_waits_for_all_only_while_a_match_shows_and_the_game_goes_on():
    last = changing(taker=lambda board, shouts, silent: 0)
    waits = SNAP.race.waits_for_all
    assert waits(snap.position(piles=["7H", "7C"], variants=[last]))
    assert not waits(snap.position(piles=["7H", "8C"], variants=[last]))
    assert not waits(
        snap.position(stocks=[None, ""], piles=["7H", ""], pools=["7C"], variants=[last])
    )


def test_the_call_made_for_a_taker_is_one_that_wins():
    first = changing(taker=lambda board, shouts, silent: 0)
    assert judged(snap.position(piles=["7H", "8C"], pools=["7C"], variants=[first])) == (
        ["0: snap pool"],
        [],
    )
    both = snap.position(piles=["7H", "7D"], pools=["7C"], variants=[first])
    assert judged(both, shout(0, "snap pool", 1)) == (["0: snap pool"], ["won"])
    assert judged(both, shout(1, "snap pool", 1)) == (["0: snap"], ["won"])
    with pytest.raises(HookError, match="its taker gave seat 0"):
        judged(snap.position(piles=["2H", "7D", "7C"], variants=[first, "owners"]))


@pytest.mark.parametrize(
    ("taker", "results"),
    [(0, ["won", "late", "late"]), (1, ["won", "late", "late"]), (2, ["won", "won", "late"])],
)
def test_where_somebody_must_take_the_quickest_wins_with_all_before_the_taker(taker, results):
    state = snap.position(piles=["7H", "7C", "2D"], variants=[changing(taker=lambda *_: taker)])
    shouts = [shout(seat, "snap", seat) for seat in range(3)]
    assert judged(state, *shouts) == ([f"{taker}: snap"], results)


def test_a_taker_is_not_given_the_word_of_another_seat():
    second = changing(taker=lambda board, shouts, silent: 1)
    both = snap.position(piles=["7H", "7D"], pools=["7C"], variants=[second])
    assert judged(both, shout(0, "snap pool", 1)) == (["1: snap"], ["won"])


def test_a_wrong_call_is_no_part_of_a_takers_race():
    first = changing(taker=lambda board, shouts, silent: 0)
    state = snap.position(piles=["7H", "7C", "2D"], variants=[first, "animals"])
    assert judged(state) == (["0: calls dog"], [])
    assert judged(state, shout(1, "cow", 1)) == (["0: calls dog", "1: calls cow"], ["wrong"])


def test_only_a_winning_shout_is_asked_for_its_time():
    asked = []
    noting = changing(winning_time=lambda shout: asked.append(shout.word) or shout.at_ms)
    state = snap.position(piles=["7H", "7C"], variants=[noting])
    judged(state, shout(0, "snap pool", 1), shout(1, "snap", 2))
    assert asked == ["snap"]


def test_a_call_collects_every_zone_that_its_verdict_names():
    won = Zone("shared"), Zone("piles", 1), Zone("piles", 0)
    rule = changing(
        flip_zone=lambda seat: won[2 - seat],
        pile_matches=lambda board: (snap.Match(board.shared, won, (2,)),) if board.shared else (),
    )
    state = snap.new(players=3, dealer=2, deck=DECK, variants=[rule])
    state, call = play(state, "0: flip", "1: flip", "2: flip"), snap.Call(0, "snap")
    assert events(state, "0: snap") == [
        "snap.collect: AC piles[0] -> stocks[0]",
        "snap.collect: AD piles[1] -> stocks[0]",
        "snap.collect: AH shared -> stocks[0]",
    ]
    assert snap.step_violations(state, call, snap.apply(state, call)) == ()


def test_a_match_of_unlike_cards_has_the_rank_of_its_first():
    def any_two(board):
        tops = tuple(pile[0] for pile in board.piles if pile)
        return (snap.Match(tops, (Zone("piles", 0), Zone("piles", 1)), (0, 1)),) if tops[1:] else ()

    def results(pool):
        variants = [changing(pile_matches=any_two), "tie"]
        state = snap.position(piles=["7H", "8C"], pools=[pool], variants=variants)
        return judged(state, shout(0, "snap", 1), shout(1, "snap pool", 1))[1]

    assert results("7D") == ["tied", "tied"]
    assert sorted(results("8D")) == ["late", "won"]


@pytest.mark.parametrize(
    ("piles", "action", "told"),
    [
        (["7H", "8C"], "0: flip", "Anna flips 2C."),
        (["7H", "7C"], "0: snap", 'Anna calls "snap" and wins 2 cards.'),
        (["7H", "7C"], "0: snap pool", 'Anna calls "snap pool", but nothing moves.'),
        (
            ["7H", "7C"],
            "tie 0: snap, 1: snap",
            "Anna and Ben call at the same time: a new pool takes 2 cards.",
        ),
    ],
)
def test_each_kind_of_step_is_told(piles, action, told):
    state = snap.position(stocks=["2C", None], piles=piles, turn=0, variants=["tie"])
    action = snap.parse_action(action)
    assert narration.tell(action, snap.step(state, action)[1], NAMES) == told


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ([("piles", 0, "pools", 0)], "loses 2 cards to a pool"),
        (
            [("piles", 0, "stocks", 1), ("stocks", 0, "pools", 0)],
            "loses 2 cards to Ben and loses 25 cards to a pool",
        ),
        ([("piles", 1, "stocks", 0)], "picks up 1 card"),
        ([("piles", 0, "stocks", 0)], "2 cards move"),
        ([("piles", 1, "stocks", 1), ("piles", 0, "piles", 0)], "3 cards move"),
        ([("piles", 1, "pools", 0)], "1 card moves"),
    ],
)
def test_any_penalty_is_told_truly(moves, told):
    made = [Move(Zone(*move[:2]), Zone(*move[2:])) for move in moves]
    state = snap.position(piles=["7H 2H", "8C"], variants=[changing(penalty=lambda *given: made)])
    call = snap.Call(0, "snap")
    after, moved = snap.step(state, call)
    assert narration.tell(call, moved, NAMES) == f'Anna calls "snap" wrongly, and {told}.'
    assert "snap.exact-step" not in snap.step_violations(state, call, after)


@pytest.mark.parametrize(
    ("variants", "word", "result", "rule", "said"),
    [
        ([], "snap pool", Result.VOID, "snap.void", "wins no match"),
        (["grab"], "snap", Result.VOID, "snap.grab", "without the object"),
        (["owners"], "snap", Result.VOID, "snap.owners", "no card in this match"),
        (
            [changing(may_win=lambda seat, match: True)],
            "snap pool",
            Result.VOID,
            "snap.void",
            "no match",
        ),
        ([], "snap", Result.LATE, "snap.judge", "too late"),
        (
            [changing(taker=lambda *given: 0)],
            "snap",
            Result.LATE,
            "snap.changed",
            "not win this race",
        ),
        ([], "snap", Result.WRONG, "snap.wrong", "wrongly"),
    ],
)
def test_a_shout_that_wins_nothing_is_told_why(variants, word, result, rule, said):
    state = snap.position(piles=["7H", "7C", "2D"], variants=variants)
    why = SNAP.race.why(state, shout(2, word, 1), result)
    assert (why.rule, said in why.message) == (rule, True)
    assert SNAP.race.why(state, shout(2, word, 1), Result.WON) is None


@pytest.mark.parametrize("touch", [False, True])
def test_a_false_start_is_not_told_as_a_missing_touch(touch):
    def after_300(shout):
        time = shout.touch_ms if touch else shout.at_ms
        return time if time is not None and time >= 300 else None

    state = snap.position(piles=["7H", "7C"], variants=[changing(winning_time=after_300)])
    early = shout(0, "snap", 100, 100 if touch else None)
    assert judged(state, early) == ([], ["void"])
    assert SNAP.race.why(state, early, Result.VOID).details.id == "snap.void.time"
    assert SNAP.race.needs_touch(state) is touch


def test_the_help_offers_no_word_that_is_not_a_call():
    view = snap.view(snap.new(seed=1, variants=[changing(words=lambda players: ("snap",))]), 0)
    assert "snap pool" not in " ".join(map(str, narration.help_sentences(view)))


def test_a_copy_of_grab_needs_a_touch_as_grab_does():
    copy = changing(winning_time=lambda shout: shout.touch_ms)
    rule_sets = [[], ["grab"], [copy], ["slap"]]
    views = [snap.view(snap.new(seed=1, variants=rules), 0) for rules in rule_sets]
    assert [SNAP.race.needs_touch(view) for view in views] == [False, True, True, True]
    assert [SNAP.layout(view).slapped for view in views] == [None, None, None, Zone("shared")]


@pytest.mark.parametrize(
    ("variants", "offered"),
    [
        ([], ("snap", "snap pool")),
        (["one-pile"], ("snap",)),
        (["slap"], ("snap",)),
        (["slap", "tie"], ("snap", "snap pool")),
        ([changing(penalty=lambda board, seat: ())], ("snap",)),
    ],
)
def test_snap_pool_gets_a_button_only_where_a_pool_can_form(variants, offered):
    state = snap.new(seed=1, variants=variants)
    assert SNAP.race.words(state, 0) == offered
    assert SNAP.race.words(state, None) == ("snap", "snap pool")


def test_snap_pool_gets_a_button_once_a_house_penalty_has_made_a_pool():
    def pool_a_card(board, call):
        return [Move(Zone("stocks", call.seat), Zone("pools", len(board.pools)), 1)]

    state = snap.new(seed=1, variants=[changing(penalty=pool_a_card)])
    assert SNAP.race.words(state, 0) == ("snap",)
    assert SNAP.race.words(play(state, "1: snap"), 0) == ("snap", "snap pool")


def test_the_race_as_the_rest_of_the_library_sees_it():
    race = SNAP.race
    state = snap.position(piles=["7H", "7C"], variants=["animals", {"name": "tie", "within_ms": 9}])
    assert [race.words(state, seat) for seat in (None, 0, 1)] == [
        ("cat", "dog", "snap pool"),
        ("dog", "snap pool"),
        ("cat", "snap pool"),
    ]
    assert (race.word(race.call(0, "dog")), race.word(snap.Flip(0))) == ("dog", None)
    assert (race.contested(state), race.tie_ms(state)) == (True, 9)
    assert (race.contested(snap.new(seed=1)), race.tie_ms(snap.new(seed=1))) == (False, None)


def test_the_layout_has_the_zones_in_use():
    state = snap.position(
        stocks=[None, None, ""],
        piles=["7H", "8C", ""],
        pools=["2D"],
        last_flipper=1,
        variants=["animals"],
    )
    layout = SNAP.layout(snap.view(state, None))
    assert [str(zone) for zone in layout.zones][3:] == [
        "piles[0]",
        "piles[1]",
        "piles[2]",
        "pools[0]",
    ]
    assert (layout.out, layout.newest, layout.scores) == ((2,), Zone("piles", 1), None)
    assert list(map(str, layout.notes.values())) == ["cat", "dog", "cow"]
    layout = SNAP.layout(snap.view(snap.new(seed=1, variants=["one-pile"]), 0))
    assert (list(map(str, layout.zones)), layout.newest) == (
        ["stocks[0]", "stocks[1]", "shared"],
        None,
    )


def test_running_scores_are_shown_if_the_hook_has_them():
    def status(variant):
        view = snap.view(snap.new(players=4, seed=1, variants=[variant]), 0)
        return [narration.say(line, NAMES) for line in narration.status_sentences(view)]

    assert status(PARTNERS) == ["Scores: Anna and Carla have 26, Ben and Dev have 26."]
    assert status(changing(scores=lambda board: board.pools[0])) == []


def test_a_variant_brings_invariants_of_its_own():
    @attrs.frozen
    class Boastful(snap.Variant):
        name = "boastful"

        def state_invariants(self):
            return {"snap.level": lambda state: len(set(state.stock_sizes)) == 1}

        def step_invariants(self):
            return {"snap.still": lambda before, action, after: before == after}

    state = snap.new(seed=7, dealer=1, variants=[Boastful()])
    after = play(state, "0: flip")
    assert (snap.violations(state), snap.violations(after)) == ((), ("snap.level",))
    assert snap.step_violations(state, snap.Flip(0), after) == ("snap.still",)


def test_a_taker_who_cannot_win_is_blamed_on_the_outermost_variant():
    @attrs.frozen
    class Outer(snap.Variant):
        name = "outer"

        def wrap(self, inner):
            return attrs.evolve(inner, taker=lambda board, shouts, silent: 2)

    variants = [changing(taker=lambda *given: None), Outer(), "owners"]
    state = snap.position(piles=["7H", "7C", "2D"], variants=variants)
    with pytest.raises(HookError, match="variant 'outer' is broken: its taker gave seat 2"):
        snap.judge(state, [])
