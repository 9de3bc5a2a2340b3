"""Pictures: what they show, what they hide, and that they are safe to inline."""

import random
import re
from xml.etree import ElementTree

import attrs
import pytest
from house_rules.irish import Irish
from house_rules.two_decks import TwoDecks
from more_games import ratscrew, scopa

from cardrules import DECK, SetupError, Zone, kit, narration, snap, snitchems, svg
from cardrules._core import registry as games
from tests.plugins.strangers import guessing

NS = "{http://www.w3.org/2000/svg}"
PUZZLE = snitchems.position(hands=["AS KD 10C", "6H QS 3D"], table="7H 8D", turn=0)
SETUPS = [
    *((snitchems, players, []) for players in (2, 3, 4)),
    (snitchems, 2, ["any-pairs", "groups", "free-trail"]),
    *((snap, players, []) for players in (2, 6)),
    (snap, 3, ["one-pile", "owners"]),
    (snap, 4, ["slap", "tie"]),
    (snap, 5, ["animals", "grab"]),
    (snap, 8, [TwoDecks()]),
    (snap, 3, [Irish()]),
    (scopa.GAME, 4, []),
    (ratscrew.GAME, 5, []),
]


@attrs.frozen
class Couples(snap.Variant):
    name = "couples"

    def replace(self, hooks):
        return attrs.evolve(hooks, sides=lambda players: ((0, 2), (1, 3)))


@pytest.fixture(autouse=True)
def _with_the_example_games(monkeypatch):
    for game in (scopa, ratscrew):
        monkeypatch.setitem(games._loaded, game.DEFINITION.name, game.DEFINITION)


def stages(game, players, variants):
    rng = random.Random(players)
    states = [state := game.new(players=players, variants=variants, seed=players)]
    while game.outcome(state) is None and len(states) < 400:
        states.append(state := game.apply(state, rng.choice(game.legal_actions(state))))
    for state in [*states[:: len(states) // 5 + 1], states[-1]]:
        yield game.view(state, rng.choice([None, *range(players)]))


def parsed(view, **options):
    return ElementTree.fromstring(svg.draw(view, **options))


def faces(picture):
    return [title.text for title in picture.iter(f"{NS}title")]


def texts(picture):
    return [text.text for text in picture.iter(f"{NS}text")]


def boxes(element, x=0.0, y=0.0):
    """Every rectangle as (its group, left, top, right, bottom), in the picture's coordinates."""
    if moved := re.fullmatch(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
        x, y = x + float(moved[1]), y + float(moved[2])
    for child in element:
        if child.tag == f"{NS}rect":
            left, top = x + float(child.get("x", 0)), y + float(child.get("y", 0))
            right, bottom = left + float(child.get("width")), top + float(child.get("height"))
            yield element, left, top, right, bottom
        yield from boxes(child, x, y)


def assert_inside(picture):
    width, height = float(picture.get("width")), float(picture.get("height"))
    for _, left, top, right, bottom in boxes(picture):
        assert 0 <= left < right <= width and 0 <= top < bottom <= height


def test_a_seat_sees_its_hand_and_the_table():
    picture = parsed(snitchems.view(PUZZLE, 0), names=["Anna", "Ben"])
    assert faces(picture) == [
        "7 of hearts",
        "8 of diamonds",
        "ace of spades",
        "10 of clubs",
        "king of diamonds",
    ]
    assert picture.get("role") == "img"
    assert picture.find(f"{NS}desc").text == picture.get("aria-label")
    assert picture.get("aria-label") == (
        "Snitch'ems. Stock: 42 cards. Table: 7 of hearts, 8 of diamonds. "
        "Anna (to play). Hand: ace of spades, 10 of clubs, king of diamonds. Captured: no cards. "
        "Ben (dealer). Hand: 3 cards. Captured: 2 cards."
    )


def test_snap_shows_the_top_of_each_pile_and_pool():
    state = snap.position(
        stocks=[None, "2C", ""], piles=["7H 3S", "7C", ""], pools=["4S 5S"], variants=["animals"]
    )
    picture = parsed(snap.view(state, None))
    assert faces(picture) == ["7 of hearts", "7 of clubs", "4 of spades"]
    assert {"dealer, cat", "dog, to flip", "cow, out", "pile: 2", "pool: 2"} <= set(texts(picture))


def test_the_shared_pile_is_spread_so_that_a_match_shows():
    state = snap.position(shared="7H 7C 2S 9D", variants=["slap"])
    picture = parsed(snap.view(state, 0))
    assert faces(picture) == ["2 of spades", "7 of clubs", "7 of hearts"]
    assert "shared pile: 4" in texts(picture)


def test_only_cards_that_show_are_ringed():
    view = snitchems.view(PUZZLE, 0)
    picture = parsed(view, highlight=["AS", "7H", "QS"])
    ringed = [face for face in faces(picture) if face.endswith("(ringed)")]
    assert ringed == ["7 of hearts (ringed)", "ace of spades (ringed)"]
    assert len(list(boxes(picture))) == len(list(boxes(parsed(view)))) + 2


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_every_stage_of_a_game_is_drawn_from_the_view_alone(game, players, variants):
    for view in stages(game, players, variants):
        assert svg.draw(view) == svg.draw(game.view(game.sample_state(view, seed=1), view.seat))
        picture = parsed(view)
        assert_inside(picture)
        if game is snitchems:
            assert len(faces(picture)) == len(view.table) + len(view.hand)
        elif game is scopa.GAME:
            assert len(faces(picture)) == len(view.table) + len(
                () if view.seat is None else view.hands[view.seat]
            )
        elif game is ratscrew.GAME:
            assert len(faces(picture)) == len(view.pile[:3])
        else:
            tops = sum(map(bool, view.piles)) + len(view.pools) + len(view.shared[:3])
            assert len(faces(picture)) == tops


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_other_templates_leave_no_english(game, players, variants):
    def translated(template):
        return "ж" + "".join(re.findall(r"\{\w+(?::(?:[nN]ame|cards|and|or))?\}", template))

    templates = {id: translated(text) for id, text in narration.english(game, variants).items()}
    for view in stages(game, players, variants):
        picture = parsed(view, highlight=DECK[::2], templates=templates)
        shown = " ".join([*picture.itertext(), picture.get("aria-label")])
        assert set(re.findall("[A-Za-z]+", shown)) <= {*"AJQK", *getattr(view, "words", ())}


def test_status_lines_and_running_scores_are_drawn_and_said():
    counted = snap.view(snap.position(shared="9D 2S 7C", variants=[Irish()]), None)
    scored = scopa.GAME.view(scopa.GAME.new(seed=1), 0)
    for view, line in [(counted, "Spoken: 3."), (scored, "Scores: anna has 0, Ben has 0.")]:
        picture = parsed(view, names=["anna", "Ben"])
        assert texts(picture)[-1] == line and picture.get("aria-label").endswith(line)
        assert " anna" in picture.get("aria-label")


def test_partners_win_and_do_not_draw():
    state = snap.position(stocks=[None, "", "", ""], variants=[Couples()])
    shown = texts(parsed(snap.view(state, None), names=list("ABCD")))
    assert "A and C win together." in shown
    assert [text.rpartition(" ")[2] for text in shown].count("wins") == 2


def test_any_kinds_of_zone_are_drawn(monkeypatch):
    kinds = (
        kit.ZoneKind("blind", spread=True, seen_by="nobody"),
        kit.ZoneKind("runs", per="row", showing=52),
        kit.ZoneKind("laid_out", per="seat", spread=True),
    )
    zones = {
        Zone("laid_out", 1): DECK[:26],
        Zone("runs", 1): DECK[26:46],
        Zone("runs", 0): DECK[-1:] * 2,
        Zone("blind"): 400,
    }
    layout = kit.Layout(zones, sides=((0, 2), (1,)))
    odd = attrs.evolve(scopa.DEFINITION, title="{Odd}", zones=kinds, layout=lambda view: layout)
    monkeypatch.setitem(games._loaded, "scopa", odd)
    picture = parsed(scopa.GAME.view(scopa.GAME.new(players=3, seed=1), 0))
    assert_inside(picture)
    assert float(picture.get("width")) < 660 and len(faces(picture)) == 48
    assert {"blind: 400", "runs: 20", "laid out: 26"} <= set(texts(picture))
    said = picture.get("aria-label")
    assert said.startswith("{Odd}. Blind: 400 cards. Runs: 2 cards, showing king of spades, king")
    assert said.endswith("Seat 0 and seat 2 play together.")


@pytest.mark.parametrize(
    ("view", "count"),
    [
        (snitchems.view(snitchems.position(hands=["AS", "AD"], table=DECK[12::2]), None), 20),
        (snap.view(snap.position(pools=[[card] for card in DECK[:48]]), None), 48),
    ],
)
def test_a_crowded_table_wraps_and_no_card_covers_another(view, count):
    picture = parsed(view)
    assert_inside(picture)
    assert float(picture.get("width")) < 640
    cards = [box for group, *box in boxes(picture) if group.find(f"{NS}title") is not None]
    assert len(cards) == count
    for place, (left, top, right, bottom) in enumerate(cards):
        for other in cards[:place]:
            assert right <= other[0] or other[2] <= left or bottom <= other[1] or other[3] <= top


@pytest.mark.parametrize("name", ['"><script>', "</text><a>", "&amp;", "a\0\n\x1b\ud800\uffff"])
@pytest.mark.parametrize("game", [snap, snitchems])
def test_names_stay_text(game, name):
    view = game.view(game.new(seed=1), 0)
    picture, plain = parsed(view, names=[name]), parsed(view)
    shape = [(part.tag, sorted(part.attrib)) for part in picture.iter()]
    assert shape == [(part.tag, sorted(part.attrib)) for part in plain.iter()]
    assert "".join(sign if sign.isprintable() else "\ufffd" for sign in name) in texts(picture)


def test_a_long_name_is_cut_on_its_plate_and_whole_in_the_description():
    name = "Wilhelmina " * 10
    picture = parsed(snitchems.view(PUZZLE, 1), names=[name])
    plate = texts(picture)[0]
    assert plate.endswith("…") and name.startswith(plate[:-1]) and 10 < len(plate) < 25
    assert name in picture.get("aria-label")


def test_pictures_can_share_a_page():
    picture = parsed(snitchems.view(PUZZLE, 0), highlight="AS")
    tags = {part.tag.removeprefix(NS) for part in picture.iter()}
    assert tags == {"svg", "desc", "title", "g", "rect", "path", "text"}
    assert not any({"id", "class", "href"} & set(part.attrib) for part in picture.iter())


def test_a_state_or_bad_names_are_refused():
    with pytest.raises(SetupError, match="expected a view, not a State"):
        svg.draw(PUZZLE)
    for names in ("Anna", [1, 2]):
        with pytest.raises(SetupError, match="names must be a list of texts"):
            svg.draw(snitchems.view(PUZZLE, 0), names=names)


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_any_view_prints_and_shows_in_a_notebook_and_no_state_does(game, players, variants):
    state = game.new(players=players, variants=variants, seed=1)
    view = game.view(state, 0)
    assert view._repr_svg_() == svg.draw(view)
    assert str(view) == svg.as_text(view) and str(view).count("\nSeat ") == players
    assert str(state) == repr(state) and getattr(state, "_repr_svg_", lambda: None)() is None


def test_a_state_that_inherits_from_its_view_gets_no_picture(monkeypatch):
    class View(guessing.View):
        pass

    class State(View):
        pass

    defined = attrs.evolve(guessing.DEFINITION, view=View, state=State)
    monkeypatch.setitem(games._loaded, defined.name, defined)
    seen = defined.game.view(defined.game.new(seed=1), 0)
    view, state = (kind(**attrs.asdict(seen, recurse=False)) for kind in (View, State))
    assert view._repr_svg_().startswith("<svg") and "Stock: 51 cards." in str(view)
    assert state._repr_svg_() is None and str(state) == repr(state)


def test_a_partly_known_zone_shows_the_known_cards_and_backs_for_the_rest(monkeypatch):
    zones = {Zone("hands", 1): (None, DECK[0], None), Zone("stock"): (None, DECK[1])}
    kinds = (kit.ZoneKind("hands", per="seat", spread=True), kit.ZoneKind("stock", showing=2))
    odd = attrs.evolve(scopa.DEFINITION, zones=kinds, layout=lambda view: kit.Layout(zones))
    monkeypatch.setitem(games._loaded, "scopa", odd)
    view = scopa.GAME.view(scopa.GAME.new(seed=1), 0)
    assert faces(parsed(view)) == ["ace of clubs", "ace of diamonds"]
    assert svg.draw(view).count("evenodd") == 3
    assert "3 cards, among them AC." in str(view) and "2 cards, among them AD." in str(view)


def test_a_known_card_under_a_face_down_stack_peeps_out(monkeypatch):
    layout = kit.Layout({Zone("stock"): (None, None, DECK[0])})
    odd = attrs.evolve(scopa.DEFINITION, layout=lambda view: layout)
    monkeypatch.setitem(games._loaded, "scopa", odd)
    view = scopa.GAME.view(scopa.GAME.new(seed=1), 0)
    assert faces(parsed(view)) == ["ace of clubs"]
    assert "Stock: 3 cards, with AC at the bottom." in str(view)
