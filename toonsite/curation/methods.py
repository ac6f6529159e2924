"""The names of a style's methods, as a version records them. Needs no database."""

from synthesis import METHODS

AUTO, DETAILED, CARTOON = "auto", "detailed", "cartoon"
RIGGED = "rigged"  # stands for the method of a style that was designed, and not learned


def method_of(settings: object) -> str:
    """That of a style with these settings. It is never `auto`, which only chooses another."""
    named = (name for name, method in METHODS.items() if name != AUTO and type(settings) is method.settings_class)
    return next(named, RIGGED)
