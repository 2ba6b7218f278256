"""The page that `--picture FILE.html` writes, used as a person would."""

import pytest
from panes import PHONE, panes
from playwright.sync_api import expect

TURNS = ("-", "--rule", "turns", "--set", "turn=5")
BOARD = "11#\n211"
ATTACK = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(open_page):
    return open_page("compare", *TURNS, stdin=BOARD)


def pixels(page, pane=0):
    return page.locator("canvas").nth(pane).evaluate("canvas => canvas.toDataURL()")


def labels(page, pane):
    return page.locator(".labels").nth(pane).locator("li")


def test_two_methods_stand_side_by_side(page):
    expect(page.locator(".verdict")).to_have_text(["cost 9 · right", "cost 13 · too dear"])
    expect(page.locator("#loss")).to_contain_text("cell 1,1")
    left, right = (canvas.bounding_box() for canvas in page.locator("canvas").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    assert pixels(page, 0) != pixels(page, 1)

    page.get_by_label("Method").nth(1).select_option(label="heap")
    assert pixels(page, 0) == pixels(page, 1)


def test_it_plays_pauses_and_stops_at_the_end(page):
    end, scrub = pixels(page), page.locator("#scrub")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(600)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(2000)
    expect(scrub).to_have_value("2")
    assert pixels(page) != end

    page.get_by_role("button", name="Play").click()
    page.clock.run_for(5000)
    expect(page.locator("#play")).to_have_text("Play")
    assert pixels(page) == end


def test_hovering_lists_the_labels_found_so_far(page):
    left, _ = panes(page)
    left.hover(1, 0)
    expect(labels(page, 0)).to_have_text(["state S: cost 2"])
    left.hover(1, 1)
    expect(labels(page, 0)).to_have_text(["state S: cost 7", "state E: cost 8"])
    expect(labels(page, 1)).to_have_text(["state S: cost 7"])

    page.locator("#scrub").fill("1")
    expect(page.locator(".status").first).to_contain_text("1 of")
    expect(labels(page, 0)).to_have_text(["no label"])


def test_the_keyboard_does_everything(open_page):
    page = open_page("route", *TURNS, stdin=BOARD)
    scrub = page.locator("#scrub")
    for _ in range(11):
        page.keyboard.press("Tab")
    expect(page.locator("canvas").first).to_be_focused()
    for key in ["ArrowLeft", "ArrowUp", "ArrowUp"]:
        page.keyboard.press(key)
    expect(labels(page, 0)).to_have_text(["state -: cost 0"])
    for key in ["ArrowDown", "ArrowRight"]:
        page.keyboard.press(key)
    expect(labels(page, 0)).to_have_text(["state E: cost 8"])

    scrub.press("Home")
    for key in [".", ".", ",", "ArrowRight"]:
        page.keyboard.press(key)
    expect(scrub).to_have_value("2")
    page.keyboard.press("Space")
    expect(scrub).to_have_value(scrub.get_attribute("max"))


def test_a_click_keeps_a_cell_chosen(page):
    left, right = panes(page)
    left.click(1, 0)
    right.hover(0, 1)
    expect(left.panel).to_contain_text("Cell 1,0")
    left.click(1, 0)
    right.hover(0, 1)
    expect(left.panel).to_contain_text("Cell 0,1")


def test_back_returns_to_the_same_methods(page):
    left, right = panes(page)
    left.choose("stateless")
    right.choose("heap")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator(".pane option:checked")).to_have_text(["stateless", "heap"])
    expect(page.locator(".verdict")).to_have_text(["cost 13 · too dear", "cost 9 · right"])


@pytest.mark.parametrize("is_same_pace", [True, False])
def test_changing_a_method_keeps_the_step_and_the_pace(page, is_same_pace):
    left, right = panes(page)
    page.get_by_label("Same pace").set_checked(is_same_pace)
    page.locator("#scrub").fill("3")
    status = right.status.inner_text()
    for method in ["wayfare", "dfs", "fifo"]:
        left.choose(method)
        expect(right.status).to_have_text(status)
        expect(page.get_by_label("Same pace")).to_be_checked(checked=is_same_pace)


@pytest.mark.parametrize("control", ["#forward", "#race", "[data-key='+']"])
def test_space_plays_after_a_click_on_a_control(page, control):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.locator(control).click()
    is_same_pace = page.locator("#race").is_checked()
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    assert page.locator("#race").is_checked() == is_same_pace


def test_space_works_a_control_that_was_reached_with_tab(page):
    end = int(page.locator("#scrub").input_value())
    for key in ["Tab", "Tab", "Space"]:
        page.keyboard.press(key)
    expect(page.locator("#scrub")).to_have_value(str(end - 1))


def test_a_label_is_marked_as_thrown_away_only_where_and_when_it_is(page):
    heap, stateless = panes(page)
    lost = heap.swatch(".lost", "borderTopColor")
    assert stateless.has(lost) and not heap.has(lost)
    # The two labels of 1,1 come from 0,1 and 1,0, which are expanded second and third.
    for step in [0, 2, 3]:
        page.locator("#scrub").fill(str(step))
        assert stateless.has(lost) == (step == 3)


def test_a_narrow_screen_needs_no_sideways_scrolling(open_page, wayfare):
    case = wayfare("gen", "state-game", "--kind", "anti-stateless")
    page = open_page("solve", "state-game", "--method", "stateless", stdin=case, size=(320, 568))
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    expect(page.locator(".verdict").first).to_contain_text("too dear")


def test_a_phone_shows_both_boards_with_their_text_and_labels(open_page):
    maze = ["#" * 15, "#S....A......G#", *["#.#############"] * 3, "#a#############", "#" * 15]
    page = open_page("compare", "-", "--rule", "keys", stdin="\n".join(maze), size=PHONE)
    upper, lower = panes(page)
    assert {"a", "A", "20"} <= upper.texts() and {"a", "A", "4"} <= lower.texts()
    upper.tap(3, 1)
    expect(labels(page, 0)).to_have_text(["state -: cost 2", "state a: cost 6"])
    for part in [upper.canvas, lower.canvas, labels(page, 0).last, labels(page, 1).last]:
        expect(part).to_be_in_viewport(ratio=1)


def test_it_says_what_the_puzzle_is(page):
    for part, text in [
        ("#task", "from 0,0 to 1,2"),
        ("#rule", "Turns have a price"),
        ("#settings", "turn = 5 the price of turning"),
        ("#kinds", "12#blocked"),
        ("#words", "Here: heading and run"),
        ("#words", "label The least cost"),
    ]:
        expect(page.locator(part)).to_contain_text(text)
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert [list(ruler) for ruler in panes(page)[0].rulers()] == [[0, 1], [0, 1, 2]]


def test_a_rule_file_is_stated_by_its_docstring(open_page, tmp_path):
    docstring = '"""Each step\ncosts `toll`.\n\nMore."""'
    (tmp_path / "rule.py").write_text(f"{docstring}\ndef step(toll=2):\n    return None, toll\n")
    page = open_page("route", "-", "--rule", "rule.py", stdin=BOARD)
    expect(page.locator("#rule")).to_have_text("Each step costs toll.")


@pytest.fixture
def hostile(tmp_path):
    """Arguments for a map whose name, symbols and states all look like markup."""
    name = f"{ATTACK}<!--<script>&amp;.csv"
    (tmp_path / name).write_text("S,&lt;<b>\n</script>,G\n")
    text = repr(f"</script>{ATTACK}")
    (tmp_path / "rule.py").write_text(f"{text}\ndef step(state):\n    return {text}, 1\n")
    return name, "--rule", "rule.py"


def test_users_text_stays_text_in_html(open_page, hostile):
    page = open_page("compare", *hostile)
    expect(page.locator("h1")).to_have_text(hostile[0])
    page.locator("canvas").first.press("ArrowRight")
    expect(page.locator(".labels").first).to_contain_text("value &lt;<b>")
    expect(labels(page, 0).first).to_contain_text(f"</script>{ATTACK}")
    expect(page.locator("#rule")).to_have_text(f"</script>{ATTACK}")
    expect(page.locator("#kinds")).to_contain_text("&lt;<b>")
    expect(page.locator("img, b")).to_have_count(0)
    expect(page.locator("script")).to_have_count(2)


def test_users_text_stays_text_in_svg(open_page, hostile):
    page = open_page("route", *hostile, name="page.svg")
    expect(page.locator("svg")).to_contain_text("</script>")
    expect(page.locator("img, b, script, parsererror")).to_have_count(0)
