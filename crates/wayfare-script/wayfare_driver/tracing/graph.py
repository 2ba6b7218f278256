"""Formulas as a list of nodes, each made once. `src/trace/operations.rs` gives them meaning."""

from __future__ import annotations


class Graph:
    """A node is a name and the indices of its operands. A constant is named by its digits."""

    def __init__(self) -> None:
        self.nodes: list[tuple[str, tuple[int, ...]]] = []
        self.constants: dict[int, float] = {}
        self._indices: dict[tuple[str, tuple[int, ...]], int] = {}
        self._selections: dict[tuple[int, int, int], int] = {}

    def node(self, name: str, *operands: int) -> int:
        index = self._indices.setdefault((name, operands), len(self.nodes))
        if index == len(self.nodes):
            self.nodes.append((name, operands))
        return index

    def constant(self, value: float) -> int:
        index = self.node(repr(float(value)))
        self.constants[index] = float(value)
        return index

    def select(self, condition: int, then: int, otherwise: int) -> int:
        """Chooses as far inside as it can: `exp(a) if c else exp(b)` is `exp(a if c else b)`.

        So what follows a branch is computed once, though it was recorded on each side.
        """
        key = condition, then, otherwise
        if then == otherwise:
            return then
        if key not in self._selections:
            (name, ours), (other, theirs) = self.nodes[then], self.nodes[otherwise]
            pairs = list(zip(ours, theirs)) if (name, len(ours)) == (other, len(theirs)) else []
            if sum(a != b for a, b in pairs) == 1 or (
                name == other == "if" and ours[0] == theirs[0]
            ):
                chosen = self.node(name, *[self.select(condition, a, b) for a, b in pairs])
            else:
                chosen = self.node("if", *key)
            self._selections[key] = chosen
        return self._selections[key]
