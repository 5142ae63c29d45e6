"""Data frames in and out. pandas is imported only to make one."""

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    import pandas

# Those that a column of the same name fills, besides the ones that a CSV file can have.
_KEYS = frozenset(["id", "board", "goal", "fixed", "axes", "method", "time_limit", "meta", "expect"])


def is_table(value: Any) -> bool:
    """Whether it is a data frame with named columns: of pandas, Polars or Arrow."""
    return any(isinstance(name, str) for name in _names(value))


def has_boards(table: Any) -> bool:
    return _keys(_names(table), frozenset()) is not None


def _names(table: Any) -> tuple[Any, ...]:
    return tuple(getattr(table, "column_names", getattr(table, "columns", ())))


def rows_of(puzzles: Any, own: Collection[str]) -> Iterable[Any]:
    """The puzzles of a data frame, or else the items of an iterable. `own` has the keys of the task."""
    if not is_table(puzzles):
        rows: Iterable[Any] = puzzles.to_numpy() if hasattr(puzzles, "columns") else puzzles
        return rows
    names = _names(puzzles)
    if len(set(names)) < len(names):
        raise ValueError(f"two columns have the same name: {list(names)}")
    if _keys(names, frozenset(own)) is None:
        raise ValueError(f'no column is named "board", among {list(names)}; for rows of cells, give an array')
    columns = [_values(puzzles[name]) for name in names]
    return [as_object(dict(zip(names, row, strict=True)), own) for row in zip(*columns, strict=True)]


def _values(column: Any) -> list[Any]:
    to_list = getattr(column, "to_pylist", None) or getattr(column, "to_list", None)
    return list(to_list() if to_list else column)


def as_row(value: Any, own: Collection[str] = ()) -> Mapping[Any, Any] | None:
    """A row of a data frame by its columns' names, if that is what it is."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        row = value._asdict()
    elif hasattr(value, "keys") and getattr(value, "ndim", None) == 1:
        row = dict(value.items())
    else:
        return None
    return row if _keys(tuple(row), frozenset(own)) else None


def as_object(row: Mapping[Any, Any], own: Collection[str] = ()) -> dict[str, Any]:
    """The row as a puzzle object, with the columns that are no settings in its `meta`."""
    puzzle: dict[str, Any] = {}
    others: dict[Any, Any] = {}
    for (name, value), key in zip(row.items(), _keys(tuple(row), frozenset(own)) or (), strict=True):
        (puzzle if key else others)[key or name] = value
    if others:
        meta = puzzle.get("meta", {})
        puzzle["meta"] = {**(meta if isinstance(meta, Mapping) else {"meta": meta}), **others}
    return puzzle


@functools.lru_cache(maxsize=256)
def _keys(names: tuple[Any, ...], own: frozenset[str]) -> list[str | None] | None:
    """The key that each column fills, if any. None if none has boards."""
    # The engine would take some of these for remarks, and warn of others.
    taken = {name for name in names if name in _KEYS or name in own} - {"id", "board", "goal"}
    keys = _native.column_keys(["" if name in taken else str(name) for name in names])
    if keys is None:
        return None
    pairs = zip(names, keys, strict=True)
    return [name if name in taken else None if key == "meta" else key for name, key in pairs]


def frame(
    rows: Iterable[Mapping[str, Any]], keys: Collection[str], index: Sequence[Any] | None
) -> "pandas.DataFrame":
    """What `meta` and `stats` hold gets columns of its own: `meta.NAME` where NAME is one of the `keys`."""
    import pandas

    def flat(row: Mapping[str, Any]) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for key, value in row.items():
            if key in ("meta", "stats") and isinstance(value, Mapping):
                clashes = keys if key == "meta" else ()
                columns |= {f"meta.{name}" if name in clashes else name: item for name, item in value.items()}
            else:
                columns[key] = value
        return columns

    return pandas.DataFrame([flat(row) for row in rows], index=index).convert_dtypes()
