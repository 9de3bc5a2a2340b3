"""``<card-table>`` in Chromium, on a bare page. Python runs here, so these tests are quick."""

import random

import pytest

from cardrules import find_definition, find_game, host, narration, records, snap, web
from tests.playground.browser import DESKTOP, TOUCH, chromium, expect, serving
from tests.playground.screen import PAGE, Screen, table_of

pytestmark = pytest.mark.slow

MATCH = ["0: flip", "1: flip"]
"""With seed 19, each turns up a queen."""
CORNER = {"x": 8, "y": 20}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    web.copy(folder)
    (folder / "index.html").write_text(PAGE)
    with serving(folder) as url, chromium() as browser:
        yield url, browser.new_context(viewport=DESKTOP), browser.new_context(**TOUCH)


def opened(url, context):
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.emulate_media(reduced_motion="reduce")
    page.goto(url)
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def page(pages):
    yield from opened(pages[0], pages[1])


@pytest.fixture
def phone(pages):
    yield from opened(pages[0], pages[2])


def focused(screen):
    return screen.element.evaluate("table => table.shadowRoot.activeElement?.id")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


# Any game


@pytest.mark.parametrize(
    ("game", "players", "variants"),
    [
        ("snitchems", 3, []),
        ("snap", 4, ["tie"]),
        ("snap", 8, ["two-decks"]),
        ("snap", 4, ["pay-all"]),
        ("snap", 3, ["irish"]),
        *[(game, 4, []) for game in ("scopa", "ratscrew", "hearts", "cheat")],
        ("twins", 2, []),
        ("higher-lower", 2, []),
    ],
    ids=str,
)
def test_the_beats_of_each_step_lead_to_the_next_scene(page, game, players, variants):
    rules, chance = find_game(game), random.Random(1)
    table, scenes = table_of(game, players, variants=variants), []
    for now in range(0, 600_000, 10_000):
        if (seat := table.state.turn) is None:
            break
        act = host.Act(table.position, chance.choice(rules.legal_actions(table.state, seat)))
        step = host.receive(table, seat, act, now_ms=now)
        later = host.tick(step.table, now_ms=now + 5_000)
        table, mail = (
            later.table,
            [one.message for one in (*step.mail, *later.mail) if one.seat == 0],
        )
        scenes += [one.scene for one in mail if isinstance(one, host.Update)]
    ends = page.evaluate(
        """async scenes => {
            const { beatsOf } = await import("./beats.js");
            const { SHOWN } = await import("./felt.js");
            const lying = zones => zones.filter(({ count }) => count)
                .map(({ id, count, cards, showing, shape }) => JSON.stringify([
                    id.replace(/^pools.*/, "pool"), count,
                    shape === "stack" ? showing && cards[0] : cards.filter(Boolean).sort(),
                ])).sort();
            return scenes.slice(1).map(({ movements, zones }, at) => {
                const beats = [...beatsOf([...scenes[at].zones, SHOWN], movements, zones)];
                return [lying(beats.at(-1)?.zones ?? scenes[at].zones), lying(zones)];
            });
        }""",
        scenes,
    )
    assert len(ends) > 4
    for reached, wanted in ends:
        assert reached == wanted


def test_it_speaks_only_the_words_of_its_templates(page):
    templates = dict.fromkeys(narration.english("snitchems"), "ж")
    screen = Screen(page, table_of("snitchems", seed=11, names=["А", "Б"]), templates=templates)
    screen.card("7S").click()
    said = screen["#root"].evaluate("""root => {
        root = root.cloneNode(true);
        root.querySelectorAll("svg").forEach(face => face.remove());
        const labelled = [...root.querySelectorAll("[aria-label]")];
        return root.textContent + labelled.map(one => one.ariaLabel);
    }""")
    assert {letter for letter in said if letter.isalpha()} == set("жЖАБ")


def test_the_pages_styles_and_its_own_keep_apart(page):
    screen = Screen(page, table_of("snitchems", seed=11))
    looks = """all => all.map(one => {
        const { font, color, letterSpacing, textTransform, outline } = getComputedStyle(one);
        const box = JSON.stringify(one.getBoundingClientRect());
        return [box, font, color, letterSpacing, textTransform, outline].join();
    })"""
    before = screen["#root *"].evaluate_all(looks)
    page.add_style_tag(
        content="html { font-size: 9px } body { font: italic 30px/3 serif; letter-spacing: 5px; "
        "text-transform: uppercase; --card: 9px; --scale: 3; --side: red } "
        "div, p, button, .card { color: red !important; padding: 1em }"
    )
    assert screen["#root *"].evaluate_all(looks) == before
    assert page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 1


def test_two_tables_on_a_page_each_get_only_their_own_keys(page):
    page.evaluate("""() => {
        const other = Object.assign(document.createElement("card-table"), {id: "two"});
        document.body.append(other, document.createElement("textarea"));
        document.body.style.cssText = "display: grid; grid-template-columns: 1fr 1fr";
        listen(other);
    }""")
    one, two = (Screen(page, table_of("snap"), id=id) for id in ("one", "two"))
    for used, other in ((two, one), (one, two)):
        used["#status"].click()
        page.keyboard.press("Space")
        assert [message["action"] for message in used.carry()] == ["0: flip"]
        assert other.sent() == []
    page.locator("textarea").press_sequentially("a s")
    assert (one.sent(), two.sent(), page.locator("textarea").input_value()) == ([], [], "a s")


def test_a_spectator_sees_the_game_and_can_press_nothing(page):
    screen = Screen(page, table_of("snap", actions=MATCH), [None])
    assert len(screen.cards()) == 2
    screen[".stack"].first.click()
    page.keyboard.press("a")
    assert (screen["button:visible"].count(), screen.sent()) == (0, [])


def test_a_page_can_say_that_the_line_is_down_and_who_is_away(page):
    screen = Screen(page, table_of("snap"))
    screen.element.evaluate("table => { table.reconnecting = true; table.away = [1] }")
    expect(screen["#reconnecting"]).to_be_visible()
    expect(screen['[data-seat="1"] .role']).to_have_text("away")
    screen.pad(0, "flip").click()
    assert screen.sent() == []
    screen.element.evaluate("table => { table.reconnecting = false; table.away = [] }")
    expect(screen["#reconnecting"]).to_be_hidden()
    screen.pad(0, "flip").click()
    assert len(screen.carry()) == len(screen.actions) == 1


def test_a_double_click_on_resign_only_asks(page):
    screen = Screen(page, table_of("snitchems"))
    page.mouse.dblclick(*middle(screen.button("Resign")))
    assert screen.sent() == []
    expect(screen["#question"]).to_be_visible()
    screen.button("Resign").click()
    screen.carry()
    expect(screen["#result"]).to_contain_text("Ben wins.")
    assert focused(screen) == "result"
    screen.button("Next game").click()
    screen.carry()
    expect(screen["#result"]).to_be_hidden()
    assert screen.table.totals.games == 1 and focused(screen) is not None


# Games of turns


def test_picks_and_a_press_outlast_the_passes_of_the_others(page):
    screen = Screen(page, table_of("hearts", 4))
    page.emulate_media(reduced_motion="no-preference")
    hand = screen.cards(".own [data-card]")

    def passes(seat):
        screen.act(f"{seat}: passes {' '.join(map(str, screen.table.state.hands[seat][:3]))}")

    for card in hand[:3]:
        expect(screen["#commit"]).to_be_disabled()
        screen.card(card).click(position=CORNER)
    passes(1)
    screen["#commit"].hover()
    page.mouse.down()
    passes(2)
    page.mouse.up()
    passes(3)
    screen.carry()
    passed = screen.actions[3].removeprefix("0: passes ").split()
    assert set(passed) == set(hand[:3])


def test_a_press_on_a_button_counts_though_an_update_comes_in_the_middle_of_it(page):
    screen = Screen(page, table_of("cheat", 3))
    screen.act(str(find_game("cheat").legal_actions(screen.table.state, 0)[0]))
    screen = Screen(page, screen.table, [1])
    screen.button("doubts").hover()
    page.mouse.down()
    screen.act("2: accepts")
    page.mouse.up()
    screen.carry()
    assert screen.actions[1:] == ["2: accepts", "1: doubts"]


def test_a_double_click_sends_one_action(page):
    screen = Screen(page, table_of("higher-lower"), [0, 1])
    screen.button("higher").dblclick()
    assert len(screen.sent()) == 1


def test_people_who_share_a_screen_never_see_each_others_cards(page):
    screen = Screen(page, table_of("snitchems", seed=11), [0, 1])
    for seat, name in enumerate(["Anna", "Ben", "Anna"]):
        assert screen.cards(".hand [data-card]") == []
        screen.button(f"Show the cards of {name}").click()
        state = screen.table.state
        assert screen.cards(".hand [data-card]") == [*map(str, state.hands[seat % 2])]
        screen.act(str(find_game("snitchems").legal_actions(state)[0]))


def test_one_seats_update_shows_nothing_until_the_others_has_come(page):
    screen = Screen(page, table_of("snitchems", seed=11), [0, 1])
    screen.seats = [0]
    screen.act("0: 7S takes 3S")
    assert screen.cards(".hand [data-card]") == []
    screen.seats = [1]
    screen.say(1, host.Join())
    expect(screen.button("Show the cards of Ben")).to_be_visible()


def test_a_bots_mail_does_not_show_its_cards(page):
    screen = Screen(page, table_of("snitchems", seed=11, bots={0: "greedy"}), [1, 0, None])
    assert screen.cards(".hand [data-card]") == [*map(str, screen.table.state.hands[1])]


# Races


def test_each_caller_is_told_the_time_that_was_measured_and_the_margin(page):
    screen = Screen(page, table_of("snap", actions=MATCH[:1]), [0, 1])
    screen.act(MATCH[1])
    press = """(table, [key, after]) => {
        window.shownBy ??= performance.now();
        const event = new KeyboardEvent("keydown", {key, bubbles: true});
        Object.defineProperty(event, "timeStamp", {value: shownBy + after});
        document.body.dispatchEvent(event);
    }"""
    for key in (["l", 300], ["a", 340]):
        screen.element.evaluate(press, key)
    ben, anna = (message["at_ms"] for message in screen.carry())
    assert ben >= 300 and anna == ben + 40
    screen.wait()
    expect(screen["#timing"]).to_contain_text(f"Ben called in {ben} ms, 40 ms ahead.")
    expect(screen["#timing"]).to_contain_text(f"Anna called in {anna} ms, 40 ms behind.")


def test_two_fingers_at_once_are_both_heard(phone):
    screen = Screen(phone, table_of("snap", actions=MATCH, variants=["slap"]), [0, 1])
    points = [middle(screen.pad(seat, "Slap")) for seat in (0, 1)]
    fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
    glass = phone.context.new_cdp_session(phone)
    glass.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    glass.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    sent = screen.carry()
    assert sorted(message["action"] for message in sent) == ["0: snap", "1: snap"]
    assert all(message["touch_ms"] == message["at_ms"] for message in sent)


def test_a_shortcut_of_the_browser_is_no_call(page):
    screen = Screen(page, table_of("snap", 6, variants=["animals", "grab"]))
    assert "1" in screen["kbd"].all_text_contents()
    for keys in ("Control+1", "Alt+1", "Meta+1", "Control+a"):
        page.keyboard.press(keys)
    assert screen.sent() == []
    page.keyboard.press("1")
    assert len(screen.sent()) == 1


def test_a_grab_and_its_word_make_one_call_in_either_order(page):
    for keys in ("as", "sa"):
        screen = Screen(page, table_of("snap", actions=MATCH, variants=["animals", "grab"]))
        page.evaluate(
            """keys => [...keys].forEach(key =>
                document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))""",
            keys,
        )
        screen.carry()
        screen.wait()
        assert screen.actions[2:] == ["0: calls dog"]
        expect(screen["#notice"]).to_be_empty()


def test_the_reason_for_a_void_call_gives_way_to_the_win_that_follows(page):
    screen = Screen(page, table_of("snap", actions=MATCH, variants=["slap"]))
    screen.pad(0, "snap").click()
    screen.carry()
    expect(screen["#notice"]).to_contain_text("no hand on the pile")
    screen.pad(0, "Slap").click()
    screen.carry()
    screen.wait()
    assert screen["#notice"].text_content() == ""
    assert screen["#latest"].text_content() == "Anna slaps and wins 2 cards."


def test_a_tap_on_the_pile_that_you_are_owed_takes_it(phone):
    rules = find_game("ratscrew")
    state, actions = rules.new(seed="19"), []
    layout = find_definition("ratscrew").layout
    for _ in range(100):
        move = rules.legal_actions(state, state.turn)[0]
        if (shown := layout(rules.view(state, None))).tapped == shown.slapped:
            break
        state, actions = rules.apply(state, move), [*actions, move]
    screen = Screen(phone, table_of("ratscrew", actions=actions), [move.seat])
    for _ in ("a tap", "and one too many"):
        screen[".slapped"].tap()
        screen.carry()
    assert screen.actions[len(actions) :] == [str(move)] and screen.deadline is None


def test_taps_that_come_after_the_end_leave_the_result(phone):
    start = snap.position(stocks=["2C", None], shared="9D", turn=0, variants=["slap"])
    screen = Screen(phone, table_of("snap", start=start))
    points = [middle(one) for one in screen[".slapped, .zone:first-child, .pad button"].all()]
    screen.pad(0, "flip").tap()
    screen.carry()
    expect(screen.button("Next game")).to_be_visible()
    for point in points:
        phone.touchscreen.tap(*point)
    for key in (" ", "a"):
        phone.keyboard.press(key)
    assert screen.sent() == []


def test_a_player_who_is_knocked_out_is_told_and_cannot_resign(page):
    start = snap.position(stocks=["", "2C 3C", None], turn=1)
    screen = Screen(page, table_of("snap", 3, start=start))
    expect(screen["#prompt"]).to_have_text("You are out of this game.")
    expect(screen["#prompt"]).to_be_visible()
    expect(screen["#resign"]).to_be_hidden()


def test_a_table_that_rests_is_woken_by_a_button(page):
    record = records.Record("snap", seed="19")
    table = host.from_record(record, scenes=True, timing=host.Timing(turn_ms=1))
    for now in range(0, 10**7, 5_000):
        if (table := host.tick(table, now_ms=now).table).status is host.Status.RESTING:
            break
    screen = Screen(page, table, [])
    screen.seats = [0]
    screen.table = host.change(table, scenes=True)
    screen.deadline = now
    screen.wait()
    screen.button("Play on").click()
    screen.carry()
    assert screen.table.status is host.Status.PLAYING
    expect(screen["#result"]).to_be_hidden()


# Small screens


def test_long_names_that_begin_alike_can_be_told_apart(phone):
    names = [
        "Alexandra Katherine Smith",
        "Alexandra Katherine Jones",
        "Christopher",
        "Christophine",
    ]
    screen = Screen(phone, table_of("snap", 4, names=names, variants=["animals"]), range(4))
    legible = """all => all.map(name => {
        const [range, edge] = [new Range(), name.getBoundingClientRect().right];
        let end = name.textContent.length;
        range.selectNodeContents(name.firstChild);
        while (range.getBoundingClientRect().right > edge + 1) range.setEnd(name.firstChild, --end);
        return range.toString();
    })"""
    for place in (".pad", ".plate"):
        assert len(set(screen[f"{place} .name"].evaluate_all(legible))) == 4


def test_partners_labels_are_whole_on_a_phone(phone):
    bots = dict.fromkeys((1, 2, 3), "greedy")
    screen = Screen(phone, table_of("snitchems", 4, variants=["partners"], bots=bots))
    expect(screen['[data-seat="1"] .role']).to_have_text("with Dev · greedy bot")
    cut = "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
    assert screen[".role"].evaluate_all(cut) == 0
