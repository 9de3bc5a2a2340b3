"""Snitch'ems in English."""

from .._core.sentences import Sentences

SAY = Sentences(
    {
        # Moves
        "snitchems.trailed": "{seat:Name} trails {card:cards}.",
        "snitchems.took": "{seat:Name} plays {card:cards} and takes {taken:cards}.",
        "snitchems.took.pair": "{seat:Name} plays {card:cards} and takes {taken:cards} by pairing.",
        "snitchems.took.make": (
            "{seat:Name} plays {card:cards} and takes {taken:cards} by making {total}"
            "{groups:| in # groups}."
        ),
        "snitchems.took.make-and-pair": (
            "{seat:Name} plays {card:cards} and takes {taken:cards} by making {total}"
            "{groups:| in # groups} and pairing."
        ),
        "snitchems.redealt": "Each player is dealt {count:# more card|# more cards}.",
        "snitchems.swept": "{seat:Name} captured last, and takes {cards:cards}.",
        # What a capture does, in a few words
        "snitchems.reason.pair": "pairs",
        "snitchems.reason.make": "makes {total}{groups:| in # groups}",
        "snitchems.reason.make-and-pair": "makes {total}{groups:| in # groups} and pairs",
        # Refusals
        "snitchems.turn": "It is {turn:name}'s turn, not {seat:name}'s.",
        "snitchems.held.hand": "{card:cards} is not in the hand of {seat:name}.",
        "snitchems.held.table": "The table does not hold {cards:cards}.",
        "snitchems.one-capture": (
            "{card:cards} cannot take {taken:cards}: that is not one capture by pairing, "
            "or by making {totals:or} with the card played."
        ),
        "snitchems.one-capture.both": (
            "{card:cards} cannot take just {taken:cards}: pairing takes both of {alike:cards}."
        ),
        "snitchems.one-capture.all": (
            "{card:cards} cannot take just {taken:cards}: pairing takes all of {alike:cards}."
        ),
        "snitchems.one-capture.other": "{card:cards} cannot take {taken:cards} under these rules.",
        "snitchems.must-capture": (
            "{card:cards} cannot be trailed: a capture must be made, and {able:cards} can take "
            "{catch:cards}."
        ),
        # The table
        "snitchems.zone.hands": "hand",
        "snitchems.zone.captured": "captured",
        "snitchems.zone.stock": "stock",
        "snitchems.zone.table": "table",
        "snitchems.to-act": "to play",
        # The rules in brief
        "snitchems.help.pair": "Play a card. It can pair: take table cards of its own rank.",
        "snitchems.help.pairings": "Pairing takes all the cards of that rank.",
        "snitchems.help.make": "Or it can take cards that, with it, add up to {totals:or}.",
        "snitchems.help.make-and-pair": (
            "When you make {pairable:or}, you may also pair the table's cards of that value."
        ),
        "snitchems.help.values": "In a sum, {values:and}.",
        "snitchems.value": "{cards:and} {cards:counts|count} {value}",
        "snitchems.value.none": "{cards:and} {cards:has|have} no value",
        "snitchems.help.trail": "If any of your cards can capture, you must capture.",
        "snitchems.help.last-capture": (
            "After the last card, whoever captured last takes what is left on the table."
        ),
        "snitchems.help.win": "Most cards wins.",
        "snitchems.help.score": "The highest score wins.",
    }
)
