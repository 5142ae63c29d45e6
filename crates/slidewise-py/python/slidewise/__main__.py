"""The `slidewise` program."""

import signal
import sys

from . import _native


def main() -> int:
    # The program ends by a signal that it gets, which Python's handler would prevent.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_program(["slidewise", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
