"""List the styles, the default first."""

import argparse

from synthesis import style_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> int:
    print(*style_names(), sep="\n")
    return 0
