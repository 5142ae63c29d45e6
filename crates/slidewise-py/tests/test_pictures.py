"""A screenshot in place of a board."""

from pathlib import Path

import pytest

import slidewise

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_a_screenshot_is_solved_as_its_board_is():
    answer = slidewise.solve(EXAMPLES / "screenshot.png")
    assert (answer.length, answer.optimal) == (slidewise.solve(EXAMPLES / "rush-hour.txt").length, True)


def test_a_damaged_picture_a_bad_crop_and_a_doubt_name_their_cause():
    file = (EXAMPLES / "screenshot.png").read_bytes()
    with pytest.raises(ValueError, match="in the goal, the picture cannot be read"):
        slidewise.solve("1 2/0 3", goal=file[:99])
    with pytest.raises(ValueError, match="outside the picture"):
        slidewise.solve(file, crop=(9000, 0, 10, 10))
    with pytest.raises(ValueError, match=r"row 1, column 2 is in doubt; check what read"):
        slidewise.solve("2 1/3 0", meta={"doubts": [{"row": 0, "column": 1}]})
