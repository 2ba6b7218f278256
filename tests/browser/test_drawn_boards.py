"""What the page draws, on boards of every size and shape."""

import random
from itertools import combinations, product

import pytest
from panes import PHONE, panes
from playwright.sync_api import expect


def contrast(*colours):
    """The ratio that WCAG defines."""

    def luminance(colour):
        linear = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


def chessboard(side):
    """A diagonal to walk along, and cells of colours 0 and 1 far from it, at 5,40 and 5,45."""
    cells = [f"{it} {it} {it % 2}" for it in range(1, side + 1)] + ["5 40 0", "5 45 1"]
    return "\n".join([f"{side} {len(cells)}", *cells])


@pytest.fixture
def chess(open_page):
    return open_page("compare", "chessboard", "--budget", "1000", stdin=chessboard(100))


def test_three_kinds_of_cell_are_clear_and_in_the_legend(chess):
    pane = panes(chess)[0]
    colours = pane.colours([(5, 40), (5, 45), (5, 50)])
    assert all(contrast(*two) > 1.5 for two in combinations(colours, 2))
    assert colours == [pane.swatch(f"span:text-is('{value}')") for value in "01."]


def test_any_two_letters_differ_in_colour(open_page):
    pane = panes(open_page("route", "-", stdin="SG#RB\n..#rb"))[0]
    red, blue, small_red = pane.colours([(0, 3), (0, 4), (1, 3)])
    assert small_red == red != blue


def test_a_board_fills_its_pane(chess):
    for pane in panes(chess):
        first, last = pane.points([(0.5, 0.5), (100.5, 100.5)])
        assert last["x"] - first["x"] > 0.8 * pane.root.bounding_box()["width"]
        expect(pane.root).to_be_in_viewport(ratio=1)


def test_zooming_writes_on_the_cells_of_both_boards(chess):
    left, right = panes(chess)
    whole = right.rulers()
    assert not any(right.texts())
    left.click(20, 20)
    for _ in range(3):
        chess.get_by_label("Zoom in").click()
    assert str(19 * 3) in right.texts()

    before, box = right.rulers(), left.canvas.bounding_box()
    chess.mouse.move(box["x"] + 300, box["y"] + 200)
    chess.mouse.down()
    chess.mouse.move(box["x"] + 100, box["y"] + 200)
    chess.mouse.up()
    assert right.rulers()[0] == before[0] and min(right.rulers()[1]) > min(before[1])
    expect(left.panel).to_contain_text("Cell 20,20")

    chess.get_by_role("button", name="Fit").click()
    assert right.rulers() == whole


def test_two_fingers_zoom(open_page):
    page = open_page("compare", "chessboard", "--budget", "1000", stdin=chessboard(50), size=PHONE)
    pane, screen = panes(page)[0], page.context.new_cdp_session(page)
    box = pane.canvas.bounding_box()
    for kind, gap in [("touchStart", 15), ("touchMove", 60), ("touchMove", 150)]:
        fingers = [{"x": 195 + side * gap, "y": box["y"] + 80} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("body")).to_contain_class("zoomed")
    assert any(pane.texts())


def test_the_swatch_for_expanded_is_the_colour_on_the_board(open_page):
    page = open_page(
        "route", "-", "--to", "0,39", "--budget", "2000", stdin=("19" * 20 + "\n") * 40
    )
    pane = panes(page)[1]
    assert pane.colours([(5, 2), (5, 3)]) == [pane.swatch(".searched")] * 2


def test_a_cost_loses_nothing_but_decimals(open_page):
    page = open_page("compare", "-", stdin="1,4013.3,120000.4")
    assert {"4013.3", "124014"} <= panes(page)[0].texts()


def test_a_thinned_search_keeps_its_shading_and_the_path_being_tried(open_page):
    # Noise is the hardest to pack, so this is thinned both as a trace and to fit the file.
    dice = random.Random(1)
    noise = "\n".join(",".join(f"{1 + dice.random():.9f}" for _ in range(560)) for _ in range(560))
    page = open_page("compare", "-", "--budget", "135000", "--moves", "8", stdin=noise)
    expect(page.locator(".thinned").first).to_contain_text("of 135,000 steps")
    expect(page.locator(".thinned").first).not_to_contain_text("131,072")
    expect(page.locator("#kinds")).to_contain_text("weight 1.01 or less")

    heap, near = panes(page)[0], list(product(range(20, 150, 2), repeat=2))
    page.locator("#scrub").fill("0")
    bare = heap.colours(near)
    page.locator("#scrub").fill("100000")
    assert all(before != after for before, after in zip(bare, heap.colours(near)))
    # Wherever it leads, the path crosses this line on its way from the start.
    across = heap.colours((it / 2, 50 - it / 2) for it in range(101))
    assert any(red > 220 and blue < 100 for red, _, blue in across)


def test_a_huge_sparse_board_is_cropped(open_page):
    page = open_page("solve", "chessboard", stdin="1000000000 2  1 1 0  1 2 1")
    expect(page.locator("#size")).to_contain_text("cropped to the 4 \u00d7 5")
    expect(page.locator("#kinds span")).to_have_text(["0", "1", "."])


def test_floors_lie_side_by_side_and_cells_have_triples(open_page):
    page = open_page("compare", "-", "--floors", stdin="S.\n.#\n\n#.\n.G")
    expect(page.locator("#size")).to_have_text("2 \u00d7 2 \u00d7 2 cells")
    expect(page.locator("#floor-key")).to_be_visible()
    expect(page.locator("#link-key")).to_be_hidden()
    pane = panes(page)[0]
    assert {"floor 0", "floor 1"} <= pane.texts()
    # Of two columns with one number, this finds the later.
    pane.hover(1, 1)
    expect(pane.panel).to_contain_text("Cell 1,1,1, value G")
    pane.hover(1, -1)
    expect(pane.panel).to_contain_text("Between floors")


@pytest.mark.parametrize("joins", [("--link", "a"), ("--wrap", "cols")])
def test_no_line_crosses_the_board_for_a_link_or_a_joined_edge(open_page, joins):
    page = open_page("compare", "-", *joins, stdin="#######\naS###Ga\n#######")
    colours = set()
    for turn in range(int(page.locator("#scrub").get_attribute("max")) + 1):
        page.locator("#scrub").fill(str(turn))
        colours |= {pane.colours([(1, 3)])[0] for pane in panes(page)}
    assert len(colours) == 1
    expect(page.locator("#link-key")).to_be_visible(visible="--link" in joins)
