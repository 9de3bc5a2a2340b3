"""The playground as a visitor meets it. Needs npm, pip, Chromium, Playwright and the docs extra.

Every wait is for something on the page, and no test races the clock, so a slow machine passes.
Starting Python takes seconds, so most tests share one tab and deal their own game in it.
"""

import subprocess
import sys
from pathlib import Path

import pytest

from cardrules import narration, records, snap, snitchems
from tests.playground.browser import DESKTOP, PHONE, Visitor, chromium, serving

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
GAMES = ROOT / "tests" / "games"
MARKUP = "<img src=x onerror=alert(1)>"


def expect(locator):
    from playwright import sync_api

    return sync_api.expect(locator)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "docs" / "build_site.py", folder], check=True)
    with serving(folder) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def tab(browser, site):
    visitor = Visitor(browser, site, **DESKTOP)
    visitor.arrive()
    return visitor


@pytest.fixture
def you(tab):
    tab.page.emulate_media(reduced_motion="reduce")
    tab["pace"].select_option(label="brisk")
    yield tab
    tab.page.keyboard.press("Escape")
    assert_clean(tab)


def assert_clean(visitor):
    errors, visitor.errors = visitor.errors, []
    assert errors == []
    assert any(url.endswith(".wasm") for url in visitor.requests), "the worker's must be seen too"
    ours = visitor.site, f"blob:{visitor.site}", "data:"
    assert [url for url in visitor.requests if not url.startswith(ours)] == []


def reach(visitor, at, length=None):
    expect(visitor["place"]).to_have_text(f"{at} / {at if length is None else length}")


def assert_ends_as_its_record(visitor, game):
    expect(visitor.button("Next game")).to_be_visible()
    record = records.loads(visitor.download())
    outcome = game.outcome(records.replay(record))
    expect(visitor["banner"]).to_contain_text(narration.tell_outcome(outcome, record.names))
    return record


def test_a_whole_game_of_snitchems_against_a_bot(you):
    you.deal("Snitch'ems", ["", "search"], "11")
    for played in range(0, 48, 2):
        reach(you, played)
        able = you.page.locator("#pg-near .pg-lit")
        if able.count():
            able.first.click()
            you["offers"].get_by_role("button").last.click()
        else:
            you.page.keyboard.press("1")
            you["commit"].click()
    assert len(assert_ends_as_its_record(you, snitchems).actions) == 48
    assert len(you.page.workers) == 1
    assert you.page.evaluate("typeof loadPyodide") == "undefined"
    you.button("Next game").click()
    expect(you.page.locator("#pg-near .pg-dealer")).to_be_visible()


def test_captures_are_lit_and_a_refusal_links_to_its_rule(you):
    you.deal("Snitch'ems", ["", "greedy"], "11")
    assert you.cards(".pg-lit") == ["AS", "7S"]
    you.card("7S").click()
    assert you.cards(".pg-lit") == ["3S", "10H"]
    you.button("Trail 7♠").click()
    expect(you["notice"]).to_contain_text("7♠ cannot be trailed")
    with you.page.expect_popup() as popup:
        you["notice"].get_by_role("link").click()
    expect(popup.value.locator(":target")).to_have_id("snitchems.must-capture")
    popup.value.close()
    reach(you, 0)


def test_the_keyboard_plays_and_cards_fly_as_the_events_say(you):
    you.deal("Snitch'ems", ["", "greedy"], "11")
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
    you.button("Take 10♥ 3♠").press("Enter")
    reach(you, 2)
    assert flown.json_value()[:4] == ["7S", "3S", "10H", "7S"]
    expect(you.page.locator(".pg-flight")).to_have_count(0)
    expect(you.card("AS")).to_be_focused()
    you.button("Undo").press("Enter")
    reach(you, 0)
    assert " ".join(you.cards("#pg-felt [data-card]:visible")) == "3S 6D 10H QD AS 7S 8S"


def test_a_whole_game_of_snap_at_one_keyboard(you):
    you.deal("Snap", ["", ""], "19", ["slap", "owners"])
    you["auto"].set_checked(False)
    you.button("Start").press("Space")
    expect(you["run"]).to_have_text("Pause")
    you.page.locator('[data-pad="1"] .pg-flip').click()
    expect(you["notice"].get_by_role("link")).to_have_attribute("href", "rules/snap.html#snap.turn")
    state, actions = snap.new(seed=19, variants=["slap", "owners"]), []
    while not snap.outcome(state):
        key, action = ("l", snap.Call(1, "snap")) if snap.matches(state) else (" ", None)
        actions.append(action or snap.Flip(state.turn))
        state = snap.apply(state, actions[-1])
        you.page.keyboard.press(key)
        you.page.wait_for_function(f"document.getElementById('pg-slider').max == {len(actions)}")
    assert assert_ends_as_its_record(you, snap).actions == tuple(actions)


def test_bots_flip_and_call_in_real_time_until_paused(you):
    you.deal("Snap", ["", "hard"], "19", ["animals", "grab", "tie"])
    you["auto"].check()
    you.button("Start").click()
    expect(you["log"]).to_contain_text('Ben calls "cat" and wins')
    you.page.keyboard.press("Escape")
    expect(you["run"]).to_have_text("Play")
    variants = records.loads(you.download()).variants
    assert [variant.name for variant in variants] == ["animals", "grab", "owners", "tie"]


def test_a_record_opens_and_can_be_stepped_through(you):
    path = GAMES / "snap-animals-tie.toml"
    record = records.read(path)
    you.open(path.name, path.read_bytes())
    reach(you, len(record.actions))
    you.page.emulate_media(reduced_motion="no-preference")
    you["slider"].fill("54")
    for at in range(55, 59):  # a tie, a wrong call and a pool won
        you.button("Step forward").click()
        reach(you, at, len(record.actions))
        state = records.replay(record, at)
        tops = {str(pile[0]) for pile in (*state.piles, *state.pools) if pile}
        assert set(you.cards(".pg-heap [data-card]:last-child")) == tops
    assert records.loads(you.download()) == record


def test_a_bad_record_link_or_setup_is_explained_and_the_game_stays(you):
    you.deal("Snitch'ems", ["", "greedy"], "11")
    before = you.download()
    you.open(f"{MARKUP}.toml", f'game = "{MARKUP}"\nactions = []'.encode())
    expect(you["notice"]).to_contain_text(f"{MARKUP}.toml cannot be opened")
    you.open("illegal.toml", (GAMES / "snitchems-must-capture.toml").read_bytes())
    expect(you["notice"].get_by_role("link")).to_contain_text("snitchems.must-capture")
    you.page.evaluate("location.hash = '#game=1.eNor'")
    expect(you["notice"]).to_have_text("This link cannot be opened: it is damaged or cut off.")
    you.fill_form("Snap", ["", "easy"], "1", ["slap", "grab"])
    you.button("Deal").click()
    expect(you["form-notice"]).to_contain_text("conflict")
    you.button("Cancel").click()
    assert you.download() == before


def test_a_shared_link_plays_on_by_touch_on_a_phone(you, browser, site):
    you.deal("Snitch'ems", ["", "greedy"], "11", names=[MARKUP, "W" * 40])
    you.card("7S").click()
    you["offers"].get_by_role("button").first.click()
    reach(you, 2)
    you.button("Share").click()
    expect(you["link"]).to_be_visible()

    friend = Visitor(browser, site, **PHONE, color_scheme="dark")
    friend.arrive(you["link"].locator("input").input_value())
    assert friend.download() == you.download()
    expect(friend.page.locator("#pg-near .pg-name")).to_have_text(MARKUP)
    expect(friend.page.locator("#playground img")).to_have_count(0)
    assert_fits(friend)
    friend.card("AS").tap()
    expect(friend.card("AS")).to_have_attribute("aria-pressed", "true")

    friend.deal("Snap", [""] * 6, "19", ["animals", "grab"])
    friend.button("Start").tap()
    friend.page.locator(".pg-due .pg-flip").tap()
    reach(friend, 1)
    assert_fits(friend)
    assert_clean(friend)
    friend.context.close()


def assert_fits(visitor):
    outside = visitor.page.locator("#playground :is(.pg-card, .pg-plate, button)").evaluate_all(
        """(all, width) => all.filter(one => {
            const {left, right} = one.getBoundingClientRect();
            return left < 0 || right > width;
        }).map(one => one.outerHTML)""",
        PHONE["viewport"]["width"],
    )
    assert outside == []


def test_loading_shows_progress_and_says_if_it_fails(browser, site):
    visitor = Visitor(browser, site, **DESKTOP)
    held = []
    visitor.context.route("**/bridge.zip", lambda route: held.append(route))
    visitor.page.goto(f"{site}playground.html")
    visitor.page.wait_for_function("document.querySelector('#pg-loading progress').value > 0.1")
    expect(visitor["loading"]).to_contain_text("Fetching Python")
    while not held:
        visitor.page.wait_for_timeout(50)
    held[0].fulfill(status=404)
    expect(visitor["loading"]).to_contain_text("bridge.zip could not be fetched (404)")
    visitor.context.close()
