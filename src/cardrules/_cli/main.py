"""The entry point: run one command, and turn every failure into a message."""

import argparse
import io
import sys
from collections.abc import Sequence
from inspect import cleandoc

from .. import CardRulesError, IllegalAction, __version__
from . import play, serve, simulate, story
from .console import complain, flush_or_drop, is_closed_pipe
from .options import configure_variants, list_bots, list_games, list_variants

_COMMANDS = {
    "play": (play.configure, play.run),
    "demo": (story.configure_demo, story.demo),
    "replay": (story.configure_replay, story.replay),
    "variants": (configure_variants, list_variants),
    "simulate": (simulate.configure, simulate.run),
    "serve": (serve.configure, serve.run),
    "schema": (serve.add_format, serve.schema),
}
"""What adds each command's options, and what runs it and gives the exit status. The docstring of
that is the help. What is slow to import is imported when it runs."""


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
    for name, (configure, run) in _COMMANDS.items():
        about = cleandoc(run.__doc__ or "")
        command = subparsers.add_parser(name, help=about.split("\n")[0], description=about)
        configure(command)
        command.set_defaults(run=run)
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
