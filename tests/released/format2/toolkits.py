"""The adapters' numbers for the example games. Each toolkit is imported only when it is used."""

from random import Random

from tests.released.store import pick

PETTINGZOO = {
    "scopa": ("scopa", {}),
    "scopa-4": ("scopa", {"players": 4}),
    "ratscrew": ("ratscrew", {}),
    "ratscrew-3": ("ratscrew", {"players": 3}),
    "ratscrew-beggar": ("ratscrew", {"variants": ["beggar"]}),
}
OPENSPIEL = ["python_scopa", "python_scopa(players=3)"]


def pettingzoo_game(name):
    """The size of the action space, and at each step who is asked and what each number means."""
    from cardrules.adapters import pettingzoo

    game, setup = PETTINGZOO[name]
    env, random, steps = pettingzoo.env(game, max_cycles=70, **setup), Random(name), []
    env.reset(seed=7)
    for agent in env.agent_iter():
        _, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            break
        choices = sorted(env.unwrapped.choices(agent).items())
        steps.append([agent, [[int(number), str(action)] for number, action in choices]])
        env.step(pick(random, choices)[0])
    return {"size": int(env.action_space("player_0").n), "steps": steps}


def openspiel_game(name):
    """A history, with each number in words, and the returns at its end."""
    import pyspiel

    from cardrules.adapters import openspiel

    openspiel.register("scopa")
    game, random, steps = pyspiel.load_game(name), Random(name), []
    state = game.new_initial_state()
    while not state.is_terminal():
        number, player = pick(random, state.legal_actions()), state.current_player()
        steps.append([int(player), number, state.action_to_string(player, number)])
        state.apply_action(number)
    return {"size": game.num_distinct_actions(), "steps": steps, "returns": state.returns()}
