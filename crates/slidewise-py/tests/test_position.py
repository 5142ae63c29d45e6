import copy
import json
import pickle
import random

import numpy as np
import pytest

import slidewise
from slidewise import Position

TILES = "1 2 3/4 0 6/7 5 8"
LANES = {"board": "..B./AAB./.CC./#...", "movement": "lanes", "target": "A", "exit": "right"}
GEMS = {"kind": "gems", "board": "..1./1.21/2.12"}
GATE = {"board": "A-./B..", "goal": "..A/...", "metric": "step"}


@pytest.mark.parametrize("puzzle", [TILES, {"board": TILES, "metric": "slide"}, LANES, GEMS, GATE])
def test_a_walk_is_undone_copied_and_pickled_move_by_move(puzzle):
    position, chance, walk = Position(puzzle), random.Random(1), []
    while len(walk) < 20 and position.legal_moves():
        walk.append(position.copy())
        position.play(chance.choice(position.legal_moves()))
        for twin in copy.copy(position), copy.deepcopy(position), pickle.loads(pickle.dumps(position)):
            assert (twin, hash(twin), twin.moves) == (position, hash(position), position.moves)
            assert np.array_equal(twin, position)
    assert slidewise.verify(puzzle, position.moves).code != "illegal"
    while walk:
        assert position.undo() in walk[-1].legal_moves()
        assert position == walk.pop()
    with pytest.raises(IndexError):
        position.undo()


@pytest.mark.parametrize("puzzle", ["1 2 3/0 4 5", LANES, GEMS, {"board": "ABC/...", "goal": ".../..A"}])
def test_a_search_in_python_meets_the_census_s_states(puzzle):
    seen = {Position(puzzle)}
    frontier = list(seen)
    for position in frontier:
        fresh = {position.after(move) for move in position.legal_moves()} - seen
        seen |= fresh
        frontier += fresh
    assert len(seen) == slidewise.analyze(puzzle).states


def test_an_illegal_move_leaves_it_as_it_was():
    position = Position(TILES)
    for moves in "U U", ["L", "L"], "sideways", 1:
        with pytest.raises(ValueError):
            position.play(moves)
    assert (position, position.moves) == (Position(TILES), [])
    assert position.after([5, 8]).solved


def test_the_goal_and_the_rules_are_part_of_it():
    assert len({Position(TILES), Position(TILES, goal="snail"), Position(TILES, metric="slide")}) == 3
    assert Position(TILES) != TILES


def test_its_numbers_are_a_read_only_array():
    assert np.asarray(Position(TILES)).tolist() == [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
    assert Position(LANES).to_numpy().tolist() == [[0, 0, 2, 0], [1, 1, 2, 0], [0, 3, 3, 0], [-1, 0, 0, 0]]
    assert not Position(TILES).to_numpy().flags.writeable
    assert np.array(Position(TILES), dtype=float).flags.writeable


def test_tasks_take_it_where_it_stands():
    position = Position(TILES, max_moves=3).after("R")
    assert (slidewise.solve(position).code, position.distance()) == ("max-moves", None)
    assert slidewise.solve_many([Position(TILES).after("R")])[0].length == 3


def test_a_hidden_gate_is_never_drawn_as_floor():
    position = Position(json.dumps(GATE)).after("A:R")
    assert position.distance() == 1
    with pytest.raises(ValueError, match="hides a gate"):
        slidewise.solve(position)


def test_a_distance_that_is_not_proved_is_an_error():
    with pytest.raises(TimeoutError):
        Position(slidewise.generate("tiles", size=7)[0]).distance(time_limit=0.05)
