"""Several seats at once, and choices of several cards, in PettingZoo."""

import copy
import random

import attrs
import pytest
from more_games import cheat, hearts

from cardrules import DECK, Card, CardSet, IllegalAction, add_game, kit
from tests.adapters.support import require
from tests.testing import planted

require("pettingzoo")

from pettingzoo import test as official  # noqa: E402

from cardrules.adapters.pettingzoo import env  # noqa: E402

DONE, ACCEPT, DOUBT = 52, 53, 54


class Listed(planted.Hearts):
    """It lists all 286 passes."""

    def offers(self, s, seat):
        found = super().offers(s, seat)
        return tuple(found[0]) if found and s.passing else found

    def why_illegal(self, s, action):
        return planted.Hearts().why_illegal(s, action)


GAMES = pytest.mark.parametrize(
    "game",
    [hearts.DEFINITION, cheat.DEFINITION, planted.hearts(), planted.hearts(Listed)],
    ids=repr,
)


def started(game, **setup):
    add_game(game)
    aec = env(game.name, dealer=0, **setup)
    aec.reset(seed=7)
    return aec


def mask(aec):
    return aec.last()[0]["action_mask"].nonzero()[0].tolist()


def told(aec, agent):
    seen = aec.observe(agent)
    return seen["observation"].tobytes(), seen["action_mask"].tobytes(), aec.infos[agent]


@GAMES
@pytest.mark.filterwarnings("ignore")
def test_pettingzoos_own_tests(game):
    add_game(game)
    official.api_test(env(game.name, max_cycles=70), num_cycles=100)
    official.seed_test(lambda: env(game.name, max_cycles=20), num_cycles=30)


@GAMES
def test_an_agent_has_only_its_own_actions_and_its_choice_shows_to_no_other(game):
    aec, rng = started(game, render_mode="ansi"), random.Random(1)
    episode = aec.unwrapped._episode
    for agent in aec.agent_iter(40):
        seat, state = aec.possible_agents.index(agent), episode.state
        for choice in aec.choices(agent).values():
            assert isinstance(choice, tuple) or choice.seat == seat
        others = [one for one in aec.agents if one != agent]
        before = [told(aec, one) for one in others], aec.render()
        aec.step(rng.choice(mask(aec)))
        if episode.state is state:
            assert ([told(aec, one) for one in others], aec.render()) == before


def test_after_the_pass_a_seat_knows_only_what_it_gave_and_got():
    one, other = (started(hearts.DEFINITION, render_mode="ansi") for _ in range(2))
    for aec, place in ((one, 0), (other, -1)):
        for agent in aec.agent_iter(12):
            aec.step(
                [n for n in mask(aec) if DECK[n] != Card.parse("2C")][place * (agent == "player_0")]
            )
    same = [told(one, agent) == told(other, agent) for agent in one.agents]
    assert same == [False, False, True, True]
    assert one.render() == other.render()


def test_at_hearts_a_number_is_a_card():
    aec = started(hearts.DEFINITION, variants=["one-deal"])
    hand = CardSet(aec.view("player_1").hands[1])
    assert (aec.agent_selection, CardSet(DECK[n] for n in mask(aec))) == ("player_1", hand)
    aec.step(DECK.index(hand[5]))
    assert aec.parts(aec.last()[0])["picked"].nonzero()[0].tolist() == [DECK.index(hand[5])]
    assert CardSet(DECK[n] for n in mask(copy.deepcopy(aec))) == hand - [hand[5]]
    rewards, steps = {}, 1
    for agent in aec.agent_iter():
        _, rewards[agent], done, _, _ = aec.last()
        if not (done or aec.view(agent).waiting):
            assert all(play.card == DECK[n] for n, play in aec.choices(agent).items())
        aec.step(None if done else mask(aec)[0])
        steps += not done
    assert (steps, max(rewards.values())) == (12 + 52, 1)


@pytest.mark.parametrize(
    ("answers", "results"),
    [((ACCEPT, DOUBT, DOUBT), ["late", "made", "made"]), ((ACCEPT,) * 3, ["made"] * 3)],
)
def test_at_cheat_a_lay_ends_when_done_and_the_first_doubt_counts(answers, results):
    aec = started(cheat.DEFINITION, players=4)
    assert DONE not in mask(aec)
    for number in (*mask(aec)[:2], DONE):
        aec.step(number)
    assert len(aec.view("player_0").laid) == 2
    assert aec.parts(aec.last()[0])["rank"] == [1]
    for seat, answer in zip((2, 3, 0), answers, strict=True):
        assert (aec.agent_selection, mask(aec)) == (f"player_{seat}", [ACCEPT, DOUBT])
        aec.step(answer)
    assert [aec.infos[f"player_{seat}"]["result"] for seat in (0, 2, 3)] == results
    assert (aec.agent_selection, aec.infos["player_1"]) == ("player_2", {})


def test_a_bot_plays_by_asking_for_the_next_number():
    aec = started(cheat.DEFINITION)
    for agent in aec.agent_iter(5_000):
        done = aec.terminations[agent]
        aec.step(None if done else aec.number(cheat.careful(aec.view(agent), seed=0)))
    assert not aec.agents


def test_an_action_without_a_card_already_picked_has_no_number():
    aec = started(cheat.DEFINITION)
    first, second = mask(aec)[:2]
    aec.step(first)
    assert aec.number(cheat.Lay(1, (DECK[first],))) == DONE
    with pytest.raises(IllegalAction, match="No number leads to"):
        aec.number(cheat.Lay(1, (DECK[second],)))


@attrs.frozen
class Bluff(cheat.Lay):
    says = "bluffs {cards}"


class TwoWays(cheat.Cheat):
    def choices(self, s, seat):
        found = super().choices(s, seat)
        return found if s.laid else [found, kit.Choose(Bluff, seat, s.hands[seat], sizes=[1])]


def test_of_two_choices_one_is_opened_first():
    aec = started(TwoWays().definition())
    assert mask(aec) == [53, 54]
    aec.step(54)
    assert {type(action) for action in aec.choices("player_1").values()} == {Bluff}
