"""The entry point: find the subcommands, run one, and turn every failure into a message."""

import argparse
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from .. import CardRulesError, IllegalAction
from . import commands
from .console import complain, flush_or_drop


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cardrules", description="Snap and Snitch'ems.")
    parser.add_argument("--version", action="version", version=f"cardrules {version('cardrules')}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{found.name}")
        about = module.__doc__ or ""
        command = subparsers.add_parser(found.name, help=about.split("\n")[0], description=about)
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # the console may not be UTF-8
    try:
        options = build_parser().parse_args(arguments)
        status: int = options.run(options)
        print(end="", flush=True)
    except BrokenPipeError:  # the reader has what it wanted
        return 0
    except KeyboardInterrupt:
        return 130
    except CardRulesError as error:
        complain(str(error))
        return 1 if isinstance(error, IllegalAction) else 2
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2
    finally:
        flush_or_drop()
    return status
