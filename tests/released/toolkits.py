"""Digests of seeded games through the adapters. Each toolkit is imported only when it is used."""

from random import Random

from tests.released import house
from tests.released.store import Digests, pick

PETTINGZOO = {
    "snitchems": ("snitchems", {}),
    "snitchems-4-free-trail": ("snitchems", {"players": 4, "variants": ["free-trail"]}),
    "snitchems-2-groups": ("snitchems", {"variants": ["groups"], "dealer": 0}),
    "snitchems-3-groups": ("snitchems", {"players": 3, "variants": ["any-pairs", "groups"]}),
    "snitchems-2-outside": ("snitchems", {"variants": [house.Fifteens(), house.Sweep()]}),
    "snap": ("snap", {}),
    "snap-3-slap-tie": ("snap", {"players": 3, "variants": ["slap", "tie"]}),
    "snap-4-animals-grab": ("snap", {"players": 4, "variants": ["animals", "grab"]}),
    "snap-6-one-pile-owners": ("snap", {"players": 6, "variants": ["one-pile", "owners"]}),
    "snap-3-outside": ("snap", {"players": 3, "variants": [house.Jacks(), house.Hasty()]}),
}
FORMS = [(name, "aec") for name in PETTINGZOO]
FORMS += [(name, "parallel") for name, (game, _) in PETTINGZOO.items() if game == "snap"]
OPENSPIEL = [
    "python_snitchems",
    "python_snitchems(players=2,variants=groups)",
    "python_snitchems(players=3,variants=any-pairs+groups)",
    "python_snitchems(players=4,variants=free-trail)",
]


def add_array(seen, aspect, array):
    seen.add(aspect, str(array.dtype), array.shape, array.astype("<f4").tobytes())


def choose(env, agent, observation, random, seen):
    add_array(seen, "observations", observation["observation"])
    legal = observation["action_mask"].nonzero()[0].tolist()
    seen.add("masks", str(observation["action_mask"].dtype), len(observation["action_mask"]), legal)
    choices = env.unwrapped.choices(agent)
    seen.add("numbers", [(int(number), str(action)) for number, action in choices.items()])
    if env.metadata["name"].startswith("snap") and legal and random.random() < 0.85:
        return 1 if 1 in legal else 0  # mostly flip or wait, so that matches come up
    return pick(random, legal) if legal else None


def pettingzoo_game(name, form):
    from cardrules.adapters import pettingzoo

    game, setup = PETTINGZOO[name]
    make = pettingzoo.env if form == "aec" else pettingzoo.parallel_env
    env, random, seen = make(game, max_cycles=70, **setup), Random(name), Digests()
    seen.add("spaces", env.metadata["name"], env.possible_agents)
    seen.add("spaces", int(env.action_space("player_0").n))
    box = env.observation_space("player_0")["observation"]
    add_array(seen, "spaces", box.low)
    add_array(seen, "spaces", box.high)
    if form == "aec":
        env.reset(seed=7)
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, info = env.last()
            seen.add("cycle", agent, terminated, truncated, info.get("result"))
            seen.add("rewards", float(reward))
            number = choose(env, agent, observation, random, seen)
            env.step(None if terminated or truncated else number)
        env.reset()
        first = env.observe("player_1")
    else:
        observations, _ = env.reset(seed=7)
        while env.agents:
            numbers = {a: choose(env, a, observations[a], random, seen) for a in env.agents}
            observations, rewards, terminated, truncated, infos = env.step(numbers)
            for agent in sorted(rewards):
                result = infos[agent].get("result")
                seen.add("cycle", agent, terminated[agent], truncated[agent], result)
                seen.add("rewards", float(rewards[agent]))
        first = env.reset()[0]["player_1"]
    for piece, array in env.unwrapped.parts(first).items():
        seen.add("next deal", piece)
        add_array(seen, "next deal", array)
    return seen.result()


def load_openspiel(name):
    import pyspiel

    import cardrules.adapters.openspiel  # noqa: F401

    return pyspiel.load_game(name)


def openspiel_history(name):
    state, random = load_openspiel(name).new_initial_state(), Random(name)
    while not state.is_terminal():
        state.apply_action(pick(random, state.legal_actions()))
    return state.history()


def openspiel_game(name, history):
    import numpy as np

    game, seen = load_openspiel(name), Digests()
    state, size = game.new_initial_state(), game.num_distinct_actions()
    seen.add("game", str(game), size, game.max_game_length(), game.min_utility())
    seen.add("names", [state.action_to_string(0, number) for number in range(size)])
    for step, number in enumerate([*history, None]):
        player = step % game.num_players()
        seen.add("legal", state.current_player(), state.legal_actions())
        seen.add("returns", state.returns())
        seen.add("strings", str(state), state.information_state_string(player))
        seen.add("strings", state.observation_string(player))
        if step % 5 == 0 or number is None:
            add_array(seen, "tensors", np.array(state.information_state_tensor(player)))
            add_array(seen, "tensors", np.array(state.observation_tensor(player)))
        if number is not None:
            seen.add("names", state.action_to_string(state.current_player(), number))
            state.apply_action(number)
    # The rest of the text is a pickle, which only the release that wrote it need read.
    seen.add("serialized", state.serialize().partition("__dict__")[0])
    return seen.result()
