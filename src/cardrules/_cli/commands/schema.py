"""Print the JSON Schema of messages, states, views, actions and events."""

import argparse
import json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", type=int, choices=[2], help="fail unless this release writes that format"
    )


def run(options: argparse.Namespace) -> int:
    from ... import host

    print(json.dumps(host.schema(), indent=2))
    return 0
