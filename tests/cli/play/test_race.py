"""Races, key by key."""

import re

import pytest
from house_rules.irish import Irish
from house_rules.match_by_suit import MatchBySuit
from house_rules.sandwich import Sandwich
from house_rules.two_decks import TwoDecks

from cardrules import records, snap
from cardrules._cli.clients import call_keys
from tests.cli.play.sitting import Sitting, deck, snap_record

FLIPS = ["0: flip", "1: flip"]


def at_a_match(**setup):
    game = Sitting.of(snap_record(**setup))
    game.type("   ")
    game.wait(800 * (len(game.actions) == 1))
    assert game.actions == FLIPS
    return game


@pytest.mark.parametrize("variants", [[], ["slap"], ["grab"], ["owners"], ["one-pile"]])
@pytest.mark.parametrize(("keys", "winner", "loser"), [("zm", 0, "Ben"), ("MZ", 1, "Anna")])
def test_the_first_key_wins_and_the_second_costs_nothing(variants, keys, winner, loser):
    game = at_a_match(variants=variants)
    game.type(keys, 300)
    assert game.actions == [*FLIPS, f"{winner}: snap"]
    assert re.search(f"{loser}.* 301 ms.* 1 ms", game.screen())


@pytest.mark.parametrize(("after_ms", "calls"), [(1_598, []), (1_600, ["1: snap"])])
def test_a_key_long_after_the_race_is_a_wrong_call(after_ms, calls):
    game = at_a_match(variants=["one-pile"])
    game.type("z", 300)
    game.type("m", after_ms)
    assert game.actions == [*FLIPS, "0: snap", *calls]


def test_a_key_that_bounces_pays_once():
    game = Sitting.of(snap_record(variants=["one-pile"]))
    game.type("  zzz")
    assert game.actions == ["0: flip", "0: snap"]


def test_a_match_that_is_left_open_can_be_called_at_once():
    game = Sitting.of(snap_record(top="7H 7C 7D", names=["A", "B", "C"], variants=["animals"]))
    game.type("    ")
    game.wait(1_600)
    game.type("zx")
    assert game.actions[3:] == ["0: calls dog", "0: calls cow"]


@pytest.mark.parametrize(
    ("within_ms", "gap", "call"),
    [(0, 0, "tie 0: snap, 1: snap"), (80, 80, "tie 0: snap, 1: snap"), (80, 81, "1: snap")],
)
def test_keys_close_together_tie(within_ms, gap, call):
    game = at_a_match(variants=[snap.variants.Tie(within_ms)])
    game.type("m", 300)
    game.type("z", gap)
    game.wait(200)
    assert game.actions == [*FLIPS, call]
    assert ("pool: 2" in game.screen()) == call.startswith("tie")


def test_a_wrong_call_makes_a_pool_that_its_own_key_wins():
    game = Sitting.of(snap_record())
    game.type("  z ")
    assert "pool: 1" in game.screen()
    game.type("m", 2_000)
    assert '"snap" wins no match that shows, and costs Ben nothing. (snap.void)' in game.screen()
    game.type("n")
    assert game.actions == ["0: flip", "0: snap", "1: flip", "1: snap pool"]


@pytest.mark.parametrize(("after_ms", "winner"), [(200, 0), (1_000, 1)])
def test_a_race_with_a_bot_goes_to_the_quicker(after_ms, winner):
    game = at_a_match(names=["Anna", "hard bot"])
    game.type("s", after_ms)
    assert game.actions == [*FLIPS, f"{winner}: snap"]


def test_a_flip_cannot_cover_a_match_at_once():
    game = at_a_match()
    game.type(" ")
    game.wait(1_599)
    assert game.actions == FLIPS
    game.wait(1)
    assert game.actions == [*FLIPS, "0: flip"]


def test_a_flip_out_of_turn_is_refused_with_the_reason():
    game = Sitting.of(snap_record(names=["Anna", "hard bot"]))
    game.type("   ")
    assert "It is hard bot's turn." in game.screen()


def test_a_pause_stops_the_bots_and_puts_the_cards_away():
    game = at_a_match(names=["Anna", "hard bot"])
    game.type("\x1b")
    game.wait(60_000)
    assert "paused" in game.screen() and "7" not in game.screen()
    game.type(" s")
    assert game.actions == [*FLIPS, "0: snap"]


def test_the_stocks_change_nothing_on_the_screen():
    assert at_a_match(top="7H 7C AS 2D").screen() == at_a_match(top="7H 7C KD QS").screen()


@pytest.mark.parametrize("people", range(1, 9))
def test_every_call_has_a_key_of_its_own(people):
    words = ["кот", "пёс", "q", "qq", "snap x", "pool", "cow", "snap pool"]
    keys = call_keys(dict.fromkeys(range(people), words))
    assert len(set(keys.values())) == 8 * people
    assert "q" not in keys and all(key.isascii() and key == key.lower() for key in keys)


def test_eight_people_and_their_keys_fit_a_screen():
    names = [f"Player {number}" for number in range(8)]
    game = Sitting.of(records.Record("snap", seed=1, variants=[TwoDecks()], names=names))
    game.type("  ")
    screen = game.screen()
    assert screen.count("snap pool") == screen.count("stock: 1") == 8 and "flips" in screen


def test_an_onlooker_is_told_which_rule_bars_the_call():
    game = Sitting.of(snap_record(names=["Anna", "Ben", "Cy"], variants=["owners"]))
    game.type("   1")
    assert "Cy has no card in this match, and so cannot win it. (snap.owners)" in game.screen()


@pytest.mark.parametrize(("keys", "slowest"), [("zm1", 2), ("1mz", 0), ("z1", 1), ("", 1)])
def test_a_race_that_waits_for_all_goes_against_the_slowest(keys, slowest):
    game = Sitting.of(snap_record("AH", names=["Anna", "Ben", "Cy"], variants=[Irish()]))
    game.type("  ")
    assert "Spoken: A." in game.screen()
    game.type(keys, 300)
    assert ("Cy has called, and waits" in game.screen()) == (len(keys) == 2)
    game.wait(1_300)
    assert game.actions == ["0: flip", f"{slowest}: snap"]
    assert "is slowest, and picks up 1 card." in game.screen()


@pytest.mark.parametrize(("variants", "keys"), [([], "Anna  [z] slap"), (["beggar"], "")])
def test_the_turns_key_does_whatever_the_turn_asks(variants, keys):
    cards = deck("JH 2C")
    game = Sitting.of(
        records.Record("ratscrew", dealer=1, deck=cards, variants=variants, names=["Anna", "Ben"])
    )
    game.type("  ")
    assert "Ben owes 1 card to Anna." in game.screen() and "[Space] flip" in game.screen()
    game.type(" ")
    assert "[Space] take" in game.screen() and keys in game.screen()
    game.type(" " if keys else " zs")
    assert game.actions == [*FLIPS, "0: take"]


def test_the_rules_have_pages_in_a_small_window():
    game, seen = Sitting.of(snap_record(variants=[Irish()])), ""
    for _ in range(int(re.search(r"page 1 of (\d+)", game.screen(40, 10))[1])):
        seen += game.screen(40, 10)
        game.type("\t")
    assert "Count aloud" in seen and "to win." in seen and "last player with cards" not in seen


@pytest.mark.parametrize(
    ("players", "people", "variants"),
    [
        (2, 1, []),
        pytest.param(6, 6, ["animals", "tie"], marks=pytest.mark.slow),
        (3, 2, ["slap", "owners"]),
        pytest.param(3, 1, ["animals", "grab"], marks=pytest.mark.slow),
        (2, 1, [Sandwich()]),
        (2, 2, [MatchBySuit()]),
    ],
)
def test_a_whole_game_can_be_played_with_the_keys_on_the_screen(players, people, variants):
    names = [f"P{seat}" if seat < people else f"easy bot {seat}" for seat in range(players)]
    record = records.Record("snap", players=players, seed=5, variants=variants, names=names)
    game = Sitting.of(record)
    keys = {
        snap.Call(int(seat), word): key
        for seat, line in re.findall(r"^P(\d) (.*)", game.screen(), re.MULTILINE)
        for key, word in re.findall(r"\[(.)\] (\w+(?: pool)?)", line)
    }
    game.type(" ")
    while not game.client.over:
        view = game.client.updates[None].view
        calls = [call for call in keys if not snap.why_illegal(view, call)]
        winning = [call for call in calls if snap.verdict(view, call).kind == "wins"]
        game.type(keys[winning[0]] if winning else " ")
        game.wait(800)
    assert any(isinstance(a, snap.Call) and a.seat < people for a in game.client.record.actions)
    assert re.search(r"(wins|draw)\. Cards", game.screen())
    game.type(" zm")
    assert game.client.over
    game.type("\r")
    assert game.actions == []


@pytest.mark.parametrize("after_ms", [100, 1_000])
def test_a_caller_is_told_their_time_and_margin(after_ms):
    game = at_a_match(names=["Anna", "hard bot"])
    game.type("s", after_ms)
    assert re.search(rf"Anna.* {after_ms:,}".replace(",", ",?") + r" ms.* \d+ ms", game.screen())


def test_the_bots_play_on_for_a_person_who_is_out():
    start = snap.position(stocks=["", None, "2C 3D 4H 5S 6C"], turn=1)
    game = Sitting.of(records.Record("snap", start=start, names=["A", "easy bot 1", "easy bot 2"]))
    game.type(" ")
    game.wait(500_000)
    assert game.client.over or len(game.actions) > 250
