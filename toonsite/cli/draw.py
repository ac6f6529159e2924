"""Draw photos as cartoons, without the site."""

import argparse
import os
import sys
from pathlib import Path

from synthesis import Options
from toonsite.cli.drawing_options import add_options, options_from
from toonsite.cli.results import make_folder
from toonsite.cli.terminal import EXIT_USAGE, positive_number, refusing_options
from toonsite.outputs import FORMATS, LONGEST_CAPTION, PAPERS, SHAPES, Output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", type=Path, metavar="PHOTO_OR_FOLDER")
    add("--out", required=True, type=Path, metavar="DIR", help="where results go, as <photo's stem>.<format>")
    add_options(parser, Options())
    _add_file_arguments(parser)
    add(
        "--jobs",
        type=positive_number,
        default=min(4, _cores()),
        metavar="N",
        help="how many photos are drawn at once (default: %(default)s)",
    )


def _cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _add_file_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the file").add_argument
    add(
        "--format",
        default=Output.format,
        metavar="|".join(FORMATS),
        help="svg needs a flat style; pdf is a page to print (default: %(default)s)",
    )
    add(
        "--as",
        dest="shape",
        default=Output.shape,
        metavar="|".join(SHAPES),
        help="an avatar is round, and a sticker is cut out with a white edge (default: %(default)s)",
    )
    add("--paper", default=Output.paper, metavar="|".join(PAPERS), help="of a PDF (default: %(default)s)")
    add("--caption", default="", metavar="TEXT", help=f"under the picture in a PDF, up to {LONGEST_CAPTION} characters")


@refusing_options
def run(arguments: argparse.Namespace) -> int:
    from toonsite.cli.batch import draw_all  # NumPy and Pillow would slow every other command's start

    options = options_from(arguments)
    output = Output(arguments.format, arguments.shape, arguments.paper, arguments.caption)
    if not make_folder(arguments.out):
        return EXIT_USAGE
    return 0 if draw_all(arguments.sources, arguments.out, options, output, arguments.jobs) else 1
