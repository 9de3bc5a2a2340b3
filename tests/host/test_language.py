"""A table in a made-up language, which has no Latin letters, shows no English."""

import json
import re
from string import Formatter

import attrs
import pytest

from cardrules import DECK, Refusal, SetupError, find_game, host, narration, snitchems
from cardrules._core.registry import find_definition
from tests.host.driving import SETUPS, replayed, traffic

GREEK = str.maketrans(
    dict(zip("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωϝχυζ", strict=True))
)
NAMES = list("АБВГДЕ")
FOR_PROGRAMMERS = ("cause", "type", "action")
"""Values that quote a faulty program's message, which a translation leaves out."""


def translated(template):
    made = ""
    for text, name, form, _ in Formatter().parse(template):
        made += text.lower().translate(GREEK)
        if name and name not in FOR_PROGRAMMERS:
            made += f"{{{name}:{form.lower().translate(GREEK) if '|' in form else form}}}"
    return made


def shown(message):
    if isinstance(message, host.Update):
        return [*message.story, *message.status_lines]
    return [message.message]


def mistakes(table):
    state = table.state
    actions = find_game(state.game).legal_actions(state)
    yield from [(None, host.Rematch(0)), (0, 7), (0, host.Act(0, 7)), (0, host.Rematch(10**6))]
    yield 0, host.Rematch(table.position)
    for action in actions[:1] + actions[-1:]:
        other = (action.seat + 1) % state.players
        yield other, host.Act(table.position, action)
        yield other, host.Act(table.position, attrs.evolve(action, seat=other))


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_a_whole_game_with_refusals_shows_no_english(game, players, variants):
    english = narration.english(game, variants)
    words = {id: translated(template) for id, template in english.items()}
    table = host.new(game, names=NAMES[:players], variants=variants, secret=2)
    race, lines, kinds = find_definition(game).race, set(), set()
    typed = {
        *map(str, DECK),
        *"AJQK",
        *(race.words(table.state, None) if race else ()),
    }
    for count, (before, now, *post, step) in enumerate(traffic(table, 2, 6_000)):
        ended = step.table.status == "over"
        posts = [post, (0, host.Join(recap=ended)), (1, host.Resign(before.position))]
        for seat, message in posts + list(mistakes(before)) if ended or count < 12 else [post]:
            for mail in replayed(before, now, seat, message, templates=words).mail:
                lines.update(shown(mail.message))
                kinds.add(getattr(mail.message, "rule", None))
        if ended:
            break
    assert ended and len(lines) > 30 and {"host.format", "host.seat", "host.stale"} < kinds
    assert any(kind and kind.startswith((game, "game.action")) for kind in kinds)
    assert set(re.findall("[0-9]*[A-Za-z]+", " ".join(lines))) <= set(" ".join(typed).split())


def test_a_client_can_word_what_it_is_sent_for_itself():
    words = {id: translated(text) for id, text in narration.english("scopa").items()}
    table = host.new("scopa", names=NAMES[:2], secret=1)
    for before, now, seat, message, step in traffic(table, 1, 20):
        worded = replayed(before, now, seat, message, templates=words).mail
        for mail, wanted in zip(step.mail, worded, strict=True):
            read = host.loads(host.dumps(mail.message))
            is_update = isinstance(read, host.Update)
            details = (*read.story_details, *read.status_details) if is_update else [read.details]
            said = [narration.say(sentence, NAMES, words) for sentence in details]
            assert " ".join(said) == " ".join(shown(wanted.message))


def test_a_refusal_given_as_plain_text_is_passed_on_as_it_is(monkeypatch):
    monkeypatch.setattr(snitchems, "why_illegal", lambda *_: Refusal("own.rule", "No {way}."))
    act = host.Act(0, snitchems.Play(0, "AS"))
    [mail] = host.receive(host.new(snitchems), 0, act, now_ms=0).mail
    assert (mail.message.rule, mail.message.message) == ("own.rule", "No {way}.")
    assert json.loads(host.dumps(mail.message))["details"]["values"]["rule"] == "own.rule"


def test_a_faulty_template_is_named():
    with pytest.raises(SetupError, match=r"host\.resigns.* no value 'who'"):
        words = {"host.resigns": "{who}"}
        host.receive(host.new("snap"), 0, host.Resign(0), now_ms=0, templates=words)
