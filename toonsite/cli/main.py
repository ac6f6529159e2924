"""Choosing the subcommand."""

import argparse
import os
import signal
import sys

from toonsite.cli import backup, doctor, draw, restore, serve, stickers, styles, token, train
from toonsite.cli import set as matching_set
from toonsite.cli.django_setup import set_up_django
from toonsite.configuration import data_folder

COMMANDS = {
    "draw": draw,
    "stickers": stickers,
    "set": matching_set,
    "styles": styles,
    "train": train,
    "serve": serve,
    "token": token,
    "backup": backup,
    "restore": restore,
    "doctor": doctor,
}
EXIT_INTERRUPTED = 130


def main() -> int:
    # Our matrices are small, and OpenBLAS's idle threads would spin on the cores that other drawings need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    data_folder.place_compiled_code()
    first = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if first not in COMMANDS and not first.startswith("-"):
        return _run_django_command()
    arguments = _parser().parse_args(sys.argv[1:] or ["--help"])
    # Each of these unwinds as Ctrl-C does, so that child processes are stopped. SIGINT is named because a shell
    # starts a background job with it ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return int(COMMANDS[arguments.command].run(arguments))
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="toonsite",
        description="Turn a selfie into a cartoon.",
        epilog="Django's own commands work too: `toonsite help` lists them.",
    )
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, command in COMMANDS.items():
        command.add_arguments(subparsers.add_parser(name, help=command.__doc__, description=command.__doc__))
    return parser


def _run_django_command() -> int:
    from django.core.management import execute_from_command_line

    set_up_django()
    execute_from_command_line()
    return 0
