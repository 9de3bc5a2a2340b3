"""What holds for the JSON of a game that somebody else wrote, however it is stored."""

import json

import attrs
import pytest
from jsonschema import Draft202012Validator

import cardrules
from cardrules import DECK, Card, Event, FormatError, Outcome, Variant, Zone, kit, records, snap
from cardrules._wire.values import SEEN_ACTION, VIEW, schema_of
from tests.wire.samples import VALUES


@attrs.frozen
class Draw:
    seat: int

    def __str__(self):
        return f"{self.seat}: draw"


@attrs.frozen
class Seen:
    game = "drawing"
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    pile: tuple[Card, ...]
    seat: int | None

    @property
    def cards(self):
        return (0,) * self.players


@attrs.frozen
class Whole(Seen):
    """A state that is a kind of view, which is how one might slip into the mail."""

    stock: tuple[Card, ...]
    luck: str


class Drawing(kit.Turns):
    """Each draws a card from a stock that is shuffled first."""

    VARIANTS = kit.Catalog("drawing")
    PLAYERS = range(2, 3)

    def deal(self, deck, players, dealer, variants):
        return Whole(players, dealer, variants, 0, (), None, deck, "known")

    def choices(self, view, seat):
        return [Draw(seat)]

    def legal_actions(self, state, seat=None):
        return () if state.turn is None else (Draw(state.turn),)

    def move(self, state, draw):
        card, *stock = kit.shuffled(state.stock, state.luck)
        turn = 1 - draw.seat if stock else None
        after = attrs.evolve(state, turn=turn, pile=(card, *state.pile), stock=tuple(stock))
        return after, (Event("drawing.draw", Zone("stock"), Zone("pile"), 1, (card,)),)

    def outcome(self, state):
        return Outcome((0,), "drawing.end", (0, 0), (0, 0)) if state.turn is None else None

    def view(self, state, seat):
        return Seen(state.players, state.dealer, state.variants, state.turn, state.pile, seat)

    def sample_state(self, view, *, seed):
        stock = kit.shuffled(set(DECK) - set(view.pile), seed)
        return Whole(
            view.players, view.dealer, view.variants, view.turn, view.pile, None, stock, ""
        )

    def parse_action(self, text):
        return Draw(kit.read_seat(text, "0: draw")[0])


GAME = Drawing()
DEFINITION = kit.Definition(
    name="drawing",
    title="Drawing",
    players=Drawing.PLAYERS,
    game=GAME,
    state=Whole,
    view=Seen,
    actions=(Draw,),
    variants=Drawing.VARIANTS,
    zones=(kit.ZoneKind("stock", seen_by="nobody"), kit.ZoneKind("pile")),
    layout=lambda at: kit.Layout({Zone("stock"): 52 - len(at.pile), Zone("pile"): at.pile}),
)
STATE = GAME.apply(GAME.new(deck=DECK), Draw(0))
BY_HAND = tuple(
    kit.Stored(cls, "Written by hand.", {field.name: field.type for field in attrs.fields(cls)})
    for cls in (Whole, Seen)
)


@pytest.mark.parametrize("stored", [(), BY_HAND], ids=["by its fields", "by hand"])
@pytest.mark.parametrize(
    ("value", "changes"),
    [
        (STATE, {"pile": []}),
        (STATE, {"pile": ["AS", "AS"]}),
        (STATE, {"turn": 2}),
        (GAME.view(STATE, 0), {"pile": ["AS", "AS"]}),
        (GAME.view(STATE, 0), {"dealer": 5}),
    ],
)
def test_an_impossible_state_or_view_never_loads(stored, value, changes):
    cardrules.add_game(attrs.evolve(DEFINITION, stored=stored))
    text = cardrules.dumps(value)
    assert cardrules.loads(text) == value
    with pytest.raises(FormatError, match="impossible"):
        cardrules.loads(json.dumps(json.loads(text) | changes))


def test_what_an_earlier_version_of_the_game_wrote_passes_through_its_upgrade():
    def upgrade(kind, data):
        return {"type": "drawing.draw", "seat": data["who"]} if kind == "take" else data

    cardrules.add_game(attrs.evolve(DEFINITION, upgrade=upgrade))
    assert cardrules.loads('{"format": 1, "type": "drawing.take", "who": 1}') == Draw(1)
    with pytest.raises(FormatError, match="KeyError: 'who'"):
        cardrules.loads('{"format": 1, "type": "drawing.take"}')


def test_no_state_is_written_where_a_view_is_due():
    cardrules.add_game(DEFINITION)
    assert "stock" not in VIEW.write(GAME.view(STATE, 0))
    for state in (STATE, snap.new(seed=7)):
        with pytest.raises(FormatError, match=r"^expected a game's view, not a \w+$"):
            VIEW.write(state)


def test_nor_where_one_class_serves_for_both():
    @attrs.frozen
    class Both(Whole):
        pass

    class Blanking(Drawing):
        def view(self, state, seat):
            return attrs.evolve(state, seat=seat, stock=(), luck="")

    game, state = Blanking(), Both(**attrs.asdict(STATE, recurse=False))
    cardrules.add_game(attrs.evolve(DEFINITION, game=game, state=Both, view=Both))
    assert json.loads(VIEW.write(game.view(state, 0)))["stock"] == []
    with pytest.raises(FormatError, match="not a state"):
        VIEW.write(state)


@pytest.mark.parametrize("luck_after", [0, 1])
def test_a_record_replays_with_the_luck_that_the_host_drew(luck_after):
    cardrules.add_game(DEFINITION)
    plain = records.Record(GAME, deck=DECK, actions=["0: draw", "1: draw"])
    record = attrs.evolve(plain, luck="secret", luck_after=luck_after)
    assert records.loads(records.dumps(record)) == record
    lucks = [state.luck for state in record.positions()]
    assert lucks == ["known"] * luck_after + ["secret"] * (3 - luck_after)
    assert records.replay(record, luck_after).pile == records.replay(plain, luck_after).pile
    assert records.replay(record).pile != records.replay(plain).pile


def test_a_hidden_action_and_an_event_under_a_stack_survive():
    hidden = kit.Hidden(0, "passes ?? ?? ??")
    event = Event("ratscrew.wrong", Zone("stocks", 0), Zone("pile"), 1, DECK[:1], under=True)
    assert [cardrules.loads(cardrules.dumps(one)) for one in (hidden, event)] == [hidden, event]
    assert SEEN_ACTION.write(hidden) == cardrules.dumps(hidden)


@pytest.mark.parametrize("name", [name for name in VALUES if "view" in name])
def test_the_schema_accepts_a_view_without_its_derived_keys(name):
    data, derived = (
        json.loads(cardrules.dumps(VALUES[name])),
        ("turn", "outcome", "words", "matches"),
    )
    validator = Draft202012Validator(schema_of(VIEW))
    without = {key: part for key, part in data.items() if key not in (*derived, "format")}
    for view in (data, without, data | {key: None for key in derived if key in data}):
        assert cardrules.loads(json.dumps(view), variants=map(type, VALUES[name].variants))
        assert validator.is_valid(view)
    assert not validator.is_valid({key: data[key] for key in data if key != "players"})


def test_json_that_is_too_long_to_read_is_not_written():
    cardrules.add_game(DEFINITION)
    with pytest.raises(FormatError, match="longer than the limit"):
        cardrules.dumps(attrs.evolve(STATE, luck="x" * 100_000))
