"""Pictures in, pictures out. Arrays are RGB `uint8`; points are `(x, y)`."""

from typing import TYPE_CHECKING, Any

from synthesis.errors import NoFaceError, OptionError, ProfileError, StyleError, SynthesisError
from synthesis.options import Options, Stage
from synthesis.styles.catalogue import style_names

if TYPE_CHECKING:
    from synthesis.pipeline import draw, warm_up

__all__ = [
    "NoFaceError",
    "OptionError",
    "Options",
    "ProfileError",
    "Stage",
    "StyleError",
    "SynthesisError",
    "draw",
    "style_names",
    "warm_up",
]


def __getattr__(name: str) -> Any:
    # The web process needs the options but not the seconds and memory that the engine takes to import.
    if name in ("draw", "warm_up"):
        from synthesis import pipeline

        return getattr(pipeline, name)
    raise AttributeError(f"module 'synthesis' has no attribute {name!r}")
