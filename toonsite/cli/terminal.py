"""Lines for the terminal, and numbers from it."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from synthesis import SynthesisError
from toonsite.backup.errors import BackupError
from toonsite.ops.errors import ServeError

EXIT_USAGE = 2

Command = Callable[[argparse.Namespace], int]


def printable(text: str) -> str:
    """One line of plain text, whatever line breaks or escape codes a file's name holds."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def report(subject: object, problem: object) -> None:
    print(printable(f"{subject}: {problem}"), file=sys.stderr, flush=True)


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def refusing_options(run: Command) -> Command:
    """A refusal by the engine that reaches this far is the fault of the options, and not of one photo."""

    def command(arguments: argparse.Namespace) -> int:
        try:
            return run(arguments)
        except SynthesisError as error:
            report(f"toonsite {arguments.command}", error)
            return EXIT_USAGE

    return command


@contextmanager
def one_line_on_failure(outcome: str) -> Iterator[None]:
    """End a command with one line, when the fault lies in a file, the disk or a server."""
    from django.db import Error as DatabaseError  # here, so that `draw` does not wait for Django

    try:
        yield
    except (BackupError, ServeError, OSError, DatabaseError) as error:
        report(outcome, " ".join(str(error).split()))
        raise SystemExit(1) from None
