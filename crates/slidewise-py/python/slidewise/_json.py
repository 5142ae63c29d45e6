"""Between Python's values and the engine's JSON, which has no NaN and no infinity."""

import json
import math
import os
import sys
from collections.abc import Callable, Mapping, Sequence, Set
from decimal import Decimal
from typing import Any

from ._text import decoded, file_text

# The json module writes no Decimal as a number, so it goes through as a string between these marks.
_UNQUOTE = os.urandom(16).hex()


def dumps(value: Any) -> str:
    """Most values are fit for JSON as they are, so only one that fails is gone through in Python."""
    try:
        text = _encode(value)
    except (TypeError, ValueError):
        text = _encode(_plain(value)).replace(f'"{_UNQUOTE}', "").replace(f'{_UNQUOTE}"', "")
    return decoded(text)


def _numpy_numbers(value: Any) -> Any:
    if type(value).__module__ == "numpy" and value.dtype.kind in "iuf" and value.itemsize <= 8:
        return value.tolist()
    raise TypeError


_encode = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_numpy_numbers
).encode


def _plain(value: Any) -> Any:
    """A puzzle, a request or a part of one. A missing value is None, as in a data frame."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, bytes | os.PathLike):
        return file_text(value)
    if isinstance(value, Mapping):
        return {key: _BY_KEY.get(key, _plain)(item) for key, item in value.items()}
    if _is_missing(value):
        return None
    if hasattr(value, "tolist"):
        return _plain(_from_array(value))
    if hasattr(value, "to_numpy") and hasattr(value, "shape"):
        return _plain(value.to_numpy())
    if isinstance(value, Sequence | Set):
        return [_plain(item) for item in value]
    return _scalar(value)


def _scalar(value: Any) -> Any:
    if _is_infinite(value):
        raise ValueError(f"{value} cannot be part of a puzzle")
    if isinstance(value, Decimal):
        return f"{_UNQUOTE}{value}{_UNQUOTE}"
    if isinstance(value, float):
        return value
    raise TypeError(f"a {type(value).__name__} cannot be part of a puzzle")


def _echoed(value: Any) -> Any:
    """An `id` or a `meta`, which may be anything: what JSON has no form for becomes text."""
    if _is_missing(value) or _is_infinite(value):
        return None
    if isinstance(value, str | int | float | Decimal):
        return _plain(value)
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, Mapping):
        return {_key(key): _echoed(item) for key, item in value.items()}
    if hasattr(value, "to_dict"):
        return _echoed(value.to_dict())
    if isinstance(value, Sequence | Set):
        return [_echoed(item) for item in value]
    if hasattr(value, "tolist"):
        return _echoed(_from_array(value))
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def _key(key: Any) -> Any:
    return str(key) if isinstance(key, tuple | frozenset | Decimal) else _echoed(key)


def _seconds(value: Any) -> Any:
    seconds = _from_array(value) if hasattr(value, "tolist") else value
    if value is not None and _is_missing(seconds):
        raise ValueError(f"the time limit must be a number of seconds, not {value}")
    # To leave it out would ask for the default, which may be ten seconds.
    return sys.float_info.max if seconds == math.inf else _plain(seconds)


_BY_KEY: dict[str, Callable[[Any], Any]] = {
    "id": _echoed,
    "meta": _echoed,
    "expect": _echoed,
    "time_limit": _seconds,
}


def _from_array(value: Any) -> Any:
    """The items of an array, or the value of a scalar. `tolist` would make a time a count of nanoseconds."""
    kind = value.dtype.kind if type(value).__module__ == "numpy" else None
    if kind not in ("m", "M"):
        return value.astype(float).tolist() if kind == "f" else value.tolist()
    if value.ndim:
        return list(value)
    return None if str(value) == "NaT" else str(value)


def _is_missing(value: Any) -> bool:
    if isinstance(value, Decimal):
        return value.is_nan()
    if isinstance(value, float):
        return math.isnan(value)
    # By name, since pandas need not be installed.
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _is_infinite(value: Any) -> bool:
    return isinstance(value, float | Decimal) and value in (math.inf, -math.inf)


def _real(text: str) -> float | Decimal:
    """A float, unless that would change the number."""
    rounded = float(text)
    return rounded if repr(rounded) == text or Decimal(repr(rounded)) == Decimal(text) else Decimal(text)


loads = json.JSONDecoder(parse_float=_real).decode
