"""List the styles, the default first."""

import argparse
import sys

from synthesis import STYLE_CREDITS, style_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> int:
    for name in style_names():
        credit = STYLE_CREDITS.get(name) if sys.stdout.isatty() else None  # A script gets the names alone.
        print(f"{name:12}adapted from {credit.work} by {credit.artist} ({credit.licence})" if credit else name)
    return 0
