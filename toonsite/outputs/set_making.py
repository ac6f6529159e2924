"""Making a matching set from files, for Python and the command line. The site does the same in jobs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import synthesis
from synthesis import OptionError, Options
from toonsite.outputs.credits import credits_text, starter_credits
from toonsite.outputs.files import check_output, make_file
from toonsite.outputs.output import Output
from toonsite.outputs.set_names import file_stems, name_from_file, name_in_group
from toonsite.outputs.sets import FileKind, check_face, choose_people, file_kinds, matching
from toonsite.photos.decoding import read_photo
from toonsite.photos.errors import PhotoError
from toonsite.photos.folders import photos_in

Source = str | PathLike[str]


@dataclass(frozen=True)
class Member:
    """One person of a set, with their files or the reason why they have none."""

    name: str
    photo: Path
    face: int | None = None  # counted from 1 on the left
    other_faces: list[int] = field(default_factory=list)  # in the photo, but not in the set
    stem: str = ""  # of their files, and nobody else's
    files: dict[str, bytes] = field(default_factory=dict, repr=False)  # by their paths in a set's ZIP
    credit: str = ""  # to keep with the files, if the style was learned from an illustrator
    failure: str = ""


# Like `map`. The command's spreads the work over several processes.
Mapper = Callable[[Callable[[Member], Member], Sequence[Member]], Iterable[Member]]


def make_set(
    sources: Source | Iterable[Source],
    *,
    sizes: Iterable[int] = (Options.size,),
    formats: Iterable[str] = (Output.format,),
    shape: str = Output.shape,
    paper: str = Output.paper,
    mapper: Mapper = map,
    **choices: Any,
) -> Iterator[Member]:
    """Draw everyone alike, one at a time. `sources` are photos and folders, and `choices` are fields of `Options`.

    A set's only photo gives everyone in it, and one of several gives its largest face. Options that cannot be used
    raise at once. A photo that cannot be used gives a member with a `failure`.
    """
    if fixed := sorted(choices.keys() & {"face", "frame", "size"}):
        raise OptionError(f"a set takes no {fixed[0]}: it draws everyone as a bust, in each of its sizes")
    options, kinds = matching(Options(**choices)), file_kinds(sizes, formats, shape, paper)
    for kind in kinds:
        check_output(kind.output, options)
    paths = map(Path, [sources] if isinstance(sources, str | PathLike) else sources)
    photos = dict.fromkeys(photo for path in paths for photo in (photos_in(path) if path.is_dir() else [path]))
    return _make([Member(name_from_file(photo.name), photo) for photo in photos], options, kinds, mapper)


def _make(members: list[Member], options: Options, kinds: list[FileKind], mapper: Mapper) -> Iterator[Member]:
    run = uuid4()
    try:
        if len(members) == 1:
            [found] = mapper(partial(_or_failure, partial(_find, run)), members)
            members = _everyone_with(found)
        stems = file_stems([member.name for member in members])
        members = [replace(member, stem=stem) for member, stem in zip(members, stems, strict=True)]
        yield from mapper(partial(_or_failure, partial(_draw, run, options, kinds)), members)
    finally:
        _analysis.cache_clear()


def _everyone_with(sitter: Member) -> list[Member]:
    if not sitter.face or not sitter.other_faces:
        return [sitter]
    return [Member(name_in_group(face), sitter.photo, face) for face in sorted([sitter.face, *sitter.other_faces])]


@lru_cache(maxsize=1)
def _analysis(photo: Path, run: UUID) -> "synthesis.Analysis":
    """A group's people share one. It serves one run, since the file may have changed by the next."""
    return synthesis.Analysis(read_photo(photo))


def _find(run: UUID, member: Member) -> Member:
    [face], others = choose_people(_analysis(member.photo, run), is_only_photo=False)
    return replace(member, face=face, other_faces=others)


def _draw(run: UUID, options: Options, kinds: list[FileKind], member: Member) -> Member:
    member = member if member.face else _find(run, member)
    assert member.face
    analysis, files = _analysis(member.photo, run), {}
    check_face(analysis, member.face)
    for kind in kinds:
        choices = asdict(replace(options, face=member.face, size=kind.size))
        files[kind.path(member.stem)] = make_file(analysis, kind.output, **choices)
    return replace(member, files=files, credit=credits_text(starter_credits(options)))


def _or_failure(step: Callable[[Member], Member], member: Member) -> Member:
    try:
        return member if member.failure else step(member)
    except synthesis.StyleError:
        raise  # not this photo's fault, and every other would fail too
    except (PhotoError, synthesis.SynthesisError) as error:
        return replace(member, failure=str(error))
    except OSError as error:
        return replace(member, failure=f"cannot be read: {error.strerror or error}")
    except Exception as error:  # A fault of ours with one person must not cost the user the rest.
        return replace(member, failure=f"unexpected error: {error!r}")
