"""The arguments that every command which draws shares: one for each field of `Options`."""

import argparse
from dataclasses import fields

from synthesis import UNSTYLED, OptionError, Options, find_artist, find_style
from synthesis.corrections import CORRECTABLE_COLOURS, REMOVABLE
from synthesis.options import BACKGROUNDS, BODIES, COLOURS, EXAGGERATIONS, EXPRESSIONS, FRAMES, TRAITS


def add_options(parser: argparse.ArgumentParser, default: Options) -> None:
    # The values are left for `Options` to check, so that its messages are the same everywhere.
    add = parser.add_argument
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
    _add_correction_arguments(parser)
    _add_caricature_arguments(parser, default)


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


def options_from(arguments: argparse.Namespace) -> Options:
    """Checked as far as they can be without loading the engine."""
    options = Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)})
    if options.style not in UNSTYLED:
        find_style(options.style)
    find_artist(options.artist)
    if (options.variant or options.traits) and not options.caricature:
        raise OptionError(f"--{'variant' if options.variant else 'traits'} needs a strength; add --caricature 1")
    return options
