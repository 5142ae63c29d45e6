"""The command line's signals and streams, none of which may cost it an answer or change its status."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def interrupt_at_signals() -> None:
    """Makes SIGTERM and SIGHUP act as Ctrl-C does."""
    _handle_signals(_interrupt)


def ignore_signals() -> None:
    """For when only the report is left."""
    # With SIG_IGN, Python would complain of a signal that was already on its way.
    _handle_signals(lambda *_: None)


def _handle_signals(handler: Callable[..., None]) -> None:
    """One that was ignored at the start, as under `nohup`, stays so."""
    for stop in STOP_SIGNALS:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, handler)


def _interrupt(*_: object) -> None:
    # `timeout` and a closing terminal each send their signal twice.
    ignore_signals()
    raise KeyboardInterrupt


def print_json(text: str) -> None:
    """In UTF-8, whatever the locale. It bypasses `sys.stdout`, whose failure at exit would set the status."""
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as output:
        output.write(f"{text}\n".encode())


def note(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        # Nobody is reading. What is left in the buffer must not fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
