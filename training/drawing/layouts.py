"""Boards to draw. They look like puzzles, but need no solution."""

import random
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from .chance import chance, weighted

EMPTY, WALL, TARGET = 0, -1, 1
Shape = list[tuple[int, int]]


class Kind(IntEnum):
    NUMBERS = 0
    PICTURE = 1
    LANES = 2
    FREE = 3
    GEMS = 4


@dataclass
class Layout:
    kind: Kind
    cells: NDArray[np.int16]
    """The number of each cell's tile, piece or colour."""
    exit: tuple[int, int] | None = None
    """The cell outside the board at which the picture marks an exit."""


def rectangle(rows: int, columns: int) -> Shape:
    return [(row, column) for row in range(rows) for column in range(columns)]


def polyomino() -> Shape:
    cells = {(0, 0)}
    for _ in range(random.randint(2, 6)):
        (row, column), (down, right) = random.choice(sorted(cells)), random.choice([(0, 1), (1, 0), (0, -1)])
        cells.add((row + down, column + right))
    return sorted(cells)


def place(cells: NDArray[np.int16], shape: Shape, number: int, tries: int = 12) -> None:
    rows, columns = cells.shape
    for _ in range(tries):
        top, left = random.randrange(rows), random.randrange(columns)
        covered = [(top + row, left + column) for row, column in shape]
        if all(0 <= r < rows and 0 <= c < columns and cells[r, c] == EMPTY for r, c in covered):
            cells[tuple(zip(*covered, strict=True))] = number
            return


def tiles(kind: Kind) -> Layout:
    rows = columns = weighted({2: 0.2, 3: 6, 4: 9, 5: 4, 6: 1.2, 7: 0.6, 8: 0.6, 9: 0.4, 10: 0.5, 12: 0.2})
    if chance(0.15):
        rows = max(2, rows + random.choice([-2, -1, 1, 2]))
    numbers = [*range(1, rows * columns), EMPTY]
    if chance(0.85):
        random.shuffle(numbers)
    return Layout(kind, np.array(numbers, np.int16).reshape(rows, columns))


def lanes() -> Layout:
    rows = columns = weighted({4: 0.4, 5: 1, 6: 12, 7: 1.2, 8: 1, 9: 1.2, 10: 0.3, 12: 0.6})
    if chance(0.1):
        rows = max(4, rows + random.choice([-2, -1, 1, 2]))
    cells = np.zeros((rows, columns), np.int16)
    row, start = (rows - 1) // 2 if chance(0.75) else random.randrange(rows), random.randrange(columns - 2)
    cells[row, start : start + 2] = TARGET
    for _ in range(weighted({0: 7, 1: 1, 2: 0.8, 3: 0.7, 5: 0.3})):
        place(cells, [(0, 0)], WALL)
    for number in range(2, 2 + round(cells.size * random.uniform(0.1, 0.5))):
        length = weighted({2: 7, 3: 3, 4: 0.15})
        place(cells, rectangle(1, length) if chance(0.5) else rectangle(length, 1), number)
    if chance(0.8):
        return Layout(Kind.LANES, cells, (row, columns))
    turned = [(cells[:, ::-1], (row, -1)), (cells.T, (columns, row)), (cells.T[::-1], (-1, row))]
    return Layout(Kind.LANES, *random.choice(turned))


def free() -> Layout:
    classic = chance(0.7)
    rows, columns = (5, 4) if classic else (random.randint(4, 9), random.randint(4, 8))
    cells = np.zeros((rows, columns), np.int16)
    if classic and chance(0.5):
        cells[:2, 1:3] = TARGET
    else:
        place(cells, rectangle(2, 2), TARGET, 99)
    odd = 0 if classic else random.choice([0, 0.2, 0.5])
    for _ in range(0 if classic else weighted({0: 3, 2: 1, 4: 1})):
        place(cells, [(0, 0)], WALL)
    spare = weighted({2: 10, 3: 0.5, 4: 1, 6: 0.3}) if classic else random.randint(2, cells.size // 3)
    singles, upright = random.choice([2, 4, 4, 4, 6]), random.uniform(0.2, 0.9)
    for number in range(2, cells.size):
        if np.sum(cells == EMPTY) >= spare + singles + 2:
            long = 2 if classic else weighted({2: 5, 3: 1})
            bar = rectangle(long, 1) if chance(upright) else rectangle(1, long)
            place(cells, polyomino() if chance(odd) else bar, number)
    while np.sum(cells == EMPTY) > spare:
        place(cells, [(0, 0)], cells.max() + 1)
    return Layout(Kind.FREE, cells, (rows, (columns - 1) // 2))


def gems() -> Layout:
    rows = columns = weighted({4: 0.4, 5: 1, 6: 2, 7: 2, 8: 8, 9: 3, 10: 2, 12: 1.2, 14: 0.3})
    if chance(0.4):
        rows, columns = random.randint(3, 13), random.randint(4, 10)
    count = random.randint(3, 8)
    cells = np.zeros((rows, columns), np.int16)
    for row, column in rectangle(rows, columns):
        before = [cells[row, max(0, column - 2) : column], cells[max(0, row - 2) : row, column]]
        runs = {pair[0] for pair in before if len(pair) == 2 and pair[0] == pair[1] and chance(0.95)}
        cells[row, column] = random.choice([colour for colour in range(1, count + 1) if colour not in runs])
    for _ in range(weighted({0: 9, 2: 0.6, 5: 0.6})):
        cells[random.randrange(rows), random.randrange(columns)] = WALL
    if chance(0.35):
        level, rough = random.uniform(0.25, 0.8) * rows, random.uniform(0.5, 3.5)
        for column in range(columns):
            cells[: max(0, rows - round(random.gauss(level, rough))), column] = EMPTY
        cells[-2:, columns // 2] = 1, 2
    return Layout(Kind.GEMS, cells)
