"""Tell a recorded game move by move.

The exit status is 0, or 1 for an illegal action, or 2 for a file that cannot be read or a setup
that is refused.
"""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from ... import find_definition, records
from ..._core.resigning import outcome_with
from ..console import say
from ..options import add_encoding, read_record
from ..story import story


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record in TOML")
    parser.add_argument("--json", action="store_true", help="print only the result, as one object")
    add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    record = read_record(options.file, options.encoding)
    if not options.json:
        with suppress(BrokenPipeError):  # an illegal action is still to be reported
            for line in story(record):
                say(line)
    state = records.replay(record)  # it names the illegal action at which a story stops
    if options.json:
        resigned = record.resigned
        outcome = outcome_with(find_definition(record.game), state, resigned)
        result = {
            "game": record.game,
            "actions": len(record.actions),
            "over": outcome is not None,
            "winners": outcome.winners if outcome else [],
            "reason": outcome and outcome.reason,
            "cards": state.cards,
            "scores": outcome and outcome.scores,
        }
        when_set = {"sides": outcome and outcome.sides, "tags": dict(record.tags)}
        print(json.dumps(result | {key: value for key, value in when_set.items() if value}))
    return 0
