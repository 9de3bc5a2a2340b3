"""Games quite unlike the built-in ones, handed in and not installed."""

import json

import attrs
import pytest
from jsonschema import Draft202012Validator

import cardrules
from cardrules import SetupError, bots, host, narration, records, snitchems, testing
from tests.plugins.strangers import eights, golf, guessing, whist

DEFINITIONS = [whist.DEFINITION, eights.DEFINITION, golf.DEFINITION, guessing.DEFINITION]
GAMES = pytest.mark.parametrize("definition", DEFINITIONS, ids=repr)


@pytest.fixture(autouse=True)
def handed_in():
    for definition in DEFINITIONS:
        cardrules.add_game(definition)


@GAMES
def test_it_keeps_the_contract(definition):
    testing.check_game(definition, games=1)


@GAMES
def test_it_is_hosted_at_its_smallest_table(definition):
    players = min(definition.players)
    assert definition.game.new(seed=1).players == players
    table = host.new(definition.name, seed=1, dealer=players - 1)
    step = host.receive(table, 0, host.Join(), now_ms=0)
    step = host.receive(step.table, 0, host.Act(0, step.mail[0].message.legal[0]), now_ms=9)
    Draft202012Validator(host.schema()).validate(json.loads(host.dumps(step.mail[0].message)))
    assert host.resume(host.save(step.table)).state == step.table.state != table.state


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("whist", "Trick: empty. Trumps are diamonds."),
        ("crazy-eights", "Discard: 5S. Suit to follow: spades."),
        ("golf", "Columns 1: 2S 6H 2D 7C 10C."),
    ],
)
def test_a_story_opens_with_all_that_lies_face_up(game, told, cli, tmp_path):
    record = records.Record(game, seed=1)
    records.write(record, tmp_path / "game.toml")
    assert told in cli("replay", tmp_path / "game.toml")[1].splitlines()[1]


def test_a_patience_can_be_lost():
    end = records.replay(bots.play_game("golf", ["random"], seed=1))
    outcome = golf.DEFINITION.game.outcome(end)
    assert narration.tell_outcome(outcome).startswith("Nobody wins. Cards: seat 0 has ")
    with pytest.raises(SetupError, match="golf is for 1 player, not 2"):
        golf.DEFINITION.game.new(players=2, seed=1)


def test_a_card_that_all_saw_must_be_declared():
    with pytest.raises(testing.BrokenInvariant, match=r"names .* 'exposed'"):
        testing.check_game(attrs.evolve(whist.DEFINITION, exposed=lambda state: ()), games=1)


def test_a_reader_that_crashes_on_a_slip_is_caught():
    class Careless(golf.Golf):
        def parse_action(self, text):
            return {"0: turn": golf.Turn(0)}[text] if "tu" in text else super().parse_action(text)

    with pytest.raises(testing.BrokenInvariant, match="reading '0: tur' raises KeyError"):
        testing.check_game(attrs.evolve(golf.DEFINITION, game=Careless()), games=1)


@pytest.mark.parametrize(
    ("action", "rule", "told"),
    [
        (whist.Play(0, cardrules.DECK[-1]), "game.action", "'KS' is not open to Anna now."),
        (whist.Play(1, cardrules.DECK[1]), "game.action", "It is Anna's turn, not Ben's."),
        (whist.Play(4, cardrules.DECK[1]), "game.seat", "There is no seat 4: seats are 0 to 3."),
        (None, "game.action", "None is not an action of this game."),
    ],
)
def test_a_game_of_turns_names_the_cause_of_a_refusal(action, rule, told):
    game = whist.DEFINITION.game
    refusal = game.why_illegal(game.new(deck=cardrules.DECK, dealer=3), action)
    assert (refusal.rule, narration.tell_refusal(refusal, ["Anna", "Ben"])) == (rule, told)


def test_rules_that_deal_at_no_table_are_refused_with_the_real_cause():
    @attrs.frozen
    class Five(snitchems.Variant):
        name = "five"

        def replace(self, hooks):
            return attrs.evolve(hooks, dealt_to_hand=lambda players: 5, table_sizes=[4])

    with pytest.raises(SetupError, match="does not deal out to 4 players"):
        testing.check_variant(Five())
