"""`python -m ml`."""

import sys

from ml.console import run


def _main() -> None:
    # Imported here, so that Ctrl-C is quiet while the libraries load, too.
    from ml.cli import main

    main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(run(_main))
