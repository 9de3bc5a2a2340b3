"""Print the JSON Schema of messages, states, views, actions and events."""

import argparse
import json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", type=int, choices=(1, 2), default=1, help="the format (default: 1)"
    )


def run(options: argparse.Namespace) -> int:
    from ... import host

    print(json.dumps(host.schema(format=options.format), indent=2))
    return 0
