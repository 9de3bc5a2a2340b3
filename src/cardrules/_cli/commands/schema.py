"""Print the JSON Schema of messages, states, views, actions and events."""

import argparse
import json


def configure(parser: argparse.ArgumentParser) -> None:
    """There are no options."""


def run(options: argparse.Namespace) -> int:
    from ... import host

    print(json.dumps(host.schema(), indent=2))
    return 0
