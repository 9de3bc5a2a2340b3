"""The one call: what it plays, what it catches, what it refuses and what it reports."""

import itertools
import pickle
from functools import partial

import attrs
import pytest
from more_games import scopa

from cardrules import SetupError, Variant, Zone, add_game, records, snap, snitchems, testing
from cardrules.testing import _checking, _playing
from tests.properties import broken
from tests.testing import planted


def failure_of(variant, **options):
    with pytest.raises(testing.BrokenInvariant) as caught:
        testing.check_variant(variant, **options)
    return caught.value


@pytest.fixture
def deals(monkeypatch):
    """The deals that check_variant asks for, which are not played."""
    asked = []

    def note(deal, player, in_full):
        asked.append(deal)
        return snap.position(stocks=[None, ""]), 1

    monkeypatch.setattr(_checking, "play_checked", note)
    return asked


@attrs.frozen
class Plain(snap.Variant):
    name = "plain"


@attrs.frozen
class ForFour(snap.Variant):
    name = "for-four"
    excludes = {"tie": "it says so"}  # noqa: RUF012

    def replace(self, hooks):
        def words(players):
            if players != 4:
                raise SetupError("it is for four")
            return hooks.words(players)

        return attrs.evolve(hooks, words=words)


def test_by_default_it_plays_every_size_alone_and_every_combination(deals):
    testing.check_variant(Plain())
    assert [deal.players for deal in deals if deal.variants == (Plain(),)] == [2, 3, 4, 5, 6]
    assert len({deal.variants for deal in deals}) == 24
    assert len({deal.seed for deal in deals}) == 30


def test_enough_games_reach_every_size_under_every_combination(deals):
    testing.check_variant(Plain(), games=120)
    assert len({(deal.players, deal.variants) for deal in deals}) == 120


def test_conflicts_and_refused_sizes_are_left_out(deals):
    testing.check_variant(ForFour())
    assert {deal.players for deal in deals} == {4}
    names = {variant.name for deal in deals for variant in deal.variants}
    assert names == {"for-four", "one-pile", "slap", "grab", "owners"}


@attrs.frozen
class CrashesWithTie(snap.Variant):
    name = "crashes-with-tie"

    def wrap(self, inner):
        return inner if inner.tie_window is None else 1 / inner.tie_window


@attrs.frozen
class CrashesWithSix(snap.Variant):
    name = "crashes-with-six"

    def start_tally(self, players):
        return (1 // (6 - players),)


@pytest.mark.parametrize("variant", [CrashesWithTie(), CrashesWithSix()], ids=repr)
def test_a_crash_in_one_setup_is_not_taken_for_a_conflict(deals, variant):
    with pytest.raises(SetupError, match="ZeroDivisionError"):
        testing.check_variant(variant)


def test_the_seed_decides_the_games(deals):
    for seed in (1, 1, 2):
        testing.check_variant(Plain(), games=1, seed=seed)
    assert deals[0] == deals[1] != deals[2]


@attrs.frozen
class ChokesOnTies(snap.Variant):
    name = "chokes-on-ties"

    def step_invariants(self):
        return {"snap.no-tie": lambda before, action, after: not isinstance(action, snap.Tied)}


def test_a_fault_that_needs_a_built_in_variant_is_shrunk_to_just_that_one(monkeypatch):
    variant = ChokesOnTies()
    setups = _checking._setups(snap, [variant])
    crowded = [record for record in setups if len(record.variants) > 3 and record.players > 3]
    tied = [record for record in crowded if snap.variants.Tie() in record.variants]
    monkeypatch.setattr(_checking, "_setups", lambda game, variants: tied + setups)
    record = failure_of(variant).record
    assert [one.name for one in record.variants] == ["chokes-on-ties", "tie"]
    assert [type(action) for action in record.actions] == [snap.Flip, snap.Flip, snap.Tied]


def test_the_message_holds_a_record_that_replays_the_failure():
    failure = failure_of(broken.TakesTheTable())
    summary, _, text = str(failure).partition("This record replays it:")
    assert summary.startswith("snitchems.one-capture is broken")
    record = records.loads(text, variants=[broken.TakesTheTable])
    assert record == failure.record
    with pytest.raises(testing.BrokenInvariant) as again:
        testing.check_record(record)
    assert str(again.value) == str(failure) == str(pickle.loads(pickle.dumps(failure)))
    assert str(failure_of(broken.TakesTheTable())) == str(failure)


@attrs.frozen
class Raises(snitchems.Variant):
    name = "raises"

    def start_tally(self, players):
        return (0,)

    def next_tally(self, tally, before, action):
        return (1 // tally[0],)


@attrs.frozen
class SevenScores(snap.Variant):
    name = "seven-scores"

    def wrap(self, inner):
        return attrs.evolve(inner, scores=lambda board: (0,) * 7, stalemate=lambda b, n: n > 0)


@attrs.frozen
class FlipsToAPool(snap.Variant):
    name = "flips-to-a-pool"

    def wrap(self, inner):
        return attrs.evolve(inner, flip_zone=lambda seat: Zone("pools", seat))


@attrs.frozen
class Unspeakable(snap.Variant):
    name = "unspeakable"

    def wrap(self, inner):
        return attrs.evolve(inner, words=lambda players: ("r2d2",))


@attrs.frozen
class Fickle(snap.Variant):
    """Its hook is not pure."""

    name = "fickle"

    def wrap(self, inner):
        clock = itertools.count()
        return attrs.evolve(inner, winning_time=lambda shout: next(clock))


@attrs.frozen
class SetOption(snitchems.Variant):
    name = "set-option"
    wild: frozenset = frozenset()


@attrs.frozen
class NoneOption(snitchems.Variant):
    """JSON can hold its option, but TOML cannot."""

    name = "none-option"
    limit: int | None = 1


def unpicklable():
    @attrs.frozen
    class Local(snap.Variant):
        name = "local"

    return Local()


@pytest.mark.parametrize(
    ("variant", "name", "most"),
    [
        (Raises(), "testing.legal", 0),
        (SevenScores(), "testing.legal", 1),
        (Unspeakable(), "testing.notation", 0),
        (Fickle(), "testing.judge", 2),
        (SetOption(), "testing.json", 0),
        (unpicklable(), "testing.pickle", 0),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_a_broken_promise(variant, name, most):
    failure = failure_of(variant)
    assert failure.invariant == name
    assert len(failure.record.actions) <= most
    assert variant.name in str(failure)


@pytest.mark.parametrize(
    ("variant", "hook"), [(FlipsToAPool(), "flip_zone"), (broken.TakesFromNowhere(), "pairings")]
)
def test_a_hook_that_fails_at_the_deal_is_named(variant, hook):
    failure = failure_of(variant)
    assert (failure.invariant, failure.record) == ("testing.legal", None)
    assert f"'{variant.name}' is broken: its {hook}" in failure.message


def test_an_option_that_a_record_cannot_hold():
    with pytest.raises(
        testing.BrokenInvariant, match=r"(?s)testing\.record .*cannot hold None.*limit=None"
    ):
        testing.check_record(records.Record("snitchems", seed=1, variants=[NoneOption(None)]))


def test_a_hooks_exception_is_the_cause():
    assert isinstance(failure_of(Raises()).__cause__, ZeroDivisionError)


@attrs.frozen
class Confessed(broken.JackTakesTheTable):
    name = "confessed"
    waives = ("snitchems.one-capture", "snitchems.courts-by-pairing", "snitchems.must-capture")


def test_what_is_waived_is_not_held_against_a_variant():
    testing.check_variant(Confessed(), games=1)
    assert failure_of(broken.JackTakesTheTable(), games=1).invariant.endswith("courts-by-pairing")


@pytest.mark.parametrize(
    ("waived", "message"),
    [
        (("snap.conservation",), "waives conservation"),
        (("snap.whos-turn",), "Did you mean 'snap.whose-turn'"),
        (("snitchems.one-capture",), "not an invariant that can be waived"),
        (("testing.json",), "not an invariant that can be waived"),
        ("snap.layout", "a tuple of ids"),
    ],
)
@pytest.mark.filterwarnings("ignore:variant 'waiver'")  # dealing warns; the checks refuse
def test_a_bad_waiver(waived, message):
    @attrs.frozen
    class Waiver(snap.Variant):
        name = "waiver"
        waives = waived

    with pytest.raises(SetupError, match=message):
        testing.check_variant(Waiver())
    with pytest.raises(SetupError, match=message):
        testing.check_state(snap.new(seed=1, variants=[Waiver()]))


@pytest.mark.parametrize("variant", [Plain, "tie", None])
def test_it_takes_an_instance(variant):
    with pytest.raises(SetupError, match="an instance"):
        testing.check_variant(variant)


@pytest.mark.parametrize("games", [0, -1, "3", True])
def test_it_never_passes_without_playing(games):
    with pytest.raises(SetupError, match="games must be"):
        testing.check_variant(Plain(), games=games)


def test_a_game_that_hits_the_cap_is_reported(monkeypatch):
    monkeypatch.setattr(_checking, "seeded_player", partial(_playing.seeded_player, most=3))
    with pytest.warns(UserWarning, match="a game was given up"):
        testing.check_variant(Plain(), games=1)


@attrs.frozen
class FourCards(snitchems.Variant):
    name = "four-cards"
    sizes: tuple[int, ...] = (2, 3, 4)

    def replace(self, hooks):
        return attrs.evolve(hooks, dealt_to_hand=lambda players: 4, table_sizes=self.sizes)


def test_a_table_size_that_cannot_be_dealt_is_not_passed_over(deals):
    with pytest.raises(SetupError, match=r"allow 3 players, but .* does not deal out"):
        testing.check_variant(FourCards())
    testing.check_variant(FourCards(sizes=(2, 4)))
    assert {deal.players for deal in deals} == {2, 4}


class Unchecked(planted.HigherLower):
    def violations(self, state):
        return ()

    def step_violations(self, before, action, after):
        return ()


@attrs.frozen
class Never(Variant):
    game = "guessing"
    name = "never"
    of_step: bool = False

    def state_invariants(self):
        return {} if self.of_step else {"outside.never": lambda state: False}

    def step_invariants(self):
        return {"outside.never": lambda *step: False} if self.of_step else {}


@attrs.frozen
class NeverAtScopa(Never):
    game = "scopa"


@pytest.mark.parametrize("of_step", [False, True])
@pytest.mark.parametrize(
    ("game", "variant"),
    [
        (scopa.DEFINITION, NeverAtScopa),
        (planted.guessing(), Never),
        (planted.guessing(Unchecked), Never),
    ],
)
def test_a_variant_of_an_outside_game_whose_invariant_is_false(game, variant, of_step):
    add_game(game)
    assert failure_of(variant(of_step)).invariant == "outside.never"
