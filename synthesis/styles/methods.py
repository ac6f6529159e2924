"""The ways of learning and drawing a style, and their settings. Nothing here is slow to import."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from synthesis.errors import OptionError
from synthesis.guided.aligned.settings import ClassicSettings, MarkovSettings
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.settings import changed_settings
from synthesis.styles.cartoon_settings import CartoonSettings


class Method(NamedTuple):
    help: str
    settings_class: type


DEFAULT_METHOD = "auto"
METHODS = {
    "auto": Method(
        "Sees whether the artist is a cartoonist. Its settings apply only to a realistic one.", DetailedSettings
    ),
    "detailed": Method(
        "For a realistic artist: their strokes and colours, from as little as one drawing.", DetailedSettings
    ),
    "cartoon": Method("For a cartoonist: their proportions, pens, eyes, noses and mouths.", CartoonSettings),
    "classic": Method(
        "The 2011 paper as published: one soft, frontal face. It needs dozens of pairs.", ClassicSettings
    ),
    "markov": Method("The Markov network that the 2011 paper compares itself with.", MarkovSettings),
}


def settings_for(method: str, changes: Mapping[str, object]) -> Any:
    """The method's settings with some changed. Values may be given as text."""
    if method not in METHODS:
        raise OptionError(f"there is no method {method!r}; choose {', '.join(METHODS)}")
    return changed_settings(METHODS[method].settings_class, changes, method)
