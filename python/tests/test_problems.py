"""Problem files. Each example is checked against a brute force written from its statement alone."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import wayfare

PROBLEMS = Path(__file__).parents[2] / "examples/problems"
STRAIGHT = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def cheapest(start, steps, is_goal):
    """Relaxes every step of every node until nothing changes."""
    costs, changed = {start: 0}, {start}
    while changed:
        nodes, changed = changed, set()
        for node in nodes:
            for after, price in steps(*node):
                if costs[node] + price < costs.get(after, float("inf")):
                    costs[after] = costs[node] + price
                    changed.add(after)
    return min((cost for node, cost in costs.items() if is_goal(node[0])), default=None)


def cells_of(rows):
    return {(row, col): it for row, line in enumerate(rows) for col, it in enumerate(line)}


def around(cells, at, moves=STRAIGHT):
    beside = ((move, tuple(map(sum, zip(at, move)))) for move in moves)
    return [(move, to) for move, to in beside if to in cells]


def walk(text, state, outcomes, goal="G", split=list):
    """`outcomes(state, move, here, there, k)` lists the next states, with their prices."""
    head, *rows = text.splitlines()
    cells, k = cells_of(map(split, rows)), int(head.split()[-1])
    start = next((at for at in cells if cells[at] == "S"), (0, 0))

    def steps(at, state):
        for move, to in around(cells, at):
            for after, price in outcomes(state, move, cells[at], cells[to], k):
                yield (to, after), price

    goals = {at for at in cells if cells[at] == goal} if goal else {max(cells)}
    return [cheapest((start, state), steps, goals.__contains__)]


def walls(text):
    def outcomes(broken, move, here, there, k):
        return [(broken + (there == "#"), 1)] * (there != "#" or broken < k)

    return walk(text, 0, outcomes)


def coupon(text):
    def outcomes(spent, move, here, there, k):
        return [(spent, int(there))] + [(True, 0)] * (not spent)

    return walk(text, False, outcomes, None, str.split)


def doors(text):
    def outcomes(keys, move, here, there, k):
        is_shut = there == "#" or (there in "ABC" and there.lower() not in keys)
        return [] if is_shut else [(keys | ({there} & set("abc")), 1)]

    return walk(text, frozenset(), outcomes, "X")


def mirrors(text):
    def outcomes(beam, move, here, there, k):
        along = 1 if beam is None else beam[0] * move[0] + beam[1] * move[1]
        return [(move, 1 - along)] * (there != "#" and along >= 0)

    return walk(text, None, outcomes)


def fuel(text):
    def outcomes(burnt, move, here, there, k):
        return [(0 if there == "F" else burnt + 1, 1)] * (there != "#" and burnt < k)

    return walk(text, 0, outcomes)


def cart(text):
    def outcomes(last, move, here, there, k):
        is_barred = last == (move,) * k or last[-1:] == ((-move[0], -move[1]),)
        return [] if is_barred else [((*last, move)[-k:], int(there))]

    return walk(text, (), outcomes, None)


def die(text):
    # Faces: top, north, east, bottom, south, west. Each takes the face before it in a cycle.
    cycles = {(-1, 0): (0, 1, 3, 4), (1, 0): (0, 4, 3, 1), (0, 1): (0, 2, 3, 5)}
    cycles[0, -1] = 0, 5, 3, 2

    def outcomes(faces, move, here, there, k):
        rolled = list(faces)
        for index, side in enumerate(cycles[move]):
            rolled[side] = faces[cycles[move][index - 1]]
        return [(tuple(rolled), rolled[0])] * (there != "#")

    return walk(text, (1, 2, 3, 6, 5, 4), outcomes)


def signs(text):
    def outcomes(state, move, here, there, k):
        return [(state, int("^>v<"[STRAIGHT.index(move)] != here))]

    return walk(text, None, outcomes, None)


def tides(text):
    def outcomes(minute, move, here, there, k):
        return [((minute + 1) % k, 1)] * (there != "#" or minute == k - 1)

    return walk(text, 0, outcomes)


def moves_between(cells, start, goal, moves, jumps=lambda at: []):
    def steps(at):
        reached = [to for _, to in around(cells, at, moves)] + jumps(at)
        return [((to,), 1) for to in reached if cells[to] != "#"]

    return None if cells[start] == "#" else cheapest((start,), steps, goal.__eq__)


def portals(text):
    cells = cells_of(text.splitlines()[1:])

    def jumps(at):
        return [to for to in cells if cells[to] == cells[at]] if cells[at].islower() else []

    return [moves_between(cells, (0, 0), max(cells), STRAIGHT, jumps)]


def knight(text):
    (side, _), start, goal, *pawns = (tuple(map(int, it.split())) for it in text.splitlines())
    lines = range(1, side + 1)
    cells = {(row, col): ".#"[(row, col) in pawns] for row in lines for col in lines}
    leaps = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2]
    return [moves_between(cells, start, goal, leaps)]


def tower(text):
    _, *lines = text.splitlines()
    moves, costs = [(1, 0, 0), (-1, 0, 0), *((0, *move) for move in STRAIGHT)], []
    while lines:
        floors, rows, _ = map(int, lines.pop(0).split())
        flat = cells_of(lines.pop(0) for _ in range(floors * rows))
        cells = {(*divmod(row, rows), col): it for (row, col), it in flat.items()}
        costs.append(moves_between(cells, min(cells), max(cells), moves))
    return costs


@pytest.mark.parametrize("problem", sorted(PROBLEMS.glob("*.py")), ids=lambda it: it.stem)
def test_an_example_agrees_with_brute_force(problem, tmp_path):
    flags = ["--kind", "tiny,tiny,random", "--count", "36", "-o", tmp_path]
    subprocess.run([sys.executable, "-m", "wayfare", "gen", problem, *flags], check=True)
    answers = set()
    for path in sorted(tmp_path.glob("*.in")):
        text = path.read_text()
        costs = globals()[problem.stem](text)
        assert [route and route.cost for route in wayfare.solve(problem, text)] == costs, text
        lines = path.with_suffix(".ans").read_text().splitlines()
        printed = [re.search(r"(?<![-\d])\d+$", line) for line in lines]
        assert [it and int(it[0]) for it in printed] == costs, text
        answers.update(costs)
    assert len(answers) > 4


def test_compare_takes_a_problem():
    [comparison] = wayfare.compare(PROBLEMS / "coupon.py", "1 3\r\n1 1 9\r\n\r\n")
    assert [comparison.methods[it].cost for it in ("heap", "stateless")] == [1, 9]
    [blocked] = wayfare.compare(str(PROBLEMS / "knight.py"), "3 1  1 1  2 3  1 1")
    assert blocked.methods == {} and "blocked" in repr(blocked)


def test_routes_hold_the_files_own_states():
    [route] = wayfare.solve(PROBLEMS / "walls.py", "1 3 1\nS#G\n")
    assert list(route.states) == [0, 1, 1]
    assert wayfare.solve(PROBLEMS / "walls.py", "1 3 1\nS#G\n", max_cost=1) == [None]


def test_a_fault_in_read_comes_back_with_the_input():
    with pytest.raises(ValueError) as caught:
        wayfare.solve(PROBLEMS / "walls.py", "1 3\nS#G\n")
    [note] = caught.value.__notes__
    assert "failed in read(text)" in note and note.endswith("\n  1 3\n  S#G")


def test_compare_never_runs_a_map(tmp_path):
    (path := tmp_path / "map.py").write_text("[[1, 2], [3, 4]]")
    assert wayfare.compare(path, "0,1").methods["heap"].cost == 4
