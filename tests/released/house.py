"""Variants as users wrote them against the released hooks. They must run unedited for ever.

The first three are the released examples. The rest replace and wrap every hook of both games.
"""

from itertools import combinations
from types import MappingProxyType

import attrs

from cardrules import CardSet, Zone, snap, snitchems
from cardrules.snitchems import Hooks, Play, View


@attrs.frozen
class MatchBySuit(snap.Variant):
    """Two cards match if they have the same suit, whatever their ranks."""

    name = "match-by-suit"

    def replace(self, hooks: snap.Hooks) -> snap.Hooks:
        return attrs.evolve(hooks, match_key=lambda card: card.suit)


@attrs.frozen
class Sandwich(snap.Variant):
    """On the shared pile, two alike with one card between them match too."""

    name = "sandwich"
    includes = (snap.variants.OnePile(),)

    def wrap(self, inner: snap.Hooks) -> snap.Hooks:
        def pile_matches(board: snap.Board) -> tuple[snap.Match, ...]:
            matches = inner.pile_matches(board)
            bread, key = board.shared[:3:2], board.hooks.match_key
            if len(bread) == 2 and key(bread[0]) == key(bread[1]):
                owners = tuple(sorted(set(board.shared_by[:3:2])))
                matches += (snap.Match(bread, (Zone("shared"),), owners),)
            return matches

        return attrs.evolve(inner, pile_matches=pile_matches)


@attrs.frozen
class Sweep(snitchems.Variant):
    """A capture that clears the table scores a point."""

    name = "sweep"
    points: int = 1

    def start_tally(self, players: int) -> tuple[int, ...]:
        return (0,) * players

    def next_tally(self, tally: tuple[int, ...], before: View, action: Play) -> tuple[int, ...]:
        swept = bool(action.taken) and action.taken == before.table
        return tuple(n + (swept and seat == action.seat) for seat, n in enumerate(tally))

    def wrap(self, inner: Hooks) -> Hooks:
        def scores(view: View) -> tuple[int, ...]:
            both = zip(inner.scores(view), view.tally(self), strict=True)
            return tuple(score + self.points * sweeps for score, sweeps in both)

        return attrs.evolve(inner, scores=scores)


@attrs.frozen
class Neighbour(snap.Variant):
    """A flip lands on the pile to the left."""

    name = "neighbour"
    seats: int = 3

    def replace(self, hooks):
        return attrs.evolve(hooks, flip_zone=lambda seat: Zone("piles", (seat + 1) % self.seats))


@attrs.frozen
class Jacks(snap.Variant):
    """A jack on a pile is the only match, and is won by calling "jack"."""

    name = "jacks"
    excludes = MappingProxyType({"one-pile": "a jack lies on a seat's own pile"})

    def replace(self, hooks):
        def pile_matches(board):
            return tuple(
                snap.Match(pile[:1], (Zone("piles", seat),), (seat,))
                for seat, pile in enumerate(board.piles)
                if pile and pile[0].rank == 11
            )

        def verdict(board, matches, call):
            for match in matches:
                if call.word == "jack" and board.hooks.may_win(call.seat, match):
                    return snap.Verdict(snap.Kind.WINS, match, match.pools + match.piles)
            return snap.Verdict(snap.Kind.VOID if matches else snap.Kind.WRONG)

        return attrs.evolve(
            hooks,
            pile_matches=pile_matches,
            words=lambda players: ("jack", "knave"),
            verdict=verdict,
            may_win=lambda seat, match: seat not in match.owners,
            penalty=lambda board, call: [
                snap.Move(
                    Zone("stocks", call.seat), Zone("stocks", (call.seat + 1) % board.players), 2
                )
            ],
        )


@attrs.frozen
class Hasty(snap.Variant):
    """A short game, in which the slowest shout wins and a call costs half a point."""

    name = "hasty"
    waives = ("snap.out-stays-out",)
    patience: int = 12

    def start_tally(self, players):
        return (0,) * players

    def next_tally(self, tally, before, action):
        caller = action.seat if isinstance(action, snap.Call) and before.seat is None else None
        return tuple(calls + (seat == caller) for seat, calls in enumerate(tally))

    def replace(self, hooks):
        return attrs.evolve(
            hooks,
            seats_in=lambda board, matches: tuple(
                seat for seat, cards in enumerate(board.cards) if cards > 4
            ),
            stalemate=lambda board, quiet_flips: quiet_flips >= self.patience,
            winning_time=lambda shout: None if shout.touch_ms is None else -shout.at_ms,
            tie_window=40,
            scores=lambda board: tuple(
                cards - calls / 2
                for cards, calls in zip(board.cards, board.tally(self), strict=True)
            ),
        )


@attrs.frozen
class SnapWraps(snap.Variant):
    """Every hook calls the one inside it, and changes the answer."""

    name = "wraps"
    includes = (snap.variants.Tie(within_ms=10),)

    def wrap(self, inner):
        def verdict(board, matches, call):
            word = "snap" if call.word == "again" else call.word
            return inner.verdict(board, matches, snap.Call(call.seat, word))

        def winning_time(shout):
            time = inner.winning_time(shout)
            return None if time is None else time + 30 * shout.seat

        return attrs.evolve(
            inner,
            match_key=lambda card: "court" if card.rank > 10 else inner.match_key(card),
            flip_zone=lambda seat: inner.flip_zone(0 if seat == 3 else seat),
            pile_matches=lambda board: inner.pile_matches(board)[-1:],
            words=lambda players: (*inner.words(players), "again"),
            may_win=lambda seat, match: inner.may_win(seat, match) and seat != match.owners[0],
            verdict=verdict,
            penalty=lambda board, call: [
                attrs.evolve(move, count=1) for move in inner.penalty(board, call)
            ],
            seats_in=lambda board, matches: tuple(
                seat for seat in inner.seats_in(board, matches) if board.cards[seat] > 1
            ),
            stalemate=lambda board, quiet: quiet > 9 or inner.stalemate(board, quiet),
            winning_time=winning_time,
            tie_window=inner.tie_window + 50,
            scores=lambda board: tuple(-score for score in inner.scores(board)),
        )


@attrs.frozen
class Fifteens(snitchems.Variant):
    """Pair one card or make 15, only an ace must capture, and a spade is worth half as much."""

    name = "fifteens"
    excludes = MappingProxyType({"groups": "they make 8 or 10"})
    waives = ("snitchems.one-capture", "snitchems.must-capture", "snitchems.courts-by-pairing")

    def replace(self, hooks):
        def captures(hooks, card, table):
            if alike := table.of_rank(card.rank):
                for paired in hooks.pairings(alike):
                    yield snitchems.Explanation("snitchems.pair", (paired,))
            for group in (*combinations(table, 1), *combinations(table, 2)):
                if card.rank + sum(other.rank for other in group) == 15:
                    yield snitchems.Explanation("fifteens.make", (CardSet(group),))

        return attrs.evolve(
            hooks,
            pairings=lambda alike: [CardSet([card]) for card in alike],
            captures=captures,
            forbids_trail=lambda trailed, able: able.rank == 1,
            scores=lambda view: tuple(
                sum(0.5 if card.suit == "S" else 1 for card in cards) for cards in view.captured
            ),
        )


@attrs.frozen
class SnitchemsWraps(snitchems.Variant):
    """Every hook calls the one inside it, and changes the answer."""

    name = "wraps"
    includes = (Sweep(points=3),)
    waives = Fifteens.waives

    def wrap(self, inner):
        def captures(hooks, card, table):
            yield from inner.captures(hooks, card, table)
            if card.rank == 11 and table:
                yield snitchems.Explanation("wraps.jack", (table,))

        return attrs.evolve(
            inner,
            pairings=lambda alike: [*inner.pairings(alike), CardSet(list(alike)[:1])],
            captures=captures,
            forbids_trail=lambda card, able: card.suit != "H" and inner.forbids_trail(card, able),
            scores=lambda view: tuple(-score for score in inner.scores(view)),
        )


CLASSES = (
    MatchBySuit,
    Sandwich,
    Sweep,
    Neighbour,
    Jacks,
    Hasty,
    SnapWraps,
    Fifteens,
    SnitchemsWraps,
)
