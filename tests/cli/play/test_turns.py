"""Games of turns at the prompt."""

import re

import attrs
import pytest
from house_rules.sweep import Sweep
from more_games import scopa

from cardrules import records, snitchems
from cardrules._core import registry as games
from tests.cli.play.sitting import Sitting, snitchems_record


@pytest.fixture
def game():
    return Sitting.of(snitchems_record())


def listed(screen):
    return {int(number) for number in re.findall(r"(\d+)  \S+ (?:takes|trails)", screen)}


def test_moves_are_numbered_with_their_reasons_and_the_bot_answers_after_a_pause(game):
    assert "1  A♠ takes 7♥ 8♦  makes 8 and pairs\n2  A♠ takes 7♥     makes 8\n" in game.screen()
    game.type("2\r")
    game.wait(799)
    assert game.actions == ["0: AS takes 7H"]
    game.wait(1)
    assert game.actions[1] == "1: QS takes QC"
    assert "greedy bot plays Q♠ and takes Q♣ by pairing." in game.screen()


@pytest.mark.parametrize(
    "typed", ["as 8d,7h", "AS takes 7H 8D", "0: A♠ takes 7♥ 8♦", "kd\x15as 7h 8x\x7f\x1b[Cd"]
)
def test_a_move_can_be_typed(game, typed):
    game.type(typed + "\r")
    assert game.actions == ["0: AS takes 7H 8D"]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("kd", "(snitchems.must-capture)"),
        ("6c 7h", "(snitchems.one-capture)"),
        ("qs qc", "Q♠ is not in the hand of Anna. (snitchems.held)"),
        ("1: QS takes QC", "(host.seat)"),
        ("3", "There is no move 3: the last is 2."),
        ("9" * 5000, "There is no move 999"),
        ("[/]", "That is no move or command"),
        (",", "That is no move or command"),
        ("u", "There is nothing to undo."),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(game, typed, told):
    game.type(typed + "\r")
    assert told in game.screen(300)
    assert game.actions == []


def test_a_move_out_of_turn_waits_for_nobody(game):
    game.type("1\r1\r")
    assert "It is greedy bot's turn." in game.screen()
    game.wait(5_000)
    assert len(game.actions) == 2
    assert "bot's turn" not in game.screen()


def test_the_hint_names_a_listed_move_and_its_reason(game):
    game.type("h\r")
    number, move = re.search(r"Hint: move (\d), (.*?)\. It gains", game.screen()).groups()
    assert f"{number}  {move}  " in game.screen()


@pytest.mark.parametrize("after_ms", [0, 800])
def test_undo_takes_back_the_move_and_any_answer(game, after_ms):
    before = game.screen()
    game.type("1\r")
    game.type("u\r", after_ms)
    game.wait(5_000)
    assert game.actions == []
    assert game.screen().replace("Taken back.", "") == before


def test_hidden_cards_change_nothing_on_the_screen():
    screens = []
    for theirs in ("6H QS 3D", "KS 9S 10D"):
        game = Sitting.of(snitchems_record(f"AS KD 6C {theirs} 7H 8D JC QC"))
        screens.append([])
        for typed in ("", "h\r", "qs qc\r", "ks\r", "?\r", " ", "1\r"):
            game.type(typed)
            screens[-1].append(game.screen())
    assert screens[0] == screens[1]


def test_at_one_keyboard_a_hand_shows_only_when_its_owner_asks():
    game = Sitting.of(snitchems_record(names=("Anna", "Ben")))

    def hands_shown():
        return [card for card in ("K♦", "3♦") if card in game.screen(80, 14)]

    assert "Anna, press Enter" in game.screen()
    for typed, shown in [("h\r", []), ("\r", ["K♦"]), ("1\r", []), ("\r", ["3♦"]), ("u\r", [])]:
        game.type(typed)
        assert hands_shown() == shown


@pytest.mark.parametrize("size", [(80, 24), (160, 24), (30, 20)])
def test_a_long_list_has_pages_and_narrows_as_cards_are_typed(size):
    record = records.Record(
        "snitchems",
        players=3,
        dealer=2,
        seed=107,
        variants=["groups", "any-pairs"],
        names=["Anna", "random bot 1", "random bot 2"],
    )
    game, seen = Sitting.of(record), set()
    for _ in range(int(re.search(r"page 1 of (\d+)", game.screen(*size))[1])):
        seen |= listed(game.screen(*size))
        game.type("\t")
    assert seen == set(range(1, 92))
    game.type("4d ah as 2d 2s 4h 6d")
    assert listed(game.screen()) == {5}
    game.type("\x155\r")
    assert game.actions == ["0: 4D takes AH AS 2D 2S 4H 6D"]


def test_a_whole_game_under_an_outside_variant_then_the_next():
    names = ["Anna", "greedy bot"]
    game = Sitting.of(records.Record("snitchems", seed=3, variants=[Sweep(5)], names=names))
    game.type("?\r")
    assert "A capture that clears the table scores 5." in game.screen()
    game.type(" ")
    for _ in range(24):
        game.type("1\r", 800)
    game.wait(800)
    end = records.replay(game.client.record)
    assert f"Scores: Anna has {snitchems.outcome(end).scores[0]}," in game.screen(200)
    assert f"Anna, captured: {next(iter(end.captured[0])).rank}" in game.screen()
    game.type("n\r")
    assert game.actions == []
    assert game.client.record.dealer == 1 - end.dealer


def test_wins_are_totalled_over_games_and_undone_with_their_moves():
    game = Sitting.from_options("--seed", 1, "--bots", "random")
    for typed in ("", "n\r", "u\r"):
        game.type(typed)
        while not game.client.over:
            game.type("1\r", 800)
        assert ("Won, of 2 games: Player" in game.screen()) == bool(typed)


@pytest.mark.parametrize("pick", [scopa.DEFINITION.pick, None])
def test_a_strangers_game_is_played_by_number_notation_and_cards(pick, monkeypatch):
    monkeypatch.setitem(games._loaded, "scopa", attrs.evolve(scopa.DEFINITION, pick=pick))
    game = Sitting.from_options("scopa", "--seed", 1, "--bots", "random")
    for turn in range(18):
        game.wait(800)
        assert "Scores: Player has" in game.screen()
        move = re.search(r"1  (.*)", game.screen(encoding="ascii").partition("Scores")[2])[1]
        game.type([move, "1", re.sub("takes|trails", "", move)][turn % 3] + "\r")
        assert game.actions[-1] == f"0: {move}"
    game.wait(800)
    assert re.search(r"(wins|draw)\. Cards: .* Scores: ", " ".join(game.screen().split()))


def test_no_two_deals_are_alike_whatever_was_taken_back():
    game, seeds = Sitting.from_options("--seed", 1, "--bots", "random"), set()
    for _ in range(3):
        seeds.add(game.client.record.seed)
        game.type("1\r", 800)
        game.type("u\r", 800)
        for _ in range(26):
            game.type("1\r", 800)
        game.type("n\r")
    assert len(seeds) == 3


def test_a_pass_is_typed_as_cards_while_the_bots_make_theirs_in_secret():
    game = Sitting.from_options("hearts", "--seed", 1, "--bots", "random")
    hand = list(map(str, game.client.update.choices[0].cards))
    assert "passes [3 cards]" in game.screen() and "Tab" not in game.screen()
    game.type(f"{hand[0]} {hand[1]}\r")
    assert game.actions == [] and "choose 3 cards, not 2" in game.screen()
    game.type(f"{hand[0]} {hand[1]} ")
    game.wait(800)
    shown = re.findall(r"(?:10|[2-9AJQK])[CDHS]\b", game.screen(80, 16, encoding="ascii"))
    assert len(game.actions) == 3 and set(shown) == set(hand)
    game.type(f"{hand[2]}\r")
    assert game.actions[3] == f"0: passes {' '.join(hand[:3])}"
    game.type("u\r")
    assert not any(action.startswith("0:") for action in game.actions)


def test_people_who_decide_at_once_take_the_keyboard_in_turn():
    game = Sitting.from_options("hearts", "--seed", 1, "--names", "A,B,C,D")
    for name in "ABCD":
        assert f"{name}, press Enter" in game.screen()
        assert not re.search("[♣♦♥♠]", game.screen())
        game.type("\r")
        game.type(" ".join(map(str, game.client.update.choices[0].cards[:3])) + "\r")
    assert len(game.actions) == 4


def test_what_was_typed_for_one_decision_does_not_answer_the_next():
    record = records.Record("cheat", seed=1, dealer=0, names=["A", "random bot 1", "random bot 2"])
    game = Sitting.of(record)
    game.type("", 800)
    while game.client.update.legal:
        game.type("1")
        game.wait(800)
        if game.client.update.legal:  # the bots accepted
            game.type("\r")
            game.wait(800)
    made = game.actions
    game.type("\r")
    assert game.actions == made and "> 1" not in game.screen()


def test_a_seat_that_resigned_is_played_by_the_host():
    record = records.Record("snitchems", seed=1, names=["A", "B", "greedy bot"], resigned=[1])
    game = Sitting.of(record)
    for _ in range(20):
        game.type("\r1\r", 1_600)
    assert game.client.over and 1 not in game.client.table.outcome.winners


def test_a_card_that_may_not_be_played_is_refused_by_the_rules():
    game = Sitting.from_options("hearts", "--seed", 1, "--bots", "random")
    game.type(" ".join(map(str, game.client.update.choices[0].cards[:3])) + "\r")
    game.wait(5_000)
    made, update = game.actions, game.client.update
    legal = [str(action).split()[-1] for action in update.legal]
    game.type(next(str(card) for card in update.view.hands[0] if str(card) not in legal) + "\r")
    assert game.actions == made and re.search(r"\((hearts|game)\.\S+\)", game.screen(200))
    game.type(legal[-1].lower() + "\r")
    assert game.actions == [*made, f"0: plays {legal[-1]}"]
