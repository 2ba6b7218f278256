"""What the package shares with the command: options, warnings, pictures and comparisons."""

import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread

import wayfare
from wayfare import _types

TURNS = {"rule": "turns", "settings": {"turn": 5}}


@pytest.mark.parametrize(
    ("board", "options", "warning"),
    [
        ([[0, 0, 0], [1, 1, 0], [0, 0, 0]], {"blocked": 1}, "0 is free.*blocked=1 charge='steps'"),
        (np.zeros((2, 2)), {"start": (0, 0), "goal": (1, 1)}, "0 is free"),
        (["SX", ".G"], {"blocked": "x"}, 'some hold "X"; each blocked= or weight='),
        (["S.", ".."], {}, "the goal is the last cell; goal= names another"),
        (["12", "34"], {"engine": "jumps"}, "jumps cannot serve"),
    ],
)
def test_the_commands_warnings(board, options, warning):
    with pytest.warns(wayfare.InputWarning, match=warning) as caught:
        assert wayfare.route(board, **options)
    assert [it.filename for it in caught] == [__file__]


def test_a_copy_does_not_warn_again():
    with pytest.warns(wayfare.InputWarning):
        solver = wayfare.Solver(["SXG"], blocked="x")
    assert pickle.loads(pickle.dumps(solver)).route().cost == 2


def test_a_miscased_name_in_a_rule_file(tmp_path):
    (tmp_path / "r.py").write_text("moves = 8\ndef step(): return None, 1")
    with pytest.warns(wayfare.InputWarning, match="wayfare reads MOVES"):
        wayfare.Solver(["11"], rule=tmp_path / "r.py")


def test_errors_have_the_commands_hints():
    with pytest.raises(wayfare.InputError, match=r"blocked=-2 blocks it, and weight=\{-2: 1\}"):
        wayfare.route([[1, -2]])
    with pytest.raises(wayfare.InputError, match="rule='turns' has the setting turn"):
        wayfare.route([[1, 2]], settings={"turn": 5})


def test_users_text_is_never_taken_for_an_option(tmp_path):
    path = tmp_path / "dem--size-10.csv"
    path.write_text("a,b\n1,2\n3,4\n")
    with pytest.warns(wayfare.InputWarning, match=r"dem--size-10\.csv: .*header=False"):
        wayfare.read_map(path)
    path.write_text("1,2\n3,`--band`\n")
    with pytest.raises(wayfare.InputError, match=r"dem--size-10\.csv, line 2.*`--band`"):
        wayfare.read_map(path)


@pytest.mark.parametrize("dtype", ["f4", ">f4", "i8"])
@pytest.mark.parametrize("ends", [(), ((0, 0), (1, 1))])
def test_a_board_past_the_budget_is_never_copied(dtype, ends):
    board = np.zeros((6000, 6000), dtype)
    tracemalloc.start()
    try:
        with pytest.raises(wayfare.MemoryLimitError, match="the board is copied"):
            wayfare.route(board, *ends, max_memory="5M")
        assert tracemalloc.get_traced_memory()[1] < 5 << 20
    finally:
        tracemalloc.stop()


def test_every_keyword_is_an_option():
    keywords = {**_types.RouteCall.__annotations__, **_types.SolveOptions.__annotations__}
    for name in keywords.keys() - {"settings", "via"}:
        with pytest.raises((TypeError, wayfare.InputError), match=name):
            wayfare._native.max_memory({name: object()})


def test_a_keyword_of_another_call_is_refused():
    with pytest.raises(TypeError, match="method"):
        wayfare.field([[1]], method="heap")
    with pytest.raises(TypeError, match="moves"):
        wayfare.Solver([[1]]).route(moves=8)


def test_a_picture_of_a_field(tmp_path):
    wayfare.field([[1, 2], [3, 4]], picture=tmp_path / "reach.png")
    assert imread(tmp_path / "reach.png").std() > 0
    with pytest.raises(wayfare.InputError, match=r"expected \.png or \.svg"):
        wayfare.field([[1]], picture=tmp_path / "reach.html")


def test_compare_explains_where_stateless_goes_wrong():
    comparison = wayfare.compare(["11#", "211"], **TURNS)
    assert [comparison.methods[name].cost for name in ("wayfare", "stateless")] == [9, 13]
    assert comparison.methods["stateless"].verdict == "too dear"
    assert comparison.explanation["cell"] == [1, 1]
    assert "stateless went wrong at cell 1,1" in str(comparison)


@pytest.mark.parametrize("call", [wayfare.route, wayfare.compare])
def test_the_page(call, tmp_path):
    call(["11#", "211"], **TURNS, picture=str(tmp_path / "why.html"))
    assert "stateless went wrong" in Path(tmp_path / "why.html").read_text("utf-8")


def test_the_note_on_revisits_comes_once_and_only_at_a_prompt(monkeypatch, recwarn):
    def ask():
        return wayfare.route(["aSAG"], rule="keys", revisits="none")

    assert ask() is None
    assert not recwarn
    monkeypatch.setattr("sys.ps1", ">>> ", raising=False)
    assert ask() is ask() is None
    assert [str(it.message) for it in recwarn] == ["with revisits='any', a route costs 4"]
