"""The `gambado` command, which `python -m gambado` runs too."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and gives its exit status."""
    # The command answers Ctrl-C itself, or else dies of it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["gambado", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
