"""A Hypothesis state machine for each game."""

import pickle

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

import cardrules
from cardrules import IllegalAction, snap, snitchems, testing
from cardrules.testing._playing import seeded_player

SEEDS = st.integers(0, 2**32)
SEATS = st.integers(-1, 6)
going = precondition(lambda table: table.state.turn is not None)


class Table(RuleBasedStateMachine):
    """One table, where every game that is dealt is played to its end.

    Every step is checked against the game's own invariants. The steps that Hypothesis chooses
    one by one get the slower checks of ``cardrules.testing`` too.
    """

    def __init__(self, players, variants, endings):
        super().__init__()
        self.setup = {"players": players, "variants": variants}
        self.endings = endings
        self.state = None

    @initialize(seed=SEEDS, dealer=st.none() | st.integers(0, 5))
    def deal(self, seed, dealer):
        assume(seed)  # Hypothesis starts with all choices zero, which would waste a short run
        dealer = dealer and dealer % self.setup["players"]
        self.state = self.game.new(**self.setup, seed=seed, dealer=dealer)
        assert self.game.violations(self.state) == ()

    @going
    @rule(data=st.data())
    def act(self, data):
        action = data.draw(st.sampled_from(self.game.legal_actions(self.state)))
        self.state = testing.check_step(self.state, action)

    @going
    @rule(seed=SEEDS, steps=st.integers(1, 60))
    def play_on(self, seed, steps):
        player = seeded_player(self.game.NAME, seed, steps)
        while (action := player(self.state)) is not None:
            before, self.state = self.state, self.game.apply(self.state, action)
            assert self.game.step_violations(before, action, self.state) == ()
            assert self.game.violations(self.state) == ()

    @rule(way=st.sampled_from(["json", "pickle", "sample"]), seed=SEEDS)
    def carry_on_from_a_copy(self, way, seed):
        seat = seed % self.state.players
        view = self.game.view(self.state, seat)
        if way == "json":
            self.state = cardrules.loads(cardrules.dumps(self.state))
        elif way == "pickle":
            self.state = pickle.loads(pickle.dumps(self.state))
        else:
            self.state = self.game.sample_state(view, seed=seed)
        assert self.game.view(self.state, seat) == view
        assert self.game.violations(self.state) == ()

    @precondition(lambda table: table.state.turn is None)
    @rule(seed=SEEDS)
    def rematch(self, seed):
        before = self.state
        self.note_ending()
        self.state = self.game.rematch(before, seed=seed)
        assert self.state.dealer == (before.dealer + 1) % before.players
        assert self.state.variants == before.variants
        testing.check_state(self.state)

    def attempt(self, action):
        listed = action in self.game.legal_actions(self.state)
        try:
            self.state = testing.check_step(self.state, action)
        except IllegalAction as error:
            assert not listed
            assert error.rule == self.game.why_illegal(self.state, action).rule
        else:
            assert listed

    def note_ending(self):
        testing.check_state(self.state)
        assert self.game.outcome(self.state) is not None
        self.endings.append(self.state)

    def teardown(self):
        if self.state is not None:
            self.play_on(seed=cardrules.dumps(self.state), steps=2_000)
            self.note_ending()


class SnitchemsTable(Table):
    game = snitchems

    @going
    @rule(data=st.data())
    def try_any_play(self, data):
        state = self.state
        seat = data.draw(st.just(state.turn) | SEATS)
        card = data.draw(st.sampled_from(state.hands[state.turn]) | testing.cards())
        taken = data.draw(st.sets(st.sampled_from([*state.table, card]), max_size=4))
        self.attempt(snitchems.Play(seat, card, taken))


WORDS = st.sampled_from(["snap", "snap pool", "cat", "dog", "sheep"])
TIMES = st.integers(0, 2)


class SnapTable(Table):
    game = snap

    @rule(action=st.builds(snap.Flip, SEATS) | st.builds(snap.Call, SEATS, WORDS))
    def try_any_action(self, action):
        self.attempt(action)

    @going
    @rule(data=st.data())
    def race_at_the_next_match(self, data):
        while self.state.turn is not None and not snap.matches(self.state):
            before, flip = self.state, snap.Flip(self.state.turn)
            self.state = snap.apply(before, flip)
            assert snap.step_violations(before, flip, self.state) == ()
            assert snap.violations(self.state) == ()
        seats, words = st.integers(0, self.state.players - 1), st.sampled_from(self.state.words)
        shout = st.builds(snap.Shout, seats, words, at_ms=TIMES, touch_ms=TIMES | st.none())
        for action in snap.judge(self.state, data.draw(st.lists(shout, min_size=1))).actions:
            self.state = testing.check_step(self.state, action)
