"""Which draft a style was trained against. Nothing here is slow to import.

A `detailed` style holds its examples as ratios to their drafts, so it suits only drafts that are made in the same way.
Raise a number here with any change to those shapes, or to the measuring behind them, that alters their look.
"""

VERSIONS = {"traced": 2, "toon": 2, "anime": 2, "clay": 2}
FIRST_VERSION = "traced-1"  # that of a file which does not say


def shapes_version(shapes: str = "traced") -> str:
    """The `trained_against` of a style that is trained today."""
    return f"{shapes}-{VERSIONS[shapes]}"


def is_current(trained_against: str) -> bool:
    return trained_against in map(shapes_version, VERSIONS)
