"""Reading and replaying records, per action, as a ratio to python-chess with PGN, per move.

Run ``python tests/benchmarks/records_speed.py`` after ``pip install chess``. The two take turns in
one process, by CPU time. Both read random games of 48 moves, and no game is read twice.
"""

import argparse
import io
import platform
import random
import statistics
import sys
import time

import chess
import chess.pgn

from cardrules import records, snitchems

TARGET = 1.2
MOVES = 48


def random_record(rng):
    seed, actions = rng.getrandbits(48), []
    state = snitchems.new(seed=seed)
    while state.turn is not None:
        actions.append(rng.choice(snitchems.legal_actions(state)))
        state = snitchems.apply(state, actions[-1])
    # Not by way of a Record, whose cache of parsed actions would then have met this game.
    listed = ", ".join(f'"{action}"' for action in actions)
    setup = f'format = 1\ngame = "snitchems"\nplayers = 2\nnames = ["Anna", "Ben"]\nseed = {seed}'
    return f"{setup}\nactions = [{listed}]\n"


def random_pgn(rng):
    board = chess.Board()
    while len(board.move_stack) < MOVES and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return str(chess.pgn.Game.from_board(board))


def replay_record(text):
    record = records.loads(text)
    assert records.replay(record).turn is None
    return len(record.actions)


def replay_pgn(text):
    game = chess.pgn.read_game(io.StringIO(text))
    board = game.board()
    for move in game.mainline_moves():
        board.push(move)
    return len(board.move_stack)


def rate(replay, texts):
    start = time.process_time()
    moves = sum(map(replay, texts))
    return moves / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--games", type=int, default=60, help="for each in a round")
    options = parser.parse_args()
    rng, ours, theirs = random.Random(1), [], []
    replay_record(random_record(rng))  # so that no round pays for an import
    replay_pgn(random_pgn(rng))
    for _ in range(options.rounds):
        ours.append(rate(replay_record, [random_record(rng) for _ in range(options.games)]))
        theirs.append(rate(replay_pgn, [random_pgn(rng) for _ in range(options.games)]))
    ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
    print(f"Python {platform.python_version()}, {platform.machine()}, {options.rounds} rounds")
    print(f"python-chess {chess.__version__} {statistics.median(theirs):9,.0f} moves/s")
    print(
        f"records {statistics.median(ours):21,.0f} actions/s"
        f"  median {statistics.median(ratios):.2f}x, first round {ratios[0]:.2f}x"
    )
    return f"below the target of {TARGET}x" if statistics.median(ratios) < TARGET else 0


if __name__ == "__main__":
    sys.exit(main())
