"""Play the games behind docs/explanation/statistics.md, and draw its plots again."""

import argparse
from pathlib import Path

import attrs
from chart import chart

from cardrules import bots, simulate

SEED = 1
SNITCHEMS_RULES = {
    "standard": [],
    **{name: [name] for name in ("any-pairs", "groups", "free-trail")},
}
ONE_PILE = ("one-pile", "slap")  # these have no stalemate
SNAP_RULES = {
    "standard": [],
    **{name: [name] for name in ("grab", "owners", "animals", *ONE_PILE)},
    "tie, within 50 ms": [{"name": "tie", "within_ms": 50}],
}
FAULTLESS = bots.Reflex(wrong_rate=0, miss_rate=0)


def rates(title, estimates, percents, par=None):
    rows = [(label, *attrs.astuple(estimate)) for label, estimate in estimates.items()]
    ticks = [percent / 100 for percent in percents]
    return chart(title, rows, ticks, figure="{:.1%}".format, tick="{:.0%}".format, par=par)


def lengths(title, summaries, ticks):
    rows = [(label, *map(s.length_percentile, (50, 10, 90))) for label, s in summaries.items()]
    return chart(f"{title}: median, and 10th to 90th percentile", rows, ticks, figure="{:,}".format)


def snitchems_plots(play):
    search = bots.Search(iterations=8)
    mirrored = {name: play(["greedy"] * 2, 5_000, v) for name, v in SNITCHEMS_RULES.items()}
    edges = {"random, standard": play(["random"] * 2, 6_000)}
    edges |= {f"greedy, {name}": summary for name, summary in mirrored.items()}
    edges["search (8), standard"] = play([search] * 2, 1_000)
    shares = {name: summary.by_place[-1].share for name, summary in edges.items()}
    title = "Snitch'ems for two: the dealer's share"
    yield "snitchems-dealer", rates(title, shares, range(40, 56, 5), 0.5)

    draws = {name: summary.draw_rate for name, summary in mirrored.items()}
    yield "snitchems-draws", rates("Snitch'ems for two: games drawn", draws, range(0, 13, 3))

    shares = {}
    for players in (3, 4):
        places = [*("first", "second", "third")[: players - 1], "dealer"]
        for place, standing in zip(places, play(["greedy"] * players, 6_000).by_place, strict=True):
            shares[f"{players} players, {place}"] = standing.share
    title = "Snitch'ems for three and four: each place's share"
    yield "snitchems-places", rates(title, shares, range(20, 46, 5))

    shares = {
        name: play(["greedy", "random"], 3_000, variants).by_bot[0].share
        for name, variants in SNITCHEMS_RULES.items()
    }
    title = "Snitch'ems: greedy's share against random, by variant"
    yield "snitchems-skill", rates(title, shares, range(50, 91, 10), 0.5)

    rivals = {"random": ("random", 3_000)}
    for iterations, games in ((1, 1_000), (4, 1_000), (16, 800), (64, 400)):
        rivals[f"search ({iterations})"] = bots.Search(iterations=iterations), games
    shares = {name: play([bot, "greedy"], n).by_bot[0].share for name, (bot, n) in rivals.items()}
    title = "Snitch'ems: share against greedy"
    yield "snitchems-bots", rates(title, shares, range(30, 81, 10), 0.5)


def snap_plots(play):
    tables = {f"{n} players": play([FAULTLESS] * n, 1_200 // n) for n in range(2, 7)}
    yield "snap-lengths", lengths("Actions in faultless Snap", tables, range(0, 1_501, 500))
    stuck = {name: summary.stalemate_rate for name, summary in tables.items()}
    yield "snap-stalemates", rates("Faultless Snap: stalemates", stuck, range(0, 21, 5))

    ruled = {name: play(["medium"] * 3, 300, variants) for name, variants in SNAP_RULES.items()}
    yield "snap-variant-lengths", lengths("Actions in Snap for three", ruled, range(0, 1_501, 500))
    stuck = {name: s.stalemate_rate for name, s in ruled.items() if name not in ONE_PILE}
    yield "snap-variant-stalemates", rates("Snap for three: stalemates", stuck, range(0, 21, 5))

    shares = {
        name: play(["medium"] * 2, games, SNAP_RULES[name]).by_place[-1].share
        for name, games in (("standard", 1_000), ("one-pile", 2_000))
    }
    yield "snap-dealer", rates("Snap for two: the dealer's share", shares, range(40, 61, 5), 0.5)

    rivals = {"easy": "easy", "hard": "hard"}
    rivals |= {f"medium, {ms} ms quicker": bots.Reflex(reaction_ms=650 - ms) for ms in (10, 20, 50)}
    shares = {name: play([bot, "medium"], 400).by_bot[0].share for name, bot in rivals.items()}
    shares = dict(sorted(shares.items(), key=lambda row: row[1].value))
    yield "snap-bots", rates("Snap for two: share against medium", shares, range(0, 101, 25), 0.5)


def player(game, scale):
    def play(lineup, games, variants=()):
        games = max(2, round(games * scale))
        summary = simulate.run(game, lineup, variants=variants, games=games, seed=SEED)
        if summary.capped:
            print(f"{summary.capped} of {games} games capped: {summary.bots}, {summary.variants}")
        return summary

    return play


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "explanation/plots")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for game, plots in (("snitchems", snitchems_plots), ("snap", snap_plots)):
        for name, picture in plots(player(game, options.scale)):
            path = options.out / f"{name}.svg"
            path.write_text(picture, encoding="utf-8")
            print(path, flush=True)


if __name__ == "__main__":
    main()
