"""The how-to's way from the English templates, through a compiled catalog, to whole games."""

import gettext
import random
import re
import subprocess
import sys
from string import Formatter
from xml.etree import ElementTree

import pytest
import translate
from babel.messages import pofile
from babel.messages.frontend import CommandLineInterface

from cardrules import Sentence, find_game, host, narration, snap, svg

NAMES = ["Аня", "Боря", "Вера"]


def made_up(english, mark=""):
    """The same values in a language with no Latin letter. The mark tells a plural form."""
    fields = [(name, form) for _, name, form, _ in Formatter().parse(english) if name]
    return (
        "ж"
        + "".join(f" {{{name}:{'#|#' if '|' in form else form}}}" for name, form in fields)
        + mark
    )


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    """It has the three plurals of Polish."""
    folder = tmp_path_factory.mktemp("locale")
    pot, where = str(folder / "cards.pot"), ["-D", "cards", "-d", str(folder)]
    subprocess.run([sys.executable, translate.__file__, pot], check=True)
    CommandLineInterface().run(["pybabel", "init", "-i", pot, "-l", "pl", *where])
    path = folder / "pl/LC_MESSAGES/cards.po"
    with path.open("rb") as file:
        catalog = pofile.read_po(file)
    for entry in catalog:
        if entry.pluralizable:
            entry.string = [made_up(entry.id[0], mark) for mark in "абв"]
        elif entry.id:
            entry.string = made_up(entry.id)
    with path.open("wb") as file:
        pofile.write_po(file, catalog)
    assert not CommandLineInterface().run(["pybabel", "compile", *where])
    return gettext.translation("cards", folder, ["pl"])


@pytest.mark.parametrize(("count", "mark"), [(1, "а"), (2, "б"), (5, "в"), (12, "в"), (22, "б")])
def test_the_catalog_chooses_the_plural(language, count, mark):
    words = translate.templates(language, "snitchems")
    counted = Sentence("snitchems.redealt", {"count": count}, "")
    assert narration.say(counted, (), words) == f"ж {count}{mark}"
    listed = Sentence("snitchems.value.none", {"cards": ["1"] * count}, "")
    assert narration.say(listed, (), words).endswith(f" {count}{mark}")


def test_what_is_not_translated_stays_in_english():
    words = translate.templates(gettext.NullTranslations(), "snitchems")
    for count, told in [(1, "1 more card."), (3, "3 more cards.")]:
        assert narration.say(
            Sentence("snitchems.redealt", {"count": count}, ""), (), words
        ).endswith(told)


@pytest.mark.parametrize(
    ("game", "variants"), [("snap", []), ("snap", ["slap", "tie"]), ("snitchems", ["groups"])]
)
def test_a_whole_game_with_refusals_shows_no_english(language, game, variants):
    words, rng = translate.templates(language, game, variants), random.Random(1)
    table, shown = host.new(game, names=NAMES, variants=variants, secret=1), []

    def take(step):
        for mail in step.mail:
            told = mail.message
            shown.extend(
                told.story + told.status_lines if isinstance(told, host.Update) else [told.message]
            )
        return step.table

    for now in range(0, 20_000_000, 10_000):
        state, rules = table.state, find_game(game)
        if table.position % 10 == 0 or state.turn is None:
            picture = svg.draw(rules.view(state, 0), names=NAMES, templates=words)
            root = ElementTree.XML(picture)
            shown += [root.get("aria-label"), *root.itertext()]
        if state.turn is None:
            break
        action = rng.choice(rules.legal_actions(state)[: 1 if game == "snap" else None])
        if game == "snap" and snap.matches(state):
            action = snap.Call(0, "snap")
        act = host.Act(table.position, action)
        for seat in (None, (action.seat + 1) % 3, action.seat, action.seat):
            table = take(host.receive(table, seat, act, now_ms=now, templates=words))
        table = take(host.tick(table, now_ms=now + 5_000, templates=words))
    assert table.status == "over" and len(shown) > 200
    assert set(re.findall("[a-z]{2,}", " ".join(shown))) <= {"snap", "pool"}
