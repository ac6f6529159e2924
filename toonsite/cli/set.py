"""Draw many people alike, from their portraits or from one group photo."""

import argparse
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from synthesis import Options
from toonsite.cli import draw
from toonsite.cli.drawing_options import options_from
from toonsite.cli.results import add_to_note, make_folder, save_result
from toonsite.cli.terminal import EXIT_USAGE, positive_number, printable, refusing_options, report
from toonsite.outputs import FORMATS, Output
from toonsite.outputs.credits import CREDITS_FILE

if TYPE_CHECKING:
    from toonsite.outputs.set_making import Member

# Those of `draw`'s options that would stop people matching.
NOT_FOR_SETS = {
    "frame": "everyone is drawn as a bust",
    "face": "one photo gives every face, and several give the largest of each",
    "caption": "use `toonsite draw` for a page with a caption",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    draw.add_arguments(parser)
    add = parser.add_argument_group("the set", conflict_handler="resolve").add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="where results go, under the people's names")
    add(
        "--size",
        dest="sizes",
        action="extend",
        type=lambda text: [positive_number(each) for each in text.split(",")],
        metavar="N,...",
        help=f"several sizes get a folder each (default: {Options.size})",
    )
    add(
        "--format",
        dest="formats",
        action="extend",
        type=lambda text: text.split(","),
        metavar=",".join(FORMATS),
        help=f"any of these; svg needs a flat style (default: {Output.format})",
    )
    for name, reason in NOT_FOR_SETS.items():
        add(f"--{name}", dest="refused", type=partial(_refuse, reason), help=argparse.SUPPRESS)
    parser.set_defaults(size=Options.size, frame=Options.frame, face=Options.face)


def _refuse(reason: str, _value: str) -> NoReturn:
    raise argparse.ArgumentTypeError(f"a set does not take it: {reason}")


@refusing_options
def run(arguments: argparse.Namespace) -> int:
    # NumPy and Pillow would slow every other command's start.
    from toonsite.cli.batch import find_photos
    from toonsite.cli.pool import DIED, Pool
    from toonsite.outputs.set_making import make_set

    options = asdict(options_from(arguments))
    choices = {name: value for name, value in options.items() if name not in ("size", *NOT_FOR_SETS)}
    photos, all_well = find_photos(arguments.sources)
    with Pool(arguments.jobs) as pool:
        members = make_set(
            photos,
            sizes=arguments.sizes or [Options.size],
            formats=arguments.formats or [Output.format],
            shape=arguments.shape,
            paper=arguments.paper,
            mapper=partial(pool.map, if_lost=lambda member: replace(member, failure=DIED)),
            **choices,
        )
        if not make_folder(arguments.out):
            return EXIT_USAGE
        for member in members:
            all_well &= _save(member, arguments.out, len(photos) == 1)
    return 0 if all_well else 1


def _save(member: "Member", out: Path, is_only_photo: bool) -> bool:
    subject = f"{member.photo}, face {member.face}" if is_only_photo and member.face else member.photo
    if member.failure:
        report(subject, member.failure)
        return False
    try:
        for path in map(Path, member.files):
            (out / path.parent).mkdir(exist_ok=True)
            saved = save_result(member.files[path.as_posix()], out / path.parent, path.stem, (), path.suffix)
            print(printable(str(saved)), flush=True)
        add_to_note(member.credit.encode(), out / CREDITS_FILE)
    except OSError as error:
        report(subject, f"cannot write the result in {out}: {error.strerror}")
        return False
    if member.other_faces:
        report(subject, f"drew the largest of {len(member.other_faces) + 1} faces; give this photo alone for them all")
    return True
