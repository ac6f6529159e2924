"""The styles that come with the package."""

from pathlib import Path
from typing import NamedTuple

from synthesis.errors import StyleError
from synthesis.options import DEFAULT_STYLE

STARTER_FOLDER = Path(__file__).parent / "starters"
STYLE_SUFFIX = ".toonstyle"
# Accepted wherever a style is, but nothing is learned for them.
UNSTYLED = ("photo", "draft")
# The starters that were designed, with shapes of their own, and the names of their backdrops, the default first.
BACKDROP_NAMES = {
    "toon": ("lagoon", "sunshine", "coral", "meadow"),
    "anime": ("sky", "sunset", "blossom", "night"),
    "clay": ("lilac", "peach", "mint", "slate"),
}


class Credit(NamedTuple):
    """For the drawings that a style was learned from."""

    artist: str
    licence: str
    work: str = ""
    address: str = ""  # of the work


# The starters that were learned from illustrators. They have shapes of their own too.
STYLE_CREDITS = {
    "line": Credit("Lisa Wischofsky", "CC0 1.0", "Lorelei", "https://www.figma.com/community/file/1198749693280469639"),
    "doodle": Credit("Pablo Stanley", "CC0 1.0", "Open Peeps", "https://www.openpeeps.com/"),
    "flat": Credit("Johan Melin", "CC BY 4.0", "ToonHead", "https://www.figma.com/community/file/1589627891082866389"),
}


def shapes_names() -> list[str]:
    return ["traced", *BACKDROP_NAMES, *STYLE_CREDITS]


def backdrop_names(style: str) -> list[str]:
    """Those of a starter style, the default first. A learned style has only its own, which has no name."""
    return list(BACKDROP_NAMES.get(style, ()))


def style_names() -> list[str]:
    """The starter styles, the default first."""
    names = [path.stem for path in STARTER_FOLDER.glob(f"*{STYLE_SUFFIX}")]
    return sorted(names, key=lambda name: (name != DEFAULT_STYLE, name))


def find_style(name_or_file: str | Path) -> Path:
    """The file of a starter style, or the file named."""
    if name_or_file in style_names():
        return STARTER_FOLDER / f"{name_or_file}{STYLE_SUFFIX}"
    if Path(name_or_file).is_file():
        return Path(name_or_file)
    choices = ", ".join([*style_names(), *UNSTYLED])
    raise StyleError(f"there is no style {str(name_or_file)!r}; choose {choices}, or give a style file")
