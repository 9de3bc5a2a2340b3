import json
import pickle
from collections import Counter
from itertools import islice

import pytest
from house_rules.sweep import Sweep

from cardrules import IllegalAction, SetupError, bots, simulate, snap, snitchems


def first_play(view, *, seed):
    return snitchems.legal_actions(view)[0]


def run(game="snitchems", lineup=("greedy", "random"), **options):
    return simulate.run(game, lineup, **{"games": 10, "workers": 1} | options)


@pytest.mark.parametrize(
    ("game", "lineup", "variants", "cap"),
    [
        (snitchems, ["greedy", "random", "greedy", first_play], [Sweep()], 48),
        (snap, ["medium", "medium"], [snap.variants.Tie(50)], 400),
    ],
)
def test_the_summary_counts_the_games_that_the_docs_describe(game, lineup, variants, cap):
    seats, counts, lengths = len(lineup), Counter(), Counter()
    for number in range(41):
        deal, shift = divmod(number, seats)
        state = game.new(players=seats, variants=variants, dealer=seats - 1, seed=f"9/{deal}")
        seated = lineup[seats - shift :] + lineup[: seats - shift]
        steps = list(islice(bots.play_out(state, seated, seed=f"9/{deal}/{shift}"), cap))
        state = steps[-1][1]
        end = game.outcome(state)
        lengths[len(steps)] += 1
        counts["capped" if not end else "draws" if len(end.winners) > 1 else "won"] += 1
        counts["stalemates"] += bool(end) and end.reason == "snap.stalemate"
        for seat in range(seats):
            share = 1 / len(end.winners) if end and seat in end.winners else 0
            for who in (("by_place", seat), ("by_bot", (seat - shift) % seats)):
                counts["wins", who] += share == 1
                counts["share", who] += share / 41
                counts["cards", who] += state.cards[seat] / 41

    summary = run(game.NAME, lineup, variants=variants, games=41, seed=9, max_steps=cap)
    assert counts["draws"] and (game is snitchems or (counts["capped"] and counts["stalemates"]))
    for name in ("draws", "stalemates", "capped"):
        assert getattr(summary, name) == counts[name]
        assert getattr(summary, f"{name.rstrip('s')}_rate").value == counts[name] / 41
    assert summary.games == sum(summary.wins) + summary.draws + summary.capped == 41
    assert summary.lengths == tuple(sorted(lengths.items()))
    assert summary.length.value == sum(lengths.elements()) / 41
    ordered = sorted(lengths.elements())
    assert [summary.length_percentile(p) for p in (0, 50, 100)] == ordered[::20]
    for by in ("by_bot", "by_place"):
        for index, standing in enumerate(getattr(summary, by)):
            assert standing.wins == counts["wins", (by, index)]
            assert standing.win_rate.value == standing.wins / 41
            assert standing.share.value == pytest.approx(counts["share", (by, index)])
            assert standing.cards.value == pytest.approx(counts["cards", (by, index)])


def test_duplicate_deals_cancel_the_luck_of_the_cards():
    summary = run(lineup=[first_play, first_play], games=40)
    assert summary.wins[0] == summary.wins[1] > 0
    assert summary.by_bot[0].cards == simulate.Estimate(26, 26, 26)


def test_the_seed_decides():
    assert run(seed=7).by_bot == run(seed="7").by_bot != run(seed=8).by_bot


def test_rule_sets_are_compared_on_the_same_deals():
    rule_sets = [[], ["free-trail"], [Sweep()]]
    summaries = simulate.compare("snitchems", ["greedy", "random"], rule_sets, games=10, workers=1)
    assert summaries == tuple(run(variants=variants) for variants in rule_sets)
    assert summaries[0].by_bot[0].cards == summaries[2].by_bot[0].cards


def test_progress_gives_the_summary_of_the_first_games():
    seen = []
    summary = run(games=30, progress=seen.append)
    assert seen[0].games == 0 and seen[-1] == summary and len(seen) > 2
    assert seen[1] == run(games=seen[1].games)


def test_a_summary_is_plain_data():
    seen = []
    summary = run("snap", ["easy", "hard"], variants=["animals"], games=2, progress=seen.append)
    assert pickle.loads(pickle.dumps(summary)) == summary
    for data in (seen[0].to_mapping(), summary.to_mapping()):
        assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert seen[0].to_mapping()["length"]["value"] is seen[0].length_percentile(50) is None
    assert snap.new(variants=data["variants"], seed=1).variants == summary.variants
    with pytest.raises(SetupError, match="from 0 to 100"):
        summary.length_percentile(101)


def test_bots_are_labelled_alike_in_every_run():
    class Mine:
        def __call__(self, view, *, seed):
            return first_play(view, seed=seed)

    labels = run(lineup=["Greedy", first_play, Mine(), bots.Search(iterations=1)], games=1).bots
    assert labels == ("greedy", "first_play", "Mine", "Search(iterations=1, seconds=None)")


def test_a_bots_error_says_how_to_play_that_game_again():
    with pytest.raises(IllegalAction, match="the bot in seat 1") as caught:
        run(lineup=["greedy", lambda view, seed: None], seed=5)
    assert "'5/0'" in caught.value.__notes__[0] and "'5/0/0'" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lineup": ["greedy"]}, "one bot for each player: Snitch'ems is for 2 to 4 .*, not 1"),
        ({"lineup": ["greedy"] * 5}, "one bot for each player"),
        ({"lineup": ["greedy"] * 500}, "more than 100"),
        ({"lineup": []}, "no bots"),
        ({"lineup": "greedy,random"}, "must be a list"),
        ({"lineup": ["greedy", "gredy"]}, "Did you mean 'greedy'"),
        ({"game": "poker"}, "unknown game"),
        ({"variants": ["slap"]}, "unknown snitchems variant"),
        ({"games": 0}, "games must be"),
        ({"games": 1e3}, "games must be"),
        ({"games": 10**30}, "games must be"),
        ({"workers": 0}, "workers must be"),
        ({"max_steps": -1}, "max_steps must be"),
        ({"seed": None}, "seed"),
        ({"seed": "x" * 950}, "at most 900"),
        ({"lineup": ["greedy", lambda view, seed: None], "workers": 2}, "workers=1"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(SetupError, match=message):
        run(**options)
