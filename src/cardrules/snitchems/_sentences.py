"""Snitch'ems in English."""

from .._core.sentences import Sentences

SAY = Sentences(
    {
        # Moves
        "snitchems.trailed": "{seat:Name} trails {card:cards}.",
        "snitchems.took": "{seat:Name} plays {card:cards} and takes {taken:cards}.",
        "snitchems.took.pair": "{seat:Name} plays {card:cards} and takes {taken:cards} by pairing.",
        "snitchems.took.make": (
            "{seat:Name} plays {card:cards} and takes {taken:cards} by making {total}."
        ),
        "snitchems.took.make-and-pair": (
            "{seat:Name} plays {card:cards} and takes {taken:cards} by making and pairing."
        ),
        "snitchems.redealt": "Each player is dealt {count:# more card|# more cards}.",
        "snitchems.swept": "{seat:Name} captured last, and takes {cards:cards}.",
        # What a capture does, in a few words
        "snitchems.reason.pair": "pairs",
        "snitchems.reason.make": "makes {total}",
        "snitchems.reason.make-and-pair": "makes {total} and pairs",
        # Refusals
        "snitchems.turn": "It is {turn:name}'s turn, not {seat:name}'s.",
        "snitchems.held.hand": "{card:cards} is not in the hand of {seat:name}.",
        "snitchems.held.table": "The table does not hold {cards:cards}.",
        "snitchems.one-capture": (
            "{card:cards} cannot take {taken:cards}: that is not one capture by pairing, "
            "or by making {totals:or} with the card played."
        ),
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
        "snitchems.help.capture": (
            "Play a card. It takes the table's cards of its rank, or cards that with it add up to "
            "{totals:or}."
        ),
        "snitchems.help.trail": "If any of your cards can capture, you must capture.",
        "snitchems.help.win": "Most cards wins.",
    }
)
