"""Lines for the terminal, and numbers from it."""

import argparse
import sys


def printable(text: str) -> str:
    """One line of plain text, whatever line breaks or escape codes a file's name holds."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def report(subject: object, problem: object) -> None:
    print(printable(f"{subject}: {problem}"), file=sys.stderr, flush=True)


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)
