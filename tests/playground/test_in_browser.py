"""The playground as a visitor meets it, in Chromium and once in Firefox.

It needs npm, pip, both browsers, Playwright and the docs extra. Every wait is for something on
the page, and no test races the clock, so a slow machine passes. Starting Python takes seconds, so
most tests share a desktop's tab or a phone's, and deal their own game in it.
"""

import json
import re
from itertools import product
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import attrs
import pytest

from cardrules import analysis, bots, find_game, narration, records, rule_ids, snap, snitchems
from docs.playground.bridge import links, setups
from tests.playground.browser import DESKTOP, LANDSCAPE, PORTRAIT, TOUCH, Visitor, chromium, expect
from tests.playground.client import NAMES
from tests.playground.firefox import firefox, until
from tests.released import games
from tests.released.store import load

pytestmark = pytest.mark.slow

GAMES = Path(__file__).parents[1] / "games"
CORNER = {"x": 8, "y": 20}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def desktop(browser, site):
    visitor = Visitor(browser.new_context(viewport=DESKTOP), site)
    visitor.arrive()
    return visitor


@pytest.fixture(scope="module")
def handset(browser, site):
    """Its owner has come by a friend's link, to a game of Snap."""
    visitor = Visitor(browser.new_context(**TOUCH, color_scheme="dark"), site)
    visitor.arrive(f"{site}playground.html{fragment(played('snap', 2, 5), [None, 'easy'])}")
    visitor.reach(5)
    return visitor


def in_use(visitor):
    visitor.page.emulate_media(reduced_motion="reduce")
    visitor.set_pace("brisk")
    yield visitor
    visitor.page.keyboard.press("Escape")
    assert_clean(visitor)


@pytest.fixture
def you(desktop):
    yield from in_use(desktop)


@pytest.fixture
def phone(handset):
    handset.page.set_viewport_size(PORTRAIT)
    yield from in_use(handset)


@pytest.fixture
def newcomer(browser, site):
    visitor = Visitor(browser.new_context(viewport=DESKTOP, reduced_motion="reduce"), site)
    yield visitor
    visitor.context.close()


def assert_clean(visitor):
    errors, visitor.errors = visitor.errors, []
    assert errors == []
    assert any(url.endswith(".wasm") for url in visitor.requests), "the worker's must be seen too"
    ours = visitor.site, f"blob:{visitor.site}", "data:"
    assert [url for url in visitor.requests if not url.startswith(ours)] == []


def played(game, players, steps, variants=()):
    lineup = bots.bot_names(game)[:1] * players
    names = NAMES[:players]
    return bots.play_game(game, lineup, seed=5, variants=variants, names=names, max_steps=steps)


def fragment(record, lineup, at=None):
    return f"#game={links.pack(setups.seated(record, lineup, at))}"


def follow(visitor, hash):
    """Go to a link without leaving the page, and wait until its game is laid out."""
    visitor.page.evaluate(
        """hash => new Promise(done => {
            addEventListener("hashchange", () => setTimeout(done), {once: true});
            history.replaceState(null, "", "#");
            location.hash = hash;
        })""",
        hash,
    )
    visitor.settle()


def at_a_match(visitor, variants=(), players=2, game="snap"):
    """Seed 19: Anna has flipped a queen, and so has Ben. Every seat is a person's."""
    setup = {"seed": "19", "variants": variants, "names": NAMES[:players]}
    follow(
        visitor,
        fragment(records.Record(game, actions=["0: flip", "1: flip"], **setup), [None] * players),
    )
    visitor.button("Play on").click()
    visitor.await_running()


def play_on(visitor, start, moves):
    """Play against one bot, from one count of moves to another."""
    for made in range(start, moves, 2):
        visitor.reach(made)
        visitor.play_a_card()
    visitor.reach(moves)


def position(visitor):
    seats = visitor.page.locator(".plate").all_text_contents()
    return visitor["place"].text_content(), visitor.cards(), seats


def assert_ends_as_its_record(visitor):
    expect(visitor.button("Next game")).to_be_visible()
    record = visitor.record()
    outcome = find_game(record.game).outcome(records.replay(record))
    expect(visitor["result"]).to_be_visible()
    lit = visitor.page.locator(".winner").evaluate_all("all => all.map(one => +one.dataset.seat)")
    assert tuple(sorted(lit)) == outcome.winners
    return record


# Games of turns


def test_a_whole_game_of_snitchems_and_the_next(you):
    you.deal("Snitch'ems", ["", "search"], 11)
    play_on(you, 0, 48)
    finished = assert_ends_as_its_record(you)
    assert you.page.evaluate("typeof loadPyodide") == "undefined"
    you.button("Next game").click()
    expect(you.page.locator("#near .dealer")).to_be_visible()

    you["earlier"].locator("summary").click()
    you.button("Snitch'ems: Anna, Ben; 48 moves").click()
    you.reach(48)
    assert you.record() == finished
    you["earlier"].locator("summary").click()


def test_captures_are_lit_and_a_refusal_links_to_its_rule(you):
    you.deal("Snitch'ems", ["", "greedy"], 11)
    assert you.cards(".lit") == ["AS", "7S"]
    you.card("7S").click()
    assert you.cards(".lit") == ["3S", "10H"]
    you.button("Play 7♠").click()
    expect(you["table"].locator("#notice")).to_contain_text("7♠ cannot be trailed")
    with you.page.expect_popup() as popup:
        you["table"].locator("#notice").get_by_role("link").click()
    expect(popup.value.locator(":target")).to_have_id("snitchems.must-capture")
    popup.value.close()
    you.reach(0)


def test_the_link_of_every_built_in_rule_leads_to_it(you, site):
    hrefs = you.page.evaluate(
        """async pairs => {
            const { ruleLink } = await import("./_static/playground/js/page.js");
            return pairs.map(pair => ruleLink(...pair).href);
        }""",
        [*map(list, product(rule_ids(), (None, "snitchems", "scopa")))],
    )
    for href in set(hrefs):
        page, _, anchor = href.partition("#")
        with build_opener(ProxyHandler({})).open(site + page) as rulebook:
            assert f'id="{anchor}"' in rulebook.read().decode()


def test_the_keyboard_plays_and_cards_fly_as_the_events_say(you):
    you.deal("Snitch'ems", ["", "greedy"], 11)
    you.page.emulate_media(reduced_motion="no-preference")
    flown = you["felt"].evaluate_handle("""felt => {
        const flown = [];
        const note = standIn => flown.push(standIn.firstChild.dataset.card);
        new MutationObserver(changes => changes.forEach(change => change.addedNodes.forEach(note)))
            .observe(felt, {childList: true});
        return flown;
    }""")
    for key in ("2", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter", "Shift+Tab", "Shift+Tab", " "):
        you.page.keyboard.press(key)
    you.button("7♠ takes 3♠ 10♥").press("Enter")
    you.reach(2)
    assert flown.json_value()[:4] == ["7S", "3S", "10H", "7S"]
    expect(you.page.locator(".flight")).to_have_count(0)
    expect(you.card("AS")).to_be_focused()
    you.button("Undo").press("Enter")
    you.reach(0, 2)
    assert " ".join(you.cards()) == "3S 6D 10H QD AS 7S 8S"


def test_a_whole_game_of_scopa_with_its_scores_and_its_rules(you):
    you.deal("Scopa", ["", "random"], 3)
    expect(you["offers"]).to_contain_text("Your turn")
    expect(you["status"]).to_contain_text("Scores: Anna has")
    you.page.keyboard.press("1")
    for card in you.page.locator(".spread .card").all():
        card.click()
    you["commit"].click()
    you["table"].get_by_role("link", name="Rules in play").click()
    expect(you["help"].get_by_text("primiera").first).to_be_visible()
    you["help-title"].click()
    you.page.keyboard.press("1")
    play_on(you, 0, 36)
    assert_ends_as_its_record(you)
    expect(you["result"]).to_contain_text("gets the point for")
    expect(you["result"]).to_contain_text("A primiera adds up")


def test_three_tricks_of_hearts(you):
    you.deal("Hearts", ["", *["random"] * 3], 3, ["one-deal"])
    for key in "123":
        you.page.keyboard.press(key)
    you["commit"].click()
    for left in range(13, 10, -1):
        expect(you["offers"]).to_contain_text("Your turn. Pick a card.")
        expect(you.page.locator(".own .hand .card")).to_have_count(left)
        you.page.locator(".hand .lit, .hand:not(:has(.lit)) button").last.click(position=CORNER)
        you["commit"].click()
        expect(you.page.locator(".own .hand .card")).to_have_count(left - 1)
    expect(you["log"]).to_contain_text("takes the trick")


def test_a_round_of_cheat(you):
    you.deal("Cheat", ["", "careful", "careful"], 3)
    you.page.keyboard.press("1")
    you.page.keyboard.press("2")
    you["commit"].click()
    expect(you.button("doubts")).to_be_visible()
    expect(you["log"]).to_contain_text("Anna lays 2 cards")


def test_a_hint_picks_its_cards_and_gives_the_reason(you):
    you.deal("Snitch'ems", ["", "greedy"], 11)
    you.button("Hint").click()
    hint = you["table"].locator("#notice")
    expect(hint).to_contain_text(re.compile(r"Hint: .♠ takes .*It gains"))
    you["commit"].click()
    you.reach(2)
    assert you.record().actions[0].taken
    expect(hint).to_be_empty()


def test_a_click_on_a_turning_point_goes_there_and_shows_the_better_play(you):
    record = bots.play_game("snitchems", ["random", "greedy"], seed=7, names=NAMES[:2])
    turn = analysis.review(record, iterations=1).turning_points[0]
    follow(you, fragment(record, ["random" if n == turn.action.seat else None for n in (0, 1)]))
    dot = you["chart"].locator("circle.pg-turning").first
    dot.evaluate("dot => dot.scrollIntoView({block: 'center', behavior: 'instant'})")
    expect(you["verdict"]).to_contain_text("With all cards open and perfect play")
    box = dot.bounding_box()
    you.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    you.reach(turn.number - 1, 48)
    expect(you["table"].locator("#notice")).to_contain_text(str(turn.number))
    better = {str(turn.better.card), *map(str, turn.better.taken)}
    assert set(you.cards("[aria-pressed=true]")) == better
    expect(dot).to_be_visible()


def test_partners_are_four_and_score_together(you):
    you.fill_form("Snitch'ems", ["", *["greedy"] * 3], 11, ["partners", "prial"])
    expect(you["count"].locator("option")).to_have_text(["4"])
    you["variants"].get_by_role("spinbutton", name="points").fill("50")
    you.submit()
    expect(you.page.locator("#near .role")).to_have_text("with Carla")
    expect(you["status"]).to_contain_text("Anna and Carla have")
    assert {"name": "prial", "points": 50} in [one.to_mapping() for one in you.record().variants]


def test_a_game_with_no_picking_and_no_race_has_plain_buttons(you):
    you.deal("Higher or Lower", ["", ""], 11)
    expect(you["commit"]).to_be_hidden()
    for made, guess in enumerate(["lower", "higher"], 1):
        you.button(guess).click()
        you.reach(made)
    assert [*map(str, you.record().actions)] == ["0: lower", "1: higher"]


def test_repeated_cards_are_picked_one_by_one(you):
    deck = "7H AS AS  7H AS 7H  KD AS 7H  KD KD KD"
    follow(you, fragment(records.Record("twins", deck=deck, dealer=1), [None, "random"]))
    you.page.locator('.hand [data-card="7H"]').last.click()
    assert you.cards(".spread .lit") == ["7H", "7H"]
    you.page.locator(".spread .lit").last.click()
    assert you.cards("[aria-pressed=true]") == ["7H", "7H"]
    expect(you["commit"]).to_have_text("Play 7♥ with 7♥")
    you.page.locator(".spread .lit").click()
    you.button("7♥ 7♥ 7♥").click()
    you.reach(2)
    assert you.cards(".hand [data-card]").count("7H") == 1


# Races


def test_a_whole_game_of_snap_at_one_keyboard(you):
    you.deal("Snap", ["", ""], 19, ["slap", "owners", "short-deck"])
    you["auto"].set_checked(False)
    you.page.keyboard.press("Space")
    you.await_running()
    state, actions = records.replay(setup := setup_of(you)), []
    while not snap.outcome(state) and len(actions) < 200:
        if snap.matches(state):
            key, action = "l", snap.Call(1, "snap")
        else:
            key, action = " m"[state.turn], snap.Flip(state.turn)
        actions.append(action)
        state = snap.apply(state, action)
        you.page.keyboard.press(key)
        you.reach(len(actions))
    assert assert_ends_as_its_record(you) == attrs.evolve(setup, actions=actions)


def own_entry(visitor):
    return json.loads(visitor.page.evaluate("sessionStorage['cardrules.playground']"))


def setup_of(visitor):
    return links.unpack(own_entry(visitor)["token"]).record


def test_each_person_has_a_flip_key_and_a_second_press_is_refused(you):
    you.deal("Snap", ["", ""], 19)
    you.start()
    you.page.keyboard.press("Space")
    you.reach(1)
    you.page.keyboard.press("Space")
    expect(you["table"].locator("#notice")).to_contain_text("It is Ben's turn to flip, not Anna's.")
    expect(you["table"].locator("#notice").get_by_role("link")).to_have_attribute(
        "href", "rules/snap.html#snap.turn"
    )
    you.reach(1)
    you.page.keyboard.press("m")
    you.reach(2)


def test_eight_people_each_have_keys_of_their_own(you):
    you.deal("Snap", [""] * 8, 21, ["two-decks", "grab"])
    keys = you["pads"].locator("kbd").all_text_contents()
    assert len(set(keys)) == len(keys) == you["pads"].locator("button").count() == 32
    you.start()
    for made in range(1, 10):
        you.page.keyboard.press(you.page.locator(".due .move").get_attribute("aria-keyshortcuts"))
        you.reach(made)


@pytest.mark.parametrize(
    ("flip", "call"),
    [(("ь", "KeyM"), ("ф", "KeyA")), (("M", "Semicolon"), ("a", "KeyQ"))],
    ids=["Russian", "French"],
)
def test_the_keys_work_in_another_layout(you, flip, call):
    you.deal("Snap", ["", ""], 19)
    you.start()
    keyboard = you.context.new_cdp_session(you.page)
    for made, (key, code) in enumerate([(" ", "Space"), flip, call], 1):
        for kind in ("keyDown", "keyUp"):
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})
        you.reach(made)
    expect(you["latest"]).to_contain_text('Anna calls "snap" and wins')


def test_space_plays_on_after_any_click_and_undo_can_be_redone(you):
    you.deal("Snap", ["", ""], 1)
    you.start()
    for made, key in enumerate([" ", "m"] * 2 if "Anna" in due(you) else ["m", " "] * 2, 1):
        you.page.keyboard.press(key)
        you.reach(made)
    for name, at in [("Undo", 3), ("Step back", 2), ("Share", 2), ("Redo", 3), ("Redo", 4)]:
        you.button(name).click()
        expect(you["paused"]).to_be_visible()
        you.reach(at, 4)
        you.page.keyboard.press("Space")
        you.await_running()
        you.reach(at, 4)


def due(visitor):
    return visitor.page.locator(".due").get_attribute("aria-label")


def test_space_still_presses_a_control_that_was_reached_by_tab(you):
    at_a_match(you)
    you.button("Undo").click()
    you.reach(1, 2)
    you.page.keyboard.press("Tab")
    you.page.keyboard.press("Space")
    you.reach(2)
    expect(you["paused"]).to_be_visible()


@pytest.mark.parametrize(
    ("variant", "players", "caller", "reason"),
    [
        ("slap", 2, 0, "Anna called with no hand on the pile"),
        ("grab", 2, 1, "Ben called without the object in hand"),
        ("owners", 3, 2, "Carla has no card in this match"),
    ],
)
def test_a_call_that_wins_nothing_says_why_and_links_to_the_rule(
    you, variant, players, caller, reason
):
    at_a_match(you, [variant], players)
    you.pad(caller, "snap").click()
    expect(you["table"].locator("#notice")).to_contain_text(reason)
    link = you["table"].locator("#notice a")
    expect(link).to_have_attribute("href", f"rules/snap.html#snap.{variant}")


def test_bots_flip_and_call_in_real_time_until_paused(you):
    you.deal("Snap", ["", "hard"], 19, ["animals", "grab", "tie"])
    you["auto"].check()
    you.start()
    expect(you["log"]).to_contain_text("Ben grabs the object and wins")
    you.page.keyboard.press("Escape")
    expect(you["paused"]).to_be_visible()
    you["auto"].uncheck()
    assert [one.name for one in you.record().variants] == ["animals", "grab", "owners", "tie"]


def test_irish_snap_shows_the_count_and_gives_the_pile_to_the_silent(you):
    you.deal("Snap", ["", ""], 19, ["irish"])
    expect(you["brief"]).to_contain_text("Count aloud")
    you.start()
    you.page.keyboard.press("Space")
    expect(you["status"]).to_have_text("Spoken: A.")
    you.page.keyboard.press("m")
    expect(you["latest"]).to_have_text("Anna is slowest, and picks up 2 cards.")


def test_ratscrew_is_slapped_on_the_pile(phone):
    record = records.Record("ratscrew", seed="19", actions=["0: flip", "1: flip"], names=NAMES[:2])
    follow(phone, fragment(record, [None, None]))
    phone.button("Seats").tap()
    phone["sitters"].get_by_label("Player of seat 1").select_option("easy")
    phone.button("Sit down").tap()
    expect(phone.page.locator(".pad")).to_have_count(1)
    # The tap is made as play resumes, so that no delay of the test's lets the bot be first.
    phone["felt"].evaluate("""felt => new MutationObserver((_, observer) => {
        if (!felt.matches(".running")) return;
        observer.disconnect();
        const tap = new PointerEvent("pointerdown", {bubbles: true});
        felt.querySelector(".slapped .card").dispatchEvent(tap);
    }).observe(felt, {attributes: true})""")
    phone.button("Play on").tap()
    expect(phone["log"]).to_contain_text("Anna slaps, and wins 2 cards.")


def test_two_fingers_at_once_are_both_heard(phone):
    at_a_match(phone, ["slap", {"name": "tie", "within_ms": 1000}])
    boxes = [phone.pad(seat, "Slap").bounding_box() for seat in (0, 1)]
    fingers = [{"x": box["x"] + 9, "y": box["y"] + 9, "id": id} for id, box in enumerate(boxes)]
    screen = phone.context.new_cdp_session(phone.page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    expect(phone["latest"]).to_contain_text("Anna and Ben")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.reach(3)


def test_a_double_tap_on_start_is_no_slap(phone):
    follow(phone, fragment(records.Record("ratscrew", seed="19"), [None, "easy"]))
    phone.start("tap")
    phone.page.locator(".slapped").tap()
    phone.pad(0, "flip").tap()
    expect(phone["log"]).to_contain_text("flips")
    assert str(phone.record().actions[0]) == "0: flip"


@pytest.mark.parametrize("screen", [PORTRAIT, LANDSCAPE], ids=["portrait", "landscape"])
def test_a_slap_after_the_last_flip_leaves_the_result(phone, screen):
    phone.page.set_viewport_size(screen)
    start = snap.position(stocks=["2C", None], shared="9D", turn=0, variants=["slap"])
    follow(phone, fragment(records.Record("snap", start=start), [None, "easy"]))
    phone.start("tap")
    pressed = phone.page.locator(".slapped, .zone:first-child, .pad button")
    boxes = [one.bounding_box() for one in pressed.all()]
    phone.pad(0, "flip").tap()
    expect(phone.button("Next game")).to_be_visible()
    next_game = phone.button("Next game").bounding_box()
    assert not any(overlap(next_game, box) for box in boxes)
    for box in boxes:
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.page.keyboard.press("Space")
    assert len(assert_ends_as_its_record(phone).actions) == 1


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


# The form, and small screens


def assert_uncovered(locator):
    """Each of these is wholly on the screen, with nothing else over its corners or its middle."""
    hidden = locator.evaluate_all("""all => all.filter(one => {
        const {left, top, right, bottom, width, height} = one.getBoundingClientRect();
        const screen = document.documentElement;
        if (!width) return false;
        if (left < 0 || top < 0 || right > screen.clientWidth || bottom > screen.clientHeight)
            return true;
        const root = one.getRootNode();
        return [0.2, 0.5, 0.8].some(part =>
            !one.contains(root.elementFromPoint(left + width * part, top + height * part)));
    }).map(one => one.outerHTML.slice(0, 200))""")
    assert locator.count() and hidden == []


@pytest.mark.parametrize("screen", [PORTRAIT, LANDSCAPE, {"width": 1280, "height": 720}], ids=str)
def test_a_conflict_is_told_where_it_can_be_seen(phone, screen):
    phone.page.set_viewport_size(screen)
    phone.fill_form("Snap", ["", *["easy"] * 5], 1, ["slap", "grab"])
    expect(phone["form-notice"]).to_contain_text("conflict")
    phone.button("Deal").tap()
    phone.await_form()
    for place in ("0", "1e5"):
        phone["form"].evaluate(f"form => form.scrollTo(0, {place})")
        assert_uncovered(phone["form"].locator("footer > *"))
    phone.button("Cancel").tap()


def test_a_seed_serves_for_one_deal(you):
    you.deal("Snitch'ems", ["", "greedy"], 11)
    you.button("New game").click()
    you.await_form()
    you.submit()
    assert you.record().seed not in ("11", "")


def test_a_broken_plug_in_breaks_only_itself(you):
    you.button("New game").click()
    you.await_form()
    you.page.get_by_role("radio", name="broken").check()
    expect(you["form-notice"]).to_contain_text("The installed game 'broken'")
    you.button("Cancel").click()
    you.fill_form("Twins", ["", "random"], 1, ["stakes"])
    expect(you["form-notice"]).to_contain_text("pence")
    you["variants"].get_by_label("pence").fill("3")
    you.submit()
    assert you.record().variants[0].pence == 3


@pytest.mark.parametrize(
    ("game", "people", "players", "variants"),
    [
        ("snap", 1, 3, []),
        ("snap", 2, 2, ["slap"]),
        ("snap", 1, 6, ["animals", "grab"]),
        ("snap", 6, 6, ["animals", "grab"]),
        ("snap", 1, 8, ["two-decks"]),
        ("snap", 1, 4, ["irish"]),
        ("ratscrew", 1, 6, []),
        ("snitchems", 1, 4, ["partners"]),
        ("scopa", 1, 4, []),
        ("hearts", 1, 4, []),
        ("cheat", 1, 6, []),
    ],
    ids=str,
)
def test_the_table_and_its_buttons_fit_a_phone_together(phone, game, people, players, variants):
    record = played(game, players, 9, variants)
    phone.set_pace("calm")
    for screen in (PORTRAIT, LANDSCAPE):
        phone.page.set_viewport_size(screen)
        bot = bots.bot_names(game)[0]
        follow(phone, fragment(record, [None] * people + [bot] * (players - people)))
        if phone["pads"].is_visible():
            phone.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
            phone.page.keyboard.press("Space")
            phone.await_running()
        assert_uncovered(phone["frame"].locator(".name, .dealer, .pad button"))
        expect(phone["frame"]).to_be_in_viewport(ratio=0.999)
        cut = (
            "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.outerHTML)"
        )
        assert phone["frame"].locator(".name, .role, .pad button").evaluate_all(cut) == []


# Records and links


def test_a_record_opens_and_can_be_stepped_through(you):
    path = GAMES / "snap-animals-tie.toml"
    record = records.read(path)
    you.open(path.name, path.read_bytes())
    you.button("Sit down").click()
    expect(you["pads"]).to_be_visible()
    you.reach(len(record.actions))
    you.page.emulate_media(reduced_motion="no-preference")
    you["slider"].fill("54")
    for at in range(55, 59):  # a tie, a wrong call and a pool won
        you.button("Step forward").click()
        you.reach(at, len(record.actions))
        state = records.replay(record, at)
        tops = {str(pile[0]) for pile in (*state.piles, *state.pools) if pile}
        assert set(you.cards(".heap [data-card]:last-child")) == tops
    assert you.record() == record


def test_a_download_opens_at_your_own_seat_and_another_record_asks(you):
    you.deal("Snitch'ems", ["greedy", ""], 11, names=["Zoë", "Ben"])
    you.reach(1)
    before, download, record = position(you), you.download(), you.record()
    you.deal("Snap", ["", ""], 1)
    you.open("mine.toml", download)
    you.reach(1)
    assert position(you) == before

    you.open("typed.toml", records.dumps(record).encode())
    expect(you["seating"]).to_be_visible()
    you.reload()
    expect(you["seating"]).to_be_visible()
    you.reach(1)
    assert you.cards(".hand [data-card]") == []
    you["sitters"].get_by_label("Player of seat 0").select_option("greedy")
    you["sitters"].get_by_label("Player of seat 1").select_option(label="a person")
    you.button("Sit down").click()
    expect(you["offers"]).to_contain_text("Your turn")
    assert position(you) == before


def test_a_bad_record_or_link_is_explained_and_the_game_stays(you):
    you.deal("Snitch'ems", ["", "greedy"], 11)
    before = you.download()
    you.open(f"{MARKUP}.toml", f'game = "{MARKUP}"\nactions = []'.encode())
    expect(you["notice"]).to_contain_text(f"{MARKUP}.toml cannot be opened")
    you.open("illegal.toml", (GAMES / "snitchems-must-capture.toml").read_bytes())
    expect(you["notice"].get_by_role("link")).to_contain_text("snitchems.must-capture")
    you.page.evaluate("location.hash = '#game=1.eNor'")
    expect(you["notice"]).to_have_text("This link cannot be opened: it is damaged or cut off.")
    assert you.download() == before


def test_a_link_opens_where_the_slider_was_with_the_rest_kept(you, phone):
    you.deal("Snitch'ems", ["", "greedy"], 11, names=[MARKUP, "W" * 40])
    play_on(you, 0, 6)
    you["slider"].fill("2")
    you.reach(2, 6)
    follow(phone, "#" + you.share().partition("#")[2])
    assert position(phone) == position(you)
    assert phone.download() == you.download()
    expect(phone["paused"]).to_have_text("Paused at move 2 of 6")
    expect(phone.page.locator("#near .name")).to_have_text(MARKUP)
    expect(phone.page.locator("#playground img")).to_have_count(0)
    phone.button("Play on").tap()
    expect(phone["offers"]).to_contain_text("Your turn")
    phone.page.locator(".hand button").first.tap()
    expect(phone.page.locator("[aria-pressed=true]")).to_have_count(1)


def test_a_link_opens_though_the_old_game_speaks_as_the_address_changes(you):
    you.deal("Snitch'ems", ["", "greedy"], 11)
    # The browser tells of a new address in a later task, so the reply being read comes first.
    you.page.evaluate(
        """hash => {
            const parse = JSON.parse;
            JSON.parse = text => {
                if (text.includes('"token"')) [JSON.parse, location.hash] = [parse, hash];
                return parse(text);
            };
        }""",
        fragment(played("snap", 2, 7), [None, None]),
    )
    you.page.keyboard.press("Escape")
    you.reach(7)


def test_a_link_that_comes_during_the_first_deal_is_not_dealt_over(newcomer):
    newcomer.context.add_init_script(f"""
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (request) {{
            post.call(this, request);
            if (JSON.parse(request).do === "offer")
                location.hash = {fragment(played("snap", 2, 7), [None, None])!r};
        }};
    """)
    newcomer.arrive()
    assert len(newcomer.record().actions) == 7


def test_a_race_opened_from_a_link_shows_that_it_is_paused(phone):
    follow(phone, fragment(played("snap", 3, 7), [None, "easy", "easy"]))
    assert_uncovered(phone.page.locator("#pg-paused, #pg-go-on"))
    expect(phone["paused"]).to_have_text("Paused")


@pytest.mark.parametrize("link", load("links.json.xz").values(), ids=load("links.json.xz"))
def test_a_released_link_opens(you, link):
    follow(you, "#" + link["link"].partition("#")[2])
    you.page.keyboard.press("Escape")
    seats = [you.page.locator(f'[data-seat="{seat}"]') for seat in range(len(link["bots"]))]
    for seat, bot in zip(seats, link["bots"], strict=True):
        assert re.findall(r"(\w+) bot", seat.locator(".role").text_content()) == [bot] * bool(bot)
    whole = links.unpack(link["link"].partition("#game=")[2]).record
    opened = you.record()  # a bot may have played on
    opened = attrs.evolve(opened, actions=opened.actions[: len(whole.actions)])
    assert games.meaning(opened) == link["meaning"]


# Never losing a game


def earlier(visitor):
    kept = visitor.page.evaluate("({...localStorage})")
    return [json.loads(text)["label"] for key, text in kept.items() if "playground" in key]


@pytest.mark.parametrize("press", ["Play on", "Space"])
def test_playing_on_from_a_bots_turn_never_loses_the_finished_game(you, press):
    record = bots.play_game("snitchems", ["random", "random"], seed=7, names=[press, "Ben"])
    follow(you, fragment(record, [None, "greedy"], at=5))
    you.page.keyboard.press(press) if press == "Space" else you.button(press).click()
    expect(you["place"]).to_have_text(re.compile("^6 / "))
    you.play_a_card()
    you.reach(8)
    games = [label for label in earlier(you) if f"{press}, Ben" in label]
    assert sorted(label.partition("; ")[2] for label in games) == ["48 moves", "8 moves"]


def test_a_tap_on_flip_in_the_past_plays_on_and_keeps_the_rest(phone):
    record = played("snap", 2, 9)
    follow(phone, fragment(record, [None, None], at=1))
    phone.pad(0, "flip").tap()
    phone.await_running()
    phone.pad(record.actions[1].seat, "flip").tap()
    phone.reach(2, 9)


def test_copies_push_no_other_game_off_the_list(you):
    you.deal("Higher or Lower", ["", ""], 1, names=["Kept", "Ben"])
    you.button("higher").click()
    you.reach(1)
    you.page.evaluate("""() => Object.keys(localStorage).forEach(
        key => localStorage[key].includes("Kept") || localStorage.removeItem(key))""")
    you.deal("Higher or Lower", ["", ""], 2)
    for made in range(12):
        you.button("higher").click()
        you.reach(made + 1)
        you.button("Undo").click()
        you.reach(made, made + 1)
        you.button("lower").click()
        you.reach(made + 1)
    assert len(earlier(you)) == 12 and "Higher or Lower: Kept, Ben; 1 move" in earlier(you)


def test_the_back_button_does_not_follow_a_link_again(you):
    record = bots.play_game("snitchems", ["greedy"] * 2, seed=11, names=NAMES[:2], max_steps=2)
    follow(you, fragment(record, [None, "greedy"]))
    you.page.locator("article a.headerlink").last.evaluate("link => link.click()")
    play_on(you, 2, 8)
    you.page.evaluate(
        "new Promise(done => { addEventListener('hashchange', () => done()); history.back() })"
    )
    you.settle()
    you.reach(8)
    assert "#game" not in you.page.evaluate("location.href")


def test_a_new_tab_finds_a_deal_with_no_move_and_the_pace(you):
    for seed in (19, 11):
        you.deal("Snap", ["", ""], seed, names=["Unplayed", "Ben"])
    you.set_pace("calm")
    other = Visitor(you.context, you.site)
    other.arrive()
    assert position(other) == position(you) and other.record().seed == "11"
    expect(other["pace"].locator(":checked")).to_have_text("calm")
    assert sum("Unplayed" in label for label in earlier(you)) == 1
    other.page.close()


def test_the_slider_counts_every_quick_press(you):
    follow(you, fragment(played("snap", 2, 30), [None, None]))
    you["slider"].evaluate("""async slider => {
        for (let press = 0; press < 20; press++) {
            slider.stepDown();
            slider.dispatchEvent(new Event("input"));
            await new Promise(done => setTimeout(done, 3));
        }
    }""")
    you.reach(10, 30)


def test_a_shared_link_stays_while_the_bots_play_on(you):
    you.deal("Snitch'ems", ["", "greedy"], 11)
    link = you.share()
    play_on(you, 0, 2)
    expect(you["link"].locator("input")).to_be_visible()
    expect(you["link"].locator("input")).to_have_value(link)


def test_a_reload_keeps_the_moves_since_a_share_and_two_tabs_keep_their_own(you):
    you.deal("Snitch'ems", ["", "greedy"], 11, names=["Zoë", "Вера"])
    play_on(you, 0, 6)
    you.share()
    play_on(you, 6, 10)
    before = position(you)

    other = Visitor(you.context, you.site)
    other.arrive()
    assert position(other) == before
    play_on(other, 10, 12)

    you.page.bring_to_front()
    you.reload()
    assert position(you) == before
    you.set_pace("brisk")
    play_on(you, 10, 14)
    for tab, label in [(you, "12 moves"), (other, "14 moves")]:
        tab["earlier"].locator("summary").click()
        expect(tab.button(f"Snitch'ems: Zoë, Вера; {label}")).to_be_visible()
    assert len(setup_of(other).actions) == 12

    # A game that is taken up from the list is kept for the tab that still has it open, before
    # that tab closes. It does not become the latest.
    left_at = own_entry(other)["time"]
    you.button("Snitch'ems: Zoë, Вера; 12 moves").click()
    play_on(you, 12, 14)
    entries = "Object.values(localStorage).map(text => JSON.parse(text))"
    find = f"{entries}.find(({{label}}) => label?.endsWith('Вера; 12 moves'))"
    assert you.page.wait_for_function(find).json_value()["time"] == left_at
    other.page.close()


def test_the_back_button_finds_the_game_with_the_cache_or_without(newcomer):
    you, page = newcomer, newcomer.page
    you.arrive()
    path = GAMES / "snap-one-pile.toml"
    you.open(path.name, path.read_bytes())
    you["sitters"].get_by_label("Player of seat 1").select_option(label="a person")
    you.button("Sit down").click()
    expect(page.locator(".pad")).to_have_count(2)
    you["slider"].fill("3")
    you.button("Play on").click()
    you.await_running()
    before = position(you)
    page.evaluate("window.first = true")

    page.locator("article").get_by_role("link", name="Snap", exact=True).first.click()
    page.wait_for_url("**/snap.html")
    you.arrive()  # by a link, so the page starts anew
    assert position(you) == before and not page.evaluate("window.first")
    you.button("Step forward").click()
    expect(you["paused"]).to_contain_text("move 4")

    # Playwright does not follow a page into the cache, so the browser is asked directly.
    tab = you.context.new_cdp_session(page)
    page.evaluate("history.go(-2)")
    seen = "window.first && document.getElementById('pg-paused').textContent"
    ask = {"expression": seen, "returnByValue": True}
    until(
        lambda: "move 4" in (tab.send("Runtime.evaluate", ask)["result"].get("value") or ""), seen
    )


def test_a_damaged_game_gives_a_message_and_a_table_that_works(newcomer):
    newcomer.page.goto(f"{newcomer.site}index.html")
    newcomer.page.evaluate("""() => {
        const key = "cardrules.playground.1";
        const entry = {key, token: "2.eNor", label: "", time: 1};
        sessionStorage["cardrules.playground"] = JSON.stringify(entry);
        localStorage[key] = '{"key": "cardrules.playg';
    }""")
    newcomer.arrive()
    expect(newcomer["notice"]).to_have_text(
        "The game that was kept here cannot be opened: it is damaged or cut off."
    )
    newcomer.play_a_card()
    expect(newcomer["log"]).to_contain_text("Anna")
    assert_clean(newcomer)


def test_full_storage_gives_a_message_until_there_is_room(you):
    you.deal("Snitch'ems", ["", "greedy"], 11)
    you.page.evaluate("""() => {
        for (const storage of [localStorage, sessionStorage])
            for (let size = 1 << 22; size; size >>= 1)
                try { storage[`ballast ${size}`] = "x".repeat(size) } catch {}
        for (const storage of [localStorage, sessionStorage])
            try { for (;;) storage["ballast 4194304"] += "x" } catch {}
    }""")
    play_on(you, 0, 2)
    expect(you["unkept"]).to_contain_text("storage is full")
    you.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    play_on(you, 2, 4)
    expect(you["unkept"]).to_be_empty()
    assert len(setup_of(you).actions) == 4


def test_forbidden_storage_gives_a_message_and_a_table_that_works(newcomer):
    """This is what a browser does where a site may keep no data."""
    newcomer.context.add_init_script("""
        for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {
                get() { throw new DOMException("Access is denied.", "SecurityError") },
            });
    """)
    newcomer.arrive()
    expect(newcomer["unkept"]).to_contain_text("storage is not allowed")
    newcomer.play_a_card()
    expect(newcomer["log"]).to_contain_text("Anna")
    assert "#game=2." in newcomer.share()


def test_loading_shows_progress_and_says_if_it_fails(newcomer):
    held = []
    newcomer.context.route("**/bridge.zip", lambda route: held.append(route))
    newcomer.page.goto(f"{newcomer.site}playground.html")
    newcomer.page.wait_for_function("document.querySelector('#pg-loading progress').value > 0.1")
    expect(newcomer["loading"]).to_contain_text("Fetching Python")
    until(lambda: newcomer.page.wait_for_timeout(0) or held, "the bridge to be asked for")
    held[0].fulfill(status=404)
    expect(newcomer["loading"]).to_contain_text("bridge.zip could not be fetched (404)")
    expect(newcomer["felt"]).not_to_have_attribute("aria-busy", "true")


# Firefox


def test_a_whole_game_in_firefox(site, tmp_path):
    with firefox(tmp_path) as tab:
        tab.go(f"{site}playground.html")
        tab.click("#pg-games:enabled #pg-new")
        tab.click("#pg-form[aria-busy=false] #pg-seed")
        tab.type("11")
        tab.click("#pg-form .pg-gold")
        for made in range(0, 48, 2):
            tab.await_text("#pg-place", f"{made} / {made}")
            tab.await_text("#pg-log summary", "(seed 11)")
            tab.await_text("#offers", "Your turn")
            tab.find("#felt[aria-busy=false]")
            if tab.text(".hand .lit") is None:
                tab.type("1")
                tab.click("#commit")
            else:
                tab.click(".hand .lit")
                tab.click("#offers button")
        tab.find("#next")
        tab.click("#pg-share")
        tab.find("#pg-link")
        record = links.unpack(
            tab.value("document.querySelector('#pg-link input').value").partition("#game=")[2]
        ).record
        outcome = snitchems.outcome(records.replay(record))
        assert tab.text("#result").strip() == narration.tell_outcome(outcome, record.names)

        # A race, where Space must not press the button that was last clicked.
        race = records.Record("snap", seed="19", actions=["0: flip"], names=NAMES[:2])
        tab.value(f"location.hash = {fragment(race, [None, None])!r}")
        tab.await_text("#pg-place", "1 / 1")
        tab.click("#pg-undo")
        tab.await_text("#pg-place", "0 / 1")
        tab.click("#pg-run")
        tab.find("#felt.running[aria-busy=false]")
        for made, key in enumerate(" ml", 1):
            tab.type(key)
            tab.await_text("#pg-place", f"{made} / {made}")
            tab.find("#felt[aria-busy=false]")
        assert tab.text("#latest") == 'Ben calls "snap" and wins 2 cards.'
        assert tab.errors == []
