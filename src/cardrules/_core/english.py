"""The English of every sentence that is no game's own."""

from .sentences import GRAMMAR, Sentences

SAY = Sentences(
    {
        **GRAMMAR,
        # Refusals
        "game.over": "The game is over.",
        "game.action": "{action} is not an action of this game.",
        "game.action.text": "{action} is not an action of this game. Read it with parse_action.",
        "game.seat": "There is no seat {seat}: seats are 0 to {last}.",
        # A move, in a game that has no words for it
        "game.move": "{seat:Name}: {action}.",
        # Results
        "result.win": "{winners:Name} wins.",
        "result.side": "{winners:Name} win together.",
        "result.draw": "{winners:Name} draw.",
        "result.cards": "Cards: {each}.",
        "result.scores": "Scores: {each}.",
        "result.each": "{seat:name} has {count}",
        "result.each-side": "{seats:name} have {count}",
        # Why a shout came to nothing, in a game that has no words for it
        "race.late": "{seat:Name} was too late, which costs nothing.",
        "race.void": '{seat:Name} can win nothing with "{word}" here, which costs nothing.',
        "race.wrong": '{seat:Name} called "{word}" wrongly.',
        "race.repeated": "{seat:Name} has already called.",
    }
)
