"""The English of every sentence that is no game's own."""

from .sentences import GRAMMAR, Sentences

SAY = Sentences(
    {
        **GRAMMAR,
        # Refusals
        "game.over": "The game is over.",
        "game.action": "{action} is not an action of this game.",
        "game.action.text": "{action} is not an action of this game. Read it with parse_action.",
        "game.unlisted": "{action} is not one of the legal actions, and it is {turn:name}'s turn.",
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
        # A picture of the table
        "table.dealer": "dealer",
        "table.out": "out",
        "table.wins": "wins",
        "table.draws": "draws",
        "table.notes": "{notes}",
        "table.caption": "{zone}: {count}",
        # The same picture in words
        "words.title": "{title}.",
        "words.seat": "{seat:Name}.",
        "words.seat.notes": "{seat:Name} ({notes}).",
        "words.zone.empty": "{zone}: no cards.",
        "words.zone.hidden": "{zone}: {count:# card|# cards}.",
        "words.zone.spread": "{zone}: {cards}.",
        "words.zone.stack": "{zone}: {count:# card|# cards}, showing {cards}.",
        "words.zone.fan": "{zone}: {count:# card|# cards}, showing {cards}, from the top down.",
        "words.card": "{rank} of {suit}",
        "words.ringed": "{card} (ringed)",
        **{f"words.rank.{rank}": str(rank) for rank in range(2, 11)},
        **{f"words.rank.{rank[0].upper()}": rank for rank in ("ace", "jack", "queen", "king")},
        **{f"words.suit.{suit}": suit for suit in ("clubs", "diamonds", "hearts", "spades")},
        # A record, told move by move
        "story.game": "{title} for {players}",
        "story.game-with": "{title} for {players} ({variants})",
        "story.seed": "{game}, seed {seed}. {dealer:Name} deals.",
        "story.deck": "{game}. {dealer:Name} deals.",
        "story.start": "{game}, from a made-up position. {dealer:Name} dealt.",
        "story.side": "{seats:Name} play together.",
        "story.hand": "{seat:Name} holds {cards:cards}.",
        "story.zone": "{zone}: {cards:cards}.",
        "story.seat-zone": "{zone}, {seat:name}: {cards:cards}.",
        "story.row-zone": "{zone} {number}: {cards:cards}.",
        "story.empty": "{zone}: empty.",
        "story.out": "{seat:Name} is out.",
        "story.not-over": "The game is not over: {seat:name} is next.",
        # Why a shout came to nothing, in a game that has no words for it
        "race.late": "{seat:Name} was too late, which costs nothing.",
        "race.void": '{seat:Name} can win nothing with "{word}" here, which costs nothing.',
        "race.wrong": '{seat:Name} called "{word}" wrongly.',
        "race.repeated": "{seat:Name} has already called.",
        # The host's refusals
        "host.format": "The message cannot be read: {cause}",
        "host.format.type": "A client cannot send a {type}.",
        "host.format.action": "{action} is not an action.",
        "host.seat": "{seat:Name} cannot act for another seat.",
        "host.seat.spectator": "A spectator can only watch.",
        "host.tie": "Only the host finds ties: send your own call.",
        "host.stale": "That answers position {position}, and the table is at {present}.",
        "host.stale.move": "Play moved on before your move was made.",
        "host.stale.call": '{seat:Name} was too late with "{word}", and the call costs nothing.',
        "host.repeated": "Your move is already waiting.",
        "host.rematch": "The game is not over yet.",
        "host.resigned": "You have resigned from this game.",
        "host.limit": "The game is too long to go on. Ask for a rematch.",
        "host.as-given": "{text}",
        # The host's story
        "host.resigns": "{seat:Name} resigns.",
        "host.plays-for": "The host plays for {seats:name}.",
        "host.stopped": "The game stops here, at the table's limit of {count} actions.",
        "host.resting": "Nobody has played for {count} turns, so the table rests.",
        "host.wakes": "The game goes on.",
        "host.recap.last": "The last game ended like this.",
        "host.recap.dealt": "A new game is dealt.",
        "host.recap.untold": "The story leaves out {count:# earlier action|# earlier actions}.",
    }
)
