"""Learn a style or an artist from a folder of drawings."""

import argparse
import os
from dataclasses import fields
from pathlib import Path

import synthesis
from synthesis import DEFAULT_METHOD, METHODS, SynthesisError
from toonsite.cli.terminal import printable, report
from toonsite.curation.methods import AUTO, CARTOON, method_of


def _train_style(arguments: argparse.Namespace) -> str:
    """Learn a style from an artist's drawings, with or without their photos."""
    from toonsite.cli.examples import read_examples, report_skipped  # NumPy and Pillow would slow other commands

    asked, settings = arguments.method, dict(arguments.settings)
    if asked == AUTO and any(setting.name in settings for setting in fields(METHODS[CARTOON].settings_class)):
        asked = CARTOON
    style = synthesis.train_style(read_examples(arguments.folder), asked, settings, report_skipped)
    synthesis.save_style(style, arguments.out)
    for doubt in getattr(style, "doubts", ()):
        report("warning", doubt)
    method = method_of(style.settings)
    if settings and (asked, method) == (AUTO, CARTOON):
        report("warning", f"These are cartoons, so {', '.join(settings)} had no effect. See --method.")
    kind = "a cartoon style" if method == CARTOON else f"a realistic style, by the {method} method,"
    count = f"{len(style.names)} example{'s' * (len(style.names) != 1)}"
    return f"{kind} from {count}. It holds their pixels, so whoever gets the file can see their sitters."


def _train_artist(arguments: argparse.Namespace) -> str:
    """Learn an artist's way of exaggerating from pairs of photo and caricature."""
    from toonsite.cli.examples import ExampleFolder, report_skipped  # NumPy and Pillow would slow other commands

    folder = ExampleFolder(arguments.folder)
    artist = synthesis.train_artist(folder.examples(), dict(arguments.settings), report_skipped, folder.starter_pairs())
    synthesis.save_artist(artist, arguments.out)
    return f"an artist from {len(artist.pairs)} pairs. It holds their names and the shapes of their faces, no pixels."


# Each writes the file, and says in a line what it holds.
KINDS = {"style": _train_style, "artist": _train_artist}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subparsers = parser.add_subparsers(dest="kind", required=True)
    for name, kind in KINDS.items():
        subparser = subparsers.add_parser(name, help=kind.__doc__, description=kind.__doc__)
        subparser.add_argument("folder", type=Path, metavar="FOLDER", help="of drawings, or of drawings/ and photos/")
        subparser.add_argument("--out", required=True, type=Path, metavar="FILE", help="the file to write")
        subparser.add_argument(
            "--set",
            dest="settings",
            action="append",
            default=[],
            type=lambda text: text.partition("=")[::2],
            metavar="NAME=VALUE",
            help="change one of the settings; may be given again",
        )
    subparsers.choices["style"].add_argument(
        "--method",
        choices=METHODS,
        default=DEFAULT_METHOD,
        help="by default, cartoon for a cartoonist and detailed for a realistic artist",
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        # Found out now, not after minutes of training.
        arguments.out.parent.mkdir(parents=True, exist_ok=True)
        if arguments.out.is_dir() or not os.access(arguments.out.parent, os.W_OK):
            report(arguments.out, "cannot write this file; choose another with --out")
            return 1
        print(printable(f"{arguments.out}: {KINDS[arguments.kind](arguments)}"))
    except SynthesisError as error:
        report("toonsite train", error)
        return 1
    except OSError as error:
        report(error.filename or arguments.out, error.strerror)
        return 1
    return 0
