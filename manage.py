#!/usr/bin/env python3
"""The same as the installed `toonsite` command."""

import sys

from toonsite.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
