"""Grades and environment steps a second, on one core: cargo xtask bench --rates"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from typing import Any

import gymnasium
import numpy as np

import slidewise
import slidewise.envs

RESPONSES = 20_000
GAMES = 256
WAYS = {"U": "up", "D": "down", "L": "left", "R": "right"}
THOUGHT = "The 1 belongs in the corner, so the tiles above it must make way first. Let me see what follows.\n"


def response(moves: list[str], chance: random.Random) -> str:
    """One of the usual styles, after up to 2 kB of reasoning. Half of them stop short of the goal."""
    moves = moves[: chance.choice([len(moves), len(moves) // 2])]
    reasoning = THOUGHT * chance.randrange(20)
    steps = "\n".join(f"{number}. Slide a tile {WAYS[move]}" for number, move in enumerate(moves, 1))
    return chance.choice(
        [
            f"<think>{reasoning}</think>\n<answer>{' '.join(moves)}</answer>",
            f"{reasoning}So we get $\\boxed{{{', '.join(moves)}}}$.",
            f"{reasoning}Here are the moves:\n{steps}",
            f"{reasoning}**Final answer:** {', '.join(WAYS[move] for move in moves)}",
        ]
    )


def grades_a_second(program: str) -> float:
    """Of the whole process, from an empty cache."""
    puzzles, chance = slidewise.generate("tiles", size="3x3", count=RESPONSES, seed=1), random.Random(1)
    answers = zip(puzzles, slidewise.solve_many(puzzles), strict=True)
    lines = [
        json.dumps({**puzzle, "response": response(answer.moves or [], chance)}) for puzzle, answer in answers
    ]
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile("w+") as file:
        file.write("\n".join(lines))
        file.seek(0)
        command, before = [program, "batch", "--task=grade", "--threads=1"], sum(os.times()[2:4])
        grades = subprocess.check_output(command, stdin=file, env={**os.environ, "SLIDEWISE_CACHE": cache})
        seconds = sum(os.times()[2:4]) - before
    if grades.count(b'"remaining"') != RESPONSES:
        sys.exit("some of the responses were not read")
    return RESPONSES / seconds


def steps_a_second(name: str, steps: int, **order: Any) -> float:
    """Of random actions, with the masks and the making of new starts."""
    envs = gymnasium.make_vec(f"Slidewise/{name}-v0", num_envs=GAMES, **order)
    actions = np.random.default_rng(1).integers(envs.single_action_space.n, size=(steps, GAMES))  # type: ignore[attr-defined]
    started = time.process_time()
    envs.reset(seed=1)
    for row in actions:
        envs.step(row)
    return actions.size / (time.process_time() - started)


def main() -> None:
    slidewise.configure(threads=1, cache=False)
    print("| work | a second |\n|---|--:|")
    for work, rate in [
        ("grades of 3x3 responses", grades_a_second(sys.argv[1])),
        ("steps of 3x3 tiles, from 20 moves", steps_a_second("Tiles", 10_000, length=20)),
        ("steps of 4x4 tiles, from 30 moves", steps_a_second("Tiles", 10_000, size="4x4", length=30)),
        ("steps of Rush Hour", steps_a_second("Blocks", 1000)),
        ("steps of gems", steps_a_second("Gems", 1000)),
    ]:
        print(f"| {work} | {float(f'{rate:.2g}'):,.0f} |")


if __name__ == "__main__":
    main()
