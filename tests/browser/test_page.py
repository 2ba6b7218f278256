"""The page that `--picture FILE.html` writes, used as a person would."""

import random

import pytest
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
    canvas = page.locator("canvas").first
    box = canvas.bounding_box()
    canvas.hover(position={"x": 5, "y": box["height"] - 5})
    expect(labels(page, 0)).to_have_text(["state S: cost 2"])
    canvas.hover(position={"x": box["width"] / 2, "y": box["height"] - 5})
    expect(labels(page, 0)).to_have_text(["state S: cost 7", "state E: cost 8"])
    expect(labels(page, 1)).to_have_text(["state S: cost 7"])

    page.locator("#scrub").fill("1")
    expect(page.locator(".status").first).to_contain_text("1 of")
    expect(labels(page, 0)).to_have_text(["no label"])


def test_the_keyboard_does_everything(open_page):
    page = open_page("route", *TURNS, stdin=BOARD)
    scrub = page.locator("#scrub")
    for _ in range(8):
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


def test_a_narrow_screen_needs_no_sideways_scrolling(open_page, wayfare):
    case = wayfare("gen", "state-game", "--kind", "anti-stateless")
    page = open_page("solve", "state-game", "--method", "stateless", stdin=case, width=375)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    upper, lower = (canvas.bounding_box() for canvas in page.locator("canvas").all())
    assert upper["width"] > 300 and upper["y"] + upper["height"] < lower["y"]
    expect(page.locator(".verdict").first).to_contain_text("too dear")


@pytest.fixture
def hostile(tmp_path):
    """Arguments for a map whose name, symbols and states all look like markup."""
    name = f"{ATTACK}<!--<script>&amp;.csv"
    (tmp_path / name).write_text("S,&lt;<b>\n</script>,G\n")
    (tmp_path / "rule.py").write_text(f"def step(state):\n    return '</script>{ATTACK}', 1\n")
    return name, "--rule", "rule.py"


def test_users_text_stays_text_in_html(open_page, hostile):
    page = open_page("compare", *hostile)
    expect(page.locator("h1")).to_have_text(hostile[0])
    page.locator("canvas").first.press("ArrowRight")
    expect(page.locator(".labels").first).to_contain_text("value &lt;<b>")
    expect(labels(page, 0).first).to_contain_text(f"</script>{ATTACK}")
    expect(page.locator("img, b")).to_have_count(0)
    expect(page.locator("script")).to_have_count(2)


def test_users_text_stays_text_in_svg(open_page, hostile):
    page = open_page("route", *hostile, name="page.svg")
    expect(page.locator("svg")).to_contain_text("</script>")
    expect(page.locator("img, b, script, parsererror")).to_have_count(0)


def test_a_long_search_is_thinned_and_says_so(open_page):
    dice = random.Random(1)
    noise = "\n".join(",".join(f"{dice.random():.4f}" for _ in range(560)) for _ in range(560))
    page = open_page("compare", "-", "--moves", "8", "--budget", "100000", stdin=noise)
    expect(page.locator(".thinned").first).to_contain_text("of 100,000 steps")
    end = pixels(page)
    page.locator("#scrub").fill("30000")
    assert pixels(page) != end


def test_a_huge_sparse_board_is_cropped(open_page):
    page = open_page("solve", "chessboard", stdin="1000000000 2  1 1 0  1 2 1")
    expect(page.locator("#size")).to_contain_text("cropped to the 4 × 5")


def test_floors_lie_side_by_side_and_cells_have_triples(open_page):
    page = open_page("compare", "-", "--floors", stdin="S.\n.#\n\n#.\n.G")
    expect(page.locator("#size")).to_have_text("2 \u00d7 2 \u00d7 2 cells")
    expect(page.locator("#floor-key")).to_be_visible()
    expect(page.locator("#link-key")).to_be_hidden()
    canvas, panel = page.locator("canvas").first, page.locator(".labels").first
    box = canvas.bounding_box()
    canvas.hover(position={"x": box["width"] - 5, "y": box["height"] - 5})
    expect(panel).to_contain_text("Cell 1,1,1, value G")
    canvas.hover(position={"x": box["width"] / 2, "y": box["height"] - 5})
    expect(panel).to_contain_text("Between floors")


@pytest.mark.parametrize("joins", [("--link", "a"), ("--wrap", "cols")])
def test_no_line_crosses_the_board_for_a_link_or_a_joined_edge(open_page, joins):
    page = open_page("compare", "-", *joins, stdin="aS###Ga")
    middle = """canvas => [...canvas.getContext("2d")
        .getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data]"""
    colours = set()
    for turn in range(int(page.locator("#scrub").get_attribute("max")) + 1):
        page.locator("#scrub").fill(str(turn))
        colours |= {tuple(canvas.evaluate(middle)) for canvas in page.locator("canvas").all()}
    assert len(colours) == 1
    expect(page.locator("#link-key")).to_be_visible(visible="--link" in joins)
