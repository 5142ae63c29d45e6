"""Values that JSON or UTF-8 has no form for."""

import datetime
import math
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import slidewise

EASY = "1 2/0 3"
INFINITE = [math.inf, np.float32("inf"), Decimal("Infinity")]
MISSING = [
    math.nan,
    np.float32("nan"),
    Decimal("NaN"),
    Decimal("sNaN"),
    pd.NA,
    pd.NaT,
    np.datetime64("NaT", "s"),
]


def answers(board, **settings):
    """By each way that a setting reaches the engine."""
    puzzle = {"board": board, **settings}
    return [
        slidewise.solve(board, **settings),
        slidewise.solve(puzzle),
        slidewise.solve(puzzle, method="auto"),
        *slidewise.solve_many([puzzle]),
        *slidewise.solve_many([board], **settings),
    ]


@pytest.mark.parametrize("limit", INFINITE)
def test_an_infinite_time_limit_is_none_rather_than_the_default(limit):
    assert {answer.length for answer in answers(EASY, time_limit=limit)} == {1}
    assert slidewise.read(EASY, time_limit=limit)["time_limit"] == sys.float_info.max
    assert len(slidewise.generate("tiles", size=3, length=5, time_limit=limit)) == 1


@pytest.mark.parametrize("limit", MISSING)
def test_a_time_limit_that_is_no_number_is_refused(limit):
    puzzle, message = {"id": 7, "board": EASY, "time_limit": limit}, "time limit must be a number of seconds"
    for call in (
        lambda: slidewise.solve(EASY, time_limit=limit),
        lambda: slidewise.solve(puzzle),
        lambda: slidewise.solve_many([EASY], time_limit=limit),
        lambda: slidewise.generate("tiles", time_limit=limit),
    ):
        with pytest.raises(ValueError, match=message):
            call()
    refused, solved = slidewise.solve_many([puzzle, EASY])
    assert (refused.status, refused.id, message in refused.error, solved.length) == ("invalid", 7, True, 1)


@pytest.mark.parametrize(
    ("given", "echoed"),
    [
        *((value, None) for value in [*MISSING, *INFINITE, -math.inf]),
        ([np.int8(1), np.float32(0.5), np.longdouble(2), np.False_, np.str_("a")], [1, 0.5, 2, False, "a"]),
        (np.array([[1, math.nan]]), [[1, None]]),
        (pd.Timestamp("2020-01-02 03:04", tz="UTC"), "2020-01-02T03:04:00+00:00"),
        (datetime.date(2020, 1, 2), "2020-01-02"),
        (np.array(["2020-01-02", "NaT"], dtype="M8[ns]"), ["2020-01-02T00:00:00.000000000", None]),
        (pd.Timedelta(seconds=90), "P0DT0H1M30S"),
        (pd.Series({"n": 1, "score": math.nan, "seen": pd.NaT}), {"n": 1, "score": None, "seen": None}),
        (pd.Series([1], index=pd.to_datetime(["2020-01-02"])), {"2020-01-02T00:00:00": 1}),
        ({np.int64(1): "NaN", ("a", 2): pd.NA}, {"1": "NaN", "('a', 2)": None}),
        (
            {"time_limit": math.nan, "long": Decimal("0.1" + "2" * 30)},
            {"time_limit": None, "long": Decimal("0.1" + "2" * 30)},
        ),
        (Path("boards.csv"), "boards.csv"),
    ],
)
def test_id_and_meta_come_back_as_json_has_them(given, echoed):
    for answer in answers(EASY, id=given, meta={"row": given}):
        assert (answer.length, answer.id, answer.meta) == (1, echoed, {"row": echoed})


@pytest.mark.parametrize("missing", MISSING)
def test_a_missing_cell_is_the_blank_and_never_a_tile(missing):
    assert {answer.moves[0] for answer in answers([[1, 2], [missing, 3]])} == {"L"}
    with pytest.raises(ValueError, match="a second blank"):
        slidewise.solve([[1, 2], [0, missing]])
    with pytest.raises(ValueError, match="a second blank"):
        slidewise.solve(EASY, goal=[[1, missing], [3, 0]])
    with pytest.raises(ValueError, match="the puzzle is missing"):
        slidewise.solve(missing)


def test_a_data_frame_is_a_board_and_its_records_are_puzzles():
    assert slidewise.solve(pd.DataFrame([[1, 2], [None, 3]], dtype="Int64")).moves == ["L"]
    records = pd.DataFrame([{"board": "1 0/2 3", "goal": "blank-first"}, {"board": EASY}]).to_dict("records")
    assert [answer.length for answer in slidewise.solve_many(records)] == [1, 1]


@pytest.mark.parametrize("infinite", [*INFINITE, -math.inf])
def test_an_infinite_cell_is_refused(infinite):
    with pytest.raises(ValueError, match="cannot be part of a puzzle"):
        slidewise.solve([[1, 2], [infinite, 3]])


@pytest.mark.parametrize(
    "puzzle",
    [
        b"\xe9 \xe8/a _\ngoal: \xe8 \xe9/a _",
        "\udce9 \udce8/a _\ngoal: \udce8 \udce9/a _",
        "\ud800 \ud801/a _\ngoal: \ud801 \ud800/a _".encode("utf-16", "surrogatepass"),
        {"board": [["\udce9", "\udce8"], ["a", None]], "goal": [["\udce8", "\udce9"], ["a", None]]},
        {"board": [[b"\xe9", b"\xe8"], ["a", None]], "goal": [[b"\xe8", b"\xe9"], ["a", None]]},
        {"board": EASY, "id": b"\xe9"},
    ],
)
def test_undecodable_bytes_are_refused(puzzle):
    with pytest.raises(ValueError, match="not UTF-8"):
        slidewise.solve(puzzle)
    refused, solved = slidewise.solve_many([puzzle, EASY])
    assert (refused.status, "not UTF-8" in refused.error, solved.length) == ("invalid", True, 1)
