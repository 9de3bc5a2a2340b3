"""The entry point: find the subcommands, run one, and turn every failure into a message."""

import argparse
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import CardRulesError, IllegalAction, __version__
from . import commands
from .console import complain, flush_or_drop, is_closed_pipe
from .options import list_bots, list_games


class _Command(argparse.ArgumentParser):
    """The help of a command that takes a game lists the games. Only then are they looked for."""

    def format_help(self) -> str:
        takes = {action.dest for action in self._actions}
        if {"game", "bots"} <= takes:
            return super().format_help() + list_bots(marked=bool(self.get_default("default_bot")))
        return super().format_help() + (list_games() if "game" in takes else "")


def build_parser() -> argparse.ArgumentParser:
    about = "Play, replay and simulate card games. Snap and Snitch'ems are built in."
    parser = argparse.ArgumentParser(prog="cardrules", description=about)
    parser.add_argument("--version", action="version", version=f"cardrules {__version__}")
    subparsers = parser.add_subparsers(
        title="commands", metavar="COMMAND", required=True, parser_class=_Command
    )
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
    except KeyboardInterrupt:
        return 130
    except CardRulesError as error:
        complain(str(error))
        return 1 if isinstance(error, IllegalAction) else 2
    except OSError as error:
        if is_closed_pipe(error):  # the reader has what it wanted
            return 0
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2
    finally:
        flush_or_drop()
    return status
