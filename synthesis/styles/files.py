"""Saving and opening style files."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from synthesis.archive import read_archive, write_archive
from synthesis.errors import OptionError
from synthesis.imaging.arrays import Array
from synthesis.imaging.memory import give_back_memory
from synthesis.medium.medium import PLAIN
from synthesis.options import Options
from synthesis.shapes.catalogue import SHAPES
from synthesis.shapes.protocol import Shapes
from synthesis.shapes.versions import shapes_version
from synthesis.styles.aligned import AlignedStyle
from synthesis.styles.cartoon import CartoonStyle
from synthesis.styles.catalogue import find_style
from synthesis.styles.detailed import DetailedStyle
from synthesis.styles.detailed_file import COMPACT_VERSION
from synthesis.styles.photo import PhotoStyle
from synthesis.styles.protocol import LearnedStyle, Style
from synthesis.styles.rigged import RiggedStyle

VERSION = 1  # of all but compact files, so that earlier releases open them
LARGE_ARRAYS = ("photos", "drawings")
UNPACKERS: dict[str, Callable[[Mapping[str, Any], Mapping[str, Array]], LearnedStyle]] = {
    "detailed": DetailedStyle.unpack,
    "classic": AlignedStyle.unpack,
    "markov": AlignedStyle.unpack,
    "rigged": RiggedStyle.unpack,
    "cartoon": CartoonStyle.unpack,
}
BUILT_IN: dict[str, Style] = {"photo": PhotoStyle(), "draft": DetailedStyle(PLAIN, shapes_version())}
# For the styles that a process keeps open. The six starters fit, and a worker stays under 1 GB.
MOST_OPEN_BYTES = 300_000_000
LIGHT_BYTES = 10_000_000

_open: dict[tuple[Path, int], LearnedStyle] = {}  # the least recently used first


def open_style(name_or_file: str) -> Style:
    """A starter style, a style file, `photo` or `draft`, ready to draw with."""
    if name_or_file in BUILT_IN:
        return BUILT_IN[name_or_file]
    path = find_style(name_or_file)
    key = (path.resolve(), path.stat().st_mtime_ns)
    if not (style := _open.pop(key, None)):
        style = load_style(path).for_drawing()
        give_back_memory()  # of the exemplars, which weigh as much as the library that takes their place
    _open[key] = style
    for oldest in list(_open)[:-1]:
        if sum(each.nbytes for each in list(_open.values())) > MOST_OPEN_BYTES:
            _open.pop(oldest, None)
    return style


def close_styles_except(kept: Style) -> None:
    """To make room for a heavy drawing. Those without examples weigh next to nothing, and stay open."""
    for key in [key for key, style in list(_open.items()) if style is not kept and style.nbytes > LIGHT_BYTES]:
        _open.pop(key, None)
    give_back_memory()


def style_for(options: Options) -> Style:
    """The options' style, once it is known to take their shapes, body, backdrop and expression."""
    style = open_style(options.style)
    if (options.shapes or options.body) and not style.shapes:
        asked = "shapes" if options.shapes else "body"
        raise OptionError(f"the style {Path(options.style).stem} works on the photo's pixels, so it takes no {asked}")
    if options.backdrop not in (None, *(offered := list(style.backdrops))):
        choices = f"choose {', '.join(offered)}" if offered else "it has only its own"
        raise OptionError(f"the style {Path(options.style).stem} has no backdrop {options.backdrop!r}; {choices}")
    if options.expression:
        _check_expression(options, style)
    return style


def expressions_of(style: Style, shapes: str | None) -> list[str]:
    """Those that it can show, in its own shapes or in the ones named."""
    return list((open_shapes(shapes) if shapes else style.shapes).expressions) if style.shapes else []


def _check_expression(options: Options, style: Style) -> None:
    name, wanted = Path(options.style).stem, options.expression
    if not style.shapes:
        raise OptionError(
            f"the style {name} works on the photo's pixels, so it takes no expression; choose a style such as toon"
        )
    if wanted not in (offered := expressions_of(style, options.shapes)):
        subject = f"the shapes of {Path(options.shapes).stem} follow" if options.shapes else f"the style {name} follows"
        raise OptionError(
            f"{subject} the photo's own features, and can show the expression {', '.join(offered)} but not {wanted}; "
            "choose the shapes toon (--shapes toon), or a style such as toon"
        )


def open_shapes(name_or_file: str) -> Shapes:
    """By their own name, or as those of a style."""
    if not (shapes := SHAPES.get(name_or_file) or open_style(name_or_file).shapes):
        raise OptionError(f"the style {Path(name_or_file).stem} has no shapes; choose {', '.join(SHAPES)}")
    return shapes


def save_style(style: LearnedStyle, path: Path) -> None:
    write_archive(path, "style", VERSION, *style.pack())


def save_compact_style(style: DetailedStyle, path: Path, quality: int) -> None:
    """For a style that is shipped. `quality`, up to 100, says how much of its textures' finest grain is kept."""
    write_archive(path, "style", COMPACT_VERSION, *style.pack(quality))


def load_style(path: Path) -> LearnedStyle:
    with read_archive(path, "style", COMPACT_VERSION, LARGE_ARRAYS) as (header, arrays):
        return UNPACKERS[header["method"]](header, arrays)


def is_outdated(name_or_file: str | Path) -> bool:
    """Whether a starter style or style file was trained against another draft than today's."""
    return load_style(find_style(name_or_file)).is_outdated
