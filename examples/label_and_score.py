"""Makes a data set with proved optimal lengths, and grades a model's answers in free text.

python examples/label_and_score.py
"""

import random
from collections import Counter

import slidewise


def model(puzzle: slidewise.Puzzle, chance: random.Random) -> str:
    """Stands in for the model under test: it knows a solution, and often spoils it."""
    moves = slidewise.solve(puzzle, method=chance.choice(["optimal", "human"])).moves or []
    answer = " ".join(chance.choice([moves, moves[:-1], ["U"] * 3]))
    return chance.choice([f"Let me think. <answer>{answer}</answer>", "It is unsolvable.", "That is hard."])


def outcome(grade: slidewise.Grade) -> str:
    if not grade.correct:
        return str(grade.code)
    return "optimal" if grade.excess == 0 else "solved, but longer"


def main() -> None:
    chance = random.Random(1)
    puzzles = slidewise.generate("tiles", size="3x3", count=200, seed=1)
    grades = slidewise.grade_many({**puzzle, "response": model(puzzle, chance)} for puzzle in puzzles)
    for name, count in Counter(map(outcome, grades)).most_common():
        print(f"{count:4}  {name}")


if __name__ == "__main__":
    main()
