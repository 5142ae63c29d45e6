"""Proving the optimum of one hard tile puzzle.

Every shortest solution passes through a position that lies exactly `depth` moves from the start. So there is
none of `bound` moves if each of those positions has none of `bound - depth`: that is one round. The bound
rises until a position succeeds, or until it meets the solution that is already in hand.
"""

import json
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from distributed import Client, as_completed

from .._engine import engine
from .._input import PuzzleLike, dumps
from .._results import Answer, Puzzle
from .._tasks import read, solve, verify
from ._job import Job

# The positions' searches differ widely in size, so each slot gets many.
POSITIONS_A_SLOT = 32


class Position(NamedTuple):
    board: str
    way_there: list[str]


class Round(NamedTuple):
    solution: list[str] | None
    # False if a worker gave up, so that finding nothing proves nothing.
    is_complete: bool
    expanded: int


def prove(
    client: Client,
    puzzle: PuzzleLike,
    *,
    progress: Callable[[int, int], object] | None = None,
    **settings: Any,
) -> Answer:
    """Does what `solve(puzzle, method="optimal")` does for tiles, on a cluster.

    Before each round, `progress` hears the lower bound and the length of the best solution so far.
    """
    started, source = time.perf_counter(), read(puzzle, **settings)
    if source["kind"] != "tiles":
        raise ValueError(f"a proof is shared out for tiles, not for {source['kind']}")
    if limit := source.keys() & {"max_moves", "time_limit"}:
        raise ValueError(f"{limit.pop()} does not apply to a proof on a cluster")
    first = solve(source, method="fast")
    if first.moves is None or first.optimal:
        return first
    best, bound, stride, expanded = first.moves, first.lower_bound or 0, _stride(source), 0
    bound += (len(best) - bound) % stride
    with Job(client, {**source, "board": None, "id": None, "meta": None, "method": "optimal"}) as job:
        positions = _frontier(source, POSITIONS_A_SLOT * job.slots(), deepest=bound)
        while bound < len(best):
            if progress:
                progress(bound, len(best))
            found = _round(job, positions, bound)
            best, expanded = best if found.solution is None else found.solution, expanded + found.expanded
            if found.solution is not None or not found.is_complete:
                break
            bound += stride
    if not verify(source, best):
        raise RuntimeError("the solution that was found failed its check: this is a bug")
    proof = {"length": len(best), "optimal": bound == len(best), "lower_bound": bound, "moves": best}
    stats = {"expanded": expanded, "seconds": time.perf_counter() - started}
    return Answer({**first.to_dict(), **proof, "stats": stats}, source, {})


def _stride(puzzle: Puzzle) -> int:
    """Where single steps take the blank to a given cell, all solutions differ by an even number of them."""
    is_open = puzzle["goal"] == "magic" or "?" in puzzle["goal"]
    return 2 if puzzle["metric"] == "step" and not is_open else 1


def _frontier(puzzle: Puzzle, wanted: int, deepest: int) -> list[Position]:
    """All positions at the first depth that has enough of them. No solution is shorter than `deepest`."""
    positions = [Position(puzzle["board"], [])]
    for depth in range(1, deepest + 1):
        if len(positions) >= wanted:
            break
        tree = json.loads(engine().tree(dumps(puzzle), depth))
        if tree["status"] != "done":
            break
        ways: dict[int, list[str]] = {0: []}
        for edge in tree["edges"]:
            ways[edge["to"]] = [*ways[edge["from"]], edge["move"]]
        positions = [
            Position(node["board"], ways[node["id"]]) for node in tree["nodes"] if node["depth"] == depth
        ]
    return positions


def _round(job: Job, positions: list[Position], bound: int) -> Round:
    """Looks for a solution of at most `bound` moves, and returns as soon as it has one."""
    ways = {
        job.submit([dumps({"board": board, "max_moves": bound - len(way)})]): way for board, way in positions
    }
    is_complete, expanded = True, 0
    for future, solved in as_completed(ways, with_results=True):
        answer = json.loads(solved.answers[0])
        expanded += answer.get("stats", {}).get("expanded", 0)
        if answer["status"] == "solved":
            return Round(ways[future] + answer["moves"], True, expanded)
        is_complete &= answer["status"] == "unsolvable"
    return Round(None, is_complete, expanded)
