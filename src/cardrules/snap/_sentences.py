"""Snap in English."""

from .._core.sentences import Sentences

SAY = Sentences(
    {
        # Moves
        "snap.flipped": "{seat:Name} flips {card:cards}.",
        "snap.recycled": "{seat:Name} turns the pile over and flips {card:cards}.",
        "snap.won": '{seat:Name} calls "{word}" and wins {count:# card|# cards}.',
        "snap.idle": '{seat:Name} calls "{word}", but nothing moves.',
        "snap.wrong-call": '{seat:Name} calls "{word}" wrongly, and {costs:and}.',
        "snap.cost.pool": "loses {count:# card|# cards} to a pool",
        "snap.cost.paid": "loses {count:# card|# cards} to {seats:name}",
        "snap.cost.taken": "picks up {count:# card|# cards}",
        "snap.cost.moved": "{count:# card moves|# cards move}",
        "snap.tied": "{seats:Name} call at the same time: a new pool takes {count:# card|# cards}.",
        "snap.stalemate.result": "Stalemate: no match has shown for too long.",
        # Refusals
        "snap.out": "{seat:Name} is out of the game.",
        "snap.turn": "It is {turn:name}'s turn to flip, not {seat:name}'s.",
        "snap.call": "{word} is not a call here: {words}.",
        "snap.call.single": "Only a single call has a verdict.",
        "snap.tie": "A tie needs winning calls for one rank by two or more seats.",
        "snap.tie.calls": "Only calls can tie.",
        "snap.tie.none": "Calls cannot tie under these rules.",
        # Why a shout won nothing
        "snap.late": "{seat:Name} was too late, which costs nothing.",
        "snap.late.other": "{seat:Name} does not win this race, under these rules.",
        "snap.wrong": '{seat:Name} called "{word}" wrongly.',
        "snap.void": '"{word}" wins no match that shows, and costs {seat:name} nothing.',
        "snap.void.touch": "{seat:Name} called without a touch, which wins and costs nothing.",
        "snap.void.time": "{seat:Name} called at a time that does not count, which costs nothing.",
        "snap.void.barred": "{seat:Name} may not win this match, and the call costs nothing.",
        # The table
        "snap.zone.stocks": "stock",
        "snap.zone.piles": "pile",
        "snap.zone.shared": "shared pile",
        "snap.zone.pools": "pool",
        "snap.to-act": "to flip",
        "snap.seat-word": "{word}",
        # The rules in brief
        "snap.help.flip": "Flip in turn, each onto your own pile.",
        "snap.help.match": "Two piles match when they show the same rank.",
        "snap.help.call": 'The first to call "snap" wins the match.',
        "snap.help.wrong": 'A wrong call makes your pile a pool. If one matches, call "snap pool".',
        "snap.help.win": "The last player with cards wins.",
    }
)
