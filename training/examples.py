"""Draws the training examples, a thousand to a file. A file's number is its seed."""

import argparse
import pickle
import random
import string
from pathlib import Path

import cv2

from drawing.chance import chance, weighted
from drawing.scene import Scene, screenshot, sheet_of_tiles

SIDE = 4


def sheet() -> tuple[Scene, dict[int, str]]:
    highest, digits = weighted({9: 2, 15: 2.5, 35: 2, 99: 3, 399: 0.8}), 2 if chance(0.04) else 1
    labels = {tile: str(random.randint(0, highest)).zfill(digits) for tile in range(1, SIDE * SIDE)}
    if chance(0.04):
        letters = sorted(set(string.ascii_uppercase + "#*+?") - set("IO"))
        labels = {tile: random.choice(letters) for tile in labels}
    return sheet_of_tiles(labels, SIDE), labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["board", "numbers"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    options.folder.mkdir(parents=True, exist_ok=True)
    draw = screenshot if options.network == "board" else sheet
    for seed in range(options.first, options.last + 1):
        random.seed(seed)
        drawn = pickle.dumps([draw() for _ in range(1000)])
        (options.folder / f"{options.network}-{seed}.pickle").write_bytes(drawn)


if __name__ == "__main__":
    main()
