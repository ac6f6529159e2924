"""Draw photos as cartoons, without the site."""

import argparse
import os
import sys
from dataclasses import fields
from pathlib import Path

from synthesis import UNSTYLED, OptionError, Options, SynthesisError, find_artist, find_style
from synthesis.corrections import CORRECTABLE_COLOURS, REMOVABLE
from synthesis.options import BACKGROUNDS, BODIES, COLOURS, EXAGGERATIONS, EXPRESSIONS, FRAMES, TRAITS
from toonsite.cli.terminal import positive_number, report
from toonsite.outputs import FORMATS, LONGEST_CAPTION, PAPERS, SHAPES, Output

EXIT_USAGE = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # The values are left for `Options` to check, so that its messages are the same everywhere.
    default = Options()
    add = parser.add_argument
    add("sources", nargs="+", type=Path, metavar="PHOTO_OR_FOLDER")
    add("--out", required=True, type=Path, metavar="DIR", help="where results go, as <photo's stem>.<format>")
    add(
        "--style",
        default=default.style,
        metavar="NAME_OR_FILE",
        help="a name from `toonsite styles`, a style file, photo or draft (default: %(default)s)",
    )
    add("--shapes", metavar="NAME_OR_FILE", help="take the shapes of another style, or traced (default: the style's)")
    add("--expression", metavar="NAME", help=f"redraw the face as one of {', '.join(EXPRESSIONS)}")
    add("--size", type=int, default=default.size, metavar="N", help="longest side in pixels (default: %(default)s)")
    add(
        "--frame",
        default=default.frame,
        metavar="|".join(FRAMES),
        help="a square of head and shoulders, the same with the head level and centred, or the photo's own framing"
        " (default: %(default)s)",
    )
    add("--colours", metavar="|".join(COLOURS), help="the photo's colours or the style's (default: set by the style)")
    add(
        "--background",
        metavar="|".join([*BACKGROUNDS, "#RRGGBB"]),
        help="default: the style's in a portrait, the photo's in the original framing",
    )
    add("--backdrop", metavar="NAME", help="which of the style's backgrounds, if it has several (default: its first)")
    add(
        "--face",
        type=lambda text: int(text) if text.isdecimal() else text,
        metavar="N|all",
        help="counted from 1 on the left (default: the largest in a portrait, all in the original framing)",
    )
    add("--zoom", type=float, default=default.zoom, metavar="X", help="enlarge the picture in its frame, 0.5 to 2.5")
    add("--move-x", type=float, default=default.move_x, metavar="X", help="move it right by a share of the frame")
    add("--move-y", type=float, default=default.move_y, metavar="X", help="move it down by a share of the frame")
    add("--turn", type=float, default=default.turn, metavar="DEGREES", help="turn it clockwise, -45 to 45")
    _add_file_arguments(parser)
    _add_correction_arguments(parser)
    _add_caricature_arguments(parser, default)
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


def _add_correction_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("corrections").add_argument
    for name in CORRECTABLE_COLOURS:
        add(f"--{name}", metavar="#RRGGBB", help=f"the colour of the {name}, in place of the guess")
    add("--without", default=(), metavar=",".join(REMOVABLE), help="leave out any of these")
    parser.set_defaults(corrections_by_face=())


def _add_caricature_arguments(parser: argparse.ArgumentParser, default: Options) -> None:
    add = parser.add_argument_group("caricature").add_argument
    add(
        "--caricature",
        type=float,
        default=default.caricature,
        metavar="STRENGTH",
        help="0 to 2; 1 is as strong as the artist (default: %(default)s)",
    )
    add("--artist", default=default.artist, metavar="NAME_OR_FILE", help="whose exaggeration (default: %(default)s)")
    add("--variant", type=int, metavar="1|2|3", help="lean on one of the three prototypes that suit the face best")
    add(
        "--exaggeration",
        metavar="|".join(EXAGGERATIONS),
        help="the method (default: traits, or blend with --variant)",
    )
    add(
        "--traits",
        default=(),
        metavar="TRAIT=LEVEL,...",
        help=f"push traits harder or less, from 0 to 2, where 1 is as the artist would: {', '.join(TRAITS)}",
    )
    add("--body", metavar="|".join(BODIES), help="draw a big head on a small body in this pose")


def run(arguments: argparse.Namespace) -> int:
    try:
        return _draw(arguments)
    except SynthesisError as error:
        report("toonsite draw", error)
        return EXIT_USAGE


def _draw(arguments: argparse.Namespace) -> int:
    from toonsite.cli.batch import draw_all  # NumPy and Pillow would slow every other command's start

    options = Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)})
    output = Output(arguments.format, arguments.shape, arguments.paper, arguments.caption)
    if options.style not in UNSTYLED:
        find_style(options.style)
    find_artist(options.artist)
    if (options.variant or options.traits) and not options.caricature:
        raise OptionError(f"--{'variant' if options.variant else 'traits'} needs a strength; add --caricature 1")
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        report(arguments.out, f"cannot make this folder: {error.strerror}; choose another with --out")
        return EXIT_USAGE
    return 0 if draw_all(arguments.sources, arguments.out, options, output, arguments.jobs) else 1
