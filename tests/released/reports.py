"""The shape of what ``cardrules simulate`` prints. The figures may change with the bots."""

import csv
import io
import json
import runpy
import sys
from contextlib import redirect_stdout
from unittest import mock

RUNS = [
    "snitchems --bots random,greedy --versus groups",
    "snap --players 3 --variants one-pile,tie:within_ms=50 --max-steps 200",
]


def run_command(*arguments):
    """Run ``python -m cardrules`` in this process, and give its status."""
    with mock.patch.object(sys, "argv", ["cardrules", *arguments]):
        try:
            runpy.run_module("cardrules", run_name="__main__")
        except SystemExit as stop:
            return stop.code or 0
    return 0


def printed(run, flag):
    with redirect_stdout(io.StringIO()) as output:
        arguments = [*run.split(), "--games", "6", "--seed", "5", "--workers", "1", flag]
        assert run_command("simulate", *arguments) == 0
    return output.getvalue()


def json_shape(text):
    """The path and the type of every value."""

    def paths(value, path):
        if isinstance(value, dict | list) and value:
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from paths(item, f"{path}/{key}")
        else:
            yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"

    return set(paths(json.loads(text), ""))


def csv_shape(text):
    """The columns, and what names each row."""
    rows = csv.DictReader(io.StringIO(text))
    naming = ("format", "game", "variants", "games", "measure", "by", "index", "name")
    return rows.fieldnames, [tuple(row[key] for key in naming) for row in rows]
