"""Boards as they come."""

import pickle

import numpy as np
import pytest

import wayfare

NUMBERS = np.array([[1, 9, 1, 1], [2, 7, 3, 8], [1, 1, 1, 4]])
COSTS = [[0, 9, 9, 10], [2, 9, 8, 16], [3, 4, 5, 9]]
WALL = np.array([[0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]], bool)
COSTS_WITH_WALL = [[0, 9, 10, 11], [np.inf, 16, 13, 19], [16, 15, 14, 18]]


def unaligned(array):
    records = np.zeros(array.shape, [("pad", "u1"), ("cell", array.dtype)])
    records["cell"] = array
    return records["cell"]


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    read_only,
    unaligned,
    lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
]


@pytest.mark.parametrize("code", np.typecodes["AllInteger"] + np.typecodes["Float"])
@pytest.mark.parametrize("order", "<>")
def test_every_dtype_in_every_layout(code, order):
    for layout in LAYOUTS:
        array = layout(NUMBERS.astype(np.dtype(code).newbyteorder(order)))
        assert wayfare.field(array).tolist() == COSTS
        assert wayfare.field(array, blocked=WALL).tolist() == COSTS_WITH_WALL
        assert wayfare.field(np.ma.array(array, mask=WALL)).tolist() == COSTS_WITH_WALL
        assert (array == NUMBERS).all()


@pytest.mark.parametrize(
    "board",
    [
        NUMBERS.tolist(),
        list(NUMBERS),
        NUMBERS.astype(object),
        NUMBERS.astype(str),
        NUMBERS.astype(bytes),
        NUMBERS.astype(str).tolist(),
        [["S", 9, 1, 1], [2, 7, 3, 8], [1, 1, ".", 4.0]],
        ["1911", "2738", "1114"],
        ("1911\n", "2738\r\n", "1114"),
        np.array(["1911", "2738", "1114"]),
        "1911\n2738\n1114",
        "1 9 1 1\n2 7 3 8\n1 1 1 4\n",
        """
        1911
        2738
        1114
        """,
    ],
)
def test_lists_and_text(board):
    assert wayfare.field(board).tolist() == COSTS
    for mask in (WALL, WALL.tolist()):
        assert wayfare.field(board, blocked=mask).tolist() == COSTS_WITH_WALL
    assert pickle.loads(pickle.dumps(wayfare.Solver(board))).field().tolist() == COSTS


@pytest.mark.parametrize(
    "blocked", [2, 2.0, "2", np.uint8(2), [2], (2, -9999), {2}, np.array([2]), range(2, 3)]
)
def test_blocked_takes_values(blocked):
    assert wayfare.field(NUMBERS, blocked=blocked).tolist() == COSTS_WITH_WALL


@pytest.mark.parametrize("hole", [np.nan, np.inf, None, "#"])
def test_cells_that_block_by_themselves(hole):
    assert wayfare.route([[1, hole, 1]]) is None


def test_zero_is_free_and_blocked_wins_over_weight():
    with pytest.warns(wayfare.InputWarning, match="0 is free"):
        assert wayfare.route([[0, 0, 0]]).cost == 0
    assert wayfare.route(["S~#G"], weight={"~": 5, "#": 2}).cost == 8
    assert wayfare.route(["S~G"], weight={"~": 5}, blocked="~") is None


def test_a_mask_hides_even_a_bad_weight_and_keeps_large_integers():
    board = np.ma.masked_less([[0, 2**40 + 1], [-9999, 1]], 0)
    assert wayfare.route(board).cost == 2**40 + 2


def test_rows_keep_their_masks():
    assert wayfare.field(list(np.ma.array(NUMBERS, mask=WALL))).tolist() == COSTS_WITH_WALL


@pytest.mark.parametrize("last", [255, 256, 2**40])
def test_one_large_integer_among_small_ones(last):
    assert wayfare.route(np.array([[0] * 5000 + [last]])).cost == last


def test_true_is_1_and_false_is_0_unless_one_is_blocked():
    board = np.array([[1, 0, 1], [1, 1, 1]], bool)
    with pytest.warns(wayfare.InputWarning, match="True as 1 and False as 0") as caught:
        assert wayfare.route(board, (0, 0), (0, 2)).cost == 1
    assert caught[0].filename == __file__
    assert wayfare.route(board, (0, 0), (0, 2), blocked=False).cost == 4
    assert wayfare.route(board, (0, 0), (0, 2), blocked=~board).cost == 4
    assert wayfare.route(~board, (0, 0), (0, 2), blocked=True, charge="steps").cost == 4


def test_a_solver_keeps_its_own_copies():
    board, heights, mask = NUMBERS.astype("u1"), np.zeros((3, 4)), WALL.copy()
    moves, tolls = [[0, 1], [1, 0], [0, -1]], np.zeros((3, 4))
    solver = wayfare.Solver(
        board,
        elevation=heights,
        climb=1,
        blocked=mask,
        moves=moves,
        rule=lambda to, terrain, tolls=None: (None, terrain + tolls[to]),
        settings={"tolls": tolls},
    )
    board[:], heights[1], mask[:], moves[0][1], tolls[:] = 5, 100, True, 3, 7
    assert solver.field().tolist() == COSTS_WITH_WALL


def test_results_are_their_own():
    solver = wayfare.Solver(NUMBERS)
    field, route = solver.field(), solver.route()
    solver.field((2, 3))[:] = -1
    solver.route((0, 3), (2, 0)).path[:] = -1
    assert field.tolist() == COSTS
    assert route.path.tolist() == [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [2, 3]]


@pytest.mark.parametrize(
    ("board", "options", "kind", "message"),
    [
        ([], {}, wayfare.InputError, "empty"),
        ([[]], {}, wayfare.InputError, "empty"),
        (np.ones((0, 3)), {}, wayfare.InputError, "empty"),
        ("", {}, wayfare.InputError, "empty"),
        (None, {}, wayfare.InputError, "the board is None"),
        ([1, 2], {}, wayfare.InputError, "2 dimensions"),
        (np.ones((2, 2, 2, 3)), {}, wayfare.InputError, r"\(2, 2, 2, 3\)"),
        ([[1, 2], [3]], {}, wayfare.InputError, "row 1 of the board is 1"),
        ([[1, 2], 3], {}, wayfare.InputError, "uneven"),
        (["12", "3"], {}, wayfare.InputError, "row 1 is 1"),
        ([[1, -2]], {}, wayfare.InputError, r"\(0, 1\) has the negative weight -2"),
        ([[1, {}]], {}, TypeError, r"cell \(0, 1\)"),
        ([[1j]], {}, TypeError, "complex128"),
        ("cost.tif", {}, wayfare.InputError, "read_map"),
        (["S~^G"], {"blocked": "~^"}, wayfare.InputError, "one character"),
        (NUMBERS, {"blocked": WALL.T}, wayfare.InputError, r"shape \(3, 4\)"),
        (NUMBERS, {"blocked": [(0, 1)]}, wayfare.InputError, "expected values, or bools"),
        (NUMBERS, {"weight": NUMBERS}, TypeError, "expected a dict"),
        (NUMBERS, {"weight": {1: "2"}}, TypeError, "^weight: "),
        (NUMBERS, {"blocked": object()}, TypeError, "^blocked"),
        (NUMBERS, {"elevation": NUMBERS.T}, wayfare.InputError, "4 x 3"),
    ],
)
def test_bad_boards(board, options, kind, message):
    with pytest.raises(kind, match=message):
        wayfare.Solver(board, **options)


def test_a_view_too_large_to_copy_is_refused():
    with pytest.raises(MemoryError):
        wayfare.Solver(np.broadcast_to(np.uint8(1), (10**9, 10**9)))


@pytest.mark.parametrize("end", ["", "\n", "\n    "])
def test_the_indent_of_a_literal_is_no_way_round(end):
    assert wayfare.route("\n    S..\n    ###\n    . G" + end) is None


@pytest.mark.parametrize("name", ["maze.dat", "dem(1).tif", "maps/maze", r"C:\maps\level.tmj"])
def test_any_file_name_is_no_maze(name):
    with pytest.raises(wayfare.InputError, match="read_map"):
        wayfare.route(name)


def test_a_row_of_keys_is_no_file_name():
    assert wayfare.route("abc.de").cost == 5


@pytest.mark.filterwarnings("ignore:no cell holds G")
def test_a_mask_over_an_end_gives_a_warning():
    with pytest.warns(wayfare.InputWarning, match="masked cell holds G"):
        wayfare.route(["SG.", "..."], blocked=np.array([[0, 1, 0], [0, 0, 0]], bool))


def test_a_flat_mask_is_no_list_of_values():
    with pytest.raises(wayfare.InputError, match="bools of shape"):
        wayfare.route(np.full((2, 3), 2), blocked=np.array([False, True, False]))


def test_any_row_keeps_its_mask():
    assert wayfare.field([[1, 1], np.ma.array([1, 1], mask=[0, 1])])[1, 1] == np.inf


def test_a_mask_leaves_float32_values_fit_to_be_named(geotiff):
    land = geotiff("land.tif", np.array([[1, 0.1], [1, 1]], "f4"))
    mask = np.array([[0, 0], [1, 0]], bool)
    assert wayfare.route(land, weight={0.1: 50}, blocked=mask, charge="cells").cost == 51


@pytest.mark.parametrize("typo", ["NA", "", "1,5"])
def test_a_typo_among_numbers_gives_a_warning(typo):
    with pytest.warns(wayfare.InputWarning, match="as a symbol that weighs 1"):
        wayfare.route([[1, typo, "10"], [1, 1, 1]])
