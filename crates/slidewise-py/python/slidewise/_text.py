"""Text as the engine takes it."""

import os

from . import _native


def file_text(file: bytes | os.PathLike[str]) -> str:
    """The text of a file or of its bytes, as the engine decodes it. A picture's is its `data:` URL."""
    if isinstance(file, bytes):
        return _native.decode(file)
    with open(file, "rb") as opened:
        return _native.decode(opened.read(_native.MAX_BYTES + 1))


def decoded(text: str) -> str:
    """Refuses the surrogates by which Python keeps undecodable bytes: replaced, they would all read alike."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        culprit = text[error.start]
        raise ValueError(f"the text has {culprit!a}, which stands for a byte that is not UTF-8") from None
    return text
