"""Data sets as data frames."""

import io

import pandas as pd
import pytest

import slidewise

CSV = """\
Name,Start State,Goal State,model,length,response
a,1 2/0 3,,small,9,L
b,1 0/2 3,0 1/2 3,large,9,
c,1 1/0 0,,large,9,L
"""


@pytest.fixture
def frame():
    return pd.read_csv(io.StringIO(CSV)).set_axis([10, 30, 20])


def test_answers_come_back_under_the_same_index_with_the_other_columns(frame):
    answers = slidewise.solve_many(frame).to_frame()
    assert answers.index.tolist() == [10, 30, 20]
    assert answers["status"].tolist() == ["solved", "solved", "invalid"]
    assert answers[["id", "model", "length", "meta.length"]].loc[30].tolist() == ["b", "large", 1, 9]
    assert answers["length"].dtype == "Int64"


def test_a_missing_response_is_no_answer(frame):
    grades = slidewise.grade_many(frame[:2]).to_frame()
    assert (grades["correct"].tolist(), grades.loc[30, "code"]) == ([True, False], "no-answer")


def test_a_row_is_a_puzzle_however_it_is_taken(frame):
    plain = frame.rename(columns={"Start State": "board", "Goal State": "goal"})
    for row in frame.loc[30], plain.iloc[1], list(plain.itertuples())[1]:
        assert (slidewise.solve(row).moves, slidewise.solve(row, metric="slide").meta["model"]) == (
            ["R"],
            "large",
        )
    for rows in plain.to_dict("records"), plain.itertuples(), (row for _, row in frame.iterrows()):
        assert [answer.length for answer in slidewise.solve_many(rows)] == [1, 1, None]


def test_cells_without_names_are_still_boards():
    assert slidewise.solve(pd.Series([1, 2, 0, 3])).moves == ["L"]
    assert [answer.length for answer in slidewise.solve_many(pd.DataFrame([[1, 2, 0, 3], [0, 2, 1, 3]]))] == [
        1,
        2,
    ]
    assert slidewise.solve_many(pd.Series(["1 2/0 3"], index=["x"])).to_frame().loc["x", "length"] == 1


def test_what_may_be_a_slip_is_refused(frame):
    with pytest.raises(TypeError, match="a puzzle in each row"):
        slidewise.solve(frame)
    with pytest.raises(TypeError, match="many puzzles"):
        slidewise.solve_many(frame.loc[10])
    with pytest.raises(ValueError, match='no column is named "board"'):
        slidewise.solve_many(frame[["model"]])
    with pytest.raises(ValueError, match="may hold a rule"):
        slidewise.solve_many(frame.rename(columns={"Goal State": "gaol"}))
    assert "may hold a rule" in slidewise.solve_many([{"board": "1 2/0 3", "gaol": "snail"}])[0].error


@pytest.mark.parametrize("kind", ["tiles", "blocks", "gems"])
def test_generated_puzzles_go_through_a_frame(kind):
    frame = slidewise.generate(kind, length=3, count=2).to_frame()
    assert slidewise.solve_many(frame).to_frame()["length"].tolist() == frame["length"].tolist() == [3, 3]


def test_a_sitting_is_reviewed_and_hinted_row_by_row():
    games = pd.DataFrame({"scramble": ["1 2 3/4 0 6/7 5 8"] * 2, "moves": ["U L", "R L U L"]})
    reviews = slidewise.review_many(games, splits=True)
    assert [(review.excess, review.splits[-1]["steps"]) for review in reviews] == [(0, 2), (2, 4)]
    assert [hints.distance for hints in slidewise.hints_many(games.assign(moves=["U", None]))] == [1, 2]
    assert slidewise.solve_many(games, all=True, notation="blank")[0].solutions == [["D", "R"]]
