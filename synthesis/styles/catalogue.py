"""The styles that come with the package."""

from pathlib import Path

from synthesis.options import DEFAULT_STYLE

STARTER_FOLDER = Path(__file__).parent / "starters"
SUFFIX = ".toonstyle"
# Accepted wherever a style is, but nothing is learned for them.
UNSTYLED = ("photo", "draft")


def style_names() -> list[str]:
    """The starter styles, the default first."""
    names = [path.stem for path in STARTER_FOLDER.glob(f"*{SUFFIX}")]
    return sorted(names, key=lambda name: (name != DEFAULT_STYLE, name))
