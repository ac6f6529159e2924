"""Matching sets: who is in one, how they are drawn, and which files each of them gets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import synthesis
from synthesis import OptionError, Options, ProfileError
from toonsite.outputs.output import Output

FRAME = "bust"


@dataclass(frozen=True)
class FileKind:
    """One of the files that each person gets."""

    output: Output
    size: int
    folder: str = ""

    def path(self, stem: str) -> str:
        return f"{self.folder}{stem}{self.output.suffix}"


def file_kinds(
    sizes: Iterable[int], formats: Iterable[str], shape: str = Output.shape, paper: str = Output.paper
) -> list[FileKind]:
    """Each format in each size. Several sizes get a folder each, and an SVG or a PDF comes once, beside those."""
    sizes = sorted({Options(size=size).size for size in sizes})
    outputs = [Output(each, shape) for each in formats]
    if not sizes or not outputs:
        raise OptionError("choose at least one size and one format")
    if paper != Output.paper and all(each.format != "pdf" for each in outputs):
        raise OptionError("only a PDF has a paper; choose the format pdf")
    kinds = []
    for output in outputs:
        if output.is_document:
            kinds.append(FileKind(replace(output, paper=paper) if output.format == "pdf" else output, Options.size))
        else:
            kinds += [FileKind(output, size, f"{size}/" if len(sizes) > 1 else "") for size in sizes]
    # A sticker's JPEG is its PNG.
    return list({kind.path(""): kind for kind in kinds}.values())


def matching(options: Options) -> Options:
    """With every head level, centred and of one size."""
    return replace(options, frame=FRAME, face=None)


def choose_people(analysis: "synthesis.Analysis", is_only_photo: bool) -> tuple[list[int], list[int]]:
    """The numbers of the faces that join the set, and of the others. Both lists begin with the largest.

    A set's only photo gives everyone in it. One of several is a portrait, and its other faces are passers-by.
    """
    [sitter] = synthesis.people(analysis, face=None).shown
    from_left = analysis.faces_from_left
    others = [number for face in analysis.faces if (number := from_left.index(face) + 1) != sitter]
    return ([sitter, *others], []) if is_only_photo else ([sitter], others)


def check_face(analysis: "synthesis.Analysis", face: int) -> None:
    """The engine would trace a profile in a group, and that would match nobody."""
    from synthesis.face import is_profile  # The web process does without the engine.

    if is_profile(analysis.faces_from_left[face - 1]):
        raise ProfileError
