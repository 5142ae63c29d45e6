"""Solves, explains and generates sliding-tile, sliding-block and match-3 puzzles.

>>> import slidewise
>>> slidewise.solve("8 6 7/2 5 4/3 0 1").length
31
"""

from ._engine import configure
from ._input import PuzzleLike
from ._making import pack, render
from ._many import Results, grade_many, hints_many, review_many, solve_many
from ._native import VERSION as __version__
from ._position import Position
from ._results import Analysis, Answer, Check, Comparison, Grade, Hints, Puzzle, Puzzles, Review, Verification
from ._tasks import analyze, check, compare, convert, generate, grade, hints, read, review, solve, verify

__all__ = [
    "Analysis",
    "Answer",
    "Check",
    "Comparison",
    "Grade",
    "Hints",
    "Position",
    "Puzzle",
    "PuzzleLike",
    "Puzzles",
    "Results",
    "Review",
    "Verification",
    "__version__",
    "analyze",
    "check",
    "compare",
    "configure",
    "convert",
    "generate",
    "grade",
    "grade_many",
    "hints",
    "hints_many",
    "pack",
    "read",
    "render",
    "review",
    "review_many",
    "solve",
    "solve_many",
    "verify",
]
