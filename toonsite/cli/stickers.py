"""Make a pack of stickers of one person."""

import argparse
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import synthesis
from synthesis import Options
from synthesis.stickers import DEFAULT_STYLE, STICKERS, sticker_options, sticker_words
from toonsite.cli.drawing_options import add_options, options_from
from toonsite.cli.results import add_to_note, make_folder, save_result
from toonsite.cli.terminal import EXIT_USAGE, printable, refusing_options, report
from toonsite.outputs.credits import CREDITS_FILE

if TYPE_CHECKING:
    from toonsite.cli.drawing_pool import Failure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photo", type=Path, metavar="PHOTO")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="where the files go")
    add = parser.add_argument_group("the pack").add_argument
    add(
        "--words",
        action="append",
        type=_name_and_text,
        default=[],
        metavar="NAME=TEXT",
        help=f"change or, with no text, drop the words of one of {', '.join(STICKERS)}; may be repeated",
    )
    add("--no-words", action="store_true", help="drop all the words that --words does not give")
    add("--no-loops", action="store_true", help="make only the stills")
    add_options(parser, Options(DEFAULT_STYLE))


def _name_and_text(given: str) -> tuple[str, str]:
    name, sign, text = given.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"must name a sticker and its words, as in hello=Salut, not {given!r}")
    return name.strip(), text


@refusing_options
def run(arguments: argparse.Namespace) -> int:
    # NumPy and Pillow would slow every other command's start.
    from toonsite.cli.drawing_pool import Failure
    from toonsite.cli.pool import DIED, Pool

    given = options_from(arguments)
    options = sticker_options(given)
    words = sticker_words(dict.fromkeys(STICKERS if arguments.no_words else (), "") | dict(arguments.words))
    for name in (name for name, value in asdict(given).items() if value != asdict(options)[name]):
        report(f"--{name.replace('_', '-')}", "has no effect, since each sticker has its own")
    if not make_folder(arguments.out):
        return EXIT_USAGE
    with Pool(1) as pool:
        work = partial(_make, options, words, not arguments.no_loops)
        [files] = pool.map(work, [arguments.photo], if_lost=lambda photo: Failure(DIED))
    if isinstance(files, Failure):
        report(arguments.photo, files.cause)
        return 1
    try:
        _save(files, arguments.out)
    except OSError as error:
        report(arguments.photo, f"cannot write the result in {arguments.out}: {error.strerror}")
        return 1
    return 0


def _make(options: Options, words: dict[str, str], loops: bool, photo: Path) -> "dict[str, bytes] | Failure":
    from toonsite.cli.drawing_pool import attempt
    from toonsite.outputs import make_pack

    synthesis.check_stickers(options)
    return attempt(photo, lambda pixels: dict(make_pack(pixels, words=words, loops=loops, **asdict(options))))


def _save(files: dict[str, bytes], out: Path) -> None:
    add_to_note(files.pop(CREDITS_FILE, b""), out / CREDITS_FILE)
    for name, content in files.items():
        print(printable(str(save_result(content, out, Path(name).stem, (), Path(name).suffix))), flush=True)
