"""A client with no terminal, on a clock that the test turns."""

from unittest import mock

from cardrules import DECK, Card, records
from cardrules._cli import play
from cardrules._cli.main import build_parser
from cardrules._cli.screen import Look
from cardrules._cli.terminal import keys_in

PARSER = build_parser()


def deck(top):
    """A deck that starts with these cards."""
    cards = [Card.parse(card) for card in top.split()]
    return cards + [card for card in DECK if card not in cards]


def snitchems_record(top="AS KD 6C 6H QS 3D 7H 8D JC QC", names=("Anna", "greedy bot")):
    """Anna holds AS KD 6C and plays first, to a table of 7H 8D JC QC."""
    return records.Record("snitchems", dealer=1, deck=deck(top), names=names)


def snap_record(top="7H 7C", names=("Anna", "Ben"), **setup):
    """Seat 0 flips first, and the cards come up in this order."""
    players = len(names)
    return records.Record(
        "snap", players=players, dealer=players - 1, deck=deck(top), names=names, **setup
    )


def written(record, path="given.toml"):
    records.write(record, path)
    return path


class Sitting:
    def __init__(self, options):
        self.client = play.seated(options)
        self.client.begin()

    @classmethod
    def of(cls, record):
        options = PARSER.parse_args(["play", "--resume", "nowhere", "--seed", "1"])
        with mock.patch.object(play, "_resumed", return_value=record):
            return cls(options)

    @classmethod
    def from_options(cls, *arguments):
        return cls(PARSER.parse_args(["play", *map(str, arguments)]))

    @property
    def actions(self):
        return [str(action) for action in self.client.record.actions]

    def type(self, text, after_ms=0):
        self.wait(after_ms)
        self.client.step(0, keys_in(text))
        self.client.keep()

    def wait(self, ms):
        while (wait := self.client.wait_ms) <= ms:
            self.client.step(wait, [])
            ms -= wait
        self.client.step(ms, [])
        self.client.keep()

    def leave(self):
        self.report = self.client.leave()[self.client.over :]

    def lines(self, columns=80, rows=24, encoding="utf-8"):
        return self.client.draw(Look(columns, rows, encoding, self.client.table.names))

    def screen(self, *size, **options):
        return "\n".join(line.plain.rstrip() for line in self.lines(*size, **options))
