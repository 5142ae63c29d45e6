"""Labels a data set with proved optimal lengths, and scores a model's answers strictly.

python examples/label_and_score.py
"""

import random
from collections import Counter

import slidewise


def model(puzzle: slidewise.Puzzle, chance: random.Random) -> str:
    """Stands in for the model under test: it knows a solution, and often spoils it."""
    moves = slidewise.solve(puzzle, method=chance.choice(["optimal", "human"])).moves or []
    return chance.choice([" ".join(moves), " ".join(moves[:-1]), "U U U", "I would slide the 5."])


def score(puzzle: slidewise.Puzzle, optimum: int | None, reply: str) -> str:
    try:
        verdict = slidewise.verify(puzzle, reply)
    except ValueError:
        return "unreadable"
    if not verdict:
        return str(verdict.code)
    return "optimal" if verdict.length == optimum else "solved, but longer"


def main() -> None:
    puzzles = slidewise.generate("tiles", size="3x3", count=200, seed=1)
    labels = [answer.length for answer in slidewise.solve_many(puzzles, method="optimal")]

    chance = random.Random(1)
    scores = Counter(
        score(puzzle, optimum, model(puzzle, chance)) for puzzle, optimum in zip(puzzles, labels, strict=True)
    )
    for outcome, count in scores.most_common():
        print(f"{count:4}  {outcome}")


if __name__ == "__main__":
    main()
