#!/usr/bin/env python
"""The same entry point as the `mercek` command."""

import sys

from monitor.cli import main

if __name__ == "__main__":
    sys.exit(main())
