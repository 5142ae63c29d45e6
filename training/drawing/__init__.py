"""Draws made-up screenshots of made-up games. Lengths are in cells, from the board's top left corner."""
