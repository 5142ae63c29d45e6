"""The keywords of an order for puzzles, as the engine takes them."""

from typing import Any

from ._input import as_several, as_text, given


def as_order(keywords: dict[str, Any]) -> dict[str, Any]:
    spans = {key: _span(keywords.get(key)) for key in ("length", "pieces", "walls", "stones")}
    readers = {"size": _size, "like": as_text, "goal": as_text, "exclude": _texts}
    others = {key: read(keywords[key]) for key, read in readers.items() if keywords.get(key) is not None}
    return given({**keywords, **spans, **others})


def _texts(puzzles: Any) -> list[str]:
    return [as_text(puzzle) for puzzle in as_several(puzzles)]


def _span(value: Any) -> Any:
    if isinstance(value, range):
        if value.step != 1:
            raise ValueError(f"{value} skips numbers: only a step of 1 can be ordered")
        return f"{value.start}..{value.stop - 1}"
    return "..".join(map(str, value)) if isinstance(value, tuple | list) else value


def _size(value: Any) -> Any:
    sides = (value, value) if isinstance(value, int) else value
    return "x".join(map(str, sides)) if isinstance(sides, tuple | list) else sides
