"""Drawing many photos: a line for each, and no stop for a bad one."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from synthesis import Options
from toonsite.cli.drawing_pool import Failure, draw_each
from toonsite.cli.results import save_result
from toonsite.cli.terminal import printable, report
from toonsite.outputs import Output
from toonsite.photos.folders import photos_in


def draw_all(sources: Iterable[Path], out: Path, options: Options, output: Output, jobs: int) -> bool:
    """Whether every source was drawn."""
    photos, all_well = find_photos(sources)
    stems = {photo.stem for photo in photos}
    with closing(draw_each(photos, options, output, jobs)) as outcomes:
        for photo, outcome in outcomes:
            if isinstance(outcome, Failure):
                report(photo, outcome.cause)
                all_well = False
                continue
            try:
                print(printable(str(save_result(outcome, out, photo.stem, stems, output.suffix))), flush=True)
            except OSError as error:
                report(photo, f"cannot write the result in {out}: {error.strerror}")
                all_well = False
    return all_well


def find_photos(sources: Iterable[Path]) -> tuple[list[Path], bool]:
    photos: list[Path] = []
    all_well = True
    for source in sources:
        try:
            found = photos_in(source) if source.is_dir() else [source]
            problem = "no photos in this folder (folders inside it are not searched)"
        except OSError as error:
            found, problem = [], f"cannot be read: {error.strerror}"
        if not found:
            report(source, problem)
            all_well = False
        photos += found
    return list(dict.fromkeys(photos)), all_well
