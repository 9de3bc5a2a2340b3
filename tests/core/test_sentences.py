"""Sentences as data, and the templates that word them."""

import pickle

import attrs
import pytest

from cardrules import CardSet, Outcome, Refusal, Sentence, SetupError, kit, narration, snap

NAMES = ["Anna", "", "{seat} AS"]


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{x:Name} wins", 0, "Anna wins"),
        ("{x:Name} wins", 1, "Seat 1 wins"),
        ("to {x:name}", 7, "to seat 7"),
        ("{x:Name}", (1, 3, 0), "Seat 1, seat 3 and Anna"),
        ("{x:name}!", 2, "{seat} AS!"),
        ("{x:cards}", CardSet("8D 7H"), "7H 8D"),
        ("{x:# card|# cards}", 1, "1 card"),
        ("{x:# card|# cards}", 0, "0 cards"),
        ("{x:wins|win}", (0, 1), "win"),
        ("{x:or}", (8, 10), "8 or 10"),
        ("{x:and}", ("a", "b", "c"), "a, b and c"),
        ("{{{x}}}", ("a", "b"), "{a, b}"),
        ("so {x}", Sentence("inner", {"y": 0}, "{y:name} it is"), "so Anna it is"),
    ],
)
def test_the_forms(template, value, text):
    assert narration.say(Sentence("id", {"x": value}, template), NAMES) == text


def test_pieces_tell_names_from_cards():
    sentence = Sentence("id", {"seat": 2, "cards": ("AS", "2C")}, "{seat:Name}: {cards:cards}")
    assert [tuple(piece) for piece in narration.pieces(sentence, NAMES)] == [
        ("name", "{seat} AS"),
        ("text", ": "),
        ("card", "AS"),
        ("text", " "),
        ("card", "2C"),
    ]


def test_a_programs_templates_overrule_the_english_and_may_choose_by_value():
    templates = {
        "result.draw": "{winners:name}: égalité.",
        "result.cards": "{each}",
        "result.each": lambda values: "{count} carte" + "s" * (values["count"] > 1),
        "seat": "place {seat}",
        "list.and": "{first} et {last}",
    }
    outcome = Outcome((0, 1), "snap.win", (1, 2), (1, 2))
    told = narration.tell_outcome(outcome, NAMES, templates=templates)
    assert told == "Anna et place 1: égalité. 1 carte, 2 cartes"


@pytest.mark.parametrize("template", ["{y}", "{x.real}", "{x:>9}", "{x", "{x:a|b|c}"])
def test_a_bad_template_is_named_with_the_values_it_may_use(template):
    with pytest.raises(SetupError, match=r"template for 'id'.*Its values are: x"):
        narration.say(Sentence("id", {"x": 1}, ""), templates={"id": template})


def test_an_unknown_id_is_refused():
    with pytest.raises(SetupError, match="no template"):
        kit.Sentences({})("war.won")


def test_details_count_in_equality_and_reach_the_error():
    refusal = snap.why_illegal(snap.new(seed=7, dealer=1), snap.Flip(1))
    assert refusal != Refusal(refusal.rule, refusal.message)
    error = pickle.loads(pickle.dumps(refusal.error()))
    assert narration.tell_refusal(error, ["Anna", "Ben"]) == "It is Anna's turn to flip, not Ben's."
    assert narration.tell_refusal(Refusal("a.b", "As given.")) == "As given."


@attrs.frozen
class Curt(snap.Variant):
    """A line with {braces}.

    Not this."""

    name = "curt"
    includes = (snap.variants.Slap(),)
    sentences = {"snap.turn": "Wait, {seat:name}.", "snap.help.call": "Slap."}  # noqa: RUF012


def test_a_variant_overrules_the_game_and_what_it_includes():
    state = snap.new(seed=7, dealer=1, variants=[Curt()])
    assert snap.why_illegal(state, snap.Flip(1)).message == "Wait, seat 1."
    lines = list(map(str, narration.help_sentences(snap.view(state, 0))))
    assert (lines[2], lines[-1]) == ("Slap.", "A line with {braces}.")
    assert narration.english(snap, [Curt()])["snap.curt.help"] == "A line with {{braces}}."


@pytest.mark.parametrize(
    ("winners", "told"),
    [((0, 2), "A and C win together."), ((0, 1, 2, 3), "A, B, C and D draw.")],
)
def test_a_sides_win_is_no_draw(winners, told):
    outcome = Outcome(winners, "x.y", (9, 8, 7, 6), (16, 14, 16, 14), sides=((0, 2), (1, 3)))
    assert outcome.is_draw == ("draw" in told)
    assert narration.tell_outcome(outcome, "ABCD") == (
        f"{told} Cards: A has 9, B has 8, C has 7, D has 6. "
        "Scores: A and C have 16, B and D have 14."
    )
