import math
import pickle
import sys
import tomllib
from itertools import islice
from pathlib import Path

import attrs
import pytest
from house_rules.sweep import Sweep
from hypothesis import example, given
from hypothesis import strategies as st

from cardrules import DECK, FormatError, IllegalAction, SetupError, records, snap, snitchems
from cardrules.records import Record
from tests.core.shorthand import random_steps, spell

GAMES = Path(__file__).with_name("games")
CLEAN = f'''# A game.
game = "snitchems"
names = ["Zoë", "Ben"]
variants = ["free-trail"]
deck = """
{spell(DECK)}
"""
actions = ["1: AC takes 2H 2S 3C", "0: 2C trails"]
'''
RECORD = Record(
    "snitchems",
    names=["Zoë", "Ben"],
    variants=["free-trail"],
    deck=DECK,
    actions=[snitchems.Play(1, "AC", "2H 2S 3C"), snitchems.Play(0, "2C")],
)


def toml(**keys):
    keys = {"game": '"snap"', "seed": 7, "actions": []} | keys
    return "\n".join(f"{key} = {value}" for key, value in keys.items() if value is not None)


def test_the_defaults_are_those_of_new():
    assert records.replay(records.loads(toml())) == snap.new(seed=7)
    assert records.replay(records.loads(toml(seed='"7"', format=1))) == snap.new(seed=7)
    assert records.replay(RECORD, 0) == snitchems.new(deck=DECK, variants=["free-trail"])


def test_a_record_is_a_frozen_value():
    assert {RECORD, records.loads(CLEAN), pickle.loads(pickle.dumps(RECORD))} == {RECORD}
    with pytest.raises(AttributeError):
        RECORD.game = "snap"


def test_a_variant_is_a_name_or_a_table():
    text = toml(variants='["One Pile", {name = "tie", within_ms = 50}]')
    assert records.loads(text).variants == (snap.variants.OnePile(), snap.variants.Tie(50))
    assert records.loads(text.replace("50", "50.0")) == records.loads(text)
    text = toml() + '\n[[variants]]\nname = "tie"\nwithin_ms = 50'
    assert records.loads(text).variants == (snap.variants.Tie(50),)


SAVED_OTHERWISE = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-16 without a BOM": CLEAN.encode("utf-16-le"),
    "CR": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "a fence": f"\n```toml\n{CLEAN}```\n\n".encode(),
    "a fence of tildes": f"~~~\n{CLEAN}~~~".replace("\n", "\r\n").encode("utf-8-sig"),
    "a deck in curly quotes": CLEAN.replace('"""', "“““", 1).replace('"""', "”””").encode(),
    "German quotes": CLEAN.replace('"Zoë"', "„Zoë“").encode(),
    "full-width signs": CLEAN.replace("names =", "ｎａｍｅｓ＝").replace("AC", "ＡＣ").encode(),
    "a full-width game": CLEAN.replace("snitchems", "ｓｎｉｔｃｈｅｍｓ.").encode(),
    "names for seats": CLEAN.replace("1:", "ben :").replace("0:", "ZOE\u0308:").encode(),
    "Seat 1": CLEAN.replace("1:", "Seat 1:").encode(),
    "numbers as text": f'format = "1"\nplayers = "２"\n{CLEAN}'.encode(),
    "numbers with a point": f"format = 1.0\nplayers = 2.0\n{CLEAN}".encode(),
    "lower case": CLEAN.lower().replace("zoë", "Zoë").replace("ben", "Ben").encode(),
    "suit symbols": CLEAN.translate(str.maketrans("CDHS", "♣♦♥♠")).encode(),
    "emoji suits": CLEAN.replace("H", "♥\ufe0f").encode(),
    "an apostrophe in the game": CLEAN.replace("snitchems", "Snitch’ems").encode(),
    "typographic quotes": CLEAN.replace('"Zoë", "Ben"', "“Zoë”, ‘Ben’").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
}


@pytest.mark.parametrize("data", SAVED_OTHERWISE.values(), ids=SAVED_OTHERWISE)
def test_a_record_saved_otherwise_reads_like_a_clean_one(tmp_path, data):
    (path := tmp_path / "game.toml").write_bytes(data)
    assert records.read(path) == records.loads(data) == RECORD


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "cp1252"), ("Вера", "cp1251"), ("花子", "shift_jis")]
)
def test_a_legacy_encoding_is_named_or_else_refused(tmp_path, name, encoding):
    data = toml(names=f'["{name}", "Ben"]').encode(encoding)
    (path := tmp_path / "old.toml").write_bytes(data)
    assert records.read(path, encoding=encoding).names[0] == name
    assert records.loads(data, encoding=encoding).names[0] == name
    with pytest.raises(FormatError, match=r"old\.toml: byte .*save it as UTF-8.*--encoding"):
        records.read(path)


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        *((name, "unknown encoding") for name in ("cp125", "hex", "", "\0", 7)),
        *((name, "byte 41: not text in") for name in ("utf-8", "ascii")),
    ],
)
def test_an_encoding_that_does_not_fit_is_refused(encoding, cause):
    with pytest.raises(FormatError, match=cause):
        records.loads(CLEAN.encode("cp1252"), encoding=encoding)


@pytest.mark.parametrize(
    ("names", "quote"),
    [
        ('“Zoë", "Ben"', "“"),
        ('"Zoë”, "Ben"', "”"),
        ('“Zoë", "Ben”', "“"),
        ('"Zoë", "Ben”', "”"),
        ("‘Zoë', 'Ben'", "‘"),
        ("'Zoë', 'Ben’", "’"),
    ],
)
def test_a_quote_without_its_partner_is_named_with_its_line(names, quote):
    with pytest.raises(FormatError, match=f"^line 3: the curly quote {quote} has no partner"):
        records.loads(CLEAN.replace('"Zoë", "Ben"', names))


@pytest.mark.parametrize(("mended", "line"), [('deck = """', 5), ('"""\nactions', 7)])
def test_so_is_one_round_a_deck(mended, line):
    with pytest.raises(FormatError, match=f"^line {line}: the curly quote ” has no partner"):
        records.loads(CLEAN.replace(mended, mended.replace('"', "”")))


def test_curly_quotes_that_belong_to_a_name_are_not_blamed():
    with pytest.raises(FormatError, match=r"^not TOML: .*line 3"):
        records.loads(CLEAN.replace('"Zoë", "Ben"', '"“Ace” O’Neil" "Jones’" # ”'))
    with pytest.raises(FormatError, match="cut off"):
        records.loads(CLEAN.replace("Zoë", "12” Zoë")[:-12])


@given(st.lists(st.text("“”„‘’＂', ，a#=]\xa0", max_size=8), min_size=3, max_size=3))
@example(["Anna “Ace”, “Q” Smith", "Ben", "“a”, “b”"])
@example(["Anna”, “Ben", "Cy", "”"])
def test_valid_toml_means_what_tomllib_says(texts):
    first, second, tag = texts
    text = toml(names=f'["{first}", "{second}"]') + f'\n[tags]\nevent = "{tag}"'
    assert tomllib.loads(text)["names"] == [first, second]
    for typed in (text, f"```\n{text}\n```", text.replace('"snap"', "“snap”")):
        record = records.loads(typed)
        assert (record.names, record.tags) == ((first, second), {"event": tag})


def test_names_give_the_number_of_players_and_stand_for_seats():
    names = ["Ann", "Mary Ann", "Tiernan"]
    actions = ["Mary Ann: flips", "Tiernan: snap", "tie Ann: snap, mary  ann: snap"]
    record = records.loads(toml(names=names, dealer='"Tiernan"', actions=actions))
    assert (record.players, record.dealer) == (3, 2)
    assert list(map(str, record.actions)) == ["1: flip", "2: snap", "tie 0: snap, 1: snap"]


def test_a_number_is_always_a_seat_and_a_shared_name_never():
    names = ["1", "Anna", "Anna", "Seat 1"]
    record = Record("snap", seed=7, names=names, dealer="1", actions=["1: flip", "Seat 1: flip"])
    assert (record.dealer, record.actions) == (1, (snap.Flip(1), snap.Flip(3)))
    with pytest.raises(FormatError, match="action 1: 'Anna' is the name of seats 1 and 2"):
        attrs.evolve(record, actions=["Anna: flip"])


@pytest.mark.parametrize(
    "seed", [2**53 - 1, 2**53, -(2**53), 2**64, -(10**999)], ids=lambda seed: str(seed)[:20]
)
def test_a_seed_that_a_reader_might_round_is_written_as_text(seed):
    record = Record("snap", seed=seed)
    text = records.dumps(record)
    assert tomllib.loads(text)["seed"] == (seed if abs(seed) < 2**53 else str(seed))
    assert {record, records.loads(text), records.loads(toml(seed=seed))} == {record}
    assert records.replay(records.loads(text)) == snap.new(seed=record.seed)
    assert record != Record("snap", seed=seed + 1)


@attrs.frozen
class Sized(snap.Variant):
    name = "sized"
    größe: object = 0


@pytest.mark.parametrize("value", [1, 2**63 - 1, 0.5, 1e300, math.inf, ("é", (True,))])
def test_an_option_reads_back_whatever_its_name(value):
    record = Record("snap", seed=7, variants=[Sized(value)])
    assert records.loads(records.dumps(record), variants=[Sized]) == record


@pytest.mark.parametrize("value", [(math.nan,), 2**63, "\ud800", None], ids=ascii)
def test_an_option_that_would_not_read_back_is_not_written(value):
    with pytest.raises(FormatError, match="cannot"):
        records.dumps(Record("snap", seed=7, variants=[Sized(value)]))


@pytest.mark.parametrize("points", [1.5, "1"])
def test_nor_is_one_that_is_not_of_its_declared_type(points):
    variant = Sweep(points=points)
    with pytest.raises(FormatError, match="points must be of type int"):
        records.dumps(Record("snitchems", seed=7, variants=[variant]))


@pytest.mark.parametrize("seed", ["“Ace” #1", "“a”, b", "“a”, “b” and c", "Jo’, 2"])
def test_curly_quotes_within_a_typed_text_stay(seed):
    assert records.loads(toml(seed=f'"{seed}"')).seed == seed


def test_tags_are_kept_in_order():
    tags = {"place": "Bath", "größe": 'a "b"\n', "": "", "a.b": "c", "seed": "x"}
    record = attrs.evolve(RECORD, tags=tags)
    copy = records.loads(records.dumps(record))
    assert list(copy.tags.items()) == list(tags.items())
    assert {record, copy, pickle.loads(pickle.dumps(record))} == {record} != {RECORD}
    assert attrs.evolve(record, actions=()).tags == tags
    assert records.dumps(record).startswith(records.dumps(RECORD))
    with pytest.raises(TypeError):
        record.tags["place"] = "York"


def test_a_date_or_a_number_in_a_tag_needs_no_quotes():
    record = records.loads(f"{CLEAN}[tags]\ndate = 1797-12-01\nround = 3")
    assert record.tags == {"date": "1797-12-01", "round": "3"}


@pytest.mark.parametrize("typed", ["1.5", "1.10", "true", "false", "-2", "1e3", "19:30:00"])
def test_an_unquoted_tag_stays_as_it_was_typed(typed):
    assert records.loads(f"players = 2.0\n{CLEAN}[tags]\nround = {typed}").tags == {"round": typed}


def test_resignations_have_a_key_of_their_own():
    tags = {f"tag {number}": "" for number in range(100)}
    record = Record("snap", seed=7, names=["A", "B", "C"], tags=tags, resigned=["C", 0])
    assert tomllib.loads(records.dumps(record))["resigned"] == [2, 0]
    assert records.loads(records.dumps(record)) == record != attrs.evolve(record, resigned=[0, 2])
    assert records.loads(toml(names=["A", "B", "C"], resigned=["c", 1.0])).resigned == (2, 1)


@pytest.mark.parametrize(
    ("tag", "seats"), [('"2, 0"', (2, 0)), ('"B,B"', (1,)), ("1", (1,)), ('"never"', ()), ("9", ())]
)
def test_the_tag_of_release_0_2_becomes_the_key(tag, seats):
    record = records.loads(toml(names=["A", "B", "C"]) + f"\n[tags]\nresigned = {tag}")
    assert (record.resigned, "resigned" in record.tags) == (seats, not seats)


def test_a_new_tag_of_that_name_is_only_a_tag():
    record = Record("snap", seed=7, tags={"resigned": "1"})
    assert (record.resigned, records.loads(records.dumps(record))) == ((), record)


def test_a_record_that_is_too_large_to_read_is_not_written(monkeypatch):
    record = Record("snap", seed=7, names=["Зоя" * 9, "Ben"], actions=["0: flip"] * 90)
    size = len(records.dumps(record).encode())
    monkeypatch.setattr("cardrules._wire.toml.MAX_RECORD", size)
    assert records.loads(records.dumps(record).encode()) == record
    monkeypatch.setattr("cardrules._wire.toml.MAX_RECORD", size - 1)
    with pytest.raises(FormatError, match="larger than the limit"):
        records.dumps(record)


@pytest.mark.parametrize(
    "name",
    [
        "O’Neil",
        "a”, “b",
        "”#",
        "“Ace” Ann",
        'a"b\\c',
        "'''",
        "x\ny\r",
        "\x1b[2J\x00\x7f",
        "\ufeff\xa0",
        "#[" * 99,
    ],
    ids=ascii,
)
def test_any_name_stays_text(name):
    record = Record("snap", seed=name, names=[name, "👩\u200d🚀"])
    text = records.dumps(record)
    assert records.loads(text) == records.loads(text.encode()) == record
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.toml")), ids=lambda path: path.stem)
def test_what_is_written_reads_back(path, tmp_path):
    record = records.read(path)
    records.write(record, tmp_path / path.name)
    assert records.read(tmp_path / path.name) == record


def test_a_rule_class_that_is_not_installed_must_be_handed_over():
    record = Record("snitchems", seed=7, variants=[Sweep(points=3)])
    assert records.loads(records.dumps(record), variants=[Sweep]) == record


BAD = {
    "empty": ("", "empty"),
    "only a BOM": (b"\xef\xbb\xbf", "empty"),
    "only a comment": ("# soon", "'game' is missing"),
    "cut off": (CLEAN[:-12], "cut off"),
    "cut off in a letter": (CLEAN.encode()[: CLEAN.index("ë") + 1], "byte 41"),
    "cut off in UTF-16": (CLEAN.encode("utf-16")[:-1], "UTF-16"),
    "not TOML": (toml(players="two"), "line 4"),
    "a comma": (toml(game='"snap",'), "line 1.*; leave out the last ','$"),
    "an error within a fence": (f"```\n{toml(players='two')}\n```", "line 5"),
    "JSON": ('{"game": "snap"}', "^not a game record"),
    "a picture": (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x81", "not text in UTF-8"),
    "a photograph": (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01", "not text in UTF-8"),
    "a drawing": ('<svg xmlns="http://www.w3.org/2000/svg"/>', "^not a game record"),
    "a stray byte in a comment": (b"# caf\xe9\n" + CLEAN.encode(), "byte 5: .*save it as UTF-8"),
    "resignations below the tags": (f"{CLEAN}[tags]\nresigned = [1]", "resigned is no tag"),
    "Shift JIS": (toml(names=["、", "B"]).encode("shift_jis"), "name its encoding"),
    "a stranger": (toml(names=["A", "B"], actions=["C: flip"]), "action 1: 'C' is no seat's"),
    "no names": (toml(actions=["Anna: flip"]), "the players have no names"),
    "a bad action by name": (toml(names=["A", "B"], actions=["B: flop"]), "in 'B: flop'"),
    "a key below the tags": (f"{CLEAN}[tags]\ndealer = 1", "dealer is no tag: move it above"),
    "no text": (None, "read from text"),
    "a key twice": (toml() + "\nseed = 8", "not TOML"),
    "format 99": (toml(format=99, colour=1), "reads format 1, not 99"),
    "a misspelt key": (toml(plyers=2), "unknown key 'plyers'. Did you mean 'players'"),
    "no actions": (toml(actions=None), "'actions' is missing"),
    "actions in one text": (toml(actions='"0: flip"'), "actions: expected a list"),
    "a bad action": (toml(actions=["0: flip", "1: flop"]), "action 2: '1: flop'"),
    "no action": (toml(actions=[7]), "action 1: 7"),
    "the other game's action": (toml(actions=["0: KD trails"]), "action 1: .*not a Snap action"),
    "variants in one text": (toml(variants='"tie"'), "variants: expected a list"),
    "large": (" " * 10_000_001, "limit of 10,000,000"),
    "deep lists": (toml(names="[" * 100_000), "line 4: .*limit of 16"),
    "deep tables": (toml(names="{a = " * 100_000), "limit of 16"),
    "deep keys": ("a" + ".a" * 100_000 + " = 1", "limit"),
    "deep keys like numbers": ("1" + ".1" * 100_000 + " = 1", "limit"),
    "many digits": (toml(seed="9" * 100_000), "too many digits"),
    "a deep header": ("[" + "a." * 990 + "a]\nkey = 1", "limit"),
    "many apostrophes": ("’a" * 200_000, "no partner"),
    "many quotes": ("é" + '"\\' * 50_000 + "“" * 50_000, "no partner"),
    "many open quotes": ("‘a" * 200_000 + "\n" + "“““a" * 99_000, "not a game record"),
}
REFUSED = {
    "a misspelt game": (toml(game='"snapp"'), "Did you mean 'snap'"),
    "7 players": (toml(players=7), "2 to 6 players, not 7"),
    "dealer = true": (toml(dealer="true"), "dealer must be a seat from 0 to 1, not True"),
    "half a player": (toml(players=2.5), "players, not 2.5"),
    "a stranger deals": (toml(names=["A", "B"], dealer='"C"'), r"dealer: 'C' .*\['A', 'B'\]"),
    "a rounded seed": (toml(seed="1e20"), "a seed is"),
    "a list of tags": (toml(tags=["a"]), "tags must be a table"),
    "a list in a tag": (toml(tags="{a = []}"), "the tag 'a' is a text"),
    "no cards": (toml(seed=None), "exactly one of seed and deck"),
    "seed and deck": (toml(deck=f'"{spell(DECK)}"'), "exactly one of seed and deck"),
    "a date for a seed": (toml(seed="1797-12-01"), "a seed is"),
    "a repeated card": (CLEAN.replace("KS", "KH"), "repeated: KH; missing: KS"),
    "a missing card": (CLEAN.replace(" KS", ""), "51 cards.*missing: KS"),
    "a huge number in a list": (toml(seed=f"[0x{'f' * 5_000}]"), "a seed is"),
    "a table of cards": (toml(seed=None, deck="{AC = 1, AD = 1}"), "deck: expected cards"),
    "no card": (CLEAN.replace("KS", "KX"), "deck: card 52, 'KX'"),
    "a misspelt variant": (toml(variants=["animal"]), "Did you mean 'animals'"),
    "a variant that is not installed": (toml(variants=["mine"]), r"variants=\["),
    "a stranger resigns": (toml(resigned=[2]), "each who resigned must be a seat from 0 to 1"),
    "resigning twice": (toml(resigned=[1, 1]), "a seat resigns once"),
    "luck that the game has not": (toml(luck='"a"'), "snap has no luck"),
    "a misspelt option": (toml(variants='[{name = "tie", ms = 5}]'), "unknown option 'ms'"),
    "a conflict": (toml(variants=["slap", "grab"]), "'slap' and 'grab' conflict"),
    "too few names": (toml(names=["Anna"]), "names needs one entry for each of 2"),
    "a number for a name": (toml(names=[1, 2]), "a name is a text"),
    "a table of names": (toml(names="{a = 1, b = 2}"), "names must be a list"),
    "a long name": (toml(names=["x" * 201, "Ben"]), "up to 200"),
}


@pytest.mark.parametrize(("text", "cause"), (BAD | REFUSED).values(), ids=BAD | REFUSED)
def test_a_bad_record_is_refused_with_the_place_and_the_cause(text, cause):
    with pytest.raises(FormatError, match=cause) as raised:
        records.loads(text)
    assert isinstance(raised.value, SetupError) == ((text, cause) in REFUSED.values())


def test_an_error_in_a_file_names_the_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text(toml(players=7))
    with pytest.raises(SetupError, match=r"mine\.toml: Snap is for"):
        records.read(path)


@pytest.mark.parametrize(
    "action", [snitchems.Play(0, "AS"), snap.Flip(-1), snap.Call(0, "r2d2"), snap.Tied([]), None]
)
def test_an_action_that_could_not_be_read_back_is_not_recorded(action):
    with pytest.raises(FormatError, match="action 2"):
        Record("snap", seed=7, actions=[snap.Flip(0), action])


@pytest.mark.parametrize("game", [snap, snitchems])
def test_replay_gives_the_state_after_that_many_actions(game):
    steps = list(random_steps(game.new(players=3, seed=7), seed=0, limit=20))
    record = Record(game.NAME, players=3, seed=7, actions=(action for _, action, _ in steps))
    assert [records.replay(record, upto) for upto in range(20)] == [step[0] for step in steps]
    assert records.replay(record) == records.replay(record, upto=20) == steps[-1][2]
    assert list(record.positions()) == [steps[0][0], *(step[2] for step in steps)]
    for upto in (-1, 21, True, "1"):
        with pytest.raises(SetupError, match="upto must be from 0 to 20"):
            records.replay(record, upto)


def test_an_illegal_action_is_named_by_its_number_and_rule():
    record = Record("snap", seed=7, dealer=0, actions=["1: flip", "0: flip", "0: flip"])
    assert records.replay(record, 2).turn == 1
    assert [state.turn for state in islice(record.positions(), 3)] == [1, 0, 1]
    with pytest.raises(IllegalAction, match=r"action 3 \(0: flip\)") as raised:
        records.replay(record)
    assert raised.value.rule == "snap.turn"


FLIPS = ["1: flip", "0: flip"]  # the sorted deck matches so often that these never end the game


def test_a_record_of_100_000_actions():
    record = records.loads(toml(seed=None, deck=f'"{spell(DECK)}"', actions=FLIPS * 50_000))
    state = records.replay(record)
    assert len(record.actions) == 100_000
    assert state == records.replay(record, 100_000 % 52)
    assert len(pickle.dumps(state)) < 2_000


def test_the_work_grows_in_step_with_the_record():
    """Calls are counted, since a clock would depend on the machine."""

    def calls(rounds):
        record, count = Record("snap", deck=DECK, actions=FLIPS * 26 * rounds), 0

        def tally(*event):
            nonlocal count
            count += 1

        sys.setprofile(tally)
        try:
            records.replay(records.loads(records.dumps(record)))
        finally:
            sys.setprofile(None)
        return count

    assert calls(20) <= 10 * calls(2)
