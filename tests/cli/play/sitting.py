"""A client with no terminal, on a clock that the test turns."""

from cardrules import DECK, Card, records
from cardrules._cli.commands.play.keyboard import keys_in
from cardrules._cli.commands.play.look import Look
from cardrules._cli.commands.play.loop import client_for
from cardrules._cli.commands.play.opening import open_session
from cardrules._cli.commands.play.saving import Saver
from cardrules._cli.commands.play.session import Session
from cardrules._cli.main import build_parser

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
    def __init__(self, session, save=None, resumed=None):
        self.session, self.saver = session, Saver(session, save, resumed)
        self.client = client_for(session, self.saver)

    @classmethod
    def of(cls, record):
        seated = {seat: name.split()[0] for seat, name in enumerate(record.names) if " bot" in name}
        return cls(Session(record, seated, seed="1", pace_ms=800))

    @classmethod
    def from_options(cls, *arguments):
        options = PARSER.parse_args(["play", *map(str, arguments)])
        session, resumed = open_session(options)
        return cls(session, options.save, resumed)

    @property
    def actions(self):
        return [str(action) for action in self.session.record.actions]

    def type(self, text, after_ms=0):
        self.wait(after_ms)
        self.client.step(0, keys_in(text))

    def wait(self, ms):
        until = self.session.now + ms
        while not self.client.paused and (due := self.session.due) is not None and due <= until:
            self.client.step(max(0, due - self.session.now), [])
        self.client.step(until - self.session.now, [])

    def lines(self, columns=80, rows=24, encoding="utf-8"):
        return self.client.draw(Look(columns, rows, encoding=encoding, names=self.session.names))

    def screen(self, *size, **options):
        return "\n".join(line.plain.rstrip() for line in self.lines(*size, **options))
