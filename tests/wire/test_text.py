"""``dumps`` and ``loads``: round trips, and each kind of bad text."""

import json
import sys

import pytest
from house_rules.sweep import Sweep

from cardrules import DECK, Event, FormatError, SetupError, dumps, loads, snap, snitchems
from tests.core.shorthand import SNAP_RULE_SETS, SNITCHEMS_RULE_SETS, random_steps
from tests.wire.samples import VALUES

SETUPS = [(snap, names) for names in SNAP_RULE_SETS]
SETUPS += [(snitchems, names) for names in SNITCHEMS_RULE_SETS]


def edited(name, **changes):
    return json.dumps(json.loads(dumps(VALUES[name])) | changes)


@pytest.mark.parametrize(("game", "variants"), SETUPS)
def test_states_views_actions_and_events_survive_and_play_on_alike(game, variants):
    start = game.new(players=3, seed="+".join(variants), variants=variants)
    for before, action, after in list(random_steps(start, seed=0, limit=100))[::-22]:
        step = game.step(loads(dumps(before), game.State), loads(dumps(action), game.Action))
        assert step == game.step(before, action)
        for value in (after, game.view(after, 1), *step[1]):
            assert loads(dumps(value)) == value
        assert game.outcome(loads(dumps(game.view(after, None)))) == game.outcome(after)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_bytes_in_any_unicode_encoding_are_read(encoding):
    text = json.dumps(json.loads(dumps(snap.Call(0, "bébé"))), ensure_ascii=False, indent=2)
    assert loads(text.encode(encoding)) == loads("\ufeff" + text) == snap.Call(0, "bébé")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("snap-state-dealt", snap.View),
        ("snap-state-dealt", snitchems.State),
        ("snap-view-slap", snap.State),
        ("snitchems-trail", snap.Action),
        ("snap-flip", snitchems.Action),
        ("snap-flip", Event),
    ],
)
def test_the_kind_is_checked(name, kind):
    with pytest.raises(FormatError, match="asked for"):
        loads(dumps(VALUES[name]), kind)


def test_derived_values_are_worked_out_afresh():
    lies = {"turn": 0, "outcome": {"winners": [0]}}
    text = edited("snap-view-animals", **lies, words=["snap"], matches=[])
    assert dumps(loads(text)) == dumps(VALUES["snap-view-animals"])
    text = edited("snitchems-view-over", **lies)
    assert dumps(loads(text)) == dumps(VALUES["snitchems-view-over"])


def test_a_rule_class_that_is_not_installed_must_be_handed_over():
    state = snitchems.new(seed=7, variants=[Sweep(points=3)])
    assert loads(dumps(state), variants=[Sweep]) == state
    with pytest.raises(FormatError, match="unknown snitchems variant 'sweeps'"):
        loads(dumps(state).replace("sweep", "sweeps"), variants=[Sweep])


def test_no_module_that_the_text_names_is_imported(tmp_path, monkeypatch):
    (tmp_path / "tripwire.py").write_text("class Rule: ...")
    monkeypatch.syspath_prepend(tmp_path)
    for changes in ({"variants": [{"name": "tripwire:Rule"}]}, {"type": "tripwire.Rule"}):
        with pytest.raises(FormatError, match="unknown"):
            loads(edited("snap-state-dealt", **changes))
    assert "tripwire" not in sys.modules


BAD_TEXTS = {
    "empty": ("", "empty"),
    "blank": (" \n", "empty"),
    "cut off": (dumps(snap.new(seed=7))[:-20], r"line 1, column \d+"),
    "two values": ("{} {}", "line 1, column 4"),
    "a list": ("[]", "expected an object"),
    "no type": ("{}", "'type' is missing"),
    "a key twice": ('{"format": 1, "format": 1}', "'format' is given twice"),
    "bad bytes": (b'{"format": "\xff"}', "byte 12"),
    "no text": (None, "read from text"),
    "long": (" " * 100_001, "limit of 100,000"),
    "deep lists": ("[" * 50_000, "limit of 16"),
    "deep objects": ('{"a":\n' * 17, "line 17: .*limit of 16"),
    "many digits": ('{"format": ' + "9" * 50_000 + "}", "too many digits"),
    "many escapes": ('"' + '\\"' * 49_000, "not JSON"),
}


@pytest.mark.parametrize(("text", "cause"), BAD_TEXTS.values(), ids=BAD_TEXTS)
def test_bad_text_is_refused_with_the_place_and_the_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        loads(text)


def test_brackets_in_a_text_are_no_nesting():
    assert loads(edited("snap-call", word='"' + "[" * 50)).word.endswith("[")


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        *(
            ("snap-flip", {"format": n}, "format: .*reads format 1")
            for n in (99, 0, "1", True, 1.5)
        ),
        ("snap-flip", {"type": "snap.flop"}, "Did you mean 'snap.flip'"),
        ("snap-flip", {"saet": 0}, "unknown key 'saet'. Did you mean 'seat'"),
        *(("snap-flip", {"seat": n}, "seat: expected a whole") for n in (True, 1.5, -1, 2**53)),
        ("snap-call", {"word": 7}, "word: expected a text"),
        ("snap-tied", {"calls": [{"seat": 0}]}, r"calls\[0\]: the key 'word' is missing"),
        ("snitchems-capture", {"taken": ["7H", "7H"]}, "taken: repeated: 7H"),
        ("snitchems-capture", {"taken": ["7H", "8X"]}, r"taken\[1\]: .*'8X'"),
        ("event-seen", {"count": 3}, "cards: expected none or 3"),
        ("event-seen", {"source": {"name": 7, "index": 0}}, r"source\.name"),
        ("event-seen", {"source": {"name": "table", "index": -1}}, r"source\.index"),
        ("snap-state-dealt", {"players": 17}, "players: .*1 to 16"),
        ("snap-state-dealt", {"players": 3}, "piles: expected 3 entries"),
        ("snap-state-dealt", {"dealer": True}, "dealer: "),
        ("snap-state-dealt", {"variants": [{"name": "tei"}]}, "Did you mean 'tie'"),
        ("snap-state-dealt", {"variants": [{"name": "slap"}, {"name": "grab"}]}, "conflict"),
        ("snitchems-state-dealt", {"players": 5}, "captured: expected 5 entries"),
    ],
)
def test_a_bad_field_is_named(name, changes, cause):
    with pytest.raises(FormatError, match=cause):
        loads(edited(name, **changes))


def trail(seat, card, *table):
    return {"seat": seat, "card": card, "table": table}


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("snap-state-dealt", {"piles": [["AS"], []], "last_flipper": 0}, "repeated: AS"),
        ("snap-state-dealt", {"stocks": [["AS"], ["2S"]]}, "snap.conservation"),
        ("snap-state-dealt", {"pools": [[]]}, "snap.layout"),
        ("snap-state-dealt", {"quiet_flips": 54}, "snap.quiet-flips"),
        ("snap-state-dealt", {"tallies": {"tie": [1]}}, "snap.tallies"),
        ("snap-state-dealt", {"last_in": [0]}, "last_in"),
        ("snap-state-animals", {"last_flipper": None}, "snap.layout"),
        ("snap-state-animals", {"quiet_flips": 1}, "snap.quiet-flips"),
        ("snap-state-animals", {"variants": [{"name": "one-pile"}]}, "snap.layout"),
        ("snap-state-slap", {"variants": []}, "snap.layout"),
        ("snap-state-slap", {"shared_by": [0, 2, 1]}, "snap.layout"),
        ("snap-state-nobody-in", {"last_in": []}, "snap.whose-turn"),
        ("snap-state-nobody-in", {"last_flipper": None}, "snap.layout"),
        ("snap-view-slap", {"stock_sizes": [13, 13, 13, 13]}, "52 cards are hidden, but 49"),
        ("snitchems-state-dealt", {"table": []}, "snitchems.conservation"),
        ("snitchems-state-dealt", {"last_capturer": 0}, "snitchems.capturer"),
        ("snitchems-state-over", {"last_capturer": None}, "snitchems.capturer"),
        ("snitchems-state-trailed", {"dealer": 0}, "snitchems.hand-sizes"),
        ("snitchems-state-trailed", {"tallies": {}}, "snitchems.tallies"),
        ("snitchems-state-trailed", {"tallies": {"sweep": [1]}}, "snitchems.tallies"),
        ("snitchems-state-trailed", {"trails": [trail(2, "QS")]}, "snitchems.trails"),
        ("snitchems-state-trailed", {"trails": [trail(1, "6H")]}, "snitchems.trails"),
        ("snitchems-state-trailed", {"trails": [trail(1, "QS", "QD")]}, "snitchems.trails"),
        ("snitchems-view-trailed", {"seat": None}, "hand: "),
        ("snitchems-view-trailed", {"hand": ["2C", "2D", "QS"]}, "repeated: QS"),
        ("snitchems-view-trailed", {"stock_size": 27}, "cards are hidden"),
        ("snitchems-view-trailed", {"hand_sizes": [4, 0, 3]}, "snitchems.hand-sizes"),
    ],
)
def test_an_impossible_state_or_view_is_refused(name, changes, cause):
    with pytest.raises(FormatError, match=cause):
        loads(edited(name, **changes), variants=[Sweep])


def test_a_refused_setup_is_a_setup_error_too():
    with pytest.raises(SetupError):
        loads(edited("snap-state-dealt", variants=[{"name": "slap"}, {"name": "animals"}]))


@pytest.mark.parametrize(
    "value",
    [DECK[0], {}, None, snap.Flip(None), snap.Call(0, 7), snap.Tied([1]), snitchems.Play(-1, "AS")],
    ids=repr,
)
def test_what_could_not_be_read_back_is_not_written(value):
    with pytest.raises(FormatError):
        dumps(value)
