"""Play any game in a terminal, passing the keyboard round."""

import secrets
import sys
from typing import TypeVar

from cardrules import AnyState, AnyView, CardRulesError, Game, find_game, narration

State = TypeVar("State", bound=AnyState)
View = TypeVar("View", bound=AnyView)
Action = TypeVar("Action")


def play(game: Game[State, View, Action], state: State) -> None:
    while (outcome := game.outcome(state)) is None:
        print(game.view(state, state.turn))
        for sentence in narration.status_sentences(game.view(state, state.turn)):
            print(sentence)
        actions = game.legal_actions(state)
        print("You may:", "; ".join(map(str, actions)))
        try:
            text = input("Type one, or press Enter for the first: ")
            state = game.apply(state, game.parse_action(text) if text else actions[0])
        except CardRulesError as error:
            print(error)
    print(narration.tell_outcome(outcome, view=game.view(state, None)))


if __name__ == "__main__":
    chosen = find_game(sys.argv[1])
    play(chosen, chosen.new(variants=sys.argv[2:], seed=secrets.token_hex()))
